"""NetworkManager, through its `nmcli` command: what is connected, what is in range, and Wi-Fi profiles."""

import csv
import os
import subprocess
import uuid
from contextlib import suppress
from dataclasses import dataclass

from companion.games.errors import Malformed

_CONNECT_SECONDS = 45


@dataclass(frozen=True)
class Device:
    """A network interface."""

    name: str
    kind: str  # "wifi" or "ethernet"
    state: str  # "connected", "disconnected", "connecting (…)" or "unavailable"
    profile: str  # the name of the one in use


@dataclass(frozen=True)
class Network:
    """A Wi-Fi network in range."""

    name: str
    signal: int  # per cent
    security: str  # such as "WPA2 WPA3"; empty for an open one


def run(*words: str) -> str:
    """Raises Malformed with what nmcli said, and never with the command, which may hold a password."""
    try:
        done = subprocess.run(
            ["nmcli", *words],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env=os.environ | {"LC_ALL": "C.UTF-8"},  # its states are translated
            timeout=_CONNECT_SECONDS + 15,
        )
    except OSError as error:
        raise Malformed(f"NetworkManager's nmcli cannot be run: {error.strerror}.") from None
    except subprocess.TimeoutExpired:
        raise Malformed("NetworkManager does not answer.") from None
    if done.returncode:
        errors = [line.removeprefix("Error: ") for line in done.stderr.splitlines() if line.startswith("Error: ")]
        raise Malformed(errors[-1] if errors else "NetworkManager refused.")
    return done.stdout


def _rows(fields: str, *words: str) -> list[list[str]]:
    lines = run("--terse", "--fields", fields, *words).splitlines()
    rows = csv.reader(lines, delimiter=":", escapechar="\\", quoting=csv.QUOTE_NONE)
    return [row for row in rows if len(row) == len(fields.split(","))]


def devices() -> list[Device]:
    rows = _rows("DEVICE,TYPE,STATE,CONNECTION", "device", "status")
    return [Device(*row) for row in rows if row[1] in ("wifi", "ethernet")]


def scan() -> list[Network]:
    """The strongest first, and each name once."""
    rows = _rows("SSID,SIGNAL,SECURITY", "device", "wifi", "list")
    found = sorted((Network(name, int(signal), security) for name, signal, security in rows if name), key=_strength)
    return sorted({network.name: network for network in found}.values(), key=_strength, reverse=True)


def _strength(network: Network) -> int:
    return network.signal


def profiles(name: str) -> list[str]:
    """The ids of the saved profiles with this name."""
    return [key for each, key in _rows("NAME,UUID", "connection", "show") if each == name]


def add_profile(name: str, settings: dict[str, str]) -> str:
    key = str(uuid.uuid4())
    pairs = (word for pair in settings.items() for word in pair)
    run("connection", "add", "type", "wifi", "con-name", name, "connection.uuid", key, *pairs)
    return key


def delete_profile(key: str) -> None:
    with suppress(Malformed):
        run("connection", "delete", "uuid", key)


def password_of(key: str) -> str:
    field = "802-11-wireless-security.psk"
    return run("--show-secrets", "--escape", "no", "--get-values", field, "connection", "show", "uuid", key).strip("\n")


def up(key: str) -> None:
    run("--wait", str(_CONNECT_SECONDS), "connection", "up", "uuid", key)


def down(key: str) -> None:
    run("connection", "down", "uuid", key)
