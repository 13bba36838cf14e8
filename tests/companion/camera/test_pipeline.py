"""The work for each frame, in this process and on a simulated clock."""

import itertools
import json
import random

import cv2
import numpy as np
import pytest

from companion.camera import FED, EyeStatus, Pipeline, Places
from companion.camera.inline import InlineEye
from companion.practice.campfire.blocks import Block
from companion.practice.campfire.table import CampfireTable, write_scene
from companion.practice.piles import DrawnPiles, Face, photo
from tests.vision.island.film import OUTLINE, ColourReader, Film, Table
from tests.vision.test_health import grey
from vision.cards.reader import CardReader
from vision.errors import VisionError
from vision.health import ADVICE
from vision.images import decode, encode

RUN, LEAP = Face("Run", 4), Face("Leap", 7)


class CardTable:
    def __init__(self):
        self.piles = DrawnPiles(["discard"], random.Random(1))
        self.places = Places((1520, 720), self.piles.places)

    def photograph(self):
        picture = np.full((720, 1520, 3), (84, 116, 150), np.uint8)
        self.piles.draw(picture)
        return encode(picture)


def filming(sight, table):
    clock = itertools.count(0, 0.25)

    def rest():
        jpeg = table.photograph()
        return [sight.feed(jpeg, next(clock)) for _ in range(7)]

    return rest


def test_cards_are_watched_with_no_board_and_follow_the_deck():
    table, sight = CardTable(), Pipeline(None)
    rest = filming(sight, table)

    def play(face):
        table.piles.drop("discard", face)
        return [(card.place, card.name) for seen in rest() for card in seen.cards]

    sight.watch_cards(table.places)
    (notice,) = sight.know_cards({"run": [photo(RUN)], "smudge": [b"text"]})
    assert notice == 'A photo of the card "smudge" cannot be used. It is not a readable image.'
    assert {seen.activity for seen in rest()} == {"preview"}
    assert play(RUN) == [("discard", "run")]
    assert play(LEAP) == [("discard", None)]
    assert sight.know_cards({"leap": [photo(LEAP)]}) == []
    assert play(RUN) == [("discard", None)]
    assert play(LEAP) == [("discard", "leap")]
    assert len({frame.jpeg for frame in sight.clip()}) > 1
    sight.watch_cards(None)
    assert play(RUN) == []


def test_only_what_changed_in_the_deck_is_taught(monkeypatch):
    calls, sight = [], Pipeline(None)
    monkeypatch.setattr(CardReader, "teach", lambda _, name, image: calls.append(f"teach {name}"))
    monkeypatch.setattr(CardReader, "forget", lambda _, name: calls.append(f"forget {name}"))
    one, other = photo(RUN), photo(LEAP)
    for deck, expected in (
        ({"a": [one], "b": [one]}, ["teach a", "teach b"]),
        ({"a": [one], "b": [one, other]}, ["teach b"]),
        ({"b": [other]}, ["forget a", "forget b", "teach b"]),
    ):
        calls.clear()
        sight.know_cards(deck)
        assert calls == expected


def test_a_place_that_cannot_be_watched_is_a_notice_and_a_bad_frame_an_error():
    sight = Pipeline(None)
    sight.watch_cards(Places((1520, 720), {"discard": [(0, 0), (5, 0), (5, 5), (0, 5)]}))
    assert "too small" in sight.feed(CardTable().photograph(), 0).notice
    sight.watch_cards(Places((960, 720), CardTable().places.outlines))
    assert "another shape" in sight.feed(CardTable().photograph(), 0.5).notice
    with pytest.raises(VisionError, match="not a readable image"):
        sight.feed(b"text", 1)


def test_a_campfire_is_known_by_its_scene_and_a_fall_can_be_overruled(tmp_path):
    write_scene(tmp_path)
    table, sight = CampfireTable(), Pipeline(tmp_path)
    rest = filming(sight, table)

    def states():
        return [seen.observation.state for seen in rest() if seen.observation]

    sight.expect({"red": ["s1"]})
    assert states() == ["standing"]
    table.fallen.append(Block("red", 30, -16))
    assert states() == ["fallen"]
    sight.overrule()
    assert states() == ["standing"]
    with pytest.raises(VisionError, match="no saved island"):
        sight.place([(0, 0)] * 4)


@pytest.mark.parametrize("trouble", ["dark", "grey", "out_of_focus"])
def test_trouble_is_named_within_three_seconds_and_nothing_stays_sure_until_it_is_over(tmp_path, trouble):
    sound = Table().photograph()
    (tmp_path / "empty.jpg").write_bytes(sound)
    (tmp_path / "setup.json").write_text(json.dumps({"empty": "empty.jpg", "outline": OUTLINE}))
    spoil = {"dark": lambda image: image // 64, "grey": grey, "out_of_focus": lambda image: cv2.blur(image, (9, 9))}
    spoilt, seen, clock = encode(spoil[trouble](decode(sound))), [], itertools.count(0, 0.1)
    eye = InlineEye(lambda observation, _: seen.append(observation), lambda: None, load=lambda _: ColourReader())
    eye.watch(FED, tmp_path)

    def show(jpeg, seconds):
        seen.clear()
        return {eye.feed(jpeg, at=next(clock)) or eye.status.activity for _ in range(round(10 * seconds))}

    show(sound, 6)
    assert "fault" not in show(spoilt, 0.7) | show(sound, 6), "someone passed the lens"
    assert eye.observation.figures["pink"].sure
    show(spoilt, 3)
    assert (eye.status, seen) == (EyeStatus("fault", ADVICE[trouble], trouble), [])
    assert not eye.observation.figures["pink"].sure
    show(sound, 2)
    assert (eye.status, seen[-1].figures["pink"].sure) == (EyeStatus("still"), True)


@pytest.mark.parametrize("turning", [False, True])
def test_a_glint_that_travels_is_no_marble_while_the_servo_turns_him(tmp_path, turning):
    film = Film(15)
    film.watcher = Pipeline(tmp_path, load=lambda _: ColourReader())
    film.roll(1)
    film.cut()
    film.watcher.idol_turns(turning)
    film.slide("marble", (400, 60), (265, 140), 0.6)
    film.watcher.idol_turns(False)
    film.table.marble = None
    film.roll(1)
    assert [seen.marble for seen in film.cut()[1]] == [not turning]
