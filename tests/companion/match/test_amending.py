"""Putting an earlier line of the story right."""

from contextlib import closing

import pytest

from companion.games.errors import Malformed
from companion.history.turns import look_back
from companion.match.amending import Amendment, Overruling
from companion.match.log import Log
from companion.match.match import Match
from companion.match.second_thoughts import SecondThoughts
from tests.support import classic, curse, race, tinderblox

SETUPS = {"curse": curse.setup, "race": race.setup, "classic": classic.setup, "tinderblox": tinderblox.setup}


class Night:
    """`night.fall("red")` does that action in a stored match."""

    def __init__(self, log, game, **setup):
        self.log, self.match = log, Match.start(log, game, SETUPS[game](**setup))
        self.source = "tablet"
        self.begin()

    def __getattr__(self, kind):
        def do(figure=None, /, **fields):
            self.match.act([{"type": kind, **fields} | ({"figure": figure} if figure else {})], self.source)

        return do

    @property
    def state(self):
        return self.match.state

    def cards(self, *colours):
        for colour in colours:
            self.play_card(colour, card={"move": 3, "embers": 1})

    def grant(self, colour, *items):
        for item in items:
            self.give(item=item, giver="island", taker=colour)

    def loot(self):
        return [figure.loot for figure in self.state.figures.values()]

    def latest(self, kind):
        return [event for event in self.match.events() if event.type == kind][-1]

    def choices(self, event):
        return [option.label for option in SecondThoughts(self.match, event.id).options()]

    def say(self, event, label="It did not happen"):
        return self.match.amend(SecondThoughts(self.match, event.id).choose(self.choices(event).index(label)))

    def turns(self):
        return look_back(self.match, self.log.read(self.match.id).start)


@pytest.fixture
def start():
    with closing(Log(None)) as log:
        yield lambda game, **setup: Night(log, game, **setup)


@pytest.mark.parametrize("game", ["curse", "race"])
@pytest.mark.parametrize("later", [0, 1, 3, 12])
def test_never_fell_gives_everything_back_however_late(start, game, later):
    def play(mistake):
        night = start(game, mapped=False)
        night.grant("red", "gold")
        night.cards("red", "blue")
        if mistake:
            night.fall("red")
        night.cards(*(["yellow", "red", "blue"] * 4)[:later])
        return night

    true, night = play(False), play(True)
    assert night.loot() == [[], ["gold"], []]
    night.excuse("red")
    assert (night.state, night.match.last_falls()) == (true.state, {})
    night.match.undo()
    assert night.loot() == [[], ["gold"], []]


def test_what_cannot_be_put_right_is_said(start):
    night = start("curse", mapped=False)
    night.grant("red", "gold")
    night.grant("blue", "red", "blue")
    night.cards("red", "blue")
    night.fall("red")
    mistake = night.latest("fall")
    night.cards("yellow")
    night.fall("blue")
    night.hand_over(giver="blue", item="gold")
    outcome = night.say(mistake)
    assert outcome.left == ["Left out: “A gold treasure goes from B to C.” B did not have it then."]
    assert outcome.checks == ["Still to answer: “B picks what goes to C:”"]
    assert night.loot() == [["gold"], ["red", "blue"], []]
    assert [event.text for event in night.match.events() if event.type == "left_over"] == outcome.left + outcome.checks


def test_an_answer_goes_with_its_own_fall_and_pays_for_no_other(start):
    night = start("curse", mapped=False)
    night.grant("red", "gold", "red", "blue")
    night.cards("red", "blue")
    night.fall("red")
    mistake = night.latest("fall")
    night.cards("yellow", "red", "blue")
    night.fall("red")
    night.hand_over(giver="red", item="gold")
    night.hand_over(giver="red", item="blue")
    assert night.say(mistake).left == []
    assert night.loot() == [["gold", "red"], ["blue"], []]


def test_it_happened_otherwise(start):
    night = start("curse", mapped=False)
    night.cards("red")
    night.take_treasure("red", kind="red")
    night.grant("yellow", "gold")
    night.place("yellow")
    night.cards("blue")
    night.fall("red")
    night.cards("yellow", "red")
    night.say(night.latest("treasure_taken"), "Blue")
    assert night.loot() == [[], ["blue"], ["gold"]]
    night.say(night.latest("fall"), "It was C who fell")
    assert night.loot() == [["blue"], ["gold"], []]
    night.say(night.latest("treasure_taken"), "It was B")
    assert night.loot() == [[], ["blue", "gold"], []]


def test_another_card_moves_the_third_cataclysm(start):
    night = start("curse", mapped=False)
    for colour in ("red", "blue", "yellow"):
        night.play_card(colour, card={"move": 3, "cataclysm": True})
    night.cards("red")
    first = next(event for event in night.match.events() if event.type == "card_played")
    night.match.amend(SecondThoughts(night.match, first.id).with_card({"move": 3}))
    assert (night.state.scar, len(night.state.tracker), night.state.turn.number) == (1, 2, 4)


