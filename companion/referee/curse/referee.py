"""The referee's memory: the view that was last accepted, and the question that is open."""

from dataclasses import replace

from companion.games.curse.state import CurseState
from companion.games.game import Json, Option
from companion.referee.curse import ruling
from companion.referee.curse.changes import View
from companion.referee.curse.draft import Draft
from companion.referee.curse.falling import Meanwhile
from companion.referee.question import Question
from vision.island.observation import Observation


class Referee:
    """It acts on change alone, so it never redoes what a person has undone."""

    def __init__(self, step: float) -> None:
        self.step = step
        self.seen: Observation | None = None
        self.accepted = View()
        self.question: Question | None = None
        self._meanwhile = Meanwhile(0)
        self._unclaimed: dict[str, tuple[int, str | None]] = {}  # for a slab: the turn and move when its token left

    def reset(self) -> None:
        """Takes the table as it was last seen, without acting on it."""
        if self.seen:
            self.accepted.accept(self.seen)
        self.question, self._unclaimed = None, {}
        self._meanwhile = Meanwhile(self._meanwhile.first_turn)

    def answered(self) -> None:
        if self.question:
            self._accept(set(self.question.subjects))
        self.question = None

    def lapse(self, seen: Observation) -> list[Json]:
        """Closes a question that play has left behind, and gives the actions that follow from that."""
        if not (self.question and self.seen):
            return []
        moved = View(dict(self.seen.figures)).moved(seen, self.step)
        moved_on = {name for name, change in moved.items() if change.now.sure and change.now.pose != "absent"}
        if not moved_on or moved_on & self.question.subjects:
            return []
        actions = self.question.options[0].actions if self.question.stands else []
        self.answered()
        return actions

    def see(self, seen: Observation, state: CurseState) -> None:
        first = self.seen is None
        self.seen = replace(seen, figures={name: s for name, s in seen.figures.items() if name in state.figures})
        meanwhile = self._meanwhile
        # With no marble, a figure that was briefly down was dropped or bumped, and has been put right.
        toppled = seen.toppled & set(state.figures) if seen.marble else frozenset()
        self._meanwhile = Meanwhile(
            meanwhile.first_turn,
            meanwhile.marble or seen.marble,
            meanwhile.toppled | toppled,
        )
        if first:
            self.reset()

    def rule(self, state: CurseState) -> list[Json]:
        """The actions that the table calls for, which then count as done. It may open a question as well."""
        seen = self.seen
        if seen is None or state.phase != "playing":
            actions = self._last_treasures(seen, state) if seen and state.phase == "counting" else []
            self.reset()
            return actions
        tokens = self.accepted.taken(seen) if state.board else []
        self.accepted.accept(seen, set(seen.slabs) - {slab for slab, _ in tokens})
        toppled = {c: s for c in sorted(self._meanwhile.toppled) if (s := seen.figures.get(c)) and s.pose == "standing"}
        evidence = ruling.Evidence(self.accepted.moved(seen, self.step), toppled, tokens, self._meanwhile)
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

    def _last_treasures(self, seen: Observation, state: CurseState) -> list[Json]:
        """The tap that ends the game may come before the look at the last move. Packing up fits no move."""
        tokens = self.accepted.taken(seen) if state.board else []
        draft, left = ruling.rule(state, ruling.Evidence({}, {}, tokens, Meanwhile(state.turn.number)))
        return [] if left else draft.actions

    def looked(self, state: CurseState) -> None:
        """A look at the table has been dealt with: what happens next belongs to this turn or a later one."""
        if not self.question:
            self._meanwhile = Meanwhile(state.turn.number)

    def _accept(self, subjects: set[str]) -> None:
        if self.seen:
            self.accepted.accept(self.seen, subjects)
        self._meanwhile = replace(self._meanwhile, toppled=self._meanwhile.toppled - subjects)

    @staticmethod
    def _summary(drafts: list[Draft], seen: Observation) -> Question:
        draft, subjects = drafts[0], frozenset(drafts[0].subjects)
        if len(drafts) > 1:
            text = f"{' and '.join(map(draft.state.who, draft.movers))} have moved. Who took which treasure?"
            return Question(text, [Option(ruling.hauls(each), each.actions) for each in drafts], subjects, stands=True)
        text = " ".join(draft.notes if len(draft.movers) == 1 else draft.story + draft.notes)
        option = Option("Accept anyway" if draft.notes else "That is right", draft.actions)
        at = seen.figures[draft.movers[0]].on_board if len(draft.movers) == 1 else None
        return Question(text, [option], subjects, at, stands=True)
