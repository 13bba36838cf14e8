import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.errors import Illegal, Malformed
from companion.games.tinderblox.game import Tinderblox
from companion.match.log import Log
from companion.match.match import Match
from tests.support.tinderblox import setup

RULES = Tinderblox()


class Camp:
    """`camp.draw(storm=True)` does that action."""

    def __init__(self, *players, **options):
        self.state = RULES.start(setup(*players, **options))

    def __getattr__(self, kind):
        def do(**fields):
            self.state, _ = RULES.act(self.state, {"type": kind, **fields})

        return do

    @property
    def view(self):
        return RULES.view(self.state)

    @property
    def up(self):
        return self.state.who(self.state.turn.player)


@pytest.mark.parametrize(("options", "deck"), [({}, 31), ({"storm": False}, 23), ({"cards": 19}, 27)])
def test_the_deck_and_the_checklist(options, deck):
    view = Camp(**options).view
    assert view["deck"] == deck
    assert ("storm tracker" in " ".join(view["checklist"])) == options.get("storm", True)


@pytest.mark.parametrize(("players", "cause"), [(1, "at least 2"), (7, "at most 6")])
def test_two_to_six_play(players, cause):
    with pytest.raises(Malformed, match=cause):
        Camp(players)


def test_each_card_passes_the_tweezers_clockwise_and_is_counted():
    camp, order = Camp(6), ""
    for _ in range(7):
        camp.draw()
        order += camp.up
    assert (order, camp.state.deck) == ("ABCDEFA", 24)


def test_switch_hands_names_the_other_hand():
    camp, hands = Camp(), []
    for switch in (True, True, False):
        camp.draw(card={"pieces": ["log"], "switch_hands": switch})
        hands.append(camp.view["turn"]["hand"])
    assert hands == ["left", "right", None]


def test_several_pieces_are_built_beside_the_fire_first():
    camp = Camp()
    camp.draw(card={"pieces": ["log", "red"]})
    assert "beside the fire" in camp.view["turn"]["instruction"]
    assert camp.state.discards == ["Log, red"]


def test_the_storm_tracker_and_the_cards_that_no_longer_fit():
    camp, rain = Camp(), []
    for _ in range(5):
        camp.draw(storm=True)
        rain.append(camp.state.turn.rain)
    assert (rain, camp.up) == ([1, 2, 2, 3, 4], "B")
    for _ in range(3):
        camp.draw(storm=True)
        assert (camp.up, camp.state.turn.rain, camp.state.turn.drawn) == ("C", 0, False)
    with pytest.raises(Illegal, match="No Storm card"):
        camp.draw(storm=True)
    camp.draw()
    assert (camp.up, camp.state.storm, camp.state.deck) == ("C", 5, 22)


def test_a_card_can_turn_out_to_be_a_storm_card():
    camp = Camp()
    camp.draw()
    camp.name_card(storm=True)
    assert (camp.state.storm, camp.state.discards, camp.state.deck) == (1, [], 30)


def test_without_storm_there_are_no_storm_cards():
    camp = Camp(storm=False)
    camp.begin()
    assert [option["label"] for option in camp.view["draws"]] == ["Card"]
    with pytest.raises(Illegal):
        camp.draw(storm=True)


def test_a_fall_eliminates_and_the_last_one_left_is_best_camper():
    camp = Camp()
    camp.draw()
    camp.fall()
    assert (camp.up, camp.state.out) == ("B", [0])
    assert "back in the tin" in camp.view["turn"]["instruction"]
    for _ in range(3):
        camp.draw()
    assert camp.up == "B"
    camp.fall()
    assert (camp.state.phase, camp.state.winners) == ("over", ["C"])


@pytest.mark.parametrize("players", [2, 3])
def test_an_elimination_is_overruled_even_after_it_ended_the_game(players):
    camp = Camp(players)
    camp.draw(storm=True)
    before = camp.state
    camp.fall()
    camp.overrule()
    assert camp.state == before


def test_an_elimination_can_be_overruled_through_the_next_turn():
    camp = Camp(4)
    camp.fall()
    camp.draw()
    camp.overrule()
    assert (camp.state.out, camp.up) == ([], "B")


@pytest.mark.parametrize(("last", "winners"), [("end_turn", ["B", "C", "D"]), ("fall", ["C", "D"])])
def test_when_the_cards_run_out_all_who_remain_share_the_win(last, winners):
    camp = Camp(4, storm=False, cards=2)
    camp.fall()
    camp.draw()
    assert camp.state.phase == "playing"
    getattr(camp, last)()
    assert camp.state.winners == winners


def test_the_story_lists_shared_winners_as_they_are_spoken():
    assert RULES.act(Camp(3).state, {"type": "finish"})[1] == ["A, B and C share the win!"]


def test_a_last_card_that_is_a_spare_storm_card_ends_the_game():
    camp = Camp(cards=1)
    camp.set_storm(level=5)
    camp.set_deck(cards=1)
    camp.draw(storm=True)
    assert camp.state.winners == ["A", "B", "C"]


@pytest.mark.parametrize("cause", ["between_turns", "bump"])
@pytest.mark.parametrize(("strict", "out"), [(False, []), (True, [0])])
def test_a_fall_between_turns_or_from_a_bump_is_a_house_rule(cause, strict, out):
    camp = Camp(**{f"{cause}_eliminates": strict})
    camp.draw()
    camp.fall(cause=cause, player=0 if cause == "bump" else None)
    assert camp.state.out == out


@pytest.mark.parametrize("relay", [True, False])
def test_laying_the_starting_logs_again_is_a_house_rule(relay):
    camp = Camp(relay_logs=relay)
    camp.fall()
    assert ("starting logs" in camp.view["turn"]["instruction"]) == relay


def test_the_tallest_fire_is_remembered():
    camp = Camp()
    for height in (30, 62, 18):
        camp.measure(height_mm=height)
    assert (camp.state.height_mm, camp.state.tallest_mm) == (18, 62)


def test_corrections():
    camp, order = Camp(4), ""
    camp.set_out(player=1, out=True)
    camp.change_turns(player=2, how="skip")
    camp.change_turns(player=0, how="add")
    for _ in range(5):
        camp.draw()
        order += camp.up
    assert order == "AADAC"
    with pytest.raises(Malformed, match="no player 9"):
        camp.set_out(player=9, out=True)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(rng=st.randoms(use_true_random=True), players=st.integers(2, 6), storm=st.booleans())
def test_a_random_game_ends_with_no_card_created_or_lost_and_can_be_undone_whole(rng, players, storm):
    log = Log(None)
    match = Match.start(log, "tinderblox", setup(players, storm))
    states = [match.state]
    match.act([{"type": "begin"}])
    while match.state.phase == "playing":
        view = RULES.view(match.state)
        choices = [option["actions"] for option in view["draws"] * 8 + view["falls"]]
        choices += [[{"type": "end_turn"}], [{"type": "measure", "height_mm": 40, "placed": True}]]
        choices += [[{"type": "overrule"}]] * bool(view["fall"])
        states.append(match.state)
        match.act(rng.choice(choices))
        state = match.state
        assert state.deck + len(state.discards) + state.storm == 23 + 8 * storm
        assert state.phase == "over" or state.turn.player in state.campers
    assert len(match.state.winners) == players - len(match.state.out) > 0
    for state in reversed(states):
        match.undo()
        assert match.state == state
    log.close()
