"""How a match stands, in terms that suit every game."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.games.buttons import Json

NAMED_PART = "other:"  # begins the key of a part of a score that the players have named themselves


@dataclass(frozen=True)
class Contender:
    """One player in a `Standing`."""

    name: str
    colour: str | None
    score: int | None  # None while it is secret, and in a game without points
    parts: dict[str, int]  # of the final score, by title
    ahead: bool  # what a game without points charts instead
    place: int | None = None  # from 1, once the game is over


@dataclass(frozen=True)
class Standing:
    """How a match stands, in terms that suit every game: for the ending, the history, the announcer and overlays."""

    players: list[Contender]
    turn: int
    player: str  # whose turn it is
    instruction: str
    winners: list[str]
    feats: dict[str, int]  # by title; the history keeps the highest of each as a record


def _place(name: str, result: Json) -> int | None:
    """Winners come first, and the rest go by their points."""
    if not result:
        return None
    winners, scores = result.get("winners", []), result.get("scores", {})
    higher = {other for other, score in scores.items() if score > scores[name]}
    return 1 if name in winners else 1 + len(higher | set(winners))


def _title(key: str, titles: Mapping[str, str]) -> str:
    return key.removeprefix(NAMED_PART) if key.startswith(NAMED_PART) else titles.get(key, key.capitalize())


def _contender(player: Json, result: Json, titles: Mapping[str, str]) -> Contender:
    name = player["name"]
    return Contender(
        name=name,
        colour=next(iter(player.get("figures", ())), None),
        score=result.get("scores", {}).get(name, player.get("score")),
        parts={_title(key, titles): points for key, points in result.get("parts", {}).get(name, {}).items()},
        ahead=player.get("ahead", not player.get("out")),
        place=player.get("place") or _place(name, result),
    )


def read_standing(view: Json, titles: Mapping[str, str], feats: dict[str, int]) -> Standing:
    turn, result, players = view["turn"], view["result"] or {}, view["players"]
    up = next((each for each in players if turn.get("figure") in each.get("figures", ())), None)
    return Standing(
        players=[_contender(player, result, titles) for player in players],
        turn=turn["number"],
        player=(up or players[turn["player"]])["name"],
        instruction=turn["instruction"],
        winners=result.get("winners", []),
        feats=feats,
    )
