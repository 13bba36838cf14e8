"""The rig's buttons and light in a game."""

import pytest

from companion.camera.messages import EyeStatus
from companion.catalog import CATALOG, find_entry
from companion.games.game import Option
from companion.referee.question import CardQuestion
from hardware.panel import panel
from hardware.panel.standin import StandInGpio
from tests.support.curse import setup
from tests.waiting import until

pytest_plugins = ["tests.emulator"]


@pytest.mark.parametrize("game", CATALOG)
def test_next_moves_every_game_on_and_undo_takes_it_back(rig, game):
    rig = rig()
    rig.station.session.start(game, find_entry(game).practice.setup(3), with_map=False)
    match = rig.station.session.play.match
    for count, button in ((1, "next"), (2, "next"), (1, "undo")):
        rig.tap(button)
        until(lambda count=count: len(match.done) == count or rig.station.notice_board.texts)
        assert rig.station.notice_board.texts == []


def test_next_answers_an_open_question_which_the_light_shows(rig):
    rig = rig()
    rig.station.session.start("curse", setup(), with_map=False)
    with rig.station.session.playing() as play:
        card = {"type": "play_card", "figure": "red", "card": {"move": 4}}
        play.card_question = CardQuestion(None, "Whose is it?", "action", [Option("Red's", [card])])
    rig.shows("red", "green")
    rig.tap("next")
    until(lambda: play.card_question is None)
    assert (play.match.state.turn.figure, play.match.state.turn.card.move) == ("red", 4)


def test_the_light_follows_the_camera(rig, monkeypatch):
    rig = rig()
    for activity, colour in (("still", "green"), ("hand", "blue"), ("fault", "red")):
        monkeypatch.setattr(type(rig.station.eye), "status", EyeStatus(activity))
        rig.shows(colour)


def test_a_press_that_can_do_nothing_says_why(rig):
    rig = rig()
    rig.tap("undo")
    assert until(lambda: rig.station.notice_board.texts) == ["Undo button: No game has been started."]


def test_stop_acts_at_once_though_the_game_is_busy(rig, emulator):
    rig = rig(emulator.port)
    with rig.station.session.lock:
        rig.push("stop", False)
        rig.push("stop", True)
        assert rig.station.idol.status.state == "stopped"


def test_holding_next_opens_pairing_and_ends_no_turn(rig, monkeypatch):
    monkeypatch.setattr(panel, "HOLD_SECONDS", 0.2)
    rig = rig()
    rig.station.session.start("curse", setup(), with_map=False)
    rig.push("next", False)
    rig.push("next", True)
    rig.shows("red", "green", "blue")
    rig.push("next", False)
    assert rig.pairing.device(rig.pairing.pair(None, "Tablet", "127.0.0.1"))
    assert rig.station.session.play.match.done == []


def test_pins_that_fail_give_a_notice_and_pins_turned_off_are_untouched(rig, tmp_path):
    broken = StandInGpio()
    broken.setmode = lambda mode: None
    first = rig(gpio=broken)
    assert "The rig's buttons are off. GPIO 17 does not work" in first.station.notice_board.texts[0]
    (tmp_path / "settings.json").write_text('{"pins": null}')
    assert rig().gpio.directions == {}
