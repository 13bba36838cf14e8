"""Keeps the few stories that fit what the camera has seen, the likeliest first."""

import heapq
from collections.abc import Callable, Iterator
from typing import Any

from companion.games.game import Json
from companion.referee.island.draft import Draft

Reader = Callable[[Draft[Any]], None]

_MOST = 5
_MARGIN = 6.2  # a story that costs this much more than the best is given up
_MOST_READINGS = 8  # of one piece of evidence, for each story
_TURNS = 4  # for which a story may differ from the best
_LOYALTY = 0.3  # the story on the page is not changed for one that is barely better


def _readings(story: Draft[Any], read: Reader, most: float) -> Iterator[Draft[Any]]:
    """Reads the evidence again for each other choice that came up, the cheapest first."""
    scripts: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    for _ in range(_MOST_READINGS):
        if not scripts:
            return
        extra, script = heapq.heappop(scripts)
        read(draft := story.fork(script))
        yield draft
        made = tuple(choice for choice, _ in draft.choices)
        for index, (choice, costs) in list(enumerate(draft.choices))[len(script) :]:
            for other, cost in enumerate(costs):
                if other != choice and extra + cost - costs[choice] <= most:
                    heapq.heappush(scripts, (extra + cost - costs[choice], (*made[:index], other)))


def _parted_at(story: Draft[Any], other: Draft[Any]) -> int:
    """The number of the turn on which they first differ."""
    for one, two in zip(story.deeds, other.deeds, strict=False):
        if one is not two and one.action != two.action:
            return int(one.before.turn.number)
    shorter = min(story.deeds, other.deeds, key=len)
    return int((shorter[-1].after if shorter else story.state).turn.number)


def _same(story: Draft[Any], other: Draft[Any]) -> bool:
    def told(draft: Draft[Any]) -> object:
        cards = {number: notes.card for number, notes in draft.memory.turns.items() if notes.card}
        return draft.memory.view.figures, draft.memory.bumped, cards, draft.state

    return told(story) == told(other)


class Stories:
    """A beam search over ways to read the evidence. `best` is the story that the match should tell."""

    def __init__(self, first: Draft[Any]) -> None:
        self.all = [first]

    @property
    def best(self) -> Draft[Any]:
        return self.all[0]

    def weigh(self, read: Reader) -> None:
        """Carries every story on through new evidence, in every way that `read` offers."""
        found = []
        for story in self.all:
            behind, loyalty = story.cost - self.best.cost, _LOYALTY * (story is self.best)
            found += [(draft.cost - loyalty, draft) for draft in _readings(story, read, _MARGIN - behind)]
        found.sort(key=lambda pair: pair[0])
        best, kept = found[0][1], [found[0][1]]
        for _, draft in found[1:]:
            recent = best.state.turn.number - _parted_at(best, draft) <= _TURNS
            if recent and draft.cost - best.cost <= _MARGIN and not any(_same(draft, other) for other in kept):
                kept.append(draft)
        self.all = kept[:_MOST]

    def hear(self, actions: list[Json], said: bool) -> None:
        """Actions that are in the match already. A story that cannot take them is not the true one."""
        self.all = [story for story in self.all if not story.attempt(*actions, said=said) or story is self.best]

    def forget(self, count: int) -> None:
        """Drops the oldest deeds, on which all the stories agree, and the notes on their turns."""
        for story in self.all:
            story.deeds = story.deeds[count:]
            first = (story.deeds[0].before if story.deeds else story.state).turn.number
            story.memory.turns = {number: notes for number, notes in story.memory.turns.items() if number >= first - 1}

    def commit(self) -> None:
        """Gives up every story but the best."""
        self.all = self.all[:1]
