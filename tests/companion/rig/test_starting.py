"""Starting at boot, before the network is up and with parts unplugged."""

from types import SimpleNamespace

import ifaddr
import pytest
from click.testing import CliRunner

from companion.commands.pair import pair
from companion.system import instance
from companion.system.startup import check_named
from hardware.cameras import CameraError


def test_the_service_waits_for_what_a_person_is_told_at_once(monkeypatch):
    monkeypatch.delenv("EMBERWATCH_SERVICE", raising=False)
    with pytest.raises(CameraError):
        check_named("/dev/video987", "none")
    monkeypatch.setenv("EMBERWATCH_SERVICE", "1")
    assert check_named("/dev/video987", "/dev/ttyACM987") == [
        "Waiting for the camera. There is no camera at /dev/video987. Is it plugged in?",
        "Waiting for the controller. There is no serial port /dev/ttyACM987. Is the controller plugged in?",
    ]


def test_pair_prints_an_address_that_came_after_the_start(tmp_path, monkeypatch):
    adapters = []
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    with instance.claim(tmp_path):
        assert instance.announce_listener(tmp_path, "0.0.0.0", 8080) == ["http://127.0.0.1:8080"]
        adapters.append(SimpleNamespace(name="wlan0", ips=[SimpleNamespace(ip="192.168.1.7", is_IPv4=True)]))
        assert "http://192.168.1.7:8080/pair?code=" in CliRunner().invoke(pair, ["--data", tmp_path]).output
