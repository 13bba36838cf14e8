"""Players for the practice table. They move the pieces, and tap only what they are asked or no camera could see."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from companion.catalog import find_game
from companion.games.game import Json
from companion.games.island.board import Point
from companion.games.modern import loot, prompts, routes
from companion.games.modern.action import State
from companion.games.modern.trails import Route
from companion.practice.game import PracticeCard
from companion.practice.island.habits import HURRY, SECOND_THOUGHTS
from companion.practice.modern.game import ModernPractice
from companion.practice.video import Frames


class Players(ABC, Generic[State]):
    """What the players of both modern games do. None of it waits for the camera."""

    def __init__(self, game: ModernPractice) -> None:
        self._game, self._stage, self._table = game, game.stage, game.table
        self._rules, self._tablet, self._rng, self._habits = find_game(game.name), game.tablet, game.rng, game.habits
        self._laid: PracticeCard | None = None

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
        self._stage.seat = self.truth.order.index(self.truth.turn.figure)
        return self.truth.turn.figure

    def _begin(self) -> Frames:
        if not self.merged:
            yield from self._habits.before_a_turn(elbows=self._game.rehearsing)

    def _end(self) -> Frames:
        """The next player may start at once, with no still moment and no look at the tablet."""
        goes_on = (
            self._rules.act(self.truth, {"type": "end_turn"})[0].phase == "playing"
            if self.truth.phase == "playing"
            else False
        )
        self._game.merged = self._game.rehearsing and goes_on and self._rng.random() < HURRY
        yield from self._stage.withdraw() if self.merged else self._settle()

    def _play(self, card: PracticeCard) -> Frames:
        self._laid = card
        yield from self._game.put_down(self._game.place_of(card), card, pause=self._rng.random() < 0.7)

    def _change_of_mind(self, cards: Sequence[PracticeCard], drawn: PracticeCard) -> Frames:
        """A card is laid, and taken back for another."""
        if self._rng.random() < SECOND_THOUGHTS / 3:
            first = self._rng.choice([card for card in cards if card is not drawn])
            yield from self._game.put_down(place := self._game.place_of(first), first)
            yield from self._stage.reach(self._game.piles.centre(place))
            self._game.piles.take_back(place)

    def _tap(self, action: Json) -> Frames:
        """Something that no camera could see. The hand leaves the board for the tablet."""
        yield from self._game.pause()
        self._tablet.tap([action])

    def _really(self, action: Json) -> None:
        self._game.truth, _ = self._rules.act(self.truth, action)
        while debt := next((debt for debt in self.truth.debts if debt.open), None):
            item = self._rng.choice(loot.choices(self.truth, debt))
            self._game.truth, _ = self._rules.act(self.truth, {"type": "hand_over", "giver": debt.giver, "item": item})

    def _both(self, action: Json) -> Frames:
        self._really(action)
        yield from self._tap(action)

    def _at(self, colour: str, space: str) -> Point:
        x, y = self._game.spot(colour, space)
        return x + self._rng.uniform(-4, 4), y + self._rng.uniform(-3, 3)

    def _settle(self) -> Frames:
        yield from self._game.glance()
        tablet, judge = self._tablet, self._game.mismatches
        if self._laid:
            tablet.answer_card(self._laid.kind, self._laid.card, judge)
        tablet.clear_cards()
        for _ in range(12):
            if tablet.answer(judge):
                continue
            if not (asked := [prompt for prompt in prompts.questions(tablet.state) if prompt.options]):
                return
            tablet.doubts += [asked[0].text] * (asked[0].topic != "debt")
            tablet.tap(asked[0].options[tablet.truest(asked[0].options, self._once_paid) or 0].actions)

    def _once_paid(self, state: State) -> list[str]:
        """One token handed over can only be judged together with those that are asked about next."""
        debt = next((debt for debt in state.debts if debt.open), None)
        if debt is None:
            # Two ways can bring the same colours from different spaces, and the players know which they went.
            gains = {turn.number: turn.gains for turn in self.truth.open_turns}
            astray = ["another way" for turn in state.open_turns if turn.gains != gains.get(turn.number, turn.gains)]
            return self._game.mismatches(state) + astray
        payments = ({"type": "hand_over", "giver": debt.giver, "item": item} for item in loot.choices(state, debt))
        return min((self._once_paid(self._rules.act(state, paid)[0]) for paid in payments), key=len, default=[])

    def _stand_up(self, colour: str) -> Frames:
        if not self.truth.turn.was_down:
            return
        free = set(self._table.board.spaces) - set(routes.in_the_way(self.truth, colour))
        piece, spaces = self._table.figures.get(colour), self._table.board.spaces
        nearest = sorted(free, key=lambda name: (math.dist(spaces[name].at, piece.at) if piece else 0, name))
        space = self._rng.choice(self.truth.turn.starts or nearest[:2])  # its own space may have been taken
        self._really({"type": "stand_up", "figure": colour, "space": space})
        if piece is None or piece.lying is not None:
            yield from self._stage.carry(colour, self._at(colour, space))
            if self._rng.random() < 0.3:
                yield from self._game.pause()

    def _choose_route(self) -> Route:
        options = routes.legal_routes(self.truth, self.truth.turn)
        # The die picks the way out of a cave, so a player cannot.
        exit_cave = self._rng.choice(self._table.board.caves)
        lucky = [r for r in options if not r.rolls or exit_cave in r.spaces[1:] or r.spaces[:1] == (exit_cave,)]
        return max(lucky or options, key=self._worth)

    def _carry_along(self, colour: str, spaces: Sequence[str]) -> Frames:
        on_the_map = [space for space in spaces if space in self._table.board.spaces]
        end = self._at(colour, spaces[-1]) if spaces[-1] in on_the_map else None
        past = [self._at(colour, space) for space in on_the_map[1 : -1 if end else None]]
        yield from self._habits.walk(colour, past, end)

    def _walk(self, colour: str, route: Route, move: Json, late_card: PracticeCard | None) -> Frames:
        rng, board, spaces = self._rng, self._table.board, route.spaces
        others = [r for r in routes.legal_routes(self.truth, self.truth.turn) if r.end in board.spaces and not r.rolls]
        if others and rng.random() < SECOND_THOUGHTS / 2:
            yield from self._carry_along(colour, rng.choice(others).spaces)
            yield from self._game.pause()
        if len(spaces) > 3 and rng.random() < 0.15:
            midway = rng.randrange(2, len(spaces) - 1)
            yield from self._carry_along(colour, spaces[: midway + 1])
            yield from self._game.pause()
            spaces = spaces[midway:]
        yield from self._carry_along(colour, spaces)
        self._really(move)
        self.truth.turn.chosen = list(route.spaces)
        routes.retrace(self.truth, self.truth.turn, [])
        if late_card and rng.random() < 0.5:
            yield from self._game.pause() if rng.random() < 0.5 else ()
            yield from self._play(late_card)
            late_card = None
        for slab in routes.slabs_along(board, route.spaces):
            yield from self._take(colour, slab)
        if late_card:
            yield from self._play(late_card)
        if route.end not in board.spaces or route.end == route.spaces[0]:  # no camera could see that it has moved
            yield from self._tap(move)

    def _take(self, colour: str, slab: str) -> Frames:
        rng, lying = self._rng, self._table.tokens[slab]
        sockets = [socket for socket, kind in enumerate(lying) if kind]
        rng.shuffle(sockets)
        if len(sockets) > 1 and rng.random() < SECOND_THOUGHTS / 2:
            kind = lying[first := sockets.pop()]
            yield from self._stage.take_token(slab, first)
            yield from self._game.pause()
            yield from self._stage.reach(self._table.socket(slab, first))
            lying[first] = kind
        if sockets and rng.random() < 0.9:
            kind = self._turned_up(lying[sockets[0]] or "")
            self._really({"type": "take_treasure", "figure": colour, "kind": kind, "slab": slab, "anyway": True})
            yield from self._stage.take_token(slab, sockets[0])
