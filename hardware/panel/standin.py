"""A stand-in for RPi.GPIO that records what was done to the pins. It is never picked automatically."""


class StandInGpio:
    """Pins in memory, to pass to a Panel in place of RPi.GPIO."""

    BCM, IN, OUT, PUD_UP = 11, 1, 0, 22

    def __init__(self) -> None:
        self.grounded: set[int] = set()  # add a button's pin to press it
        self.directions: dict[int, int] = {}
        self.written: list[tuple[int, int]] = []
        self.high: set[int] = set()
        self.reads = 0
        self._pulled_up: set[int] = set()
        self._mode: int | None = None

    def setmode(self, mode: int) -> None:
        self._mode = mode

    def setup(self, channel: int, direction: int, pull_up_down: int = 20, initial: int = 0) -> None:
        if self._mode != self.BCM:
            raise RuntimeError("The numbering is not set")
        self.directions[channel] = direction
        if pull_up_down == self.PUD_UP:
            self._pulled_up.add(channel)
        if direction == self.OUT:
            self.output(channel, initial)

    def input(self, channel: int) -> int:
        if channel not in self.directions:
            raise RuntimeError(f"GPIO {channel} is not set up")
        self.reads += 1
        return channel in self._pulled_up and channel not in self.grounded

    def output(self, channel: int, value: int) -> None:
        if self.directions.get(channel) != self.OUT:
            raise RuntimeError(f"GPIO {channel} is not an output")
        self.written.append((channel, value))
        self.high = self.high | {channel} if value else self.high - {channel}

    def cleanup(self, channel: int) -> None:
        del self.directions[channel]
