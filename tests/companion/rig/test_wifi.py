"""The hotspot and joining a network, against a stand-in for nmcli: no radio has been tried."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.games.errors import Malformed
from companion.system import wifi as module
from companion.system.wifi import ALONE_SECONDS, HOTSPOT, UNUSED_SECONDS, Wifi
from companion.web.network import network_pages
from companion.web.shell import make_shell
from tests.waiting import until

CABIN = "Cabin: <b>2</b>"


@pytest.fixture
def wifi(tmp_path, stand_in, monkeypatch):
    (tmp_path / "profiles").mkdir()
    (tmp_path / "air").write_text("Cabin\\: <b>2</b>:40:WPA2:firewood\nCafe:70::\n:90:WPA2:x\nCafe:20::\n")
    monkeypatch.setenv("NM", str(tmp_path))
    monkeypatch.setenv("EMBERWATCH_SERVICE", "1")
    monkeypatch.setattr(module, "ANSWER_SECONDS", 0.01)
    stand_in("nmcli", Path(__file__).with_name("nmcli.sh").read_text())
    stand_in("iw")
    return Wifi()


def test_the_hotspot_opens_when_alone_stays_while_in_use_and_then_lets_known_networks_back(wifi, stand_in):
    def profile_at(*times):
        for now in times:
            wifi.look(now)
        return wifi.radio().profile

    assert profile_at(0, ALONE_SECONDS - 1) == ""
    assert profile_at(ALONE_SECONDS) == HOTSPOT
    assert [network.name for network in wifi.in_range()] == ["Cafe", CABIN]
    assert Wifi().hotspot() == wifi.hotspot()
    stand_in("iw", "echo Station 02:00:00:00:00:01")
    assert profile_at(1000, 9000) == HOTSPOT
    stand_in("iw")
    assert profile_at(9001, 9000 + UNUSED_SECONDS) == HOTSPOT
    assert profile_at(9001 + UNUSED_SECONDS) == ""

    wifi.join("Cafe", "")
    until(lambda: not wifi.joining)
    assert profile_at(20_000, 30_000) == "Cafe (Emberwatch)"


def test_a_tablet_joins_the_pi_to_a_network_and_a_wrong_password_leaves_it_reachable(wifi, page, serve, tmp_path):
    for now in (0, ALONE_SECONDS):
        wifi.look(now)
    app = make_shell()
    app.register_blueprint(network_pages(wifi))
    page.goto(serve(app) + "/network")
    expect(page.locator("#wifi")).to_contain_text(wifi.hotspot().password)
    for password, outcome in (("firewod!", "The password was not accepted"), ("firewood", f"The Pi is on {CABIN}")):
        assert wifi.radio().profile == HOTSPOT
        page.get_by_role("button", name=CABIN).tap()
        page.get_by_label("Password").fill(password)
        page.get_by_role("button", name="Join", exact=True).tap()
        expect(page.locator("#wifi")).to_contain_text(outcome)
    assert len(list(tmp_path.glob("profiles/*"))) == 2


def test_bad_input_changes_nothing_and_only_the_service_touches_the_network(wifi, stand_in, monkeypatch):
    calls = stand_in("iw")
    for name, password in (("", "firewood"), ("é" * 17, "firewood"), ("Cabin", "short"), ("a\nb", "")):
        with pytest.raises(Malformed, match="characters"):
            wifi.join(name, password)
    monkeypatch.delenv("EMBERWATCH_SERVICE")
    app = make_shell()
    app.register_blueprint(network_pages(wifi))
    assert "only when it runs as" in app.test_client().get("/api/network").json["unavailable"]
    assert app.test_client().post("/api/network/join", json={"name": "Cafe"}).status_code == 400
    assert calls() == []
