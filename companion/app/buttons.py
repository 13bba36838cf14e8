"""What the rig's buttons do to the game, and what its light shows of it."""

import queue
import threading
from collections.abc import Callable

from companion.app.notices import PLAY_FAULT
from companion.app.station import Station
from companion.games.errors import Illegal, Malformed
from companion.games.game import Json
from companion.match.log import StorageError
from companion.referee.play import Play
from companion.storage.settings import Settings
from companion.system.pairing import Pairing
from hardware.panel import Gpio, Panel, PanelError, Press, Signal, load_gpio

_LOOK_SECONDS = 0.1
_NOTICE_SECONDS = 8
_BY_ACTIVITY: dict[str, Signal] = {"still": "watching", "moving": "watching", "hand": "hand"}


def confirm(play: Play) -> None:
    """Gives the likeliest answer to an open question. With none open, play moves on."""
    if play.card_question and play.card_question.options:
        play.answer_card(play.card_number, 0)
    elif play.question and play.question.options:
        play.answer(play.question_number, 0)
    else:
        play.act(_onwards(play.match.game.view(play.match.state)))


def _onwards(view: Json) -> list[Json]:
    if view["phase"] == "setup":
        return [{"type": "begin"}]
    if view["phase"] != "playing":
        raise Malformed("The last turn is over. Go on from the tablet.")
    return list(view["draws"][0]["actions"]) if view.get("draws") else [{"type": "end_turn"}]


class Buttons:
    """Does nothing on a machine without GPIO."""

    def __init__(self, station: Station, pairing: Pairing, gpio: Gpio | None = None) -> None:
        self.panel: Panel | None = None
        self.fault = ""
        self.on_trial: Callable[[Press], None] | None = None  # while set, it gets the presses and the light
        self._station, self._pairing = station, pairing
        self._presses: queue.SimpleQueue[Press | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="buttons", daemon=True)
        try:
            if (pins := Settings.load(station.data).pins) and (gpio := gpio or load_gpio()):
                self.panel = Panel(gpio, pins, self._pressed)
                self.panel.start()
                self._thread.start()
        except PanelError as error:
            self.fault = str(error)
            station.notice_board.post("panel", f"The rig's buttons are off. {error}", 120)

    def close(self) -> None:
        if self.panel:
            self._presses.put(None)
            self._thread.join()
            self.panel.close()

    def _pressed(self, press: Press) -> None:
        """Stop waits neither for the finger to lift nor for the station's lock."""
        idol, on_trial = self._station.idol, self.on_trial
        if press == Press("stop", "down") and (not on_trial or idol.status.state == "turning"):
            idol.stop()
        (on_trial or self._presses.put)(press)

    def _run(self) -> None:
        assert self.panel
        while not self.panel.fault:
            if not self.on_trial:
                self.panel.show(self._signal())
            try:
                press = self._presses.get(timeout=_LOOK_SECONDS)
            except queue.Empty:
                continue
            if press is None:
                return
            self._obey(press)
        self._station.notice_board.post("panel", self.panel.fault)

    def _obey(self, press: Press) -> None:
        try:
            if press == Press("next", "hold"):
                self._pairing.open_by_button()
            elif press.kind == "tap" and press.button != "stop":
                with self._station.session.playing() as play:
                    confirm(play) if press.button == "next" else play.undo()
        except (Illegal, Malformed, StorageError) as error:
            self._station.notice_board.post("button", f"{press.button.title()} button: {error}", _NOTICE_SECONDS)

    def _signal(self) -> Signal:
        station = self._station
        if self._pairing.button_open:
            return "pairing"
        with station.session.lock:
            play, activity, idol = station.session.play, station.eye.status.activity, station.idol.status.state
            asks = play and (play.question or play.card_question)
        if activity == "fault" or idol == "fault" or station.notice_board.text(PLAY_FAULT):
            return "fault"
        return "question" if asks or (play and idol == "asking") else _BY_ACTIVITY.get(activity, "off")
