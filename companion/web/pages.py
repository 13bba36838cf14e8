"""The pages of a game night."""

from typing import cast

from flask import Blueprint, Flask, render_template

from companion.app.station import Station
from companion.catalog import CATALOG
from companion.system.version import version
from companion.system.wifi import is_managed
from companion.web.assets import keep_assets_cached


def page_routes(station: Station) -> Blueprint:
    pages = Blueprint("pages", __name__)
    pages.record_once(lambda setup: keep_assets_cached(cast(Flask, setup.app)))

    @pages.app_context_processor
    def titles() -> dict[str, dict[str, str]]:
        return {"games": {name: entry.rules.title for name, entry in CATALOG.items()}}

    def playing() -> str:
        return match.game.name if (match := station.session.match) else ""

    @pages.get("/")
    def game() -> str:
        station.bridge.back_to_the_game()
        return render_template("game.html", playing=playing(), version=version(), wifi=is_managed())

    @pages.get("/tv")
    def tv() -> str:
        return render_template("game.html", playing=playing(), tv=True)

    @pages.get("/new")
    def new_game() -> str:
        return render_template("form.html", title="New game", script="game/new-game.js", width="narrow")

    @pages.get("/score")
    def just_score() -> str:
        return render_template("form.html", title="Just score it", script="modern/just-score.js", width="wide")

    @pages.get("/deck")
    def deck() -> str:
        return render_template("form.html", title="Cards", script="game/deck.js", width="wide")

    @pages.get("/history")
    def history() -> str:
        return render_template("history.html")

    return pages
