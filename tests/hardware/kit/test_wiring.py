"""The wiring diagram's source, held against the code."""

import re
from pathlib import Path

import pytest
from wireviz import wireviz

from hardware.controller import firmware
from hardware.panel import Pins

KIT = Path(__file__).parents[3] / "hardware/kit"
# The Pi's header, from pin 1 to pin 40. Numbers are BCM.
HEADER = """
    3V3 5V   2 5V   3 GND   4 14   GND 15   17 18   27 GND   22 23   3V3 24   10 GND
    9 25   11 8   GND 7   0 1   5 GND   6 12   13 GND   19 16   26 20   GND 21
"""


@pytest.fixture(scope="module")
def harness():
    return wireviz.parse(KIT / "wiring.yml", return_types="harness")


@pytest.fixture(scope="module")
def wires(harness):
    """Each wire's two ends, as (connector, pin's label)."""

    def end(name, pin):
        connector = harness.connectors[name]
        return name, connector.pinlabels[connector.pins.index(pin)] if connector.pinlabels else pin

    joins = [join for cable in harness.cables.values() for join in cable.connections]
    return {(end(join.from_name, join.from_pin), end(join.to_name, join.to_pin)) for join in joins}


def test_the_panel_is_wired_to_the_pins_that_the_code_uses(harness, wires):
    wired = {part: pin for (source, pin), (_, part) in wires if source == "Pi"}
    assert wired == {part: f"GPIO{pin}" for part, pin in Pins().fitted().items()} | {"GND": "GND"}
    pi = harness.connectors["Pi"]
    assert [HEADER.split()[pin - 1] for pin in pi.pins] == [label.removeprefix("GPIO") for label in pi.pinlabels]


def test_the_servo_has_the_firmwares_pin_its_own_supply_and_a_common_ground(wires):
    pin = re.search(r"PIN = (\d+);", firmware.sketch().with_name("pulse.h").read_text())[1]
    assert {(source, label) for source, (name, label) in wires if name == "Servo"} == {
        (("Arduino", f"D{pin}"), "signal"),
        (("Supply", "plus"), "power"),
        (("Supply", "minus"), "GND"),
        (("Arduino", "GND"), "GND"),
    }


def test_the_picture_was_made_from_this_source(harness):
    def words(svg):
        return sorted(re.findall(r">([^<>]+)</text>", svg))

    assert "GPIO17" in words(harness.svg)
    assert words(harness.svg) == words((KIT / "wiring.svg").read_text()), "Run `make kit`"
