"""A link that hands a finished game to the BG Stats app. Nothing is sent until someone follows it."""

import json
from urllib.parse import quote

from companion.history.honours import person
from companion.history.summaries import Summary

_CREATE_PLAY = "https://app.bgstatsapp.com/createPlay.html?data="


def link(match: Summary) -> str:
    has_points = any(player.score is not None for player in match.players)
    play = {
        "sourceName": "Emberwatch",
        "sourcePlayId": f"{match.started}-{match.id}",  # two Pis both have a game 1
        "playDate": match.started.replace("T", " ").removesuffix("Z"),
        "game": {"name": match.title, "sourceGameId": match.game, "highestWins": True, "noPoints": not has_points},
        "players": [
            {"name": player.name, "sourcePlayerId": person(player), "winner": player.won}
            | ({"score": player.score} if has_points else {})
            for player in match.players
        ],
    }
    return _CREATE_PLAY + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
