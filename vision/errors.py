"""The error that vision raises for bad input."""


class VisionError(ValueError):
    """A picture or a set-up cannot be used. The message names the cause, for the user."""
