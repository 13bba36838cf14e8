"""Reads everything that changed on the table as turns of the game."""

from collections import Counter
from dataclasses import replace

from companion.games.curse import routes, turns
from companion.games.curse.loot import WORDS
from companion.games.curse.state import KINDS, CurseState
from companion.games.game import Json, Option
from companion.referee import falling, standing
from companion.referee.changes import Change
from companion.referee.draft import Draft
from companion.referee.falling import Meanwhile
from vision.island.observation import Sighting

Token = tuple[str, str]  # its slab and its kind


def _take(colour: str, token: Token) -> Json:
    return {
        "type": "take_treasure",
        "figure": colour,
        "slab": token[0],
        "kind": token[1] if token[1] in KINDS else "unknown",
    }


def _takers(state: CurseState, slab: str, meanwhile: Meanwhile, following: bool) -> list[str]:
    """Who is known to have passed the slab, and then who may have."""
    recent = [turn for turn in reversed(state.open_turns) if turn.number >= meanwhile.first_turn]
    reach = {turn.figure: routes.slabs_in_reach(state, turn) for turn in recent}
    takers = [colour for colour, slabs in reach.items() if slabs and slab in slabs]
    takers += [turn.figure for turn in recent if any(taken.slab is None for taken in turn.treasures)]
    colour = turns.next_figure(state) if following else None
    if state.board and colour and (space := state.figures[colour].space) and state.board.spaces[space].slab == slab:
        takers.append(colour)
    return takers + [colour for colour, slabs in reach.items() if slabs is None and following]


def _pick_up(draft: Draft, tokens: list[Token], meanwhile: Meanwhile, last_chance: bool = False) -> list[Token]:
    """Gives each token to someone who passed its slab. Returns the rest."""
    left = []
    for token in tokens:
        takers = _takers(draft.state, token[0], meanwhile, last_chance)
        if all(draft.attempt(_take(colour, token)) for colour in takers):
            left.append(token)
    return left


def _figure(draft: Draft, colour: str, change: Change, meanwhile: Meanwhile) -> None:
    if change.now.pose == "standing":
        standing.stood(draft, colour, change)
    elif change.now.pose == "fallen":
        falling.fell(draft, colour, change, meanwhile)
    else:
        falling.vanished(draft, colour, change, meanwhile)


def _doubt(draft: Draft, colour: str, change: Change, meanwhile: Meanwhile) -> None:
    """Asks about an unsure sighting, if it would change anything."""
    state = draft.state
    if state.figures[colour].place != "island" and colour not in (state.turn.figure, turns.next_figure(state)):
        return
    trial = Draft(state)
    _figure(trial, colour, change, meanwhile)
    text = f"Is {state.who(colour)} {'standing' if change.now.pose == 'standing' else 'lying'} here?"
    options = [replace(option, label=f"Yes. {option.label}") for asked in trial.questions for option in asked.options]
    if trial.story or options:
        draft.ask(text, options or [Option("Yes", trial.actions)], colour, change.now.on_board)


def rule(
    state: CurseState,
    changes: dict[str, Change],
    toppled: dict[str, Sighting],
    tokens: list[Token],
    meanwhile: Meanwhile,
) -> tuple[Draft, list[Token]]:
    """The draft, and the tokens that nobody has yet passed."""
    draft, left = Draft(state), tokens
    sure = {name: change for name, change in changes.items() if change.now.sure or change.now.pose == "absent"}
    order = standing.turn_order(state)
    for colour in order:
        if colour in sure and sure[colour].now.pose == "standing":
            standing.stood(draft, colour, sure[colour])
            left = _pick_up(draft, left, meanwhile)
        if colour == state.turn.figure:
            for victim, sighting in toppled.items():
                falling.fell(draft, victim, Change(sighting, sighting), meanwhile)
    left = _pick_up(draft, left, meanwhile, last_chance=True)
    draft.subjects |= {slab for slab, _ in Counter(tokens) - Counter(left)}
    for colour in order:
        if colour in changes and colour not in sure:
            _doubt(draft, colour, changes[colour], meanwhile)
        elif colour in sure and sure[colour].now.pose != "standing":
            _figure(draft, colour, sure[colour], meanwhile)
    return draft, left


def ask_who_took(draft: Draft, token: Token) -> None:
    state = draft.state
    takes = {turn.figure: _take(turn.figure, token) | {"anyway": True} for turn in reversed(state.open_turns)}
    options = [Option(state.who(colour), [take], colour=colour) for colour, take in takes.items()]
    what = WORDS[_take("", token)["kind"]]
    draft.ask(f"Who took {what} here?", options, token[0], state.board.slabs.get(token[0]) if state.board else None)
