"""Questions about the fire. Each belongs to a turn, and an answer goes into that turn however late it comes."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.games.game import Json, Option
from companion.games.tinderblox.state import TinderbloxState
from companion.match.amending import Amendment
from companion.match.match import Match
from companion.referee.question import Question
from companion.referee.tinderblox import fire
from vision.campfire.observation import FireObservation
from vision.images import Point

_MOST_OPEN = 5
_REVIEWED = 3  # turns


@dataclass(frozen=True)
class _Choice:
    """An answer, whose actions belong at the end of a turn."""

    option: Option
    turn: int
    outcome: list[Json]  # whom it puts out, or back in


@dataclass(frozen=True, eq=False)
class _Doubt:
    """An open question about one turn."""

    text: str
    turn: int
    choices: list[_Choice]
    at: Point | None = None
    of_fall: bool = True  # otherwise it is about a card, or an elimination that stands

    def question(self, state: TinderbloxState) -> Question:
        """Once its turn is over, an option shows what it comes to now: who is out."""
        options = [
            choice.option if choice.turn == state.turn.number else Option(choice.option.label, choice.outcome)
            for choice in self.choices
        ]
        if self.turn == state.turn.number:
            return Question(self.text, options, at=self.at)
        return Question(f"Turn {self.turn}: {self.text}", options)


def in_turn(match: Match, turn: int, actions: list[Json], line: str | None = None) -> Amendment:
    """Puts actions at the end of a turn that is over."""
    return Amendment(before={_ending(match, turn): actions}, line=line)


def _ending(match: Match, turn: int) -> int:
    """The step that ended a turn."""
    steps = (entry.step for entry in reversed(match.done) if entry.actions)
    return next(step for step in steps if match.state_before(step).turn.number <= turn)


class Doubts:
    """The open questions. The newest is asked first, and the next card erases none."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._open: list[_Doubt] = []
        self._lying: _Doubt | None = None  # the one about what the reader still sees lying there
        self._mislaid: _Doubt | None = None  # the last about a cube that went out of sight
        self._withdrawable = False  # the reader was unsure of that, so building on shows that it was no fall
        self._asked_in: set[int] = set()  # the turns in which a fall was asked about
        self._of_nothing_built: dict[int, _Doubt] = {}  # by turn

    @property
    def question(self) -> Question | None:
        return self._open[-1].question(self._state) if self._open else None

    @property
    def _state(self) -> TinderbloxState:
        state: TinderbloxState = self._match.state
        return state

    def ask(self, question: Question | None, of_fall: bool = True, earlier: TinderbloxState | None = None) -> None:
        """About this turn. `earlier` offers the builder of the turn before as well, and first."""
        if question:
            choices = self._choices(earlier, [fire.builder_is_out(earlier)]) if earlier else []
            choices += self._choices(self._state, question.options)
            self._add(_Doubt(question.text, self._state.turn.number, choices, question.at, of_fall))

    def fell(self, question: Question | None, seen: FireObservation, earlier: TinderbloxState | None = None) -> None:
        """With no question, the fall was plain. A piece that goes on lying there is asked about once."""
        if question and self._lying in self._open and not (seen.sure and self._withdrawable):
            return
        if self._withdrawable:
            self._drop(self._lying)
        self.ask(question, earlier=earlier)
        self._lying = self._open[-1] if question and seen.state == "fallen" and not seen.vanished else None
        self._withdrawable = not seen.sure
        if question:
            self._asked_in |= {state.turn.number for state in (self._state, earlier) if state}

    def stands(self, seen: FireObservation) -> None:
        if self._withdrawable and seen.grew and not seen.cleared:
            self._drop(self._lying)
        self._lying = None

    def mislaid(self, question: Question) -> None:
        self.ask(question)
        self._mislaid = self._open[-1]
        self._asked_in.add(self._state.turn.number)

    def built_on(self) -> None:
        """A player who goes on building has dropped nothing."""
        if self._mislaid and self._mislaid.turn == self._state.turn.number:
            self._drop(self._mislaid)

    def unbuilt(self) -> list[TinderbloxState]:
        """The end of each of the last turns in which the fire did not grow, unless it was asked about. Newest first."""
        steps = [entry.step for entry in self._match.done if entry.actions and entry.actions[0]["type"] == "draw"]
        ends = (self._match.state_before(step) for step in steps[: -_REVIEWED - 1 : -1])
        return [end for end in ends if end.turn.drawn and not end.turn.placed and end.turn.number not in self._asked_in]

    def review(self, since: int) -> None:
        """A piece that fell out of sight, or was cleared at once, shows only in a fire that did not grow.

        The camera has watched the fire since the turn numbered `since`.
        """
        ends = {end.turn.number: end for end in self.unbuilt() if end.turn.number >= since}
        for turn in [turn for turn in self._of_nothing_built if turn >= self._state.turn.number - _REVIEWED + 1]:
            if turn not in ends:
                self._drop(self._of_nothing_built.pop(turn))
        for turn, end in ends.items():
            if turn not in self._of_nothing_built and end.turn.player not in self._state.out:
                text = f"No new piece of {end.who(end.turn.player)}'s was seen on the fire. Did something fall?"
                self._of_nothing_built[turn] = _Doubt(text, turn, self._choices(end, [fire.builder_is_out(end)]))
                self._add(self._of_nothing_built[turn])

    def answer_late(self, option: int | None) -> bool:
        """Takes an answer that is about a turn which is over. False for any other."""
        doubt, turn = self._open[-1], self._state.turn.number
        if option is None:
            if doubt.turn == turn or doubt is self._lying:
                return False
        elif not 0 <= option < len(doubt.choices) or (choice := doubt.choices[option]).turn >= turn:
            return False
        else:
            self._match.amend(self._placed(choice))
        self.answered()
        return True

    def answered(self) -> bool:
        """Closes the question that is on show, and says whether it was about a fall."""
        return self._open.pop().of_fall

    def told_of_a_fall(self) -> None:
        """One was tapped, or plainly seen. That answers what was asked about the same turn."""
        if fall := self._state.fall:
            self._open = [each for each in self._open if not (each.of_fall and each.turn == fall.turn.number)]

    def undone(self) -> None:
        self._open = [each for each in self._open if each.turn < self._state.turn.number]

    def _placed(self, choice: _Choice) -> Amendment:
        """The next player may have built with the card in hand, and laid it down since. Then that turn is there."""
        match, (first, *rest), following = self._match, choice.option.actions, choice.turn + 1
        if first["type"] == "end_turn":
            if self._state.turn.number == following and not self._state.turn.placed:
                return Amendment(then=rest)
            if self._state.turn.number > following and not match.state_before(_ending(match, following)).turn.placed:
                return in_turn(match, following, rest)
        return in_turn(match, choice.turn, choice.option.actions)

    def _add(self, doubt: _Doubt) -> None:
        others = [each for each in self._open if (each.turn, each.of_fall) != (doubt.turn, doubt.of_fall)]
        self._open = [*others, doubt][-_MOST_OPEN:]

    def _drop(self, doubt: _Doubt | None) -> None:
        self._open = [each for each in self._open if each is not doubt]

    def _choices(self, state: TinderbloxState, options: Iterable[Option]) -> list[_Choice]:
        """The options as answers about the turn that `state` is in."""
        found = []
        for option in options:
            after = state
            for action in option.actions:
                after = self._match.game.act(after, action)[0] if after.phase == "playing" else after
            changed = sorted(set(after.out) ^ set(state.out))
            outcome: list[Json] = [{"type": "set_out", "player": each, "out": each in after.out} for each in changed]
            found.append(_Choice(option, state.turn.number, outcome))
        return found
