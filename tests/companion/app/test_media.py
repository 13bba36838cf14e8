"""Which falls get a replay, and which replays count."""

import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.app.station import Station
from companion.catalog import find_entry
from companion.games.game import Option
from companion.referee.question import Question
from companion.storage.video import encode_within
from companion.web.app import make_app
from tests.companion.storage.test_replays import FRAMES
from vision.island.observation import Observation, Sighting

PICTURE = FRAMES[0].jpeg


@pytest.fixture
def table(tmp_path):
    with closing(Station(tmp_path)) as station:
        station.session.start("curse", find_entry("curse").practice.setup(3), with_map=False)
        match, media = station.session.match, station.media
        match.act([{"type": "begin"}])
        for _ in range(2):
            match.act([{"type": "end_turn", "anyway": True}])
        victim = next(iter(match.state.figures))
        seen = Observation(figures={victim: Sighting("fallen", True, at=(160, 270))})

        def film(focus, most_bytes):
            return encode_within([(frame.jpeg, frame.at) for frame in FRAMES], focus, most_bytes)

        eye = SimpleNamespace(observation=seen, latest=lambda: PICTURE, film=film)

        def follow(question=None):
            play = SimpleNamespace(match=match, question=question, in_still=lambda point: point)
            if title := media.follow(play, eye, PICTURE):
                media.keep_replay(match.id, title, eye)
            return media.replays_of(match.id)

        yield station, follow, [{"type": "fall", "figure": victim, "anyway": True}]


def test_a_fall_is_filmed_once_with_its_place_and_is_in_the_reel_while_it_stands(table):
    station, follow, fall = table
    match, client = station.session.match, make_app(station).test_client()
    assert follow() == []
    match.act(fall, "camera")
    (replay,) = follow()
    assert (replay.kind, replay.entry, replay.focus) == ("fall", match.revision, (0.25, 0.75, 0.4))
    match.undo()
    assert (follow(), client.get(f"/api/replays/reel/{match.id}.mp4").status_code) == ([replay], 404)
    match.redo()
    assert follow() == station.media.highlights(match) == [replay]


def test_a_fall_in_question_is_filmed_at_once_and_counts_when_it_is_confirmed(table):
    station, follow, fall = table
    match, question = station.session.match, Question("Did someone fall?", [Option("Yes", fall)], at=(320, 90))
    (asked,) = follow(question)
    assert (follow(question), asked.focus, station.media.highlights(match)) == ([asked], (0.5, 0.25, 0.4), [])
    match.act(fall)
    (confirmed,) = follow()
    assert (confirmed.id, confirmed.entry, confirmed.title != asked.title) == (asked.id, match.revision, True)
    assert station.media.highlights(match) == [confirmed]


def test_closing_waits_for_a_replay_that_is_being_kept(table, monkeypatch):
    station, _, fall = table
    kept = []
    monkeypatch.setattr(station.media, "follow", lambda *_: "A fall")
    monkeypatch.setattr(station.media, "keep_replay", lambda *_: (time.sleep(0.5), kept.append(True)))
    with station.session.playing() as play:
        play.act(fall)
    station.bridge.close()
    assert kept
