"""The page that checks the rig and shuts the Pi down."""

import threading
from collections.abc import Callable
from dataclasses import asdict

from flask import Blueprint, Response, abort, render_template

from companion.app.buttons import Buttons
from companion.app.damage import find_damage
from companion.app.station import Station
from companion.doctor import parts, table, trials
from companion.doctor.finding import Finding
from companion.doctor.machine import check_machine, check_stored
from companion.doctor.report import REPORT_FILE, write_report
from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.system import service as machine_service
from companion.web.shell import body


def doctor_pages(station: Station, buttons: Buttons) -> Blueprint:
    pages = Blueprint("doctor", __name__)
    one_at_a_time = threading.Lock()

    def try_buttons() -> list[Finding]:
        if not buttons.panel or buttons.panel.fault:
            return [parts.check_panel(buttons.panel, buttons.fault)]
        trial = trials.ButtonTrial()
        buttons.on_trial = trial.hear
        try:
            return trial.run(buttons.panel)
        finally:
            buttons.on_trial = None

    tests: dict[str, Callable[[], list[Finding]]] = {
        "servo": lambda: [trials.try_servo(station.idol)],
        "buttons": try_buttons,
        "speed": trials.try_speed,
    }

    @pages.get("/doctor")
    def page() -> str:
        return render_template("doctor.html")

    def examine() -> list[Finding]:
        saved, damaged = table.saved_calibrations(station.data)
        return [
            parts.check_eye(station.eye, station.bridge.practice is not None),
            *damaged,
            *table.check_calibrations(saved, has_camera=station.camera.camera is not None),
            *table.check_sight(station.eye, station.camera.game, saved),
            *parts.check_controller(station.idol),
            parts.check_panel(buttons.panel, buttons.fault),
            *check_machine(station.data),
            *check_stored((damage.part, damage.cause) for damage in find_damage(station.data)),
        ]

    @pages.get("/api/doctor")
    def check() -> Json:
        """What the doctor finds, part by part."""
        return {"findings": [asdict(each) for each in examine()], "can_shut_down": machine_service.can_shut_down()}

    @pages.get("/api/doctor-report.txt")
    def report() -> Response:
        """A text file for a bug report, with no pictures or passwords."""
        headers = {"Content-Disposition": f"attachment; filename={REPORT_FILE}"}
        return Response(write_report(station.data, examine()), mimetype="text/plain", headers=headers)

    @pages.post("/api/doctor/<test>")
    def run(test: str) -> Json:
        """Tries the servo, the buttons or the speed."""
        if test not in tests:
            abort(404, f"The tests are: {', '.join(tests)}.")
        body(Record)
        if not one_at_a_time.acquire(blocking=False):
            raise Malformed("Another test is under way. Wait for it to end.")
        try:
            return {"findings": [asdict(each) for each in tests[test]()]}
        finally:
            one_at_a_time.release()

    @pages.post("/api/shut-down")
    def shut_down() -> Json:
        """Switches the Pi off."""
        body(Record)
        machine_service.shut_down()
        return {"ok": True}

    return pages
