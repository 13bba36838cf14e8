"""Vul-Kar's own turning, filmed on the practice table, is no hand and no move."""

import cv2
import numpy as np

from companion.camera.pipeline import Pipeline
from companion.catalog import find_entry
from companion.practice.island import layout
from companion.practice.island.table import PracticeTable, write_scene
from companion.practice.video import FRAMES_A_SECOND

RADIUS = 60


class Turntable(PracticeTable):
    """The drawn idol hardly changes as he turns, so all that is within his reach is turned with him."""

    degrees = 0

    def draw(self):
        picture = super().draw()
        spin = cv2.getRotationMatrix2D(layout.VULKAR, self.degrees, 1)
        within = cv2.circle(np.zeros(picture.shape[:2], np.uint8), tuple(map(round, layout.VULKAR)), RADIUS, 1, -1)
        return cv2.copyTo(cv2.warpAffine(picture, spin, picture.shape[1::-1]), within, picture)


def test_his_turning_is_not_read_as_play(rig, tmp_path):
    station = rig().station
    station.session.start("curse", find_entry("curse").practice.setup(4), with_map=False)
    station.session.play.act([{"type": "begin"}])
    write_scene(tmp_path / "scene")
    sight, table = Pipeline(tmp_path / "scene"), Turntable()
    stood = dict(zip(layout.FIGURES, ("shore2", "peak1", "peak16", "peak18"), strict=True))
    for colour, space in stood.items():
        table.stand(colour, space)
    angles = [0] * 15 + [*range(0, 60, 8)] + [60] * 12 + [*range(60, -240, -15)] + [-240] * 12
    activities, read = set(), []
    for frame, table.degrees in enumerate(angles):
        seen = sight.feed(table.photograph(frame / FRAMES_A_SECOND), frame / FRAMES_A_SECOND)
        activities.add(seen.activity)
        read += [seen.observation] if seen.observation else []
    assert (activities, len(read) >= 3) == ({"still", "moving"}, True)
    for observation in read:
        assert {colour: (each.space, each.pose, each.sure) for colour, each in observation.figures.items()} == {
            colour: (space, "standing", True) for colour, space in stood.items()
        }
        station.session.play.see(observation)
        assert (len(station.session.play.match.done), station.session.play.question) == (1, None)
