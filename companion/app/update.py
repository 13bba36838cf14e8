"""Installs a newer Emberwatch, and puts the program and the data back as they were if it does not start.

This program's own files are replaced meanwhile, so it imports nothing late and runs the new one only as a command.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs
import requests

from companion.games.errors import Malformed
from companion.match.log import LOG_FILE
from companion.system import service
from companion.system.instance import running_at
from companion.system.releases import Release, run
from companion.system.snapshot import Snapshot
from companion.system.version import COMMIT_FILE, head_of

_START_SECONDS = 120
_STEADY_SECONDS = 3.0  # for which it must go on answering
_TRIAL = ("--camera", "none", "--serial", "none", "--host", "127.0.0.1", "--port", "0")


class Update:
    """One update of this virtual environment. `options` are the service's, or None where it is started by hand."""

    def __init__(self, data: Path, options: list[str] | None, say: Callable[[str], None]) -> None:
        self._data, self._options, self._say = data, options, say
        self._kept = platformdirs.user_state_path("emberwatch")

    def install(self, release: Release) -> None:
        if sys.prefix == sys.base_prefix:
            raise Malformed("Emberwatch updates itself only in a virtual environment of its own.")
        if any(path.is_relative_to(self._data) for path in (self._kept, Path(sys.prefix))):
            raise Malformed(
                f"The data folder {self._data} holds more than Emberwatch's data, so it cannot be put back."
            )
        if self._options is None and running_at(self._data) is not None:
            raise Malformed("Emberwatch is running. Stop it first.")
        with ExitStack() as undo:  # its steps run, last first, unless all goes well
            if self._options is not None:
                service.as_root("systemctl", "stop", service.UNIT.name)
                undo.callback(self._start_service)
            self._back_up()
            snapshots = self._take_snapshots(undo)
            undo.callback(self._say, "Going back to the version and the data from before.")
            self._say("Installing.")
            self._install(release, undo)
            self._say("Starting it.")
            self._start(undo)
            undo.pop_all()
        for snapshot in snapshots:
            snapshot.discard()

    def _back_up(self) -> None:
        self._kept.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._data.mkdir(mode=0o700, parents=True, exist_ok=True)
        if (self._data / LOG_FILE).exists():
            self._say(run(service.program(), "backup", self._kept / "before-update.zip", "--data", self._data))

    def _take_snapshots(self, undo: ExitStack) -> list[Snapshot]:
        """A backup leaves out pairings and the like, and the newer version may migrate any file as it starts."""
        snapshots = [
            Snapshot(Path(sys.prefix), self._kept / "program", lambda _: True),  # pip unlinks before it writes
            Snapshot(self._data, self._kept / "data", lambda name: name.endswith((".jpg", ".zip"))),
        ]
        for snapshot in snapshots:
            undo.callback(_go_back, snapshot)
        return snapshots

    def _install(self, release: Release, undo: ExitStack) -> None:
        if release.commit and (before := head_of(Path(release.target))) and before != release.commit:
            run("git", "-C", release.target, "merge", "--ff-only", release.commit)
            undo.callback(run, "git", "-C", release.target, "reset", "--keep", before)
        with tempfile.NamedTemporaryFile() as constraints:
            constraints.write(release.constraints())
            constraints.flush()
            pip = [sys.executable, "-P", "-m", "pip", "install", "--quiet", "--only-binary", ":all:"]
            wanted = ["--constraint", constraints.name, *(["--editable"] if release.editable else []), release.target]
            if not Path(release.target).is_dir():  # pip keeps what it has if the version number is the same
                run(*pip, "--force-reinstall", "--no-deps", *wanted)
            run(*pip, *wanted)
        COMMIT_FILE.unlink(missing_ok=True)
        COMMIT_FILE.write_text(release.commit or "")

    def _start(self, undo: ExitStack) -> None:
        if self._options is not None:
            undo.callback(service.as_root, "systemctl", "stop", service.UNIT.name)
            self._start_service()
            if not self._comes_up(lambda: True):
                raise Malformed("The new version did not start. `journalctl -u emberwatch` says why.")
            return
        command: list[str | Path] = [service.program(), "run", *_TRIAL, "--data", self._data]
        with tempfile.TemporaryFile("w+") as errors:
            trial = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
            try:
                started = self._comes_up(lambda: trial.poll() is None)
            finally:
                trial.terminate()
                with suppress(subprocess.TimeoutExpired):
                    trial.wait(20)
                trial.kill()
            errors.seek(0)
            if not started:
                raise Malformed(" ".join(["The new version did not start.", *errors.read().splitlines()[-1:]]))

    def _start_service(self) -> None:
        """Through the installed version, which writes the unit and the rules that it needs."""
        run(service.program(), "service", "--", *(self._options or []))

    def _comes_up(self, is_alive: Callable[[], bool]) -> bool:
        deadline, answers_since = time.monotonic() + _START_SECONDS, None
        while is_alive() and (now := time.monotonic()) < deadline:
            answers_since = (answers_since or now) if self._serves_a_page() else None
            if answers_since and now - answers_since >= _STEADY_SECONDS:
                return True
            time.sleep(0.5)
        return False

    def _serves_a_page(self) -> bool:
        with requests.Session() as session, suppress(OSError):
            session.trust_env = False
            return any(session.get(f"{url}/pair", timeout=10).ok for url in (running_at(self._data) or [])[:1])
        return False


def _go_back(snapshot: Snapshot) -> None:
    try:
        snapshot.restore()
    except OSError as error:
        raise Malformed(f"Going back failed: {error}. What was there before is in {snapshot.copy}.") from error
    snapshot.discard()
