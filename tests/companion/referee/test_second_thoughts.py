"""The token account, revisions, and cards that nobody teaches, on made-up observations."""

import pytest

from companion.referee.learned_cards import worked_out
from companion.storage.deck import Deck
from tests.support.curse import board, point
from tests.support.night import Night, arms, by, on
from vision.island.observation import Glimpse, Sighting

LOW = (100, 150)
GLARE = {"low": Glimpse(("red",), ("gold",))}


@pytest.fixture
def night():
    game = Night()
    yield game
    game.log.close()


def play_on(night):
    """Blue and Yellow each take a turn that brings nothing."""
    for colour, space, move in (("blue", "f", 2), ("yellow", "n", 1)):
        night.drop({"move": move})
        night.see(**{colour: on(space)})


def pass_the_glare(night, slab=GLARE):
    night.drop({"move": 2})
    night.see(red=on("c"), slabs=slab)


def test_a_slab_that_was_passed_and_cannot_be_read_counts_as_a_guess(night):
    pass_the_glare(night)
    assert (night.loot()[0], night.play.question) == (["gold"], None)
    assert night.guesses == ["A probably took a treasure on turn 1."]


@pytest.mark.parametrize(("left", "loot"), [(("red",), ["gold"]), (("gold", "red"), []), (("gold",), ["red"])])
def test_the_guess_is_settled_when_the_slab_can_be_seen_turns_later(night, left, loot):
    pass_the_glare(night)
    play_on(night)
    night.see(slabs={"low": left})
    assert (night.loot()[0], night.guesses, night.state.turn.number) == (loot, [], 3)


def test_a_revision_is_one_line_and_one_step_of_undo(night):
    pass_the_glare(night)
    play_on(night)
    before, revision = night.state, night.play.match.revision
    night.see(slabs={"low": ("gold", "red")})
    told = [event.text for event in night.play.match.events(revision)]
    assert (told, night.play.match.revision) == (["On second thoughts, A did not take that treasure."], revision + 1)
    night.play.undo()
    night.see()
    assert night.state == before


def test_what_a_person_confirmed_is_never_revised(night):
    pass_the_glare(night)
    night.play.settle_guess(night.play.guesses[0].number, 0)
    night.see(slabs={"low": ("gold", "red")})
    assert (night.loot()[0], night.guesses) == (["gold"], [])


def test_a_treasure_that_a_person_added_is_not_counted_again(night):
    night.drop({"move": 2})
    night.see(red=on("c"), slabs=GLARE, reaches=arms((90, [point("a"), point("c")])))
    assert night.loot()[0] == []  # the fingers kept away
    night.play.act([{"type": "give", "item": "gold", "giver": "island", "taker": "red"}])
    night.see(slabs={"low": ("red",)})
    assert night.loot() == [["gold"], [], []]


def test_guesses_are_still_listed_after_a_restart(night):
    pass_the_glare(night)
    night.sit_down(night.play.match)
    [guess] = night.play.guesses
    night.play.settle_guess(guess.number, [option.label for option in guess.options].index("Nobody took one"))
    assert (night.loot()[0], night.guesses) == ([], [])


def test_a_slab_that_is_never_seen_asks_which_treasure_it_was(night):
    night.slabs["low"] = Glimpse((), ("unknown", "unknown"))
    night.play.look_afresh()
    night.see()
    pass_the_glare(night, {})
    night.answer(night.labels.index("A blue treasure"))
    assert (night.loot()[0], night.play.question) == (["blue"], None)


@pytest.mark.parametrize("taker", [0, 1])
def test_the_arm_says_who_took_a_token_when_two_turns_run_together(night, taker):
    stops = [[point("a"), point("b"), point("c")], [point("d"), point("b"), point("a")]]
    stops[taker].append(LOW)
    night.see(
        red=on("c"),
        blue=on("pad"),
        slabs={"low": ("red",)},
        reaches=arms((90, stops[0]), (180, [*stops[1], point("pad")])),
    )
    assert (night.loot()[taker], night.loot()[1 - taker], night.play.question) == (["gold"], [], None)


def test_a_token_that_is_put_back_for_another_is_exchanged(night):
    pass_the_glare(night, {"low": ("red",)})
    night.see(slabs={"low": ("gold",)})
    assert night.loot()[0] == ["red"]


def test_a_card_laid_in_place_of_another_is_the_same_players(night):
    night.drop({"move": 1})
    night.drop({"move": 2})
    night.see(red=on("c"))
    assert (night.state.turn.figure, night.state.turn.card.move, night.state.actions.discards) == ("red", 2, ["Move 2"])


def test_three_turns_may_run_together(night):
    for move in (2, 2, 1):
        night.drop({"move": move})
    night.see(red=on("c"), blue=on("f"), yellow=on("n"))
    assert (night.spaces(), night.state.turn.number, len(night.state.players[0].snapshots)) == (["c", "f", "n"], 3, 1)


