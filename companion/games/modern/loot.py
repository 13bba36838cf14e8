"""Tokens changing hands."""

from companion.games.errors import Malformed
from companion.games.game import Story
from companion.games.modern import events
from companion.games.modern.records import ISLAND, Debt, Item
from companion.games.modern.state import ModernState


def holding(state: ModernState, holder: str) -> list[Item]:
    if holder in (ISLAND, state.lost_to):
        return state.island if holder == ISLAND else state.lost
    return state.figure(holder).loot


def heart_holder(state: ModernState) -> str:
    return next(holder for holder in (ISLAND, state.lost_to, *state.figures) if "heart" in holding(state, holder))


def holds(state: ModernState, holder: str, item: Item) -> bool:
    """A treasure of unknown colour may turn out to be any colour."""
    if item not in state.words:
        raise Malformed(f'This game has no item "{item}". It has: {", ".join(state.words)}.')
    held = holding(state, holder)
    return item in held or (item in state.kinds and "unknown" in held)


def pass_item(state: ModernState, item: Item, giver: str, taker: str) -> None:
    given, taken = holding(state, giver), holding(state, taker)
    if not holds(state, giver, item):
        raise Malformed(f"{subject(state, giver)} does not have {state.words[item]}.")
    given.remove(item if item in given else "unknown")
    taken.append("unknown" if taker == ISLAND and item in state.kinds else item)


def pass_heart(state: ModernState, taker: str, story: Story) -> None:
    giver = heart_holder(state)
    pass_item(state, "heart", giver, taker)
    if giver != ISLAND:
        story.append(events.heart_stolen(state, taker, giver))
        return
    story.append(events.heart_taken(state, taker, bool(state.heart_grabbed())))


def subject(state: ModernState, holder: str) -> str:
    return state.subject(holder)


def choices(state: ModernState, debt: Debt) -> list[Item]:
    return [item for item in state.words if item in holding(state, debt.giver) and state.at_stake(debt, item)]


def pay(state: ModernState, debt: Debt, item: Item, story: Story) -> None:
    pass_item(state, item, debt.giver, debt.taker)
    debt.open, debt.paid = False, item
    story.append(events.item_paid(state, debt.giver, debt.taker, item, debt.reason, debt.turn))


def settle(state: ModernState, story: Story) -> None:
    """Nobody is asked to pick when there is nothing to pick between."""
    unsettled = set()
    for debt in state.debts:
        if not debt.open:
            continue
        items = choices(state, debt)
        if len(items) > 1 or debt.giver in unsettled:
            unsettled |= {debt.giver, debt.taker}
        elif items:
            pay(state, debt, items[0], story)
        else:
            debt.open = False
    oldest = min([state.open_turns[0].number, *(debt.turn for debt in state.debts if debt.unclear)])
    state.debts = [debt for debt in state.debts if debt.open or debt.turn >= oldest]
