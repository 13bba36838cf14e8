"""Checks of the machine itself: disk, stored files, permissions, power, and programs that take serial ports."""

import grp
import os
import pwd
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from companion.doctor.finding import Finding, failure
from companion.games.errors import Malformed
from companion.match.log import LOG_FILE
from companion.match.rescue import fault_in
from companion.storage.files import LOW_ROOM
from companion.storage.settings import Settings
from companion.system.service import MODEM_RULE
from companion.system.version import version

ROOT = Path("/")
_DEVICES = {"dialout": ("ttyACM*", "ttyUSB*"), "video": ("video*", "media*"), "gpio": ("gpiochip*",)}
_LOW_VOLTAGE, _TOO_HOT = 0x10001, 0x80008  # in the Pi's get_throttled: now, or since it started


def check_machine(data: Path) -> list[Finding]:
    ours = Finding("Version", "ok", f"Emberwatch {version()}.")
    return [ours, _disk(data), *_files(data), *_permissions(), *_rivals(), *_power()]


def check_stored(damaged: Iterable[tuple[str, str]]) -> list[Finding]:
    """Takes each damaged file's path in the data folder, and the cause. Settings and calibrations have own checks."""
    cure = "Mend or delete it, or restore a backup. Emberwatch sets such a file aside when it next needs it."
    causes = [cause for part, cause in damaged if part != "settings.json" and not part.startswith("calibration/")]
    sound = Finding("Files", "ok", "No deck, record, facing or replay is damaged.")
    return [Finding("Files", "fail", cause, cure) for cause in causes] or [sound]


def _disk(data: Path) -> Finding:
    try:
        folder = next(each for each in (data, *data.parents) if each.exists())
        free = shutil.disk_usage(folder).free
        if free < LOW_ROOM:
            return Finding(
                "Disk", "fail", f"Only {free >> 20} MB are free.", "Wipe the footage, or delete other files."
            )
        with tempfile.TemporaryFile(dir=folder) as file:
            file.write(b"Vul-Kar")
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        cure = "Make the folder yours, or name another with --data. A card that has turned read-only needs replacing."
        return Finding("Disk", "fail", f"Cannot write to {data}: {error.strerror}.", cure)
    return Finding("Disk", "ok", f"{data} can be written, and has {free / 2**30:.1f} GB free.")


def _files(data: Path) -> Iterator[Finding]:
    with suppress(OSError):  # the disk's check names it
        try:
            Settings.load(data)
        except Malformed as error:
            yield Finding("Settings", "fail", str(error), "Mend that place, or delete the file for the usual settings.")
        if (data / LOG_FILE).exists():
            fault = fault_in(data / LOG_FILE)
            cure = "Start Emberwatch: it keeps the damaged file, and goes back to its spare copy."
            yield failure("Games", fault, cure) if fault else Finding("Games", "ok", "The match log is sound.")


def _permissions() -> list[Finding]:
    found = []
    for group, patterns in _DEVICES.items():
        devices = (device for pattern in patterns for device in sorted((ROOT / "dev").glob(pattern)))
        if barred := next((device for device in devices if not os.access(device, os.R_OK | os.W_OK)), None):
            cure = f"Run `sudo usermod -aG {group} $USER` and log in again."
            with suppress(KeyError):
                if pwd.getpwuid(os.geteuid()).pw_name in grp.getgrnam(group).gr_mem:
                    cure = f"Log in again: you have joined the group {group} since this login."
            found.append(Finding("Permissions", "fail", f"No permission to use {barred}.", cure))
    return found or [Finding("Permissions", "ok", "No camera, serial port or GPIO device is barred to this user.")]


def _rivals() -> Iterator[Finding]:
    running = set()
    for name in (ROOT / "proc").glob("[0-9]*/comm"):
        with suppress(OSError):
            running.add(name.read_text(errors="replace").strip())
    if "brltty" in running:
        cure = "Unless you use a braille display, run `sudo apt remove brltty` and plug the controller in anew."
        yield Finding("Serial ports", "note", "brltty is running, and takes the ports of boards with a CH340.", cure)
    if "ModemManager" in running and not (ROOT / MODEM_RULE).exists():
        cure = "`emberwatch service` tells it not to. Or run `sudo systemctl disable --now ModemManager`."
        yield Finding("Serial ports", "note", "ModemManager may hold a new board's port for a while.", cure)


def _power() -> Iterator[Finding]:
    try:
        answer = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5).stdout
        flags = int(answer.partition("=")[2], 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return  # not a Pi
    if flags & _LOW_VOLTAGE:
        cure = "Use the official supply, and give the servo one of its own."
        yield Finding("Power", "fail", "The Pi's voltage has been too low since it started.", cure)
    elif flags & _TOO_HOT:
        yield Finding("Power", "note", "The Pi has slowed down to keep cool.", "Give it air or a heat sink.")
    else:
        yield Finding("Power", "ok", "The Pi has had enough power, and has kept cool.")
