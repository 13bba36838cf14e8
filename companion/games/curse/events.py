"""The events that are this game's own."""

from companion.games.curse.state import CurseState
from companion.games.events import Moment, Words, event
from companion.games.game import listed
from companion.games.words import an, sentence


def _snapshot(colour: str) -> str:
    return f"{an(colour)} snapshot" if colour else "a snapshot"


@event("tree_turned")
def tree_turned(state: CurseState, figure: str) -> Words:
    return f"{state.who(figure)} turns a tree."


@event("third_cataclysm")
def third_cataclysm(state: CurseState, fireballs: int, fireball: bool) -> Words:
    """`fireballs` are dropped for this card. `fireball` is whether the Scar then gets one more."""
    todo = "shuffle all played cards into the deck" + " and add a fireball to the Scar" * fireball
    drop = f"Drop {fireballs} fireball{'s' * (fireballs > 1)} into Vul-Kar."
    return f"Third Cataclysm: {todo}.", Moment("Third Cataclysm!", f"{drop} Then {todo}.")


@event("tracker_emptied")
def tracker_emptied(state: CurseState) -> Words:
    return "Put the tracker's Cataclysms with the discards."


@event("souvenir_drawn")
def souvenir_drawn(state: CurseState, figure: str) -> Words:
    return f"{state.player(figure).name} draws a souvenir."


@event("souvenir_played")
def souvenir_played(state: CurseState, figure: str, name: str | None) -> Words:
    return f"{state.player(figure).name} plays {name or 'a souvenir'}."


@event("card_moved")
def card_moved(state: CurseState, kind: str, giver: str, taker: str) -> Words:
    source, target = (state.player(h).name if h in state.figures else f"the {h}" for h in (giver, taker))
    return f"Moved one {kind} card from {source} to {target}."


@event("ember_lost")
def ember_lost(state: CurseState, figure: str) -> Words:
    return f"{state.who(figure)}'s ember leaves the island."


@event("snapshot_taken")
def snapshot_taken(state: CurseState, figure: str, colour: str, space: str | None = None) -> Words:
    return f"{state.who(figure)} takes {_snapshot(colour)}."


@event("snapshot_returned")
def snapshot_returned(state: CurseState, figure: str, colour: str) -> Words:
    return f"No {colour} snapshot for {state.who(figure)} after all."


@event("snapshot_moved")
def snapshot_moved(state: CurseState, giver: str, taker: str, colour: str) -> Words:
    return sentence(f"moved {_snapshot(colour)} from {state.who(giver)} to {state.who(taker)}")


@event("scar_set")
def scar_set(state: CurseState, fireballs: int) -> Words:
    return f"The Scar holds {fireballs}."


@event("helipad_reached")
def helipad_reached(state: CurseState, figure: str, snapshots: int, needed: int | None) -> Words:
    """`needed` is how many snapshots would have brought the Hello-copter, if it stays away."""
    held = f"{state.player(figure).name} has {snapshots}"
    why = f" The Hello-copter only comes for {needed} snapshots in three colours, and {held}."
    return f"{state.who(figure)} is back at the helipad." + why * bool(needed)


@event("copter_came")
def copter_came(state: CurseState) -> Words:
    title, todo = "The Hello-copter is back!", "Put it by the helipad."
    return f"{title} {todo}", Moment(title, f"{todo} These are the last turns: climb aboard!")


@event("copter_left")
def copter_left(state: CurseState, mistaken: bool) -> Words:
    return "The Hello-copter has not come after all." if mistaken else "The Hello-copter is away."


@event("boarded")
def boarded(state: CurseState, figure: str) -> Words:
    return f"{state.who(figure)} climbs aboard the Hello-copter."


@event("treasure_named", hide=lambda state, facts: {"item": "unknown"} if state.secret and facts["item"] else {})
def treasure_named(state: CurseState, figure: str, item: str | None) -> Words:
    who = state.who(figure)
    return f"{who} turns out to have {state.words[item]}." if item else f"{who} has one treasure fewer."


@event("tie_broken")
def tie_broken(state: CurseState, winners: list[str]) -> Words:
    return f"The tie goes to {winners[0]}." if len(winners) == 1 else f"{listed(winners)} stay level."
