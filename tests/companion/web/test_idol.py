"""Teaching Vul-Kar his facings from the tablet."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.app.station import Station
from companion.vulkar.idol import Idol
from companion.vulkar.teaching import Teaching
from companion.web.app import make_app
from companion.web.idol import idol_pages
from companion.web.shell import make_shell
from tests.support.curse import setup

pytest_plugins = ["tests.emulator"]


def app_for(idol):
    app = make_shell()
    app.register_blueprint(idol_pages(idol))
    return app


def test_facings_are_taught_by_jogging_and_then_followed(page, serve, emulator, tmp_path):
    def tap(*names):
        for name in names:
            page.get_by_role("button", name=name, exact=True).tap()

    with closing(Idol(emulator.port, tmp_path, lambda: None)) as idol:
        page.goto(serve(app_for(idol)) + "/vulkar")
        tap("On", "Back", "Back a little", "He faces the helipad")
        emulator.wait_for(1445)
        tap("He faces the next notch")
        expect(page.get_by_role("alert")).to_contain_text("already marked")
        tap("On", "He faces the next notch", "Undo the last", "On a little", "He faces the next notch")
        tap("On", "He faces the next notch", "Stop")
        expect(page.get_by_role("button", name="On", exact=True)).to_be_disabled()
        page.reload()
        tap("Resume", "Save 3 facings")
        expect(page.locator("#taught")).to_contain_text("He knows 3 facings")
        expect(page.get_by_role("alert")).to_have_text("Saved. Vul-Kar knows 3 facings.")
        tap("Back", "He faces the helipad")
        emulator.wait_for(1500)
        expect(page.locator("#mark")).to_have_text("He faces the next notch")
        idol.stop_jogging()  # as when the page is left
        assert (emulator.wait_for(1445), idol.lesson) == (pytest.approx(1445, abs=1), Teaching(None, (1500,)))
        emulator.unplug()
        expect(page.get_by_role("button", name="On", exact=True)).to_be_disabled()
        emulator.plug()

    with closing(Idol(emulator.port, tmp_path, lambda: None)) as idol:
        idol.follow(4)
        assert idol.wait(60)
        assert (idol.facings, emulator.wait_for(1500)) == (3, pytest.approx(1500, abs=0.5))


def test_the_game_page_asks_before_he_moves_and_takes_the_answer(page, serve, emulator, tmp_path):
    (tmp_path / "vulkar.json").write_text('{"format": 1, "pulses": [1400, 1450, 1500, 1550]}')
    (tmp_path / "vulkar-position.json").write_text('{"pulse": 1500, "unsure": true}')
    with closing(Station(tmp_path, serial=emulator.port)) as station:
        station.session.start("curse", setup(), with_map=False)
        station.idol.hold(True)
        page.goto(serve(make_app(station)))
        for name in ("Yes, he was turned", "1 clockwise", "Turn anyway"):
            assert emulator.pulses == []
            page.get_by_role("button", name=name, exact=True).tap()
        emulator.wait_for(1400)
        assert emulator.pulses[0].width == pytest.approx(1450, abs=1)


@pytest.mark.parametrize(
    ("path", "sent", "status", "cause"),
    [
        ("jog", {"json": {"by": 5000}}, 400, "must be 200 or less"),
        ("jog", {"json": {"by": 5}}, 400, "No controller is connected"),
        ("here", {"json": {"facing": 1}}, 400, "No controller is connected"),
        ("here", {"json": {"facing": "north"}}, 400, "must be a whole number"),
        ("save", {"json": {}}, 400, "Mark the helipad"),
        ("resume", {"data": "from a form"}, 415, "Send JSON"),
        ("dance", {"json": {}}, 404, "no such action"),
    ],
)
def test_a_bad_request_is_named_and_changes_nothing(tmp_path, path, sent, status, cause):
    idol = Idol(None, tmp_path, lambda: None)
    answer = app_for(idol).test_client().post(f"/vulkar/{path}", **sent)
    assert answer.status_code == status
    assert cause in answer.json["error"]
    assert (idol.lesson, list(tmp_path.iterdir())) == (Teaching(None, ()), [])
