"""The history through the API: what counts, the look back, exports, reopening and rematches."""

import csv
import io
import json
import re
import sqlite3
from contextlib import closing

import pytest

from companion.app.station import Station
from companion.catalog import CATALOG, find_entry
from companion.history import summaries
from companion.web.app import make_app
from tests.support import evening


@pytest.fixture
def app(client):
    return evening.Asking(client)


def test_wins_records_and_head_to_head_count_finished_games(app):
    first = evening.curse(app, {"Ann": ["red", "red"], "Bo": ["gold"], "Cy": []})
    evening.curse(app, {"bo": ["red", "red"], "Cy": ["blue", "blue"], "Ann": ["gold"]})
    camp = evening.tinderblox(app, ["Ann", "Cy", "Bo"], height_mm=72)
    evening.start_curse(app, ["Ann", "Bo", "Dee"])
    evening.take_turn(app, "red", "red", "red")

    history = app.ask("/api/history")
    assert [match["finished"] for match in history["matches"]] == [False, True, True, True]
    assert [tuple(row.values()) for row in history["wins"]] == [("Bo", 3, 2), ("Ann", 3, 1), ("Cy", 3, 1)]
    assert {tuple(duel["names"]): (*duel["ahead"], duel["level"]) for duel in history["head_to_head"]} == {
        ("Ann", "Bo"): (1, 2, 0),
        ("Ann", "Cy"): (1, 1, 1),
        ("Bo", "Cy"): (2, 0, 1),
    }
    records = {record["title"]: (record["value"], record["names"], record["match"]) for record in history["records"]}
    assert records["Highest score"] == (3, ["Ann"], first)
    assert records["Widest lead at the end"] == (2, ["Ann"], first)
    assert records["Tallest fire, in mm"] == (72, ["Ann", "Cy", "Bo"], camp)
    assert history["players"] == ["Ann", "Bo", "Dee", "Cy"]
    assert app.ask("/api/history?game=tinderblox")["wins"][0] == {"name": "Bo", "played": 1, "won": 1}


def test_an_undone_ending_takes_its_win_back(app):
    evening.curse(app, {"Ann": ["red"], "Bo": [], "Cy": []})
    assert app.ask("/api/history")["wins"]
    app.ask("/api/undo", {"revision": app.match["revision"]})
    assert app.ask("/api/history")["wins"] == []


def test_practice_games_stay_out_and_a_rematch_stays_where_it_was_played(app):
    real = evening.tinderblox(app, ["Ann", "Bo"])
    app.ask("/api/practice", {"game": "tinderblox"})
    app.act({"type": "finish"})
    assert app.ask(f"/api/history/{app.match['id']}/rematch", {})["practice"]
    app.act({"type": "finish"})
    assert [match["id"] for match in app.ask("/api/history.json")["matches"]] == [real]
    assert app.ask(f"/api/history/{real}/rematch", {})["practice"] is None


def test_the_look_back_gives_each_turn_its_own_story_and_scores_without_what_was_undone(app):
    match = evening.start_curse(app, ["Ann", "Bo", "Cy"])
    evening.take_turn(app, "red")
    evening.take_turn(app, "gold", "gold")
    app.ask("/api/undo", {"revision": app.match["revision"]})
    app.act({"type": "end_turn"})
    cy = {"figure": "yellow"}
    app.act({"type": "take_treasure", "kind": "blue"} | cy)
    app.act({"type": "play_card", "figure": "red", "card": {"move": 4}}, {"type": "take_heart", "figure": "red"})
    turns = app.ask(f"/api/history/{match}")["turns"]
    assert [(turn["number"], turn["player"], turn["scores"]) for turn in turns] == [
        (1, "Ann", [1, 0, 0]),
        (2, "Bo", [1, 0, 0]),
        (3, "Cy", [1, 0, 1]),
        (4, "Ann", [8, 0, 1]),
    ]
    assert [turn["story"] for turn in turns[1:3]] == [
        ["Bo plays Move 5.", "Bo's turn is over."],
        ["Cy takes a blue treasure."],
    ]


def test_a_game_without_points_shows_who_was_still_in(app):
    match = evening.tinderblox(app, ["Ann", "Bo", "Cy"])
    turns = app.ask(f"/api/history/{match}")["turns"]
    assert [sum(turn["ahead"]) for turn in turns] == [3, 3, 3, 2, 1]
    assert [player["place"] for player in app.ask("/api/history")["matches"][0]["players"]] == [3, 2, 1]
    assert "The fire fell! Ann is out." in turns[3]["story"]


