"""What makes a Pi an appliance: the start-up service, the rules that go with it, and shutting down."""

import grp
import json
import os
import pwd
import re
import shlex
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from companion.games.errors import Malformed
from hardware.controller.ports import USB_IDS

UNIT = Path("etc/systemd/system/emberwatch.service")
POWER_RULE = Path("etc/polkit-1/rules.d/50-emberwatch.rules")
MODEM_RULE = Path("etc/udev/rules.d/70-emberwatch.rules")
WIFI_RULE = Path("etc/NetworkManager/conf.d/50-emberwatch.conf")
INSTALLED = (UNIT, POWER_RULE, MODEM_RULE, WIFI_RULE)
_NETWORK_ACTIONS = ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
_GROUPS = ("dialout", "gpio", "video")
_AS_SERVICE = "EMBERWATCH_SERVICE"  # only the unit sets it, so no tablet switches somebody's laptop off


def _quoted(word: str) -> str:
    """As systemd reads a command line, which is not quite as a shell does."""
    if not word.isprintable():
        raise Malformed(f"{word!r} cannot go into a service's command line.")
    for special, plain in (("\\", "\\\\"), ('"', '\\"'), ("%", "%%"), ("$", "$$")):
        word = word.replace(special, plain)
    return f'"{word}"'


def program() -> Path:
    return Path(sysconfig.get_path("scripts"), "emberwatch")


def installed_options(root: Path = Path("/")) -> list[str] | None:
    """What the service passes to `emberwatch run`. None if there is no service, or it runs another installation."""
    unit = (root / UNIT).read_text() if (root / UNIT).exists() else ""
    if not (line := re.search(r"^ExecStart=(.*)", unit, re.MULTILINE)):
        return None
    command = [word.replace("%%", "%").replace("$$", "$") for word in shlex.split(line[1])]
    if command[:2] != [str(program()), "run"]:
        return None
    if f"User={pwd.getpwuid(os.geteuid()).pw_name}" not in unit.splitlines():
        raise Malformed("The service runs as another user. Run this as that user, without sudo.")
    return command[2:]


def as_root(*command: str | Path) -> None:
    words = [*([] if os.geteuid() == 0 else ["sudo"]), *map(str, command)]
    try:
        failed = subprocess.run(words).returncode
    except OSError as error:
        raise Malformed(f"Cannot run {words[0]}: {error.strerror}.") from error
    if failed:
        raise Malformed(f"`{' '.join(words)}` failed.")


def files(user: str, options: Sequence[str]) -> dict[Path, str]:
    """Each file's place below the root, and its text."""
    command = [str(program()), "run", *options]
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
    actions = ["login1.power-off", "login1.power-off-multiple-sessions"]
    actions += [f"NetworkManager.{action}" for action in _NETWORK_ACTIONS]
    power = f"""\
// Lets Emberwatch offer a hotspot, and lets a paired tablet join another network and shut the machine down.
polkit.addRule(function (action, subject) {{
  var wanted = {json.dumps([f"org.freedesktop.{action}" for action in actions])};
  if (subject.user == "{user}" && wanted.indexOf(action.id) >= 0) return polkit.Result.YES;
}});
"""
    modem = "# Keeps ModemManager from taking Vul-Kar's controller for a modem.\n" + "".join(
        f'ATTRS{{idVendor}}=="{maker:04x}", ATTRS{{idProduct}}=="{product:04x}", ENV{{ID_MM_DEVICE_IGNORE}}="1"\n'
        for maker, product in sorted(USB_IDS)
    )
    wifi = "# Turns Wi-Fi power saving off: a dozing radio misses the questions for its .local name.\n"
    wifi += "[connection-emberwatch]\nwifi.powersave=2\n"
    return {UNIT: unit, POWER_RULE: power, MODEM_RULE: modem, WIFI_RULE: wifi}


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
