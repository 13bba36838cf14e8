"""What it means when an action card is put down: whose it is, if it was played at all."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.games.game import Face, Json
from companion.games.modern import turns
from companion.games.modern.records import Turn
from companion.games.modern.state import ModernState
from companion.referee.island.draft import Draft
from companion.referee.island.memory import SeenCard
from companion.referee.modern import walking
from vision.island.reaches import degrees_apart

# How much more it costs to say that no card was played. A hand or a shadow can pass for a card that nobody knows.
KNOWN, UNKNOWN, PERHAPS, UNLIKELY = 6.0, 2.5, 0.5, -1.0
_BLANK = 2.5  # a turn goes by without a card or a move
_LATE = 1.0  # the player before lays their card after the next has begun
_CHANGED, _CHANGED_LATE = 3.0, 5.0  # a player lays another card in place of the first: before moving, and after
_STILL_STANDS = 5.0  # a card that is no longer on top of its pile, before its move
_OTHER_ARM = 4.0  # a card is laid from a side from which that player has laid none
_SAME_ARM = 15  # degrees
_REMEMBERED = 4  # cards of each player's


def _play(turn: Turn, face: Face) -> Json:
    return {"type": "play_card", "figure": turn.figure, "card": face.model_dump()}


def _strangeness(laid: Mapping[str, Sequence[SeenCard]], card: SeenCard, figures: Sequence[str]) -> dict[str, float]:
    """How much less the arm that laid a card is like each player's than like the likeliest's.

    Where one person lays everybody's cards, all the arms are alike, and this says nothing.
    """

    def strange(figure: str) -> float:
        earlier = [each for each in laid.get(figure, ()) if each.place == card.place]
        slack = _SAME_ARM if earlier else 2 * _SAME_ARM
        sides = [each.side for each in earlier or laid.get(figure, ()) if each.side is not None]
        if card.side is None or not sides:
            return _OTHER_ARM / 2 * (card.side is not None)
        return _OTHER_ARM * min(1, max(0, min(degrees_apart(card.side, side) for side in sides) / slack - 1))

    found = {figure: strange(figure) for figure in figures}
    return {figure: cost - min(found.values()) for figure, cost in found.items()}


def lay(draft: Draft[ModernState], card: SeenCard, played: float) -> None:
    """`played` is how much likelier it is that this was a play than that it was not."""
    state, memory = draft.state, draft.memory
    turn, before = state.turn, state.previous

    def lacks(each: Turn | None) -> bool:
        return bool(each and not each.card and not memory.of_turn(each.number).card)

    tapped = [
        t for t in state.open_turns if t.card and not memory.of_turn(t.number).card and card.face in (None, t.card)
    ]
    echo = tapped[-1] if tapped and draft.find(tapped[-1].number, lambda d: d.said and "card" in d.action) else None
    laid = draft.find(turn.number, lambda deed: deed.action["type"] == "play_card")
    first = memory.of_turn(turn.number).card
    another = first and (first.face, first.look) != (card.face, card.look)
    changeable = another and not any(deed.said for deed in laid)
    goes_on = turns.next_figure(state) if state.phase == "playing" else None
    # The pile no longer shows the card that was just laid, so that one has been taken back, whatever else happened.
    swapped = changeable and played == PERHAPS and not turn.moved and first and first.place == card.place
    played = _STILL_STANDS if swapped else played
    arm = _strangeness(memory.laid, card, state.order)
    choice = draft.choose(
        arm[turn.figure] if lacks(turn) else math.inf,
        _LATE + arm[before.figure] if before and lacks(before) else math.inf,
        0.2 + bool(swapped) + arm[goes_on] + lacks(turn) * (0.5 if turn.moved else _BLANK) if goes_on else math.inf,
        (_CHANGED_LATE if turn.moved else _CHANGED) + arm[turn.figure] if changeable else math.inf,
        1.5 * (echo.arrived or echo is not turn) if echo else math.inf,
        played,
    )
    if choice == 5:
        return
    layer = {1: before and before.figure, 2: goes_on, 4: echo and echo.figure}.get(choice) or turn.figure
    if card.side is not None:
        memory.laid[layer] = (*memory.laid.get(layer, ())[-_REMEMBERED + 1 :], card)
    if choice == 4 and echo:
        memory.note(echo.number, card=replace(card, face=echo.card))
        return
    if choice == 3:
        walking.forget_way(draft, turn.number)
        draft.rewrite({deed: [] for deed in draft.find(turn.number, lambda d: d.action["type"] == "play_card")})
    if choice == 2:
        following = {
            "type": "play_card",
            "figure": turns.next_figure(state),
            "card": card.face and card.face.model_dump(),
        }
        draft.attempt(following if card.face else {"type": "end_turn"})
        memory.note(draft.state.turn.number, card=card)
        return
    whose = before if choice == 1 and before else turn
    memory.note(whose.number, card=card)
    if card.face:
        walking.forget_way(draft, whose.number)
        draft.within(whose.number, _play(whose, card.face))


def name(draft: Draft[ModernState], numbers: set[int], face: Face | None) -> None:
    """The players have said what these cards are. With None, they are no action cards."""
    for number, notes in list(draft.memory.turns.items()):
        if not notes.card or notes.card.number not in numbers:
            continue
        laid = draft.find(number, lambda deed: deed.action["type"] == "play_card")
        turns_seen = (turn for deed in draft.deeds for turn in (deed.before.turn, deed.after.turn))
        turn = next((turn for turn in (draft.state.turn, *turns_seen) if turn.number == number), None)
        if turn is None or any(deed.said for deed in laid):
            continue
        draft.memory.note(number, card=face and replace(notes.card, face=face, look=None))
        if laid and face and laid[0].action["card"] == face.model_dump():
            draft.rewrite({laid[0]: [_play(turn, face)]})
            continue
        if walking.open_turn(draft, number):
            walking.forget_way(draft, number)
        draft.rewrite({deed: [] for deed in draft.find(number, lambda d: d.action["type"] == "play_card")})
        if face:
            draft.within(number, _play(turn, face))


def turn_of(draft: Draft[ModernState], card: int) -> int | None:
    return next((n for n, notes in draft.memory.turns.items() if notes.card and notes.card.number == card), None)
