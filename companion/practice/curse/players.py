"""Players for the practice table. They move the pieces, and tap only what they are asked or no camera could see."""

from collections.abc import Callable
from functools import partial

from companion.games.curse import loot, prompts, routes
from companion.games.curse.game import Curse
from companion.games.curse.state import Card, CurseState
from companion.games.game import Json
from companion.games.island.board import Point
from companion.games.island.movement import COPTER, Route
from companion.practice.curse import strategy
from companion.practice.game import PracticeCard, PracticeGame
from companion.practice.island import layout
from companion.practice.island.table import Piece
from companion.practice.island.video import Stage
from companion.practice.video import Frames

_RULES = Curse()
_RARELY = 40  # turns from one rare event to the next: two turns merged, or a figure knocked off the island


class Players:
    def __init__(self, game: PracticeGame, stage: Stage) -> None:
        self._game, self._stage, self._table, self._tablet, self._rng = game, stage, stage.table, game.tablet, game.rng
        self._paused = False
        self._rare_from, self._rare = self._rng.randint(5, 20), self._rng.choice(("merge", "merge", "knock off"))

    @property
    def truth(self) -> CurseState:
        truth: CurseState = self._game.truth
        return truth

    @property
    def merged(self) -> bool:
        return self._game.merged

    def turn(self) -> Frames:
        rng = self._rng
        if self.truth.turn.card or self.truth.turn.moved:
            self._really({"type": "end_turn"})
        colour, drawn = self.truth.turn.figure, rng.choice(strategy.CARDS)
        card, aboard = Card(**drawn.card), self.truth.figures[colour].place == "aboard"
        throws = card.embers or card.cataclysm
        due = self._game.rehearsing and self._is_due("merge") and self.truth.copter_slot is None
        merge = due and not (throws or self.merged)
        self._stage.seat = self.truth.order.index(colour)
        if self.truth.turn.was_down:
            yield from self._stand_up(colour)
        card_first = aboard or merge or (not self.merged and rng.random() < 0.7)
        self._really({"type": "play_card", "figure": colour, "card": drawn.card})
        if card_first:
            yield from self._play(drawn)
        if not aboard:
            yield from self._move(colour, None if card_first else drawn)
        if card.rotates and rng.random() < 0.8:
            self._both({"type": "rotate", "figure": colour, "what": rng.choice(("clockwise", "anticlockwise"))})
        if self.truth.phase == "playing" and throws:
            yield from self._throw(colour, ember=bool(card.embers))
        self._game.merged = bool(merge) and self.truth.copter_slot is None
        if self.merged:
            self._rare_from += _RARELY
            return
        yield from self._settle()
        if self.truth.phase == "playing":
            yield from self._tidy_up(colour)

    def _is_due(self, event: str) -> bool:
        return self._rare == event and self.truth.turn.number >= self._rare_from

    def _play(self, card: PracticeCard) -> Frames:
        yield from self._game.put_down(strategy.place_of(card), card)
        self._tablet.answer_card(card.kind, card.card, self._game.mismatches)
        turn, told = self.truth.turn, self._tablet.state
        if card.kind == "action" and not any(each.number == turn.number and each.card for each in told.open_turns):
            self._tablet.doubts.append("The page still waits for the card.")
            self._tablet.tap([{"type": "play_card", "figure": turn.figure, "card": card.card}])

    def _tidy_up(self, colour: str) -> Frames:
        if self._rng.random() < 0.06 and self.truth.player(colour).souvenirs:
            self._really({"type": "play_souvenir", "figure": colour})
            yield from self._play(strategy.SOUVENIR)
        card = self.truth.turn.card
        if card and card.cataclysm and not self.truth.tracker:
            for place in ("tracker", "discard"):
                yield from self._stage.reach(self._game.piles.centre(place))
                self._game.piles.clear(place)
            yield from self._settle()
        if _RULES.act(self.truth, {"type": "end_turn"})[0].phase != "playing":
            self._both({"type": "end_turn"})

    def _really(self, action: Json) -> None:
        self._game.truth, _ = _RULES.act(self.truth, action)
        while debt := next((debt for debt in self.truth.debts if debt.open), None):
            item = self._rng.choice(loot.choices(self.truth, debt))
            self._game.truth, _ = _RULES.act(self.truth, {"type": "hand_over", "giver": debt.giver, "item": item})

    def _both(self, action: Json) -> None:
        self._really(action)
        self._tablet.tap([action])

    def _at(self, space: str) -> Point:
        x, y = self._table.board.spaces[space].at
        return x + self._rng.uniform(-4, 4), y + self._rng.uniform(-3, 3)

    def _settle(self) -> Frames:
        yield from self._game.pause()
        tablet, judge = self._tablet, self._game.mismatches
        for _ in range(12):
            if tablet.answer(judge):
                continue
            if not (asked := [prompt for prompt in prompts.questions(tablet.state) if prompt.options]):
                return
            tablet.doubts += [asked[0].text] * (asked[0].topic != "debt")
            tablet.tap(asked[0].options[tablet.truest(asked[0].options, judge) or 0].actions)

    def _stand_up(self, colour: str) -> Frames:
        free = set(self._table.board.spaces) - set(routes.in_the_way(self.truth, colour))
        space = self._rng.choice(self.truth.turn.starts or sorted(free))
        self._really({"type": "stand_up", "figure": colour, "space": space})
        piece = self._table.figures.get(colour)
        if piece is None or piece.lying is not None:
            yield from self._stage.carry(colour, self._at(space))
            if self.truth.turn.was_down != "space" or self._rng.random() < 0.6:
                yield from self._settle() if not self.merged else self._game.pause()

    def _move(self, colour: str, late_card: PracticeCard | None) -> Frames:
        board = self._table.board
        route = strategy.choose_route(self.truth, board, self._rng)
        midway = [space for space in route.spaces[2:-1] if space != route.end]
        self._paused = bool(midway) and not self.merged and self._rng.random() < 0.15
        if self._paused:
            yield from self._stage.carry(colour, self._at(self._rng.choice(midway)))
            yield from self._game.pause()
        hover = self._rng.uniform(0.6, 1.2) if self._rng.random() < 0.15 else 0
        yield from self._stage.carry(colour, None if route.end == COPTER else self._at(route.end), hover)
        move = {"type": "climb_aboard"} if route.end == COPTER else {"type": "move", "to": route.end}
        self._really(move | {"figure": colour})
        self._choose_way(route)
        for slab in routes.slabs_along(board, route.spaces):
            sockets = [index for index, kind in enumerate(self._table.tokens[slab]) if kind]
            if sockets and self._rng.random() < 0.9:
                socket = self._rng.choice(sockets)
                kind = self._table.tokens[slab][socket]
                self._really({"type": "take_treasure", "figure": colour, "kind": kind, "slab": slab, "anyway": True})
                yield from self._stage.take_token(slab, socket)
        if late_card:
            if self._rng.random() < 0.5:
                yield from self._game.pause()
            yield from self._play(late_card)
        if route.end in (COPTER, route.spaces[0]):  # out of sight, or back where it was
            self._tablet.tap([move | {"figure": colour}])
            yield from self._settle()

    def _choose_way(self, route: Route) -> None:
        self.truth.turn.chosen = list(route.spaces)
        routes.retrace(self.truth, self.truth.turn, [])

    def _throw(self, colour: str, ember: bool) -> Frames:
        rng, truth = self._rng, self.truth
        yield from self._stage.withdraw()
        rested = self.merged or self._paused or rng.random() < 0.5
        if rested:
            yield from self._settle()
        targets = [name for name, f in truth.figures.items() if f.space and not f.down and name in self._table.figures]
        victim = rng.choice(targets) if targets and rng.random() < 0.4 else None
        lost = ember and rng.random() < 0.12
        far = not lost and (rested or victim != colour)
        aim = self._table.figures[victim].at if victim else self._at(rng.choice(sorted(self._table.board.spaces)))
        hits: dict[Point, Callable[[], None]] = {aim: partial(self._hit, victim, far)} if victim else {}
        (x, y), (cx, cy) = aim, layout.VULKAR
        beyond = 4.0 if lost else 1 + 75 / max(1.0, abs(complex(x - cx, y - cy)))
        yield from self._stage.roll([aim, (cx + (x - cx) * beyond, cy + (y - cy) * beyond)], hits)
        if lost:
            self._table.marble = None
            yield from self._game.pause()
            self._both({"type": "lose_ember", "figure": colour})
        elif rng.random() < 0.8:
            yield from self._settle()
        else:
            yield from self._stage.rest(0.3)
        down = self.truth.figures[victim].down if victim else None
        if victim and (space := self.truth.figures[victim].space) and (not down or rng.random() < 0.35):
            yield from self._stage.carry(victim, self._at(space))
        yield from self._stage.fetch_marble()

    def _hit(self, victim: str, far: bool) -> None:
        fall: Json = {"type": "fall", "figure": victim}
        self._stage.topple(victim)
        ends = [end for end in self._table.board.marked("river_end") if end not in routes.in_the_way(self.truth, "")]
        if far and self._is_due("knock off"):
            self._rare_from = self.truth.turn.number + _RARELY
            del self._table.figures[victim]
            fall["where"] = "off"
        elif far and ends and self._rng.random() < 0.12:
            end = self._rng.choice(ends)
            (x, y), (cx, cy) = self._table.board.spaces[end].at, layout.VULKAR
            self._table.figures[victim] = Piece((cx + (x - cx) * 0.72, cy + (y - cy) * 0.72), self._rng.uniform(0, 360))
            fall |= {"where": "river", "near": [end]}
        self._really(fall)
