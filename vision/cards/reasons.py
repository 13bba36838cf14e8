"""Why the card reader is in doubt, in an owner's words."""

NO_CARD = "No card can be made out. All four of its edges must show, with no glare across them."
NEARLY = "It is very like a card that is known, but not quite the same. Glare or a shadow can do that."
TWO_ALIKE = "Two known cards fit it about equally well. One card may have been taught under both names."
ONLY_PART = "Only a part of it matches a known card. Teach that card again, lying alone on the table."
PERHAPS_MOVED = "The pile changed, but that may have been a card that was moved or uncovered."
