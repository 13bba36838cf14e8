"""`emberwatch service` and the install script, with stand-ins for everything that would change this machine."""

import os
import pwd
import shutil
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.commands import service as command
from companion.system import service as machine_service

INSTALL = Path(__file__).parents[3] / "hardware/install.sh"


@pytest.fixture
def service(tmp_path, monkeypatch, stand_in):
    (tmp_path / "run/systemd/system").mkdir(parents=True)
    monkeypatch.setattr(command, "ROOT", tmp_path)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    stand_in("systemctl")
    return lambda *options, user="nobody": CliRunner().invoke(command.service, ["--user", user, *options])


def test_the_unit_is_sound_unprivileged_and_started_and_can_be_removed(service, tmp_path, stand_in, monkeypatch):
    calls = stand_in("systemctl")
    assert service("--", "--port", "8000", "--data", '/srv/100% "game" $night').exit_code == 0
    assert calls() == [
        f"systemctl {each}" for each in ("daemon-reload", "enable emberwatch.service", "restart emberwatch.service")
    ]
    unit = (tmp_path / machine_service.UNIT).read_text()
    assert {"User=nobody", "Restart=on-failure", "WantedBy=multi-user.target"} <= set(unit.splitlines())
    assert r'"run" "--port" "8000" "--data" "/srv/100%% \"game\" $$night"' + "\n" in unit
    assert 'subject.user == "nobody"' in (tmp_path / machine_service.POWER_RULE).read_text()
    subprocess.run(["node", "--check"], input=(tmp_path / machine_service.POWER_RULE).read_bytes(), check=True)

    assert "NetworkManager.wifi.share.protected" in (tmp_path / machine_service.POWER_RULE).read_text()
    assert "wifi.powersave=2" in (tmp_path / machine_service.WIFI_RULE).read_text()
    with monkeypatch.context() as patch:
        patch.setattr(os, "geteuid", lambda: pwd.getpwnam("nobody").pw_uid)
        assert machine_service.installed_options(tmp_path) == ["--port", "8000", "--data", '/srv/100% "game" $night']

    verified = subprocess.run(
        ["systemd-analyze", "verify", tmp_path / machine_service.UNIT], capture_output=True, text=True
    )
    complaints = [line for line in verified.stderr.splitlines() if "emberwatch" in line and "user nobody" not in line]
    assert (verified.returncode, complaints) == (0, [])

    assert service("--remove").exit_code == 0
    assert [path for path in (tmp_path / "etc").rglob("*") if path.is_file()] == []
    assert "systemctl disable --now emberwatch.service" in calls()


@pytest.mark.parametrize(
    ("options", "user", "cause"),
    [
        ([], "root", "must not run as root"),
        ([], "no-such-user", "There is no user"),
        (["--", "--prot", "80"], "nobody", "No such option"),
        (["--", "--camera", "."], "nobody", "whole path"),
        (["--", "--camera", "0\nUser=root"], "nobody", "cannot go into"),
        (["--remove"], "nobody", "not installed"),
    ],
)
def test_a_mistake_is_named_and_installs_nothing(service, tmp_path, options, user, cause):
    done = service(*options, user=user)
    assert (done.exit_code > 0, cause in done.output, (tmp_path / "etc").exists()) == (True, True, False)


def test_printing_changes_nothing_and_needs_no_systemd(service, tmp_path):
    shutil.rmtree(tmp_path / "run")
    assert "ExecStart=" in service("--print").output
    assert "not started by systemd" in service().output
    assert not (tmp_path / "etc").exists()


@pytest.fixture
def install(tmp_path, stand_in):
    stand_in("sudo", 'case "$*" in *rpi-lgpio*) exit 100; esac')
    stand_in("id", '[ "$1" = -u ] && echo 1000 || echo pi')
    stand_in("dpkg", "echo arm64")
    for name in ("pip", "emberwatch"):
        stand_in(name)
    stand_in("python", f'[ "$1" = -c ] || {{ mkdir -p "$4"; ln -s {tmp_path}/bin "$4/bin"; }}')
    alone = {"PATH": os.environ["PATH"], "HOME": tmp_path, "PYTHON": "python"}
    return lambda *options, script=INSTALL: subprocess.run(
        [script, *options], env=alone, capture_output=True, text=True
    )


def test_the_install_script_ends_with_the_service_and_a_pairing_code(install, stand_in):
    calls = stand_in("emberwatch")
    done = install("--data", "/srv/games")
    assert (done.returncode, "Going on without python3-rpi-lgpio" in done.stderr) == (0, True)
    assert "sudo usermod -aG dialout pi" in calls()
    assert any(call.startswith("python -m venv --system-site-packages") for call in calls())
    assert calls()[-2:] == ["emberwatch service -- --data /srv/games", "emberwatch pair --wait 120 --data /srv/games"]


def test_the_install_script_that_is_unpacked_from_a_wheel_installs_that_wheel(install, stand_in, tmp_path):
    calls, wheel = stand_in("pip"), tmp_path / "emberwatch-0.1.0-py3-none-any.whl"
    (tmp_path / "hardware").mkdir()
    for path in (wheel, tmp_path / "hardware/requirements.lock"):
        path.touch()
    script = shutil.copy(INSTALL, tmp_path / "hardware")
    assert "unpack a wheel and name it" in install(script=script).stderr
    assert install(wheel, "--port", "80", script=script).returncode == 0
    assert calls()[-5].endswith(
        f"--constraint {tmp_path}/hardware/requirements.lock --force-reinstall --no-deps {wheel}"
    )
    assert calls()[-2] == "emberwatch service -- --port 80"


def test_the_install_script_refuses_a_32_bit_system_before_it_changes_anything(install, stand_in):
    calls = stand_in("dpkg", "echo armhf")
    assert "64-bit" in install().stderr
    assert not [call for call in calls() if call.startswith("sudo")]
