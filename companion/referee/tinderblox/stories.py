"""Sorts the cards, pieces and falls that the camera saw into turns, and weighs each way of doing so.

A card may be laid before its pieces go on or after, a twin may hide on the pile, and the fire may not come to rest
between two turns. So the order in which things are seen does not say whose they are; what each card shows does.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from companion.games.game import Json
from companion.games.tinderblox.state import RAIN

Pieces = tuple[str, ...]
SOME = "?"  # a piece too hidden for its kind to be known

# What each oddity costs a story: roughly the negative logarithm of how often it happens.
_LATE_CARD = 1.2  # laid after the building began
_TWIN, _UNSEEN_CARD = 3.0, 7.5  # never seen: it may lie exactly on its twin, or it may not
_UNSURE_CARD = 1.5  # counted, though the camera was unsure that it landed
_MISSED_PIECE, _NOTHING_BUILT = 2.0, 4.0
_EXTRA_PIECE, _EXTRA_GLIMPSE = 7.0, 0.8  # seen, but not on the card: a piece, or `SOME`
_GHOST_LOG = 2.5  # one extra log that comes with the right pieces: an old one, or a shadow
_IN_STAGES = 2.5  # an arrangement should go on in one lift
_SEEN_LATE = 1.5  # the fire did not rest until the next turn had begun
_FELL_BY_ITSELF = 3.0
_NOT_ON_AFTER_ALL = 2.5  # what seemed to be built came in the same moment as a dropped piece, and was part of that fall
_HIDDEN_AGAIN = 2.5  # a cube goes out of sight in two turns running, and no card is seen between them
_ONLY_GLIMPSED = 1.0  # a whole turn rests on one such cube
_FALSE_GLIMPSE = 3.0  # the video showed a cube left at the fire, and none was
STRAY, LIKELY_STRAY = 7.0, 1.0  # a card that is nobody's turn: a sure one, and one with a reason to think so
_MOST_STORIES, _MOST_BEHIND = 16, 9.0


@dataclass(frozen=True, eq=False)
class SeenCard:
    """A card that landed on a pile."""

    told: Json  # what a draw says of it
    pieces: Pieces | None  # None if it is not known; "rain" once for a Storm card; none for one that is drawn again
    sure: bool = True
    stray: float = STRAY
    on_tracker: bool = False


@dataclass(frozen=True)
class Turn:
    """One turn of a story."""

    card: SeenCard | None = None
    late: bool = False
    pieces: Pieces = ()
    lifts: int = 0
    deeds: tuple[Json, ...] = ()  # its measures and its fall, in order
    fell: bool = False
    looked: bool = False  # the fire was seen at rest during it
    tapped: SeenCard | None = None  # what the match says of its card, if the turn began before the story did


def _could_be(seen: Counter[str], wanted: Pieces) -> bool:
    """With no piece plainly seen, only a lone cube is likely to have been hidden."""
    return seen <= Counter(wanted) if seen else len(wanted) == 1 and wanted != ("log",)


def _split(pieces: Pieces) -> set[tuple[Pieces, Pieces]]:
    order = tuple(sorted(pieces))
    firsts = {first for size in range(1, min(len(order), 5)) for first in combinations(order, size)}
    return {(first, tuple((Counter(order) - Counter(first)).elements())) for first in firsts}


@dataclass(frozen=True)
class Story:
    """Turns that account for all that was seen.

    Before the first, `storm` is how full the tracker was, and `top` what lay on the discard pile.
    """

    turns: tuple[Turn, ...]
    storm: int
    oddities: float = 0
    top: SeenCard | None = None

    def twins(self) -> list[SeenCard | None]:
        """For each turn whose card was not seen, the top of the discard pile if its pieces would do."""
        top, found = self.top, []
        for turn in self.turns:
            card, seen = turn.card or turn.tapped, Counter(each for each in turn.pieces if each != SOME)
            fits = top and turn.pieces and (top.pieces is None or _could_be(seen, top.pieces))
            found.append(top if fits and not (card or "rain" in turn.pieces) else None)
            if turn.card and not turn.card.on_tracker and not (turn.tapped and not turn.card.told):
                top = turn.card
        return found

    def wanted(self) -> list[Pieces | None]:
        """What each turn's card asks for. A turn that added rain had a Storm card, seen or not."""
        level, found = self.storm, []
        for turn in self.turns:
            card = turn.card or turn.tapped
            pieces = card.pieces if card else ("rain",) if "rain" in turn.pieces else None
            if pieces and "rain" in pieces:
                pieces, level = ("rain",) * RAIN[min(level, len(RAIN) - 1)], level + 1
            found.append(pieces)
        return found

    @property
    def cost(self) -> float:
        total = self.oddities
        for index, (turn, pieces, twin) in enumerate(zip(self.turns, self.wanted(), self.twins(), strict=True)):
            over = index < len(self.turns) - 1
            total += _misfit(turn, twin.pieces if twin and over else pieces, over) + _LATE_CARD * turn.late
            if not (turn.card or turn.tapped) and (turn.pieces or turn.fell):
                hidden = twin or "rain" in turn.pieces or not turn.pieces
                total += _LATE_CARD if not over else _TWIN if hidden else _UNSEEN_CARD
                total += _ONLY_GLIMPSED * (over and turn.pieces == (SOME,))
        return total

    @property
    def _done(self) -> bool:
        """Whether the last turn's card asks for nothing more."""
        last, wanted = self.turns[-1], self.wanted()[-1]
        return last.fell or wanted == () or len(last.pieces) >= (len(wanted) if wanted and "rain" in wanted else 1)

    def after_card(self, card: SeenCard) -> Iterator["Story"]:
        last, doubt = self.turns[-1], _UNSURE_CARD * (not card.sure)
        if last.card is None and (card.pieces != () or not (last.pieces or last.tapped)):
            yield self._with(replace(last, card=card, late=bool(last.pieces or last.fell)), doubt)
        if last.card or last.tapped or last.pieces or last.fell:
            yield self._then(Turn(card), doubt + _TWIN * bool(last.tapped and not (last.card or last.pieces)))
        yield replace(self, oddities=self.oddities + card.stray)

    def after_growth(self, pieces: Pieces, measure: Json) -> Iterator["Story"]:
        def built(turn: Turn, added: Pieces) -> Turn:
            deeds = (measure,) * max(1, added.count("rain"))
            return replace(
                turn, pieces=turn.pieces + added, lifts=turn.lifts + 1, deeds=turn.deeds + deeds, looked=True
            )

        *earlier, last = self.turns
        begun = last.card or last.tapped or last.pieces or last.fell
        if not last.fell:
            yield self._with(built(last, pieces))
        if begun:
            yield self._then(built(Turn(), pieces))
        for first, second in [(pieces, ()), *sorted(_split(pieces))]:
            if second and not last.fell:
                yield self._with(built(last, first))._then(built(Turn(), second), _SEEN_LATE)
            if earlier and not (last.looked or earlier[-1].fell):
                now = built(last, second) if second else replace(last, looked=True)
                turns = (*earlier[:-1], built(earlier[-1], first), now)
                yield replace(self, turns=turns, oddities=self.oddities + _SEEN_LATE)

    def after_look(self, measure: Json | None) -> Iterator["Story"]:
        last = self.turns[-1]
        yield self._with(replace(last, looked=True, deeds=last.deeds + ((measure,) if measure else ())))

    def after_mislaying(self, measure: Json) -> Iterator["Story"]:
        """A cube went out of sight at the fire. Until somebody says that it fell, it was built on."""
        last = Turn() if self._done else self.turns[-1]
        last = replace(last, pieces=(*last.pieces, SOME), lifts=last.lifts + 1, deeds=(*last.deeds, measure))
        again = _HIDDEN_AGAIN * (SOME in self.turns[-1].pieces)
        yield (self._then if self._done else self._with)(replace(last, looked=True), again * self._done)
        yield replace(self, oddities=self.oddities + _FALSE_GLIMPSE)

    def after_fall(self, guess: str | None = None, with_growth: bool = False) -> Iterator["Story"]:
        """`with_growth`: a hand dropped the piece, and the last pieces were seen in the same look."""
        last = self.turns[-1]
        fall: Json = {"type": "fall"} | ({"guess": guess} if guess else {})
        if not self._done:
            yield self._with(replace(last, fell=True, looked=True, deeds=(*last.deeds, fall)))
            return
        yield self._then(Turn(fell=True, looked=True, deeds=(fall,)))
        if with_growth and not last.fell:
            own = fall | {"guess": "A piece was dropped while the fire was being built on."}
            yield self._with(replace(last, fell=True, deeds=(*last.deeds, own)), _NOT_ON_AFTER_ALL)
        elif not last.fell:
            between = fall | {"cause": "between_turns", "guess": "The fire fell after the pieces were safely on."}
            yield self._with(replace(last, looked=True, deeds=(*last.deeds, between)), _FELL_BY_ITSELF)

    def _with(self, last: Turn, cost: float = 0) -> "Story":
        return replace(self, turns=(*self.turns[:-1], last), oddities=self.oddities + cost)

    def _then(self, turn: Turn, cost: float = 0) -> "Story":
        return replace(self, turns=(*self.turns, turn), oddities=self.oddities + cost)


