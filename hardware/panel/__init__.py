"""Buttons, a light and a buzzer on the Pi's GPIO pins."""

from hardware.panel.gpio import Gpio, PanelError, load_gpio
from hardware.panel.panel import BUTTONS, Panel, Press, Signal
from hardware.panel.pins import Pins

__all__ = ["BUTTONS", "Gpio", "Panel", "PanelError", "Pins", "Press", "Signal", "load_gpio"]
