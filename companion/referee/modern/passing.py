"""Takes a look apart, where the video showed the figures between the look before and this one."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee.island.changes import UNSEEN, AcceptedView, Meanwhile, same
from vision.island.observation import Observation


def toppled(seen: Observation, meanwhile: Meanwhile) -> set[str]:
    """The figures that stood, then lay, and stand again. They may have lain at the last look too."""
    stood: set[str] = set()
    fell: set[str] = set()
    for moment in meanwhile.passing:
        fell |= {colour for colour in stood & set(moment.figures) if moment.figures[colour].pose == "fallen"}
        stood |= {colour for colour, then in moment.figures.items() if then.pose == "standing"}
    return {colour for colour in fell if seen.figures.get(colour, UNSEEN).pose == "standing"}


def parts(accepted: AcceptedView, seen: Observation, meanwhile: Meanwhile) -> Iterator[tuple[Observation, Meanwhile]]:
    """The moments that the look itself no longer shows: a move before a fall, and a fall before a move."""
    known, step = dict(accepted.figures), meanwhile.gestures.step
    for moment in meanwhile.passing:
        news = {}
        for colour, then in moment.figures.items():
            before, now = known.get(colour, UNSEEN), seen.figures.get(colour)
            if now is None or same(before, then, step):
                continue
            # A figure that is stood up again where it stood is left to the look, which has it as toppled.
            moved_on = then.pose == "fallen" and now.pose == "standing" and not same(before, now, step)
            if moved_on or (then.pose == "standing" and then.space):
                news[colour] = then
        if news:
            known |= news
            ends = {colour: then.on_board for colour, then in news.items() if then.space and then.on_board}
            gestures = replace(meanwhile.gestures.until(moment.at), ends=ends)
            yield Observation(figures=news), Meanwhile(meanwhile.first_turn, bool(gestures.rolls), gestures=gestures)
