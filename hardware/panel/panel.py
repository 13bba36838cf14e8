"""Polls the buttons and blinks the light. Edge detection would be neater, but it fails on kernel 6.6 and later."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from hardware.panel.gpio import Gpio, diagnose
from hardware.panel.pins import Pins

log = logging.getLogger(__name__)

BUTTONS = ("next", "undo", "stop")
TICK_SECONDS = 0.01
STEADY_TICKS = 3  # a contact bounces for a few milliseconds
HOLD_SECONDS = 3.0
_BEAT_SECONDS = 0.125

Signal = Literal["off", "watching", "hand", "question", "fault", "pairing"]
# Colours, a rhythm so that colour is never the only sign, and what the buzzer plays once. A character is a beat.
SIGNALS: dict[Signal, tuple[tuple[str, ...], str, str]] = {
    "off": ((), ".", ""),
    "watching": (("green",), "#", ""),
    "hand": (("blue",), "####....", ""),
    "question": (("red", "green"), "#.#.......", "#.#"),
    "fault": (("red",), "#.", "####"),
    "pairing": (("red", "green", "blue"), "#######.", "#"),
}


@dataclass(frozen=True)
class Press:
    """Something that a finger did to a button."""

    button: str
    kind: Literal["down", "tap", "hold"]  # "down" comes first, and then one of the others


class _Contact:
    """Starts as if held, so that a button that is stuck or miswired does nothing."""

    def __init__(self) -> None:
        self.closed = True
        self._ticks = 0
        self._since: float | None = None

    def read(self, closed: bool, now: float) -> Literal["down", "tap", "hold"] | None:
        self._ticks = 0 if closed == self.closed else self._ticks + 1
        if self._ticks == STEADY_TICKS:
            since, self.closed, self._ticks = self._since, closed, 0
            self._since = now if closed else None
            return "down" if closed else None if since is None else "tap"
        if self._since is not None and now - self._since >= HOLD_SECONDS:
            self._since = None
            return "hold"
        return None


class Panel:
    """The rig's buttons, status light and buzzer, polled by a thread.

    A pressed button joins its pin to ground. `on_press` is called from the panel's thread, and must not wait.
    """

    def __init__(self, gpio: Gpio, pins: Pins, on_press: Callable[[Press], None]) -> None:
        self.fault = ""
        self._gpio, self._on_press = gpio, on_press
        self._pins: dict[str, int] = {}
        self._levels: dict[str, bool] = {}
        self.buttons = {part: pin for part, pin in pins.fitted().items() if part in BUTTONS}
        self._contacts = {button: _Contact() for button in self.buttons}
        self._shown: tuple[Signal, float] = ("off", 0.0)
        self._closed = threading.Event()
        for part, pin in pins.fitted().items():
            try:
                self._claim(part, pin)
            except Exception as error:  # RPi.GPIO imports on a Pi 5, and fails only here
                self._release()
                raise diagnose(error, pin) from error
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def show(self, signal: Signal) -> None:
        if signal != self._shown[0]:
            self._shown = signal, time.monotonic()

    def held(self) -> list[str]:
        """The buttons that are down at this moment."""
        return [button for button, pin in self.buttons.items() if not self._gpio.input(pin)]

    def tick(self, now: float) -> None:
        held = self.held()
        for button, contact in self._contacts.items():
            if kind := contact.read(button in held, now):
                self._on_press(Press(button, kind))
        signal, since = self._shown
        colours, rhythm, tune = SIGNALS[signal]
        beat = max(0, int((now - since) / _BEAT_SECONDS))
        for part, level in self._levels.items():
            on = (
                tune[beat : beat + 1] == "#"
                if part == "buzzer"
                else part in colours and rhythm[beat % len(rhythm)] == "#"
            )
            if on != level:
                self._levels[part] = on
                self._gpio.output(self._pins[part], on)

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join()
        self._release()

    def _claim(self, part: str, pin: int) -> None:
        self._gpio.setmode(self._gpio.BCM)
        if part in BUTTONS:
            self._gpio.setup(pin, self._gpio.IN, pull_up_down=self._gpio.PUD_UP)
        else:
            self._gpio.setup(pin, self._gpio.OUT, initial=0)
            self._levels[part] = False
        self._pins[part] = pin

    def _release(self) -> None:
        while self._pins:
            part, pin = self._pins.popitem()
            with suppress(Exception):
                if part in self._levels:
                    self._gpio.output(pin, 0)
            with suppress(Exception):
                self._gpio.cleanup(pin)

    def _run(self) -> None:
        try:
            while not self._closed.wait(TICK_SECONDS):
                self.tick(time.monotonic())
        except Exception as error:  # the game goes on by tap
            log.exception("The panel failed")
            self.fault = f"The buttons have stopped working ({error}). Restart Emberwatch."
            self._release()
