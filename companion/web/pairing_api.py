"""Pairing a device, and listing and removing those that are paired."""

import re
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from pydantic import Field

from companion.games.game import Json, Name, Record
from companion.system import network
from companion.system.pairing import CODE_SECONDS, NotLetIn, Pairing, TooManyGuesses
from companion.web.access import hand_over_key, this_device
from companion.web.shell import body, refusal

_KINDS = ("iPad", "iPhone", "Android", "CrOS", "Windows", "Macintosh", "TV", "Linux")
_KIND_NAMES = {"CrOS": "Chromebook", "Macintosh": "iPad or Mac"}  # an iPad's Safari says that it is a Mac


class _Pair(Record):
    code: str | None = Field(None, max_length=40, description="Left out after a press of the button.")
    name: Name | None = None


class _Rename(Record):
    name: Name


def _guess_name() -> str:
    kind = next((kind for kind in _KINDS if kind in request.user_agent.string), "Device")
    return _KIND_NAMES.get(kind, kind)


def address_for_others() -> str:
    """A page that is open on this machine's own screen has an address that no other device can use."""
    here = urlsplit(request.host_url)
    if here.hostname in ("localhost", "127.0.0.1", "::1") and request.environ["SERVER_NAME"] in ("0.0.0.0", "::"):
        return f"{here.scheme}://{network.hosts('0.0.0.0')[0]}:{here.port or 80}"
    return request.host_url.removesuffix("/")


def pairing_routes(pairing: Pairing) -> Blueprint:
    api = Blueprint("pairing", __name__)

    def let_in(code: str | None, name: str | None) -> str:
        return pairing.pair(code, name or _guess_name(), request.remote_addr or "")

    @api.get("/pair")
    def page() -> ResponseReturnValue:
        """With `code`, this is the link in the QR code. `then` is the page to go on to."""
        then = then if re.fullmatch(r"/\w+", then := request.args.get("then", ""), re.ASCII) else "/"
        if this_device():
            return redirect(then)
        if not (code := request.args.get("code")):
            return render_template("pair.html", name=_guess_name())
        try:
            return hand_over_key(Response(status=302, headers={"Location": then}), let_in(code, None))
        except NotLetIn as error:
            status = 429 if isinstance(error, TooManyGuesses) else 403
            return render_template("pair.html", name=_guess_name(), problem=str(error)), status

    @api.post("/api/pair")
    def pair() -> Response:
        """Pairs the device that asks, and gives its `key`, as a cookie too."""
        asked = body(_Pair)
        key = let_in(asked.code, asked.name)
        return hand_over_key(jsonify(key=key), key)

    @api.get("/devices")
    def devices_page() -> str:
        return render_template("devices.html")

    @api.get("/api/pairing/me")
    def me() -> Json:
        """The device that asks."""
        device = this_device()
        assert device
        return device.model_dump(exclude={"key_sha256"})

    @api.get("/api/devices")
    def devices() -> Json:
        """The paired devices."""
        listed = [each.model_dump(exclude={"key_sha256"}) | {"this": each == this_device()} for each in pairing.devices]
        return {"devices": listed}

    @api.post("/api/devices/code")
    def offer() -> Json:
        """A new code for pairing other devices, with its link and QR code."""
        body(Record)
        code, address = pairing.offer_code(), address_for_others()
        link = f"{address}/pair?code={code}"
        picture = segno.make(link).svg_data_uri(scale=8, light="white")
        return {"code": code, "address": address, "link": link, "qr": picture, "seconds": CODE_SECONDS}

    @api.post("/api/devices/<device>/remove")
    def remove(device: str) -> Json:
        """Shuts a device out at once, and withdraws every code."""
        body(Record)
        pairing.remove(device)
        return devices()

    @api.post("/api/devices/<device>/rename")
    def rename(device: str) -> Json:
        """Gives a device another name."""
        pairing.rename(device, body(_Rename).name)
        return devices()

    @api.errorhandler(NotLetIn)
    def not_let_in(error: NotLetIn) -> ResponseReturnValue:
        if isinstance(error, TooManyGuesses):
            return *refusal("too_many_guesses", str(error), 429), {"Retry-After": str(error.seconds)}
        return refusal("not_let_in", str(error), 403)

    return api
