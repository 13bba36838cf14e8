"""Fills in the count-up form as far as the game is known, and counts it."""

from companion.games.curse.scoring import Entry, Tally, Treasures, result
from companion.games.curse.state import KINDS, CurseState
from companion.games.game import Json
from companion.games.modern import ending
from companion.games.modern.trails import steps_to_helipad


def _entry(state: CurseState, index: int) -> Entry:
    player = state.players[index]
    figures = [figure for figure in state.figures.values() if figure.player == index]
    loot = [item for figure in figures for item in figure.loot]
    aboard = [figure.place == "aboard" for figure in figures]
    order = min((figure.helipad_order for figure in figures if figure.helipad_order), default=0)
    spaces = [s for figure in figures for s in [figure.space, *(figure.down.near if figure.down else [])] if s]
    steps = [steps_to_helipad(state.board, space) for space in spaces if state.board and not order]
    return Entry(
        name=player.name,
        treasures=Treasures(**{kind: loot.count(kind) for kind in KINDS}),
        heart="heart" in loot,
        penny="penny" in loot,
        snapshots=len(player.snapshots),
        aboard=all(aboard) if state.house.snapshots_need_both else any(aboard),
        helipad_order=order,
        steps_from_helipad=min((count for count in steps if count is not None), default=0),
    )


def known_tally(state: CurseState) -> Tally:
    return Tally(
        players=[_entry(state, index) for index in range(len(state.players))],
        snapshot_points=state.house.snapshot_points,
        snapshot_cards=state.house.snapshot_cards,
    )


class CountUp(ending.CountUp[CurseState]):
    tally: Tally | None = None

    def count(self, state: CurseState) -> Json:
        state.tally = self.tally or known_tally(state)
        return result(state.tally)
