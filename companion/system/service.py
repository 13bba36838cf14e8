"""What makes a Pi an appliance: the start-up service, the rules that go with it, and shutting down."""

import grp
import os
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from companion.games.errors import Malformed
from hardware.controller.ports import USB_IDS

UNIT = Path("etc/systemd/system/emberwatch.service")
POWER_RULE = Path("etc/polkit-1/rules.d/50-emberwatch.rules")
MODEM_RULE = Path("etc/udev/rules.d/70-emberwatch.rules")
_GROUPS = ("dialout", "gpio", "video")
_AS_SERVICE = "EMBERWATCH_SERVICE"  # only the unit sets it, so no tablet switches somebody's laptop off


def _quoted(word: str) -> str:
    """As systemd reads a command line, which is not quite as a shell does."""
    if not word.isprintable():
        raise Malformed(f"{word!r} cannot go into a service's command line.")
    for special, plain in (("\\", "\\\\"), ('"', '\\"'), ("%", "%%"), ("$", "$$")):
        word = word.replace(special, plain)
    return f'"{word}"'


def files(user: str, options: Sequence[str]) -> dict[Path, str]:
    """Each file's place below the root, and its text."""
    command = [str(Path(sysconfig.get_path("scripts"), "emberwatch")), "run", *options]
    groups = sorted({group.gr_name for group in grp.getgrall()}.intersection(_GROUPS))
    unit = f"""\
[Unit]
Description=Emberwatch, the Fireball Island companion
After=network.target
StartLimitIntervalSec=0

[Service]
User={user}
SupplementaryGroups={" ".join(groups)}
ExecStart={" ".join(map(_quoted, command))}
Environment={_AS_SERVICE}=1 PYTHONUNBUFFERED=1
# lgpio writes to the working directory.
RuntimeDirectory=emberwatch
WorkingDirectory=/run/emberwatch
Restart=on-failure
RestartSec=3
# The app stops its camera process itself, after it has braked the servo.
KillMode=mixed
TimeoutStopSec=20
NoNewPrivileges=yes
PrivateTmp=yes
ProtectSystem=full

[Install]
WantedBy=multi-user.target
"""
    power = f"""\
// Lets Emberwatch shut the machine down from a paired tablet.
polkit.addRule(function (action, subject) {{
  var wanted = ["org.freedesktop.login1.power-off", "org.freedesktop.login1.power-off-multiple-sessions"];
  if (subject.user == "{user}" && wanted.indexOf(action.id) >= 0) return polkit.Result.YES;
}});
"""
    modem = "# Keeps ModemManager from taking Vul-Kar's controller for a modem.\n" + "".join(
        f'ATTRS{{idVendor}}=="{maker:04x}", ATTRS{{idProduct}}=="{product:04x}", ENV{{ID_MM_DEVICE_IGNORE}}="1"\n'
        for maker, product in sorted(USB_IDS)
    )
    return {UNIT: unit, POWER_RULE: power, MODEM_RULE: modem}


def is_service() -> bool:
    return os.environ.get(_AS_SERVICE) == "1"


def can_shut_down() -> bool:
    return is_service()


def shut_down() -> None:
    """systemd then stops the service in the usual way."""
    if not can_shut_down():
        raise Malformed("Emberwatch shuts a machine down only when it runs as its service. See `emberwatch service`.")
    try:
        done = subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"], capture_output=True, text=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Malformed(f"The Pi did not shut down: {error}") from error
    if done.returncode > 0:  # being killed on the way down is no failure
        raise Malformed(f"The Pi refused to shut down ({done.stderr.strip()}). Run `emberwatch service` again.")
