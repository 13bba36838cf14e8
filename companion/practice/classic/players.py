"""Players for the practice table. They move the pieces, and tap only what they are asked or no camera could see."""

from functools import partial

from companion.games.classic import backs, ending, gains, places, routes, turns
from companion.games.classic.state import DEAD_END
from companion.practice.classic import strategy
from companion.practice.classic.people import People
from companion.practice.island import layout
from companion.practice.island.habits import HURRY
from companion.practice.video import Frames

_BEFORE_THE_ROLL = ("fireball", "double", "another_turn", "take_card", "ahead", "back")


class Players(People):
    """The practice table's players of Fireball Island 1986."""

    def turn(self) -> Frames:
        if not self._game.merged:
            yield from self._game.habits.before_a_turn(elbows=self._game.rehearsing)
        yield from self._maybe_play(0.3, _BEFORE_THE_ROLL)
        yield from self._consequences()
        # Standing up is no turn of its own here: a figure that is upright already would show the camera nothing.
        while self.truth.phase == "playing" and self.truth.turn.done and (down := turns.waiting(self.truth)[:-1]):
            self._really({"type": "stand_up", "figure": down[0]})
            if self._table.figures[down[0]].lying is not None:
                yield from self._stage.carry(down[0], self._table.figures[down[0]].at)
                yield from self._settle()
        truth = self.truth
        colour = turns.awaited(truth)
        self._stage.seat = truth.order.index(colour)
        if self._stays_in_the_caves(colour):
            yield from self._cave_roll(colour)
        else:
            yield from self._roll_and_move(colour)
        yield from self._consequences()
        if self._unanswered and not self._game.merged:
            yield from self._settle()
        for holder, figure in self.truth.figures.items():
            if self.truth.phase == "playing" and figure.token == "held" and not (figure.hand or self._game.merged):
                self._both({"type": "trade_token", "figure": holder})

    def _stays_in_the_caves(self, colour: str) -> bool:
        coming = turns.coming(self.truth)
        figure = coming.figures[colour]
        far = strategy.distances(coming, self._table.board, colour).get(figure.space or "", 99) > 12
        gambles = far and coming.turn.number < strategy.TIRED
        free_to = coming.turn.fresh and figure.spot == "cave" and (gambles or figure.cave == DEAD_END)
        return free_to or routes.in_entrance(coming)

    def _roll_and_move(self, colour: str) -> Frames:
        for chance in (0.08, 0):
            if not (turn := turns.coming(self.truth).turn).ahead and not turn.roll:
                self._really({"type": "roll", "figure": colour, "value": self._rng.randint(1, 6)})
                yield from self._maybe_play(chance, ("reroll",))
        if self.truth.turn.open_fireball:
            return
        if route := strategy.choose_route(self.truth, self._table.board, self._rng):
            yield from self._walk(colour, list(route.spaces))
        else:
            self._both({"type": "end_turn"})

    def _walk(self, colour: str, spaces: list[str]) -> Frames:
        rng, game = self._rng, self._game
        midway = [space for space in spaces[1:-1] if space not in places.occupied(self.truth, colour)]
        past = spaces[1:-1]
        if midway and rng.random() < 0.12:
            yield from self._carry(colour, stop := rng.choice(midway))
            yield from game.pause()
            past = past[past.index(stop) + 1 :]
        board = self._table.board
        yield from game.habits.walk(
            colour, [board.spaces[space].at for space in past], self.room_on(spaces[-1], colour)
        )
        self._really({"type": "move", "figure": colour, "to": spaces[-1]})
        if self.truth.phase == "playing" and len(self.truth.turn.ways) > 1:
            ways = [way.spaces for way in self.truth.turn.ways]
            self._really({"type": "choose_way", "spaces": spaces if spaces in ways else ways[0]})
        truth = self.truth
        if routes.in_entrance(truth):
            if rng.random() < 0.6:
                yield from self._settle()
            yield from self._cave_roll(colour)
            return
        goes_on = truth.phase == "playing" and not (truth.backs or ending.at_the_dock(truth))
        if goes_on and game.rehearsing and rng.random() < HURRY:
            game.merged = True
            yield from self._stage.withdraw()
            return
        yield from self._settle()
        if gains.robbed(self.truth):
            yield from self._maybe_play(0.3, ("fake_jewel",))
        if self.truth.phase == "playing" and ending.at_the_dock(self.truth):
            self._both({"type": "finish"})

    def _cave_roll(self, colour: str) -> Frames:
        stood = self.truth.figures[colour].space
        self._really({"type": "cave_roll", "figure": colour, "value": self._rng.randint(1, 6)})
        while not self.truth.turn.done:
            self._really({"type": "cave_roll", "figure": colour, "value": self._rng.randint(1, 6)})
        if (space := self.truth.figures[colour].space) != stood:
            yield from self._carry(colour, space)
        yield from self._settle()
        told = turns.coming(self._tablet.state).turn
        if told.number == self.truth.turn.number and not self.truth.turn.open_fireball:
            self._tablet.tap([{"type": "stay", "figure": colour}])

    def _consequences(self) -> Frames:
        while self.truth.phase == "playing" and self.truth.turn.open_fireball:
            if self._game.merged:
                yield from self._settle()
            yield from self._maybe_play(0.2, ("talisman",))
            if self.truth.turn.open_fireball:
                yield from self._fireball()
        while self.truth.phase == "playing" and (back := backs.due(self.truth)):
            stood = self.truth.figures[back.figure].space
            self._really({"type": "move_back", "figure": back.figure})
            if (space := self.truth.figures[back.figure].space) != stood:
                yield from self._carry(back.figure, space)
                yield from self._settle()

    def _fireball(self) -> Frames:
        rng, truth, stage = self._rng, self.truth, self._stage
        exposed = [colour for colour, figure in truth.figures.items() if figure.spot not in backs.SHELTERED]
        target = truth.jewel.holder if truth.jewel.holder in exposed else rng.choice(exposed or truth.order)
        assert target
        if rng.random() < 0.5:
            self._both({"type": "aim", "degrees": rng.uniform(0, 360)})
        chance = 0.45 if truth.turn.number < strategy.TIRED else 0.1
        hits, upright = target in exposed and rng.random() < chance, rng.random() < 0.3
        x, y = self._table.figures[target].at
        aim, (cx, cy) = (x, y) if hits else (x + 40, y + 30), layout.VULKAR
        beyond = 1 + 70 / max(1.0, abs(complex(aim[0] - cx, aim[1] - cy)))
        path = [aim, (cx + (aim[0] - cx) * beyond, cy + (aim[1] - cy) * beyond)]
        yield from stage.withdraw()
        yield from stage.roll(path, {aim: partial(stage.topple, target)} if hits and not upright else {})
        if hits:
            yield from self._send(target, upright)
            return
        self._really({"type": "miss"})
        yield from stage.fetch_marble()
        yield from self._settle()
        self._tablet.tap([*[{"type": "fireball"}][: not self._tablet.state.turn.open_fireball], {"type": "miss"}])

    def _send(self, victim: str, upright: bool) -> Frames:
        """Now and then the table knows better than the suggestion which pit serves the space."""
        rng = self._rng
        self._really({"type": "fall", "figure": victim})
        yield from self._settle() if rng.random() < 0.5 else self._stage.rest(0.4)
        if self.truth.figures[victim].spot == "pit" and rng.random() < 0.15:
            others = [pit for pit in self._table.board.marked("pit") if pit != self.truth.figures[victim].space]
            self._really({"type": "choose_pit", "figure": victim, "to": rng.choice(others)})
        figure = self.truth.figures[victim]
        yield from self._carry(victim, figure.space)
        if figure.spot == "pit" and not upright:
            self._table.figures[victim].lying = rng.choice((90, 270)) + rng.uniform(-25, 25)
        yield from self._stage.fetch_marble()
        yield from self._settle()
