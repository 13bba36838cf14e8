"""Cards whose player nobody has named when play goes on. Each counts as a guess, until someone answers."""

from companion.games.classic.state import ClassicState
from companion.games.game import Option
from companion.referee.island.draft import Deed, Draft

_OTHER_ANSWER = 6.0  # against a story that guessed otherwise than the players then said
_OTHERS_TURN = 0.5  # most cards are played by the player who is about to move
_MOST_OPTIONS = 8


def guess(draft: Draft[ClassicState], options: list[Option], text: str) -> None:
    """The options come with the awaited player's first. The moves that follow show which fits."""
    possible = [option for option in options[:_MOST_OPTIONS] if not Draft(draft.state).attempt(*option.actions)]
    if possible:
        chosen = possible[draft.choose(*(_OTHERS_TURN * (each.colour != possible[0].colour) for each in possible))]
        draft.attempt(*(action | {"guess": text} for action in chosen.actions))


def guessed(draft: Draft[ClassicState], text: str) -> list[Deed]:
    return [deed for deed in draft.deeds if deed.action.get("guess") == text]


def settle(draft: Draft[ClassicState], option: Option | None, text: str) -> None:
    """Puts the answer in the guess's place, and plays the rest again. With None, no card was played."""
    actions = option.actions if option else []
    for deed in guessed(draft, text)[:1]:
        draft.surprise += _OTHER_ANSWER * ([deed.action] != [action | {"guess": text} for action in actions])
        draft.rewrite({deed: actions})
