"""Vul-Kar as the app uses him: he follows the game, is taught his facings, and is told where he really faces."""

import time
from dataclasses import replace

from companion.games.errors import Malformed
from companion.vulkar.pulse_map import Facing
from companion.vulkar.steering import IdolStatus, Steering
from companion.vulkar.teaching import Teaching

__all__ = ["Idol", "IdolStatus"]


class Idol(Steering):
    """Adds to `Steering` the lesson, and what people and the camera say of his facing. Thread-safe."""

    @property
    def driven_to(self) -> float | None:
        """Degrees clockwise from the helipad at which the servo has put him. None unless it is in charge of him."""
        with self._news:
            position = self.link.position if self.link and self.can_turn else None
            return self._bearing.degrees_for(position) if position and self._bearing.pulses else None

    def wanted(self, count: int) -> float | None:
        """The game's facing, in notches of which `count` make the circle."""
        return self._bearing.wanted_notches(count)

    def at_rest_since(self, when: float) -> bool:
        """Whether the servo has stood still from that monotonic time on."""
        with self._news:
            return self._rested_at <= when and not self._moving and self._state()[0] != "turning"

    def note(self, seen: str | None, advice: str) -> None:
        """What the camera makes of him, for the status."""
        self._noted = seen, advice

    def seen_facing(self, notches: int) -> None:
        """The camera sees him face this way. A servo is far stiffer than its clutch, so it has stayed where it was."""
        with self._steering():
            if self.link and self.link.position:
                self._bearing.slipped_to(("notches", notches), self.link.position)
                self.was_not_touched()

    def nudge(self, degrees: float) -> None:
        """Shifts all his facings clockwise."""
        with self._steering():
            self._bearing.slip = (self._bearing.slip - degrees) % 360

    def faces(self, notches: int | None = None, slipped: bool = False) -> None:
        """A hand has turned him to here, or with None to the game's facing. The servo came along unless he slipped."""
        with self._steering():
            bearing = self._bearing
            if not self.link or not bearing.pulses:
                raise Malformed(self.status.message)
            if self.link.progress.moving:
                raise Malformed("Vul-Kar is turning. Say where he faces once he stands still.")
            facing: Facing = bearing.wanted if notches is None and bearing.wanted else ("notches", notches or 0)
            if slipped and self.link.position:
                bearing.slipped_to(facing, self.link.position)
            else:
                self.link.place(bearing.pulse_for(facing))
            self.lesson = replace(self.lesson, pulse=None)
            self.was_not_touched()

    def was_not_touched(self) -> None:
        with self._steering():
            self._unsure, self._in_touch = False, time.monotonic()

    def jog(self, microseconds: int) -> None:
        """Turns him a little from where he is, whatever was taught before."""
        with self._steering():
            if not self.link or not self.can_turn:
                raise Malformed(self.status.message)
            self.lesson, self._unsure = self.lesson.jogged(microseconds, self.link.position), False

    def mark(self) -> None:
        """He now faces the helipad, if this is the first mark, or else the next notch clockwise."""
        with self._news:
            if self.lesson.pulse is None:
                self.jog(0)
            self.lesson = self.lesson.marked()

    def unmark(self) -> None:
        with self._news:
            self.lesson = replace(self.lesson, marks=self.lesson.marks[:-1])

    def save_lesson(self) -> None:
        with self._steering():
            pulses = self.lesson.finished()
            try:
                self._files.save_facings(pulses)
            except OSError as error:
                raise Malformed(f"The facings could not be saved: {error.strerror}.") from error
            self._bearing, self.lesson = replace(self._bearing, taught=pulses, fault="", slip=0), Teaching()

    def drop_lesson(self) -> None:
        with self._news:
            self.stop_jogging()
            self.lesson = Teaching()

    def stop_jogging(self) -> None:
        """He goes back to the game's facing, or with no game to the helipad. Marks that are not saved yet are kept."""
        with self._steering():
            if self.lesson.pulse and self._bearing.wanted is None:
                self._bearing.wanted = ("notches", 0)
            self.lesson = replace(self.lesson, pulse=None)
