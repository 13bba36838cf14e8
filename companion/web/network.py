"""The page that shows the Pi's hotspot, and joins the Pi to another Wi-Fi network."""

from dataclasses import asdict

from flask import Blueprint, render_template
from pydantic import Field

from companion.games.errors import Malformed
from companion.games.game import Json, Record
from companion.system import network
from companion.system.wifi import HOTSPOT, HOTSPOT_ADDRESS, Wifi, is_managed
from companion.web.shell import body

_NOT_MANAGED = "Emberwatch looks after the Wi-Fi only when it runs as the Pi's service, with NetworkManager."


class _Join(Record):
    name: str = Field(max_length=100)
    password: str = Field("", max_length=100, description="Empty for an open network.")


def network_pages(wifi: Wifi) -> Blueprint:
    pages = Blueprint("network", __name__)

    @pages.get("/network")
    def page() -> str:
        return render_template("network.html")

    @pages.get("/api/network")
    def state() -> Json:
        """The Pi's Wi-Fi, the networks in range, and its hotspot's name and password."""
        from segno.helpers import make_wifi

        if not is_managed() or not (radio := wifi.radio()):
            return {"unavailable": "This machine has no Wi-Fi." if is_managed() else _NOT_MANAGED}
        hotspot = wifi.hotspot()
        code = make_wifi(hotspot.name, hotspot.password, "WPA").svg_data_uri(scale=5, light="white")
        return {
            "on": radio.profile if radio.state == "connected" and radio.profile != HOTSPOT else None,
            "hotspot": {
                "open": radio.profile == HOTSPOT,
                "name": hotspot.name,
                "password": hotspot.password,
                "address": HOTSPOT_ADDRESS,
                "qr": code,
            },
            "host": network.local_name(),
            "in_range": [asdict(each) for each in wifi.in_range()],
            "joining": wifi.joining,
            "problem": wifi.problem,
        }

    @pages.post("/api/network/join")
    def join() -> Json:
        """Joins the Pi to a Wi-Fi network, just after answering. If that fails, it goes back."""
        asked = body(_Join)
        if not is_managed():
            raise Malformed(_NOT_MANAGED)
        wifi.join(asked.name, asked.password)
        return {"ok": True}

    return pages
