"""Players for the practice table. They move the pieces, and tap only what they are asked or no camera could see."""

from abc import ABC, abstractmethod
from typing import Generic

from companion.catalog import find_game
from companion.games.game import Json
from companion.games.island.board import Point
from companion.games.modern import loot, prompts, routes
from companion.games.modern.action import State
from companion.games.modern.trails import Route
from companion.practice.game import PracticeCard
from companion.practice.modern.game import ModernPractice
from companion.practice.video import Frames

RARELY = 40  # turns from one rare event to the next: two turns merged, or a figure knocked off the island


class Players(ABC, Generic[State]):
    def __init__(self, game: ModernPractice) -> None:
        self._game, self._stage, self._table = game, game.stage, game.table
        self._rules, self._tablet, self._rng = find_game(game.name), game.tablet, game.rng
        self._paused = False
        self._rare_from, self._rare = self._rng.randint(5, 20), self._rng.choice(("merge", "merge", "knock off"))

    @property
    def truth(self) -> State:
        truth: State = self._game.truth
        return truth

    @property
    def merged(self) -> bool:
        return self._game.merged

    @abstractmethod
    def turn(self) -> Frames: ...

    @abstractmethod
    def _worth(self, route: Route) -> float: ...

    def _turned_up(self, kind: str) -> str:
        """What a token that looks like this turns out to be."""
        return kind

    def _next_up(self) -> str:
        if self.truth.turn.card or self.truth.turn.moved:
            self._really({"type": "end_turn"})
        self._paused = False
        self._stage.seat = self.truth.order.index(self.truth.turn.figure)
        return self.truth.turn.figure

    def _is_due(self, event: str) -> bool:
        return self._rare == event and self.truth.turn.number >= self._rare_from

    def _may_merge(self) -> bool:
        return self._game.rehearsing and self._is_due("merge") and not self.merged

    def _end(self, merge: bool) -> Frames:
        self._game.merged = merge
        if merge:
            self._rare_from += RARELY
        else:
            yield from self._settle()

    def _play(self, card: PracticeCard) -> Frames:
        yield from self._game.put_down(self._game.place_of(card), card)
        self._tablet.answer_card(card.kind, card.card, self._game.mismatches)
        turn, told = self.truth.turn, self._tablet.state
        if card.kind == "action" and not any(each.number == turn.number and each.card for each in told.open_turns):
            self._tablet.doubts.append("The page still waits for the card.")
            self._tablet.tap([{"type": "play_card", "figure": turn.figure, "card": card.card}])

    def _really(self, action: Json) -> None:
        self._game.truth, _ = self._rules.act(self.truth, action)
        while debt := next((debt for debt in self.truth.debts if debt.open), None):
            item = self._rng.choice(loot.choices(self.truth, debt))
            self._game.truth, _ = self._rules.act(self.truth, {"type": "hand_over", "giver": debt.giver, "item": item})

    def _both(self, action: Json) -> None:
        self._really(action)
        self._tablet.tap([action])

    def _at(self, colour: str, space: str) -> Point:
        x, y = self._game.spot(colour, space)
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
        if not self.truth.turn.was_down:
            return
        free = set(self._table.board.spaces) - set(routes.in_the_way(self.truth, colour))
        space = self._rng.choice(self.truth.turn.starts or sorted(free))
        self._really({"type": "stand_up", "figure": colour, "space": space})
        piece = self._table.figures.get(colour)
        if piece is None or piece.lying is not None:
            yield from self._stage.carry(colour, self._at(colour, space))
            if self.truth.turn.was_down != "space" or self._rng.random() < 0.6:
                yield from self._settle() if not self.merged else self._game.pause()

    def _choose_route(self) -> Route:
        options = routes.legal_routes(self.truth, self.truth.turn)
        # The die picks the way out of a cave, so a player cannot.
        exit_cave = self._rng.choice(self._table.board.caves)
        lucky = [r for r in options if not r.rolls or exit_cave in r.spaces[1:] or r.spaces[:1] == (exit_cave,)]
        return max(lucky or options, key=self._worth)

    def _walk(self, colour: str, route: Route, move: Json, late_card: PracticeCard | None) -> Frames:
        board, in_view = self._table.board, route.end in self._table.board.spaces
        midway = [space for space in route.spaces[2:-1] if space != route.end]
        self._paused = bool(midway) and not self.merged and self._rng.random() < 0.15
        if self._paused:
            yield from self._stage.carry(colour, self._at(colour, self._rng.choice(midway)))
            yield from self._game.pause()
        hover = self._rng.uniform(0.6, 1.2) if self._rng.random() < 0.15 else 0
        yield from self._stage.carry(colour, self._at(colour, route.end) if in_view else None, hover)
        self._really(move)
        self.truth.turn.chosen = list(route.spaces)
        routes.retrace(self.truth, self.truth.turn, [])
        for slab in routes.slabs_along(board, route.spaces):
            tokens = {socket: kind for socket, kind in enumerate(self._table.tokens[slab]) if kind}
            if tokens and self._rng.random() < 0.9:
                socket = self._rng.choice(list(tokens))
                kind = self._turned_up(tokens[socket])
                self._really({"type": "take_treasure", "figure": colour, "kind": kind, "slab": slab, "anyway": True})
                yield from self._stage.take_token(slab, socket)
        if late_card:
            if self._rng.random() < 0.5:
                yield from self._game.pause()
            yield from self._play(late_card)
        if not in_view or route.end == route.spaces[0]:  # no camera could see that it has moved
            self._tablet.tap([move])
            yield from self._settle()
