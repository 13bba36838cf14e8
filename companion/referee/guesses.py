"""The guesses in a match: actions with a `guess` sentence, which a player can confirm or replace."""

from collections.abc import Callable

from companion.games.game import Json, Option
from companion.match.amending import Amendment
from companion.match.match import Match
from companion.referee.question import Guess

_PER_STEP = 1000  # a guess's number is its step's and its place in that step


def guesses_in(match: Match, instead: Callable[[Json], list[Option] | None]) -> list[Guess]:
    """`instead` gives the other things that may have happened, or None for a guess that is not to be listed."""
    found = []
    for entry in match.guessed_steps():
        for index, action in enumerate(entry.actions):
            if action.get("guess") and (others := instead(action)) is not None:
                plain = {name: value for name, value in action.items() if name != "guess"}
                found.append(Guess(entry.step * _PER_STEP + index, action, [Option("That is right", [plain]), *others]))
    return found


def settling(match: Match, guess: Guess, option: Option) -> Amendment:
    step, index = divmod(guess.number, _PER_STEP)
    actions = match.step(step).actions
    line = "" if option is guess.options[0] else None
    return Amendment({step: [*actions[:index], *option.actions, *actions[index + 1 :]]}, line=line)
