"""Rules on each look at the table."""

from companion.games.game import Json, Option
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.island.referee import IslandReferee
from companion.referee.modern import ruling
from companion.referee.question import Question
from vision.island.observation import Observation


class Referee(IslandReferee):
    def __init__(self, step: float, toppled_by: str) -> None:
        """`toppled_by` is the likely cause when a figure fell and was stood up again at once."""
        super().__init__(step)
        self._toppled_by = toppled_by
        self._unclaimed: dict[str, tuple[int, str | None]] = {}  # for a slab: the turn and move when its token left

    def reset(self) -> None:
        super().reset()
        self._unclaimed = {}

    def rule(self, state: ModernState) -> list[Json]:
        seen = self.seen
        if seen is None or state.phase != "playing":
            actions = self._last_treasures(seen, state) if seen and state.phase == "counting" else []
            self.reset()
            return actions
        tokens = self._tokens(seen, state)
        self.accepted.accept(seen, set(seen.slabs) - {slab for slab, _ in tokens})
        toppled = {c: s for c in sorted(self._meanwhile.toppled) if (s := seen.figures.get(c)) and s.pose == "standing"}
        evidence = ruling.Evidence(
            self.accepted.moved(seen, self.step), toppled, tokens, self._meanwhile, self._toppled_by
        )
        draft, left = ruling.rule(state, evidence)
        if len(draft.movers) > 1 or draft.notes:
            self.question = self._summary(ruling.readings(state, evidence, draft), seen)
            return []
        # A token is often lifted before the figure is, so it is asked about only after the next whole move.
        turn = draft.state.turn
        self._unclaimed = {slab: self._unclaimed.get(slab, (state.turn.number, state.turn.end)) for slab, _ in left}
        for token in left:
            if turn.arrived and self._unclaimed[token[0]] != (turn.number, turn.end):
                ruling.ask_who_took(draft, token)
        self._accept(draft.subjects)
        self.question = next(iter(draft.questions), None)
        if not self.question:
            self._meanwhile = Meanwhile(self._meanwhile.first_turn)
        return draft.actions

    def _tokens(self, seen: Observation, state: ModernState) -> list[ruling.Token]:
        """Those that have left their slabs. A token's back says nothing of its kind."""
        gone = self.accepted.taken(seen) if state.board else []
        return [(slab, kind if kind in state.kinds else "unknown") for slab, kind in gone]

    def _last_treasures(self, seen: Observation, state: ModernState) -> list[Json]:
        """The tap that ends the game may come before the look at the last move. Packing up fits no move."""
        tokens = self._tokens(seen, state)
        draft, left = ruling.rule(state, ruling.Evidence({}, {}, tokens, Meanwhile(state.turn.number)))
        return [] if left else draft.actions

    @staticmethod
    def _summary(drafts: list[Draft[ModernState]], seen: Observation) -> Question:
        draft, subjects = drafts[0], frozenset(drafts[0].subjects)
        if len(drafts) > 1:
            text = f"{' and '.join(map(draft.state.who, draft.movers))} have moved. Who took which treasure?"
            return Question(text, [Option(ruling.hauls(each), each.actions) for each in drafts], subjects, stands=True)
        text = " ".join(draft.notes if len(draft.movers) == 1 else draft.story + draft.notes)
        option = Option("Accept anyway" if draft.notes else "That is right", draft.actions)
        at = seen.figures[draft.movers[0]].on_board if len(draft.movers) == 1 else None
        return Question(text, [option], subjects, at, stands=True)
