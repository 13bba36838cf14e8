"""The steps from the box to a refereed game, and what each of them buys."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.calibration.questions import open_questions
from companion.calibration.record import Record
from companion.catalog import find_entry


@dataclass(frozen=True)
class Step:
    """One step of setting a game up."""

    step: str
    title: str
    buys: str
    done: bool


def _island(record: Record, game: str) -> list[Step]:
    mapped = record.board is not None and not open_questions(record, game)
    return [
        Step("camera", "Camera", "With a camera, Emberwatch watches the table for you.", record.from_camera),
        Step("board", "Board", "One photo lets it find the island on every game night.", bool(record.outline)),
        Step("figures", "Figures", "Once it knows the figures, it sees who is knocked over.", bool(record.figures)),
        Step("map", "Map", "With a map it follows every move and keeps the score.", mapped),
    ]


def _campfire(record: Record, _game: str) -> list[Step]:
    fire = record.campfire
    return [
        Step("camera", "Camera", "With a camera, Emberwatch watches the fire for you.", fire is not None),
        Step("card", "Card", "The card tells it where the fire is, and how large.", bool(fire and fire.card)),
        Step("pieces", "Pieces", "One of each piece teaches it what to look for.", bool(fire and fire.pieces_shown)),
        Step("logs", "Logs", "With the logs, it sees each collapse and measures the fire.", bool(fire and fire.start)),
    ]


_PATHS: dict[str, Callable[[Record, str], list[Step]]] = {"island": _island, "campfire": _campfire}


def steps_of(record: Record, game: str) -> list[Step]:
    return _PATHS[find_entry(game).calibration.table](record, game)
