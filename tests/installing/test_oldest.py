"""The lock holds the newest OpenCV. This runs tests on the oldest that pyproject.toml allows, whose shapes differ.

For other tests than these: `python -m tests.installing.test_oldest tests/vision`.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run_on_oldest(*tests):
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    oldest = [f"{need.replace('>=', '==')}.*" for need in needs if need.startswith(("numpy", "opencv"))]
    with tempfile.TemporaryDirectory() as folder:
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary", ":all:"]
        subprocess.run([*install, "--target", folder, *oldest], check=True)
        options = {"env": os.environ | {"PYTHONPATH": f"{folder}:{ROOT}"}, "cwd": ROOT}
        found = subprocess.check_output([sys.executable, "-c", "import cv2; print(cv2.__file__)"], text=True, **options)
        assert found.startswith(folder)
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *tests], **options
        ).returncode


def test_the_lens_sheet_and_the_cameras_work_on_the_oldest_opencv():
    assert run_on_oldest("tests/vision/test_lens.py", "tests/hardware/cameras/test_recordings.py") == 0


if __name__ == "__main__":
    sys.exit(run_on_oldest(*sys.argv[1:]))
