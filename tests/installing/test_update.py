"""`emberwatch update`, with real pip and git. The newer versions are tiny stand-ins that migrate the data."""

import hashlib
import os
import site
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.games.errors import Malformed
from companion.match.log import LOG_FILE, Log
from companion.system import releases
from companion.system.version import Origin

ROOT = Path(__file__).parents[2]
OLD = f"""
import sys
sys.path.insert(0, {str(ROOT)!r})
import companion.app.update
companion.app.update._STEADY_SECONDS = 0
from companion.cli import main
"""
NEW = """
import http.server, pathlib, sys
from companion.system import instance

def main():
    if sys.argv[1] == "--version":
        return print("emberwatch, version 0.3.0")
    data = pathlib.Path(sys.argv[-1])
    (data / "devices.json").write_text("migrated")
    (data / "pair").touch()
    if BROKEN:
        sys.exit("ImportError: no such module")
    server = http.server.HTTPServer(("127.0.0.1", 0), lambda *request: Files(*request, directory=data))
    with instance.claim(data):
        instance.announce_listener(data, *server.server_address)
        server.serve_forever()

Files = http.server.SimpleHTTPRequestHandler
"""


def wheel(folder, version, program):
    info = f"emberwatch-{version}.dist-info"
    with zipfile.ZipFile(path := folder / f"emberwatch-{version}-py3-none-any.whl", "w") as archive:
        archive.writestr("launcher.py", program)
        archive.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: emberwatch\nVersion: {version}\n")
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr(f"{info}/entry_points.txt", "[console_scripts]\nemberwatch = launcher:main\n")
        archive.writestr(f"{info}/RECORD", "".join(f"{name},,\n" for name in archive.namelist()))
    return path


def git(folder, *words):
    return releases.run("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org", *words)


def test_a_version_that_does_not_start_is_undone_with_its_migration_and_one_that_does_is_kept(tmp_path):
    venv, data = tmp_path / "venv", tmp_path / "data"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (next(venv.glob("lib/*/site-packages")) / "borrowed.pth").write_text(f"{site.getsitepackages()[0]}\n{ROOT}\n")
    subprocess.run([venv / "bin/python", "-m", "pip", "install", "-q", wheel(tmp_path, "0.1.9", OLD)], check=True)
    data.mkdir()
    Log(data / LOG_FILE).close()
    (data / "devices.json").write_text("{}")

    def emberwatch(*words):
        environment = os.environ | {"XDG_STATE_HOME": str(tmp_path / "state"), "PIP_NO_INDEX": "1"}
        done = subprocess.run([venv / "bin/emberwatch", *words], env=environment, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    wheel(tmp_path, "0.1.10", "BROKEN = True" + NEW)
    code, said = emberwatch("update", "--data", data)
    assert (code, "did not start. ImportError: no such module" in said) == (1, True), said
    assert ((data / "devices.json").read_text(), (data / "pair").exists()) == ("{}", False)
    assert [path.name for path in (tmp_path / "state/emberwatch").iterdir()] == ["before-update.zip"]

    wheel(tmp_path, "0.3.0", "BROKEN = False" + NEW)
    code, said = emberwatch("update", "--data", data)
    assert (code, "Updated from 0.1.9 to 0.3.0." in said) == (0, True), said
    assert (data / "devices.json").read_text() == "migrated"


def test_a_clone_is_newer_when_its_upstream_is_and_looking_moves_nothing(tmp_path):
    git(tmp_path, "init", "upstream")
    git(tmp_path / "upstream", "commit", "--allow-empty", "-m", "First")
    git(tmp_path, "clone", "upstream", "clone")
    first = git(tmp_path / "clone", "rev-parse", "HEAD")
    origins = [
        Origin("folder", (tmp_path / "clone").as_uri(), commit=first),
        Origin("git", (tmp_path / "upstream").as_uri(), commit=first),
    ]
    assert [releases.newer_than(origin) for origin in origins] == [None, None]
    git(tmp_path / "upstream", "commit", "--allow-empty", "-m", "Second")
    assert releases.newer_than(origins[0]).commit == git(tmp_path / "upstream", "rev-parse", "HEAD")
    assert releases.newer_than(origins[1]).target == f"git+{origins[1].url}"
    assert git(tmp_path / "clone", "rev-parse", "HEAD") == first


def test_an_older_wheel_is_never_taken_and_an_unknown_origin_is_named(tmp_path):
    old = wheel(tmp_path, "0.0.1", "")
    assert releases.newer_than(Origin("wheel", old.as_uri(), sha256=hashlib.sha256().hexdigest())) is None
    for origin in (None, Origin("folder", tmp_path.as_uri())):
        with pytest.raises(Malformed, match="emberwatch update PATH"):
            releases.newer_than(origin)
    with pytest.raises(Malformed, match="neither Emberwatch's folder nor a wheel"):
        releases.named(tmp_path)
