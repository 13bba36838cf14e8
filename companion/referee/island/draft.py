"""One story of the game: actions that the referee has in mind, tried on a copy of the state."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from companion.catalog import CATALOG, find_game
from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option, State
from companion.referee.island.changes import Change
from companion.referee.island.memory import Memory
from companion.referee.question import Question
from vision.images import Point

_RULES = {game.state_type: game for game in map(find_game, CATALOG)}
_UNEXPLAINED = 1.0  # for each token that has gone, while no move accounts for it


@dataclass(frozen=True, eq=False)
class Deed:
    """One action of a story, with the states on either side of it."""

    action: Json
    before: Any
    after: Any
    said: bool = False  # by a person

    @property
    def turn(self) -> int:
        """The number of the turn that it belongs to, which may be the one before the current."""
        figure, earlier = self.action.get("by") or self.action.get("figure"), getattr(self.after, "previous", None)
        late = earlier and figure == earlier.figure != self.after.turn.figure
        return int(earlier.number if earlier and late else self.after.turn.number)


@dataclass
class Draft(Generic[State]):
    """A story being told. `actions` to `questions` are about the latest evidence only; the rest lasts."""

    state: State
    actions: list[Json] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    subjects: set[str] = field(default_factory=set)  # the figures and slabs that the actions account for
    movers: list[str] = field(default_factory=list)
    lifted: list[str] = field(default_factory=list)  # out of sight on their turn, such as into the Hello-copter
    notes: list[str] = field(default_factory=list)  # rules that the actions break
    questions: list[Question] = field(default_factory=list)
    deeds: tuple[Deed, ...] = ()
    memory: Memory = field(default_factory=Memory)
    surprise: float = 0  # of all its choices: roughly the natural logarithm of the odds against them
    script: tuple[int, ...] = ()  # the choices that it must make first
    choices: list[tuple[int, Sequence[float]]] = field(default_factory=list)  # each that it made, and what all cost

    @property
    def cost(self) -> float:
        waiting = _UNEXPLAINED * len(self.memory.owed)
        return self.surprise + waiting + sum(notes.unlikely for notes in self.memory.turns.values())

    def fork(self, script: tuple[int, ...] = ()) -> "Draft[State]":
        return Draft(self.state, deeds=self.deeds, memory=self.memory.copy(), surprise=self.surprise, script=script)

    def choose(self, *costs: float) -> int:
        """Picks one way to read the evidence: the cheapest, unless this story was forked to try another."""
        made = len(self.choices)
        choice = self.script[made] if made < len(self.script) else costs.index(min(costs))
        self.choices.append((choice, costs))
        self.surprise += costs[choice]
        return choice

    def attempt(self, *actions: Json, said: bool = False) -> str | None:
        """Adds the actions if the rules take them all. If not, gives the reason."""
        state, deeds = self.state, []
        story: list[str] = []
        try:
            for action in actions:
                after, lines = _RULES[type(state)].act(state, action)
                deeds.append(Deed(action, state, after, said))
                state, story = after, story + lines
        except (Illegal, Malformed) as refusal:
            return str(refusal)
        self.state, self.deeds = state, (*self.deeds, *deeds)
        self.actions += actions
        self.story += story
        return None

    def find(self, turn: int, wanted: Callable[[Deed], object]) -> list[Deed]:
        return [deed for deed in self.deeds if deed.after.turn.number >= turn == deed.turn and wanted(deed)]

    def rewrite(self, changes: dict[Deed, list[Json]]) -> bool:
        """Replaces earlier deeds and plays the rest again. Does nothing if what a person said would no longer stand."""
        if not changes:
            return True
        first = min(map(self.deeds.index, changes))
        again = Draft(self.deeds[first].before, deeds=self.deeds[:first])
        for deed in self.deeds[first:]:
            actions = changes.get(deed, [deed.action])
            if deed.said and not any(action is deed.action for action in actions):
                return False
            for action in actions:
                if not again._replay(action, deed):
                    return False
        self.state, self.deeds = again.state, again.deeds
        return True

    def within(self, turn: int, *actions: Json) -> bool:
        """Adds actions to a turn, even one that is long over."""
        state: Any = self.state
        if turn >= state.turn.number - 1:
            trial = Draft(self.state)
            if not trial.attempt(*actions) and all(deed.turn == turn for deed in trial.deeds):
                self.state, self.deeds = trial.state, self.deeds + trial.deeds
                self.actions += actions
                self.story += trial.story
                return True
        closing = next((d for d in self.deeds if d.before.turn.number == turn < d.after.turn.number), None)
        return closing is not None and self.rewrite({closing: [*actions, closing.action]})

    def revisit(self, turn: int, tell: Callable[[], None]) -> None:
        """Goes back to the end of a turn, lets `tell` add to it, and plays the rest again if that can be done."""
        index = next((i for i, d in enumerate(self.deeds) if d.before.turn.number == turn < d.after.turn.number), None)
        if index is not None:
            state, deeds, memory = self.state, self.deeds, self.memory.copy()
            self.state, self.deeds = deeds[index].before, deeds[:index]
            tell()
            if not all(self._replay(deed.action, deed) for deed in deeds[index:]):
                self.state, self.deeds = state, deeds
                vars(self.memory).update(vars(memory))

    def ask(
        self, text: str, options: list[Option], subject: str, at: Point | None, doubted: Change | None = None
    ) -> None:
        possible = [option for option in options if not Draft(self.state).attempt(*option.actions)]
        if possible:
            self.questions.append(
                Question(
                    text, possible, frozenset([subject]), at, doubted=(doubted.before, doubted.now) if doubted else None
                )
            )
        else:
            self.subjects.add(subject)

    def _replay(self, action: Json, deed: Deed) -> bool:
        """What the camera saw stands even against the rules, and what only followed from the mistake goes."""
        if action is not deed.action or deed.said:
            return not self.attempt(action, said=deed.said and action is deed.action)
        if not self.attempt(action) or not self.attempt(action | {"anyway": True}):
            return True
        return action["type"] not in ("move", "fall", "take_treasure")
