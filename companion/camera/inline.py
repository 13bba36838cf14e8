"""An eye whose worker runs in the caller's own thread, for rehearsals on a simulated clock."""

from collections.abc import Callable

from companion.camera.briefing import Briefing
from companion.camera.eye import Eye
from companion.camera.messages import FED, Answer, Loader, Order, Reply, Report, Timing
from companion.camera.pipeline import Pipeline
from companion.camera.reconnecting import FedCamera
from companion.camera.replay_buffer import ReplayBuffer
from companion.camera.supervisor import Link
from companion.camera.worker import Worker
from hardware.cameras import CameraError, Frame


class _InlineLink:
    def __init__(self, briefing: Briefing, load: Loader, timing: Timing, on_report: Callable[[Report], None]) -> None:
        self._briefing, self._on_report, self._now = briefing, on_report, 0.0
        self._answers: list[Answer] = []
        self._new = True
        reel = ReplayBuffer()
        self._tray = FedCamera(reel.add)
        self._worker = Worker(self._hear, self._tray, Pipeline(None, load=load, reel=reel), timing, lambda: self._now)

    def brief(self) -> None:
        if self._briefing.watch:
            orders, self._new = self._briefing.orders(self._new), False
            for order in orders:
                self._worker.obey(order)

    def send(self, message: Order | Frame) -> None:
        if isinstance(message, Frame):
            self._now = message.at
            self._tray.put(message)
            self._worker.look()
        elif not self._new:
            self._worker.obey(message)

    def ask(self, order: Callable[[int], Order], otherwise: str) -> Reply:
        if not self._briefing.watch:
            raise CameraError(otherwise)
        self._worker.obey(order(0))
        answer = self._answers.pop().value
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        """There is nothing to end."""

    def _hear(self, message: Report | Answer) -> None:
        if isinstance(message, Answer):
            self._answers.append(message)
        else:
            self._on_report(message)


class InlineEye(Eye):
    """An `Eye` with no process and no thread. It sees only fed frames, and `feed` calls the callbacks itself."""

    inline = True

    def feed(self, jpeg: bytes, camera: str = FED, at: float | None = None) -> None:
        super().feed(jpeg, camera, at)
        while callback := self._next_callback(patience=0):
            callback()

    def _connect(self, load: Loader, timing: Timing) -> Link:
        return _InlineLink(self._briefing, load, timing, self._take)
