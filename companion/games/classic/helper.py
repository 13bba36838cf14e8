"""The rules helper: short answers, in our own words, for the situation on the table."""

from collections.abc import Iterator

from companion.games.classic import gains
from companion.games.classic.cards import NAMES
from companion.games.classic.setup import HAND
from companion.games.classic.state import DEAD_END, ClassicState

Tip = tuple[str, str]  # a question, and its answer


def _fireballs(state: ClassicState) -> Iterator[Tip]:
    turn, house = state.turn, state.house
    if ball := turn.open_fireball:
        shots = "counts, if the table agrees" if house.long_shots else "does not count"
        stuck = " With nobody to aim at, move one space." if ball.reason == "roll" and turn.roll == 1 else ""
        yield "Must I hit someone?", f"You must try, even if the only target is you. A long shot {shots}.{stuck}"
        yield "What counts as a hit?", "Any touch, by the fireball or by a figure that it pushes. Nobody has to fall."
        yield "Can it be stopped?", "By a Talisman, before it rolls. Cancel undoes a Talisman, never a Fireball card."
    for colour, figure in state.figures.items():
        if figure.down or (colour == turn.figure and turn.lost):
            where = "the pit that serves the space where they stood, not where they rolled to"
            yield f"Where does {figure.name} stand up?", f"In {where}. Standing up is a whole turn."
        elif figure.spot == "water":
            yield f"Does {figure.name} lose a turn?", "No. From the water you roll as usual, and climb the steps."


def _caves(coming: ClassicState) -> Iterator[Tip]:
    figure = coming.figures[coming.turn.figure]
    if figure.spot == "cave":
        roll = "go to the cave with that number. If it is taken, stay. A 1 also rolls a fireball."
        choice = f"Cave {DEAD_END} has no way out. Roll, and" if figure.cave == DEAD_END else "To stay in, roll and"
        first = "" if figure.cave == DEAD_END or coming.turn.moved else "Choose before you roll. "
        yield f"What can {figure.name} do in the cave?", f"{first}{choice} {roll}"
    if coming.doubled:
        high = "stays put" if coming.house.high_cave_roll_stays else "is rolled again"
        yield "What does Double do?", f"A 1 becomes a 2, so there is no fireball. A cave roll above 6 {high}."


def _jewel(state: ClassicState) -> Tip:
    jewel = state.jewel
    if not jewel.taken:
        prize = f"It fills your hand to {HAND}, and gives a free fireball and {gains.JEWEL_TURNS} more turns."
        return "How do I get the jewel?", f"Be the first to the summit. {prize}"
    if jewel.holder is None:
        how = "Land on its space" if state.house.must_land else "Pass its space, or land there"
        return "Who gets the dropped jewel?", f"Anyone. {how}. It lies outside the pit, or on the carrier's bridge."
    carrier = state.figures[jewel.holder]
    guard = " With a token too, no card can be taken from them." if carrier.token == "held" else ""
    return f"How do we stop {carrier.name}?", f"Pass them to steal the jewel, or hit them to make them drop it.{guard}"


def _cards(state: ClassicState) -> Iterator[Tip]:
    house = state.house
    if state.backs:
        way = "Whichever way the card's player picks" if house.back_any_way else "The way that the figure came"
        yield "Which way is back?", f"{way}, on to an empty space. A free bridge stops it. It draws and steals nothing."
    if state.chain and state.chain.card.kind != "fireball":
        token = "may" if house.token_answers else "may not"
        answer = f"With a Cancel, which can be cancelled in turn. You {token} trade a token to look for one."
        yield f"Can {NAMES[state.chain.card.kind]} be answered?", answer
    first = "The active player's" if house.active_first else "The one that was announced first"
    yield "Two cards at once: which goes first?", f"{first}. Cancel and Talisman go before what they answer."


def tips(state: ClassicState, coming: ClassicState) -> list[Tip]:
    """The most pressing first."""
    moving = "Any way, without turning round. A taken space is a step; landing on one pushes you on to the next."
    stops = (
        "A free bridge, a cave that you choose to enter, the start, the dock, and the summit while it has the jewel."
    )
    return [
        *_fireballs(state),
        *_caves(coming),
        *_cards(state),
        _jewel(state),
        ("How do I move?", f"{moving} Landing on a dark space draws a card, up to {HAND}."),
        ("What stops a move?", stops),
    ]
