"""Everything that the game page shows, as one JSON document."""

import math
from dataclasses import asdict

from companion.app.station import Station
from companion.games.game import Json, Option
from companion.games.island.board import Point
from companion.match.match import Match
from companion.referee.island.play import IslandPlay
from companion.referee.play import Play
from companion.storage.replays import Replay
from companion.web.doubts import doubts
from companion.web.referee_state import referee_state
from vision.campfire.observation import FireObservation

_STORY_LINES = 6
_RECENT_STEPS = 12


def _labels(options: list[Option]) -> list[Json]:
    return [{"label": option.label, "colour": option.colour} for option in options]


def _in_still(play: Play, point: Point | None) -> Point | None:
    return point and play.in_still(point)


def _question(play: Play) -> Json | None:
    if not (question := play.question):
        return None
    return {
        "number": play.question_number,
        "text": question.text,
        "options": _labels(question.options),
        "at": _in_still(play, question.at),
        "step": play.camera.step,
    }


def _card_question(play: Play) -> Json | None:
    if not (question := play.card_question):
        return None
    return {
        "text": question.text,
        "kind": question.kind,
        "options": _labels(question.options),
        "counted": question.counted,
    }


def _island(station: Station, play: IslandPlay) -> Json:
    board, seen, bump = play.match.state.board, play.referee.seen, play.bump
    back = bump.back(seen) if bump and seen else {}
    marks = bump and [
        {"figure": colour, "pose": was.pose, "at": _in_still(play, was.on_board), "back": back.get(colour, False)}
        for colour, was in bump.stood.items()
    ]
    return {
        "board": board and board.model_dump(),
        "map_fits": station.bridge.map_fits,
        "bump": marks,
        "differs": bool(not play.question and not bump and play.differences()),
        "seen": seen and {colour: sighting.on_board for colour, sighting in seen.figures.items()},
    }


def _replay(replay: Replay) -> Json:
    return {name: value for name, value in asdict(replay).items() if name != "times"}


def replays(station: Station, match: Match) -> Json:
    over = match.game.is_over(match.state)
    best = station.media.best_replay(match) if over else None
    return {
        "replays": [_replay(replay) for replay in station.media.replays_of(match.id)],
        "best_replay": best and _replay(best),
        "highlights": [_replay(replay) for replay in station.media.highlights(match)] if over else [],
    }


def _story(match: Match) -> Json:
    """The page reads `events`. `told` is their words by step, counted among the steps that have not been undone."""
    events, first = match.events(steps=_RECENT_STEPS), max(0, len(match.done) - _RECENT_STEPS)
    return {
        "events": [event.as_json() for event in events],
        "story": [event.text for event in events[-_STORY_LINES:]],
        "told": [
            {"step": place, "lines": [event.text for event in events if event.step == entry.step and not event.quiet]}
            for place, entry in enumerate(match.done[first:], first + 1)
        ],
        "is_new": match.is_new,
        "fallen": [figure for figure in match.last_falls() if figure],
    }


def _referee(play: Play) -> Json:
    state = referee_state(play)
    proposal = state["map_proposal"]
    return state | {"map_proposal": proposal and proposal | {"step": play.camera.step}}


def _match(station: Station, play: Play) -> Json:
    match = play.match
    view = match.game.view(match.state)
    return {
        "id": match.id,
        "game": match.game.name,
        "title": match.game.title,
        "revision": match.revision,
        "undo": bool(match.done),
        "redo": bool(match.undone),
        "view": view,
        "standing": asdict(match.game.standing(view)),
        **_story(match),
        "deck": play.deck.view(),
        "question": _question(play),
        "card_number": play.card_number,
        "card_question": _card_question(play),
        **_referee(play),
        **replays(station, match),
    } | (_island(station, play) if isinstance(play, IslandPlay) else {})


def _fire(seen: object) -> Json | None:
    """Where the campfire's card is in the picture. It is rounded, so that the page's close-up keeps steady."""
    if not isinstance(seen, FireObservation) or not seen.card:
        return None
    x, y = (round(sum(axis) / len(axis), -1) for axis in zip(*seen.card, strict=True))
    return {"at": (x, y), "width": round(math.dist(seen.card[0], seen.card[2]), -1)}


def page_state(station: Station) -> Json:
    with station.session.lock:
        camera, table = station.camera, station.camera.table
        return {
            "edition": station.changes.edition,
            "match": station.session.play and _match(station, station.session.play),
            "camera": asdict(camera.eye.status),
            "doubts": doubts(station.session.play, camera.eye.observation),
            "paused": station.setting_up.reason,
            "table": {
                "calibrated": table.scene is not None,
                "photo": table.photo and table.photo.stem,
                "outline": table.outline,
                "sees_tokens": table.sees_tokens,
                "places": list(table.places.outlines) if table.places else [],
                "fire": _fire(camera.eye.observation),
                "tallest_fire_mm": station.media.tallest_fire_mm,
            },
            "vulkar": asdict(station.idol.status) | {"facings": station.idol.facings},
            "practice": station.bridge.practice and station.bridge.practice.view(),
            "pile": station.bridge.piles.view(),
            "notices": station.notice_board.texts,
        }
