"""Whole games are played by the full rules, and recorded on a light game's buttons alone. `-s` prints the figures."""

import os
import random
from collections import Counter

import pytest

from companion.catalog import find_game
from companion.games.curse import copter
from companion.games.curse.trails import COPTER
from companion.games.errors import Malformed
from companion.games.events import events_in
from companion.games.modern import prompts, routes
from companion.games.modern.trails import steps_to_helipad
from companion.practice.island.layout import island
from tests.support import classic, curse, race, tinderblox
from tests.support.random_play import next_tap

GAMES = int(os.environ.get("LIGHT_GAMES", 12))
MOST_TAPS_A_TURN = 1.5
SIGNS = {
    "curse": [{}, {}, {"rotates": 1}, {"embers": 1}, {"embers": 1}, {"cataclysm": True}],
    "race": [{}, {}, {"rotate": "steal"}, {"embers": 1}, {"embers": 1}, {"cataclysm": True}],
}


class Table:
    """The real game."""

    def __init__(self, game, setup, rng):
        self.rules, self.rng, self.events = find_game(game), rng, []
        self.state = self.rules.start(setup)
        self.do({"type": "begin"})

    def do(self, *actions):
        for action in actions:
            self.state, story = self.rules.act(self.state, action)
            self.events += events_in(story)

    def answer(self):
        while asked := [each for each in prompts.questions(self.state) if each.options]:
            self.do(*self.rng.choice(asked[0].options).actions)


class Tablet:
    """It can only tap what the light view shows, and it counts every tap."""

    def __init__(self, game, setup):
        self.rules, self.taps = find_game(game), 0
        self.state = self.rules.start(setup | {"light": True})
        self.tap({"actions": [{"type": "begin"}]})

    def tap(self, option):
        self.taps += 1
        for action in option["actions"]:
            self.state, _ = self.rules.act(self.state, action)
        self.view = self.rules.view(self.state)

    def row(self, who):
        return next(row for row in self.view["light"]["rows"] if who in (row["figure"], row["text"]))

    def pick(self, options, word):
        self.tap(next(option for option in options if word in (option["label"], option["icon"])))

    def press(self, who, word):
        self.pick(self.row(who)["options"], word)

    def take(self, who, kinds):
        """By the button that takes the most of them."""
        while kinds:
            fitting = [haul for haul in self.row(who)["hauls"] if Counter(haul["icons"]) <= Counter(kinds)]
            haul = max(fitting, key=lambda haul: len(haul["icons"]), default=None)
            self.tap(haul) if haul else self.press(who, kinds[0])
            kinds = list((Counter(kinds) - Counter(haul["icons"] if haul else kinds[:1])).elements())

    def lose(self, who, item, **cause):
        def fitting(ways):
            found = (option for way in ways for option in way["options"] if option["icon"] == item)
            return [option for option in found if (cause | {"figure": who}).items() <= option["actions"][0].items()]

        at_hand = fitting(self.view["light"]["now"])
        self.taps += not at_hand  # opens the other ways to lose something
        self.tap((at_hand or fitting(self.row(who)["lost"]))[0])


def greediest_move(table, tokens, homeward):
    state, board, rng = table.state, table.state.board, table.rng
    turn, cave = routes.as_found(state, state.turn), rng.choice(board.caves)

    def worth(route):
        if homeward:
            return 99 if route.end == COPTER else -steps_to_helipad(board, route.end)
        treasures = sum(bool(tokens[slab]) for slab in routes.slabs_along(board, route.spaces))
        return treasures + len(state.gains_along(board, turn, route)) + rng.random() - 9 * (route.end == COPTER)

    every = routes.legal_routes(state, state.turn)
    return max([route for route in every if not route.rolls or cave in route.spaces] or every, key=worth)


