"""Actions that the referee has in mind, tried on a copy of the game."""

from dataclasses import dataclass, field
from typing import Generic

from companion.catalog import CATALOG, find_game
from companion.games.errors import Illegal, Malformed
from companion.games.game import Json, Option, State
from companion.referee.island.changes import Change
from companion.referee.question import Question
from vision.images import Point

_RULES = {game.state_type: game for game in map(find_game, CATALOG)}


@dataclass
class Draft(Generic[State]):
    state: State
    actions: list[Json] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    subjects: set[str] = field(default_factory=set)  # the figures and slabs that the actions account for
    movers: list[str] = field(default_factory=list)
    lifted: list[str] = field(default_factory=list)  # out of sight on their turn, such as into the Hello-copter
    notes: list[str] = field(default_factory=list)  # rules that the actions break
    questions: list[Question] = field(default_factory=list)

    def attempt(self, *actions: Json) -> str | None:
        """Adds the actions if the rules take them all. If not, gives the reason."""
        state, story = self.state, []
        try:
            for action in actions:
                state, lines = _RULES[type(state)].act(state, action)
                story += lines
        except (Illegal, Malformed) as refusal:
            return str(refusal)
        self.state = state
        self.actions += actions
        self.story += story
        return None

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
