"""What Emberwatch was taught about a table: the board's photo, the figures, the map and the lens."""

from companion.calibration.store import Calibration, Calibrations, Damaged

__all__ = ["Calibration", "Calibrations", "Damaged"]
