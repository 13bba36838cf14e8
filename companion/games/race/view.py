"""The game as a page shows it."""

from contextlib import suppress

from companion.games.errors import Malformed
from companion.games.game import Json
from companion.games.modern import counting, help
from companion.games.modern.view import table_view, turn_view
from companion.games.race import light, prompts, scoring
from companion.games.race.cards import FIREBALLS
from companion.games.race.ending import counted_tally, form, known_tally
from companion.games.race.setup import GOLD, checklist
from companion.games.race.state import RaceState

_ANSWERS = {
    "fall": (
        "Who picks the treasure after a fall?",
        "Whoever sent the marble picks one of yours. After your own marble, you pick one for the box. "
        "If no marble touched you, stand up at once and lose nothing.",
    ),
    "cave": (
        "Must I use a cave?",
        "No. If you want to, roll and go on from a free cave with that number. If none is free, just walk on.",
    ),
    "action": ("Must I do the card's action?", "No. Move first. Only Steal turns Vul-Kar before the move."),
    "end": (
        "How does the game end?",
        "When all three gold treasures are found, the first back at the helipad gets 4 points and ends it. "
        "You need no exact number.",
    ),
}


def view(state: RaceState) -> Json:
    tally = state.tally or known_tally(state)
    with suppress(Malformed):  # the count-up says why it is impossible
        tally = counted_tally(state) if state.phase == "counting" else tally
    return table_view(state, prompts.offers(state)) | {
        "checklist": checklist(state.setup),
        "players": [
            entry.model_dump()
            | {
                "other_points": state.player(colour).other_points,
                "figures": [colour],
                "score": sum(scoring.parts(entry).values()),
            }
            for colour, entry in zip(state.figures, tally.players, strict=True)
        ],
        "turn": turn_view(state, light.instruction(state) if state.light else prompts.instruction(state)),
        "help": help.answers(state, _ANSWERS),
        "gold": {"found": state.found("gold"), "most": GOLD},
        "fireballs": FIREBALLS,
        "deck_counted": state.deck_counted,
        "tally": state.tally.model_dump() if state.tally else form(state, counting.counts(state)),
        "count_up": counting.view(state, lambda: scoring.result(counted_tally(state))),
        "light": light.view(state) if state.light else None,
    }
