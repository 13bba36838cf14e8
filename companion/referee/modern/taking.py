"""Writes into a story that a player took a token, or another one, or none after all."""

from dataclasses import replace

from companion.games.game import Json
from companion.games.modern.records import ISLAND
from companion.games.modern.state import ModernState
from companion.referee.island.draft import Draft
from companion.referee.island.memory import Chance


def told(draft: Draft[ModernState], kind: str) -> str:
    """A token's back says nothing of its kind."""
    return kind if kind in draft.state.kinds else "unknown"


def handed(state: ModernState, kind: str, giver: str, taker: str) -> Json:
    """A correction that moves a token. One that is face down counts as the commonest kind."""
    item = "normal" if kind == "unknown" and "normal" in state.kinds else kind
    return {"type": "give", "item": item, "giver": giver, "taker": taker}


def retake(
    draft: Draft[ModernState], chance: Chance, kind: str | None, *, unseen: bool = False, doubt: bool = False
) -> Chance:
    """`unseen`: the slab is hidden. `doubt`: another player may have been the one. Either makes it a guess."""
    old = chance.take
    deeds = draft.find(chance.turn, lambda deed: not deed.said and deed.action == old) if old else []
    if chance.sealed or (old and not deeds):
        return replace(chance, sealed=True)
    if kind is None:
        if old and not draft.rewrite({deeds[-1]: []}):
            draft.attempt(handed(draft.state, old["kind"], chance.figure, ISLAND))
            draft.memory.settled.append(old)
        return replace(chance, take=None)
    take = _take(draft, chance, told(draft, kind), unseen or doubt)
    if old and old["kind"] == take["kind"]:
        draft.memory.settled += [old] * ("guess" not in take)
        take = old
    elif old and not draft.rewrite({deeds[-1]: [take]}):
        return replace(chance, sealed=True)
    elif not old and not _add(draft, chance, take):
        draft.attempt(handed(draft.state, take["kind"], ISLAND, chance.figure))
        return replace(chance, sealed=True)
    nameless = take["kind"] == "unknown" and "normal" not in draft.state.kinds and kind == "unknown"
    if (doubt or (nameless and _never_seen(draft, chance))) and take not in draft.memory.pressing:
        draft.memory.pressing.append(take)
    return replace(chance, take=take)


def _add(draft: Draft[ModernState], chance: Chance, take: Json) -> bool:
    """A treasure is taken before any marble rolls, so it is at stake when its taker falls."""
    for turn in (chance.turn, chance.turn + 1):
        falls = draft.find(
            turn, lambda deed: (deed.action["type"], deed.action.get("figure")) == ("fall", chance.figure)
        )
        if (
            falls
            and falls[0].before.turn.number <= chance.turn + 1
            and draft.rewrite({falls[0]: [take, falls[0].action]})
        ):
            return True
    return draft.within(chance.turn, take)


def _never_seen(draft: Draft[ModernState], chance: Chance) -> bool:
    glimpse = draft.memory.slabs.get(chance.slab)
    return glimpse is None or set(glimpse.hidden) <= {"unknown"}


def _take(draft: Draft[ModernState], chance: Chance, kind: str, guessed: bool) -> Json:
    state = draft.state
    turn = next((turn for turn in state.open_turns if turn.number == chance.turn), None)
    tapped = [taken.kind for taken in turn.treasures if taken.slab is None] if turn else []
    if tapped:  # it is the one that was tapped, of whatever kind the player said
        kind, guessed = kind if kind in tapped else "unknown", False
    take: Json = {"type": "take_treasure", "figure": chance.figure, "slab": chance.slab, "kind": kind, "anyway": True}
    if guessed or (kind == "unknown" and "normal" not in state.kinds and not tapped):
        take["guess"] = f"{state.who(chance.figure)} probably took a treasure on turn {chance.turn}."
    return take
