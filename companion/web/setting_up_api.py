"""Pausing the game for a page that sets something up, and for programs that use the same routes."""

from flask import Blueprint, request
from pydantic import Field

from companion.app.setting_up import Activity
from companion.app.station import Station
from companion.games.game import Json, Record
from companion.web.shell import body

_SETS_UP: dict[str, Activity] = {"/api/calibration/": "calibrating", "/vulkar/jog": "vulkar"}
_PLAYS = ("/api/actions", "/api/undo", "/api/redo", "/api/practice")


class _Holder(Record):
    page: str = Field(min_length=1, max_length=64, description="An id that the page makes up for itself.")


class _Hold(_Holder):
    activity: Activity


def setting_up_routes(station: Station) -> Blueprint:
    api = Blueprint("setting_up", __name__, url_prefix="/api/setting-up")
    setting_up = station.setting_up

    @api.before_app_request
    def pause_for_programs() -> None:
        activity = next((name for path, name in _SETS_UP.items() if request.path.startswith(path)), None)
        if request.method != "POST":
            if activity and not request.path.endswith("/progress"):
                setting_up.renew(None)
        elif activity == "vulkar" or (activity and not station.bridge.practice):
            setting_up.hold(activity, None)
        elif request.path.startswith(_PLAYS):
            setting_up.release(None)

    @api.post("")
    def hold() -> Json:
        """Pauses the game for 15 seconds: the camera rules on nothing, and Vul-Kar does not follow it."""
        asked = body(_Hold)
        setting_up.hold(asked.activity, asked.page)
        return {"held": True}

    @api.post("/renew")
    def renew() -> Json:
        """Keeps the game paused for 15 seconds more. `held` is false if someone has gone on with it."""
        return {"held": setting_up.renew(body(_Holder).page)}

    @api.post("/release")
    def release() -> Json:
        """Ends this page's pause."""
        setting_up.release(body(_Holder).page)
        return {"held": False}

    @api.post("/end")
    def end() -> Json:
        """Goes on with the game, whichever pages have paused it."""
        body(Record)
        setting_up.end()
        return {"held": False}

    return api
