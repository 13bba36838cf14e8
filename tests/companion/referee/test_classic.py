"""The 1986 game's referee on made-up observations. Rehearsals try it on video."""

import pytest

from companion.games.classic import places
from companion.match.log import Log
from companion.match.match import Match
from companion.referee.classic.play import ClassicPlay
from companion.referee.play import CameraLink
from companion.storage.deck import Deck
from tests.support.classic import STEP, point, setup
from tests.support.night import arms
from vision.cards.played import Played
from vision.island.observation import Observation, Sighting

GONE = Sighting("absent")


def on(space, sure=True):
    return Sighting("standing", sure, space, point(space), point(space))


def by(space, sure=True):
    x, y = point(space)
    return Sighting("fallen", sure, None, (x + 8, y + 12), (x + 8, y + 12))


class Night:
    """A game with red on a, blue on e and yellow on m, unless it is told otherwise."""

    def __init__(self, players=3, mapped=True, **at):
        self.log = Log(None)
        match = Match.start(self.log, "classic", setup(players, mapped))
        self.play = ClassicPlay(match, Deck(match.game), CameraLink(STEP, ("discard",)))
        at = dict(list(({"red": "a", "blue": "e", "yellow": "m"} | at).items())[:players])
        self.figures = {colour: on(space) for colour, space in at.items()}
        for colour, space in at.items():
            self.tap("place", figure=colour, space=space if mapped else None)
        self.see()

    @property
    def state(self):
        return self.play.match.state

    @property
    def up(self):
        return self.play.match.game.view(self.state)["turn"]["figure"]

    @property
    def spaces(self):
        return [figure.space for figure in self.state.figures.values()]

    @property
    def hands(self):
        return [figure.hand for figure in self.state.figures.values()]

    def tap(self, kind, /, **fields):
        self.play.act([{"type": kind, **fields}])

    def see(self, marble=False, reaches=(), **figures):
        self.figures |= figures
        self.play.see(Observation(figures=dict(self.figures), marble=marble, reaches=reaches))

    def drop(self, kind, sure=True):
        key = kind and self.play.deck.learn("action", {"kind": kind}).key
        self.play.see_card(Played("discard", key, sure, b"photo", b"picture"))

    def answer(self, label):
        labels = [option.label for option in self.play.question.options]
        self.play.answer(self.play.question_number, labels.index(label))

    def whose(self, label):
        labels = [option.label for option in self.play.card_question.options]
        self.play.answer_card(self.play.card_number, labels.index(label))


@pytest.fixture
def start():
    nights = []
    yield lambda *args, **options: nights.append(Night(*args, **options)) or nights[-1]
    for night in nights:
        night.log.close()


@pytest.fixture
def night(start):
    return start()


def test_an_ordinary_turn_needs_no_tap_even_with_a_pause(night):
    night.see(red=on("b"))
    night.see(red=on("d"))
    night.see(blue=on("f"))
    assert (night.spaces, night.hands, night.up, night.play.question) == (["d", "f", "m"], [1, 2, 1], "yellow", None)


@pytest.mark.parametrize("arrival", [on, by])
def test_a_figure_that_arrives_in_a_pit_was_hit_by_the_awaited_player(night, arrival):
    night.see(blue=arrival("low"))
    assert (night.spaces[1], night.state.figures["blue"].down, night.up) == ("low", True, "yellow")


def test_a_figure_that_arrives_in_the_water_was_hit_and_plays_on(start):
    night = start(blue="k")
    night.see(blue=on("water"))
    night.see(blue=on("j"))
    assert (night.spaces[1], night.up, night.play.question) == ("j", "yellow", None)


def test_a_toppled_figure_is_shown_its_pit_and_another_pit_is_remembered(night):
    night.see(marble=True, blue=by("e"))
    assert night.spaces[1] == "low"
    night.see(blue=by("high"))
    assert (night.spaces[1], night.state.pits) == ("high", {"e": "high"})


def test_victims_share_a_fireball_unless_another_marble_rolled(start):
    for marble, turn in ((False, "red"), (True, "blue")):
        night = start(blue="e", red="f")
        night.see(marble=True, yellow=by("high"))
        night.see(marble=marble, red=by("low"))
        assert (night.state.turn.figure, night.spaces) == (turn, ["low", "e", "high"])


def test_a_fall_with_no_marble_changes_nothing(night):
    revision = night.play.match.revision
    night.see(blue=by("e"))
    night.see(blue=on("e"))
    assert (night.play.match.revision, night.play.question) == (revision, None)


def test_a_figure_that_is_gone_is_asked_about_only_after_a_marble(night):
    night.see(yellow=GONE)
    assert night.play.question is None
    night.see(marble=True, yellow=on("m"), blue=GONE)
    night.answer("It was hit")
    assert night.spaces[1] == "low"


@pytest.mark.parametrize("pit", ["low", "high"])
def test_a_glimpse_in_a_pit_is_enough(night, pit):
    night.see(marble=True, blue=by(pit, sure=False))
    assert (night.play.question, night.spaces[1]) == (None, pit)


def test_an_unsure_move_counts_and_is_taken_back_if_it_was_misread(night):
    night.see(red=on("d", sure=False))
    assert (night.spaces[0], night.play.question) == ("d", None)
    night.see(red=on("a"))
    assert (night.spaces[0], night.up) == ("a", "red")


@pytest.mark.parametrize("marble", [False, True])
def test_a_turn_that_left_no_trace_is_a_miss_and_a_guess_unless_a_marble_was_seen(night, marble):
    night.see(red=on("d"))
    night.see(marble=marble)
    night.see(yellow=on("o"))
    assert (night.spaces[2], night.state.turn.number, len(night.play.guesses)) == ("o", 3, int(not marble))


