"""The cards of one game that the players have entered, with the photos by which the camera knows them."""

import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final, Literal, TypeVar

from pydantic import Base64Bytes, Field

from companion.games.errors import Malformed
from companion.games.game import Face, Game, Json, Typed
from companion.storage.files import parse_model, read_model, write_atomically
from companion.storage.spelling import respell
from companion.storage.unnamed import Clue, Unnamed
from vision.images import decode

VERSION: Final = 1
MOST_CARDS = 300
MOST_PHOTOS = 4
_MOST_UNNAMED = 60
_DEALING_SECONDS = 90  # so that a page which was closed in mid-deal does not swallow the next game's cards
_Card = TypeVar("_Card")


class _Stored(Typed):
    kind: str
    card: Json = {}
    photos: list[Base64Bytes] = Field([], max_length=MOST_PHOTOS)


class _File(Typed):
    version: Literal[1]
    game: str
    cards: list[_Stored] = Field(max_length=MOST_CARDS)
    unnamed: dict[str, Unnamed] = Field({}, max_length=_MOST_UNNAMED)


@dataclass(frozen=True)
class Known:
    """A card that the players have named."""

    kind: str
    face: Face
    photos: tuple[bytes, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.face.name}"


class Deck:
    """One game's cards: those with names, and those known only by their look.

    With no path, nothing is stored. A change that fails leaves both the deck and its file as they were.
    """

    def __init__(self, game: Game[Any], path: Path | None = None) -> None:
        self.game = game
        self.edition = 0
        self._path = path
        self._dealing_until = 0.0
        file = read_model(_File, path) if path and path.exists() else None
        self._cards = self._parse(file, str(path)) if file else {}
        self.unnamed: dict[str, Unnamed] = file.unnamed if file else {}

    @property
    def dealing(self) -> bool:
        """Whether cards under the camera are being shown to it, not played. It lapses unless it is set again."""
        return time.monotonic() < self._dealing_until

    @dealing.setter
    def dealing(self, on: bool) -> None:
        self._dealing_until = time.monotonic() + _DEALING_SECONDS if on else 0.0

    def get(self, key: str | None) -> Known | None:
        return self._cards.get(key or "")

    def photos(self) -> dict[str, tuple[bytes, ...]]:
        looks = {key: (card.photo,) for key, card in self.unnamed.items()}
        return looks | {key: known.photos for key, known in self._cards.items() if known.photos}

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
        """Changes a card, or names one that was known only by its look. It keeps its photos."""
        known = Known(kind, self.game.face(kind, face), self._photos_of(key))
        self._keep(_merged(_without(self._cards, key), known), _without(self.unnamed, key))

    def forget(self, key: str) -> None:
        self._photos_of(key)
        self._keep(_without(self._cards, key), _without(self.unnamed, key))

    def remember(self, key: str, photo: bytes, place: str) -> None:
        """Keeps the look of a card that has no name. When there are too many, the least played gives way."""
        if key not in self.unnamed:
            kept = self.unnamed
            if len(kept) >= _MOST_UNNAMED:
                kept = _without(kept, min(kept, key=lambda each: len(kept[each].clues)))
            self._keep(self._cards, kept | {key: Unnamed.model_construct(photo=photo, place=place, clues={})})

    def note(self, key: str, play: str, clue: Clue) -> None:
        """What one play of an unnamed card showed. Said again for the same `play`, it replaces that."""
        if key in self.unnamed:
            self._keep(self._cards, self.unnamed | {key: self.unnamed[key].with_clue(play, clue)})

    def export(self) -> bytes:
        """The named cards only."""
        return self._file(self._cards, {})

    def add_file(self, data: bytes) -> int:
        """Adds the cards of an exported deck to these, and says how many it had."""
        added, cards = self._parse(parse_model(_File, data, "The deck file"), "The deck file"), self._cards
        for known in added.values():
            for photo in known.photos:
                decode(photo, 8, f'A photo of "{known.face.name}"')
            cards = _merged(cards, known)
        self._keep(cards)
        return len(added)

    def _photos_of(self, key: str) -> tuple[bytes, ...]:
        if key in self.unnamed:
            return (self.unnamed[key].photo,)
        if key not in self._cards:
            raise Malformed(f'The deck has no card "{key}".')
        return self._cards[key].photos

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

    def _file(self, cards: dict[str, Known], unnamed: dict[str, Unnamed]) -> bytes:
        stored = [
            _Stored.model_construct(kind=k.kind, card=k.face.model_dump(), photos=list(k.photos))
            for k in cards.values()
        ]
        file = _File.model_construct(version=VERSION, game=self.game.name, cards=stored, unnamed=unnamed)
        return file.model_dump_json(indent=1, exclude=None if unnamed else {"unnamed"}).encode()

    def _keep(self, cards: dict[str, Known], unnamed: dict[str, Unnamed] | None = None) -> None:
        unnamed = self.unnamed if unnamed is None else unnamed
        if len(cards) > MOST_CARDS:
            raise Malformed(f"A deck holds {MOST_CARDS} different cards at most.")
        if (cards, unnamed) != (self._cards, self.unnamed):
            if self._path:
                write_atomically(self._path, self._file(cards, unnamed))
            self._cards, self.unnamed, self.edition = cards, unnamed, self.edition + 1


def _without(cards: dict[str, _Card], key: str) -> dict[str, _Card]:
    return {other: card for other, card in cards.items() if other != key}


def _merged(cards: dict[str, Known], known: Known) -> dict[str, Known]:
    earlier = cards[known.key].photos if known.key in cards else ()
    return cards | {known.key: replace(known, photos=tuple(dict.fromkeys(earlier + known.photos))[-MOST_PHOTOS:])}
