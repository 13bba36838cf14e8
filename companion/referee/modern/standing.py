"""What it means when a figure stands somewhere new."""

from companion.games.game import Json, Option
from companion.games.modern import turns
from companion.games.modern.state import ModernState
from companion.referee.island.changes import Change
from companion.referee.island.draft import Draft


def turn_order(state: ModernState) -> list[str]:
    """The figures, in the order in which their moves would have been made."""
    late = []
    if before := state.previous:
        done = state.has_walked(before)
        late = [] if done and (state.turn.moved or before.figure == turns.next_figure(state)) else [before.figure]
    first = state.order.index(state.turn.figure)
    return list(dict.fromkeys([*late, *state.order[first:], *state.order[:first]]))


def _played(state: ModernState) -> bool:
    turn = state.turn
    return turn.card is not None and state.has_walked(turn)


def _past_those_aboard(state: ModernState, colour: str) -> list[Json]:
    """Those who are aboard take their turns unseen."""
    passed: list[Json] = []
    for (figure, _), _ in zip(turns.upcoming(state), state.order, strict=False):
        if figure == colour:
            return passed if colour != state.turn.figure and (state.turn.moved or _played(state)) else []
        if state.figures[figure].place != "aboard":
            break
        passed.append({"type": "end_turn"})
    return []


def _rises(state: ModernState, colour: str, change: Change) -> Json | None:
    """The action, if the figure has only been stood up."""
    figure, turn, space = state.figures[colour], state.turn, change.now.space if state.board else None
    stand_up = {"type": "stand_up", "figure": colour, "space": space}
    if figure.down:
        places = turns.standing_places(state, colour, figure.down)
        if colour == turns.next_figure(state):
            if space not in places and (places or change.before.pose == "standing"):
                return None
            if _played(state):
                return stand_up
        where = "off" if figure.down.where == "off" else "space"  # a restart in a cave still takes no roll
        return {"type": "lie", "figure": colour, "where": where, "near": [space] if space else []}
    if colour == turn.figure and turn.was_down and not turn.moved:
        only_stood = space in turn.starts if turn.starts else change.before.pose != "standing"
        return stand_up if only_stood else None
    if change.before.pose == "fallen" and (space is None or colour not in (turn.figure, turns.next_figure(state))):
        return {"type": "place", "figure": colour, "space": space}
    return None


def stood(draft: Draft[ModernState], colour: str, change: Change) -> None:
    state = draft.state
    figure, space = state.figures[colour], change.now.space if state.board else None
    if state.board and space is None:
        return  # between spaces, or beside the board: wait until it is put on one
    rise = _rises(state, colour, change)
    unmoved = space == figure.space if state.board else change.before.pose != "standing" and figure.place == "island"
    if figure.place == "aboard" or (rise and not draft.attempt(rise)) or unmoved:
        draft.subjects.add(colour)
        return
    before = _past_those_aboard(state, colour)
    move: Json = {"type": "move", "figure": colour, "to": space}
    anyway = move | {"anyway": True}
    if refusal := draft.attempt(*before, move):
        own_turn = before or colour in (state.turn.figure, turns.next_figure(state))
        if not own_turn or draft.attempt(*before, anyway):
            put = [{"type": "place", "figure": colour, "space": space}]
            now: list[Json] = [{"type": "change_turns", "figure": colour, "how": "now"}, anyway]
            options = [Option("It was put there", put), Option("Accept anyway, as their turn", now)]
            draft.ask(f"{state.who(colour)} has moved. {refusal}", options, colour, change.now.on_board)
            return
        draft.notes.append(refusal)
    draft.subjects.add(colour)
    draft.movers.append(colour)
