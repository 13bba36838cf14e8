"""Checks that a Pi needs no compiler: `python -m tests.installing.pi_packages`. It asks PyPI and Debian's archive."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
SYSTEMS = {"bookworm": "3.11", "trixie": "3.13"}  # with their Pythons
PLATFORM = "aarch64-manylinux_2_36"  # Bookworm's C library, which Trixie's includes
ARCHIVE = "[arch=arm64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] http://deb.debian.org/debian"


def wheels(python, project=ROOT / "pyproject.toml"):
    """Resolves the locked dependencies with wheels alone."""
    options = ["--python-version", python, "--python-platform", PLATFORM, "--only-binary", ":all:"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "--no-header", "--no-annotate", *options]
    return subprocess.run([*command, "-c", ROOT / "requirements.lock", project], capture_output=True, text=True)


def debian_packages(release):
    """Pretends to install the install script's packages on an empty arm64 system."""
    names = re.search(r"^packages=\((.*)\)", (ROOT / "hardware/install.sh").read_text(), re.MULTILINE)[1].split()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "lists/partial").mkdir(parents=True)
        Path(folder, "status").touch()
        Path(folder, "sources.list").write_text(f"deb {ARCHIVE} {release} main\n")
        settings = {
            "APT::Architecture": "arm64",
            "APT::Architectures": "arm64",
            "Dir::Cache": folder,
            "Dir::State": folder,
            "Dir::State::status": f"{folder}/status",
            "Dir::Etc::SourceList": f"{folder}/sources.list",
            "Dir::Etc::SourceParts": "-",
        }
        apt = ["apt-get", *(f"-o{name}={value}" for name, value in settings.items())]
        done = subprocess.run([*apt, "update", "--error-on=any"], capture_output=True, text=True)
        pretend = [*apt, "install", "--simulate", "--no-install-recommends", *names]
        return done if done.returncode else subprocess.run(pretend, capture_output=True, text=True)


if __name__ == "__main__":
    failed = False
    for release, python in SYSTEMS.items():
        for what, mark, done in (("wheels", "==", wheels(python)), ("packages", "\nInst ", debian_packages(release))):
            failed |= bool(done.returncode)
            print(f"{release}: {done.stderr if done.returncode else f'{done.stdout.count(mark)} {what} resolve'}")
    sys.exit(failed)
