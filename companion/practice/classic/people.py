"""What the practice table's players do with their hands: carry figures, put cards down, answer the tablet."""

import math
from collections.abc import Collection

from companion.games.classic import places, prompts
from companion.games.classic.game import Classic
from companion.games.classic.state import ClassicState
from companion.games.game import Json
from companion.games.island.board import Point
from companion.practice.classic import strategy
from companion.practice.island.game import IslandPractice
from companion.practice.video import Frames

_RULES = Classic()
_GO_STRAIGHT_ON = 0.25  # share of cards after which nobody looks at the tablet
_ROOM = {"start": ((-18, 0), (18, 0), (-54, 0), (54, 0)), "pit": ((-22, -8), (24, 8), (-16, 26), (22, -24))}


class People:
    """The hands of the 1986 game's practice players."""

    def __init__(self, game: IslandPractice) -> None:
        self._game, self._stage, self._table = game, game.stage, game.table
        self._tablet, self._rng = game.tablet, game.rng
        self._unanswered: list[Json] = []  # the cards that have been laid since anyone looked at the tablet

    @property
    def truth(self) -> ClassicState:
        truth: ClassicState = self._game.truth
        return truth

    def room_on(self, space: str, colour: str) -> Point:
        """A little off a space's middle, or clear of the others on a space that is shared."""
        x, y = self._table.board.spaces[space].at
        if not places.is_shared(self._table.board, space):
            return x + self._rng.uniform(-4, 4), y + self._rng.uniform(-3, 3)
        others = [piece.at for name, piece in self._table.figures.items() if name != colour]
        spots = [(x + dx, y + dy) for dx, dy in _ROOM["start" if space == "start" else "pit"]]
        return max(spots, key=lambda spot: min([30, *(math.dist(spot, other) for other in others)]))

    def _really(self, action: Json) -> None:
        self._game.truth, _ = _RULES.act(self.truth, action)

    def _both(self, action: Json) -> None:
        self._really(action)
        self._tablet.tap([action])

    def _carry(self, colour: str, space: str | None, hover: float = 0) -> Frames:
        if space:
            yield from self._stage.carry(colour, self.room_on(space, colour), hover)

    def _settle(self) -> Frames:
        yield from self._game.glance()
        self._game.merged = False
        self._answer_cards()
        tablet, judge = self._tablet, self._game.mismatches
        for _ in range(8):
            if tablet.answer(judge):
                continue
            if not (asked := [prompt for prompt in prompts.questions(tablet.state) if prompt.topic != "escape"]):
                return
            tablet.doubts.append(asked[0].text)
            tablet.tap(asked[0].options[tablet.truest(asked[0].options, self._judge_way) or 0].actions)

    def _judge_way(self, state: ClassicState) -> list[str]:
        return self._game.mismatches(state) + ["another way"] * 2 * (
            set(state.turn.gains) != set(self.truth.turn.gains)
        )

    def _judge_card(self, state: ClassicState) -> list[str]:
        """Two answers can leave the same hands behind, and differ only once the card is cancelled."""
        played, told = (each.chain and each.chain.card.figure for each in (self.truth, state))
        return self._game.mismatches(state) + ["another player's card"] * (played != told)

    def _answer_cards(self) -> None:
        plays, self._unanswered = self._unanswered, []
        for play in plays:
            self._tablet.claim_card(play)
        for card in (strategy.CARDS[play["card"]["kind"]] for play in plays[-1:]):
            for _ in range(2):  # which card it is, and then whose
                self._tablet.answer_card(card.kind, card.card, self._judge_card)
        for play in plays[len(plays) - max(0, len(self.truth.discards) - len(self._tablet.state.discards)) :]:
            self._tablet.repair([play])

    def _maybe_play(self, chance: float, families: Collection[str]) -> Frames:
        """Somebody may play a card of one of these families, and somebody may cancel that."""
        while not self._game.merged and self.truth.phase == "playing" and self._rng.random() < chance:
            if not (play := strategy.choose_card(self.truth, families, self._rng)):
                return
            self._really(play)
            self._unanswered.append(play)
            waits = not self._game.rehearsing or self._rng.random() >= _GO_STRAIGHT_ON
            yield from self._game.put_down("discard", strategy.CARDS[play["card"]["kind"]], pause=waits)
            if waits:
                self._answer_cards()
            else:
                yield from self._stage.withdraw()
                yield from self._stage.rest(0.5)
            chance, families = 0.2, ("cancel",)
