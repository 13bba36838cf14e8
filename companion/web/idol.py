"""Vul-Kar's buttons, and the page on which he is taught his facings."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, abort, render_template
from pydantic import BaseModel, ConfigDict, Field

from companion.vulkar.facings import MOST
from companion.vulkar.idol import Idol
from companion.web.shell import body


class Nothing(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Jog(Nothing):
    by: int = Field(ge=-200, le=200, strict=True)  # microseconds of pulse


class Here(Nothing):
    facing: int | None = Field(None, ge=-MOST, le=MOST, strict=True)  # notches; None is the game's facing
    slipped: bool = Field(False, strict=True)


def idol_pages(idol: Idol) -> Blueprint:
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

    @pages.get("")
    def page() -> str:
        return render_template("vulkar.html")

    @pages.get("/state")
    def state() -> dict[str, Any]:
        """Vul-Kar's status, and how far the teaching of his facings has come."""
        return {**asdict(idol.status), **asdict(idol.lesson), "facings": idol.facings}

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
        """One of mark, unmark, save, cancel, stop, resume, anyway and untouched."""
        if action not in actions:
            abort(404, "Vul-Kar has no such action.")
        body(Nothing)
        actions[action]()
        return state()

    return pages
