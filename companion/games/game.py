"""What every game's rules offer to the match, the pages and the command line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic

from pydantic import TypeAdapter

from companion.games.buttons import Json, Option, Prompt
from companion.games.errors import Malformed
from companion.games.events import Event, Line
from companion.games.hindsight import Hindsight
from companion.games.models import BaseAction, Face, Name, Record, State, Story, Typed, parse
from companion.games.standing import Contender, Standing, read_standing
from companion.games.words import capital, listed

# All that a new game needs can be imported from here.
__all__ = [
    "BaseAction",
    "Contender",
    "Face",
    "Game",
    "Json",
    "Name",
    "Option",
    "Prompt",
    "Record",
    "Standing",
    "State",
    "Story",
    "Typed",
    "listed",
    "parse",
]


class Game(ABC, Generic[State]):
    """A game's rules, with no I/O.

    Methods take JSON from outside, and raise Malformed or Illegal. None changes the state that it is given.
    """

    name: str
    title: str
    state_type: type[State]
    house_rules: type[Record]
    faces: Mapping[str, type[Face]]  # by kind of card
    part_titles: Mapping[str, str] = {}  # for the parts of a score whose keys do not say enough
    lead_title = "Points"  # what the chart at the end shows
    # These two are only for plain lines, which carry no event: those of old logs, and of games that declare none.
    small_talk: tuple[str, ...] = (" moves.", "'s turn is over.")  # the announcer skips lines that end like this
    telltale: Mapping[str, str] = {}  # words that give a secret score away, and what is said in their place

    hindsight: Hindsight[Any] = Hindsight()
    seats: range = range(2, 5)  # how many can play

    @abstractmethod
    def start(self, setup: Any) -> State: ...

    @abstractmethod
    def act(self, state: State, action: Any) -> tuple[State, list[str]]:
        """The state after the action, and what happened, in words. See `events.py` for lines that carry facts."""

    @abstractmethod
    def view(self, state: State) -> Json:
        """All that a page shows and offers, so that no rule is written again in JavaScript.

        It has `phase`, `checklist`, and what `standing` reads. While it has `secret` set, it holds no running score.
        """

    def standing(self, view: Json) -> Standing:
        """Read from the view alone, so it tells no secret. A stored `result` outranks today's sums."""
        return read_standing(view, self.part_titles, self.feats(view))

    def turn_of(self, state: State) -> tuple[int, str]:
        """The number of the turn that is open, and its player's name."""
        standing = self.standing(self.view(state))
        return standing.turn, standing.player

    def feats(self, view: Json) -> dict[str, int]:
        return {}

    def discreet(self, view: Json, story: Story) -> Story:
        """The story as it may be told while the game looks like this."""
        if not view.get("secret"):
            return story
        return [line.event.veiled().text if isinstance(line, Line) else self._tactful(line) for line in story]

    def _tactful(self, line: str) -> str:
        for words, instead in self.telltale.items():
            line = line.replace(words, instead).replace(capital(words), capital(instead))
        return line

    def event_of(self, line: str) -> Event:
        """A plain line becomes a "note"."""
        if isinstance(line, Line):
            return line.event
        (hidden,) = self.discreet({"secret": True}, [line])
        veil = {"text": hidden} if hidden != line else None
        return Event("note", line, quiet=line.endswith(self.small_talk), veil=veil)

    def is_light(self, state: State) -> bool:
        """Whether only the score and the end are being recorded, with no turns."""
        return bool(getattr(getattr(state, "setup", None), "light", False))

    def is_secret(self, state: State) -> bool:
        """Whether the scores are being kept from the players."""
        return bool(self.view(state).get("secret"))

    def carried_over(self, state: State) -> Json:
        """What the next match's set-up takes from this one, unless it says otherwise."""
        return {}

    def rematch(self, state: State) -> Json:
        """The request that starts the same game again. The map is taken afresh from the table."""
        setup = state.model_dump(mode="json", include={"setup"})["setup"]
        return {"game": self.name, "map": setup.pop("board", None) is not None, "setup": setup}

    @abstractmethod
    def face_in(self, action: Json) -> tuple[str, Any] | None:
        """The kind and the face of the card that an accepted action names, if it names one."""

    def face(self, kind: str, data: Any) -> Face:
        if kind not in self.faces:
            raise Malformed(f'{self.title} has no "{kind}" cards. Its kinds are: {", ".join(self.faces)}.')
        return parse(TypeAdapter(self.faces[kind]), data, "The card")

    def score(self, tally: Any) -> Json:
        """`scores` and `winners` for a final tally, and each score's `parts`."""
        raise Malformed(f"{self.title} has no points to count.")

    @abstractmethod
    def is_over(self, state: State) -> bool: ...