@pytest.mark.parametrize("game", CATALOG)
def test_every_game_can_be_looked_back_on_and_played_again(app, game):
    setup = find_entry(game).practice.setup(3) | ({} if game == "tinderblox" else {"board": None})
    match = app.ask("/api/matches", {"game": game, "setup": setup})["match"]["id"]
    for kind in ("begin", "end_turn", "end_turn", "finish"):
        app.act({"type": kind, "anyway": True})
    if app.match["view"]["phase"] == "counting":
        app.act({"type": "count_up", "anyway": True})
    past, names = app.ask(f"/api/history/{match}"), [seat["name"] for seat in setup["players"]]
    assert past["finished"]
    assert [turn["player"] for turn in past["turns"]] == names
    again = app.ask(f"/api/history/{match}/rematch", {})["match"]
    assert (again["revision"], [player["name"] for player in again["standing"]["players"]]) == (0, names)


def test_names_stay_text_in_the_exports(app, client):
    names = ["=1+1", 'Zoë, "Z"', "007", "a;@b", "＝x", "-Bo"]  # noqa: RUF001
    evening.tinderblox(app, names)
    data = client.get("/api/history.csv").data
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [row["player"] for row in rows] == ["'=1+1", 'Zoë, "Z"', "'007", "a;'@b", f"'{names[4]}", "'-Bo"]
    assert [row["won"] for row in rows] == list("000001")
    assert [player["name"] for player in app.ask("/api/history.json")["matches"][0]["players"]] == names


def test_an_unfinished_game_is_reopened_and_a_past_one_deleted(app, client):
    first = evening.start_curse(app, ["Ann", "Bo", "Cy"])
    before = evening.take_turn(app, "red")["match"]["view"]
    second = evening.tinderblox(app, ["Ann", "Bo"])
    assert app.ask(f"/api/history/{first}/reopen", {})["match"]["view"] == before
    app.ask(f"/api/history/{second}/forget", {})
    assert [match["id"] for match in app.ask("/api/history")["matches"]] == [first]
    gone = client.get(f"/api/history/{second}")
    assert (gone.status_code, gone.json["error"]) == (404, f"There is no game {second}.")


def test_of_two_tablets_that_ask_for_a_rematch_one_is_told(app, station, client):
    match = evening.curse(app, {"Ann": [], "Bo": [], "Cy": []}, snapshot_points=9)
    setup = station.session.play.match.state.setup
    assert app.ask(f"/api/history/{match}/rematch", {"match": match})["match"]["view"]["phase"] == "setup"
    assert station.session.play.match.state.setup == setup
    assert client.post(f"/api/history/{match}/rematch", json={"match": match}).json["kind"] == "stale"


def test_a_match_is_replayed_once_and_a_damaged_one_is_named(tmp_path, monkeypatch):
    def visit(deed=lambda app: None):
        with closing(Station(tmp_path)) as station:
            app = evening.Asking(make_app(station).test_client())
            deed(app)
            return app.ask("/api/history")

    history = visit(lambda app: [evening.tinderblox(app, ["Ann", "Bo"]) for _ in range(2)])
    with monkeypatch.context() as patch:
        patch.delattr(summaries, "summarise")
        assert visit() == history
    (tmp_path / "history-cache.json").write_text("{half")
    with closing(sqlite3.connect(tmp_path / "matches.sqlite3")) as log, log:
        log.execute("UPDATE matches SET start = '{}' WHERE id = 1")
    damaged = visit()
    assert (damaged["matches"], damaged["unreadable"]) == (history["matches"][:1], [1])


def everything_sent(tmp_path, hauls, secret):
    """What a page can fetch during a game in which the first two players take those treasures, and one falls."""
    with closing(Station(tmp_path / f"{hauls}{secret}")) as station:
        client = make_app(station).test_client()
        app = evening.Asking(client)
        match = evening.start_curse(app, ["Ann", "Bo", "Cy"], secret=secret)
        for haul in hauls:
            evening.take_turn(app, *haul)
        app.act({"type": "fall", "figure": "red"})
        paths = ["/api/history", "/api/history.csv", "/api/history.json", f"/api/history/{match}"]
        sent = [re.sub(r"[-\d]+T[:\d]+Z", "", client.get(path).text) for path in paths] + [json.dumps(app.match)]
        evening.finish_curse(app)
        return sent, [turn["scores"] for turn in app.ask(paths[-1])["turns"]]


def test_nothing_that_is_sent_tells_two_secret_games_apart_until_the_end(tmp_path):
    one, other = [["red"], ["red", "red"]], [["gold"], ["red", "blue"]]
    (sent, chart), (sent_too, other_chart) = (everything_sent(tmp_path, hauls, True) for hauls in (one, other))
    assert sent == sent_too
    assert (chart, other_chart) == ([[1, 0, 0], [0, 6, 0]], [[1, 0, 0], [0, 3, 0]])
    openly = (everything_sent(tmp_path, hauls, False)[0] for hauls in (one, other))
    assert all(this != that for this, that in zip(*openly, strict=True))
