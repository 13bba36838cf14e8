"""How sure the reader is of one piece: that it is there, and that it lies on the card."""

from vision.campfire import rules
from vision.campfire.boxes import LOG, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.model import Piece
from vision.campfire.thresholds import FIRE


def solid_score(piece: Piece) -> float:
    """The score above which a piece of its kind is surely there."""
    return FIRE.solid_log if piece.kind == LOG else FIRE.solid


def down_lead(piece: Piece) -> float:
    """The lead above which a piece of its kind surely lies on the table."""
    return FIRE.log_down if piece.kind == LOG else FIRE.down


def perhaps_down(piece: Piece) -> bool:
    return piece.grounded > FIRE.aloft and piece.score > solid_score(piece)


def surely_down(site: FireCalibration, piece: Piece, shadowless: bool = False) -> bool:
    """Whether a piece surely lies on the card. `shadowless` says that no new shadow could be passing for a log."""
    least = min(solid_score(piece), FIRE.solid_without_shadows) if shadowless else solid_score(piece)
    lying = piece.row[Z] == 0 and piece.grounded > down_lead(piece) and piece.score > least
    return bool(lying and rules.onto_card(site, piece) > FIRE.on_card_mm)
