"""Fills in the count-up form as far as the game is known, asks what is not, and counts it."""

from contextlib import suppress
from typing import Literal

from pydantic import Field, TypeAdapter

from companion.games.curse import events
from companion.games.curse.scoring import Tally, level, result, tie_question
from companion.games.curse.state import KINDS, CurseState
from companion.games.errors import Malformed
from companion.games.game import BaseAction, Json, Name, Option, Prompt, Story, parse
from companion.games.modern import counting, ending, loot, prompts
from companion.games.modern.records import ISLAND
from companion.games.modern.trails import steps_to_helipad

_TALLY = TypeAdapter(Tally)


def _known(state: CurseState, index: int) -> dict[str, int]:
    figures = [figure for figure in state.figures.values() if figure.player == index]
    held = [item for figure in figures for item in figure.loot]
    aboard = [figure.place == "aboard" for figure in figures]
    order = min((figure.helipad_order for figure in figures if figure.helipad_order), default=0)
    spaces = [s for figure in figures for s in [figure.space, *(figure.down.near if figure.down else [])] if s]
    steps = [steps_to_helipad(state.board, space) for space in spaces if state.board and not order]
    return {item: held.count(item) for item in (*KINDS, "heart", "penny")} | {
        "snapshots": len(state.players[index].snapshots),
        "aboard": int(all(aboard) if state.house.snapshots_need_both else any(aboard)),
        "helipad_order": order,
        "steps_from_helipad": min((count for count in steps if count is not None), default=0),
    }


def known_counts(state: CurseState) -> counting.Counts:
    return [_known(state, index) for index in range(len(state.players))]


def form(state: CurseState, counts: counting.Counts) -> Json:
    """A tally as JSON. The players' changes may have made it an impossible one."""
    entries = [
        {"name": player.name, "treasures": {kind: held[kind] for kind in KINDS}}
        | {field: value for field, value in held.items() if field not in KINDS}
        | {field: bool(held[field]) for field in ("heart", "penny", "aboard")}
        | {"other_points": dict(player.other_points) or 0}
        for player, held in zip(state.players, counts, strict=True)
    ]
    house = state.house.model_dump(include={"snapshot_points", "snapshot_cards"})
    return {"players": entries, **house, "tie_winners": list(state.tie_winners)}


def known_tally(state: CurseState) -> Tally:
    """Without the players' changes."""
    return Tally.model_validate(form(state, known_counts(state)))


def counted_tally(state: CurseState) -> Tally:
    return parse(_TALLY, form(state, counting.counts(state)), "The count-up")


def _unknown_treasures(state: CurseState) -> list[Prompt]:
    """A player who has counted their own treasures is not asked."""
    asked = []
    for colour, figure in state.figures.items():
        if (count := figure.loot.count("unknown")) and not state.counted.get(str(figure.player), {}).keys() & KINDS:
            options = [prompts.token(kind, prompts.do("name_treasure", colour, kind=kind)) for kind in KINDS]
            options.append(Option("There is none", prompts.do("name_treasure", colour)))
            what = "a treasure whose colour" if count == 1 else f"{count} treasures whose colours"
            text = f"{state.who(colour)} has {what} nobody told. What is {'it' if count == 1 else 'one of them'}?"
            asked.append(Prompt("unknown", text, colour, options))
    return asked


def _tie(state: CurseState, tally: Tally) -> Json | None:
    """A light game is not told who returns to the helipad, so it asks about every tie."""
    rivals = [entry.name for entry in level(tally)]
    if state.light and len(rivals) > 1 and not tally.tie_winners:
        return tie_question("It is a tie. Who was back at the helipad first or, if nobody was, is nearest?", rivals)
    return result(tally).get("tie")


def questions(state: CurseState, given: Tally | None) -> list[Prompt]:
    if given is None and (unknown := _unknown_treasures(state)):
        return unknown
    with suppress(Malformed):  # an impossible count-up says so itself
        if tie := _tie(state, given or counted_tally(state)):
            answers = [Option(o["label"], [{"type": "break_tie", "winners": o["tie_winners"]}]) for o in tie["options"]]
            return [Prompt("tie", tie["text"], None, answers)]
    return []


class NameTreasure(BaseAction[CurseState]):
    """Says what colour one of a figure's unknown treasures is. With no `kind`, it was never taken."""

    type: Literal["name_treasure"]
    figure: str
    kind: Literal["red", "blue", "gold"] | None = None

    def apply(self, state: CurseState, story: Story) -> None:
        if "unknown" not in state.figure(self.figure).loot:
            raise Malformed(f"The colours of all {state.who(self.figure)}'s treasures are known.")
        loot.pass_item(state, "unknown", self.figure, ISLAND)
        if self.kind:
            loot.pass_item(state, self.kind, ISLAND, self.figure)
        story.append(events.treasure_named(state, self.figure, self.kind))


class BreakTie(BaseAction[CurseState]):
    """Names who was back first or is nearest the helipad, of the players who are level."""

    type: Literal["break_tie"]
    winners: list[Name] = Field(min_length=1, max_length=5)

    def apply(self, state: CurseState, story: Story) -> None:
        state.tie_winners = []
        tie = _tie(state, counted_tally(state)) if state.phase == "counting" else None
        if not tie or not set(self.winners) <= set(tie["options"][-1]["tie_winners"]):
            raise Malformed("There is no such tie to settle.")
        state.tie_winners = self.winners
        story.append(events.tie_broken(state, self.winners))


class CountUp(ending.CountUp[CurseState]):
    """Ends the game, and stores who won."""

    tally: Tally | None = None

    def count(self, state: CurseState) -> Json:
        state.tally = self.tally or counted_tally(state)
        return {key: value for key, value in result(state.tally).items() if key != "tie"}
