"""Keeps a match and the referee's best story the same: by adding to the match, by amending it, or by following it."""

import json
from difflib import SequenceMatcher
from typing import Any

from companion.games.game import Json, listed
from companion.match.amending import Amendment
from companion.match.entry import Entry
from companion.match.match import Match
from companion.referee.island.draft import Draft
from companion.referee.island.stories import Stories

# After any other tap, the story on the page is the one that the players meant.
_NEUTRAL = frozenset(
    {"hand_over", "play_souvenir", "rotate", "face", "aim", "turn_over", "climb_aboard", "lose_ember", "count_up"}
)
_MOST_DEEDS = 500  # more than a whole game has
_WORDS = {
    "play_card": ("{}'s card was another", "that was {}'s card", "that was not {}'s card"),
    "fall": ("{} fell another way", "{} was knocked over", "{} was not knocked over"),
    "take_treasure": ("{} took another treasure", "{} took a treasure", "{} did not take that treasure"),
    "move": ("{} went somewhere else", "{} moved", "{} had not moved"),
}


def _line(state: Any, added: list[Json], removed: list[Json]) -> str:
    """Names no kind of treasure, since scores may be secret."""
    parts = []
    added, removed = [a for a in added if a not in removed], [a for a in removed if a not in added]
    for kind, (changed, new, gone) in _WORDS.items():
        now, before = ({a["figure"] for a in actions if a["type"] == kind} for actions in (added, removed))
        for colour in sorted(now) or sorted(before):
            parts.append(
                (gone if colour not in now else changed if colour in before else new).format(state.who(colour))
            )
    return f"On second thoughts, {listed(parts[:2]) or 'that move went another way'}."


class Recording:
    """The referee's stories begin at action number `origin` of the match."""

    def __init__(self, match: Match) -> None:
        self._match, self._revision = match, match.revision
        guessed = next(iter(match.guessed_steps()), None)
        earlier = match.done[: match.done.index(guessed)] if guessed else match.done
        self._origin = sum(len(entry.actions) for entry in earlier)
        self.stories = Stories(Draft(match.state_before(guessed.step) if guessed else match.state))
        self._retell()

    def follow(self) -> None:
        """Takes in whatever else has been done to the match."""
        if self._revision == self._match.revision:
            return
        told, best = self._told(), self.stories.best
        known = len(best.deeds)
        if [action for _, action in told[:known]] == [deed.action for deed in best.deeds]:
            for entry, action in told[known:]:
                if action["type"] not in _NEUTRAL:
                    self.stories.commit()
                self.stories.hear([action], said=entry.source != "camera")
        self._retell()

    def write(self) -> None:
        """Makes the match tell the best story. If that cannot be, the story follows the match."""
        told, best = self._told(), self.stories.best
        actions = [deed.action for deed in best.deeds]
        try:
            if [action for _, action in told] != actions[: len(told)]:
                self._match.amend(self._amendment(told, actions), "camera")
            elif actions[len(told) :]:
                self._match.act(actions[len(told) :], "camera")
        finally:
            self._retell()
        self._shorten()

    def _shorten(self) -> None:
        """Lets go of the distant past, at the start of a step, so that a very long match costs no more to follow."""
        if len(self.stories.best.deeds) > _MOST_DEEDS:
            told = self._told()
            count = next((i for i in range(_MOST_DEEDS // 4, len(told)) if told[i][0] is not told[i - 1][0]), 0)
            self._origin += count
            self.stories.forget(count)

    def _told(self) -> list[tuple[Entry, Json]]:
        return self._match.actions_from(self._origin)

    def _retell(self) -> None:
        """After an undo or an amendment, the best story is played again from where the match differs."""
        match, best, told = self._match, self.stories.best, self._told()
        self._revision = match.revision
        pairs = zip(best.deeds, told, strict=False)
        same = [deed.action == action and deed.said == (entry.source != "camera") for deed, (entry, action) in pairs]
        kept = same.index(False) if False in same else len(same)
        if kept == len(told) == len(best.deeds) and best.state == match.state:
            return
        self.stories.commit()
        if kept < len(best.deeds):
            best.state, best.deeds = best.deeds[kept].before, best.deeds[:kept]
        refused = any(best.attempt(action, said=entry.source != "camera") for entry, action in told[kept:])
        if refused or best.state != match.state:  # undone past the origin, or stored under other rules
            best.state, best.deeds = match.state, ()
            self._origin = sum(len(entry.actions) for entry in match.done)

    def _amendment(self, told: list[tuple[Entry, Json]], actions: list[Json]) -> Amendment:
        """Touches as few steps as it can, so that the others keep their events and their replays."""
        old, new = ([json.dumps(a, sort_keys=True) for a in each] for each in ([a for _, a in told], actions))
        steps: dict[int, list[Json]] = {entry.step: [] for entry, _ in told}
        before: dict[int, list[Json]] = {}
        then: list[Json] = []
        added: list[Json] = []
        removed: list[Json] = []
        for how, start, end, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if how == "equal":
                for entry, action in told[start:end]:
                    steps[entry.step].append(action)
                continue
            removed += [action for _, action in told[start:end]]
            if start == end == len(told):
                then = actions[first:last]
                continue
            added += actions[first:last]
            entry = told[start][0]
            between_steps = start == end and (start == 0 or told[start - 1][0] is not entry)
            (before.setdefault(entry.step, []) if between_steps else steps[entry.step]).extend(actions[first:last])
        changed = {entry.step: steps[entry.step] for entry, _ in told if steps[entry.step] != entry.actions}
        kinds = {action["type"] for action in removed}
        added += [action for action in then if action["type"] in kinds]
        return Amendment(changed, before, then, _line(self._match.state, added, removed))
