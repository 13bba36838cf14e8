"""What a person can say about a line of the story: that it did not happen, or that it happened otherwise."""

from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.events import Event, main_event
from companion.games.game import Json, Option
from companion.games.hindsight import changed
from companion.match.amending import Amendment
from companion.match.match import Match

_FIXED = ("began", "amended", "left_over")
_NEVER = "It did not happen"


def is_amendable(event: Event) -> bool:
    return event.type not in _FIXED


class SecondThoughts:
    """The ways to put one event of a match right."""

    def __init__(self, match: Match, event_id: str) -> None:
        found = next((event for step in match.told_steps() for event in step.events if event.id == event_id), None)
        if found is None:
            raise Malformed("That line is no longer part of the story. Look again.")
        if not is_amendable(found):
            raise Malformed("That line tells of nothing that could be taken back. Use Undo.")
        self._match, self._event = match, found
        self._actions, self._state = match.step(found.step).actions, match.state_before(found.step)
        self._main = main_event([event for event in match.step(found.step).events if event.action == found.action])
        self._secret = match.game.is_secret(match.state)
        self.shown = found.veiled() if self._secret else found

    @property
    def card(self) -> str | None:
        """The kind of card that the event's action names, if another could be put in its place."""
        action = self._actions[self._event.action]
        return self._match.game.hindsight.cards.get(action.get("type", ""))

    @property
    def has_space(self) -> bool:
        """Whether it is a move on the map, which may have ended on another space."""
        return self._event.type == "moved" and bool(self._event.facts["to"])

    def options(self) -> list[Option]:
        """Each can be done. The first says that it did not happen."""
        hindsight, state = self._match.game.hindsight, self._match.state_before_event(self._event)
        rest = hindsight.without(state, self._actions, self._event)
        cause = self._cause(rest)
        never = (
            _NEVER if cause is self._event else f"“{(cause.veiled() if self._secret else cause).text}” did not happen"
        )
        others = hindsight.otherwise(state, self._actions, self._event)
        return [Option(never, rest), *(option for option in others if self._is_possible(option.actions))]

    def _cause(self, rest: list[Json]) -> Event:
        """A line that only follows from an action goes when that action goes, and not alone."""
        return self._event if self._actions[self._event.action] in rest else self._main

    def choose(self, index: int) -> Amendment:
        options = self.options()
        if not 0 <= index < len(options):
            raise Malformed("That is not one of the choices. Look again.")
        if index == 0:
            rest = options[0].actions
            return Amendment({self._event.step: rest}, line="Taken back: {}", about=self._cause(rest))
        return self.instead(options[index].actions)

    def with_card(self, face: Any) -> Amendment:
        if self.card is None:
            raise Malformed("That line is not about a card.")
        self._match.game.face(self.card, face)
        actions = changed(self._actions, self._event, card=face)
        actions[self._event.action].pop("storm", None)
        return self.instead(actions)

    def with_space(self, space: str) -> Amendment:
        if not self.has_space:
            raise Malformed("That line is not about a move on the map.")
        return self.instead(changed(self._actions, self._event, to=space))

    def instead(self, actions: list[Json]) -> Amendment:
        """With these actions in place of all that the event's step had."""
        line = "Put right: {}" if actions else "Taken back: {}"
        return Amendment({self._event.step: actions}, line=line, about=self._event)

    def _is_possible(self, actions: list[Json]) -> bool:
        state = self._state
        for action in actions:
            try:
                state, _ = self._match.game.act(state, action | {"anyway": True})
            except (Illegal, Malformed):
                if action not in self._actions:  # the step's other actions are played again as later steps are
                    return False
        return True
