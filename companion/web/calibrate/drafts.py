"""Finds the draft that a request is about, and describes it to the page."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from flask import request

from companion.calibration import Calibrations
from companion.calibration.cardsize import SIZES
from companion.calibration.draft import Draft, Edit, draft_of
from companion.calibration.drawing import SHEET
from companion.calibration.faults import faults
from companion.calibration.path import steps_of
from companion.calibration.places import places_of
from companion.calibration.questions import questions_of, stamps_of
from companion.calibration.record import COLOURS, Pixel, Record, Strict
from companion.calibration.sharing import saved_twin, twin_of
from companion.catalog import FIRST_GAME, find_entry, find_game

Answer = dict[str, Any]


class Revised(Strict):
    """A request that replaces something, and so must know what it replaces."""

    revision: int


class Corners(Revised):
    """A request that marks something four-cornered."""

    corners: list[Pixel]


class Drafts:
    """The drafts of all games, of which a request picks one with `?game=`."""

    def __init__(self, calibrations: Calibrations) -> None:
        self.calibrations = calibrations

    def current(self) -> Draft:
        return draft_of(self.calibrations, request.args.get("game", FIRST_GAME))

    def owns(self, scene: Path | None) -> bool:
        """Whether a scene is one that was saved for this game."""
        return scene is not None and scene.parent == self.calibrations.folder(self.current().game)

    def change(self, edit: Edit, revision: int | None = None) -> Answer:
        self.current().change(edit, revision)
        return self.describe()

    def describe(self) -> Answer:
        draft = self.current()
        record, saved = draft.record, draft.saved()
        before = saved.record if saved else Record()
        entry, twin = find_entry(draft.game), twin_of(draft.game)
        return {
            **record.model_dump(),
            "game": draft.game,
            "title": entry.rules.title,
            "table": entry.calibration.table,
            "steps": [asdict(step) for step in steps_of(record, draft.game)],
            "questions": [asdict(question) for question in questions_of(draft.game)],
            "stamps": stamps_of(draft.game),
            "draft_map": entry.calibration.draft_map is not None,
            "twin": find_game(twin).title if twin and saved_twin(self.calibrations, draft.game) else None,
            "learned": bool(saved and saved.learned),
            "figures": record.figures,
            "faults": [asdict(fault) for fault in faults(record.board, draft.game)] if record.board else [],
            "unsaved": record.differs_from(before),
            "saved": saved and {"watched": saved.scene is not None, **before.model_dump(exclude={"shots", "loose"})},
            "notice": draft.notice,
            "colours": COLOURS,
            "treasures": entry.calibration.treasures,
            "sheet": SHEET,
            "card_sizes": SIZES,
            "card_size": record.campfire and record.campfire.size,
            "place_words": places_of(draft.game),
        }
