"""Changing an earlier step of a match, and playing the later ones again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.events import Event, main_event
from companion.games.game import Game, Json
from companion.match import effects
from companion.match.entry import Entry, Source
from companion.match.playing import Draft


class Overruling(Illegal):
    """The camera's amendment would change what a person said."""


@dataclass(frozen=True)
class Amendment:
    """A change to the past. Steps are named by `Entry.step`, and no actions in `replace` strike the step out."""

    replace: Mapping[int, list[Json]] = field(default_factory=dict)
    before: Mapping[int, list[Json]] = field(default_factory=dict)  # new steps, each put in before another
    then: list[Json] = field(default_factory=list)  # a new step at the end
    line: str | None = None  # what the story says of it; "" for nothing
    about: Event | None = None  # the event that a person picked. `line` may quote its words as {}


@dataclass(frozen=True)
class Outcome:
    """What an amendment comes to. The sentences and the events tell no secret."""

    state: Any
    left: list[str]  # what could not be played again as it was; empty when the amendment is whole
    taken_back: list[Event]
    added: list[Event]
    checks: list[str]  # what the players should look at now, after an amendment of their own


class Replay:
    """Plays steps on from an earlier state. `steps` are as they then stand, with events that have no ids yet."""

    def __init__(self, game: Game[Any], document: Json, source: Source, numbers: Iterator[int], secret: bool) -> None:
        self.draft = Draft(game, game.state_type.model_validate(document), document)
        self.steps: list[Entry] = []
        self.left: list[str] = []
        self._game, self.source, self._numbers, self._secret = game, source, numbers, secret
        self._as_it_was = effects.copy(document)

    def run(self, old: Sequence[Entry], amendment: Amendment) -> None:
        for step in old:
            if inserted := amendment.before.get(step.step):
                self.add(inserted)
            if step.step in amendment.replace:
                self._defer_to(step)
                self._replace(step, amendment.replace[step.step])
            elif step.actions:
                self._again(step)
            else:
                self.steps.append(step)
            effects.apply(self._as_it_was, step.effects)

    def add(self, actions: list[Json]) -> None:
        for action in actions:
            self.draft.act(action)
        if actions:
            self.steps.append(self.draft.close(self.source, next(self._numbers)))

    def _replace(self, step: Entry, actions: list[Json]) -> None:
        """What a person says happened, happened. The actions that they left alone are played as later steps are."""
        for action in actions:
            if self.source == "camera":
                self.draft.act(action)
            elif action in step.actions:
                self._restate(step, step.actions.index(action), was_forced=False)
            else:
                try:
                    self.draft.act(action)
                except Illegal as refusal:
                    told = len(self.draft.events)
                    self.draft.act(action | {"anyway": True})
                    self._report("Kept against the rules", self.draft.events[told:], refusal)
        if self.draft.actions:
            self.steps.append(self.draft.close(self.source, step.step))

    def _defer_to(self, step: Entry) -> None:
        if self.source == "camera" and step.source != "camera":
            raise Overruling("A player has said otherwise.")

    def _again(self, step: Entry) -> None:
        was_forced = self._was_forced(step)
        for index in range(len(step.actions)):
            self._restate(step, index, was_forced)
        if self.draft.actions:
            self.steps.append(self.draft.close(step.source, step.step))

    def _restate(self, step: Entry, index: int, was_forced: bool) -> None:
        action, told = step.actions[index], [event for event in step.events if event.action == index]
        try:
            restated = self._game.hindsight.restate(self.draft.state, action, told)
        except Malformed as refusal:
            restated = []
            self._report("Left out", told, refusal)
        if not restated:
            self._defer_to(step)
        for each in restated:
            self._stand(step, _lawful(each) if was_forced else each, told, bool(action.get("anyway")))

    def _stand(self, step: Entry, action: Json, told: list[Event], accepted: bool) -> None:
        """It happened at the table, so it stands if it can, even against the rules."""
        try:
            self.draft.act(action)
            return
        except (Illegal, Malformed) as error:
            refusal = error
        is_answer = action.get("type") in self._game.hindsight.answers
        if isinstance(refusal, Illegal) and (accepted or not is_answer):
            try:
                self.draft.act(action | {"anyway": True})
            except (Illegal, Malformed) as error:
                refusal = error
            else:
                if not accepted:
                    self._defer_to(step)
                    self._report("Kept against the rules", told, refusal)
                return
        self._defer_to(step)
        if not is_answer:
            self._report("Left out", told, refusal)

    def _was_forced(self, step: Entry) -> bool:
        """Whether the step needed its `anyway`. If so, the mistake may be why, and it is tried without."""
        if not any(action.get("anyway") for action in step.actions):
            return False
        state = self._game.state_type.model_validate(self._as_it_was)
        try:
            for action in step.actions:
                state, _ = self._game.act(state, _lawful(action))
        except (Illegal, Malformed):
            return True
        return False

    def _report(self, verdict: str, told: list[Event], refusal: Exception) -> None:
        if not told:
            return
        main = main_event(told)
        if self._secret and main.veil:
            self.left.append(f"{verdict}: “{main.veiled().text}”")  # the reason would name the colour
        else:
            self.left.append(f"{verdict}: “{main.text}” {refusal}")


def _lawful(action: Json) -> Json:
    return {name: value for name, value in action.items() if name != "anyway"}
