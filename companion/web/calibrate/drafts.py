"""Finds the draft that a request is about, and describes it to the page."""

import threading
from dataclasses import asdict
from pathlib import Path
from typing import Any

from flask import request

from companion.calibration import Calibrations
from companion.calibration.cardsize import SIZES
from companion.calibration.draft import Draft, Edit
from companion.calibration.drawing import SHEET
from companion.calibration.faults import faults
from companion.calibration.places import places_of
from companion.calibration.record import COLOURS, Pixel, Record, Strict
from companion.catalog import FIRST_GAME, find_entry

Answer = dict[str, Any]


class Revised(Strict):
    """A request that replaces something, and so must know what it replaces."""

    revision: int


class Corners(Revised):
    corners: list[Pixel]


class Drafts:
    def __init__(self, calibrations: Calibrations) -> None:
        self._calibrations = calibrations
        self._drafts: dict[str, Draft] = {}
        self._lock = threading.Lock()

    def current(self) -> Draft:
        game = request.args.get("game", FIRST_GAME)
        with self._lock:
            if game not in self._drafts:
                self._drafts[game] = Draft(self._calibrations, game)
            return self._drafts[game]

    def owns(self, scene: Path | None) -> bool:
        """Whether a scene is one that was saved for this game."""
        return scene is not None and scene.parent == self._calibrations.folder(self.current().game)

    def change(self, edit: Edit, revision: int | None = None) -> Answer:
        self.current().change(edit, revision)
        return self.describe()

    def describe(self) -> Answer:
        draft = self.current()
        record, saved = draft.record, draft.saved()
        before = saved.record if saved else Record()
        return {
            **record.model_dump(),
            "game": draft.game,
            "figures": record.figures,
            "faults": [asdict(fault) for fault in faults(record.board, draft.game)] if record.board else [],
            "unsaved": record.model_dump(exclude={"revision"}) != before.model_dump(exclude={"revision"}),
            "saved": saved and {"watched": saved.scene is not None, **before.model_dump(exclude={"shots", "loose"})},
            "notice": draft.notice,
            "colours": COLOURS,
            "treasures": find_entry(draft.game).calibration.treasures,
            "sheet": SHEET,
            "card_sizes": SIZES,
            "card_size": record.campfire and record.campfire.size,
            "place_words": places_of(draft.game),
        }
