"""`make test-arm`: installs the committed project as a Pi's owner does, in an emulated arm64 Debian, and uses it."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import click
import requests

from tests.hardware.cameras.phone import Phone
from tests.installing.arm.root import USER, Root, enter_namespaces
from tests.waiting import until

PROJECT = Path(__file__).parents[3]
HOME = f"/home/{USER}"
SCENES = {"island": PROJECT / "tests/footage/island-jungle", "cards": PROJECT / "tests/vision/cards/cards-action"}
MEASURES = ("cpu_ms", "at", "height_mm")  # rounding differs between processors; the verdicts may not
PATIENCE = 900  # seconds: the emulator is some twenty times slower than its host


def output(root, script):
    return root.run(script, check=True, stdout=subprocess.PIPE).stdout


def install(root):
    home = root.path / HOME[1:]
    for folder in ("upstream", "emberwatch", ".local/share/emberwatch"):
        shutil.rmtree(home / folder, ignore_errors=True)
    subprocess.run(["git", "clone", "--quiet", "--no-hardlinks", PROJECT, home / "upstream"], check=True)
    subprocess.run(["chown", "-R", "1000:1000", home / "upstream"], check=True)
    output(root, "git clone --quiet upstream emberwatch")
    shutil.copy(Path(__file__).with_name("systemctl"), root.path / "usr/local/sbin")
    (root.path / "run/systemd/system").mkdir(parents=True)
    (root.path / "var/log/emberwatch.log").write_text("")
    said = output(root, "emberwatch/hardware/install.sh --host 127.0.0.1 --port 0 --camera /dev/video0")
    assert output(root, "uname -m") == "aarch64\n"
    return re.search(r"(http://\S+)/pair\?code=(\d+)", said).groups()


def use_the_service(root, address, code):
    tablet = requests.Session()
    tablet.trust_env = False
    tablet.post(f"{address}/api/pair", json={"code": code}).raise_for_status()
    for path in ("/", "/calibrate", "/doctor", "/network", "/history", "/api/doctor-report.txt"):
        tablet.get(address + path).raise_for_status()
    until(lambda: time.sleep(3) or "no camera at /dev/video0" in tablet.get(f"{address}/api/state").text, PATIENCE)
    with Phone((SCENES["island"] / "setup/empty.jpg").read_bytes()) as phone:
        tablet.post(f"{address}/api/calibration/camera", json={"spec": phone.url}).raise_for_status()
        preview = f"{address}/api/calibration/preview.jpg"
        until(lambda: time.sleep(3) or tablet.get(preview).content == phone.picture, PATIENCE)
    log = (root.path / "var/log/emberwatch.log").read_text()
    assert "Waiting for the camera" in log, log
    assert "Traceback" not in log, log
    output(root, "sudo systemctl stop emberwatch")


def verdicts(lines):
    def without_measures(answer):
        return {name: value for name, value in answer.items() if name not in MEASURES}

    return [json.loads(line, object_hook=without_measures) for line in lines.splitlines()]


def read_scenes(root, more):
    with tempfile.TemporaryDirectory(dir=root.path / "tmp") as name:
        folder = Path(name)
        draw = [sys.executable, "-B", "-m", "tests.vision.campfire.tables", "--frames", "6", folder, "1"]
        subprocess.run(draw, cwd=root.path / HOME[1:] / "upstream", check=True)
        for kind, scene in [*SCENES.items(), *((scene.name, scene) for scene in more)]:
            shutil.copytree(scene, folder / kind)
        subprocess.run(["chmod", "-R", "a+rX", folder], check=True)
        for scene in sorted(folder.iterdir()):
            observe = [sys.executable, "-B", "-c", "from companion.cli import main; main()", "observe", scene]
            # From the same commit, whatever the working tree holds.
            here = verdicts(subprocess.check_output(observe, cwd=root.path / HOME[1:] / "upstream", text=True))
            there = verdicts(output(root, f"emberwatch observe '/{scene.relative_to(root.path)}'"))
            differing = [pair for pair in zip(here, there, strict=True) if pair[0] != pair[1]]
            assert (len(here) > 0, differing) == (True, []), differing
            click.echo(f"{scene.name}: the same verdicts in all {len(here)} frames")


def use_the_commands(root):
    assert "Saved" in output(root, "emberwatch flash --save vulkar.hex")
    click.echo(output(root, "emberwatch doctor --camera none --report"))


def update(root):
    commit = "git -C upstream -c user.name=Test -c user.email=test@example.org commit --quiet --allow-empty -m Newer"
    output(root, f"{commit} && emberwatch update >&2")
    assert output(root, "git -C upstream rev-parse HEAD")[:7] in output(root, "emberwatch --version")
    assert "is the newest" in output(root, "emberwatch update")
    assert "/pair?code=" in output(root, "emberwatch pair")
    output(root, "sudo systemctl stop emberwatch")


@click.command()
@click.option("--release", default="bookworm", show_default=True)
@click.option("--scene", "more", multiple=True, type=click.Path(exists=True, path_type=Path), help="One more to read.")
def main(release, more):
    """The root is kept in .venv/arm. Delete that to start from nothing."""
    enter_namespaces()
    root = Root(PROJECT / ".venv/arm", release)
    use_the_service(root, *install(root))
    click.echo("The service runs, pairs, serves its pages and takes a network camera.")
    read_scenes(root, more)
    use_the_commands(root)
    update(root)
    click.echo("All is well on arm64.")


main()