def test_a_figure_may_stand_up_and_move_in_one_motion(night):
    night.drop({"move": 1, "embers": 1})
    night.see(red=on("b"), blue=by("d"), marble=True)
    night.see(blue=on("f"))
    night.drop({"move": 2})
    assert (night.spaces()[1], night.state.turn.card.move, night.guesses) == ("f", 2, [])


def test_after_a_pause_nothing_is_made_of_the_difference(night):
    night.card("red", 1, embers=1)
    before = night.state
    night.play.look_afresh()
    night.see(red=on("f"), blue=by("d"), slabs={"low": ()}, marble=True)
    night.see()
    assert night.state == before


def test_a_turn_of_vulkar_by_hand_is_the_players_rotation_if_the_card_allows_it(night):
    night.card("red", 1, rotates=1)
    night.play.see_rotation(-1, 6)
    night.play.see_rotation(2, 6)
    assert (night.state.facing, night.state.turn.rotations, night.state.turn.number) == (1, 1, 1)


def test_only_sightings_that_the_game_agrees_with_are_borne_out(night):
    night.card("red", 1)
    night.see(red=on("b"), yellow=by("o"))
    assert set(night.play.borne_out()) == {"red", "blue"}


def test_an_unknown_card_keeps_its_turn_when_the_next_is_laid(night):
    night.drop_unknown(1)
    first = night.play.card_number
    night.see(red=on("c"))
    night.drop({"move": 1})
    night.see(blue=on("e"))
    assert (night.state.previous.card.move, night.state.turn.card.move, night.play.card_question) == (2, 1, None)
    night.play.name_card(first, "action", {"move": 2, "rotates": 1})
    assert (night.state.previous.card.rotates, night.play.cards_waiting) == (1, {})
    assert night.play.deck.photos() == {"action:Move 2, rotate": (b"look:1",)}


def test_cards_are_worked_out_from_play_and_kept(night, tmp_path):
    night.play = type(night.play)(
        night.play.match, Deck(night.play.match.game, tmp_path / "deck.json"), night.play.camera
    )
    night.see()
    night.drop_unknown(1, "tracker")
    night.see(red=on("c"))
    night.drop_unknown(2)
    night.see(blue=on("e"), marble=True)
    night.drop_unknown(3)
    night.see(yellow=on("n"))
    kept = worked_out(Deck(night.play.match.game, tmp_path / "deck.json"))
    assert [card["name"] for card in kept] == ["Move 2, Cataclysm", "Move 1, ember", "Move 1"]
    assert (night.state.tracker, night.play.question, night.guesses) == (["Move 2, Cataclysm"], None, [])


def test_a_treasure_taken_just_before_ones_own_marble_is_at_stake(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=by("c"), slabs={"low": ("red",)}, marble=True)
    assert (night.loot()[0], sorted(night.state.lost)) == ([], ["gold", "penny"])


def test_a_figure_that_keeps_standing_on_no_space_proposes_one_until_that_is_refused(night):
    nowhere = Sighting("standing", True, None, (125, 135), (125, 135))
    night.drop({"move": 2})
    night.see(red=nowhere)
    assert night.play.map_proposal is None
    night.drop({"move": 2})
    night.see(blue=on("f"))
    assert (night.play.map_proposal.is_space, set(night.play.map_proposal.link)) == (True, {"b", "c"})
    night.play.map_gaps.refuse()
    night.see(yellow=on("n"))
    assert night.play.map_proposal is None


def test_two_moves_that_only_fit_with_one_more_link_propose_it():
    gapped = board() | {"links": [link for link in board()["links"] if link != ("e", "f")]}
    night = Night(mapped=gapped)
    night.tap("place", "red", space="e")
    for colour, move, end in (("red", 2, "g"), ("blue", 2, "f")):
        assert night.play.map_proposal is None
        night.drop({"move": move})
        night.see(**{colour: on(end)})
    assert (night.play.map_proposal.is_space, night.play.map_proposal.link) == (False, ("e", "f"))


def test_an_emptied_slab_shows_the_move_of_a_figure_that_its_own_marble_carried_far(night):
    night.drop({"move": 2, "embers": 1})
    night.see(red=by("k"), slabs={"low": ("red",)}, marble=True)
    assert (night.state.turn.end, sorted(night.state.lost)) == ("c", ["gold", "penny"])


def test_a_guess_is_still_revised_after_the_distant_past_has_been_let_go(night, monkeypatch):
    monkeypatch.setattr("companion.referee.island.recording._MOST_DEEDS", 16)
    for facing in range(40):
        night.play.act([{"type": "face", "facing": facing % 3}])
    pass_the_glare(night)
    play_on(night)
    night.see(slabs={"low": ("gold", "red")})
    assert (night.loot()[0], night.spaces()) == ([], ["c", "f", "n"])
    assert len(night.play.referee.stories.best.deeds) <= 16
