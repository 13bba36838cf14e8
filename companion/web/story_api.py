"""The current match's story as events, and putting a line of it right."""

from typing import Any

from flask import Blueprint, request
from pydantic import Field

from companion.app.station import Station
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.match.match import Match
from companion.match.second_thoughts import SecondThoughts, is_amendable
from companion.web.match_api import Revised
from companion.web.page_state import page_state
from companion.web.shell import body


class _Amend(Revised):
    event: str = Field(max_length=40)
    option: int | None = None
    card: Any = None
    space: str | None = None
    actions: list[Json] | None = Field(None, max_length=50)


def story_routes(station: Station) -> Blueprint:
    api = Blueprint("story", __name__, url_prefix="/api")

    def current() -> Match:
        if (match := station.session.match) is None:
            raise Malformed("No game has been started.")
        return match

    @api.get("/story")
    def story() -> Json:
        """The events of the current match that stand, oldest first; `?since=REVISION` keeps to newer ones."""
        with station.session.lock:
            match = current()
            events = match.events(since=request.args.get("since", -1, type=int))
            shown = [event.as_json() | {"amendable": is_amendable(event)} for event in events]
            return {"match": match.id, "revision": match.revision, "events": shown}

    @api.get("/story/<event>")
    def second_thoughts(event: str) -> Json:
        """One event, with what may have happened in its place."""
        with station.session.lock:
            match = current()
            thoughts = SecondThoughts(match, event)
            options = [{"label": o.label, "icon": o.icon, "colour": o.colour} for o in thoughts.options()]
            shown: Json = {"event": thoughts.shown.as_json(), "options": options, "card": thoughts.card}
            shown["space"] = thoughts.has_space
            return shown | {"match": match.id, "revision": match.revision}

    @api.post("/amend")
    def amend() -> Json:
        """Says that an event did not happen, or happened otherwise. Later play stands, and it is one step for undo."""
        asked = body(_Amend)
        if sum(each is not None for each in (asked.option, asked.card, asked.space, asked.actions)) != 1:
            raise Malformed("Say what happened instead: one of the choices, another card or another space.")
        with station.session.playing(asked.revision, asked.match) as play:
            thoughts = SecondThoughts(play.match, asked.event)
            if asked.option is not None:
                amendment = thoughts.choose(asked.option)
            elif asked.space is not None:
                amendment = thoughts.with_space(asked.space)
            else:
                amendment = thoughts.with_card(asked.card) if asked.actions is None else thoughts.instead(asked.actions)
            outcome = play.amend(amendment)
        told = {
            "taken_back": [event.text for event in outcome.taken_back if not event.quiet],
            "added": [event.text for event in outcome.added if not event.quiet],
            "left": outcome.left + outcome.checks,
        }
        return page_state(station) | {"amended": told}

    return api
