"""`emberwatch doctor`: tests each part of the rig, and says how to mend it."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from companion.app.table_camera import choose_automatically
from companion.commands._options import camera_option, data_option, serial_option
from companion.doctor import parts, trials
from companion.doctor.finding import Finding
from companion.doctor.machine import check_machine
from companion.storage.settings import Settings
from companion.system.instance import running_at
from companion.vulkar.idol import Idol
from hardware.controller.ports import Search
from hardware.panel import Panel, PanelError, load_gpio

_COLOURS = {"ok": "green", "note": "yellow", "fail": "red"}
_GREETING_SECONDS = 30


def _controller(data: Path, serial: str, hands_on: bool) -> Iterator[Finding]:
    with closing(Idol(serial, data, lambda: None)) as idol:
        deadline = time.monotonic() + _GREETING_SECONDS
        if idol.link and Search(serial).ports():
            while idol.link.progress.link in ("absent", "connecting") and time.monotonic() < deadline:
                time.sleep(0.05)
        found = parts.check_controller(idol)
        yield from found
        if hands_on and found[0].state == "ok":
            click.echo("Watch Vul-Kar, and keep fingers clear.")
            idol.was_not_touched()
            yield trials.try_servo(idol)


def _panel(data: Path, hands_on: bool) -> Iterator[Finding]:
    trial = trials.ButtonTrial()
    try:
        pins = Settings.load(data).pins
        panel = Panel(gpio, pins, trial.hear) if pins and (gpio := load_gpio()) else None
    except PanelError as error:
        yield parts.check_panel(None, str(error))
        return
    yield parts.check_panel(panel, "")
    if panel:
        with closing(panel):
            if hands_on:
                click.echo("Watch the light, and press each button once.")
                panel.start()
                yield from trial.run(panel)


def _examine(data: Path, camera: str, serial: str, hands_on: bool, speed: bool) -> Iterator[Finding]:
    machine = check_machine(data)
    yield from machine
    if any(found.state == "fail" and found.part in ("Disk", "Settings") for found in machine):
        yield Finding("The rig", "note", "It is tested once the data folder is mended.")
    elif (urls := running_at(data)) is not None:
        page = f"{urls[0] if urls else ''}/doctor"
        cure = f"Open {page} on a paired device, or first run `sudo systemctl stop emberwatch`."
        yield Finding("The rig", "note", "Emberwatch is running, and holds the camera, controller and buttons.", cure)
    else:
        yield parts.try_camera(choose_automatically(data) if camera == "auto" else None if camera == "none" else camera)
        yield from _controller(data, serial, hands_on)
        yield from _panel(data, hands_on)
    if speed:
        yield from trials.try_speed()


@click.command()
@camera_option
@serial_option
@data_option
@click.option("--hands-on", is_flag=True, help="Also nudge the servo, light the light, and wait for each button.")
@click.option("--speed", is_flag=True, help="Also measure how fast this machine reads the table.")
def doctor(camera: str, serial: str, data: Path, hands_on: bool, speed: bool) -> None:
    """Test the camera, controller, servo, buttons, disk and permissions. Exits with 1 if any fails."""
    failed = False
    for found in _examine(data, camera, serial, hands_on, speed):
        failed |= found.state == "fail"
        click.echo(f"{click.style(f'{found.state:4}', fg=_COLOURS[found.state])}  {found.part}: {found.text}")
        if found.cure:
            click.echo(f"      {found.cure}")
    sys.exit(int(failed))
