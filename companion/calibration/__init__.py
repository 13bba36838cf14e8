"""What Emberwatch was taught about a table: the board or the campfire, the map, the lens and the cards' places."""

from companion.calibration.store import Calibration, Calibrations, Damaged

__all__ = ["Calibration", "Calibrations", "Damaged"]
