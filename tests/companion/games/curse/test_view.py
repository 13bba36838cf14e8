import json

from tests.support.curse import RULES, Table

AWAY = {"red": "a", "blue": "j", "yellow": "l"}


def test_the_map_shows_what_each_end_would_collect():
    table = Table(at=AWAY)
    table.card("red", 2)
    assert table.view["turn"]["collects"] == {
        "c": [("snapshot", "green"), ("unknown", None)],
        "o": [("snapshot", "pink"), ("snapshot", "teal")],
    }


def test_the_rules_helper_follows_the_table():
    table = Table(at=AWAY)
    table.grant("yellow", "heart")
    table.fall("blue", where="river")
    answers = {each["question"]: each["answer"] for each in table.view["help"]}
    assert next(iter(answers)) == "Where does B stand up?"
    assert "river" in answers["Where does B stand up?"]
    assert answers["Who picks the treasure after a fall?"].startswith("Whoever fell picks")
    assert answers["How do I get the Heart?"].startswith("Jump over C")


def shown(*hoard, secret):
    table = Table(at=AWAY, secret=secret)
    table.grant("blue", *hoard)
    table.grant("red", hoard[0])
    table.fall("red")
    table.fall("blue")
    return table


def test_with_secret_scores_the_page_cannot_tell_one_hoard_from_another():
    for secret in (True, False):
        one, other = shown("red", "red", "blue", secret=secret), shown("gold", "blue", "red", secret=secret)
        assert (json.dumps(one.view) == json.dumps(other.view)) == secret


def test_secret_scores_stay_out_of_the_story_and_come_out_at_the_end():
    table = Table(mapped=False, secret=True)
    table.take_treasure("red", kind="gold")
    assert RULES.discreet(table.view, table.story) == ["A takes a treasure."]
    table.finish()
    assert (table.view["tally"]["players"][0]["treasures"]["gold"], table.view["players"][0]["score"]) == (1, None)
    table.count_up()
    assert table.view["players"][0]["score"] == 1
