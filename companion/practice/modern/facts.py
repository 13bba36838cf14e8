"""Compares what happened on the practice table with what the match says."""

from companion.games.modern.state import ModernState

Facts = dict[str, object]


def shared_facts(state: ModernState) -> Facts:
    facts: Facts = {
        "turn": (state.turn.number, state.turn.figure),
        "playing": state.phase == "playing",
        state.lost_words: sorted(state.lost),
        "deck": state.actions.deck,
        "card": state.turn.card and state.turn.card.name,
        "discards": sorted(map(str, state.actions.discards)),
        "facing": state.facing,
    }
    for colour, figure in state.figures.items():
        lying = figure.down or (colour == state.turn.figure and state.turn.was_down and not state.turn.moved)
        facts[f"{colour}'s place"] = (figure.place, "down" if lying else figure.space)
        facts[f"{colour}'s loot"] = sorted(figure.loot)
        facts[f"{colour}'s return"] = figure.helipad_order
    return facts


def differences(real: Facts, told: Facts) -> list[str]:
    return [f"{name} is {fact}, not {told[name]}" for name, fact in real.items() if told[name] != fact]
