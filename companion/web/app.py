"""Puts the pages and the API together."""

from flask import Flask, request

from companion.app.station import Station
from companion.games.errors import Illegal
from companion.games.game import Json
from companion.match.log import StorageError
from companion.match.match import Stale
from companion.web.calibrate import calibration_pages
from companion.web.camera_api import camera_routes
from companion.web.deck_api import deck_routes
from companion.web.events import event_routes
from companion.web.history_api import history_routes
from companion.web.idol import idol_pages
from companion.web.match_api import match_routes
from companion.web.pages import page_routes
from companion.web.piles_api import pile_routes
from companion.web.practice_api import practice_routes
from companion.web.replay_api import highlights_in, replay_routes
from companion.web.setting_up_api import setting_up_routes
from companion.web.shell import Refusal, make_shell, refusal
from companion.web.story_api import story_routes
from companion.web.webhook_api import webhook_routes


def make_app(station: Station) -> Flask:
    app, camera = make_shell(), station.camera
    for routes in (
        event_routes,
        match_routes,
        story_routes,
        camera_routes,
        pile_routes,
        practice_routes,
        deck_routes,
        history_routes,
        page_routes,
        setting_up_routes,
        webhook_routes,
    ):
        app.register_blueprint(routes(station))
    app.register_blueprint(
        calibration_pages(camera.eye, camera.calibrations, station.bridge.choose_camera, station.bridge.recalibrated)
    )
    app.register_blueprint(idol_pages(station.idol, station.bridge.vulkar))
    app.register_blueprint(replay_routes(station.media.replays, highlights_in(station)))

    @app.get("/health")
    def health() -> Json:
        """Answers without pairing."""
        return {"ok": True}

    @app.before_request
    def keep_practice_out_of_calibration() -> Refusal | None:
        if station.bridge.practice and request.method != "GET" and request.path.startswith("/api/calibration/"):
            return refusal(
                "practice", "The camera is on the practice table. Leave it first, from the game's menu.", 409
            )
        return None

    @app.errorhandler(Illegal)
    def illegal(error: Illegal) -> Refusal:
        return refusal("illegal", str(error), 422)

    @app.errorhandler(Stale)
    def stale(error: Stale) -> Refusal:
        return refusal("stale", str(error), 409)

    @app.errorhandler(StorageError)
    def storage(error: StorageError) -> Refusal:
        return refusal("storage", str(error), 507)

    return app
