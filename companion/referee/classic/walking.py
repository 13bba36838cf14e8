"""What it means when a figure stands somewhere new."""

from collections.abc import Collection, Iterator

from companion.games.classic import backs, dice, turns
from companion.games.classic.state import ClassicState
from companion.games.game import Json, Option
from companion.referee.island.draft import Draft
from vision.images import Point

_MISSED: list[Json] = [{"type": "fireball"}, {"type": "miss"}]


def _stories(state: ClassicState, move: Json, marble: bool, lying: Collection[str]) -> Iterator[list[Json]]:
    """Ways in which the move could have come about, the likeliest first."""
    colour, turn, up = move["figure"], state.turn, turns.awaited(state)
    if (back := backs.due(state)) and back.figure == colour:
        yield [{"type": "move_back", "figure": colour, "to": move["to"]}]
    if colour == turn.figure == up and any(other in lying for other in turns.waiting(state)[:-1]):
        yield [move | {"again": True}]  # nobody has stood up, so its next turn has not come
    if marble and colour != up and not turn.open_fireball and dice.could_be_a_one(turns.coming(state)):
        yield [*_MISSED, move]
    yield [move]
    if turn.open_fireball:
        yield [{"type": "miss" if marble else "no_target"}, move]
    if colour != up:
        yield [{"type": "stay", "figure": up}, move]


def _ask(draft: Draft[ClassicState], move: Json, refusal: str, at: Point | None) -> None:
    state, colour = draft.state, move["figure"]
    now: list[Json] = [{"type": "change_turns", "figure": colour, "how": "now"}, move | {"anyway": True}]
    options = [
        Option("It was not hit", [{"type": "excuse", "figure": colour}]),
        Option(f"{state.who(turns.awaited(state))} missed with a fireball", [*_MISSED, move]),
        Option("It was put there", [{"type": "place", "figure": colour, "space": move["to"]}]),
        Option("Accept anyway, as their turn", now),
    ]
    draft.ask(f"{state.who(colour)} has moved. {refusal}", options, colour, at)


def moved(
    draft: Draft[ClassicState], colour: str, to: str | None, at: Point | None, marble: bool, lying: Collection[str]
) -> bool:
    """Adds the move, or a question about it. Says whether it was added."""
    state = draft.state
    move: Json = {"type": "move", "figure": colour, "to": to}
    if state.board is None and marble:  # without a map, being carried to a pit looks like any move
        fall: list[Json] = [*_MISSED[: not state.turn.open_fireball], {"type": "fall", "figure": colour}]
        own = next((each for each in _stories(state, move, marble, lying) if not Draft(state).attempt(*each)), [move])
        draft.ask(f"Was {state.who(colour)} hit?", [Option("Hit", fall), Option("Only moved", own)], colour, at)
        return False
    if all(draft.attempt(*story) for story in _stories(state, move, marble, lying)):
        refusal = Draft(state).attempt(move) or ""
        back = backs.due(state)
        anyway = {"type": "move_back", "figure": colour, "to": to} if back and back.figure == colour else move
        own_turn = colour == turns.awaited(state) or (colour == state.turn.figure and state.turn.moved)
        if state.figures[colour].down or not own_turn or draft.attempt(anyway | {"anyway": True}):
            _ask(draft, move, refusal, at)
            return False
        draft.notes.append(refusal)
    draft.subjects.add(colour)
    draft.movers += [colour] * (draft.actions[-1]["type"] == "move" or bool(draft.notes))
    return True
