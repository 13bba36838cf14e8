"""How the page differs from a game of Tinderblox as it was really played, and the taps that put it right."""

from companion.games.game import Json
from companion.games.tinderblox.game import Tinderblox
from companion.games.tinderblox.state import Card, TinderbloxState
from companion.practice.campfire.blocks import SIDE
from companion.practice.tinderblox.cards import BUILDS

RULES = Tinderblox()
_LEEWAY_MM = 1.25 * SIDE  # a height may be one layer out, since a log among logs can be hidden
_UNTAUGHT = {Card.model_validate(each.card).name for each in BUILDS if not each.taught}


def _facts(state: TinderbloxState) -> dict[str, object]:
    return {
        "the player": state.turn.player if state.phase == "playing" else None,
        "who is out": state.out,
        "the deck": state.deck,
        "the storm": state.storm,
        "the winners": state.winners,
    }


def differences(truth: TinderbloxState, page: TinderbloxState) -> list[str]:
    told = _facts(page)
    found = [f"{name} is {fact}, not {told[name]}" for name, fact in _facts(truth).items() if told[name] != fact]
    for real, shown in zip(truth.discards[-1:], page.discards[-1:], strict=False):
        # After a fall nobody needs the card, and one that was never taught has no name to show.
        if shown != real and (shown or (truth.turn.card and real not in _UNTAUGHT)):
            found.append(f"the card is {real}, not {shown}")
    heights = {"height": (truth.height_mm, page.height_mm)}
    if truth.phase == "over":
        heights = {"greatest height": (truth.tallest_mm, page.tallest_mm)}
    for name, (real_mm, shown_mm) in heights.items():
        if abs(real_mm - shown_mm) > _LEEWAY_MM:
            found.append(f"the fire's {name} is {real_mm} mm, not {shown_mm}")
    return found


def repairs(truth: TinderbloxState, page: TinderbloxState) -> list[Json]:
    """What a family would put right under Fix, so that one mistake is not counted on every later turn."""
    wrong = set(truth.out) ^ set(page.out)
    actions: list[Json] = [{"type": "set_out", "player": player, "out": player in truth.out} for player in wrong]
    for action in actions:
        page, _ = RULES.act(page, action)
    if truth.phase != "playing" or page.phase != "playing":
        return actions + [{"type": "finish"}] * (page.phase == "playing")
    if page.turn.drawn and not truth.turn.drawn and page.deck:
        actions.append({"type": "end_turn"})
        page, _ = RULES.act(page, actions[-1])
    if page.storm != truth.storm:
        actions.append({"type": "set_storm", "level": truth.storm})
    if page.deck != truth.deck:
        actions.append({"type": "set_deck", "cards": truth.deck})
    if page.turn.player != truth.turn.player:
        actions.append({"type": "change_turns", "player": truth.turn.player, "how": "now"})
    return actions
