"""Keeps the match in step with the likeliest story of what the camera has seen since a player last tapped."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.games.tinderblox.state import RAIN, Card, TinderbloxState
from companion.match.amending import Amendment
from companion.match.match import Match
from companion.referee.tinderblox import fire
from companion.referee.tinderblox.stories import LIKELY_STRAY, SOME, STRAY, Pieces, SeenCard, Story, Turn, likeliest

_UNSEEN = "Pieces were added, so a card was drawn that the camera has not seen."
_UNSURE = "The pile changed and pieces were added, so this card was drawn."
_REVISED = "On second thoughts: the last cards and pieces belong to the turns as they now stand."


def _steps(story: Story) -> list[list[Json]]:
    """A story as steps of the match."""
    steps: list[list[Json]] = []
    for turn, twin in zip(story.turns, story.twins(), strict=True):
        card = turn.card
        if turn.tapped:
            if card and card.told and turn.tapped.pieces != ("rain",):
                steps.append([{"type": "name_card"} | card.told])
        elif card:
            steps.append([{"type": "draw"} | card.told | ({} if card.sure else {"guess": _UNSURE})])
        elif turn.pieces or turn.fell:
            told = {"storm": True} if "rain" in turn.pieces else twin.told if twin else {}
            steps.append([{"type": "draw", "guess": _UNSEEN} | told])
        steps += [[deed] for deed in turn.deeds]
    return steps


def _gist(steps: list[list[Json]]) -> list[str]:
    return [action["type"] for step in steps for action in step]


class Account:
    """Follows a few stories at once. When another becomes the likeliest, the match is amended, as one step of undo.

    Whatever a player does to the match settles all that came before it.
    """

    def __init__(self, match: Match) -> None:
        self._match = match
        self._revision = -1  # of the match, when it last agreed with the stories
        self._stories: list[Story] = []
        self._written: list[tuple[int, list[Json]]] = []  # the steps of the likeliest, with their numbers
        self._top: SeenCard | None = None  # what was last seen on the discard pile
        self._card_seen_on = 0  # the last turn whose card the camera saw

    @property
    def _state(self) -> TinderbloxState:
        state: TinderbloxState = self._match.state
        return state

    @property
    def card_is_owed(self) -> bool:
        """Someone who is out, or who ended the game, may yet lay down the card that was in their hand."""
        state = self._state
        if state.phase == "over":
            return self._revision == self._match.revision and state.turn.number > self._card_seen_on
        return state.fall is not None and state.fall.turn.number > self._card_seen_on and not state.turn.drawn

    def card(self, told: Json, landed: bool, on_tracker: bool) -> int | None:
        """Gives the number of the turn whose card it is, or None if it is not counted for now."""
        state, pieces = self._state, None
        if "card" in told:
            pieces = tuple[str, ...](Card.model_validate(told["card"]).pieces)
        elif told:
            pieces = ("rain",) if on_tracker or state.storm < len(RAIN) else ()
        # The camera is unsure of a card like one that lay beneath, but nobody takes a Tinderblox card back.
        landed |= bool(not on_tracker and told and self._top and self._top.told and told != self._top.told)
        # No pieces will bear out a Storm card that is drawn again, so one that may have landed is counted as a guess.
        likely = (landed or pieces == ()) and not self.card_is_owed
        card = SeenCard(told, pieces, landed, STRAY if likely else LIKELY_STRAY, on_tracker)
        self._hear(lambda story: story.after_card(card))
        self._top = self._top if on_tracker else card
        if not self._stories or (last := self._stories[0].turns[-1]).card is not card:
            if landed and not on_tracker and self.card_is_owed and (fall := self._state.fall):
                self._card_seen_on = fall.turn.number  # it fits the pieces badly, but it was no Storm card
            return None
        state = self._state
        if pieces == ():  # the same player draws again
            return state.turn.number
        self._card_seen_on = state.fall.turn.number if last.fell and state.fall else state.turn.number
        return self._card_seen_on

    def growth(self, pieces: Pieces, measure: Json) -> None:
        self._hear(lambda story: story.after_growth(pieces or (SOME,), measure))

    def look(self, measure: Json | None) -> None:
        self._hear(lambda story: story.after_look(measure))

    def mislaying(self, measure: Json) -> None:
        self._hear(lambda story: story.after_mislaying(measure))

    def fall(self, guess: str | None = None, with_growth: bool = False) -> None:
        self._hear(lambda story: story.after_fall(guess, with_growth))

    def _hear(self, following: Callable[[Story], Iterator[Story]]) -> None:
        if self._revision != self._match.revision:
            self._stories, self._written = [self._as_it_stands()], []
        stories = likeliest(new for story in self._stories for new in following(story))
        for index, story in enumerate(stories):
            with suppress(Illegal, Malformed):  # such as a card too many
                self._write(_steps(story))
                self._stories, self._revision = stories[index:], self._match.revision
                return
        self._stories, self._revision = [], -1

    def _as_it_stands(self) -> Story:
        state, turn = self._state, self._state.turn
        wanted = fire.pieces_of(turn)
        card = SeenCard({}, ("rain",) if turn.rain else tuple(wanted) if wanted else None, on_tracker=bool(turn.rain))
        pieces = ("rain",) * turn.placed if turn.rain else tuple(wanted or [SOME]) * bool(turn.placed)
        seen = card if self._card_seen_on >= turn.number else None
        first = Turn(seen, pieces=pieces, lifts=min(turn.placed, 1), tapped=card) if turn.drawn or pieces else Turn()
        if turn.card:  # it may have been named by a tap
            self._top = SeenCard({"card": turn.card.model_dump()}, card.pieces)
        return Story((first,), state.storm - bool(turn.rain), top=self._top)

    def _write(self, steps: list[list[Json]]) -> None:
        match, old = self._match, [actions for _, actions in self._written]
        same = next((index for index, actions in enumerate(old) if steps[index : index + 1] != [actions]), len(old))
        state = match.state_before(self._written[same][0]) if same < len(old) else match.state
        for step in steps[same:]:  # first, so that a story which the rules refuse leaves no trace
            for action in step:
                state, _ = match.game.act(state, action)
        if same < len(old):
            # A card that turns up for a guessed draw is no news.
            quiet = _gist(steps[: len(old)]) == _gist(old)
            numbers = [number for number, _ in self._written]
            changes = {numbers[i]: steps[i] if i < len(steps) else [] for i in range(same, len(old))}
            match.amend(Amendment(changes, line="" if quiet else _REVISED), "camera")
            self._written = list(zip(numbers, steps, strict=False))
        for step in steps[len(old) :]:
            match.act(step, "camera")
            self._written.append((match.done[-1].step, step))
