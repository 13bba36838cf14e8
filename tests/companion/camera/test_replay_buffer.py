"""What is kept of the video, and how it is cut."""

from companion.camera.messages import Timing
from companion.camera.reconnecting import FedCamera, ReconnectingCamera
from companion.camera.replay_buffer import SECONDS, ReplayBuffer
from hardware.cameras import Frame
from tests.hardware.cameras.phone import Phone
from tests.vision.island.film import Table
from tests.waiting import until

STILL = Table().photograph()


def test_a_clip_is_cut_to_the_action():
    table, reel = Table(), ReplayBuffer()
    for tick in range(50):
        table.marble = (200 + 25 * (tick - 20), 250) if 20 <= tick <= 28 else None
        reel.add(Frame(table.photograph(), tick / 10))
    ticks = [round(frame.at * 10) for frame in reel.clip()]
    assert ticks == list(range(ticks[0], ticks[-1] + 1))
    assert 13 <= ticks[0] < 20
    assert 28 < ticks[-1] <= 35


def test_only_the_last_seconds_and_whole_pictures_are_kept():
    reel = ReplayBuffer()
    assert reel.clip() == []
    for second in range(20):
        reel.add(Frame(STILL, second))
    reel.add(Frame(STILL[:3000], 19.5))
    assert [frame.at for frame in reel.clip()] == list(range(19 - int(SECONDS), 20))


def test_the_oldest_frames_go_when_memory_is_short():
    reel = ReplayBuffer(most_bytes=3 * len(STILL) + 10)
    for tick in range(9):
        reel.add(Frame(STILL, tick / 4))
    assert [frame.at for frame in reel.clip()] == [1.5, 1.75, 2]


def test_frames_that_nobody_takes_are_filmed():
    filmed = []
    with Phone(STILL) as phone:
        supply = ReconnectingCamera(phone.url, FedCamera(filmed.append), Timing(first_frame=600))
        until(supply.next)
        taken = len(filmed)
        until(lambda: len(filmed) >= taken + 3)
        supply.close()
    assert {frame.jpeg for frame in filmed} == {STILL}
