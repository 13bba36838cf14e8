"""`emberwatch doctor` and its page."""

import os
import re
import shutil
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from companion.calibration import Calibrations
from companion.commands import doctor as command
from companion.doctor import machine, parts, trials
from companion.system.instance import announce, claim
from companion.system.service import MODEM_RULE
from hardware.panel import Pins
from hardware.panel.standin import StandInGpio
from tests.waiting import until

pytest_plugins = ["tests.emulator"]


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "ROOT", tmp_path)
    monkeypatch.setattr(command, "load_gpio", lambda: None)
    monkeypatch.setattr(trials, "PRESS_SECONDS", 0.4)

    def run(*options):
        done = CliRunner().invoke(
            command.doctor, ["--data", tmp_path, "--camera", "none", "--serial", "none", *options]
        )
        assert not isinstance(done.exception, Exception), done.exception
        return done.exit_code, done.output

    return run


def picture(tmp_path, brightness):
    cv2.imwrite(str(tmp_path / "view.jpg"), np.full((720, 1280, 3), brightness, np.uint8))
    return str(tmp_path / "view.jpg")


def test_a_sound_rig_passes_and_the_servo_moves_only_when_asked(doctor, emulator, tmp_path):
    (tmp_path / "vulkar-position.json").write_text('{"pulse": 2450}')
    code, said = doctor("--serial", emulator.port)
    assert (code, emulator.pulses) == (0, [])
    for line in ("Version: Emberwatch 0.", "Disk", "Permissions", "Files", "Controller"):
        assert f"ok    {line}" in said
    assert "note  Servo: Vul-Kar knows no facings" in said

    assert "ok    Servo: He was sent" in doctor("--serial", emulator.port, "--hands-on")[1]
    emulator.wait_for(2450)
    assert 2300 < min(pulse.width for pulse in emulator.pulses) < 2351


def test_a_camera_passes_only_with_a_calibration_and_its_board_in_sight(doctor, rig, tmp_path):
    code, said = doctor("--camera", picture(tmp_path, 120))
    assert (code, "ok    Camera: It gives pictures 1280" in said, "fail  Calibration" in said) == (1, True, True)

    shutil.copytree(Path(__file__).parents[2] / "formats/calibration-1", tmp_path / "calibration")
    board = Calibrations(tmp_path).load("curse").photo
    code, said = doctor("--camera", board)
    assert (code, "ok    Board: The Curse of Vul-Kar is in sight" in said) == (0, True), said

    another = cv2.imread(Path(__file__).parents[2] / "footage/island-jungle/setup/empty.jpg")
    cv2.imwrite(elsewhere := str(tmp_path / "view.jpg"), another[200:400, 200:1060])
    code, said = doctor("--camera", elsewhere)
    assert (code, "fail  Board: The camera does not see" in said) == (1, True)
    client = rig(camera=elsewhere).app.test_client()
    states = lambda: {each["part"]: each["state"] for each in client.get("/api/doctor").json["findings"]}  # noqa: E731
    until(lambda: time.sleep(0.5) or states().get("Board") == "fail")


@pytest.mark.parametrize("name", ["records.json", "settings.json", "decks/curse.json", "calibration/race/current.json"])
def test_a_damaged_file_fails(doctor, tmp_path, name):
    (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / name).touch()
    code, said = doctor()
    assert (code, said.count("fail  "), Path(name).name in said) == (1, 1, True), said


def test_the_report_has_the_findings_and_the_log_but_no_secret(doctor, tmp_path, stand_in):
    (tmp_path / "settings.json").write_text('{"camera": "http://me:my s@cret/x@cam.test:81/secret?pwd=secret"}')
    log = [
        "To pair a device, open /pair?code=123456",
        "█▀▄█",
        "type the code 123 456",
        "rtsp://me:secret@cam.test failed",
    ]
    stand_in("journalctl", "\n".join(f"echo '{line}'" for line in log))
    doctor("--report", tmp_path / "report.txt")
    report = (tmp_path / "report.txt").read_text()
    for wanted in ("Version: Emberwatch", "opencv-python-headless", "http://cam.test:81/…", "rtsp://cam.test/… failed"):
        assert wanted in report
    assert not re.search("secret|cret|me:|123 ?456|█", report.replace(str(tmp_path), "").partition("## Settings")[2])


def test_a_reset_under_load_names_the_supply(doctor, emulator, tmp_path):
    (tmp_path / "vulkar-position.json").write_text('{"pulse": 1000}')
    brown_out = threading.Thread(target=lambda: until(lambda: (emulator.width or 0) > 1005) and emulator.reset())
    brown_out.start()
    code, said = doctor("--serial", emulator.port, "--hands-on")
    brown_out.join()
    assert (code, "reset when the servo moved.\n      Give the servo a 5 to 6 V supply" in said) == (1, True)


