"""The rules helper's answers that are this game's own."""

from companion.games.curse.state import CurseState
from companion.games.game import Json
from companion.games.modern import help


def answers(state: CurseState) -> list[Json]:
    if state.copter_slot is None:
        held = "six snapshots, counting both characters'" if state.characters > 1 else "snapshots of three colours"
        who = "each character" if state.characters > 1 and state.house.last_turns_per_character else "everyone"
        end = (
            f"The Hello-copter comes when someone enters the helipad with {held}, or when a turn "
            f"ends with four fireballs in the Scar. Then {who} has two more turns."
        )
    else:
        end = "The Hello-copter is here, one step beyond the helipad. Snapshots only score for those aboard."
    return help.answers(
        state,
        {
            "fall": (
                "Who picks the treasure after a fall?",
                "Whoever fell picks one, hands it to the player whose turn it is, and draws a souvenir. After your "
                "own marble it goes to the Maw. A fall from shaking counts; a bump of the table does not.",
            ),
            "cave": (
                "Must I use a cave?",
                "Yes, when you enter one or start there. Roll, and go on from a free cave with that number. If all "
                "of those are taken, stay and stop.",
            ),
            "action": (
                "What if an ember leaves the island?",
                "Whoever pushed it gives a treasure to the Maw. Figures that it hit stand up and lose nothing.",
            ),
            "end": ("How does the game end?", end),
        },
    )
