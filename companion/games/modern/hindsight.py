"""Putting an earlier card, fall or pick-up right, in either game."""

from collections.abc import Iterator, Sequence

from companion.games.errors import Malformed
from companion.games.events import Event
from companion.games.game import Json, Option
from companion.games.hindsight import Hindsight, changed, swapped
from companion.games.modern import counting, loot
from companion.games.modern.prompts import token
from companion.games.modern.records import ISLAND, Gain
from companion.games.modern.state import ModernState

_BY_ROUTE = ("move", "play_card", "choose_way", "take_treasure", "climb_aboard")  # these may bring what a route passes


class ModernHindsight(Hindsight[ModernState]):
    """Amendments in the 2018 and 2021 games.

    What a route passed is declined, and the move stays. A treasure is only handed over for a fall that stands.
    """

    answers = frozenset(
        {"hand_over", "stand_up", "lie", "excuse", "accept", "choose_way", "decline", "turn_over"}
        | {"ember_hit", "name_treasure", "break_tie"}
    )
    retraction = "excuse"
    cards = {"play_card": "action"}

    def gain(self, state: ModernState, told: Event) -> Gain | None:
        """What the event tells of, if it is something that a route can bring."""
        if told.type in ("heart_taken", "heart_stolen"):
            first = told.type == "heart_taken" and not state.heart_left
            return Gain(kind="heart", source=told.facts.get("giver", ISLAND), first=first)
        return None

    def gift(self, state: ModernState, told: Event, taker: str) -> Json | None:
        """The correction that gives another figure what the event's figure was said to pick up."""
        if told.type == "treasure_taken":
            return {"type": "give", "item": told.facts["item"], "giver": ISLAND, "taker": taker}
        if told.type in ("heart_taken", "heart_stolen") and taker != (holder := loot.heart_holder(state)):
            return {"type": "give", "item": "heart", "giver": holder, "taker": taker}
        return None

    def without(self, state: ModernState, actions: list[Json], told: Event) -> list[Json]:
        action = actions[told.action]
        if action["type"] in _BY_ROUTE and (gain := self.gain(state, told)):
            decline = {"type": "decline", "figure": told.facts["figure"], "gain": gain.model_dump()}
            return swapped(actions, told, action, decline)
        return swapped(actions, told)

    def otherwise(self, state: ModernState, actions: list[Json], told: Event) -> Iterator[Option]:
        action = actions[told.action]
        if told.type == "fall":
            yield from _other_falls(state, actions, told)
        elif told.type == "vulkar_turned" and action["type"] == "rotate":
            notches = -told.facts["notches"]
            way = "clockwise" if notches > 0 else "anticlockwise"
            turned = changed(actions, told, what=way) if "what" in action else changed(actions, told, notches=notches)
            yield Option(f"It was {way}", turned, way)
        elif told.type == "treasure_taken":
            for kind in state.kinds:
                if state.secret or kind != told.facts["item"]:
                    yield token(kind, changed(actions, told, kind=kind))
        elif told.type == "item_paid" and action["type"] == "hand_over" and not state.secret:
            debt = next(debt for debt in state.debts if debt.open and debt.giver == action["giver"])
            for item in loot.choices(state, debt):
                if item != action["item"]:
                    yield token(item, changed(actions, told, item=item))
        for colour in state.figures:
            if colour != told.facts.get("figure") and (gift := self.gift(state, told, colour)):
                yield Option(f"It was {state.who(colour)}", [*self.without(state, actions, told), gift], colour=colour)

    def restate(self, state: ModernState, action: Json, told: Sequence[Event]) -> list[Json]:
        if action["type"] == "count_up":
            _check_count_up(state, action)
        if chose := next((event for event in told if event.type == "vulkar_chose"), None):
            return [action | {"vulkar_chose": chose.facts["notches"]}]  # he has turned, and the marbles have rolled
        paid = next((event for event in told if event.type == "item_paid"), None)
        return [] if action["type"] == "hand_over" and paid and not _still_owed(state, paid) else [action]

    def never_fell(self, fall: Event) -> str:
        return f"{fall.who} stands up again and loses nothing."


def _other_falls(state: ModernState, actions: list[Json], told: Event) -> Iterator[Option]:
    action, victim = actions[told.action], told.facts["figure"]
    cause = {name: value for name, value in action.items() if name in ("type", "cause", "by", "name")}
    for colour in state.figures:
        if colour != victim:
            instead = swapped(actions, told, cause | {"figure": colour})
            yield Option(f"It was {state.who(colour)} who fell", instead, "fallen", colour)
    if action.get("cause") == "other":
        yield Option("It was a marble", changed(actions, told, cause="marble"), "fireball")
        return
    throwers = state.figures if state.light else dict.fromkeys(turn.figure for turn in state.open_turns)
    for colour in throwers:
        if colour != (action.get("by") or state.turn.figure):
            yield Option(f"It was {state.who(colour)}'s marble", changed(actions, told, by=colour), "fireball", colour)
    yield Option("Something else knocked it over", changed(actions, told, cause="other"))


def _still_owed(state: ModernState, paid: Event) -> bool:
    """Whether the debt that was paid is still there to pay. If it is and the treasure is not, that must be told."""
    giver, item = paid.facts["giver"], paid.facts["item"]
    mine = [debt for debt in state.debts if debt.giver == giver and debt.reason == paid.facts["reason"]]
    debt = next((debt for debt in mine if debt.open), None)
    since, age = paid.facts["owed_since"], (paid.turn or 0) - paid.facts["owed_since"]
    if debt and (debt.turn <= since or state.turn.number - debt.turn >= age):
        if not loot.holds(state, giver, item):
            raise Malformed(f"{state.subject(giver)} did not have it then.")
        return True
    if any(each.turn == since and each.paid != item and not each.open for each in mine):
        raise Malformed(f"{state.subject(giver)} did not have it then.")
    return False


def _check_count_up(state: ModernState, action: Json) -> None:
    """A winner is not named again on a count-up that the amendment has put in doubt."""
    if state.phase != "counting":
        raise Malformed("The game has not ended yet.")
    if action.get("tally") or (counting.unanswered(state) and not action.get("anyway")):
        raise Malformed("The count-up must be looked at again.")
