"""Compares what happened on the practice table with what the match says."""

from companion.games.curse.game import Curse
from companion.games.curse.state import CurseState


def _facts(state: CurseState) -> dict[str, object]:
    facts: dict[str, object] = {
        "turn": (state.turn.number, state.turn.figure),
        "Maw": sorted(state.maw),
        "Scar": state.scar,
        "tracker": len(state.tracker),
        "deck": state.actions.deck,
        "facing": state.facing,
        "Hello-copter": state.copter_slot,
    }
    for colour, figure in state.figures.items():
        lying = figure.down or (colour == state.turn.figure and state.turn.was_down and not state.turn.moved)
        facts[f"{colour}'s place"] = (figure.place, "down" if lying else figure.space)
        facts[f"{colour}'s loot"] = sorted(figure.loot)
        facts[f"{colour}'s return"] = figure.helipad_order
    for player in state.players:
        facts[f"{player.name}'s snapshots"] = sorted(snapshot.colour for snapshot in player.snapshots)
        facts[f"{player.name}'s cards"] = (player.hand, player.souvenirs)
    return facts


def mismatches(table: CurseState, match: CurseState) -> list[str]:
    if match.turn.number == table.turn.number + 1 and table.phase == "playing":
        table, _ = Curse().act(table, {"type": "end_turn"})  # the next player has stood up, which opens their turn
    told = _facts(match)
    return [f"{name} is {fact}, not {told[name]}" for name, fact in _facts(table).items() if told[name] != fact]
