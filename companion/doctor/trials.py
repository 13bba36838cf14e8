"""Checks that are asked for one by one, since they move the servo, need a finger, or take a while."""

import itertools
import json
import subprocess
import sys
import time

from companion.doctor.finding import Finding, failure
from companion.games.errors import Malformed
from companion.vulkar.idol import Idol
from hardware.controller import LONGEST, SHORTEST
from hardware.panel import Panel, Press, Signal

PRESS_SECONDS = 20.0
_NUDGE = 100  # microseconds
_MOVE_SECONDS = 15
_SHOWN: tuple[Signal, ...] = ("watching", "hand", "question", "fault")
_PACE = "import json, companion.doctor.speed as m; s = m.measure_speed(); print(json.dumps([s.lines(), s.keeps_up]))"


def try_servo(idol: Idol) -> Finding:
    """A nudge towards the middle and back. A servo reports nothing, so only a person can tell that it moved."""
    if idol.lesson.marks:
        return Finding("Servo", "note", "Vul-Kar is being taught.", "Save or cancel the lesson first.")
    if not idol.link or idol.status.state in ("asking", "turning", "waiting"):
        return Finding("Servo", "note", idol.status.message, "Try again when he is ready.")
    resets = idol.link.resets
    nudge = _NUDGE if (idol.link.position or 0) < (SHORTEST + LONGEST) / 2 else -_NUDGE
    try:
        for by in (0, nudge, -nudge):
            idol.jog(by)
            if not idol.wait(_MOVE_SECONDS):
                raise Malformed(idol.status.message)
    except Malformed as error:
        return failure("Servo", error, "See to that, and try again.")
    finally:
        idol.drop_lesson()
    if idol.link.resets > resets:
        cure = "Give the servo a 5 to 6 V supply of its own, and join its ground to the Arduino's."
        return Finding("Servo", "fail", "The controller reset when the servo moved.", cure)
    cure = "If he stood still, check the servo's supply, its wire to D10, and the ground between supply and Arduino."
    return Finding("Servo", "ok", "He was sent a little way and back, and the controller did not reset.", cure)


class ButtonTrial:
    """A test of the panel: it cycles the light's colours until each has shown and every button has been pressed."""

    def __init__(self) -> None:
        self._pressed: set[str] = set()

    def hear(self, press: Press) -> None:
        if press.kind != "down":  # letting go after the trial would count in the game
            self._pressed.add(press.button)

    def run(self, panel: Panel) -> list[Finding]:
        deadline = time.monotonic() + PRESS_SECONDS
        for count, signal in enumerate(itertools.cycle(_SHOWN)):
            if time.monotonic() > deadline or (count >= len(_SHOWN) and self._pressed >= panel.buttons.keys()):
                break
            panel.show(signal)
            time.sleep(min(1.25, PRESS_SECONDS / len(_SHOWN)))
        panel.show("off")
        found = [
            Finding("Buttons", "ok", f"{button.title()} works.")
            if button in self._pressed
            else Finding("Buttons", "fail", f"{button.title()} was not pressed.", f"Wire it from GPIO {pin} to ground.")
            for button, pin in panel.buttons.items()
        ]
        cure = "If a colour was missing, check its resistor, and that the LED's longest leg goes to ground."
        return [*found, Finding("Light", "ok", "It was set to green, blue, yellow and red.", cure)]


def try_speed() -> list[Finding]:
    """In a process of its own, which gives its memory back."""
    done = subprocess.run([sys.executable, "-P", "-c", _PACE], capture_output=True, text=True)
    if done.returncode:
        cause = "".join(done.stderr.strip().splitlines()[-1:])
        return [Finding("Speed", "fail", f"It could not be measured. {cause}", "Install Emberwatch again.")]
    lines, keeps_up = json.loads(done.stdout)
    found = [Finding("Speed", "ok", line) for line in lines]
    cure = "Stop other programs, and keep the Pi cool. It drops frames meanwhile, and never falls behind."
    return found if keeps_up else [*found, Finding("Speed", "fail", "This machine cannot keep up.", cure)]
