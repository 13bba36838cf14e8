"""The cards that the players have entered, remembered so that each takes one tap from then on."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from companion.files import read_model, write_atomically
from companion.games.curse.setup import Name
from companion.games.curse.state import Card
from companion.games.game import Json


class _Known(BaseModel):
    version: Literal[1] = 1
    actions: list[Card] = []
    souvenirs: list[Name] = []


class Deck:
    """With no path, nothing is stored."""

    def __init__(self, path: Path | None, cards: tuple[Card, ...] = ()) -> None:
        self._path = path
        self._known = read_model(_Known, path) if path and path.exists() else _Known(actions=list(cards))

    def view(self) -> Json:
        cards = sorted(self._known.actions, key=lambda card: (card.move, card.name))
        return {
            "actions": [{"name": card.name, "card": card.model_dump()} for card in cards],
            "souvenirs": sorted(self._known.souvenirs),
        }

    def learn(self, actions: list[Json]) -> None:
        """From actions that the rules have accepted."""
        known = self._known.model_copy(deep=True)
        for action in actions:
            if action["type"] == "play_card" and (card := Card(**action["card"])) not in known.actions:
                known.actions.append(card)
            if action["type"] == "play_souvenir" and (name := (action.get("name") or "").strip()):
                known.souvenirs += [name] * (name not in known.souvenirs)
        self._keep(known)

    def forget(self, name: str) -> None:
        actions = [card for card in self._known.actions if card.name != name]
        self._keep(_Known(actions=actions, souvenirs=[each for each in self._known.souvenirs if each != name]))

    def _keep(self, known: _Known) -> None:
        if known != self._known and self._path:
            write_atomically(self._path, known.model_dump_json(indent=1).encode())
        self._known = known
