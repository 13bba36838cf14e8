"""The events that both games have."""

from companion.games.events import Moment, Words, event
from companion.games.game import Json, listed
from companion.games.modern.records import Item
from companion.games.modern.scoring import OTHER_POINTS
from companion.games.modern.state import ModernState
from companion.games.words import sentence


def _hide_colour(state: ModernState, facts: Json) -> Json:
    return {"item": "unknown"} if state.secret and facts["item"] in state.kinds else {}


@event("card_played")
def card_played(state: ModernState, figure: str, card: str) -> Words:
    return f"{state.who(figure)} plays {card}."


@event("cataclysm")
def cataclysm(state: ModernState, fireballs: int, always_all: bool = False) -> Words:
    todo = f"Drop {'all ' * always_all}{fireballs} fireball{'s' * (fireballs > 1)} into Vul-Kar, one by one."
    return f"Cataclysm! {todo}", Moment("Cataclysm!", todo)


@event("stood_up")
def stood_up(state: ModernState, figure: str) -> Words:
    return f"{state.who(figure)} stands up."


@event("move_accepted")
def move_accepted(state: ModernState, figure: str) -> Words:
    return f"{state.who(figure)}'s move stands."


@event("fall")
def fell(state: ModernState, figure: str, by: str | None, picker: str | None, souvenir: bool) -> Words:
    """`by` is None for the player's own marble. `picker` chooses the treasure, if there is one to lose."""
    who, taker = state.who(figure), state.who(by or state.lost_to)
    pays = f"{who} gives a treasure to {taker}." if picker == figure else f"{taker} takes a treasure from {who}."
    todo = " ".join([pays if picker else f"{who} has no treasure to lose.", *[f"{who} draws a souvenir."] * souvenir])
    return f"{who} is knocked over by {taker if by else 'their own marble'}!", Moment(f"{who} is knocked over!", todo)


@event("fall_spared")
def fall_spared(state: ModernState, figure: str, why: str) -> Words:
    who = state.who(figure)
    return {
        "bump": f"Only a bump: put {who} back.",
        "down": f"{who} is down already, and pays only once.",
        "shaken": f"{who} was only shaken, and stands up at once.",
        "ember": f"The ember left the island, so {who} stands up again and loses nothing.",
    }[why]


@event("fall_excused")
def fall_excused(state: ModernState, figure: str) -> Words:
    return f"{state.who(figure)} stands up again and loses nothing."


@event("treasure_taken", hide=_hide_colour)
def treasure_taken(state: ModernState, figure: str, item: Item) -> Words:
    return f"{state.who(figure)} takes {state.words[item]}."


@event("item_paid", hide=_hide_colour)
def item_paid(state: ModernState, giver: str, taker: str, item: Item, reason: str, owed_since: int) -> Words:
    return sentence(f"{state.words[item]} goes from {state.who(giver)} to {state.who(taker)}")


@event("item_moved", hide=_hide_colour)
def item_moved(state: ModernState, giver: str, taker: str, item: Item) -> Words:
    return f"Moved {state.words[item]} from {state.who(giver)} to {state.who(taker)}."


@event("heart_taken")
def heart_taken(state: ModernState, figure: str, fireball: bool) -> Words:
    title, todo = f"{state.subject(figure)} grabs the Heart", "Add a fireball to the Scar!" * fireball
    return f"{title}. {todo}".rstrip(), Moment(f"{title}!", todo)


@event("heart_stolen")
def heart_stolen(state: ModernState, figure: str, giver: str) -> Words:
    thief, victim = state.subject(figure), state.who(giver)
    moment = Moment(f"{thief} steals the Heart!", f"{state.subject(giver)} hands it over.")
    return f"{thief} takes the Heart from {victim}.", moment


@event("heart_kept")
def heart_kept(state: ModernState, holder: str) -> Words:
    return f"The Heart stays with {state.who(holder)}."


@event("vulkar_turned")
def vulkar_turned(state: ModernState, figure: str | None, notches: int) -> Words:
    """`notches` are clockwise. `figure` is None for a correction."""
    way = "clockwise" if notches > 0 else "anticlockwise"
    return f"{state.who(figure)} turns Vul-Kar {way}." if figure else "Vul-Kar is turned."


@event("counting")
def counting(state: ModernState, why: str, figure: str | None = None) -> Words:
    reasons = {"stopped": "", "last_turn": "That was the last turn. ", "aboard": "Everyone is aboard. "}
    return (f"{state.who(figure)} reaches the helipad first. " if figure else reasons[why]) + "Time to count up!"


@event("won")
def won(state: ModernState, winners: list[str]) -> Words:
    text = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!"
    return text, Moment(text)


@event("fall")
def fell_otherwise(state: ModernState, figure: str, cause: str, by: None = None) -> Words:
    """A fall that these rules do not know, such as an expansion's."""
    who = state.who(figure)
    return f"{who} is knocked over by {cause}!", Moment(f"{who} is knocked over!", "Record what it costs under Fix.")


@event("points_given")
def points_given(state: ModernState, figure: str, points: int, name: str) -> Words:
    amount = f"{abs(points)} point{'s' * (abs(points) > 1)}"
    reason = "" if name == OTHER_POINTS else f" for {name}"
    return f"{state.player(figure).name} {'gets' if points > 0 else 'loses'} {amount}{reason}."


@event("vulkar_chose")
def vulkar_chose(state: ModernState, notches: int) -> Words:
    turn = f"{abs(notches)} notch{'es' * (abs(notches) > 1)} {'clockwise' if notches > 0 else 'anticlockwise'}"
    return f"Vul-Kar turns by himself, {turn}!", Moment("Vul-Kar chooses!", f"He turns {turn}.")


@event("counted", quiet=True, hide=lambda state, facts: {"field": None, "value": None} if state.secret else {})
def counted(state: ModernState, seat: int, field: str | None, value: int | None) -> Words:
    return f"{state.players[seat].name}'s count-up is changed."
