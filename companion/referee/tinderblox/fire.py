"""What it means when the campfire has grown, fallen or been cleared."""

from companion.games.game import Json, Option
from companion.games.tinderblox import turns
from companion.games.tinderblox.state import TinderbloxState
from companion.referee.question import Question
from vision.campfire.observation import FireObservation

_FALL: Json = {"type": "fall"}
_NOTICEABLE_MM = 4


def grown(state: TinderbloxState, seen: FireObservation, sees_cards: bool) -> list[Json]:
    height = max(0, round(seen.height_mm))
    measure: Json = {"type": "measure", "height_mm": height, "placed": seen.grew and not state.to_clear}
    if not (measure["placed"] or state.to_clear or abs(height - state.height_mm) >= _NOTICEABLE_MM):
        return []
    # With the cards out of view, building again can only be the next player's turn.
    next_turn = measure["placed"] and state.turn.built and not sees_cards and state.deck > (not state.turn.drawn)
    return [{"type": "end_turn"}, measure] if next_turn else [measure]


def missed_card(state: TinderbloxState, seen: FireObservation) -> Question | None:
    """For a fire that has grown. A card dropped exactly on its twin leaves nothing for the camera to see."""
    if not (state.turn.built and state.deck) or state.to_clear:
        return None
    built: Json = {"type": "measure", "height_mm": max(0, round(seen.height_mm)), "placed": True}
    following = state.who(turns.next_player(state))
    return Question(
        "The fire grew again. Was a card drawn?", [Option(f"Yes, by {following}", [{"type": "draw"}, built])]
    )


def fell(state: TinderbloxState, seen: FireObservation) -> tuple[list[Json], Question | None]:
    turn, who = state.turn, state.who(state.turn.player)
    mine = Option(f"{who} is out", [_FALL])
    others = [
        Option("It fell between turns", [_FALL | {"cause": "between_turns"}]),
        Option("The table was bumped", [_FALL | {"cause": "bump"}]),
    ]
    building = turn.drawn and not turn.built
    if building and seen.sure:
        return [_FALL], None
    if building or not turn.built:
        options = [mine, *others]
    else:
        following = state.who(turns.next_player(state))
        options = [
            others[0],
            mine,
            *[Option(f"{following} is out", [{"type": "end_turn"}, _FALL])] * bool(state.deck),
            others[1],
        ]
    text = "The fire fell. Who is out?" if seen.sure else "Did something fall?"
    return [], Question(text, options, at=seen.at)