def take_turn(table, game, tokens):
    """Harder on the tablet than a family is: nobody passes a treasure by, and two marbles in three hit someone."""
    rng, colour = table.rng, table.state.turn.figure
    card = {"move": rng.randint(3, 7)} | rng.choice(SIGNS[game])
    table.do({"type": "play_card", "figure": colour, "card": card})
    state = table.state
    if state.figures[colour].place != "aboard":
        if game == "curse":
            homeward = state.copter_slot is not None or copter.can_summon(state, state.player(colour).snapshots)
        else:
            homeward = state.race_from is not None
        route = greediest_move(table, tokens, homeward)
        for slab in routes.slabs_along(state.board, route.spaces):
            if tokens[slab]:
                table.do({"type": "take_treasure", "figure": colour, "kind": tokens[slab].pop(), "anyway": True})
        move = {"type": "climb_aboard"} if route.end == COPTER else {"type": "move", "to": route.end}
        table.do(move | {"figure": colour})
        if table.state.phase == "playing" and list(route.spaces) in [way.spaces for way in table.state.turn.ways]:
            table.do({"type": "choose_way", "figure": colour, "spaces": list(route.spaces)})
        table.answer()
    standing = [name for name, figure in table.state.figures.items() if figure.place == "island" and not figure.down]
    if table.state.phase == "playing" and table.state.turn.card.throws and standing:
        if game == "curse" and card.get("embers") and rng.random() < 0.12:
            table.do({"type": "lose_ember", "figure": colour})
        else:
            for victim in rng.sample(standing, min(len(standing), rng.choice([0, 0, 1, 1, 1, 2]))):
                table.do({"type": "fall", "figure": victim})
                table.answer()
        table.answer()
    if table.state.phase == "playing":
        table.do({"type": "end_turn"})


def record(tablet, table, mover):
    """Taps in what has changed a score on this turn, or brought the end."""
    tablet.take(mover, [event.facts["item"] for event in table.events if event.type == "treasure_taken"])
    for event in table.events:
        facts = event.facts
        if event.type in ("heart_taken", "heart_stolen"):
            tablet.press(mover, "heart")
        elif event.type == "copter_came":
            tablet.pick(tablet.view["light"]["table"], "copter")
        elif event.type == "counting" and facts["why"] == "helipad":
            tablet.press(facts["figure"], "helipad")
        elif event.type == "boarded":
            boardings = [option for option in tablet.row(mover)["options"] if option["icon"] == "copter"]
            held = len(table.state.player(mover).snapshots)
            tablet.tap(next(option for option in boardings if option["actions"][0].get("snapshots", held) == held))
        elif event.type == "snapshot_taken" and "Snapshot" in [o["label"] for o in tablet.row(mover)["options"]]:
            tablet.press(mover, "Snapshot")
        elif event.type == "item_paid" and facts["reason"] == "boarding":
            for question in [each for each in tablet.view["questions"] if each["topic"] == "debt"]:
                tablet.pick(question["options"], facts["item"])
        elif event.type == "item_paid" and facts["reason"] == "ember":
            tablet.lose(mover, facts["item"], type="lose_ember")
        elif event.type == "item_paid":
            own = facts["taker"] != mover and tablet.state.turn.figure != mover
            tablet.lose(facts["giver"], facts["item"], by=facts["giver"] if own else mover)
    table.events.clear()


def a_modern_game(game, seed):
    rng, players = random.Random(seed), 2 + seed % (4 if game == "curse" else 3)
    setup = {"curse": curse, "race": race}[game].setup(players, island().model_dump())
    table, tablet = Table(game, setup, rng), Tablet(game, setup)
    supply = ["red", "blue", "gold"] * 12 if game == "curse" else ["normal"] * 33 + ["gold"] * 3
    rng.shuffle(supply)
    tokens = {slab: supply[n :: len(island().slabs)] for n, slab in enumerate(island().slabs)}
    while table.state.phase == "playing":
        mover = table.state.turn.figure
        take_turn(table, game, tokens)
        record(tablet, table, mover)
    if tablet.state.phase == "playing":
        tablet.pick(tablet.view["light"]["table"], "Count up")
    table.answer()
    table.do({"type": "count_up", "anyway": True})
    for question in tablet.view["questions"]:
        tablet.tap(next(o for o in question["options"] if o["actions"][0]["winners"] == table.state.result["winners"]))
    tablet.tap({"actions": [{"type": "count_up"}]})
    return table, tablet


