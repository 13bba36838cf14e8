"""The game as a page shows it."""

from dataclasses import asdict

from companion.games.buttons import LightRow, light_view
from companion.games.game import Json, Option
from companion.games.tinderblox import turns
from companion.games.tinderblox.setup import checklist
from companion.games.tinderblox.state import RAIN, TinderbloxState

_PIECES = {"log": "a log", "red": "a red cube", "yellow": "a yellow cube"}


def other_hand(state: TinderbloxState) -> str:
    return "left" if state.setup.players[state.turn.player].handed == "right" else "right"


def _instruction(state: TinderbloxState) -> str:
    turn, card = state.turn, state.turn.card
    if state.setup.light:
        return "Play on. Tap when someone is out."
    steps = []
    if state.to_clear:
        steps.append(
            "Put what fell back in the tin." + " Lay the starting logs again if they moved." * state.house.relay_logs
        )
    if turn.built:
        steps.append(
            f"Pass the tweezers to {state.who(turns.next_player(state))}." if state.deck else "That was the last card."
        )
    elif turn.rain:
        steps.append(f"Add {turn.rain} rain cubes, one at a time if you like." if turn.rain > 1 else "Add a rain cube.")
    elif card:
        pieces = " and ".join(_PIECES[piece] for piece in card.pieces)
        steps += [f"Use your {other_hand(state)} hand!"] * card.switch_hands
        steps.append(
            f"Add {pieces}." if len(card.pieces) == 1 else f"Build {pieces} beside the fire, then lift it all on."
        )
    elif turn.drawn:
        steps.append(f"Add what the card shows. If it says to switch hands, use your {other_hand(state)}.")
    else:
        steps.append("Turn over a card.")
    return " ".join(steps)


def fall_options(state: TinderbloxState) -> list[Option]:
    """The ways in which a fire can fall while nobody is building."""
    between = Option("It fell between turns", [{"type": "fall", "cause": "between_turns"}])
    bump: Json = {"type": "fall", "cause": "bump"}
    if not state.house.bump_eliminates:
        return [between, Option("The table was bumped", [bump])]
    return [between, *(Option(f"Bumped by {state.who(each)}", [bump | {"player": each}]) for each in state.campers)]


def _light(state: TinderbloxState) -> Json:
    rows = [
        LightRow(state.who(player), None, [Option("Is out", [{"type": "fall", "player": player}], "fireball")])
        for player in state.campers
    ]
    return light_view(rows, [Option("The deck ran out", [{"type": "finish"}], "card")], state.phase)


def _player(state: TinderbloxState, index: int) -> Json:
    """Whoever went out later finishes higher."""
    out = index in state.out
    place = len(state.setup.players) - state.out.index(index) if out else 1
    return state.setup.players[index].model_dump() | {"out": out, "place": place if state.phase == "over" else None}


def _options(state: TinderbloxState) -> dict[str, list[Option]]:
    who = state.who(state.turn.player)
    draws = [Option("Card", [{"type": "draw"}], "card")] if state.deck else []
    if state.deck and state.storms_left > 0:
        draws.append(Option("Storm card", [{"type": "draw", "storm": True}], "storm"))
    falls = [Option(f"{who} dropped something", [{"type": "fall", "player": state.turn.player}], "fireball")]
    if not state.deck:
        draws.append(Option("The fire stands", [{"type": "end_turn"}], "fireball"))
    return {"draws": draws, "falls": falls + fall_options(state)}


def view(state: TinderbloxState) -> Json:
    turn, fall, playing = state.turn, state.fall, state.phase == "playing"
    options = _options(state) if playing and not state.setup.light else {"draws": [], "falls": []}
    return {
        "phase": state.phase,
        "checklist": checklist(state.setup),
        "players": [_player(state, index) for index in range(len(state.setup.players))],
        "light": _light(state) if state.setup.light else None,
        "turn": turn.model_dump()
        | {
            "instruction": _instruction(state),
            "hand": other_hand(state) if turn.card and turn.card.switch_hands else None,
            "drawer": turns.drawer(state) if playing else None,
        },
        **{name: [asdict(option) for option in each] for name, each in options.items()},
        "deck": state.deck,
        "discards": state.discards,
        "storm": {"level": state.storm, "rain": RAIN, "left": state.storms_left} if state.setup.storm else None,
        "fall": fall
        and {"turn": fall.turn.number, "out": None if fall.eliminated is None else state.who(fall.eliminated)},
        "height_mm": state.height_mm,
        "tallest_mm": state.tallest_mm,
        "result": {"winners": state.winners} if state.phase == "over" else None,
    }
