"""Tokens changing hands."""

from companion.games.curse.action import Story
from companion.games.curse.state import ISLAND, KINDS, MAW, CurseState, Debt, Item
from companion.games.errors import Malformed

WORDS: dict[Item, str] = {
    "red": "a red treasure",
    "blue": "a blue treasure",
    "gold": "a gold treasure",
    "unknown": "a treasure",
    "heart": "the Heart",
    "penny": "the lucky penny",
}


def holding(state: CurseState, holder: str) -> list[Item]:
    if holder in (ISLAND, MAW):
        return state.island if holder == ISLAND else state.maw
    return state.figure(holder).loot


def heart_holder(state: CurseState) -> str:
    return next(holder for holder in (ISLAND, MAW, *state.figures) if "heart" in holding(state, holder))


def holds(state: CurseState, holder: str, item: Item) -> bool:
    """A treasure of unknown colour may turn out to be any colour."""
    held = holding(state, holder)
    return item in held or (item in KINDS and "unknown" in held)


def pass_item(state: CurseState, item: Item, giver: str, taker: str) -> None:
    given, taken = holding(state, giver), holding(state, taker)
    if not holds(state, giver, item):
        raise Malformed(f"{sentence(state.who(giver))} does not have {WORDS[item]}.")
    given.remove(item if item in given else "unknown")
    taken.append("unknown" if taker == ISLAND and item in KINDS else item)


def pass_heart(state: CurseState, taker: str, story: Story) -> None:
    giver = heart_holder(state)
    pass_item(state, "heart", giver, taker)
    if giver != ISLAND:
        story.append(f"{sentence(state.who(taker))} takes the Heart from {state.who(giver)}.")
        return
    before, state.heart_left = state.scar, True
    story.append(
        f"{sentence(state.who(taker))} grabs the Heart." + " Add a fireball to the Scar!" * (state.scar > before)
    )


def sentence(text: str) -> str:
    return "The " + text[4:] if text in ("the island", "the Maw") else text


def choices(state: CurseState, debt: Debt) -> list[Item]:
    barred = set() if debt.reason == "boarding" else {"penny"} if state.house.heart_can_be_lost else {"penny", "heart"}
    return [item for item in WORDS if item in holding(state, debt.giver) and item not in barred]


def pay(state: CurseState, debt: Debt, item: Item, story: Story) -> None:
    pass_item(state, item, debt.giver, debt.taker)
    debt.open, debt.paid = False, item
    story.append(
        f"{WORDS[item][0].upper()}{WORDS[item][1:]} goes from {state.who(debt.giver)} to {state.who(debt.taker)}."
    )


def settle(state: CurseState, story: Story) -> None:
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
    state.debts = [debt for debt in state.debts if debt.open or debt.turn >= state.open_turns[0].number]
