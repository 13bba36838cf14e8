"""Makes sense of where the camera sees Vul-Kar face: a hand's turn, a slipped clutch, or nothing new."""

from collections.abc import Callable

from companion.vulkar.facings import in_words
from companion.vulkar.idol import Idol

_ASKEW = 0.75  # notches between where he is seen and where the servo has put him
_MOST_SLIPS = 3  # in a row
_STEPS = 4  # of a notch, in the search for a facing that the camera knows
_SLIPPED = "Vul-Kar's clutch slipped, so he was turned back."
_KEEPS_SLIPPING = "Vul-Kar keeps slipping. Turn him until he clicks into place, and check his clutch."
_UNSEEN = "The camera cannot see which way Vul-Kar faces."


def _apart(one: float, other: float, count: int) -> float:
    """Clockwise from the other to the one, by the shorter way."""
    return (one - other + count / 2) % count - count / 2


class Witness:
    """Takes the facing of each reading of the island. Not thread-safe.

    `on_turn` is told by how many notches a hand has left him from the game's facing, and the game then follows.
    """

    def __init__(self, idol: Idol, count: int, on_turn: Callable[[int], None], on_slip: Callable[[str], None]) -> None:
        self._idol, self._count, self._on_turn, self._on_slip = idol, count, on_turn, on_slip
        self._last: int | None = None  # the last facing that was sure
        self._moves = idol.moves  # the servo's count of moves at that time
        self._doubted: tuple[int | None, int] | None = None  # a reading that waits for a second look, and its `moves`
        self._slips = self._searched = 0

    def see(self, facing: int | None, since: float) -> bool:
        """The table has been still from the monotonic time `since`. Gives True if it wants another look."""
        idol = self._idol
        if not idol.at_rest_since(since):
            return True
        driven = idol.facings == self._count and idol.driven_to is not None
        again = self._unseen(driven) if facing is None else self._seen(facing, driven)
        self._doubted = (facing, idol.moves) if again else None
        self.advise()
        return again

    def advise(self) -> None:
        """Call it when the game's facing may have changed, too."""
        idol, last, wanted = self._idol, self._last, self._idol.wanted(self._count)
        advice = ""
        if self._slips > _MOST_SLIPS:
            advice = _KEEPS_SLIPPING
        elif self._searched >= _STEPS:
            advice = _UNSEEN
        elif idol.status.state in ("none", "untaught") and last is not None and wanted is not None:
            notches = round(_apart(wanted, last, self._count))
            if notches:
                way = "clockwise" if notches > 0 else "anticlockwise"
                advice = f"Turn Vul-Kar {abs(notches)} {'notches' if abs(notches) > 1 else 'notch'} {way}."
        idol.note(None if last is None or idol.moves != self._moves else in_words(last, self._count), advice)

    def _seen(self, facing: int, driven: bool) -> bool:
        idol, count = self._idol, self._count
        by_hand = self._last not in (None, facing) and idol.moves == self._moves
        askew = abs(_apart(facing, (idol.driven_to or 0) * count / 360, count)) if driven else 0
        slipped = not by_hand and (askew > _ASKEW or 0 < self._searched < _STEPS)
        if slipped and self._doubted != (facing, idol.moves):
            return True  # a video that trails the servo shows him where he was
        self._last, self._moves, self._searched = facing, idol.moves, 0
        self._slips = self._slips + 1 if slipped else 0
        wanted = idol.wanted(count)
        if by_hand and wanted is not None and (notches := round(_apart(facing, wanted, count))):
            self._on_turn(notches)
        if driven and (by_hand or slipped) and self._slips <= _MOST_SLIPS:
            idol.seen_facing(facing)
            if slipped:
                self._on_slip(_SLIPPED)
        elif driven and idol.status.state == "asking":
            idol.was_not_touched()
        return False

    def _unseen(self, driven: bool) -> bool:
        """If his own move has left him in no notch that the camera knows, he is turned on in small steps."""
        idol, wanted = self._idol, self._idol.wanted(self._count)
        free_aim = wanted is None or abs(_apart(wanted, 0, 1)) > 0.01
        moved = self._last is not None and idol.moves != self._moves
        if not driven or not moved or free_aim or self._searched >= _STEPS or idol.status.state != "ready":
            return False
        if self._doubted != (None, idol.moves):
            return True
        self._searched += 1
        step = 360 / self._count / _STEPS
        idol.nudge(step if self._searched < _STEPS else -step * (_STEPS - 1))  # the last takes the others back
        return False
