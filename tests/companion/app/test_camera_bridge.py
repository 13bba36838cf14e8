"""What must go on while the match's lock is held."""

import threading
from contextlib import closing
from dataclasses import replace

from companion.app.station import Station
from companion.camera import FED
from companion.camera.process import Process
from tests.waiting import until


def test_a_hand_holds_the_servo_while_the_referee_waits_for_the_lock(tmp_path, monkeypatch):
    receive, hand, holds, waiting = Process.receive, threading.Event(), [], threading.Event()

    def with_a_hand(process, patience):
        report = receive(process, patience)
        return replace(report, status=replace(report.status, activity="hand")) if report and hand.is_set() else report

    def wait_for_the_lock():
        waiting.set()
        with station.session.lock:
            pass

    monkeypatch.setattr(Process, "receive", with_a_hand)
    with closing(Station(tmp_path, FED)) as station:
        monkeypatch.setattr(station.idol, "hold", holds.append)
        with station.session.lock:
            with station.eye._news:
                station.eye._untold.append(wait_for_the_lock)
                station.eye._news.notify_all()
            assert waiting.wait(10)
            hand.set()
            assert until(lambda: True in holds)
