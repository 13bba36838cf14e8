"""`emberwatch doctor`: tests each part of the rig, and says how to mend it."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import click

from companion.app.damage import find_damage
from companion.app.table_camera import choose_automatically
from companion.commands._options import camera_option, data_option, serial_option
from companion.doctor import parts, table, trials
from companion.doctor.finding import Finding
from companion.doctor.machine import check_machine, check_stored
from companion.doctor.report import REPORT_FILE, write_report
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
    yield from check_stored((damage.part, damage.cause) for damage in find_damage(data))
    saved, damaged = table.saved_calibrations(data)
    yield from damaged
    if any(found.state == "fail" and found.part in ("Disk", "Settings") for found in machine):
        yield Finding("The rig", "note", "It is tested once the data folder is mended.")
    elif (urls := running_at(data)) is not None:
        yield from table.check_calibrations(saved, has_camera=False)
        page = f"{urls[0] if urls else ''}/doctor"
        cure = f"Open {page} on a paired device, or first run `sudo systemctl stop emberwatch`."
        yield Finding("The rig", "note", "Emberwatch is running, and holds the camera, controller and buttons.", cure)
    else:
        spec = choose_automatically(data) if camera == "auto" else None if camera == "none" else camera
        found, picture = parts.photograph(spec)
        yield found
        yield from table.check_calibrations(saved, has_camera=spec is not None)
        if picture:
            yield from table.look_for_board(saved, picture)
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
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    is_flag=False,
    flag_value=REPORT_FILE,
    metavar="[FILE]",
    help=f"Also write a file for a bug report, with no pictures or passwords.  [default: {REPORT_FILE}]",
)
def doctor(camera: str, serial: str, data: Path, hands_on: bool, speed: bool, report: Path | None = None) -> None:
    """Test the files, camera, calibration, controller, servo and buttons. Exits with 1 if any fails."""
    findings = []
    for found in _examine(data, camera, serial, hands_on, speed):
        findings.append(found)
        click.echo(f"{click.style(f'{found.state:4}', fg=_COLOURS[found.state])}  {found.part}: {found.text}")
        if found.cure:
            click.echo(f"      {found.cure}")
    if report:
        try:
            report.write_text(write_report(data, findings), encoding="utf-8")
        except OSError as error:
            raise click.ClickException(f"Cannot write {report}: {error.strerror}.") from error
        click.echo(f"Wrote {report}. It is plain text: read it before you send it.")
    sys.exit(int(any(found.state == "fail" for found in findings)))
