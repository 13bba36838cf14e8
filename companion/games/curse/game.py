"""The Curse of Vul-Kar as the rest of Emberwatch sees it."""

from typing import Any

from pydantic import TypeAdapter

from companion.games.curse import cards, copter, falls, scoring, snapshots, tally, view
from companion.games.curse.hindsight import CurseHindsight
from companion.games.curse.rules import CurseInPlay
from companion.games.curse.setup import HAND, MOST_PLAYERS, HouseRules, Setup
from companion.games.curse.state import KINDS, Card, CursePlayer, CurseState, CurseTurn, Souvenir
from companion.games.game import Json, Story, parse
from companion.games.modern import counting, events, pickups, turns
from companion.games.modern.game import ModernGame, any_of
from companion.games.modern.records import Figure, Pile, Turn

_SETUP, _TALLY = TypeAdapter(Setup), TypeAdapter(scoring.Tally)


class Curse(ModernGame[CurseState]):
    """The rules of The Curse of Vul-Kar."""

    name = "curse"
    title = "The Curse of Vul-Kar"
    state_type = CurseInPlay
    house_rules = HouseRules
    faces = {"action": Card, "souvenir": Souvenir}
    part_titles = {kind: f"{kind.capitalize()} treasures" for kind in KINDS} | {
        "heart": "The Heart",
        "penny": "The lucky penny",
    }
    seats = range(2, MOST_PLAYERS + 1)
    hindsight = CurseHindsight()
    telltale = {CurseState.words[kind]: "a treasure" for kind in KINDS}
    actions = any_of(
        cards.PlayCard,
        cards.Rotate,
        cards.PlaySouvenir,
        cards.GiveCard,
        pickups.TakeTreasure,
        snapshots.TakeSnapshot,
        snapshots.GiveSnapshot,
        falls.Fall,
        falls.Excuse,
        falls.LoseEmber,
        copter.ReachHelipad,
        copter.ClimbAboard,
        copter.Place,
        copter.SetScar,
        copter.SetCopter,
        falls.EmberHit,
        tally.NameTreasure,
        tally.BreakTie,
        tally.CountUp,
    )

    def start(self, setup: Any) -> CurseState:
        chosen = parse(_SETUP, setup, "The set-up")
        seats = chosen.players
        owner = {seat.figures[n]: i for n in range(len(seats[0].figures)) for i, seat in enumerate(seats)}
        state = CurseInPlay(
            setup=chosen,
            players=[CursePlayer(name=seat.name, hand=HAND) for seat in seats],
            figures={
                colour: Figure(player=index, place="island" if chosen.light else "waiting")
                for colour, index in owner.items()
            },
            order=list(owner),
            turn=CurseTurn(number=1, slot=0, figure=seats[0].figures[0]),
            actions=Pile(deck=chosen.house.action_cards - HAND * len(seats)),
            souvenirs=Pile(deck=chosen.house.souvenir_cards - len(seats)),
        )
        turns.stand_for_turn(state, state.turn)
        return state

    def _follow_up(self, before: CurseState, state: CurseState, turn: Turn, story: Story) -> None:
        if turn is state.previous and state.scar > before.scar:
            copter.check_scar(state, turn, story)
        elif state.scar < before.scar:
            copter.follow_scar_down(state, story)
        if state.tie_winners and counting.counts(state) != counting.counts(before):
            state.tie_winners = []
        if state.phase == "playing" and all(figure.place == "aboard" for figure in state.figures.values()):
            state.phase = "counting"
            story.append(events.counting(state, "aboard"))

    def view(self, state: CurseState) -> Json:
        return view.view(state)

    def face_in(self, action: Json) -> tuple[str, Any] | None:
        if action["type"] == "play_souvenir" and action.get("name"):
            return "souvenir", {"title": action["name"]}
        return super().face_in(action)

    def score(self, tally: Any) -> Json:
        return scoring.result(parse(_TALLY, tally, "The tally"))
