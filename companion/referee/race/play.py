"""Race to Adventure in front of the camera."""

from companion.referee.modern.play import ModernPlay


class RacePlay(ModernPlay):
    toppled_by = "vibration"  # only a shaken figure may be stood up at once
