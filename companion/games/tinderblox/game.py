"""Tinderblox as the rest of Emberwatch sees it."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from companion.games.errors import Malformed
from companion.games.game import Game, Json, Story, parse
from companion.games.tinderblox import actions, corrections, view
from companion.games.tinderblox.hindsight import TinderbloxHindsight
from companion.games.tinderblox.setup import HouseRules, Setup
from companion.games.tinderblox.state import Card, Storm, TinderbloxState, Turn

_AnyAction = (
    actions.Begin
    | actions.EndTurn
    | actions.Draw
    | actions.NameCard
    | actions.Measure
    | actions.Fell
    | actions.Overrule
    | corrections.ChangeTurns
    | corrections.SetOut
    | corrections.SetDeck
    | corrections.SetStorm
    | corrections.Finish
)
_ACTION: TypeAdapter[actions.Action] = TypeAdapter(
    Annotated[_AnyAction, Field(discriminator="type")], config={"defer_build": True}
)
_SETUP = TypeAdapter(Setup)


class Tinderblox(Game[TinderbloxState]):
    """The rules of Tinderblox, with or without Storm."""

    name = "tinderblox"
    title = "Tinderblox"
    state_type = TinderbloxState
    house_rules = HouseRules
    faces = {"fire": Card, "storm": Storm}
    hindsight = TinderbloxHindsight()
    seats = range(2, 7)
    lead_title = "Who was still in"
    small_talk = ("'s turn is over.", " mm high.")

    def start(self, setup: Any) -> TinderbloxState:
        chosen = parse(_SETUP, setup, "The set-up")
        deck = chosen.house.cards + chosen.house.storm_cards * chosen.storm
        return TinderbloxState(setup=chosen, turn=Turn(number=1, player=0), deck=deck)

    def act(self, state: TinderbloxState, action: Any) -> tuple[TinderbloxState, Story]:
        parsed = parse(_ACTION, action, "The action")
        if state.phase == "over" and not isinstance(parsed, actions.Overrule):
            raise Malformed("This game is over. Undo to go back into it.")
        after, story = state.model_copy(deep=True), Story()
        if after.phase == "setup":
            after.phase = "playing"
        parsed.apply(after, story)
        return after, story

    def view(self, state: TinderbloxState) -> Json:
        return view.view(state)

    def turn_of(self, state: TinderbloxState) -> tuple[int, str]:
        return state.turn.number, state.who(state.turn.player)

    def feats(self, view: Json) -> dict[str, int]:
        return {"Tallest fire, in mm": view["tallest_mm"]}

    def face_in(self, action: Json) -> tuple[str, Any] | None:
        return ("fire", action["card"]) if action.get("card") else None

    def is_over(self, state: TinderbloxState) -> bool:
        return state.phase == "over"