def _misfit(turn: Turn, wanted: Pieces | None, over: bool) -> float:
    """How badly the pieces that were seen fit the card."""
    seen, glimpses = Counter(each for each in turn.pieces if each != SOME), turn.pieces.count(SOME)
    rain = bool(wanted and "rain" in wanted)
    if wanted is None:
        extra, missing = seen["rain"] + max(0, seen.total() - seen["rain"] - 3), int(not seen)
    else:
        extra, missing = (seen - Counter(wanted)).total(), (Counter(wanted) - seen).total()
    spare_logs = seen["log"] - (wanted or ()).count("log")
    ghosts = min(extra, max(0, spare_logs), 1) * (turn.lifts == 1 and seen.total() > extra)
    cost = _EXTRA_PIECE * (extra - ghosts) + _GHOST_LOG * ghosts + _EXTRA_GLIMPSE * max(0, glimpses - missing)
    if not rain and not extra:
        cost += _IN_STAGES * max(0, turn.lifts - glimpses - 1)
    if turn.fell or wanted == () or not (over or (turn.pieces and not rain)):
        return cost
    return cost + (_MISSED_PIECE * max(0, missing - glimpses) if turn.pieces else _NOTHING_BUILT)


def likeliest(stories: Iterator[Story]) -> list[Story]:
    ranked = sorted(((story.cost, story) for story in stories), key=lambda pair: pair[0])[:_MOST_STORIES]
    return [story for cost, story in ranked if cost <= ranked[0][0] + _MOST_BEHIND]
