"""The game as a page shows it."""

from dataclasses import asdict

from companion.games.curse import gains, prompts, routes, scoring, turns
from companion.games.curse.piles import TRACKER_SLOTS
from companion.games.curse.setup import checklist
from companion.games.curse.state import FULL_SCAR, CurseState, Snapshot
from companion.games.curse.tally import known_tally
from companion.games.game import Json
from companion.games.island.movement import COPTER


def _players(state: CurseState, tally: scoring.Tally) -> list[Json]:
    turns_left = [colour for colour, _ in turns.upcoming(state)] if state.copter_slot is not None else None
    shown = []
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
                "hand": player.hand,
                "souvenirs": player.souvenirs,
                "turns_left": None if turns_left is None else sum(colour in colours for colour in turns_left),
            }
        )
    return shown


def _snapshot_colours(state: CurseState) -> list[str]:
    mapped = [space.snapshot for space in state.board.spaces.values() if space.snapshot] if state.board else []
    return list(dict.fromkeys(mapped + [s.colour for player in state.players for s in player.snapshots]))


def _turn(state: CurseState) -> Json:
    turn, figure = state.turn, state.figures[state.turn.figure]
    walking = figure.place != "aboard" and not figure.down
    ends = {route.end for route in routes.legal_routes(state, turn)} - {COPTER} if walking else set()
    mine = state.player(turn.figure).snapshots
    by_tap = walking and (turn.card or turn.moved) and routes.slabs_in_reach(state, turn) is None
    barred = [
        c for c in _snapshot_colours(state) if gains.snapshot_refusal(state, mine, turn.figure, Snapshot(colour=c))
    ]
    return {
        "number": turn.number,
        "figure": turn.figure,
        "card": turn.card.model_dump() | {"name": turn.card.name} if turn.card else None,
        "instruction": prompts.instruction(state),
        "ends": [] if turn.arrived else sorted(ends),
        "collects": {},
        "stands": turn.starts if turn.was_down and not turn.moved and len(turn.starts) != 1 else None,
        "trail": turn.ways[0].spaces if len(turn.ways) == 1 else [],
        "snapshots_barred": barred if by_tap else None,
        "next": turns.next_figure(state),
        "card_player": prompts.card_player(state),
    }


def view(state: CurseState) -> Json:
    tally, playing = known_tally(state), state.phase == "playing"
    return {
        "phase": state.phase,
        "checklist": checklist(state.setup),
        "players": _players(state, tally),
        "figures": {
            colour: figure.model_dump() | {"who": state.who(colour)} for colour, figure in state.figures.items()
        },
        "turn": _turn(state),
        "questions": [asdict(prompt) for prompt in prompts.questions(state)] if state.phase != "over" else [],
        "offers": [asdict(prompt) for prompt in prompts.offers(state)] if playing else [],
        "help": [],
        "scar": {"fireballs": state.scar, "most": FULL_SCAR},
        "tracker": {"cards": len(state.tracker), "most": TRACKER_SLOTS},
        "actions": state.actions.model_dump(),
        "souvenirs": state.souvenirs.model_dump(),
        "snapshot_colours": _snapshot_colours(state),
        "island": state.island,
        "maw": state.maw,
        "facing": state.facing,
        "countdown": None if state.copter_slot is None else sum(1 for _ in turns.upcoming(state)) + playing,
        "tally": (state.tally or tally).model_dump(),
        "result": state.result,
    }
