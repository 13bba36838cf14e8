"""The Curse of Vul-Kar as the rest of Emberwatch sees it."""

from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from companion.games.curse import cards, corrections, ending, falls, loot, moves, pickups, scoring, turns, view
from companion.games.curse.action import Action, Story
from companion.games.curse.setup import HAND, TREASURES, HouseRules, Setup
from companion.games.curse.state import Card, CurseState, Figure, Item, Pile, Player, Souvenir, Turn
from companion.games.errors import Malformed
from companion.games.game import Game, Json, parse

_AnyAction = (
    turns.Begin
    | turns.EndTurn
    | cards.PlayCard
    | cards.Rotate
    | cards.PlaySouvenir
    | moves.StandUp
    | moves.Move
    | moves.Accept
    | moves.ChooseWay
    | moves.Decline
    | moves.ReachHelipad
    | moves.ClimbAboard
    | pickups.TakeTreasure
    | pickups.TakeSnapshot
    | pickups.TakeHeart
    | falls.Fall
    | falls.Lie
    | falls.Excuse
    | falls.LoseEmber
    | falls.HandOver
    | corrections.Give
    | corrections.GiveSnapshot
    | corrections.GiveCard
    | corrections.Place
    | corrections.ChangeTurns
    | corrections.SetScar
    | corrections.SetCopter
    | corrections.Remap
    | corrections.Face
    | ending.Finish
    | ending.CountUp
)
_ACTION: TypeAdapter[Action] = TypeAdapter(Annotated[_AnyAction, Field(discriminator="type")])
_SETUP, _TALLY = TypeAdapter(Setup), TypeAdapter(scoring.Tally)


class Curse(Game[CurseState]):
    name = "curse"
    title = "The Curse of Vul-Kar"
    state_type = CurseState
    house_rules = HouseRules
    faces = {"action": Card, "souvenir": Souvenir}

    def start(self, setup: Any) -> CurseState:
        chosen = parse(_SETUP, setup, "The set-up")
        seats = chosen.players
        owner = {seat.figures[n]: i for n in range(len(seats[0].figures)) for i, seat in enumerate(seats)}
        island: list[Item] = ["heart"]
        state = CurseState(
            setup=chosen,
            players=[Player(name=seat.name, hand=HAND) for seat in seats],
            figures={colour: Figure(player=index) for colour, index in owner.items()},
            order=list(owner),
            turn=Turn(number=1, slot=0, figure=seats[0].figures[0]),
            island=island + ["unknown"] * TREASURES,
            actions=Pile(deck=chosen.house.action_cards - HAND * len(seats)),
            souvenirs=Pile(deck=chosen.house.souvenir_cards - len(seats)),
        )
        turns.stand_for_turn(state, state.turn)
        return state

    def act(self, state: CurseState, action: Any) -> tuple[CurseState, Story]:
        parsed = parse(_ACTION, action, "The action")
        if state.phase == "over":
            raise Malformed("This game is over. Undo to go back into it.")
        after = state.__deepcopy__({id(state.setup): state.setup})  # the set-up never changes, and its map is large
        if after.phase == "setup":
            after.phase = "playing"
        story: Story = []
        parsed.apply(after, story)
        loot.settle(after, story)
        late = isinstance(parsed, turns.TurnAction) and parsed.figure != after.turn.figure
        if late and after.previous and after.scar > state.scar:
            turns.check_scar(after, after.previous, story)
        if after.phase == "playing" and all(figure.place == "aboard" for figure in after.figures.values()):
            after.phase = "counting"
            story.append("Everyone is aboard. Time to count up!")
        return after, story

    def view(self, state: CurseState) -> Json:
        return view.view(state)

    def face_in(self, action: Json) -> tuple[str, Any] | None:
        if action["type"] == "play_souvenir" and action.get("name"):
            return "souvenir", {"title": action["name"]}
        return ("action", action["card"]) if action["type"] == "play_card" else None

    def score(self, tally: Any) -> Json:
        return scoring.result(parse(_TALLY, tally, "The tally"))

    def is_over(self, state: CurseState) -> bool:
        return state.phase == "over"
