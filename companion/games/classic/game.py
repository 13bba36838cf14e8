"""Fireball Island 1986 as the rest of Emberwatch sees it."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from companion.games.classic import (
    backs,
    chains,
    corrections,
    dice,
    ending,
    fireballs,
    hits,
    moves,
    places,
    turns,
    view,
)
from companion.games.classic.action import Action, Story
from companion.games.classic.cards import Card
from companion.games.classic.hindsight import ClassicHindsight
from companion.games.classic.setup import HouseRules, Setup, map_fault
from companion.games.classic.state import ClassicState, Figure, Jewel, Turn
from companion.games.errors import Malformed
from companion.games.game import Game, Json, parse

_AnyAction = (
    turns.Begin
    | turns.EndTurn
    | turns.StandUp
    | dice.Roll
    | dice.CaveRoll
    | dice.Stay
    | moves.Move
    | moves.ChooseWay
    | moves.Collect
    | backs.MoveBack
    | fireballs.Aim
    | fireballs.Unannounced
    | fireballs.Claim
    | fireballs.Miss
    | fireballs.NoTarget
    | hits.Fall
    | hits.ChoosePit
    | hits.Excuse
    | chains.PlayCard
    | chains.Discard
    | chains.TradeToken
    | corrections.Place
    | corrections.GiveJewel
    | corrections.SetToken
    | corrections.GiveCard
    | corrections.ChangeTurns
    | corrections.Remap
    | ending.Finish
)
_ACTION: TypeAdapter[Action] = TypeAdapter(
    Annotated[_AnyAction, Field(discriminator="type")], config={"defer_build": True}
)
_SETUP = TypeAdapter(Setup)


class Classic(Game[ClassicState]):
    """The rules of Fireball Island 1986."""

    name = "classic"
    title = "Fireball Island 1986"
    state_type = ClassicState
    house_rules = HouseRules
    faces = {"action": Card}
    hindsight = ClassicHindsight()
    lead_title = "Who had the jewel"

    def start(self, setup: Any) -> ClassicState:
        chosen = parse(_SETUP, setup, "The set-up")
        figures: dict[str, Figure] = {seat.figures[0]: Figure(name=seat.name) for seat in chosen.players}
        if board := chosen.board:
            if fault := map_fault(board):
                raise Malformed(fault)
            for figure in figures.values():
                places.put(figure, board, board.marked("start")[0])
        return ClassicState(
            setup=chosen,
            figures=figures,
            order=list(figures),
            jewel=Jewel(space=board.marked("summit")[0] if board else None),
            turn=Turn(number=1, seat=0, figure=chosen.players[0].figures[0]),
            deck=sum(chosen.house.deck.values()) - len(figures),
            pits=chosen.pits,
        )

    def act(self, state: ClassicState, action: Any) -> tuple[ClassicState, Story]:
        parsed = parse(_ACTION, action, "The action")
        if state.phase == "over":
            raise Malformed("This game is over. Undo to go back into it.")
        after, story = state.fork(), list[str]()
        after.phase, after.chain = "playing", after.chain if parsed.keeps_chain else None
        parsed.apply(after, story)
        if ending.at_the_dock(state) and after.turn.number > state.turn.number:
            return self.act(state, {"type": "finish"})  # play went on, so the stolen jewel was no fake
        ending.settle(after, story)
        return after, story

    def view(self, state: ClassicState) -> Json:
        return view.view(state)

    def turn_of(self, state: ClassicState) -> tuple[int, str]:
        return state.turn.number, state.who(state.turn.figure)

    def face_in(self, action: Json) -> tuple[str, Any] | None:
        return ("action", action["card"]) if action.get("card") else None

    def feats(self, view: Json) -> dict[str, int]:
        return {"Most steals of the jewel in a game": sum(player["steals"] for player in view["players"])}

    def carried_over(self, state: ClassicState) -> Json:
        return {"pits": state.pits}

    def rematch(self, state: ClassicState) -> Json:
        request = super().rematch(state)
        return request | {"setup": request["setup"] | self.carried_over(state)}

    def is_over(self, state: ClassicState) -> bool:
        return state.phase == "over"
