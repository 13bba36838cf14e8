"""Installs the committed project outside its checkout, as its users do."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.running import Running
from tests.waiting import until

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_runs_when_installed(tmp_path, source):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    wanted = f"git+file://{ROOT}"
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (wanted,) = tmp_path.glob("*.whl")
        assert all(zipfile.Path(wanted, f"hardware/{name}").exists() for name in ("install.sh", "requirements.lock"))
    pip = [sys.executable, "-m", "pip", "--python", tmp_path / "venv/bin/python"]
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "requirements.lock", wanted)
    if source == "wheel":
        run(tmp_path / "venv/bin/emberwatch", "flash", "--save", "vulkar.hex", cwd=tmp_path)
        assert (tmp_path / "vulkar.hex").read_text().startswith(":10")
    with Running(tmp_path / "data", "--practice", command=tmp_path / "venv/bin/emberwatch") as app:
        assert b"/static/game/main.js" in app.fetch("/")
        assert b"import" in app.fetch("/static/game/main.js")
        until(lambda: app.ask("/api/state")["camera"]["activity"] == "still")
    shutil.rmtree(tmp_path / "venv")


def test_a_missing_venv_module_is_named_with_its_cure(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "ensurepip.py").write_text("raise ImportError")
    alone = {"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        ["make", "run", f"PYTHON={sys.executable}"], cwd=tmp_path, env=alone, capture_output=True, text=True
    )
    assert done.returncode != 0
    assert "sudo apt install python3-venv" in done.stdout
    assert not (tmp_path / ".venv").exists()
