"""Why the reader is not sure of a figure, in an owner's words."""

LOST = "I cannot find the board in the picture. Check that the camera points at it and that nothing covers it."
HAND = "A hand or an arm is over the board."
IN_HAND = "{name} may be in someone's hand."
UNSEEN = "I cannot see {name}. It may be off the board, or behind something."
FAINT = "This may be {name}, but it looks unlike its photos. It may be partly hidden, in glare or in deep shadow."
TWO_PLACES = "Two things on the board look like {name}."
TWINS = "I cannot tell {name} from {other} here."
POSE = "I cannot tell whether {name} is standing or lying down."
OFF_TRAIL = "{name} is not on a space."
BETWEEN = "{name} is between two spaces."
UNPLACED = "I cannot make out the board round {name}, so I cannot tell its space."


def worded(reason: str, name: str, other: str = "") -> str:
    text = reason.format(name=name, other=other)
    return text[0].upper() + text[1:]
