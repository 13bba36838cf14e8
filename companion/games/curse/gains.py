"""What a figure gains by passing things: snapshots, the Heart, the helipad and the Hello-copter."""

from companion.games.curse import loot, turns
from companion.games.curse.action import Story
from companion.games.curse.state import ISLAND, CurseState, Gain, Snapshot, Turn
from companion.games.island.board import Board
from companion.games.island.movement import COPTER, Route

_COLOURS_TO_SUMMON = 3


def snapshot_refusal(state: CurseState, mine: list[Snapshot], colour: str, snapshot: Snapshot) -> str | None:
    """Why the figure may not add this snapshot to `mine`, if it may not."""
    player = state.player(colour)
    taken = mine + [s for other in state.players if other is not player for s in other.snapshots]
    if sum(s.colour == snapshot.colour for s in mine) >= state.characters:
        return f"{player.name} already has {'two' if state.characters > 1 else 'a'} {snapshot.colour} snapshot" + (
            "s." if state.characters > 1 else "."
        )
    if snapshot.space and taken.count(snapshot) >= state.house.snapshots_per_space:
        return "That space has no snapshots left."
    if len(taken) >= state.house.snapshot_cards:
        return "There are no snapshots left."
    return None


def can_summon(state: CurseState, snapshots: list[Snapshot]) -> bool:
    colours = {snapshot.colour for snapshot in snapshots}
    return len(colours) >= _COLOURS_TO_SUMMON and len(snapshots) >= _COLOURS_TO_SUMMON * state.characters


def _snapshot_at(board: Board, space: str) -> Snapshot:
    return Snapshot(colour=board.spaces[space].snapshot or "", space=space)


def copter_was_here(state: CurseState, turn: Turn) -> bool:
    """Before this turn's move. One that the Scar brought as the turn ended came too late for it."""
    return state.copter_slot is not None and (
        state.copter_slot < turn.slot or (turn.number == state.turn.number and Gain(kind="copter") not in turn.gains)
    )


def along(state: CurseState, board: Board, turn: Turn, route: Route) -> list[Gain]:
    """What the route brings, as if the turn had gained nothing yet."""
    figure = state.figures[turn.figure]
    snapshots = list(state.player(turn.figure).snapshots)
    for gain in turn.gains:
        if gain.kind == "snapshot" and _snapshot_at(board, gain.source) in snapshots:
            snapshots.remove(_snapshot_at(board, gain.source))
    heart = next((gain for gain in turn.gains if gain.kind == "heart"), None)
    if heart is None:
        holder = loot.heart_holder(state)
        heart = Gain(kind="heart", source=holder, first=holder == ISLAND and not state.heart_left)
    returned = figure.helipad_order and Gain(kind="helipad") not in turn.gains
    found: list[Gain] = []

    def add(gain: Gain) -> bool:
        new = gain not in found and gain not in turn.declined
        if new:
            found.append(gain)
        return new

    for index, name in enumerate(route.spaces):
        space = board.spaces.get(name)
        if space and space.snapshot:
            snapshot = _snapshot_at(board, name)
            allowed = not snapshot_refusal(state, snapshots, turn.figure, snapshot)
            if allowed and add(Gain(kind="snapshot", source=name)):
                snapshots.append(snapshot)
        if space and "heart" in space.marks and heart.source == ISLAND:
            add(heart)
        entered = index > 0 and route.spaces[index - 1] != COPTER
        if entered and name in (board.helipad, COPTER) and not returned:
            add(Gain(kind="helipad"))
        if entered and name == board.helipad and can_summon(state, snapshots) and not copter_was_here(state, turn):
            add(Gain(kind="copter"))
    # Robbing one's own other character is allowed, but seldom meant, so that takes a tap.
    passed = [turn.others[space] for space in route.hopped]
    if heart.source in passed and state.figures[heart.source].player != figure.player:
        add(heart)
    return found


def return_to_helipad(state: CurseState, colour: str) -> None:
    figure = state.figures[colour]
    figure.helipad_order = figure.helipad_order or 1 + max(other.helipad_order for other in state.figures.values())


def _take(state: CurseState, board: Board, turn: Turn, gain: Gain, story: Story) -> None:
    if gain.kind == "snapshot":
        state.player(turn.figure).snapshots.append(snapshot := _snapshot_at(board, gain.source))
        story.append(f"{state.who(turn.figure)} takes a {snapshot.colour} snapshot.")
    elif gain.kind == "heart":
        loot.pass_heart(state, turn.figure, story)
    elif gain.kind == "helipad":
        return_to_helipad(state, turn.figure)
    else:
        turns.call_copter(state, turn, story)


def _put_back(state: CurseState, board: Board, turn: Turn, gain: Gain, story: Story) -> None:
    figure, snapshots = state.figures[turn.figure], state.player(turn.figure).snapshots
    if gain.kind == "snapshot" and (snapshot := _snapshot_at(board, gain.source)) in snapshots:
        snapshots.remove(snapshot)
        story.append(f"No {snapshot.colour} snapshot for {state.who(turn.figure)} after all.")
    elif gain.kind == "heart" and "heart" in figure.loot:
        loot.pass_item(state, "heart", turn.figure, gain.source)
        state.heart_left &= not gain.first
        story.append(f"The Heart stays with {state.who(gain.source)}.")
    elif gain.kind == "helipad":
        figure.helipad_order = 0
    elif gain.kind == "copter":
        state.copter_slot = None
        story.append("The Hello-copter has not come after all.")


def keep_only(state: CurseState, board: Board, turn: Turn, wanted: list[Gain], story: Story) -> None:
    for gain in turn.gains:
        if gain not in wanted:
            _put_back(state, board, turn, gain, story)
    for gain in wanted:
        if gain not in turn.gains:
            _take(state, board, turn, gain, story)
    turn.gains = wanted


def describe(board: Board, gain: Gain) -> str:
    if gain.kind == "snapshot":
        return f"a {board.spaces[gain.source].snapshot} snapshot"
    return {"heart": "the Heart", "helipad": "the helipad", "copter": "the Hello-copter"}[gain.kind]
