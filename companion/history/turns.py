"""A stored match, turn by turn."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from companion.games.errors import Illegal, Malformed
from companion.games.events import Event
from companion.games.game import Game, Json, Standing
from companion.match import effects
from companion.match.entry import Entry
from companion.match.match import Match


@dataclass
class Turn:
    """One turn of a past match. `scores` and `ahead` are as it left them, in the order of the seats."""

    number: int
    player: str
    story: list[str] = field(default_factory=list)
    scores: list[int | None] = field(default_factory=list)
    ahead: list[bool] = field(default_factory=list)
    events: list[Json] = field(default_factory=list)

    def close(self, standing: Standing) -> None:
        self.scores = [player.score for player in standing.players]
        self.ahead = [player.ahead for player in standing.players]


class _Reader:
    """Sorts a match's events into turns."""

    def __init__(self, game: Game[Any], state: Any, secret: bool) -> None:
        self.game, self.secret = game, secret
        self.turns = [Turn(*game.turn_of(state))]

    def tell(self, event: Event) -> None:
        event = event.veiled() if self.secret else event
        self.turns[-1].story.append(event.text)
        self.turns[-1].events.append(event.as_json())
        if event.type == "collapse_overruled":  # not an amendment, so the elimination is still in the log
            for turn in self.turns[:-1]:
                turn.ahead[event.facts["player"]] |= turn.number >= event.facts["since"]

    def follow(self, before: Any, events: list[Event], after: Any) -> None:
        """One action. It may end a turn and begin the next."""
        number, player = self.game.turn_of(after)
        while len(self.turns) > 1 and number < self.turns[-1].number:
            taken_back = self.turns.pop()
            self.turns[-1].story += taken_back.story
            self.turns[-1].events += taken_back.events
        for event in events:
            if event.turn and self.turns[-1].number < event.turn <= number:
                self._open(before, event.turn, player if event.turn == number else event.who or player)
            self.tell(event)
        if number != self.turns[-1].number:
            self._open(after, number, player)

    def _open(self, ended: Any, number: int, player: str) -> None:
        self.turns[-1].close(self.game.standing(self.game.view(ended)))
        self.turns.append(Turn(number, player))


def _turn_mark(document: Json) -> object:
    turn = document.get("turn")
    return turn.get("number") if isinstance(turn, dict) else turn


def _follow_step(reader: _Reader, step: Entry, before: Any, after: Any) -> None:
    """The states between a step's actions are not stored, so they are worked out."""
    states = [before]
    with suppress(Illegal, Malformed):
        for action in step.actions[:-1]:
            states.append(reader.game.act(states[-1], action)[0])
    last = len(states) - 1
    for index, state in enumerate(states):
        events = [event for event in step.events if min(event.action, last) == index]
        reader.follow(state, events, after if index == last else states[index + 1])


def look_back(match: Match, start: Json) -> list[Turn]:
    """Only what stands: nothing that was undone or taken back. Secret scores stay secret until the game is over."""
    game, document = match.game, effects.copy(start)
    house = document["setup"].get("house", {})
    if game.is_over(match.state) and house.get("secret"):
        house["secret"] = False
    reader = _Reader(game, game.state_type.model_validate(document), game.is_secret(match.state))
    for step in match.told_steps():
        mark = _turn_mark(document)
        effects.apply(document, step.effects)
        if _turn_mark(document) == mark:
            for event in step.events:
                reader.tell(event)
            continue
        after = game.state_type.model_validate(document)
        effects.apply(document, effects.reverse(step.effects))
        _follow_step(reader, step, game.state_type.model_validate(document), after)
        effects.apply(document, step.effects)
    reader.turns[-1].close(game.standing(game.view(match.state)))
    return reader.turns
