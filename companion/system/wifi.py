"""The Pi's own hotspot for when no known network is in range, and joining another network from a tablet."""

import logging
import secrets
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

from companion.games.errors import Malformed
from companion.system import nmcli
from companion.system.nmcli import Device, Network
from companion.system.service import is_service

log = logging.getLogger(__name__)

HOTSPOT = "emberwatch-hotspot"  # NetworkManager keeps this profile, and with it the password
HOTSPOT_ADDRESS = "10.42.0.1"
LOOK_SECONDS = 15.0
ALONE_SECONDS = 60  # without a network, before the hotspot opens
UNUSED_SECONDS = 300  # with nobody on the hotspot, before known networks get another chance
ANSWER_SECONDS = 2.0  # for the page's answer to leave by the old network
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that looks like another


@dataclass(frozen=True)
class Hotspot:
    """What a tablet needs to join the Pi's own network."""

    name: str
    password: str
    profile: str


def is_managed() -> bool:
    """Only the service touches the network, so that a laptop never turns into a hotspot."""
    return is_service() and shutil.which("nmcli") is not None


def saved_hotspot() -> Hotspot | None:
    for profile in nmcli.profiles(HOTSPOT):
        name = nmcli.run(
            "--escape", "no", "--get-values", "802-11-wireless.ssid", "connection", "show", "uuid", profile
        )
        return Hotspot(name.strip("\n"), nmcli.password_of(profile), profile)
    return None


def _hotspot() -> Hotspot:
    """Made on first use, with a password that no other Pi has."""
    if saved := saved_hotspot():
        return saved
    name, password = socket.gethostname().partition(".")[0][:32], "".join(secrets.choice(_LETTERS) for _ in range(10))
    settings = {"connection.autoconnect": "no", "wifi.ssid": name, "wifi.mode": "ap", "wifi.band": "bg"}
    settings |= {"ipv4.method": "shared", "ipv4.addresses": f"{HOTSPOT_ADDRESS}/24", "ipv6.method": "disabled"}
    # Plain WPA2, which every tablet and every Pi's radio can do.
    security = {"key-mgmt": "wpa-psk", "proto": "rsn", "pairwise": "ccmp", "group": "ccmp", "pmf": "disable"}
    settings |= {f"wifi-sec.{key}": value for key, value in (security | {"psk": password}).items()}
    return Hotspot(name, password, nmcli.add_profile(HOTSPOT, settings))


def _is_in_use(radio: Device) -> bool:
    """In doubt it is: closing the hotspot would end a game."""
    try:
        done = subprocess.run(["iw", "dev", radio.name, "station", "dump"], capture_output=True)
    except OSError:
        return True
    return bool(done.returncode or done.stdout.strip())


class Wifi:
    """Keeps the Pi reachable. `start` runs `look` on a thread; the other methods may be called from any."""

    def __init__(self) -> None:
        self.problem = ""  # why the last join, or the hotspot, failed
        self.joining: str | None = None
        self._in_range: list[Network] = []
        self._changing = threading.Lock()
        self._closed = threading.Event()
        self._since: float | None = None  # when the Pi was left alone, with or without its hotspot
        self._hotspot: Hotspot | None = None

    def start(self) -> None:
        if is_managed():
            threading.Thread(target=self._keep_looking, name="wifi", daemon=True).start()

    def close(self) -> None:
        self._closed.set()

    def radio(self) -> Device | None:
        return next((device for device in nmcli.devices() if device.kind == "wifi"), None)

    def hotspot(self) -> Hotspot:
        self._hotspot = self._hotspot or _hotspot()
        return self._hotspot

    def in_range(self) -> list[Network]:
        """A radio that is a hotspot cannot scan, so then this is what it saw just before."""
        if (radio := self.radio()) and radio.profile != HOTSPOT:
            with suppress(Malformed):
                self._in_range = nmcli.scan()
        return self._in_range

    def look(self, now: float) -> None:
        with self._changing:
            devices = nmcli.devices()
            if not (radio := next((device for device in devices if device.kind == "wifi"), None)):
                return
            hotspot, is_open = self.hotspot(), radio.profile == HOTSPOT
            if _is_in_use(radio) if is_open else any(device.state == "connected" for device in devices):
                self._since = None
            elif self._since is None:
                self._since = now
            elif now - self._since >= (UNUSED_SECONDS if is_open else ALONE_SECONDS):
                self._since = now
                if is_open:
                    nmcli.down(hotspot.profile)  # NetworkManager then joins a known network by itself
                else:
                    self.in_range()
                    nmcli.up(hotspot.profile)

    def join(self, name: str, password: str) -> None:
        """Returns at once. If the network cannot be joined, the Pi goes back to where it was and sets `problem`."""
        security = next((each.security for each in self._in_range if each.name == name), None)
        if not 0 < len(name.encode()) <= 32 or not (name + password).isprintable():
            raise Malformed("A network's name has 1 to 32 characters, and neither it nor its password a line break.")
        if "802.1X" in (security or "") or "WEP" in (security or ""):
            raise Malformed(f"{name} needs a kind of login that can only be set up on the Pi, with `sudo nmtui`.")
        if (password or security) and not 8 <= len(password) <= 64:
            raise Malformed("A Wi-Fi password has 8 to 64 characters.")
        if not self._changing.acquire(timeout=ANSWER_SECONDS):
            raise Malformed("The Pi is changing its network. Try again in a minute.")
        self.joining, self.problem = name, ""
        settings = {"wifi.ssid": name, "wifi.hidden": "yes" if security is None else "no"}
        if password and security != "":
            settings |= {"wifi-sec.key-mgmt": "sae" if security == "WPA3" else "wpa-psk", "wifi-sec.psk": password}
        threading.Thread(target=self._join, args=(name, settings), name="wifi-join", daemon=True).start()

    def _join(self, name: str, settings: dict[str, str]) -> None:
        before: list[str] = []
        added = None
        try:
            time.sleep(ANSWER_SECONDS)
            radio, title = self.radio(), f"{name} (Emberwatch)"
            before, older = nmcli.profiles(radio.profile) if radio else [], nmcli.profiles(title)
            added = nmcli.add_profile(title, settings)
            nmcli.up(added)
            for profile in older:
                nmcli.delete_profile(profile)
        except Malformed as error:
            cause = "The password was not accepted." if "secrets" in str(error).lower() else error
            self.problem = f"The Pi could not join {name}. {cause}"
            if added:
                nmcli.delete_profile(added)
                with suppress(Malformed):  # the hotspot then opens as usual
                    for profile in before[:1]:
                        nmcli.up(profile)
        finally:
            self.joining, self._since = None, None
            self._changing.release()

    def _keep_looking(self) -> None:
        while not self._closed.is_set():
            try:
                self.look(time.monotonic())
            except Malformed as error:
                if self.problem != (problem := f"The hotspot cannot be offered. {error}"):
                    self.problem = problem
                    log.warning(problem)
            self._closed.wait(LOOK_SECONDS)
