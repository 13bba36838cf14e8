"""Passing the tweezers, drawing, and the end of the game."""

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.tinderblox import events
from companion.games.tinderblox.state import RAIN, TinderbloxState, Turn


def _next(state: TinderbloxState) -> tuple[int, list[int]]:
    """Who plays next, and the skipped turns that are left after that."""
    skipped, player = list(state.skipped_turns), state.turn.player
    if extra := [each for each in state.extra_turns if each in state.campers]:
        return extra[0], skipped
    while True:
        player = (player + 1) % len(state.setup.players)
        if player in skipped:
            skipped.remove(player)
        elif player in state.campers:
            return player, skipped


def next_player(state: TinderbloxState) -> int:
    return _next(state)[0]


def drawer(state: TinderbloxState) -> int:
    """Whose the next card is."""
    return next_player(state) if state.turn.drawn or state.turn.built else state.turn.player


def end_game(state: TinderbloxState, story: Story) -> None:
    state.phase, state.winners = "over", [state.who(player) for player in state.campers]
    story.append(events.won(state, state.winners))


def take_card(state: TinderbloxState) -> None:
    if not state.deck:
        raise Malformed("By the count, the deck is empty. If it is not, change the count under Fix.")
    state.deck -= 1
    state.discards.append(None)
    state.turn.drawn = True


def make_storm(state: TinderbloxState, story: Story) -> None:
    """The card that was just drawn turns out to be a Storm card."""
    turn = state.turn
    turn.card = None
    state.discards[-1:] = []
    if state.storm < len(RAIN):
        turn.rain = RAIN[state.storm]
        state.storm += 1
        story.append(events.storm(state, turn.player, turn.rain))
        return
    state.discards.append("Storm")
    turn.drawn = False
    story.append(events.storm_discarded(state, turn.player, bool(state.deck)))
    if not state.deck:
        end_game(state, story)


def pass_tweezers(state: TinderbloxState, story: Story, to: int | None = None) -> None:
    if len(state.campers) < 2 or not state.deck:
        end_game(state, story)
        return
    if state.turn.drawn or state.turn.placed:
        state.builder = state.turn.player
    if to is None:
        to, state.skipped_turns = _next(state)
        if to in state.extra_turns:
            state.extra_turns.remove(to)
    state.turn = Turn(number=state.turn.number + 1, player=to)


def finish_turn(state: TinderbloxState, story: Story) -> None:
    """A card that nobody told of was drawn all the same."""
    if not state.turn.drawn and state.deck:
        take_card(state)
    pass_tweezers(state, story)
