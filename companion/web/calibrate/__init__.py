"""The calibration page, and the API behind it."""

from collections.abc import Callable

from flask import Blueprint, render_template, request

from companion.calibration import Calibrations
from companion.calibration.draft import Stale
from companion.calibration.photographing import FiguresOnBoard, OtherBoard
from companion.camera import Eye
from companion.catalog import CATALOG, FIRST_GAME
from companion.web.calibrate.camera import camera_routes
from companion.web.calibrate.campfire import campfire_routes
from companion.web.calibrate.drafts import Drafts
from companion.web.calibrate.lens import lens_routes
from companion.web.calibrate.maps import map_routes
from companion.web.calibrate.path import path_routes
from companion.web.calibrate.proposals import proposal_routes
from companion.web.calibrate.table import table_routes
from companion.web.shell import Refusal, refusal
from hardware.cameras import CameraError


def calibration_pages(
    eye: Eye, calibrations: Calibrations, choose_camera: Callable[[str], None], on_saved: Callable[[str], None]
) -> Blueprint:
    """Every address takes `?game=`, which is "curse" unless given."""
    pages = Blueprint("calibrate", __name__)
    api = Blueprint("api", __name__, url_prefix="/api/calibration")
    drafts = Drafts(calibrations)

    @pages.get("/calibrate")
    def page() -> tuple[str, int]:
        """The page that sets a game up. With a game that does not exist, it offers those that do."""
        game = request.args.get("game", FIRST_GAME)
        if game not in CATALOG:
            return render_template("calibrate.html", game=""), 404
        return render_template("calibrate.html", game=game, game_title=CATALOG[game].rules.title), 200

    @pages.errorhandler(Stale)
    def stale(error: Stale) -> Refusal:
        return refusal("stale", str(error), 409)

    @pages.errorhandler(OtherBoard)
    def other_board(error: OtherBoard) -> Refusal:
        return refusal("other_board", str(error), 400)

    @pages.errorhandler(FiguresOnBoard)
    def figures_on_board(error: FiguresOnBoard) -> Refusal:
        return refusal("figures_on_board", str(error), 400)

    @pages.errorhandler(CameraError)
    def no_camera(error: CameraError) -> Refusal:
        return refusal("camera", str(error), 400)

    @pages.errorhandler(OSError)
    def cannot_write(error: OSError) -> Refusal:
        return refusal("storage", f"The calibration could not be stored: {error.strerror or error}.", 507)

    camera_routes(api, drafts, eye, choose_camera)
    path_routes(api, drafts, on_saved)
    table_routes(api, drafts, eye, on_saved)
    campfire_routes(api, drafts, eye)
    map_routes(api, drafts)
    proposal_routes(api, drafts)
    lens_routes(api, drafts, eye)
    pages.register_blueprint(api)
    return pages
