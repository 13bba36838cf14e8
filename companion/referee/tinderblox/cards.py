"""What is asked about a Tinderblox card, and what an answer means."""

from companion.games.game import Json, Option
from companion.games.tinderblox.state import RAIN, TinderbloxState
from companion.match.amending import Amendment
from companion.match.match import Match
from companion.referee.question import CardQuestion
from companion.storage.deck import Known
from vision.cards.played import Played


def telling(known: Known | None) -> Json:
    """What a draw says of a card."""
    return {} if known is None else {"storm": True} if known.kind == "storm" else {"card": known.face.model_dump()}


def just_drawn(played: Played, known: Known | None) -> CardQuestion:
    yes = Option(f"Yes, {known.face.name}" if known else "Yes", [{"type": "draw"} | telling(known)])
    return CardQuestion(played, "Was this card just drawn?", "fire", [yes])


def unnamed(state: TinderbloxState, played: Played, like: Known | None) -> CardQuestion:
    """About a card that is counted already."""
    text = "A new card. Teach it, or just play on."
    if like:
        text = f"Is this card {like.face.name.lower()}? Say, or just play on."
    elif state.storm == len(RAIN) and state.storms_left > 0:
        text = "A new card. Say if it is a Storm card."
    return CardQuestion(played, text, "fire", counted=True, guess=like.face if like else None)


def name(match: Match, turn: int, known: Known) -> list[Json]:
    """The actions that name this turn's card. For a turn that is over there are none: its draw is amended."""
    if turn == match.state.turn.number and match.state.turn.drawn and match.state.phase == "playing":
        return [{"type": "name_card"} | telling(known)]
    for entry in reversed(match.told_steps()):
        drawn = [event.turn for event in entry.events if event.type == "card_drawn"]
        if drawn == [turn] and entry.actions and entry.actions[0]["type"] in ("draw", "name_card"):
            actions = [{"type": entry.actions[0]["type"]} | telling(known), *entry.actions[1:]]
            match.amend(Amendment({entry.step: actions}, line="" if known.kind == "fire" else None))
            break
    return []
