"""The cards of one game that the players have entered, with the photos by which the camera knows them."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import Base64Bytes, Field

from companion.games.errors import Malformed
from companion.games.game import Face, Game, Json, Typed
from companion.storage.files import parse_model, read_model, write_atomically
from companion.storage.spelling import respell
from vision.images import decode

VERSION: Final = 1
MOST_CARDS = 300
MOST_PHOTOS = 4


class _Stored(Typed):
    kind: str
    card: Json = {}
    photos: list[Base64Bytes] = Field([], max_length=MOST_PHOTOS)


class _File(Typed):
    version: Literal[1]
    game: str
    cards: list[_Stored] = Field(max_length=MOST_CARDS)


@dataclass(frozen=True)
class Known:
    kind: str
    face: Face
    photos: tuple[bytes, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.face.name}"


class Deck:
    """With no path, nothing is stored. A change that fails leaves both the deck and its file as they were."""

    def __init__(self, game: Game[Any], path: Path | None = None) -> None:
        self.game = game
        self.edition = 0
        self._path = path
        self._cards = self._parse(read_model(_File, path), str(path)) if path and path.exists() else {}

    def get(self, key: str | None) -> Known | None:
        return self._cards.get(key or "")

    def photos(self) -> dict[str, tuple[bytes, ...]]:
        return {key: known.photos for key, known in self._cards.items() if known.photos}

    def view(self) -> list[Json]:
        return [
            {"key": key, "kind": k.kind, "name": k.face.name, "card": k.face.model_dump(), "photos": len(k.photos)}
            for key, k in sorted(self._cards.items())
        ]

    def learn(self, kind: str, face: Any, photo: bytes | None = None) -> Known:
        known = Known(kind, self.game.face(kind, face), (photo,) if photo else ())
        self._keep(_merged(self._cards, known))
        return self._cards[known.key]

    def edit(self, key: str, kind: str, face: Any) -> None:
        """The card keeps its photos."""
        known = Known(kind, self.game.face(kind, face), self._existing(key).photos)
        self._keep(_merged({k: card for k, card in self._cards.items() if k != key}, known))

    def forget(self, key: str) -> None:
        self._existing(key)
        self._keep({k: card for k, card in self._cards.items() if k != key})

    def export(self) -> bytes:
        return self._file(self._cards)

    def add_file(self, data: bytes) -> int:
        """Adds the cards of an exported deck to these, and says how many it had."""
        added, cards = self._parse(parse_model(_File, data, "The deck file"), "The deck file"), self._cards
        for known in added.values():
            for photo in known.photos:
                decode(photo, 8, f'A photo of "{known.face.name}"')
            cards = _merged(cards, known)
        self._keep(cards)
        return len(added)

    def _existing(self, key: str) -> Known:
        if key not in self._cards:
            raise Malformed(f'The deck has no card "{key}".')
        return self._cards[key]

    def _parse(self, file: _File, name: str) -> dict[str, Known]:
        if file.game.lower() != self.game.name:
            raise Malformed(f'{name} is for the game "{file.game}", not for {self.game.title}.')
        cards: dict[str, Known] = {}
        for index, stored in enumerate(file.cards):
            try:
                kind = stored.kind.lower()
                face = self.game.face(kind, respell(stored.card, self.game.faces.get(kind), "The card"))
                cards = _merged(cards, Known(kind, face, tuple(stored.photos)))
            except Malformed as error:
                raise Malformed(f"{name}: cards[{index}]: {error}") from error
        return cards

    def _file(self, cards: dict[str, Known]) -> bytes:
        stored = [
            _Stored.model_construct(kind=k.kind, card=k.face.model_dump(), photos=list(k.photos))
            for k in cards.values()
        ]
        return (
            _File.model_construct(version=VERSION, game=self.game.name, cards=stored).model_dump_json(indent=1).encode()
        )

    def _keep(self, cards: dict[str, Known]) -> None:
        if len(cards) > MOST_CARDS:
            raise Malformed(f"A deck holds {MOST_CARDS} different cards at most.")
        if cards != self._cards:
            if self._path:
                write_atomically(self._path, self._file(cards))
            self._cards, self.edition = cards, self.edition + 1


def _merged(cards: dict[str, Known], known: Known) -> dict[str, Known]:
    earlier = cards[known.key].photos if known.key in cards else ()
    return cards | {known.key: replace(known, photos=tuple(dict.fromkeys(earlier + known.photos))[-MOST_PHOTOS:])}
