"""The token account: every treasure that has left a slab belongs to someone, seen or guessed."""

import math
from collections import Counter
from dataclasses import replace

from companion.games.game import Json
from companion.games.modern.state import ModernState
from companion.games.modern.turns import next_figure
from companion.referee.island.draft import Draft
from companion.referee.island.gestures import TOUCH, Gestures, nearest
from companion.referee.island.memory import Chance, Memory, Owed
from companion.referee.modern import taking
from vision.island.observation import Glimpse, Observation

_NEAR = 1.3  # steps from a slab's middle within which fingers may be at one of its tokens
_KEPT_AWAY = 0.9  # fingers that were followed, and came no nearer than this, took nothing
_UNPASSED = 2.5  # a token has gone from a slab that nobody passed
_TOO_CLOSE = 0.3  # between the costs of two takers


def glimpses(seen: Observation) -> dict[str, Glimpse]:
    return {slab: Glimpse(kinds) for slab, kinds in seen.slabs.items()} | {
        slab: glimpse for slab, glimpse in seen.glimpses.items() if glimpse.hidden or slab in seen.slabs
    }


def count(draft: Draft[ModernState], seen: Observation, gestures: Gestures) -> None:
    """Notes the tokens that have surely gone, and takes back those that have returned."""
    memory, state = draft.memory, draft.state
    for slab, now in glimpses(seen).items():
        before, memory.slabs[slab] = memory.slabs.get(slab), now
        if before is None or state.board is None or slab not in state.board.slabs:
            continue
        had, has = Counter(before.there + before.hidden), Counter(now.there + now.hidden)
        gone = sorted((had - has).elements(), key=lambda kind: kind == "unknown")
        returned = [kind for kind in (has - had).elements() if _put_back(draft, slab, kind)]
        fingers = _fingers(state, gestures, slab)
        missing = max(0, had.total() - has.total() + len(returned))
        memory.owed += [Owed(slab, kind, state.turn.number, fingers) for kind in gone[:missing]]


def _fingers(state: ModernState, gestures: Gestures, slab: str) -> tuple[tuple[str, float], ...]:
    at, figures = state.board.slabs[slab] if state.board else (0, 0), state.figures
    pauses = {c: [p for reach in gestures.of(c, figures) for p in gestures.pauses(reach)] for c in figures}
    return tuple((colour, nearest(points, at) / gestures.step) for colour, points in pauses.items())


def _put_back(draft: Draft[ModernState], slab: str, kind: str) -> bool:
    """A player has changed their mind, or the camera was wrong. Either way the token is on its slab."""
    memory = draft.memory
    if owed := next((each for each in memory.owed if (each.slab, each.kind) == (slab, kind)), None):
        memory.owed.remove(owed)
        return True
    for index, chance in reversed(list(enumerate(memory.chances))):
        if chance.slab == slab and chance.seen and chance.take and chance.take["kind"] == taking.told(draft, kind):
            memory.chances[index] = replace(taking.retake(draft, chance, None), seen=False, passed_up=True)
            return True
    return False


def strayed(draft: Draft[ModernState]) -> list[int]:
    """The turns whose player took a token that no move has passed. Such a move may have gone another way."""
    memory = draft.memory
    unpassed = [owed for owed in memory.owed if not any(_open(chance, owed) for chance in memory.chances)]
    takers = {colour for owed in unpassed for colour, far in owed.fingers if far < _NEAR}
    return [turn.number for turn in draft.state.open_turns if turn.moved and turn.figure in takers]


def share_out(draft: Draft[ModernState], gestures: Gestures, looked: bool) -> None:
    """Gives each token that has gone to its likeliest taker, and guesses at those that cannot be seen."""
    memory, state = draft.memory, draft.state
    if state.board is None:
        return
    if looked:
        memory.chances = [_watched(state, chance, gestures) for chance in memory.chances]
    waiting = []
    while memory.owed:
        pairs = [(_cost(draft, c, o), i, o) for o in memory.owed for i, c in enumerate(memory.chances) if _open(c, o)]
        if not pairs:
            owed = memory.owed.pop(0)
            waiting += [] if _give_to_a_stranger(draft, owed) else [owed]
            continue
        cost, index, owed = min(pairs, key=lambda pair: pair[:2])
        chance = memory.chances[index]
        enough = sum(each.slab == owed.slab and each.kind == owed.kind for each in memory.owed)
        rivals = {memory.chances[i].figure for c, i, o in pairs if o is owed and c < cost + _TOO_CLOSE}
        memory.owed.remove(owed)
        memory.chances[index] = replace(taking.retake(draft, chance, owed.kind, doubt=len(rivals) > enough), seen=True)
    memory.owed = waiting
    for slab, glimpse in memory.slabs.items():
        _guess(draft, slab, glimpse, looked)
    if looked:  # until then, a token may have gone on a turn that later cards have closed
        first = state.open_turns[0].number
        memory.chances = [c for c in memory.chances if c.take or c.turn >= first or not c.passed_up]


