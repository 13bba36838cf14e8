"""Who gets in, and what the others are told."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.system.pairing import (
    BUTTON_SECONDS,
    CODE_SECONDS,
    GUESSES_A_CODE,
    GUESSES_A_MINUTE,
    NotLetIn,
    Pairing,
    TooManyGuesses,
    console_code,
)
from companion.web.site import Site
from tests.support.visitor import NEXT, Visitor


class Clock:
    now = 1000.0

    def __call__(self):
        return self.now


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def test_an_unpaired_device_reaches_no_route_but_the_open_ones(site):
    stranger, reached, views = Visitor(site, paired=False), set(), site.app.view_functions
    for endpoint in views:  # stand-ins, since one of the real routes switches the machine off
        views[endpoint] = lambda endpoint=endpoint, **_: reached.add(endpoint) or ""

    def try_every_route(visitor):
        for rule in site.app.url_map.iter_rules():
            values = {name: min(getattr(converter, "items", [1])) for name, converter in rule._converters.items()}
            for method in rule.methods:
                visitor.open(rule.build(values)[1], method=method)

    try_every_route(stranger)
    assert reached == {"health", "static", "pairing.page", "pairing.pair"}
    try_every_route(Visitor(site))
    assert reached == set(views)
    assert stranger.get("/calibrate", headers={"Accept": "text/html"}).location == "/pair?then=/calibrate"
    assert stranger.get("/api/state", headers={"Authorization": "Bearer made-up"}).json["kind"] == "unpaired"


def test_a_code_pairs_for_good_and_only_a_digest_of_the_key_is_stored(data):
    with closing(Site(data)) as site:
        code = Visitor(site).post("/api/devices/code", json={}).json["code"]
        phone = Visitor(site, paired=False)
        answer = phone.post("/api/pair", json={"code": f" {code[:3]}-{code[3:]} ", "name": "Zoë's <b>phone"})
        assert "HttpOnly" in answer.headers["Set-Cookie"]
        assert phone.get("/api/pairing/me").json["name"] == "Zoë's <b>phone"
    key, file = answer.json["key"], data / "devices.json"
    assert (key in file.read_text(), file.stat().st_mode & 0o077) == (False, 0)
    with closing(Site(data)) as site:
        script = Visitor(site, paired=False)
        assert script.get("/api/state", headers={"Authorization": f"Bearer {key}"}).status_code == 200


def test_the_link_in_the_qr_code_pairs_once(site, data):
    phone, code = Visitor(site, paired=False), console_code(data)
    assert "wrong" in phone.get(f"/pair?code={wrong(code)}").text
    assert [phone.get(f"/pair?code={code}").location for _ in range(2)] == ["/", "/"]
    assert len(phone.get("/api/devices").json["devices"]) == 1


def test_a_code_lapses_and_one_from_before_a_reboot_is_no_good(data):
    pairing = Pairing(data, clock := Clock())
    code = pairing.offer_code()
    clock.now += CODE_SECONDS - 1
    assert pairing.device(pairing.pair(code, "In time", "a"))
    clock.now += 1
    with pytest.raises(NotLetIn, match="no longer good"):
        pairing.pair(code, "Late", "a")
    code, file = console_code(data), data / "pairing-code.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"boot": "an earlier one"}))
    with pytest.raises(NotLetIn):
        Pairing(data).pair(code, "Late", "a")


def test_guesses_are_limited_for_each_address_and_for_all_together(data):
    pairing = Pairing(data, clock := Clock())
    code = pairing.offer_code()

    def guess(address):
        with pytest.raises(NotLetIn, match="wrong, or"):
            pairing.pair(wrong(code), "Guesser", address)

    for _ in range(GUESSES_A_MINUTE):
        guess("a")
    with pytest.raises(TooManyGuesses, match="60 seconds"):
        pairing.pair(code, "Guesser", "a")
    assert pairing.pair(code, "Another", "b")
    clock.now += 60
    assert pairing.pair(code, "Patient", "a")
    for address in range(GUESSES_A_CODE - GUESSES_A_MINUTE):
        guess(str(address))
    with pytest.raises(NotLetIn):
        pairing.pair(code, "Too late", "c")


def test_too_many_guesses_are_answered_with_a_time_to_wait(site):
    stranger = Visitor(site, paired=False)
    answers = [stranger.post("/api/pair", json={"code": "é" * 6}) for _ in range(GUESSES_A_MINUTE + 1)]
    assert [answer.status_code for answer in answers] == [403] * GUESSES_A_MINUTE + [429]
    assert 0 < int(answers[-1].headers["Retry-After"]) <= 60


def test_the_button_lets_one_device_in_for_a_short_while(data):
    pairing = Pairing(data, clock := Clock())

    def refused():
        with pytest.raises(NotLetIn, match="button"):
            pairing.pair(None, "Tablet", "a")

    refused()
    pairing.open_by_button()
    assert pairing.device(pairing.pair(None, "Tablet", "a"))
    refused()
    pairing.open_by_button()
    clock.now += BUTTON_SECONDS
    refused()


def test_a_removed_device_loses_its_stream_and_cannot_use_an_old_code(site, data):
    owner, guest, codes = Visitor(site), Visitor(site), [site.pairing.offer_code(), console_code(data)]
    with guest.get("/api/events") as stream:
        assert next(stream.response).startswith(b"data: ")
        left = owner.post(f"/api/devices/{guest.get('/api/pairing/me').json['id']}/remove", json={}).json["devices"]
        assert [device["this"] for device in left] == [True]
        owner.start()
        assert list(stream.response) == []
    assert guest.get("/api/camera.jpg").status_code == 401
    assert [guest.post("/api/pair", json={"code": code}).status_code for code in codes] == [403, 403]


def test_a_damaged_list_of_devices_lets_nobody_in_and_is_kept(data):
    key = Pairing(data).admit("Tablet")
    (data / "devices.json").write_text("{oops")
    with closing(Site(data)) as site:
        assert site.pairing.device(key) is None
        assert "must pair again" in Visitor(site).state["notices"][0]
    assert (data / "devices.damaged-1.json").read_text() == "{oops"


def test_only_addresses_and_this_machines_names_are_answered(data, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Pi")
    ours = ["192.168.1.20:8080", "[::1]:8080", "localhost", "pi", "PI.local:8080", "pi.local.", "games.test"]
    foreign = ["elsewhere.test", "pi.elsewhere.test", "127.0.0.1.elsewhere.test:8080", "localhost.test", "[oops"]
    with closing(Site(data, names=["Games.test"])) as site:
        visitor = Visitor(site)
        assert [
            host for host in ours + foreign if visitor.get("/health", headers={"Host": host}).json.get("ok")
        ] == ours
        assert "--allow-host" in visitor.get("/", headers={"Host": foreign[0]}).json["error"]


@pytest.mark.parametrize("header", ["Origin", "Referer"])
def test_other_sites_pages_get_nothing_even_from_a_paired_device(site, header):
    visitor = Visitor(site)
    visitor.start()
    for source in ("http://elsewhere.test", "http://localhost:81", "null"):
        assert visitor.act(NEXT, headers={header: source}).json["kind"] == "origin"
        assert visitor.get("/api/camera.jpg", headers={header: source}).json["kind"] == "origin"
    assert visitor.act(NEXT, headers={header: "http://localhost"}).json["match"]["revision"] == 1
    linked = visitor.get("/", headers={"Referer": "http://elsewhere.test/"})
    assert (linked.status_code, linked.headers["Cross-Origin-Resource-Policy"]) == (200, "same-origin")
    assert "frame-ancestors 'self'" in linked.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b" " * 2**20 + b"{}", 413, "larger than 1 MB"),
        (b"[" * 33 + b"]" * 33, 400, "32 levels"),
        (b"[" * 500_000, 400, "32 levels"),
        (b'{"game": NaN}', 400, "not a number"),
        (b'{"game": "\\ud800"}', 400, "half of a character"),
    ],
    ids=["large", "nested", "bottomless", "nan", "surrogate"],
)
def test_a_request_beyond_the_limits_is_refused_by_its_cause(site, body, status, cause):
    answer = Visitor(site).post("/api/matches", data=body, content_type="application/json")
    assert (answer.status_code, cause in answer.json["error"]) == (status, True)


def test_a_request_that_is_sent_again_gets_the_first_answer_even_while_that_is_under_way(site, monkeypatch):
    visitor, arrived = Visitor(site), threading.Semaphore(0)
    visitor.start()
    inner = site.app.wsgi_app
    monkeypatch.setattr(site.app, "wsgi_app", lambda *request: arrived.release() or inner(*request))

    def send(key):
        return visitor.post("/api/actions", json={"revision": 0, "actions": [NEXT]}, headers={"Idempotency-Key": key})

    with ThreadPoolExecutor(2) as pool:
        with site.station.session.lock:
            answers = pool.map(send, "aa")
            assert arrived.acquire(timeout=60) and arrived.acquire(timeout=60)  # noqa: PT018
        assert [answer.json["match"]["revision"] for answer in answers] == [1, 1]
    assert (send("b").json["kind"], visitor.match["revision"]) == ("stale", 1)


def test_a_device_keeps_its_new_name_and_its_key(site, data):
    visitor = Visitor(site)
    device = visitor.get("/api/pairing/me").json["id"]
    visitor.post(f"/api/devices/{device}/rename", json={"name": " <b>Kitchen</b> "})
    assert visitor.get("/api/pairing/me").json["name"] == "<b>Kitchen</b>"
    assert [each.name for each in Pairing(data).devices] == ["<b>Kitchen</b>"]
