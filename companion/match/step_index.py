"""Finds steps of a match without going through them all, so that a long match is as quick as a short one."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from companion.match.entry import Entry

StepTest = Callable[[Entry], bool]


class StepIndex:
    """Running totals over a list of steps. Its owner calls `forget` whenever it changes the list."""

    def __init__(self, steps: list[Entry]) -> None:
        self._steps = steps
        self._actions = [0]  # before each step, and after the last
        self._newest = [-1]  # likewise, the highest revision of any event
        self._passed: dict[StepTest, tuple[list[int], int]] = {}  # the places that passed, and how many were tested

    def forget(self, kept: int) -> None:
        """All but the first `kept` steps may be others now."""
        del self._actions[kept + 1 :], self._newest[kept + 1 :]
        for test, (places, tested) in self._passed.items():
            del places[bisect_left(places, kept) :]
            self._passed[test] = places, min(tested, kept)

    def where(self, test: StepTest) -> list[Entry]:
        """`test` is remembered, so it must be the same function each time."""
        places, tested = self._passed.get(test, ([], 0))
        places += [place for place in range(tested, len(self._steps)) if test(self._steps[place])]
        self._passed[test] = places, len(self._steps)
        return [self._steps[place] for place in places]

    def first_after(self, revision: int) -> int:
        """The place of the first step with an event of a later revision."""
        self._catch_up()
        return max(0, bisect_right(self._newest, revision) - 1)

    def find_action(self, number: int) -> tuple[int, int]:
        """The place of the step that has the match's action of that number, and the action's place in it."""
        self._catch_up()
        place = bisect_right(self._actions, number) - 1
        return place, number - self._actions[place]

    def _catch_up(self) -> None:
        for step in self._steps[len(self._actions) - 1 :]:
            self._actions.append(self._actions[-1] + len(step.actions))
            self._newest.append(max([self._newest[-1], *(event.revision for event in step.events)]))
