"""Messages about the machine, shown on every game page and on the console."""

import logging
import math
import time
from collections.abc import Callable

log = logging.getLogger(__name__)
LONG_NOTICE = 15 * 60
PLAY_FAULT = "play"  # the topic for what could not be stored during play; the next reading takes it down
CAMERA_FAULT = "camera"


class Notices:
    """The app's one store of notices. A topic has one notice at most, and any thread may post."""

    def __init__(self, on_change: Callable[[], None], clock: Callable[[], float] = time.monotonic) -> None:
        self._on_change, self._clock = on_change, clock
        self._posted: dict[str, tuple[str, float]] = {}

    @property
    def texts(self) -> list[str]:
        return [text for text, _ in self._posted.copy().values()]

    def text(self, topic: str) -> str | None:
        return self._posted.get(topic, (None,))[0]

    def post(self, topic: str, text: str | None, seconds: float = math.inf) -> None:
        """With no text, takes the topic's notice down."""
        before, _ = self._posted.pop(topic, (None, 0))
        if text:
            self._posted[topic] = text, self._clock() + seconds
        if text != before:
            if text:
                log.warning(text)
            self._on_change()

    def take_down_lapsed(self) -> None:
        for topic, (_, until) in self._posted.copy().items():
            if self._clock() >= until:
                self.post(topic, None)
