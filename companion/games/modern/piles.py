"""Drawing, discarding and reshuffling."""

from companion.games.events import Event, line_for
from companion.games.game import Story
from companion.games.modern.records import Pile


def draw(pile: Pile, story: Story, name: str) -> bool:
    if not pile.deck and pile.discards:
        pile.deck, pile.discards = len(pile.discards), []
        text = f"The {name} deck is empty: shuffle its discards into a new one."
        story.append(line_for(Event("reshuffled", text, {"deck": name})))
    if not pile.deck:
        return False
    pile.deck -= 1
    return True


def name_discard(pile: Pile, name: str) -> int | None:
    """Names the latest discard that has no name, and gives its place."""
    if None not in pile.discards:
        return None
    index = len(pile.discards) - 1 - pile.discards[::-1].index(None)
    pile.discards[index] = name
    return index
