"""The history as files for other programs."""

import csv
import io
import json
import re

from companion.history.summaries import Summary

_COLUMNS = ("match", "started", "game", "finished", "turns", "seat", "player", "colour", "score", "won")
# Where a spreadsheet could see a formula or a number begin. Some split cells at a semicolon or a tab, quoted or not.
_NOT_TEXT = re.compile(r"""^(?![^\W\d_])|(?<=[;\t\r\n])(?=[\s"]*[=+\-@])""")


def as_csv(matches: list[Summary]) -> bytes:
    """A row for each player of each match. The byte-order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(_COLUMNS)
    for match in matches:
        shared = (match.id, match.started, match.game, int(match.finished), match.turns)
        for seat, player in enumerate(match.players, 1):
            name = _NOT_TEXT.sub("'", player.name)
            rows.writerow((*shared, seat, name, player.colour, player.score, int(player.won)))
    return text.getvalue().encode("utf-8-sig")


def as_json(matches: list[Summary]) -> bytes:
    document = {"version": 1, "matches": [match.model_dump() for match in matches]}
    return json.dumps(document, indent=2, ensure_ascii=False).encode()
