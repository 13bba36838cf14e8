import json
import socket
import subprocess
from types import SimpleNamespace

import ifaddr
import pytest

from companion.system import network
from tests.support.curse import setup
from tests.support.running import EMBERWATCH, Running
from tests.waiting import until

pytest_plugins = ["tests.emulator"]

ROTATE = {"type": "rotate", "figure": "red", "what": "clockwise"}


def refusal(tmp_path, *options):
    quiet = ["--host", "127.0.0.1", "--port", "0", "--camera", "none", "--serial", "none", "--data", tmp_path / "data"]
    done = subprocess.run([EMBERWATCH, "run", *quiet, *options], capture_output=True, text=True, timeout=120)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
    return done.stderr


def test_a_killed_app_resumes_the_game(tmp_path):
    with Running(tmp_path) as app:
        assert app.ask("/health") == {"ok": True}
        app.ask("/api/matches", {"game": "curse", "setup": setup()})
        app.act({"type": "move", "figure": "red", "to": "e"})
        before = app.act({"type": "end_turn"})["match"]
        app.process.kill()
    with Running(tmp_path) as app:
        assert app.match == before
        assert app.ask("/api/undo", {"revision": 2})["match"]["view"]["turn"]["figure"] == "red"
    assert app.process.returncode == 0


def test_a_game_turns_the_servo_and_undo_turns_it_back(tmp_path, emulator):
    (tmp_path / "vulkar.json").write_text(json.dumps({"format": 1, "pulses": [1300, 1450, 1700]}))
    with Running(tmp_path, "--serial", emulator.port) as app:
        until(lambda: app.ask("/api/state")["vulkar"]["state"] != "connecting")
        assert emulator.pulses == []
        app.ask("/api/matches", {"game": "curse", "setup": setup()})
        assert emulator.wait_for(1300) == pytest.approx(1300, abs=2)
        app.act({"type": "play_card", "figure": "red", "card": {"move": 1, "rotates": 1}}, ROTATE)
        assert emulator.wait_for(1450) == pytest.approx(1450, abs=2)
        app.ask("/api/undo", {"revision": 1})
        assert emulator.wait_for(1300) == pytest.approx(1300, abs=2)


@pytest.mark.parametrize("option", ["--camera", "--serial"])
def test_a_missing_camera_or_port_is_named_and_nothing_is_written(tmp_path, option):
    assert "no-such-thing" in refusal(tmp_path, option, tmp_path / "no-such-thing")
    assert not (tmp_path / "data").exists()


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in refusal(tmp_path, "--port", str(taken.getsockname()[1]))


def test_a_broken_picture_is_named_on_the_page_and_the_game_goes_on(tmp_path):
    (tmp_path / "frames").mkdir()
    (tmp_path / "frames/0001.jpg").write_text("not a picture")
    with Running(tmp_path, "--camera", tmp_path / "frames") as app:
        until(lambda: "0001.jpg" in app.ask("/api/state")["camera"]["message"])
        assert app.ask("/api/matches", {"game": "curse", "setup": setup()})["match"]["revision"] == 0


@pytest.mark.parametrize(
    ("interfaces", "hosts"),
    [
        (
            {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"},
            ["192.168.1.20", "172.17.0.1", "pi.local"],
        ),
        ({"lo": "127.0.0.1"}, ["127.0.0.1"]),
    ],
)
def test_the_printed_address_is_one_that_a_tablet_can_open(monkeypatch, interfaces, hosts):
    adapters = [SimpleNamespace(name=name, ips=[ifaddr.IP(ip, 24, name)]) for name, ip in interfaces.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi")
    assert network.hosts("0.0.0.0") == hosts
