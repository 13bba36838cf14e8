from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from companion.app.buttons import Buttons
from companion.app.station import Station
from companion.system.pairing import Pairing
from companion.web.app import make_app
from companion.web.doctor import doctor_pages
from hardware.panel import Pins
from hardware.panel.standin import StandInGpio
from tests.waiting import until


class Rig(SimpleNamespace):
    def push(self, button, down):
        """Waits until the panel has had time to believe it."""
        self.gpio.grounded = {getattr(Pins(), button)} if down else set()
        reads = self.gpio.reads
        until(lambda: self.gpio.reads > reads + 15)

    def tap(self, button):
        for down in (False, True, False):
            self.push(button, down)

    def shows(self, *colours):
        until(lambda: self.gpio.high == {getattr(Pins(), colour) for colour in colours})


@pytest.fixture
def rig(tmp_path):
    """Starts a station with a stand-in for the pins."""
    with ExitStack() as stack:

        def start(serial=None, camera=None, gpio=None):
            station = stack.enter_context(closing(Station(tmp_path, camera, serial)))
            gpio, pairing = gpio or StandInGpio(), Pairing(tmp_path)
            buttons = stack.enter_context(closing(Buttons(station, pairing, gpio)))
            app = make_app(station)
            app.register_blueprint(doctor_pages(station, buttons))
            return Rig(station=station, gpio=gpio, pairing=pairing, buttons=buttons, app=app)

        yield start


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Puts a script in a program's place, and gives what all such programs have been called with."""
    folder, log = tmp_path / "bin", tmp_path / "calls"
    folder.mkdir()
    log.touch()
    monkeypatch.setenv("PATH", str(folder), prepend=":")

    def put(name, script=""):
        (folder / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {log}\n{script}\n')
        (folder / name).chmod(0o755)
        return lambda: log.read_text().splitlines()

    return put
