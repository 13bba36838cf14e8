"""What the camera's process has been told, kept so that a new process can be told it again."""

from collections import deque
from dataclasses import dataclass, field

from companion.camera import messages
from companion.camera.messages import Hints, Order, Photos, Places

_MOST_LESSONS = 40  # as many as the reader keeps


@dataclass
class Briefing:
    """The orders that outlast one process."""

    watch: messages.Watch | None = None
    hints: Hints | None = None
    places: Places | None = None
    photos: Photos = field(default_factory=dict)
    idol: tuple[bytes, ...] = ()
    lessons: deque[messages.Learn] = field(default_factory=lambda: deque(maxlen=_MOST_LESSONS))

    def orders(self, new_process: bool) -> list[Order]:
        """A process that is running already needs only the camera, the table and the hints."""
        assert self.watch
        orders: list[Order] = [self.watch]
        if new_process:
            orders += [messages.WatchCards(self.places), messages.KnowCards(self.photos), *self.lessons]
            orders.append(messages.KnowIdol(self.idol))
        if self.hints is not None:
            orders.append(messages.Expect(self.hints))
        return orders
