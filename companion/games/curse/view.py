"""The game as a page shows it."""

from contextlib import suppress

from companion.games.curse import help, light, prompts, scoring, snapshots
from companion.games.curse.piles import TRACKER_SLOTS
from companion.games.curse.setup import checklist
from companion.games.curse.state import FULL_SCAR, KINDS, CurseState, Snapshot
from companion.games.curse.tally import counted_tally, form, known_tally
from companion.games.errors import Malformed
from companion.games.game import Json
from companion.games.modern import counting, routes, turns
from companion.games.modern.view import table_view, turn_view


def _players(state: CurseState, tally: scoring.Tally, secret: bool) -> list[Json]:
    turns_left = [colour for colour, _ in turns.upcoming(state)] if state.last_slot() is not None else None
    shown: list[Json] = []
    for index, (player, entry) in enumerate(zip(state.players, tally.players, strict=True)):
        colours = [colour for colour, figure in state.figures.items() if figure.player == index]
        parts = scoring.parts(entry, tally.snapshot_points)
        shown.append(
            {
                "name": player.name,
                "figures": colours,
                "score": sum(parts.values()),
                "parts": parts,
                "treasures": entry.treasures.model_dump(),
                "unknown": sum(state.figures[colour].loot.count("unknown") for colour in colours),
                "snapshots": [snapshot.colour for snapshot in player.snapshots],
                "other_points": player.other_points,
                "hand": player.hand,
                "souvenirs": player.souvenirs,
                "turns_left": None if turns_left is None else sum(colour in colours for colour in turns_left),
            }
        )
        if secret:
            held = shown[-1]["unknown"] + sum(shown[-1]["treasures"].values())
            shown[-1] |= {"score": None, "parts": {}, "treasures": dict.fromkeys(KINDS, 0), "unknown": held}
    return shown


def _snapshot_colours(state: CurseState) -> list[str]:
    mapped = [space.snapshot for space in state.board.spaces.values() if space.snapshot] if state.board else []
    return list(dict.fromkeys(mapped + [s.colour for player in state.players for s in player.snapshots if s.colour]))


def _snapshots_barred(state: CurseState) -> list[str] | None:
    """The colours that cannot be taken by tap. None if the route tells, or it is not the moment."""
    turn, figure = state.turn, state.figures[state.turn.figure]
    walking = figure.place != "aboard" and not figure.down
    if state.light or not (walking and (turn.card or turn.moved) and routes.slabs_in_reach(state, turn) is None):
        return None
    mine = state.player(turn.figure).snapshots
    return [c for c in _snapshot_colours(state) if snapshots.refusal(state, mine, turn.figure, Snapshot(colour=c))]


def _form(state: CurseState) -> Json:
    return state.tally.model_dump() if state.tally else form(state, counting.counts(state))


def view(state: CurseState) -> Json:
    tally, playing, secret = state.tally or known_tally(state), state.phase == "playing", state.secret
    with suppress(Malformed):  # the count-up says why it is impossible
        tally = counted_tally(state) if state.phase == "counting" else tally
    instruction = light.instruction(state) if state.light else prompts.instruction(state)
    return table_view(state, prompts.offers(state), secret) | {
        "checklist": checklist(state.setup),
        "secret": secret,
        "players": _players(state, tally, secret),
        "turn": turn_view(state, instruction) | {"snapshots_barred": _snapshots_barred(state)},
        "help": help.answers(state),
        "scar": {"fireballs": state.scar, "most": FULL_SCAR},
        "tracker": {"cards": len(state.tracker), "most": TRACKER_SLOTS},
        "souvenirs": state.souvenirs.model_dump(),
        "snapshot_colours": _snapshot_colours(state),
        "countdown": None if state.last_slot() is None else sum(1 for _ in turns.upcoming(state)) + playing,
        "tally": None if secret and state.phase != "counting" else _form(state),
        "count_up": counting.view(state, lambda: scoring.result(counted_tally(state))),
        "light": light.view(state) if state.light else None,
    }
