"""Reads everything that changed on the table as turns of the game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from companion.games.game import Json, Option
from companion.games.modern import routes, turns
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Change, Meanwhile
from companion.referee.island.draft import Draft
from companion.referee.modern import falling, standing
from vision.island.observation import Sighting

Token = tuple[str, str]  # its slab and its kind
_MOST_SHARED = 4


def _take(colour: str, token: Token) -> Json:
    return {"type": "take_treasure", "figure": colour, "slab": token[0], "kind": token[1]}


def _takers(draft: Draft[ModernState], slab: str, meanwhile: Meanwhile, last_chance: bool) -> list[str]:
    """Who is known to have passed the slab and then, as a last chance, who may have."""
    state = draft.state
    recent = [turn for turn in reversed(state.open_turns) if turn.number >= meanwhile.first_turn]
    if busy := draft.movers or draft.lifted:
        recent = [turn for turn in recent if turn.figure in busy]
    takers = [turn.figure for turn in recent if slab in (routes.slabs_in_reach(state, turn) or [])]
    if not last_chance:
        return takers
    takers += [turn.figure for turn in recent if any(taken.slab is None for taken in turn.treasures)]
    colour = turns.next_figure(state)
    if state.board and colour and (space := state.figures[colour].space) and state.board.spaces[space].slab == slab:
        takers.append(colour)
    return takers + [turn.figure for turn in recent if turn.figure in draft.movers or not turn.starts]


def _pick_up(
    draft: Draft[ModernState], tokens: list[Token], meanwhile: Meanwhile, last_chance: bool = False
) -> list[Token]:
    """Gives each token to someone who passed its slab. Returns the rest."""
    left = []
    for token in tokens:
        takers = _takers(draft, token[0], meanwhile, last_chance)
        if all(draft.attempt(_take(colour, token)) for colour in takers):
            left.append(token)
    return left


def _figure(draft: Draft[ModernState], colour: str, change: Change, meanwhile: Meanwhile) -> None:
    if change.now.pose == "standing":
        standing.stood(draft, colour, change)
    elif change.now.pose == "fallen":
        falling.fell(draft, colour, change, meanwhile)
    else:
        falling.vanished(draft, colour, change, meanwhile)


def _doubt(draft: Draft[ModernState], colour: str, change: Change, meanwhile: Meanwhile) -> None:
    """Asks about an unsure sighting, if it would change anything."""
    state = draft.state
    if state.figures[colour].place != "island" and colour not in (state.turn.figure, turns.next_figure(state)):
        return
    trial = Draft(state)
    _figure(trial, colour, change, meanwhile)
    text = f"Is {state.who(colour)} {'standing' if change.now.pose == 'standing' else 'lying'} here?"
    options = [replace(option, label=f"Yes. {option.label}") for asked in trial.questions for option in asked.options]
    if trial.story or options:
        draft.ask(text, options or [Option("Yes", trial.actions)], colour, change.now.on_board, change)


@dataclass(frozen=True)
class Evidence:
    changes: dict[str, Change]
    toppled: dict[str, Sighting]  # figures that fell and stand again
    tokens: list[Token]
    meanwhile: Meanwhile
    toppled_by: str = "marble"  # the likely cause, for those figures


def rule(
    state: ModernState, evidence: Evidence, for_later: Sequence[Token] = ()
) -> tuple[Draft[ModernState], list[Token]]:
    """The draft, and the tokens that nobody has yet passed. The first to move gets none of `for_later`."""
    draft, meanwhile = Draft(state), evidence.meanwhile
    left, held = list((Counter(evidence.tokens) - Counter(for_later)).elements()), list(for_later)
    sure = {name: change for name, change in evidence.changes.items() if change.now.sure or change.now.pose == "absent"}
    order = standing.turn_order(state)
    playing = (state.turn.figure, turns.next_figure(state))
    gone = [name for name, change in sure.items() if (change.before.pose, change.now.pose) == ("standing", "absent")]
    draft.lifted = [
        name for name in gone if name in playing and (name == playing[0] or state.figures[name].place != "aboard")
    ]
    for colour in order:
        if change := sure.get(colour):
            if change.now.pose == "standing":
                standing.stood(draft, colour, change)
            elif change.now.pose == "fallen" and meanwhile.marble and falling.moved_first(draft, colour, change.now):
                sure[colour] = Change(Sighting("standing"), change.now)
            if len(draft.movers) > 1:
                left, held = left + held, []
            if draft.movers[-1:] == [colour]:
                left = _pick_up(draft, left, meanwhile)
        if colour == state.turn.figure:
            for victim, sighting in evidence.toppled.items():
                falling.fell(draft, victim, Change(sighting, sighting), meanwhile, evidence.toppled_by)
    left = _pick_up(draft, left, meanwhile, last_chance=True) + held
    draft.subjects |= {slab for slab, _ in Counter(evidence.tokens) - Counter(left)}
    for colour in order:
        if colour in evidence.changes and colour not in sure:
            _doubt(draft, colour, evidence.changes[colour], meanwhile)
        elif colour in sure and sure[colour].now.pose != "standing":
            _figure(draft, colour, sure[colour], meanwhile)
    return draft, left


def readings(state: ModernState, evidence: Evidence, first: Draft[ModernState]) -> list[Draft[ModernState]]:
    """Where both of two turns may have passed a slab, either took its token. One draft for each way to share them."""
    if len(first.movers) < 2:
        return [first]
    takes = [action for action in first.actions if action["type"] == "take_treasure"]
    shared = [(take["slab"], take["kind"]) for take in takes if take["figure"] == first.movers[0]][:_MOST_SHARED]
    drafts = {hauls(first): first}
    for count in range(1, len(shared) + 1):
        for later in combinations(shared, count):
            draft, _ = rule(state, evidence, later)
            if _taken(draft) == _taken(first):
                drafts.setdefault(hauls(draft), draft)
    return list(drafts.values())


def _taken(draft: Draft[ModernState], colour: str | None = None) -> list[str]:
    takes = [action for action in draft.actions if action["type"] == "take_treasure"]
    return sorted(action["kind"] for action in takes if colour in (None, action["figure"]))


def hauls(draft: Draft[ModernState]) -> str:
    return ". ".join(
        f"{draft.state.who(c)}: {', '.join(_taken(draft, c)).replace('unknown', 'one') or 'nothing'}"
        for c in draft.movers
    )


def ask_who_took(draft: Draft[ModernState], token: Token) -> None:
    state = draft.state
    takes = {turn.figure: _take(turn.figure, token) | {"anyway": True} for turn in reversed(state.open_turns)}
    options = [Option(state.who(colour), [take], colour=colour) for colour, take in takes.items()]
    what = state.words[token[1]]
    draft.ask(f"Who took {what} here?", options, token[0], state.board.slabs.get(token[0]) if state.board else None)
