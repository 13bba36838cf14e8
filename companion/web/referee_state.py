"""The referee's part of the page's state: its guesses, the cards that wait, and what it proposes for the map."""

from companion.games.game import Json, Option
from companion.referee.play import Play

_SCORELESS = ("move", "accept", "place", "stand_up", "play_card", "change_turns")


def _labels(options: list[Option]) -> list[Json]:
    return [{"label": option.label, "colour": option.colour} for option in options]


def referee_state(play: Play) -> Json:
    proposal = getattr(play, "map_proposal", None)
    return {
        "guesses": [
            {
                "number": guess.number,
                "text": guess.text,
                "figure": guess.action.get("figure"),
                "scores": guess.action["type"] not in _SCORELESS,
                "options": _labels(guess.options),
            }
            for guess in play.guesses
        ],
        "cards_waiting": [
            {
                "number": number,
                "text": asked.text,
                "kind": asked.kind,
                "whose": asked.whose,
                "guess": asked.guess and asked.guess.model_dump() | {"name": asked.guess.name},
                "options": _labels(asked.options),
            }
            for number, asked in play.cards_waiting.items()
        ],
        "map_proposal": proposal and {"number": proposal.number, "text": proposal.text, "at": proposal.at},
    }
