"""Vul-Kar's buttons, and the page on which he is taught his facings."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, abort, render_template
from pydantic import BaseModel, ConfigDict, Field

from companion.app.vulkar_watch import VulkarWatch
from companion.vulkar.facings import MOST
from companion.vulkar.idol import Idol
from companion.web.shell import body


class Nothing(BaseModel):
    """An empty request."""

    model_config = ConfigDict(extra="forbid")


class Jog(Nothing):
    """How far to nudge the servo."""

    by: int = Field(ge=-200, le=200, strict=True)  # microseconds of pulse


class Here(Nothing):
    """Which way he really faces."""

    facing: int | None = Field(None, ge=-MOST, le=MOST, strict=True)  # notches; None is the game's facing
    slipped: bool = Field(False, strict=True)


def idol_pages(idol: Idol, watch: VulkarWatch | None = None) -> Blueprint:
    """Without `watch`, there is no camera to see him."""
    pages = Blueprint("vulkar", __name__, url_prefix="/vulkar")
    actions = {
        "mark": idol.mark,
        "unmark": idol.unmark,
        "save": idol.save_lesson,
        "cancel": idol.drop_lesson,
        "stop": idol.stop,
        "resume": idol.resume,
        "anyway": idol.turn_anyway,
        "untouched": idol.was_not_touched,
    }
    if watch:
        album = watch.album
        actions |= {
            "save": album.save_lesson,
            "photograph-all": album.photograph_all,
            "photograph": album.photograph,
            "drop-photo": album.drop_last,
            "save-photos": album.save,
            "forget-photos": album.forget,
        }

    @pages.get("")
    def page() -> str:
        return render_template("vulkar.html")

    @pages.get("/state")
    def state() -> dict[str, Any]:
        """Vul-Kar's status, and how far the teaching of his facings has come."""
        return {
            **asdict(idol.status),
            **asdict(idol.lesson),
            "facings": idol.facings,
            "can_turn": idol.can_turn,
            "camera": watch and watch.album.view(),
        }

    @pages.post("/jog")
    def jog() -> dict[str, Any]:
        """Nudges the servo while he is being taught."""
        idol.jog(body(Jog).by)
        return state()

    @pages.post("/here")
    def here() -> dict[str, Any]:
        """Says which way he really faces."""
        said = body(Here)
        idol.faces(said.facing, said.slipped)
        return state()

    @pages.post("/<action>")
    def act(action: str) -> dict[str, Any]:
        """Teaches, stops or photographs him: the actions are listed in vulkar.md."""
        if action not in actions:
            abort(404, "Vul-Kar has no such action.")
        body(Nothing)
        actions[action]()
        return state()

    return pages
