"""Putting an earlier roll, hit or card right."""

from collections.abc import Iterator, Sequence

from companion.games.classic.state import ClassicState
from companion.games.events import Event
from companion.games.game import Json, Option
from companion.games.hindsight import Hindsight, changed, other_figures, swapped


class ClassicHindsight(Hindsight[ClassicState]):
    """Amendments in the 1986 game.

    A fireball that was told of stays rolled when its hit is taken back. One that was only assumed goes with it.
    """

    answers = frozenset({"miss", "no_target", "claim", "choose_pit", "excuse", "move_back", "stand_up", "choose_way"})
    retraction = "excuse"
    cards = {"play_card": "action"}

    def without(self, state: ClassicState, actions: list[Json], told: Event) -> list[Json]:
        earlier, action, later = actions[: told.action], actions[told.action], actions[told.action + 1 :]
        if action["type"] not in ("fall", "miss") or any(each["type"] == "fall" for each in later):
            return earlier + later
        if earlier and earlier[-1]["type"] == "fireball":
            return earlier[:-1] + later
        missed = action["type"] == "fall" and state.turn.open_fireball
        return [*earlier, {"type": "miss", "spared": action["figure"]}, *later] if missed else earlier + later

    def otherwise(self, state: ClassicState, actions: list[Json], told: Event) -> Iterator[Option]:
        action, names = actions[told.action], {colour: state.who(colour) for colour in state.order}
        if told.type in ("fall", "missed"):
            if told.type == "fall" and told.action and actions[told.action - 1]["type"] == "fireball":
                yield Option("The fireball missed", swapped(actions, told, {"type": "miss"}), "fireball")
            for colour, name in names.items():
                if told.type == "missed" or colour != told.facts["figure"]:
                    hit = swapped(actions, told, {"type": "fall", "figure": colour})
                    yield Option(f"It hit {name}", hit, "fallen", colour)
        elif told.type in ("rolled", "cave_rolled") and "value" in action:
            for value in sorted(set(range(1, 7)) - {action["value"]}):
                yield Option(f"It was a {value}", changed(actions, told, value=value))
        elif told.type == "jewel_stolen" and not state.setup.light:
            fake = {"type": "play_card", "figure": told.facts["giver"], "card": {"kind": "fake_jewel"}}
            yield Option("It was a Fake Jewel", swapped(actions, told, action, fake), "card")
        elif action["type"] in ("play_card", "discard", "trade_token", "claim", "give_jewel"):
            yield from other_figures(names, actions, told)

    def restate(self, state: ClassicState, action: Json, told: Sequence[Event]) -> list[Json]:
        facts = {event.type: event.facts for event in told}
        if action["type"] == "end_turn" and "missed" in facts:
            return [{"type": "miss"}]
        if facts.get("fall", {}).get("same_fireball") and not state.turn.fireballs:
            return [{"type": "fireball"}, action]
        if "card_answered" in facts and not (state.chain and state.chain.card.kind == facts["card_answered"]["card"]):
            return [{"type": "discard", "figure": action["figure"], "card": action["card"]}]  # it must cancel no other
        return [action]

    def never_fell(self, fall: Event) -> str:
        return f"{fall.who} was not hit, and goes back."
