"""When each card may be played, and what it does."""

from companion.games.classic import backs, card_events, cards, dice, events, gains
from companion.games.classic.action import Story
from companion.games.classic.state import DEAD_END, Back, ClassicState, Fireball, Played

NEED_A_TARGET = ("take_card", "reroll", "ahead", "back")


def whose_turn(state: ClassicState, play: Played) -> tuple[str | None, bool]:
    """The figure on whose turn the card must fall, if any, and whether one that it has just played will do."""
    house, family = state.house, cards.family(play.kind)
    if family == "another_turn":
        return None if house.another_turn_any_time else play.target or play.figure, True
    if family == "talisman":
        return None if state.turn.open_fireball else play.target, False
    if family == "fake_jewel":
        return None if gains.robbed(state) else play.target, False
    if family == "back" and house.back_any_time and not play.after:
        return None, False
    return play.target if family in ("reroll", "ahead", "back") else None, bool(
        family == "reroll" and state.turn.cave_roll
    )


def _moving_refusal(state: ClassicState, play: Played, target: str) -> str | None:
    turn, figure, family = state.turn, state.figures[target], cards.family(play.kind)
    if family == "back":
        if target == play.figure:
            return "Move Back is played on an opponent."
        stays = not _goes_after(state, play) or turn.done
        return "Move Back moves nobody out of a cave, a pit or the water." * (stays and figure.spot in backs.SHELTERED)
    if turn.lost or turn.closed:
        return f"{figure.name} does not roll or move any more this turn."
    if family == "reroll":
        if any(ball.reason == "roll" and ball.status == "rolled" for ball in turn.fireballs):
            return "That fireball has been rolled already."
        return f"{figure.name} moves by a card, and did not roll." if turn.ahead and figure.spot != "cave" else None
    if not turn.fresh:
        return "Move Ahead is played before the roll."
    if figure.spot == "cave" and not state.house.ahead_leaves_cave:
        return "By your house rule, Move Ahead is not played on a figure in a cave."
    return f"No trail leads out of cave {DEAD_END}." if figure.cave == DEAD_END else None


def refusal(state: ClassicState, play: Played) -> str | None:
    """Why the card may not be played now, if it may not. The turn that it needs has been reached."""
    family, target = cards.family(play.kind), play.target
    if family == "talisman" and not state.turn.open_fireball:
        return None if target and dice.could_be_a_one(state) else "There is no fireball to stop."
    if family == "fake_jewel":
        threatened = state.jewel.holder == play.figure != target and target and not state.turn.done
        if not (threatened or gains.robbed(state) == play.figure):
            return "Fake Jewel is played by the carrier, when someone tries to steal the jewel."
    if family == "double" and state.doubled:
        return "The next roll is doubled already."
    if family == "another_turn" and target not in (None, play.figure) and not state.house.another_turn_on_others:
        return "By your house rule, Another Turn is for whoever plays it."
    if family == "take_card" and target:
        victim = state.figures[target]
        if target == play.figure:
            return "The card is taken from an opponent."
        if victim.token == "held" and state.jewel.holder == target:
            return f"{victim.name} has a token and the jewel, so no card can be taken."
        return None if victim.hand else f"{victim.name} has no card to take."
    return _moving_refusal(state, play, target) or None if family in NEED_A_TARGET and target else None


def _goes_after(state: ClassicState, play: Played) -> bool:
    return play.target == state.turn.figure and (play.after or not state.turn.fresh)


def _fake(state: ClassicState, play: Played, story: Story) -> None:
    if gains.robbed(state):
        gains.put_back(state, "jewel", [])
        for way in state.turn.ways:
            way.gains = [gain for gain in way.gains if gain != "jewel"]
    state.turn.faked = True
    story.append(events.jewel_faked(state, play.figure, state.turn.figure))


def carry_out(state: ClassicState, play: Played, story: Story) -> None:
    turn, family, target = state.turn, cards.family(play.kind), play.target or play.figure
    if family == "fireball":
        turn.fireballs.append(Fireball(by=play.figure, reason="card"))
    elif family == "talisman" and (ball := turn.open_fireball):
        ball.status = "stopped"
        story.append(card_events.fireball_stopped(state))
    elif family == "fake_jewel":
        _fake(state, play, story)
    elif family == "reroll":
        dice.take_back(state, story)
    elif family == "double":
        state.doubled = True
    elif family == "another_turn":
        state.extra_turns.insert(0, target)
    elif family == "take_card" and state.figures[target].hand:
        state.figures[target].hand -= 1
        state.figures[play.figure].hand += 1
    elif family == "ahead":
        turn.ahead, turn.roll, turn.assumed, turn.arrived = cards.spaces(play.kind), None, False, False
    elif family == "back":
        state.backs.append(Back(figure=target, spaces=cards.spaces(play.kind), after=_goes_after(state, play)))
