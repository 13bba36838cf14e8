"""Every dependency has a wheel for 64-bit Raspberry Pi OS."""

import pytest

from tests.installing.pi_packages import SYSTEMS, wheels


@pytest.mark.parametrize("release", SYSTEMS)
def test_nothing_needs_compiling_on_a_pi(release):
    done = wheels(SYSTEMS[release])
    assert "opencv-python-headless==" in done.stdout, done.stderr


def test_a_package_without_a_wheel_would_be_noticed(tmp_path):
    (tmp_path / "wanted.in").write_text("RPi.GPIO==0.7.1")
    assert "no usable wheels" in " ".join(wheels("3.13", tmp_path / "wanted.in").stderr.split())
