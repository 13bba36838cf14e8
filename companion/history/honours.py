"""Wins, records and head-to-head. Only finished matches count, and a name is one person in any letter case."""

import itertools
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from companion.history.summaries import Player, Summary


@dataclass
class Wins:
    """How often one person has played, and won."""

    name: str
    played: int = 0
    won: int = 0


@dataclass(frozen=True)
class Best:
    """A record, and the match that set it."""

    game: str
    title: str
    value: int
    names: list[str]
    match: int


@dataclass
class Duel:
    """How two people have done against each other."""

    names: tuple[str, str]
    ahead: list[int]  # how often each finished ahead of the other
    level: int = 0


def person(player: Player) -> str:
    return unicodedata.normalize("NFC", player.name).casefold()


def _spellings(matches: list[Summary]) -> dict[str, str]:
    """The latest spelling of each name."""
    return {person(player): player.name for match in matches for player in match.players}


def returning(matches: list[Summary]) -> list[str]:
    """Latest first, without the names that the page gives to players who typed none."""
    names: dict[str, str] = {}
    for player in (player for match in reversed(matches) for player in match.players):
        if person(player) != player.colour and not re.fullmatch(r"Player \d", player.name):
            names.setdefault(person(player), player.name)
    return list(names.values())


def wins(matches: list[Summary]) -> list[Wins]:
    """A shared win counts for everyone who shares it."""
    table = {key: Wins(name) for key, name in _spellings(matches).items()}
    for player in (player for match in matches if match.finished for player in match.players):
        table[person(player)].played += 1
        table[person(player)].won += player.won
    return sorted((row for row in table.values() if row.played), key=lambda row: (-row.won, row.played))


def _feats(match: Summary) -> Iterator[tuple[str, int, list[str]]]:
    scores = sorted((player.score for player in match.players if player.score is not None), reverse=True)
    if len(scores) > 1:
        top = [player.name for player in match.players if player.score == scores[0]]
        yield "Highest score", scores[0], top
        yield "Widest lead at the end", scores[0] - scores[1], top
    everyone = [player.name for player in match.players]
    for title, value in (match.feats | {"Longest game, in turns": match.turns}).items():
        yield title, value, everyone


def records(matches: list[Summary]) -> list[Best]:
    """A record stands until it is beaten: to equal it is not enough."""
    best: dict[tuple[str, str], Best] = {}
    for match in (match for match in matches if match.finished):
        for title, value, names in _feats(match):
            held = best.get((match.game, title))
            if value > (held.value if held else 0):
                best[match.game, title] = Best(match.game, title, value, names, match.id)
    return sorted(best.values(), key=lambda record: record.game)


def head_to_head(matches: list[Summary]) -> list[Duel]:
    """A winner is ahead of the rest, and the rest go by their points. The pairs who met most come first."""
    spelt = _spellings(matches)
    duels: dict[tuple[str, str], Duel] = {}
    for match in (match for match in matches if match.finished):
        for one, other in itertools.combinations(sorted(match.players, key=person), 2):
            pair = person(one), person(other)
            duel = duels.setdefault(pair, Duel((spelt[pair[0]], spelt[pair[1]]), [0, 0]))
            mine, theirs = ((True, 0) if player.won else (False, player.score or 0) for player in (one, other))
            if mine == theirs:
                duel.level += 1
            else:
                duel.ahead[theirs > mine] += 1
    return sorted(duels.values(), key=lambda duel: -sum(duel.ahead) - duel.level)
