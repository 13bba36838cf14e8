"""How the practice table's players take a turn in The Curse of Vul-Kar."""

from companion.games.curse import copter
from companion.games.curse.state import Card, CurseState
from companion.games.curse.trails import COPTER
from companion.games.modern import routes
from companion.games.modern.trails import Route, steps_to_helipad
from companion.practice.curse.cards import CARDS, SOUVENIR
from companion.practice.island.habits import LATE_CARD
from companion.practice.modern.marbles import Throwers
from companion.practice.video import Frames

_LOOTING_TURNS = 24
_OFF_THE_ISLAND = 900  # pixels


class CursePlayers(Throwers[CurseState]):
    """The practice table's players of The Curse of Vul-Kar."""

    def turn(self) -> Frames:
        rng, colour = self._rng, self._next_up()
        drawn = rng.choice(CARDS)
        card, aboard = Card(**drawn.card), self.truth.figures[colour].place == "aboard"
        yield from self._begin()
        card_first = aboard or rng.random() >= LATE_CARD
        if card_first:
            yield from self._change_of_mind(CARDS, drawn)
            yield from self._play(drawn)
        yield from self._stand_up(colour)
        self._really({"type": "play_card", "figure": colour, "card": drawn.card})
        if not aboard:
            route = self._choose_route()
            move = {"type": "climb_aboard"} if route.end == COPTER else {"type": "move", "to": route.end}
            yield from self._walk(colour, route, move | {"figure": colour}, None if card_first else drawn)
        if card.rotates and rng.random() < 0.8:
            way = rng.choice(("clockwise", "anticlockwise"))
            yield from self._both({"type": "rotate", "figure": colour, "what": way})
        if self.truth.phase == "playing" and card.throws:
            yield from self._throw(colour, lost=bool(card.embers) and rng.random() < 0.12)
        yield from self._end()
        if self.truth.phase == "playing":
            yield from self._tidy_up(colour)

    def _worth(self, route: Route) -> float:
        """Greedy with a dash of chance, and homeward once that pays."""
        state, board = self.truth, self._table.board
        turn = routes.as_found(state, state.turn)
        ready = turn.number > _LOOTING_TURNS and copter.can_summon(state, state.player(turn.figure).snapshots)
        if ready or state.copter_slot is not None:
            return 99 if route.end == COPTER else -(steps_to_helipad(board, route.end) or 0) + self._rng.random()
        brought = [gain for gain in state.gains_along(board, turn, route) if gain.kind in ("snapshot", "heart")]
        detours = route.rolls + 9 * (route.end in (board.helipad, COPTER))
        return 1.5 * len(brought) + len(routes.slabs_along(board, route.spaces)) + 3 * self._rng.random() - detours

    def _throw(self, colour: str, lost: bool) -> Frames:
        yield from self._aim()
        victim = self._target()
        if lost:
            yield from self._roll(victim, self._topple, _OFF_THE_ISLAND)
            self._table.marble = None
            yield from self._both({"type": "lose_ember", "figure": colour})
        else:
            yield from self._roll(victim, self._hit)
            yield from self._game.pause() if self._rng.random() < 0.6 else self._stage.rest(0.3)
        if victim and (lost or self._rng.random() < 0.35):
            yield from self._stand_early(victim)
        yield from self._stage.fetch_marble()

    def _tidy_up(self, colour: str) -> Frames:
        if not self.merged and self._rng.random() < 0.06 and self.truth.player(colour).souvenirs:
            self._really({"type": "play_souvenir", "figure": colour})
            yield from self._play(SOUVENIR)
            yield from self._settle()
        card = self.truth.turn.card
        if card and card.cataclysm and not self.truth.tracker:
            for place in ("tracker", "discard"):
                yield from self._stage.reach(self._game.piles.centre(place))
                self._game.piles.clear(place)
            yield from self._stage.withdraw() if self.merged else self._settle()
        if self._rules.act(self.truth, {"type": "end_turn"})[0].phase != "playing":
            yield from self._both({"type": "end_turn"})
            yield from self._settle()