def a_classic_game(game, seed):
    rng, setup = random.Random(seed), classic.setup(2 + seed % 3)
    table, tablet = Table(game, setup, rng), Tablet(game, setup)
    while table.state.phase == "playing":
        view, jewel = table.rules.view(table.state), table.state.jewel
        goal = classic.point("dock" if jewel.holder == view["turn"]["mover"] else jewel.space or "dock")
        if view["turn"]["ends"] and not view["questions"] and rng.random() < 0.8:
            end = min(view["turn"]["ends"], key=lambda end: abs(classic.point(end)[0] - goal[0]))
            table.do(*view["turn"]["taps"][end])
        else:
            table.do(*next_tap(rng, game, view))
        if (holder := table.state.jewel.holder) != (was := tablet.state.jewel.holder):
            tablet.press(holder or was, "Has the jewel" if holder else "Drops the jewel")
    tablet.press(table.state.winner, "Escapes!")
    return table, tablet


def a_campfire_game(game, seed):
    rng, setup = random.Random(seed), tinderblox.setup(2 + seed % 5)
    table, tablet = Table(game, setup, rng), Tablet(game, setup)
    while table.state.phase == "playing":
        table.do({"type": "fall" if rng.random() < 0.25 else "end_turn"})
    for event in table.events:
        if event.type == "collapse":
            tablet.press(event.who, "Is out")
    if tablet.state.phase == "playing":
        tablet.pick(tablet.view["light"]["table"], "The deck ran out")
    return table, tablet


PLAY = {"curse": a_modern_game, "race": a_modern_game, "classic": a_classic_game, "tinderblox": a_campfire_game}


def outcome(side):
    standing = side.rules.standing(side.rules.view(side.state))
    return standing.winners, [(player.score, player.place) for player in standing.players]


@pytest.mark.parametrize("game", PLAY)
def test_a_light_game_gives_the_true_result_for_few_taps(game):
    total = Counter()
    for seed in range(GAMES):
        table, tablet = PLAY[game](game, seed)
        assert tablet.state.phase == "over"
        assert outcome(tablet) == outcome(table), seed
        total.update(taps=tablet.taps, turns=table.state.turn.number)
    print(f"\n{game}: {total['taps']} taps in {total['turns']} turns, {total['taps'] / total['turns']:.2f} a turn")
    assert total["taps"] <= MOST_TAPS_A_TURN * total["turns"]


def test_a_light_game_takes_no_map_and_offers_no_cards():
    tablet = Tablet("curse", curse.setup())
    assert (tablet.state.board, tablet.view["offers"], tablet.rules.is_light(tablet.state)) == (None, [], True)


def test_with_secret_scores_the_buttons_do_not_show_what_anyone_holds():
    def buttons(*held):
        tablet = Tablet("curse", curse.setup(secret=True))
        for kind in held:
            tablet.press("red", kind)
        return tablet.view["light"]

    assert buttons("red", "blue") == buttons("gold", "blue")


def test_nobody_boards_with_more_snapshots_than_are_left():
    tablet = Tablet("curse", curse.setup(snapshot_cards=4))
    tablet.pick(tablet.view["light"]["table"], "The Hello-copter is back")
    tablet.press("red", "Aboard with 3 snapshots")
    assert [option["label"] for option in tablet.row("blue")["options"] if option["icon"] == "copter"] == [
        "Aboard with 0 snapshots",
        "Aboard with 1 snapshot",
    ]
    with pytest.raises(Malformed, match="not that many"):
        tablet.tap({"actions": [{"type": "climb_aboard", "figure": "blue", "snapshots": 2}]})
