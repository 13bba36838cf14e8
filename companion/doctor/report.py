"""The text that goes with a bug report. It holds no pictures, passwords or pairing codes."""

import platform
import re
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from serial.tools import list_ports

from companion.doctor.finding import Finding
from companion.games.errors import Malformed
from companion.storage.settings import Settings
from companion.system import service

REPORT_FILE = "emberwatch-report.txt"
_ADDRESS = re.compile(r"\b([a-z][a-z0-9+]*)://(?:.*@)?([^\s/?#\"']*)\S*", re.IGNORECASE)
_INVITATION = re.compile(r"\bcode\b|password|[▀▄█\x1b]", re.IGNORECASE)  # the pairing code, in words or as a QR code
_PACKAGES = ("flask", "numpy", "opencv-python-headless", "pydantic", "pyserial", "requests", "rpi-lgpio")


def write_report(data: Path, findings: Iterable[Finding]) -> str:
    sections = {
        "Findings": (f"{each.state:4}  {each.part}: {each.text} {each.cure}".strip() for each in findings),
        "Machine": _machine(),
        "Settings": _settings(data),
        "Data folder": _sizes(data),
        "The service's log": _journal(),
    }
    text = "\n\n".join("\n".join([f"## {title}", *lines]) for title, lines in sections.items())
    # A secret may be in an address's login, path or query, so only its host is kept.
    return _ADDRESS.sub(r"\1://\2/…", text) + "\n"


def _machine() -> Iterator[str]:
    yield f"{platform.platform()}, Python {platform.python_version()}"
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    with suppress(OSError):
        yield Path("/proc/device-tree/model").read_text().strip("\0")
    for package in _PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            yield f"{package} {metadata.version(package)}"
    yield from (f"{port.device}: USB {port.vid:04x}:{port.pid:04x}" for port in list_ports.comports() if port.vid)


def _settings(data: Path) -> Iterator[str]:
    with suppress(Malformed, OSError):  # the findings name it
        yield from (f"{name}: {value}" for name, value in Settings.load(data).model_dump().items())
    with suppress(Malformed, OSError):
        yield from (f"service option: {option}" for option in service.installed_options() or [])


def _sizes(data: Path) -> Iterator[str]:
    with suppress(OSError):
        for path in sorted(data.iterdir()):
            files = [file for file in (path, *path.rglob("*")) if file.is_file()]
            yield f"{path.name}: {len(files)} file(s), {sum(file.stat().st_size for file in files)} bytes"


def _journal() -> list[str]:
    command = ["journalctl", "--unit", service.UNIT.name, "--lines", "300", "--all", "--no-pager", "--no-hostname"]
    try:
        log = subprocess.run(command, capture_output=True, errors="replace", timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ["There is none to read."]
    return [line for line in log.splitlines() if not _INVITATION.search(line)]
