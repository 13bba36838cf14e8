"""Checks every request before any route sees it: the host name, the origin, and the device's key."""

import socket
from collections.abc import Collection
from ipaddress import ip_address
from itertools import takewhile
from urllib.parse import quote, urlsplit

from flask import Flask, Response, g, redirect, request
from flask.typing import ResponseReturnValue

from companion.system.pairing import Device, Pairing
from companion.web.shell import refusal

COOKIE = "emberwatch-key"
# Whatever is not named here needs pairing, so a new route is closed unless someone opens it.
OPEN_ENDPOINTS = frozenset({"health", "static", "pairing.page", "pairing.pair"})
_COOKIE_SECONDS = 400 * 86400  # the longest that browsers allow
_HOME_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".internal", ".localdomain")


def own_names() -> set[str]:
    full = socket.gethostname().lower()
    return {"localhost", full, *(full.partition(".")[0] + domain for domain in _HOME_DOMAINS)}


def _is_ours(host: str, names: Collection[str]) -> bool:
    """A foreign site can point its own name at this machine, but cannot make a bare address its own."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        return name in names or bool(ip_address(name))
    except ValueError:
        return False


def _from_elsewhere() -> bool:
    """A link from elsewhere may open a page. Pictures carry no Origin, and plain http no Sec-Fetch-Site."""
    source = request.headers.get("Origin")
    if source is None and (request.method != "GET" or request.path.startswith("/api/")):
        source = request.headers.get("Referer")
    try:
        return source is not None and urlsplit(source).netloc.lower() != request.host.lower()
    except ValueError:
        return True


def this_device() -> Device | None:
    device: Device | None = g.get("device")
    return device


def hand_over_key(response: Response, key: str) -> Response:
    response.set_cookie(COOKIE, key, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def guard_access(app: Flask, pairing: Pairing, more_names: Collection[str] = ()) -> None:
    names = own_names() | {name.strip().lower() for name in more_names}

    def check() -> ResponseReturnValue | None:
        if not _is_ours(request.host, names):
            advice = "Use the address that it printed, or start it with --allow-host and that name."
            return refusal("host", f"Emberwatch does not answer to the name {request.host!r}. {advice}", 403)
        if _from_elsewhere():
            return refusal("origin", "Emberwatch takes no requests from other sites' pages.", 403)
        bearer = request.authorization
        g.key = bearer.token if bearer and bearer.type == "bearer" else request.cookies.get(COOKIE)
        g.device = pairing.device(g.key)
        if g.device or request.endpoint in OPEN_ENDPOINTS:
            return None
        if request.method == "GET" and not request.path.startswith("/api/") and _wants_a_page():
            return redirect("/pair" if request.path == "/" else f"/pair?then={quote(request.path)}")
        problem, status = refusal("unpaired", "This device is not paired. Open /pair to pair it.", 401)
        return problem, status, {"WWW-Authenticate": "Bearer"}

    app.before_request_funcs.setdefault(None, []).insert(0, check)

    @app.after_request
    def see_out(response: Response) -> Response:
        key = g.get("key")
        if this_device() and response.mimetype == "text/event-stream":
            response.response = takewhile(lambda _: pairing.device(key), response.iter_encoded())
        elif this_device() and response.mimetype == "text/html" and key == request.cookies.get(COOKIE):
            hand_over_key(response, key)  # so that it never lapses on a device that is in use
        return response


def _wants_a_page() -> bool:
    return request.path == "/" or "text/html" in request.headers.get("Accept", "")
