"""The events of rolling, moving and fireballs, and of the jewel."""

from companion.games.classic.state import ClassicState
from companion.games.events import Moment, Words, event


@event("rolled")
def rolled(state: ClassicState, figure: str, value: int, doubled: bool) -> Words:
    how = f", doubled to {2 * value}." if doubled else ": a fireball!" if value == 1 else "."
    return f"{state.who(figure)} rolls a {value}{how}"


@event("roll_taken_back")
def rolls_again(state: ClassicState, figure: str) -> Words:
    return f"{state.who(figure)} rolls again."


@event("cave_rolled")
def cave_rolled(state: ClassicState, figure: str, number: int | None, outcome: str) -> Words:
    who = state.who(figure)
    return {
        "again": f"There is no cave {number}: {who} rolls again, doubled.",
        "stays": f"{who} rolls {number}, and stays in that cave." if number else f"{who} stays in the cave.",
        "goes": f"{who} goes to cave {number}.",
    }[outcome]


@event("cave_fireball")
def cave_fireball(state: ClassicState, figure: str) -> Words:
    return f"A 1 in the caves: {state.who(figure)} rolls a fireball!"


@event("moved_back")
def moved_back(state: ClassicState, figure: str, sheltered: bool) -> Words:
    return f"{state.who(figure)} {'cannot be moved back from there' if sheltered else 'goes back'}."


@event("stood_up")
def stood_up(state: ClassicState, figure: str) -> Words:
    return f"{state.who(figure)} spends a turn standing up."


@event("fall")
def fell(state: ClassicState, figure: str, into: str, same_fireball: bool) -> Words:
    """`same_fireball` says that it had been rolled already, and may have hit someone else."""
    who = state.who(figure)
    todo = "Lay the figure in the pit. Standing up takes a turn." if into == "pit" else "Stand the figure in the water."
    return f"{who} is knocked into {'a smolder pit' if into == 'pit' else 'the water'}!", Moment(f"{who} is hit!", todo)


@event("pit_chosen")
def pit_chosen(state: ClassicState, figure: str, into: str, space: str) -> Words:
    return f"{state.who(figure)} goes to {'that pit' if into == 'pit' else 'the water'} instead."


@event("fall_excused")
def fall_excused(state: ClassicState, figure: str) -> Words:
    return f"{state.who(figure)} was not hit, and goes back."


@event("missed")
def missed(state: ClassicState, figure: str | None = None) -> Words:
    """`figure` is who was thought to have been hit."""
    return f"The fireball misses {state.who(figure)}." if figure else "The fireball misses."


@event("no_target")
def no_target(state: ClassicState, figure: str) -> Words:
    return f"Nobody can be hit, so {state.who(figure)} moves one space."


@event("token_taken")
def token_taken(state: ClassicState, figure: str) -> Words:
    return f"{state.who(figure)} takes a token."


@event("token_set")
def token_set(state: ClassicState, figure: str, token: str) -> Words:
    words = {"none": "has had no token", "held": "has a token", "traded": "has traded a token"}
    return f"{state.who(figure)} {words[token]}."


@event("gain_returned")
def gain_returned(state: ClassicState, figure: str, gain: str) -> Words:
    return f"{state.who(figure)} does not get {'the' if gain == 'jewel' else 'a'} {gain} after all."


@event("jewel_taken")
def jewel_taken(state: ClassicState, figure: str, first: bool) -> Words:
    title = f"{state.who(figure)} {'takes' if first else 'picks up'} the jewel!"
    todo = "A full hand, a free fireball, then three turns." * first
    return f"{title} {todo}".rstrip(), Moment(title, todo)


@event("jewel_stolen")
def jewel_stolen(state: ClassicState, figure: str, giver: str) -> Words:
    thief, victim = state.who(figure), state.who(giver)
    moment = Moment(f"{thief} steals the jewel!", f"{victim} hands it over, or plays Fake Jewel.")
    return f"{thief} steals the jewel from {victim}!", moment


@event("jewel_faked")
def jewel_faked(state: ClassicState, figure: str, thief: str) -> Words:
    todo = f"{state.who(figure)} keeps the jewel, and {state.who(thief)} goes on past."
    return f"A fake! {todo}", Moment("A fake!", todo)


@event("jewel_dropped")
def jewel_dropped(state: ClassicState, figure: str, on_bridge: bool) -> Words:
    return f"The jewel {'stays on the bridge' if on_bridge else 'drops outside the pit'}."


@event("jewel_set")
def jewel_set(state: ClassicState, figure: str | None, summit: bool) -> Words:
    lies = f"The jewel lies on the {'summit' if summit else 'trail'}."
    return f"{state.who(figure)} has the jewel." if figure else lies


@event("won")
def won(state: ClassicState, figure: str | None, winners: list[str]) -> Words:
    text = f"{winners[0]} escapes with the jewel!" if winners else "Nobody escapes with the jewel."
    return text, Moment(text)
