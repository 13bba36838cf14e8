"""What every game's rules offer to the match, the pages and the command line."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter, ValidationError, model_validator

from companion.games.buttons import Json as Json
from companion.games.buttons import Option as Option
from companion.games.buttons import Prompt as Prompt
from companion.games.errors import Illegal, Malformed, refusal
from companion.games.events import Event, Line
from companion.games.hindsight import Hindsight

State = TypeVar("State", bound=BaseModel)
Parsed = TypeVar("Parsed")


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=40)]
Story = list[str]
NAMED_PART = "other:"  # begins the key of a part of a score that the players have named themselves


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Typed(Record):
    """People type these into files, so the letter case and spaces round a field's name do not matter."""

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        tidy = {str(key).strip().lower(): v.strip() if isinstance(v, str) else v for key, v in data.items()}
        if len(tidy) < len(data):
            raise ValueError("a field is given twice")
        return tidy


class Face(Typed):
    """What a card shows, as the players entered it."""

    @property
    def name(self) -> str:
        raise NotImplementedError


class BaseAction(Record, Generic[State]):
    """Every action has a `type` as well. With `anyway`, it is accepted against the rules."""

    anyway: bool = False
    guess: str | None = Field(None, max_length=400)  # the camera's doubt about it. The rules ignore it

    def apply(self, state: State, story: Story) -> None:
        """Changes `state`, which is a copy, and adds what happened to `story`."""
        raise NotImplementedError

    def require(self, allowed: object, rule: str) -> None:
        if not allowed and not self.anyway:
            raise Illegal(rule)


@dataclass(frozen=True)
class Contender:
    name: str
    colour: str | None
    score: int | None  # None while it is secret, and in a game without points
    parts: dict[str, int]  # of the final score, by title
    ahead: bool  # what a game without points charts instead
    place: int | None = None  # from 1, once the game is over


@dataclass(frozen=True)
class Standing:
    """How a match stands, in terms that suit every game: for the ending, the history, the announcer and overlays."""

    players: list[Contender]
    turn: int
    player: str  # whose turn it is
    instruction: str
    winners: list[str]
    feats: dict[str, int]  # by title; the history keeps the highest of each as a record


class Game(ABC, Generic[State]):
    """Methods take JSON from outside, and raise Malformed or Illegal. None changes the state that it is given."""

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
        turn, result, players = view["turn"], view["result"] or {}, view["players"]
        contenders = []
        for player in players:
            name, parts = player["name"], result.get("parts", {}).get(player["name"], {})
            contenders.append(
                Contender(
                    name=name,
                    colour=next(iter(player.get("figures", ())), None),
                    score=result.get("scores", {}).get(name, player.get("score")),
                    parts={self._part_title(key): points for key, points in parts.items()},
                    ahead=player.get("ahead", not player.get("out")),
                    place=player.get("place") or _place(name, result),
                )
            )
        up = next((each for each in players if turn.get("figure") in each.get("figures", ())), None)
        name = (up or players[turn["player"]])["name"]
        return Standing(
            contenders, turn["number"], name, turn["instruction"], result.get("winners", []), self.feats(view)
        )

    def _part_title(self, key: str) -> str:
        return (
            key.removeprefix(NAMED_PART) if key.startswith(NAMED_PART) else self.part_titles.get(key, key.capitalize())
        )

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


def _place(name: str, result: Json) -> int | None:
    """Winners come first, and the rest go by their points."""
    if not result:
        return None
    winners, scores = result.get("winners", []), result.get("scores", {})
    higher = {other for other, score in scores.items() if score > scores[name]}
    return 1 if name in winners else 1 + len(higher | set(winners))


def parse(adapter: TypeAdapter[Parsed], data: Any, name: str) -> Parsed:
    try:
        return adapter.validate_python(data)
    except ValidationError as error:
        house = any(mistake["loc"][:1] == ("house",) for mistake in error.errors())
        raise refusal(error, data, name, _titles(adapter) if house else {}) from error


def _titles(adapter: TypeAdapter[Any]) -> dict[str, str]:
    """The set-up page labels each house rule with its title."""
    house = adapter.json_schema().get("$defs", {}).get("HouseRules", {})
    return {name: rule.get("title", name) for name, rule in house.get("properties", {}).items()}


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capital(words) + "." * (not words.endswith((".", "!", "?")))


def an(word: str) -> str:
    """As in "a red" and "an orange"."""
    return f"{'an' if word[:1].lower() in tuple('aeiou') else 'a'} {word}"


def listed(names: Sequence[str]) -> str:
    """As in "A, B and C"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
