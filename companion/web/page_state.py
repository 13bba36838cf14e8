"""Everything that the game page shows, as one JSON document."""

import math
from dataclasses import asdict

from companion.app.station import Station
from companion.games.game import Json, Option
from companion.games.island.board import Point
from companion.match.match import Match
from companion.referee.island.play import IslandPlay
from companion.referee.play import Play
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


def replays(station: Station, match: Match) -> Json:
    kept = station.media.replays_of(match.id)
    best = station.media.best_replay(match) if match.game.is_over(match.state) else None
    return {
        "replays": [{"id": replay.id, "title": replay.title} for replay in kept],
        "best_replay": best and {"id": best.id, "title": best.title},
    }


def _story(match: Match, view: Json) -> Json:
    """`told` is for the announcer. A step is an entry's place among those that have not been undone."""
    game, first = match.game, max(0, len(match.done) - _RECENT_STEPS)
    steps = {step: game.discreet(view, entry.story) for step, entry in enumerate(match.done[first:], first + 1)}
    return {
        "story": [line for lines in steps.values() for line in lines][-_STORY_LINES:],
        "told": [
            {"step": step, "lines": [line for line in lines if not line.endswith(game.small_talk)]}
            for step, lines in steps.items()
        ],
        "is_new": match.is_new,
    }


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
        **_story(match, view),
        "deck": play.deck.view(),
        "question": _question(play),
        "card_number": play.card_number,
        "card_question": _card_question(play),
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
            "table": {
                "calibrated": table.scene is not None,
                "photo": table.photo and table.photo.stem,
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
