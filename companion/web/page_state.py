"""Everything that the game page shows, as one JSON document."""

from dataclasses import asdict

from companion.games.game import Json
from companion.games.island.board import Point
from companion.lookout import in_frame
from companion.play import Play
from companion.practice import layout
from companion.practice.live import LivePractice
from companion.station import Station

_STORY_LINES = 4


def _in_still(play: Play, point: Point | None) -> Point | None:
    return in_frame(play.referee.seen, point) if point and play.referee.seen else None


def _question(play: Play) -> Json | None:
    if not (question := play.question):
        return None
    return {
        "number": play.question_number,
        "text": question.text,
        "options": [{"label": option.label, "colour": option.colour} for option in question.options],
        "at": _in_still(play, question.at),
        "step": play.referee.step,
    }


def _bump(play: Play) -> list[Json] | None:
    if not (play.bump and play.referee.seen):
        return None
    back = play.bump.back(play.referee.seen)
    return [
        {"figure": colour, "pose": was.pose, "at": _in_still(play, was.on_board), "back": back[colour]}
        for colour, was in play.bump.stood.items()
    ]


def _match(station: Station, play: Play) -> Json:
    match, seen = play.match, play.referee.seen
    board = match.state.board
    told = [line for entry in match.done[-2 * _STORY_LINES :] for line in entry.story]
    return {
        "id": match.id,
        "game": match.game.name,
        "title": match.game.title,
        "revision": match.revision,
        "undo": bool(match.done),
        "redo": bool(match.undone),
        "story": told[-_STORY_LINES:],
        "view": match.game.view(match.state),
        "board": board and board.model_dump(),
        "map_fits": station.map_fits,
        "question": _question(play),
        "bump": _bump(play),
        "differs": bool(not play.question and not play.bump and play.differences()),
        "seen": seen and {colour: sighting.on_board for colour, sighting in seen.figures.items()},
    }


def _practice(practice: LivePractice) -> Json:
    table = practice.table
    return {
        "autoplay": practice.autoplay,
        "size": [layout.WIDTH, layout.HEIGHT],
        "figures": {colour: asdict(piece) for colour, piece in dict(table.figures).items()},
        "tokens": [
            {"slab": slab, "socket": socket, "at": table.socket(slab, socket)}
            for slab, kinds in table.tokens.items()
            for socket, kind in enumerate(kinds)
            if kind
        ],
    }


def page_state(station: Station) -> Json:
    with station.lock:
        lookout, table = station.lookout, station.lookout.table
        return {
            "edition": station.news.edition,
            "match": station.play and _match(station, station.play),
            "deck": station.deck.view(),
            "camera": asdict(lookout.eye.status),
            "table": {
                "figures": table.figures,
                "map": table.board is not None,
                "photo": table.photo and table.photo.stem,
                "sees_tokens": table.sees_tokens,
            },
            "vulkar": asdict(station.idol.status) | {"facings": station.idol.facings},
            "practice": station.practice and _practice(station.practice),
            "notices": [notice for notice in (station.notice, lookout.notice) if notice],
        }