def test_what_a_route_passed_is_taken_back_and_the_move_stays(start):
    night = start("curse")
    night.play_card("red", card={"move": 6})
    night.move("red", to="e")
    night.cards("blue", "yellow", "red")
    night.say(night.latest("heart_taken"))
    night.say(night.latest("snapshot_taken"))
    assert (night.state.figures["red"].space, night.loot()[0], night.state.scar) == ("e", [], 1)
    assert night.state.players[0].snapshots == []


def test_a_move_that_ended_elsewhere_gives_up_what_it_passed(start):
    night = start("curse")
    night.move("red", to="e")
    night.cards("blue", "yellow")
    outcome = night.match.amend(SecondThoughts(night.match, night.latest("moved").id).with_space("d"))
    assert [event.type for event in outcome.taken_back] == ["heart_taken"]
    assert (night.state.figures["red"].space, night.loot()[0], night.state.scar) == ("d", [], 1)


def test_an_undo_is_never_spent_on_an_amendment_that_nobody_saw(start):
    night = start("tinderblox")
    before, night.source = night.state, "camera"
    night.draw(guess="It may have been a shadow.")
    night.match.amend(Amendment({night.latest("card_drawn").step: [{"type": "draw"}]}, line=""), "camera")
    steps = list(night.match.done)
    night.match.undo()
    assert night.state == before
    night.match.redo()
    assert night.match.done == steps


def test_vulkar_keeps_the_turns_that_he_chose(start):
    night = start("race", mapped=False, vulkar_chooses=True)
    for colour in ["red", "blue", "yellow"] * 3:
        night.play_card(colour, card={"move": 1} | ({} if night.match.revision == 1 else {"rotate": "earthquake"}))
    first = next(event for event in night.match.events() if event.type == "card_played")
    outcome = night.match.amend(SecondThoughts(night.match, first.id).with_card({"move": 2}))
    assert [event.text for event in outcome.added] == ["A plays Move 2."]


def test_a_game_that_now_ends_sooner_says_in_short_what_is_left_out(start):
    night = start("tinderblox", players=2)
    for _ in range(12):
        night.draw()
    first = next(event for event in night.match.events() if event.type == "card_drawn")
    left = night.match.amend(SecondThoughts(night.match, first.id).instead([{"type": "fall"}])).left
    assert (night.state.winners, left[4:]) == (["B"], ["So it is with 7 more. Undo brings them all back."])


def test_starting_the_same_game_twice_is_seen(start):
    match = Match.start(start("curse").log, "curse", curse.setup())
    assert [match.is_unplayed("curse", curse.setup(players)) for players in (3, 4)] == [True, False]


def test_a_line_that_only_follows_names_its_cause(start):
    night = start("curse", mapped=False)
    night.cards("red", "blue")
    night.fall("red")
    assert night.choices(night.latest("souvenir_drawn")) == ["“A is knocked over by B!” did not happen"]


def test_an_amendment_after_the_end_names_the_winner_anew(start):
    night = start("curse", mapped=False)
    night.grant("red", "gold")
    night.cards("red", "blue")
    night.fall("red")
    night.finish()
    night.count_up()
    revision = night.match.revision
    night.excuse("red")
    assert night.state.result["winners"] == ["A"]
    assert [event.type for event in night.match.events(since=revision)] == ["won", "amended"]


def test_an_amendment_that_brings_a_tie_names_no_winner(start):
    night = start("curse", mapped=False)
    night.cards("red")
    night.take_treasure("red", kind="red")
    night.finish()
    night.count_up()
    assert night.say(night.latest("treasure_taken")).left == [
        "Left out: “A wins!” The count-up must be looked at again."
    ]
    assert (night.state.phase, night.state.result) == ("counting", None)


def test_1986_a_hit_that_never_was_costs_nobody_a_turn(start):
    night = start("classic", mapped=False)
    before = night.state
    night.match.act([{"type": "fireball"}, {"type": "fall", "figure": "blue"}])
    night.excuse("blue")
    assert night.state == before


def test_1986_a_fireball_that_was_rolled_still_was(start):
    night = start("classic", mapped=False)
    night.roll("red", value=1)
    night.fall("yellow")
    night.move("blue")
    night.excuse("yellow")
    view = night.match.game.view(night.state)
    assert (view["turn"]["figure"], night.latest("missed").text) == ("yellow", "The fireball misses C.")


def test_1986_a_turn_that_was_really_lost_is_told(start):
    night = start("classic", mapped=False)
    night.roll("red", value=1)
    night.fall("blue")
    night.move("yellow")
    assert night.say(night.latest("fall")).left == ["Kept against the rules: “C moves.” It is not C's turn."]


