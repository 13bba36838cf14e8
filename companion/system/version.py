"""Which Emberwatch this is, and where it was installed from."""

import json
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Literal
from urllib.parse import unquote, urlsplit

COMMIT_FILE = Path(sys.prefix, "emberwatch-commit")  # pip records no commit for a folder, so the installer does


@dataclass(frozen=True)
class Origin:
    """What pip was given to install: a folder, a git address or a wheel."""

    kind: Literal["folder", "git", "wheel"]
    url: str
    editable: bool = False  # it runs from the folder itself
    commit: str | None = None
    branch: str | None = None
    sha256: str | None = None  # of a wheel

    @property
    def path(self) -> Path | None:
        return Path(unquote(urlsplit(self.url).path)) if self.url.startswith("file:") else None


def origin() -> Origin | None:
    """From pip's direct_url.json (PEP 610)."""
    files = metadata.distribution("emberwatch").files or []
    file = next((Path(str(each.locate())) for each in files if each.name == "direct_url.json"), None)
    if file is None:
        return None
    record = json.loads(file.read_bytes())
    if git := record.get("vcs_info"):
        return Origin("git", record["url"], commit=git["commit_id"], branch=git.get("requested_revision"))
    if "dir_info" not in record:
        return Origin("wheel", record["url"], sha256=record["archive_info"].get("hashes", {}).get("sha256"))
    if record["dir_info"].get("editable"):
        return Origin("folder", record["url"], True, head_of(Path(unquote(urlsplit(record["url"]).path))))
    noted = COMMIT_FILE.exists() and COMMIT_FILE.stat().st_mtime >= file.stat().st_mtime
    return Origin("folder", record["url"], commit=COMMIT_FILE.read_text().strip() or None if noted else None)


def head_of(clone: Path) -> str | None:
    if (clone / ".git").exists():
        with suppress(OSError):
            done = subprocess.run(["git", "-C", clone, "rev-parse", "HEAD"], capture_output=True, text=True)
            return None if done.returncode else done.stdout.strip()
    return None


@cache
def version() -> str:
    """Such as "0.1.0 (1a2b3c4)". A wheel has no commit to show."""
    number, source = metadata.version("emberwatch"), origin()
    return f"{number} ({source.commit[:7]})" if source and source.commit else number
