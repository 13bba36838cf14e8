"""Hands, souvenirs and the cataclysm tracker."""

from companion.games.curse import events
from companion.games.curse.state import CursePlayer, CurseState
from companion.games.game import Story
from companion.games.modern import events as modern_events
from companion.games.modern.piles import draw, name_discard
from companion.games.modern.records import ActionCard, Pile, Turn

TRACKER_SLOTS = 3


def draw_action_card(state: CurseState, player: CursePlayer, story: Story) -> None:
    if not state.actions.deck and state.house.refill_with_tracker and state.tracker:
        state.actions.discards += state.tracker
        state.tracker = []
        story.append(events.tracker_emptied(state))
    player.hand += draw(state.actions, story, "action")


def draw_souvenir(state: CurseState, colour: str, story: Story) -> bool:
    drew = draw(state.souvenirs, story, "souvenir")
    if drew:
        state.player(colour).souvenirs += 1
        story.append(events.souvenir_drawn(state, colour))
    return drew


def spend(state: CurseState, turn: Turn) -> None:
    """The turn's card goes on the discards, whether or not anyone names it."""
    player = state.player(turn.figure)
    if not turn.spent and player.hand:
        player.hand -= 1
        state.actions.discards.append(None)
        turn.spent = True


def name_card(state: CurseState, turn: Turn, card: ActionCard, story: Story) -> None:
    spend(state, turn)
    discards = state.actions.discards
    if (index := name_discard(state.actions, card.name)) is not None:
        if card.cataclysm:
            state.tracker.append(discards.pop(index))
    elif card.cataclysm and state.actions.deck:  # named so late that it has been counted into a new deck
        state.actions.deck -= 1
        state.tracker.append(card.name)
    if card.cataclysm:
        story.append(modern_events.cataclysm(state, state.scar))
    if len(state.tracker) >= TRACKER_SLOTS:
        state.actions = Pile(deck=state.actions.deck + len(discards) + len(state.tracker))
        state.tracker = []
        before = state.scar
        state.added_fireballs += 1
        story.append(events.third_cataclysm(state, before, state.scar > before))
