"""What it means when the campfire has grown, fallen or been cleared."""

from companion.games.game import Json, Option
from companion.games.tinderblox import turns
from companion.games.tinderblox.state import RAIN, TinderbloxState, Turn
from companion.games.tinderblox.view import fall_options
from companion.referee.question import Question
from vision.campfire.observation import FireObservation

_FALL: Json = {"type": "fall"}
_NOTICEABLE_MM = 4
_BY_ITSELF = "The fire had stood for a while, and fell with no hand near it."
_DROPPED = "A new piece was dropped, so the next turn had begun."


def pieces_of(turn: Turn) -> list[str] | None:
    """What the turn's card says to add; None if the card is not known."""
    return ["rain"] * turn.rain if turn.rain else list(turn.card.pieces) if turn.card else None


def measured(seen: FireObservation, placed: bool) -> Json:
    return {"type": "measure", "height_mm": max(0, round(seen.height_mm)), "placed": placed}


def grown(state: TinderbloxState, seen: FireObservation, sees_cards: bool) -> list[Json]:
    turn = state.turn
    # Clearing a fall uncovers pieces, so those that appear then count only once the next card is drawn.
    placed = bool(seen.added or seen.grew) and not state.to_clear and (seen.grew or (turn.drawn and not turn.built))
    placed |= bool(sees_cards and seen.grew and seen.added)
    measure, change = measured(seen, placed), seen.height_mm - state.height_mm
    if not (placed or state.to_clear or abs(change) >= _NOTICEABLE_MM):
        return []
    if change <= -_NOTICEABLE_MM and not (state.to_clear or seen.cleared):
        measure["replaces"] = True  # a fire does not shrink without a fall, so the last height was misread
    # With the cards out of view, building again can only be the next player's turn.
    if placed and turn.built and not sees_cards and state.deck > (not turn.drawn):
        return [{"type": "end_turn"}, measure]
    return [measure]


def missed_card(state: TinderbloxState, seen: FireObservation) -> Question | None:
    """For a fire that has grown. A card dropped exactly on its twin leaves nothing for the camera to see."""
    if not (state.turn.built and state.deck) or state.to_clear:
        return None
    following = state.who(turns.next_player(state))
    yes = Option(f"Yes, by {following}", [{"type": "draw"}, measured(seen, placed=True)])
    return Question("The fire grew again. Was a card drawn?", [yes])


def never_cleared(state: TinderbloxState) -> Question | None:
    if state.fall is None or state.fall.eliminated is None:
        return None
    who = state.who(state.fall.eliminated)
    back = Option(f"Yes, {who} is still in", [{"type": "overrule"}])
    return Question(f"{who} was put out, but nothing was cleared away. Was that a mistake?", [back])


def mislaid(state: TinderbloxState, seen: FireObservation) -> Question:
    text = f"{state.who(state.turn.player)} brought a cube to the fire, and it cannot be seen there. Did it fall?"
    return Question(text, [builder_is_out(state)], at=seen.at)


def unseen_storm(state: TinderbloxState) -> Question | None:
    """For a fall whose card was not seen. With no rain built, nothing shows a Storm card that lies on its twin."""
    fall = state.fall
    if not (fall and fall.eliminated == fall.turn.player and state.phase == "playing"):
        return None
    if pieces_of(fall.turn) or not (0 < state.storm < len(RAIN) and state.storms_left > 0):
        return None
    yes = Option("Yes, a Storm card", [{"type": "set_storm", "level": state.storm + 1}])
    return Question(f"{state.who(fall.turn.player)}'s card has not been seen. Was it a Storm card?", [yes])


def builder_is_out(state: TinderbloxState) -> Option:
    return Option(f"{state.who(state.turn.player)} is out", [_FALL])


def fell(state: TinderbloxState, seen: FireObservation) -> tuple[list[Json], Question | None]:
    turn, mine = state.turn, builder_is_out(state)
    between, *bumps = fall_options(state)
    building = turn.drawn and not turn.built
    harmless = not (state.house.between_turns_eliminates or state.house.bump_eliminates)
    if seen.untouched and harmless and not building:
        return [between.actions[0] | {"guess": _BY_ITSELF}], None
    if building and seen.sure and not seen.untouched:
        return [_FALL], None
    # Only a builder brings a piece, even if their card is still in their hand.
    if seen.sure and seen.dropped and state.deck and not state.to_clear:
        return [_FALL | {"guess": _DROPPED}], None
    following = Option(f"{state.who(turns.next_player(state))} is out", [{"type": "end_turn"}, _FALL])
    if not turn.built:  # the last of the rain may have gone on unseen
        options = [mine, between, *[following] * bool(state.deck and turn.placed), *bumps]
    else:
        options = [between, mine, *[following] * bool(state.deck), *bumps]
    text = "The fire fell. Who is out?" if seen.sure else "Did something fall?"
    return [], Question(text, options, at=seen.at)
