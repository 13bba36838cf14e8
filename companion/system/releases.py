"""Finds a newer Emberwatch where this one came from. No package index is asked: the name there is not ours."""

import hashlib
import re
import subprocess
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from companion.games.errors import Malformed
from companion.system.version import Origin, head_of

_WHEEL = re.compile(r"emberwatch-(\d+(?:\.\d+)*)[^-]*-.*\.whl")


@dataclass(frozen=True)
class Release:
    """Something that pip can install."""

    target: str  # a folder, a wheel or a git address
    commit: str | None = None  # for a clone: the one that it is to be moved to
    editable: bool = False

    def constraints(self) -> bytes:
        """The versions of its dependencies that it was tested with, if it says."""
        with suppress(OSError, KeyError, zipfile.BadZipFile):
            if self.target.endswith(".whl"):
                return zipfile.Path(self.target, "hardware/requirements.lock").read_bytes()
            return Path(self.target, "requirements.lock").read_bytes()
        return b""


def run(*command: str | Path) -> str:
    try:
        done = subprocess.run(command, capture_output=True, errors="replace")
    except OSError as error:
        raise Malformed(f"Cannot run {command[0]}: {error.strerror}.") from error
    if done.returncode:
        raise Malformed("\n".join((done.stderr or done.stdout).strip().splitlines()[-5:]) or f"{command[0]} failed.")
    return done.stdout.strip()


def named(source: Path) -> Release:
    if not (_WHEEL.fullmatch(source.name) or (source / "companion/cli.py").is_file()):
        raise Malformed(f"{source} is neither Emberwatch's folder nor a wheel named emberwatch-VERSION-….whl.")
    return Release(str(source.absolute()), head_of(source))


def newer_than(origin: Origin | None) -> Release | None:
    if origin and origin.kind == "git":
        heads = run("git", "ls-remote", origin.url, origin.branch or "HEAD", f"{origin.branch}^{{}}").split()
        if not heads or origin.commit in heads:  # no heads: it was installed at one commit
            return None
        return Release(f"git+{origin.url}" + (f"@{origin.branch}" if origin.branch else ""))
    if origin and origin.path and origin.kind == "wheel":
        return _newer_wheel(origin.path, origin.sha256)
    if origin and origin.path and head_of(origin.path):
        return _newer_commit(origin.path, origin)
    where = f"{origin.path or 'a download'}, which is no git clone" if origin else "a place that pip did not record"
    raise Malformed(f"This Emberwatch came from {where}. Name a newer folder or wheel: emberwatch update PATH")


def _newer_commit(clone: Path, origin: Origin) -> Release | None:
    git: tuple[str | Path, ...] = ("git", "-C", clone)
    commit = head_of(clone)
    if run(*git, "remote"):
        try:
            run(*git, "fetch", "--quiet")
            if run(*git, "rev-list", "HEAD..@{upstream}"):
                commit = run(*git, "rev-parse", "@{upstream}")
        except Malformed as error:
            raise Malformed(f"The clone in {clone} cannot be brought up to date:\n{error}") from error
    return None if commit == origin.commit else Release(str(clone), commit, origin.editable)


def _newer_wheel(installed: Path, sha256: str | None) -> Release | None:
    """The highest version in its folder. A wheel that was built again under the same name counts as newer."""
    wheels = [(_numbers(name[1]), path) for path in installed.parent.glob("*") if (name := _WHEEL.fullmatch(path.name))]
    if not wheels:
        raise Malformed(f"There is no wheel in {installed.parent}. Put a newer one there, or name it.")
    (number, path), ours = max(wheels), _numbers(metadata.version("emberwatch"))
    rebuilt = number == ours and sha256 not in (None, hashlib.sha256(path.read_bytes()).hexdigest())
    return Release(str(path)) if number > ours or rebuilt else None


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