def test_a_figure_that_is_hit_after_a_miss_was_hit_by_the_next_players_fireball(night):
    night.see(marble=True)
    night.tap("fireball")
    night.tap("miss")
    night.see(blue=by(places.refuge_for(night.state, night.state.board, "e")))
    assert (night.state.turn.figure, night.state.turn.hit) == ("blue", ["blue"])


def test_a_figure_in_a_cave_that_is_passed_over_has_stayed(start):
    night = start(blue="cave4")
    night.see(red=on("d"))
    night.see(yellow=on("o"))
    assert (night.spaces, night.play.question) == (["d", "cave4", "o"], None)


def test_a_move_after_a_told_1_means_that_there_was_no_target(night):
    night.tap("roll", figure="red", value=1)
    night.see(red=on("b"))
    assert (night.spaces[0], night.up) == ("b", "blue")


def test_a_move_too_far_is_noted_and_stands_if_play_goes_on(night):
    night.see(red=on("h"))
    assert night.play.guesses[0].text.startswith("A cannot get there in one move.")
    night.see(blue=on("g"))
    assert night.spaces == ["h", "g", "m"]


@pytest.mark.parametrize(("order", "turn"), [(("red", "blue"), 2), (("blue", "red"), 3)])
def test_of_two_moves_in_one_look_the_arms_say_which_came_first(start, order, turn):
    night = start(2, blue="m")
    night.see(red=on("b"))
    stops = {"red": point("d"), "blue": point("o")}
    night.see(red=on("d"), blue=on("o"), reaches=arms(*((90 * n, [stops[c]]) for n, c in enumerate(order))))
    assert (night.spaces, night.state.turn.number, night.play.question) == (["d", "o"], turn, None)


def test_a_pause_is_not_a_second_turn_while_the_only_opponent_still_lies_in_a_pit(start):
    night = start(2)
    night.see(red=on("b"))
    night.tap("play_card", figure="red", card={"kind": "fireball"})
    night.see(marble=True, blue=by("low"))
    night.see(red=on("d"))
    assert (night.state.turn.number, night.state.figures["blue"].down) == (1, True)


def test_the_camera_does_not_redo_what_was_undone(night):
    night.see(red=on("d"))
    night.play.undo()
    night.see()
    assert night.spaces[0] == "a"
    night.play.catch_up()
    assert (night.spaces[0], night.up) == ("d", "red")


def test_a_bump_takes_a_hit_back(night):
    night.see(marble=True, blue=by("e"))
    night.play.start_bump()
    night.see(blue=on("e"))
    assert (night.spaces[1], night.up, night.play.bump) == ("e", "red", None)


def test_a_player_s_word_puts_a_figure_right(night):
    night.see(red=on("d"))
    night.play.correct("red", on("b"))
    night.play.correct("yellow", by("m"))
    night.play.correct("yellow", on("low"))
    assert (night.spaces, night.hands) == (["b", "e", "low"], [2, 1, 1])


def test_a_card_asks_who_played_it_and_on_whom(night):
    night.see(red=on("d"))
    night.drop("back_2")
    night.whose("C on A")
    night.see(red=on("b"))
    assert (night.spaces[0], night.hands, night.up) == ("b", [1, 1, 0], "blue")


def test_a_card_that_only_one_player_could_hold_is_not_asked_about(night):
    for colour in ("red", "blue"):
        night.tap("discard", figure=colour)
    night.drop("double")
    assert (night.state.doubled, night.play.card_question) == (True, None)


def test_a_new_card_is_taught_and_then_asked_about(night):
    night.drop(None)
    night.play.name_card(night.play.card_number, "action", {"kind": "double"})
    night.whose("B")
    assert (night.state.doubled, list(night.play.deck.photos())) == (True, ["action:Double"])


def test_a_card_that_was_tapped_first_counts_once(night):
    night.tap("play_card", figure="blue", card={"kind": "double"})
    night.drop("double")
    assert (night.state.discards, night.play.card_question) == (["double"], None)


def test_the_cards_of_a_quick_chain_are_asked_about_in_order(night):
    for kind in ("fireball", "talisman", "cancel"):
        night.drop(kind)
    night.whose("A")
    night.whose("B")
    assert (night.state.discards, night.hands) == (["fireball", "talisman", "cancel"], [0, 0, 0])
    assert night.state.turn.open_fireball


def test_a_fireball_card_that_is_answered_for_after_its_hit_costs_nobody_a_turn(night):
    night.drop("fireball")
    night.see(marble=True, yellow=by("high"))
    assert night.state.discards == ["fireball"]  # counted as a guess, since the hit cannot be read without it
    night.whose("B")
    assert (night.up, night.hands, night.state.turn.open_fireball) == ("red", [1, 0, 1], None)


def test_without_a_map_moves_pass_the_turn_and_a_marble_s_victim_loses_one(start):
    night = start(mapped=False)
    night.see(red=on("d"))
    night.tap("collect", figure="red", what="card")
    night.see(marble=True, yellow=by("m"))
    night.see(yellow=by("high"))
    night.see(yellow=on("high"))
    assert (night.hands, night.state.turn.lost, night.up, night.play.question) == ([2, 1, 1], True, "red", None)


def test_without_a_map_a_figure_carried_off_after_a_marble_is_asked_about(start):
    night = start(mapped=False)
    night.see(marble=True, blue=on("low"))
    night.answer("Hit")
    assert (night.state.figures["blue"].down, night.up) == (True, "yellow")
