"""What a move brings: a card, a token, the jewel, a cave's fireball. A corrected move takes them back."""

from collections.abc import Collection

from companion.games.classic import card_events, events, hands
from companion.games.classic.action import Story
from companion.games.classic.setup import HAND
from companion.games.classic.state import ClassicState, Fireball, Gain, Jewel
from companion.games.classic.walking import Route
from companion.games.island.board import Board

JEWEL_TURNS = 3
WORDS: dict[Gain, str] = {"card": "a card", "token": "a token", "jewel": "the jewel", "fireball": "a fireball"}


def along(state: ClassicState, board: Board, route: Route, whole: bool = True) -> list[Gain]:
    """What the route brings, as if the turn had gained nothing yet. A pause on the way is not a landing."""
    turn, figure, end = state.turn, state.figures[state.turn.figure], board.spaces[route.end]
    jewel = turn.jewel if turn.moved else state.jewel
    entered = route.spaces[1:]
    landed = entered[-1:] if whole else ()
    touched = landed if state.house.must_land else entered
    found: list[Gain] = []
    if landed and "dark" in end.marks and ("card" in turn.gains or figure.hand < HAND):
        found.append("card")
    if (figure.token == "none" or "token" in turn.gains) and any("altar" in board.spaces[s].marks for s in touched):
        found.append("token")
    if jewel.holder is None:
        grabs = jewel.space in touched
    else:
        grabs = jewel.holder != turn.figure and not turn.faked and state.figures[jewel.holder].space in entered[:-1]
    if grabs:
        found.append("jewel")
    if turn.cave_roll == 1 or (route.warped and end.cave == 1):
        found.append("fireball")
    return found


def _take_jewel(state: ClassicState, story: Story) -> int:
    colour, before = state.turn.figure, state.jewel
    state.turn.jewel, state.jewel = before, Jewel(holder=colour, taken=True)
    if before.taken:
        state.figures[colour].steals += before.holder is not None
        robbed = before.holder
        story.append(events.jewel_stolen(state, colour, robbed) if robbed else events.jewel_taken(state, colour, False))
        return 0
    story.append(events.jewel_taken(state, colour, first=True))
    state.turn.fireballs.append(Fireball(by=colour, reason="jewel"))
    state.extra_turns[:0] = [colour] * JEWEL_TURNS
    return hands.draw(state, colour, HAND, story)


def take(state: ClassicState, gain: Gain, story: Story) -> None:
    turn, drawn, discards = state.turn, 0, state.discards
    if gain == "card":
        drawn = hands.draw(state, turn.figure, 1, story)
        story.append(card_events.drawn(state, turn.figure, drawn))
    elif gain == "token":
        state.figures[turn.figure].token = "held"
        story.append(events.token_taken(state, turn.figure))
    elif gain == "jewel":
        drawn = _take_jewel(state, story)
    elif not any(ball.reason == "roll" for ball in turn.fireballs):
        turn.fireballs.append(Fireball(by=turn.figure, reason="roll"))
        story.append(events.cave_fireball(state, turn.figure))
    turn.gains[gain] = drawn
    turn.shuffled = discards if discards and not state.discards else turn.shuffled


def put_back(state: ClassicState, gain: Gain, story: Story) -> None:
    turn, figure = state.turn, state.figures[state.turn.figure]
    hands.put_back(state, turn.figure, turn.gains.pop(gain))
    if state.deck >= len(turn.shuffled):
        state.deck, state.discards, turn.shuffled = state.deck - len(turn.shuffled), turn.shuffled + state.discards, []
    if gain == "token" and figure.token == "held":
        figure.token = "none"
    elif gain == "jewel" and state.jewel.holder == turn.figure:
        state.jewel = turn.jewel
        figure.steals -= turn.jewel.holder is not None
        for _ in range(0 if turn.jewel.taken else min(JEWEL_TURNS, state.extra_turns.count(turn.figure))):
            state.extra_turns.remove(turn.figure)
    reason = {"jewel": "jewel", "fireball": "roll"}.get(gain)
    turn.fireballs = [ball for ball in turn.fireballs if (ball.reason, ball.status) != (reason, "open")]
    story.append(events.gain_returned(state, turn.figure, gain))


def keep_only(state: ClassicState, wanted: Collection[Gain], story: Story) -> None:
    for gain in [gain for gain in state.turn.gains if gain not in wanted]:
        put_back(state, gain, story)
    for gain in wanted:
        if gain not in state.turn.gains:
            take(state, gain, story)


def robbed(state: ClassicState) -> str | None:
    """Who lost the jewel to this turn's move, while the thief still has it."""
    turn = state.turn
    return turn.jewel.holder if "jewel" in turn.gains and state.jewel.holder == turn.figure else None
