"""The eye's process: takes frames and orders, and reports what it sees."""

import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue

from companion.camera import messages
from companion.camera.messages import Answer, EyeStatus, Order, Part, Reply, Report, Timing
from companion.camera.pipeline import Pipeline, Seen
from companion.camera.reconnecting import FedCamera, ReconnectingCamera, StuckCamera
from companion.camera.replay_buffer import ReplayBuffer
from companion.storage.video import Video, VideoError, encode_within
from hardware.cameras import BrokenFrame, CameraError, Frame
from hardware.cameras.jpeg import START, is_whole
from vision.errors import VisionError
from vision.health import ADVICE
from vision.resources import limit_resources, release_memory, share_one_heap

log = logging.getLogger(__name__)


class Worker:
    """Carries out the app's orders, and reports on each frame."""

    def __init__(
        self,
        send: Callable[[Report | Answer], None],
        tray: FedCamera,
        sight: Pipeline,
        timing: Timing,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._clock = clock
        self._send = send
        self._tray = tray
        self._sight = sight
        self._timing = timing
        self._serial = 0
        self._supply: ReconnectingCamera | None = None
        self._activity: messages.Activity = "starting"
        self._notice = ("", 0.0)
        self._picture_at = self._clock()

    def obey(self, order: Order) -> None:
        try:
            answer = self._carry_out(order)
        except (CameraError, VisionError) as error:
            if isinstance(order, messages.Question):
                self._send(Answer(order.ticket, error))
            else:
                self._note(str(error))
        else:
            if isinstance(order, messages.Question):
                self._send(Answer(order.ticket, answer))

    def look(self) -> None:
        assert self._supply, "the first order names the camera"
        jpeg, at, seen = None, 0.0, Seen(self._activity)
        try:
            if frame := self._supply.next():
                seen = self._see(frame)
                self._supply.still = seen.activity == "still"
                jpeg, at, self._picture_at = frame.jpeg, frame.at, self._clock()
                # Only someone who aims the camera or drags a practice piece needs the frames that were passed over.
                if not seen.looked and seen.activity != "preview" and self._supply.spec != messages.FED:
                    return
        except (BrokenFrame, VisionError) as error:
            self._note(f"{error} It was skipped.")
        except StuckCamera:
            self._send(Report(self._serial, self._status()))
            raise
        self._send(Report(self._serial, self._status(), jpeg, seen.observation, seen.cards, False, seen.facing, at))

    def _see(self, frame: Frame) -> Seen:
        if frame.jpeg.startswith(START) and not is_whole(frame.jpeg):
            raise BrokenFrame("A frame from the camera was cut short.")
        seen = self._sight.feed(frame.jpeg, frame.at)
        self._activity = seen.activity
        if seen.notice:
            self._note(seen.notice)
        return seen

    def _status(self) -> EyeStatus:
        if fault := (self._supply and self._supply.fault) or self._sight.fault:
            return EyeStatus("fault", fault)
        if trouble := self._sight.trouble:
            return EyeStatus("fault", ADVICE[trouble], trouble)
        notice, since = self._notice
        if not notice or self._clock() - since > self._timing.notice:
            return EyeStatus(self._activity)
        only_broken_frames = since - self._picture_at > self._timing.stall
        return EyeStatus("fault" if only_broken_frames else self._activity, notice)

    def _note(self, notice: str) -> None:
        self._notice = (notice, self._clock())

    def _carry_out(self, order: Order) -> Reply:
        match order:
            case messages.Watch():
                self._watch(order)
            case messages.Lock() if self._supply:
                return self._supply.lock()
            case messages.Unlock() if self._supply:
                self._supply.unlock()
            case messages.Clip():
                return self._sight.clip()
            case messages.Film():
                return _film(self._sight.clip, order)
            case messages.WatchCards(places):
                self._sight.watch_cards(places)
            case messages.KnowCards(photos):
                self._send(Report(self._serial, self._status(), loading=True))
                for notice in self._sight.know_cards(photos):
                    self._note(notice)
            case messages.KnowIdol(facings):
                self._sight.know_idol(facings)
            case messages.IdolTurns(turning):
                self._sight.idol_turns(turning)
            case messages.Expect(hints):
                self._sight.expect(hints)
            case messages.LookAgain():
                self._sight.look_again()
            case messages.Overrule():
                self._sight.overrule()
            case messages.Learn():
                self._sight.learn(order.figure, order.pose, order.on_board, order.jpeg)
            case messages.BearOut(figures):
                self._sight.bear_out(figures)
            case messages.Place(corners):
                self._sight.place(corners)
        return None

    def _watch(self, order: messages.Watch) -> None:
        self._serial, self._activity, self._notice = order.serial, "starting", ("", 0.0)
        if self._supply is None or self._supply.spec != order.camera:
            if self._supply:
                self._supply.close()
            self._supply = ReconnectingCamera(order.camera, self._tray, self._timing, order.lock)
        self._supply.still = False
        self._supply.expect(order.scene)
        if order.scene:
            self._send(Report(self._serial, EyeStatus("starting"), loading=True))
        with suppress(VisionError):  # it stays on show as the sight's fault
            self._sight.watch(order.scene)
        release_memory()
        self._picture_at = self._clock()


def _film(clip: Callable[[], list[Frame]], order: messages.Film) -> Video | None:
    frames = [(frame.jpeg, frame.at) for frame in clip()]
    release_memory()  # the encoder is about to need it
    return encode_within(frames, order.focus, order.most_bytes) if len(frames) > 1 else None


def _send_clip(send: Callable[[Part | Answer], None], reel: ReplayBuffer, order: messages.Clip | messages.Film) -> None:
    """On a thread of its own, since it takes seconds, and the table must be watched meanwhile."""
    answer: Reply | Exception = None
    try:
        if isinstance(order, messages.Film):
            answer = _film(reel.clip, order)
        else:
            answer = []
            for frame in reel.clip():
                send(Part(order.ticket, frame))
    except (VideoError, OSError) as error:
        answer = error
    finally:
        send(Answer(order.ticket, answer))


def _listen(
    parent: Connection,
    orders: SimpleQueue[Order],
    tray: FedCamera,
    clip: Callable[[messages.Clip | messages.Film], None],
) -> None:
    """The pipe closes however the app ends, so this thread also takes the process down with it."""
    camera = None
    try:
        with suppress(EOFError, OSError):
            while True:
                message = parent.recv()
                if isinstance(message, Frame):
                    tray.put(message)
                    continue
                if isinstance(message, messages.Clip | messages.Film):
                    threading.Thread(target=clip, args=(message,), daemon=True).start()
                    continue
                if isinstance(message, messages.Watch) and message.camera != camera:
                    camera = message.camera
                    tray.put(None)
                orders.put(message)
    finally:
        os.killpg(0, signal.SIGKILL)  # the whole group, which includes rpicam-vid


def main() -> None:
    parent = Connection(int(sys.argv[1]))
    os.set_inheritable(parent.fileno(), False)
    limit_resources()
    share_one_heap()
    try:
        load, timing = parent.recv()
    except EOFError:
        return
    orders: SimpleQueue[Order] = SimpleQueue()
    reel = ReplayBuffer()
    tray = FedCamera(reel.add)
    sending = threading.Lock()

    def send(message: Report | Part | Answer) -> None:
        with sending:
            parent.send(message)

    threading.Thread(target=_listen, args=(parent, orders, tray, partial(_send_clip, send, reel)), daemon=True).start()
    worker = Worker(send, tray, Pipeline(None, load=load, reel=reel), timing)
    try:
        worker.obey(orders.get())
        while True:
            while not orders.empty():
                worker.obey(orders.get())
            worker.look()
    except (StuckCamera, ConnectionError):
        pass
    except Exception:
        log.exception("The camera's process failed")
    os._exit(1)  # without waiting for a thread that may be stuck in a driver


if __name__ == "__main__":
    main()
