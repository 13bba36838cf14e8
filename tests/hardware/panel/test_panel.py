"""The buttons, light and buzzer, against a stand-in for RPi.GPIO."""

import sys
import time

import pytest

from hardware.panel import Panel, PanelError, Pins, gpio, load_gpio
from hardware.panel.panel import SIGNALS
from hardware.panel.standin import StandInGpio
from tests.waiting import until

PINS = Pins()


class Bench:
    """Ticks the panel by hand, on a clock of its own."""

    def __init__(self, pins=PINS):
        self.gpio, self.heard, self.now = StandInGpio(), [], time.monotonic()
        self.panel = Panel(self.gpio, pins, lambda press: self.heard.append(f"{press.button} {press.kind}"))

    def play(self, pin, levels):
        """A character is 10 ms, and # is a closed contact."""
        for level in levels:
            self.gpio.grounded = {pin} if level == "#" else set()
            self.now += 0.01
            self.panel.tick(self.now)
        return self.heard


@pytest.mark.parametrize(
    ("levels", "heard"),
    [
        ("....#.#.##.########.#.##.#......", ["next down", "next tap"]),
        ("....#....##.....", []),
        ("....#####.....#####.....", ["next down", "next tap"] * 2),
        ("...." + "#" * 700 + "....", ["next down", "next hold"]),
        ("#" * 700 + "....", []),
    ],
    ids=["bouncing", "spikes", "twice", "held", "stuck from the start"],
)
def test_a_press_counts_once(levels, heard):
    assert Bench().play(PINS.next, levels) == heard


def test_pins_can_be_moved_and_left_out():
    bench = Bench(Pins(undo=4, next=None, stop=None, buzzer=None))
    assert bench.play(4, "....#####....") == ["undo down", "undo tap"]
    assert set(bench.gpio.directions) == {4, PINS.red, PINS.green, PINS.blue}


def test_each_signal_has_its_own_colour_and_rhythm_and_the_buzzer_sounds_once():
    seen = {}
    for signal in SIGNALS:
        bench = Bench()
        bench.panel.show(signal)
        bench.now, lit = time.monotonic(), []
        for _ in range(500):
            bench.play(None, ".")
            lit.append(bench.gpio.high - {PINS.buzzer})
        on = round(sum(map(bool, lit)) / len(lit), 1)
        seen[signal] = set().union(*lit), on, bench.gpio.written.count((PINS.buzzer, True))
    assert seen == {
        "off": (set(), 0, 0),
        "watching": ({PINS.green}, 1, 0),
        "hand": ({PINS.blue}, 0.5, 0),
        "question": ({PINS.red, PINS.green}, 0.2, 2),
        "fault": ({PINS.red}, 0.5, 1),
        "pairing": ({PINS.red, PINS.green, PINS.blue}, 0.9, 1),
    }


def test_closing_puts_the_light_out_and_frees_every_pin():
    bench = Bench()
    bench.panel.show("watching")
    bench.panel.start()
    until(lambda: bench.gpio.high)
    bench.panel.close()
    assert (bench.gpio.high, bench.gpio.directions) == (set(), {})


def test_a_library_that_fails_later_is_reported_and_frees_the_pins():
    bench = Bench()
    bench.gpio.input = lambda pin: 1 / 0
    bench.panel.start()
    until(lambda: not bench.gpio.directions)
    assert "stopped working" in bench.panel.fault


@pytest.mark.parametrize(
    ("said", "cure"),
    [
        ("Cannot determine SOC peripheral base address", "does not work on a Pi 5. Run `sudo apt install python3-rpi"),
        ("GPIO busy", "Another program uses GPIO 5"),
        ("No access to /dev/mem.  Try running as root!", "usermod -aG gpio"),
    ],
)
def test_a_pin_that_cannot_be_set_up_names_the_cure_and_frees_the_others(said, cure):
    class Failing(StandInGpio):
        def output(self, channel, value):
            del self.directions[channel]
            raise RuntimeError(said)

    failing = Failing()
    with pytest.raises(PanelError, match=cure):
        Panel(failing, PINS, print)
    assert failing.directions == {}


def test_an_import_that_fails_matters_only_on_a_pi(tmp_path, monkeypatch):
    (tmp_path / "RPi").mkdir()
    (tmp_path / "RPi/__init__.py").write_text("raise RuntimeError('This module can only be run on a Raspberry Pi!')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "RPi", raising=False)
    monkeypatch.setattr(gpio, "MODEL", tmp_path / "model")
    assert load_gpio() is None
    gpio.MODEL.write_bytes(b"Raspberry Pi 5 Model B Rev 1.0\0")
    with pytest.raises(PanelError, match="python3-rpi-lgpio"):
        load_gpio()
    (tmp_path / "RPi/__init__.py").write_text("open('/nowhere/.lgd-nfy-3')")
    with pytest.raises(PanelError, match="a folder of your own"):
        load_gpio()
