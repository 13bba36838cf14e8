"""Watches the places where cards are played, and keeps the card reader in step with the taught deck."""

from contextlib import suppress
from pathlib import Path

import cv2

from companion.camera.frame_gate import Shot
from companion.camera.messages import Photos, Places
from vision.cards.board import BoardAnchor
from vision.cards.piles import Piles
from vision.cards.played import LOOK, Played
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.images import Image, decode

_SHAPE_SLACK = 0.04  # a thumbnail's height is rounded


class Cards:
    """The part of the camera's process that sees cards. With a scene, it also looks outside the known places."""

    def __init__(self) -> None:
        self._reader = CardReader()
        self._known: dict[str, tuple[bytes, ...]] = {}
        self._places: Places | None = None
        self._piles: Piles | None = None
        self._board: BoardAnchor | None = None

    def watch(self, places: Places | None) -> None:
        if places != self._places:
            self._places, self._piles = places, None

    def start_again(self, scene: Path | None = None) -> None:
        """Whatever lies on the piles in the next frame was there already. `scene` holds the board photo."""
        self._piles = self._board = None
        if scene:
            with suppress(VisionError):  # the board's own reader names what is wrong with the scene
                self._board = BoardAnchor.from_scene(scene)

    def know(self, photos: Photos) -> list[str]:
        """Gives a notice for each new photo that could not be taught."""
        deck, notices = {name: tuple(jpegs) for name, jpegs in photos.items()}, []
        for name, before in list(self._known.items()):
            if name not in deck or not set(before) <= set(deck[name]):
                self._reader.forget(name)
                del self._known[name]
        for name, jpegs in deck.items():
            for jpeg in dict.fromkeys(jpegs):
                if jpeg not in self._known.get(name, ()):
                    try:
                        self._reader.teach(name, decode(jpeg, name="It"))
                    except (VisionError, cv2.error) as error:
                        # Nobody asked for a look to be kept, and the card gets another when it is next played.
                        if not name.startswith(LOOK):
                            notices.append(f'A photo of the card "{name}" cannot be used. {error}')
        self._known = deck
        return notices

    @property
    def busy(self) -> bool:
        """Whether a hand or motion is at any place."""
        return self._piles is not None and self._piles.busy

    def feed(self, shot: Shot, at_rest: Image | None = None) -> list[Played]:
        """`at_rest` is the last thumbnail in which the table was calm."""
        places = self._places or (Places(self._board.size, {}) if self._board else None)
        if places is None:
            return []
        if self._piles is None:
            (height, width), (across, down) = shot.thumbnail.shape[:2], places.size
            if abs(width * down / (height * across) - 1) > _SHAPE_SLACK:
                if not places.outlines:
                    return []
                raise VisionError("The picture has another shape than when the piles were marked. Mark them again.")
            self._piles = Piles(places.outlines, places.size, self._reader, self._board)
        self._piles.at_rest = at_rest
        return self._piles.feed(shot.jpeg, shot.at, shot.thumbnail)
