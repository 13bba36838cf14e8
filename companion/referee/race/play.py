"""Race to Adventure in front of the camera."""

from companion.referee.modern.play import ModernPlay


class RacePlay(ModernPlay):
    """A match of Race to Adventure, with its referee."""

    toppled_by = "vibration"  # only a shaken figure may be stood up at once
