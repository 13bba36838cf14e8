"""How far each game is set up, sharing an island between two games, and forgetting what was learned in play."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict

from flask import Blueprint

from companion.calibration import Calibrations, Damaged, sharing
from companion.calibration.path import steps_of
from companion.calibration.record import Record, Strict
from companion.catalog import CATALOG
from companion.web.calibrate.drafts import Answer, Drafts
from companion.web.shell import body


class _Sharing(Strict):
    same: bool


def _progress(calibrations: Calibrations, game: str) -> Answer:
    saved = None
    with suppress(Damaged):
        saved = calibrations.load(game)
    following = next((step for step in steps_of(saved.record if saved else Record(), game) if not step.done), None)
    return {
        "game": game,
        "title": CATALOG[game].rules.title,
        "watched": bool(saved and saved.scene),
        "mapped": bool(saved and saved.board),
        "address": f"/calibrate?game={game}",
        "next": following and asdict(following),
    }


def path_routes(api: Blueprint, drafts: Drafts, on_saved: Callable[[str], None]) -> None:
    @api.get("/progress")
    def progress() -> Answer:
        """For each game, the next step of setting it up and what that step buys."""
        return {"games": [_progress(drafts.calibrations, game) for game in CATALOG]}

    @api.post("/share")
    def share() -> Answer:
        """Takes the island of the other game that is played on it, or stops sharing with that game."""
        game = drafts.current().game
        (sharing.share if body(_Sharing).same else sharing.stop_sharing)(drafts.calibrations, game)
        on_saved(game)
        return drafts.describe()

    @api.post("/learned/forget")
    def forget_lessons() -> Answer:
        """Forgets what the camera has learned about the figures in play."""
        body(Strict)
        draft = drafts.current()
        draft.forget_lessons()
        on_saved(draft.game)
        return drafts.describe()
