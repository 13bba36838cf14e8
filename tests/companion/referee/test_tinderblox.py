"""The referee on hand-made observations. Rehearsals try it on video."""

import pytest

from companion.match.log import Log
from companion.match.match import Match
from companion.referee.play import CameraLink
from companion.referee.tinderblox.play import TinderbloxPlay
from companion.storage.deck import Deck
from tests.support.tinderblox import setup
from vision.campfire.observation import FireObservation
from vision.cards.played import Played

LOG, RED, YELLOW = ({"pieces": [piece]} for piece in ("log", "red", "yellow"))


class Camp:
    def __init__(self, log, places=("discard", "tracker"), **house):
        match, self.overruled = Match.start(log, "tinderblox", setup(4) | {"house": house}), []
        self.play = TinderbloxPlay(match, Deck(match.game), CameraLink(30, places, lambda: self.overruled.append(True)))
        self.tap("begin")
        self.see()

    @property
    def state(self):
        return self.play.match.state

    def tap(self, kind, **fields):
        self.play.act([{"type": kind, **fields}])

    def see(self, state="standing", sure=True, height_mm=20, **more):
        self.play.see(FireObservation(state=state, sure=sure, height_mm=height_mm, **more))

    def drop(self, card=None, place="discard", kind="fire"):
        key = None if card is None else self.play.deck.learn(kind, card).key
        self.play.see_card(Played(place, key, True, b"photo %d" % self.play.card_number, b"picture"))

    def build(self, *pieces, **more):
        self.see(grew=True, added=pieces, **more)

    def answer(self, label):
        labels = [option.label for option in self.play.question.options]
        self.play.answer(self.play.question_number, label and labels.index(label))


@pytest.fixture
def log():
    memory = Log(None)
    yield memory
    memory.close()


@pytest.fixture
def camp(log):
    return Camp(log)


def test_turns_follow_the_cards_with_no_tap(camp):
    for height in (30, 41):
        camp.drop(LOG)
        camp.see(grew=True, height_mm=height)
    camp.drop(place="tracker")
    assert (camp.state.turn.player, camp.state.turn.rain, camp.state.tallest_mm, camp.state.deck) == (2, 1, 41, 28)
    assert list(camp.play.deck.photos()) == ["storm:Storm"]


def test_an_untaught_card_counts_and_teaching_it_is_optional(camp):
    camp.drop()
    assert (camp.state.turn.drawn, camp.play.card_question.counted) == (True, True)
    camp.play.name_card(camp.play.card_number, "fire", LOG | {"switch_hands": True})
    assert (camp.state.turn.card.switch_hands, camp.state.deck) == (True, 30)


def test_a_card_that_was_tapped_and_then_seen_counts_once(camp):
    camp.tap("draw")
    camp.drop(LOG)
    assert (camp.state.turn.number, camp.state.discards) == (1, ["Log"])


def test_with_the_cards_out_of_view_building_again_is_the_next_turn(log):
    camp = Camp(log, places=())
    for _ in range(3):
        camp.see(grew=True)
    assert (camp.state.turn.player, camp.state.deck) == (2, 29)


@pytest.mark.parametrize("seen", [{"state": "fallen"}, {"snatched": True}])
def test_a_fall_while_building_eliminates(camp, seen):
    camp.drop(LOG)
    camp.see(**seen)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_fall_is_one_fall_until_it_is_cleared(camp):
    camp.drop(LOG)
    camp.see("fallen")
    camp.drop(LOG)
    camp.see("fallen")
    assert camp.state.out == [0]
    camp.see()
    camp.see("fallen")
    assert camp.state.out == [0, 1]


@pytest.mark.parametrize("take_back", [lambda camp: camp.tap("overrule"), lambda camp: camp.play.undo()])
def test_a_false_fall_does_not_stick(camp, take_back):
    camp.drop(LOG)
    camp.see("fallen")
    take_back(camp)
    assert (camp.state.out, camp.overruled) == ([], [True])
    camp.see("fallen")
    assert camp.state.out == []
    camp.see()
    camp.see("fallen")
    assert camp.state.out == [0]


