"""How the practice table's players take a turn in Race to Adventure."""

import math

from companion.games.game import Json
from companion.games.modern import routes
from companion.games.modern.trails import Route, steps_to_helipad
from companion.games.race import prompts
from companion.games.race.setup import GOLD
from companion.games.race.state import Card, RaceState
from companion.practice.game import PracticeCard
from companion.practice.island.habits import LATE_CARD
from companion.practice.modern.marbles import Throwers
from companion.practice.race.cards import DECK
from companion.practice.video import Frames


class RacePlayers(Throwers[RaceState]):
    """The practice table's players of Race to Adventure."""

    def turn(self) -> Frames:
        rng, colour = self._rng, self._next_up()
        yield from self._begin()
        yield from self._stand_up(colour)
        if not self.truth.actions.deck:
            yield from self._stage.reach(self._game.piles.centre("discard"))
            self._game.piles.clear("discard")
            yield from self._game.pause()  # for the shuffle
        drawn = self._top_card()
        card, gold = Card(**drawn.card), self.truth.found("gold")
        self._really({"type": "play_card", "figure": colour, "card": drawn.card})
        card_first = not card.move or card.rotate == "steal" or rng.random() >= LATE_CARD
        if card_first:
            yield from self._play(drawn)
        if card.rotate == "steal":
            yield from self._both({"type": "rotate", "figure": colour, "notches": rng.choice((-1, 1))})
        if card.move:
            route = self._choose_route()
            move = {"type": "move", "figure": colour, "to": route.end}
            yield from self._walk(colour, route, move, None if card_first else drawn)
        for _ in range(self.truth.found("gold") - gold):
            yield from self._game.glance()
            if self._tablet.state.found("gold") == GOLD:  # the page knows that the last treasures must be gold
                break
            if not self._tap_if_offered({"type": "turn_over", "figure": colour, "gold": True}):
                self._tablet.repair([{"type": "take_treasure", "figure": colour, "kind": "gold", "anyway": True}])
        if self.truth.phase == "playing" and card.rotate == "earthquake":
            notches = rng.choice((-3, -2, -1, 1, 2, 3))
            yield from self._both({"type": "rotate", "figure": colour, "notches": notches})
        if self.truth.phase == "playing" and card.throws:
            yield from self._throw(colour)
        yield from self._end()

    def _top_card(self) -> PracticeCard:
        """Any card that is not among the discards."""
        left = list(DECK)
        for name in self.truth.actions.discards if self.truth.actions.deck else ():
            left.remove(next((card for card in left if Card(**card.card).name == name), left[0]))
        return self._rng.choice(left or DECK)

    def _turned_up(self, kind: str) -> str:
        gold_left = GOLD - self.truth.found("gold")
        return "gold" if self._rng.random() * self.truth.island.count("unknown") < gold_left else "normal"

    def _worth(self, route: Route) -> float:
        """Greedy with a dash of chance, and drawn to the slabs that are not yet bare."""
        state, board, tokens = self.truth, self._table.board, self._table.tokens
        if state.race_from is not None:
            return -(steps_to_helipad(board, route.end) or 0) + self._rng.random()
        brought = state.gains_along(board, routes.as_found(state, state.turn), route)
        laden = [slab for slab, kinds in tokens.items() if any(kinds)]
        haul = len(brought) + sum(slab in laden for slab in routes.slabs_along(board, route.spaces))
        away = min((math.dist(board.spaces[route.end].at, board.slabs[slab]) for slab in laden), default=0)
        return 2 * haul + self._rng.random() - away / board.step / 8 - route.rolls - 9 * (route.end == board.helipad)

    def _tap_if_offered(self, action: Json) -> bool:
        """Something that no camera could see."""
        offered = [action] in (o.actions for prompt in prompts.offers(self._tablet.state) for o in prompt.options)
        if offered:
            self._tablet.tap([action])
        return offered

    def _throw(self, colour: str) -> Frames:
        yield from self._aim()
        victim, shaken = self._target(), self._rng.random() < 0.25
        yield from self._roll(victim, self._stage.topple if shaken else self._hit)
        at_once = victim and self._rng.random() < (0.7 if shaken else 0.15)
        yield from self._stage.rest(0.3) if at_once else self._game.pause()
        if victim and (shaken or at_once):
            yield from self._stand_early(victim)
        yield from self._stage.fetch_marble()
        if victim and shaken:
            yield from self._game.glance()
            self._tap_if_offered({"type": "excuse", "figure": victim})
        elif victim and at_once:
            yield from self._game.glance()
            self._tap_if_offered({"type": "fall", "figure": victim, "by": colour})
