"""The rules helper: short answers, with those about the situation on the table first."""

from collections.abc import Mapping

from companion.games.game import Json
from companion.games.modern import loot
from companion.games.modern.prompts import STAND_UP
from companion.games.modern.state import ModernState

Answer = tuple[str, str]


def _fallen(state: ModernState) -> list[Answer]:
    turn = state.turn
    lying = {colour: figure.down.where for colour, figure in state.figures.items() if figure.down}
    if turn.was_down and not turn.moved:
        lying = {turn.figure: turn.was_down} | lying
    answers = []
    for colour, where in lying.items():
        when = "" if colour == turn.figure and not state.figures[colour].down else "Wait for your own turn. "
        either = " Lying across two spaces, pick either." * (where == "space")
        answers.append((f"Where does {state.who(colour)} stand up?", when + STAND_UP[where] + either))
    return answers


def _heart(state: ModernState) -> Answer:
    holder = loot.heart_holder(state)
    if holder in state.figures:
        return "How do I get the Heart?", f"Jump over {state.who(holder)}, and you may take it."
    if holder == state.lost_to:
        return "Where is the Heart?", f"It was lost to {state.lost_words}."
    return "How do I get the Heart?", "Start on or enter the space beside its slab."


def answers(state: ModernState, own: Mapping[str, Answer]) -> list[Json]:
    """`own` has the game's answers on "fall", "cave", "action" and "end"."""
    turn = state.turn
    moving = [
        (
            "How do I move?",
            "The whole number, either way, without turning back. Jump over other figures: their spaces cost "
            "nothing and give nothing. A free bridge or ladder stops you.",
        ),
        own["cave"],
    ]
    marbles = [own["action"], own["fall"]]
    someone_fell = any(debt.reason == "fall" for debt in state.debts)
    throwing = bool(turn.card and turn.card.throws and (turn.moved or state.stays(turn)))
    rest = marbles[::-1] + moving if someone_fell else marbles + moving if throwing else moving + marbles
    return [{"question": q, "answer": a} for q, a in [*_fallen(state), *rest, _heart(state), own["end"]]]