def test_a_doubtful_fall_is_asked_about(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    assert (camp.play.question.text, camp.state.out) == ("Did something fall?", [])
    camp.answer(None)
    assert (camp.play.question, camp.overruled) == (None, [True])


@pytest.mark.parametrize(("label", "out"), [("It fell between turns", []), ("A is out", [0]), ("B is out", [1])])
def test_a_fall_after_the_pieces_were_placed_is_asked_about_even_once_cleared(camp, label, out):
    camp.drop(LOG)
    camp.see(grew=True)
    camp.see("fallen")
    camp.see()
    assert camp.play.question.options[0].label == "It fell between turns"
    camp.answer(label)
    assert camp.state.out == out


def test_a_restart_does_not_count_a_fall_again(camp):
    camp.drop(LOG)
    camp.play = TinderbloxPlay(camp.play.match, camp.play.deck, CameraLink())
    camp.see("fallen")
    assert (camp.state.out, camp.play.question) == ([], None)


@pytest.mark.parametrize(("at", "asked"), [((102, 50), False), ((300, 50), True)])
def test_a_reader_that_starts_again_is_told_of_an_overrule_and_eliminates_nobody(camp, at, asked):
    camp.drop(LOG)
    camp.see("fallen", at=(100, 50))
    camp.tap("overrule")
    camp.see()
    camp.see("fallen", at=at, first=True)
    assert (camp.state.out, camp.play.question is not None, len(camp.overruled)) == ([], asked, 2 - asked)


@pytest.mark.parametrize("overruled", [False, True])
def test_after_a_restart_only_a_fall_that_the_match_has_stays_one(camp, overruled):
    camp.drop(LOG)
    camp.see("fallen")
    if overruled:
        camp.tap("overrule")
    told = []
    camp.play = TinderbloxPlay(camp.play.match, camp.play.deck, CameraLink(overrule=lambda: told.append(True)))
    camp.see("fallen", first=True)
    assert (bool(told), camp.state.out) == (overruled, [] if overruled else [0])


def test_a_fire_that_grows_twice_on_one_card_asks_for_the_card_that_was_missed(camp):
    camp.drop(LOG)
    camp.see(grew=True)
    assert camp.play.question is None
    camp.see(grew=True, height_mm=28)
    camp.answer("Yes, by B")
    camp.drop(LOG)
    assert (camp.state.turn.player, camp.state.deck, camp.state.height_mm) == (2, 28, 28)


def test_a_card_laid_after_the_building_is_that_builders(camp):
    camp.drop(LOG)
    camp.build("log")
    camp.build("red")
    assert (camp.state.turn.player, len(camp.play.guesses), camp.play.question) == (1, 1, None)
    camp.drop(RED)
    assert (camp.state.turn.player, camp.state.discards, camp.play.guesses) == (1, ["Log", "Red"], [])


@pytest.mark.parametrize(("added", "player", "guesses"), [("log", 2, 1), ("yellow", 1, 0)])
def test_a_guessed_card_stands_if_it_could_be_a_twin_and_is_taken_back_if_not(camp, added, player, guesses):
    camp.drop(LOG)
    camp.build("log")
    camp.build(added)
    camp.drop(RED)
    assert (camp.state.turn.player, camp.state.turn.card.name, len(camp.play.guesses)) == (player, "Red", guesses)


def test_a_turn_that_added_nothing_is_asked_about_and_the_answer_goes_into_that_turn(camp):
    camp.drop(LOG)
    for card in (RED, YELLOW, RED, YELLOW):
        camp.drop(card)
        camp.build(*card["pieces"])
    assert (camp.state.turn.player, camp.play.question.text[:26]) == (0, "Turn 1: No new piece of A'")
    camp.answer("A is out")
    assert (camp.state.out, camp.state.turn.player, camp.state.deck, camp.play.question) == ([0], 1, 26, None)
    camp.play.undo()
    assert (camp.state.out, camp.state.turn.player) == ([], 0)


def test_two_turns_seen_at_once_raise_no_question(camp):
    camp.drop(LOG)
    camp.drop(RED)
    camp.build("log", "red")
    assert (camp.state.turn.player, camp.play.question) == (1, None)


def test_the_next_card_does_not_erase_the_question_of_whose_fall_it_was(camp):
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen")
    camp.see(cleared=True)
    camp.drop(RED)
    camp.build("red")
    camp.answer("A is out")
    assert (camp.state.out, camp.state.turn.player, camp.state.turn.built) == ([0], 1, True)


def test_a_doubtful_piece_that_is_built_round_was_no_fall(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    camp.drop(RED)
    assert camp.play.question
    camp.build("red")
    assert (camp.play.question, camp.state.out) == (None, [])


@pytest.mark.parametrize("next_card_first", [False, True])
def test_a_piece_that_seemed_to_be_on_the_fire_and_is_picked_up_had_fallen(camp, next_card_first):
    camp.drop(RED)
    camp.build("red", sure=False, at=(100, 50))
    assert (camp.state.turn.built, camp.play.question) == (True, None)
    if next_card_first:
        camp.drop(LOG)
    camp.see("fallen", sure=False, vanished=True, at=(103, 52))
    assert (camp.state.out, camp.state.turn.player, len(camp.play.guesses)) == ([0], 1, 1)


def test_a_piece_snatched_before_the_next_card_is_first_put_down_to_the_last_builder(camp):
    camp.drop(LOG)
    camp.drop(RED)
    camp.see(snatched=True)
    assert (camp.state.out, [option.label for option in camp.play.question.options[:2]]) == (
        [],
        ["A is out", "B is out"],
    )


def test_a_card_named_turns_later_is_written_into_its_own_turn(camp):
    camp.drop()
    number = camp.play.card_number
    camp.build("log")
    camp.drop(RED)
    camp.play.name_card(number, "fire", LOG)
    assert (camp.state.discards, camp.state.turn.card.name) == (["Log", "Red"], "Red")


def test_a_height_that_was_misread_does_not_stay_as_the_record(camp):
    for height in (40, 32):
        camp.drop(LOG)
        camp.build("log", height_mm=height)
    assert camp.state.tallest_mm == 32


def test_by_the_house_rule_a_bump_asks_who(log):
    camp = Camp(log, bump_eliminates=True)
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen")
    camp.answer("Bumped by C")
    assert camp.state.out == [2]


@pytest.mark.parametrize("cleared", [False, True])
def test_an_elimination_is_questioned_if_the_players_build_on_without_clearing(camp, cleared):
    camp.drop(LOG)
    camp.see("fallen")
    if cleared:
        camp.see(cleared=True)
    camp.drop(RED)
    camp.build("red", state="standing" if cleared else "fallen")
    assert (camp.play.question is None) == cleared
    if not cleared:
        camp.answer("Yes, A is still in")
        assert (camp.state.out, camp.state.turn.player, camp.overruled) == ([], 1, [True])


def test_rain_that_goes_on_a_cube_at_a_time_before_its_card_is_one_turn(camp):
    camp.drop(place="tracker")
    camp.build("rain")
    camp.build("rain")
    camp.build("rain")
    camp.drop(place="tracker")
    assert (camp.state.turn.player, camp.state.storm, camp.state.turn.built, camp.play.guesses) == (1, 2, True, [])


def test_pieces_that_are_first_seen_after_the_next_card_go_to_the_card_that_shows_them(camp):
    camp.drop(LOG)
    camp.drop(RED)
    camp.build("log")
    assert (camp.state.turn.player, camp.state.turn.built, camp.play.question) == (1, False, None)
    camp.see("fallen")
    assert camp.state.out == [1]


def test_a_card_that_may_only_have_been_uncovered_counts_if_it_is_not_the_last_one(camp):
    red, log = (camp.play.deck.learn("fire", card).key for card in (RED, LOG))
    camp.drop(LOG)
    camp.build("log", "log")  # the second is a shadow
    for name, discards in ((log, ["Log"]), (red, ["Log", "Red"])):
        camp.play.see_card(Played("discard", name, False, b"photo", b"picture"))
        assert (camp.state.discards, camp.play.card_question) == (discards, None)


@pytest.mark.parametrize("card_first", [False, True])
@pytest.mark.parametrize(("label", "out"), [("B is out", [1]), (None, [])])
def test_a_cube_that_went_out_of_sight_is_asked_about_at_once(camp, card_first, label, out):
    camp.drop(LOG)
    camp.build("log")
    if card_first:
        camp.drop(RED)
    camp.see(mislaid=True)
    assert camp.play.question.text.startswith("B brought a cube")
    if not card_first:
        camp.drop(RED)
    camp.answer(label)
    camp.drop(YELLOW)
    camp.build("yellow")
    assert (camp.state.out, camp.state.turn.player, camp.state.deck, camp.play.question) == (out, 2, 28, None)


def test_a_builder_who_goes_on_has_not_dropped_the_cube_that_went_out_of_sight(camp):
    camp.tap("set_storm", level=1)
    camp.drop(place="tracker")
    camp.see(mislaid=True)
    assert camp.play.question
    camp.build("rain")
    assert (camp.play.question, camp.state.turn.player, camp.state.turn.built) == (None, 0, True)


def test_the_last_cube_going_out_of_sight_does_not_end_the_game_before_the_answer(camp):
    camp.tap("set_deck", cards=1)
    camp.drop(RED)
    camp.see(mislaid=True)
    camp.answer("A is out")
    assert camp.state.winners == ["B", "C", "D"]


def test_a_new_piece_dropped_after_a_finished_turn_is_the_next_players_as_a_guess(camp):
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen", dropped=True)
    camp.see(cleared=True)
    camp.drop(RED)
    assert (camp.state.out, camp.state.turn.player, camp.state.discards) == ([1], 2, ["Log", "Red"])
    assert (camp.play.question, [guess.action["type"] for guess in camp.play.guesses]) == (None, ["fall"])


@pytest.mark.parametrize("house", [{}, {"bump_eliminates": True}, {"between_turns_eliminates": True}])
def test_a_fall_with_no_hand_near_is_asked_about_only_if_it_could_put_someone_out(log, house):
    camp = Camp(log, **house)
    camp.drop(LOG)
    camp.build("log")
    camp.see("fallen", untouched=True)
    assert (camp.state.out, camp.state.to_clear, camp.play.question is None) == ([], not house, not house)
    if not house:
        camp.play.settle_guess(camp.play.guesses[0].number, 2)
        assert camp.state.out == [0]


def test_a_card_that_hides_on_its_twin_is_named_after_it_even_with_a_storm_between(camp):
    camp.drop(YELLOW)
    camp.build("yellow")
    camp.drop(place="tracker")
    camp.build("rain")
    camp.build("yellow")
    assert camp.state.discards == ["Yellow", "Yellow"]
    camp.drop({"pieces": ["log", "yellow"]})
    camp.build("log", "yellow")
    assert (camp.state.turn.player, camp.state.discards) == (3, ["Yellow", "Yellow", "Log, yellow"])


@pytest.mark.parametrize(("then", "storm"), [("answer", 2), ("dismiss", 1), ("lay", 1)])
def test_a_fall_whose_card_is_not_seen_asks_for_a_storm_until_it_is_laid(camp, then, storm):
    camp.drop(place="tracker")
    camp.build("rain")
    camp.see("fallen", dropped=True)
    camp.see(cleared=True)
    assert camp.play.question.text == "B's card has not been seen. Was it a Storm card?"
    if then == "lay":
        camp.drop(RED)
    else:
        camp.answer("Yes, a Storm card" if then == "answer" else None)
    assert (camp.state.storm, camp.state.out, camp.state.deck, camp.play.question) == (storm, [1], 29, None)


def test_the_card_that_ended_the_game_is_taken_when_it_is_laid_and_no_other(camp):
    camp.tap("set_deck", cards=2)
    camp.drop(LOG)
    camp.build("log")
    camp.build("red")
    assert camp.state.phase == "over"
    camp.drop(RED)
    assert (camp.state.phase, camp.state.discards, camp.play.takes_cards) == ("over", ["Log", "Red"], False)


def test_a_late_question_about_an_elimination_shows_who_would_be_back_in(camp):
    camp.drop(LOG)
    camp.see("fallen")
    camp.drop(RED)
    camp.build("red", state="fallen")
    camp.drop(YELLOW)
    assert camp.play.question.options[0].actions == [{"type": "set_out", "player": 0, "out": False}]


def test_a_piece_that_fell_out_of_sight_need_not_be_seen_cleared(camp):
    camp.drop(LOG)
    camp.see("fallen", vanished=True)
    camp.see()
    camp.drop(RED)
    camp.build("red")
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_cube_too_many_is_the_next_turns_even_if_its_card_and_its_log_were_not_seen(camp):
    camp.drop({"pieces": ["log", "red"]})
    camp.build("red", "log", "red")
    camp.drop(YELLOW)
    camp.build("yellow")
    assert (camp.state.turn.player, camp.state.discards) == (2, ["Log, red", "Log, red", "Yellow"])


def test_a_plain_fall_closes_the_question_about_a_cube_in_the_same_turn(camp):
    camp.tap("set_storm", level=1)
    camp.drop(place="tracker")
    camp.see(mislaid=True)
    camp.see("fallen", dropped=True)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_dropped_piece_is_the_builders_though_the_fire_seemed_to_grow_with_it(camp):
    camp.tap("set_storm", level=1)
    camp.see("fallen", grew=True, added=("log", "red"), dropped=True)
    camp.see(cleared=True)
    camp.drop(RED)
    assert (camp.state.out, camp.play.question) == ([0], None)


def test_a_second_cube_out_of_sight_with_no_new_card_is_the_same_players(camp):
    camp.drop(YELLOW)
    camp.see(mislaid=True)
    camp.see(mislaid=True)
    camp.answer(camp.play.question.options[0].label)
    assert (camp.state.out, camp.state.deck, camp.play.question) == ([0], 30, None)


def test_after_rain_that_was_partly_hidden_a_fall_may_be_the_next_players(camp):
    camp.tap("set_storm", level=3)
    camp.drop(place="tracker")
    camp.build("rain")
    camp.see("fallen", sure=False)
    camp.answer(f"{camp.state.who(1)} is out")
    assert camp.state.out == [1]


def test_something_doubtful_that_is_never_cleared_does_not_hide_the_next_fall(camp):
    camp.drop(LOG)
    camp.see("fallen", sure=False)
    camp.answer(camp.play.question.options[1].label)
    camp.drop(RED)
    for _ in range(3):
        camp.see("fallen", sure=False)
    camp.see()
    camp.see("fallen")
    assert (camp.overruled, camp.state.out) == ([True], [1])


def test_a_card_can_be_named_after_its_fall_has_ended_the_game(camp):
    for player in (1, 2):
        camp.tap("set_out", player=player, out=True)
    camp.drop()
    camp.see("fallen")
    camp.play.name_card(camp.play.card_number, "fire", LOG)
    assert (camp.state.phase, camp.state.discards) == ("over", ["Log"])


def test_a_card_laid_after_a_cube_went_out_of_sight_is_that_turns(camp):
    camp.drop(YELLOW)
    camp.build("yellow")
    camp.see(mislaid=True)
    camp.drop({"pieces": ["log", "yellow"]})
    assert (camp.state.turn.player, camp.state.deck) == (1, 29)