def test_1986_the_second_victim_stays_hit(start):
    night = start("classic", mapped=False)
    night.match.act([{"type": "fireball"}, {"type": "fall", "figure": "blue"}])
    night.fall("yellow")
    night.excuse("blue")
    assert ([figure.down for figure in night.state.figures.values()], night.state.turn.roll) == (
        [False, False, True],
        1,
    )


def test_1986_a_cancel_never_answers_another_card(start):
    night = start("classic", mapped=False)
    night.play_card("red", card={"kind": "double"})
    night.play_card("blue", card={"kind": "take_card"}, target="yellow")
    mistake = night.latest("card_played")
    night.play_card("yellow", card={"kind": "cancel"})
    night.say(mistake)
    assert (night.state.doubled, night.state.discards) == (True, ["double", "cancel"])


@pytest.mark.parametrize("source", ["tablet", "camera"])
def test_the_chart_shows_no_elimination_that_was_overruled(start, source):
    night = start("tinderblox")
    night.draw()
    night.fall()
    night.draw()
    night.source = source
    night.overrule()
    night.draw()
    assert {tuple(turn.ahead) for turn in night.turns()} == {(True, True, True)}


def test_the_chart_shows_no_steal_that_was_foiled(start):
    night = start("classic", mapped=False)
    night.give_jewel("red")
    night.move("red")
    night.match.act([{"type": "move", "figure": "blue"}, {"type": "collect", "figure": "blue", "what": "jewel"}])
    night.play_card("red", card={"kind": "fake_jewel"})
    night.move("yellow")
    assert [(turn.player, turn.ahead) for turn in night.turns()] == [(name, [True, False, False]) for name in "ABC"]


def test_the_camera_amends_its_own_steps_but_never_a_persons(start):
    night = start("curse", mapped=False)
    night.grant("red", "gold", "red")
    night.source = "camera"
    night.cards("red", "blue")
    night.fall("red")
    fall, said = night.latest("fall"), night.latest("item_moved")
    assert night.match.try_amend(Amendment({fall.step: []}), "camera").state.figures["red"].down is None
    night.source = "tablet"
    night.hand_over(giver="red", item="gold")
    for step in (fall.step, said.step):
        with pytest.raises(Overruling):
            night.match.amend(Amendment({step: []}), "camera")
    assert night.loot()[1] == ["gold"]


def test_steps_are_put_in_and_added_as_one_undo(start):
    night = start("curse", mapped=False)
    night.source = "camera"
    night.cards("red", "blue")
    before, take = night.state, {"type": "take_treasure", "kind": "red"}
    change = Amendment(
        before={night.latest("card_played").step: [take | {"figure": "red"}]}, then=[take | {"figure": "blue"}], line=""
    )
    night.match.amend(change, "camera")
    assert [event.text for event in night.match.events() if event.type in ("treasure_taken", "amended")] == [
        "A takes a red treasure.",
        "B takes a red treasure.",
    ]
    numbers = [step.step for step in night.match.done]
    assert len(set(numbers)) == len(numbers)
    night.match.undo()
    assert night.state == before


def test_no_moment_is_news_twice(start):
    night = start("curse", mapped=False)
    night.cards("red")
    night.take_treasure("red", kind="red")
    night.play_card("blue", card={"move": 3, "cataclysm": True})
    night.fall("red")
    night.take_heart("blue")
    moments, seen = [event.id for event in night.match.events() if event.moment], night.match.revision
    night.say(night.latest("treasure_taken"))
    for _ in range(2):
        night.match.undo()
    for _ in range(2):
        night.match.redo()
    reopened = Match(night.log, night.log.read(night.match.id))
    assert [event.id for event in reopened.events() if event.moment] == moments
    assert [event.type for event in reopened.events(since=seen)] == ["amended"]


def test_an_amendment_tells_no_secret(start):
    def told(first, second):
        night = start("curse", mapped=False, secret=True)
        night.cards("red")
        night.take_treasure("red", kind=first)
        mistake = night.latest("treasure_taken")
        night.take_treasure("red", kind=second)
        night.cards("blue")
        night.fall("red")
        night.hand_over(giver="red", item=first)
        choices = [night.choices(event) for event in (mistake, night.latest("item_paid"))]
        outcome = night.say(mistake)
        events = [*night.match.events(), *outcome.taken_back, *outcome.added]
        return choices, outcome.left, [event.as_json() for event in events]

    assert told("red", "blue") == told("gold", "red")


def test_a_line_that_has_gone_is_refused(start):
    night = start("tinderblox")
    night.draw()
    drawn = night.latest("card_drawn")
    night.match.undo()
    with pytest.raises(Malformed, match="no longer part of the story"):
        night.say(drawn)
