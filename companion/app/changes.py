"""Tells every open page that something has changed."""

import threading


class ChangeSignal:
    """A counter of changes, `edition`, that threads can wait on."""

    def __init__(self) -> None:
        self.edition = 0
        self.closed = False
        self._changed = threading.Condition()

    def tell(self) -> None:
        with self._changed:
            self.edition += 1
            self._changed.notify_all()

    def wait(self, since: int, timeout: float) -> bool:
        """Whether there is a newer edition, within the time."""
        with self._changed:
            return self._changed.wait_for(lambda: self.edition != since, timeout)

    def close(self) -> None:
        self.closed = True
        self.tell()