def test_each_missing_or_broken_part_gets_its_cure(doctor, tmp_path, monkeypatch, stand_in):
    assert doctor()[0] == 0
    stand_in("vcgencmd", "echo throttled=0x50000")
    for number, name in enumerate(("brltty", "ModemManager")):
        (tmp_path / f"proc/{number}").mkdir(parents=True)
        (tmp_path / f"proc/{number}/comm").write_text(f"{name}\n")
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/ttyUSB0").touch()
    monkeypatch.setattr(
        os, "access", lambda path, *_, access=os.access, **__: "ttyUSB" not in str(path) and access(path, *_)
    )
    (tmp_path / "matches.sqlite3").write_text("not a database" * 99)
    stuck = StandInGpio()
    stuck.grounded.add(Pins().undo)
    monkeypatch.setattr(command, "load_gpio", lambda: stuck)
    monkeypatch.setattr(parts, "FIRST_FRAME_SECONDS", 2)

    code, said = doctor("--camera", picture(tmp_path, 3), "--serial", tmp_path / "ttyACM7", "--hands-on")
    assert (code, stuck.directions) == (1, {})
    for cure in (
        "spare copy",
        "group dialout" if "Log in again" in said else "usermod -aG dialout",
        "apt remove brltty",
        "disable --now ModemManager",
        "official supply",
        "Uncover the lens",
        "Is the controller plugged in?",
        "Undo reads as pressed",
        "Wire it from GPIO 17 to ground",
    ):
        assert cure in said
    (tmp_path / MODEM_RULE).parent.mkdir(parents=True)
    (tmp_path / MODEM_RULE).touch()
    said = doctor("--camera", tmp_path / "gone.mp4")[1]
    assert ("ModemManager" in said, "fail  Camera: There is no camera" in said) == (False, True)


def test_bad_settings_and_a_full_disk_are_named(doctor, tmp_path, monkeypatch):
    (tmp_path / "settings.json").write_text('{"pins": {"red": 99}}')
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 << 20))
    code, said = doctor()
    assert (code, "Only 5 MB are free" in said, "pins.red" in said) == (1, True, True)


def test_the_speed_is_measured_on_request(doctor):
    assert re.search(r"Speed: Reading the table once it is still: [1-9]\d* ms", doctor("--speed")[1])


def test_it_leaves_the_parts_of_a_running_app_alone(doctor, emulator, tmp_path):
    with claim(tmp_path):
        announce(tmp_path, ["http://pi.local:8080"])
        code, said = doctor("--serial", emulator.port)
    assert (code, "http://pi.local:8080/doctor" in said, emulator.boots) == (0, True, 0)


def test_the_page_checks_the_running_rig_and_shuts_the_pi_down(page, serve, rig, emulator, stand_in, monkeypatch):
    calls = stand_in("systemctl")
    monkeypatch.setenv("EMBERWATCH_SERVICE", "1")
    rig = rig(emulator.port)
    until(lambda: rig.station.idol.status.state == "untaught")
    page.goto(serve(rig.app) + "/doctor")
    expect(page.locator("#findings")).to_contain_text("Controller: It answers")

    page.get_by_role("button", name="Try the buttons and light").tap()
    until(lambda: rig.buttons.on_trial)
    for button in ("next", "undo", "stop"):
        rig.tap(button)
    expect(page.locator("#tried .ok")).to_have_count(4)
    assert (rig.station.notice_board.texts, rig.station.idol.status.state) == ([], "untaught")

    page.get_by_role("button", name="Nudge Vul-Kar").tap()
    expect(page.locator("#tried")).to_contain_text("did not reset")
    assert max(pulse.width for pulse in emulator.pulses) - min(pulse.width for pulse in emulator.pulses) > 99

    page.get_by_role("button", name="Shut the Pi down").tap()
    assert calls() == []
    page.get_by_role("button", name="Shut down", exact=True).tap()
    expect(page.locator("#power-note")).to_contain_text("Shutting down")
    assert calls() == ["systemctl --no-ask-password poweroff"]


def test_only_the_service_shuts_a_machine_down_and_a_refusal_is_passed_on(rig, stand_in, monkeypatch):
    calls = stand_in("systemctl", "echo Access denied >&2; exit 1")
    client = rig().app.test_client()
    monkeypatch.delenv("EMBERWATCH_SERVICE", raising=False)
    assert ("only when it runs as its service" in client.post("/api/shut-down", json={}).json["error"], calls()) == (
        True,
        [],
    )
    monkeypatch.setenv("EMBERWATCH_SERVICE", "1")
    assert "(Access denied)" in client.post("/api/shut-down", json={}).json["error"]