def _open(chance: Chance, owed: Owed) -> bool:
    """A token that another player's fingers took is not the next player's, nor that of one who had left it lying."""
    fingers = dict(owed.fingers)
    anothers = min(fingers.values(), default=1) < TOUCH and fingers.get(chance.figure, 0) > _NEAR
    return (
        chance.slab == owed.slab
        and not chance.seen
        and not (anothers and (chance.turn > owed.turn or chance.passed_up))
    )


def _watched(state: ModernState, chance: Chance, gestures: Gestures) -> Chance:
    turns = {turn.number: turn.figure for turn in state.open_turns}
    if chance.turn not in turns or not state.board or not gestures.reaches:
        return chance
    at = state.board.slabs[chance.slab]
    pauses = [point for reach in gestures.of(chance.figure, turns.values()) for point in gestures.pauses(reach)]
    near = tuple(point for point in pauses if math.dist(point[1:], at) < _NEAR * gestures.step)
    touched = nearest(near, at) < TOUCH * gestures.step
    followed = gestures.dense and (chance.followed or not chance.passed_up)
    return replace(chance, fingers=chance.fingers + near, followed=followed, passed_up=chance.passed_up and not touched)


def _reach(draft: Draft[ModernState], chance: Chance, kind: str | None = None) -> float:
    """How near the player's fingers came to a token of that kind, or to any, in steps."""
    board, glimpse = draft.state.board, draft.memory.slabs.get(chance.slab, Glimpse())
    assert board
    x, y = board.slabs[chance.slab]
    places = [(x + dx, y + dy) for each, dx, dy in glimpse.places if kind in (None, each)] or [(x, y)]
    return min(nearest(chance.fingers, place) for place in places) / board.step


def _cost(draft: Draft[ModernState], chance: Chance, owed: Owed) -> float:
    reach = _reach(draft, chance, owed.kind)
    fingers = min(reach, 1.5) if chance.followed else min(reach, 0.7)
    return 2 * fingers + chance.passed_up - 0.5 * bool(chance.take)


def _give_to_a_stranger(draft: Draft[ModernState], owed: Owed) -> bool:
    """A token is often lifted before the figure is, so it waits for the move that explains it."""
    state, fingers = draft.state, dict(owed.fingers)
    if state.phase != "playing":
        return True  # packing up
    under_way = not state.has_walked(state.turn) or (state.board and state.turn.card is None and not state.turn.moved)
    if state.turn.number <= owed.turn + 1 and (under_way or _next_starts_at(state, owed.slab)):
        return False
    turn = min(reversed(state.open_turns), key=lambda turn: min(fingers.get(turn.figure, 1), 1) + (not turn.moved))
    draft.surprise += _UNPASSED
    plain = fingers.get(turn.figure, 1) < TOUCH and all(far > 1 for c, far in fingers.items() if c != turn.figure)
    chance = taking.retake(draft, Chance(owed.slab, turn.number, turn.figure), owed.kind, doubt=not plain)
    draft.memory.chances.append(replace(chance, seen=True))
    return True


def _next_starts_at(state: ModernState, slab: str) -> bool:
    space = state.figures[colour].space if (colour := next_figure(state)) else None
    return bool(state.board and space and state.board.spaces[space].slab == slab)


def _guess(draft: Draft[ModernState], slab: str, glimpse: Glimpse, looked: bool) -> None:
    """Each hidden token goes to someone who passed it, unless their fingers kept away."""
    memory, hidden = draft.memory, list(glimpse.hidden)
    for index, chance in enumerate(memory.chances):
        if chance.slab != slab or chance.seen:
            continue
        kept_away = chance.followed and _reach(draft, chance) > _KEPT_AWAY
        if hidden and not (kept_away or chance.passed_up):
            kind = min(hidden, key=lambda each: _reach(draft, chance, each))
            hidden.remove(kind)
            alike = set(glimpse.hidden) == {kind} or chance.fingers
            memory.chances[index] = taking.retake(draft, chance, kind if alike else "unknown", unseen=True)
        elif looked or chance.take:
            memory.chances[index] = replace(
                taking.retake(draft, chance, None), passed_up=chance.passed_up or not glimpse.hidden
            )


def heed(memory: Memory, action: Json) -> None:
    """A person has moved a treasure by hand, so the camera leaves alone what it had guessed of that figure."""
    if action["type"] == "give":
        named = (action["giver"], action["taker"])
        memory.chances = [replace(c, sealed=True) if c.figure in named else c for c in memory.chances]
