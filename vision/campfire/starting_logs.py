"""Finds the starting logs. They touch and look alike, so they are fitted together and not one by one."""

from collections.abc import Sequence

import numpy as np

from vision.campfire import boxes, windows
from vision.campfire.aligned_frame import FireFrame
from vision.campfire.boxes import LOG, TALL, TURN, X, Y, Z
from vision.campfire.calibration import FireCalibration
from vision.campfire.camera_pose import card_corners
from vision.campfire.depth import ON_TABLE, rarity
from vision.campfire.evidence import Evidence, climb
from vision.campfire.model import Piece, rows_of
from vision.campfire.search import flat_moves
from vision.images import Image

STARTING_LOGS = 3
_BEAM = 6
_NEAT = 1.5  # in the units of a score
_STRICT = 4  # nothing can be hidden under three logs, so a log without support or room is far less likely


def _neatness(rows: Image, others: Image) -> Image:
    """A bonus for a log that lies parallel to another with their ends level, as players lay them."""
    turn = others[:, TURN]
    along = (rows[:, X, None] - others[:, X]) * np.cos(turn) + (rows[:, Y, None] - others[:, Y]) * np.sin(turn)
    off = (np.sin(rows[:, TURN, None] - turn) / 0.1) ** 2 + (along / others[:, TALL] / 0.3) ** 2
    return np.asarray((_NEAT / (1 + off) * (rows[:, Z, None] == others[:, Z])).max(1, initial=0))


def _beside(logs: Sequence[Piece]) -> Image:
    """Logs laid parallel to these, from touching to a few widths away."""
    widths = np.arange(1, 3.6, 0.15)
    shares = np.column_stack([np.zeros(2 * len(widths)), np.concatenate([widths, -widths])])
    rows = np.repeat(rows_of(logs), len(shares), 0)
    rows[:, :2] = boxes.spots(rows_of(logs), shares).reshape(-1, 2)
    return rows


class _Laying:
    def __init__(self, site: FireCalibration, view: FireFrame) -> None:
        self._site, self._view = site, view
        reach = card_corners((0.8 * site.length,) * 2)
        hearth = view.camera.project(np.array([(x, y, z) for x, y in reach for z in (0, 2 * site.side)]))
        self._window = windows.around(hearth[:, :2], 0, site.shape)

    def evidence(self, logs: Sequence[Piece]) -> Evidence:
        return Evidence(self._view, self._site.side, [(LOG, log.sprite) for log in logs], None, self._window)

    def piece(self, row: Image) -> Piece:
        return Piece(row, boxes.sprite(row, self._view.camera, self._site.shape))

    def fit(self, rows: Image, others: Sequence[Piece], count: int) -> list[Piece]:
        """The best few of some rough logs, each unlike the others, fitted among those that are there."""
        evidence, site, camera = self.evidence(others), self._site, self._view.camera

        def score(tried: Image, rough: bool = False) -> Image:
            crowding = (rarity(tried, rows_of(others), site.side) - ON_TABLE) * (tried[:, Z] == 0) * _STRICT
            return np.asarray(evidence.score(tried, rough) - crowding + _neatness(tried, rows_of(others)))

        scores, chosen = score(rows, rough=True), []
        for _ in range(min(count, len(rows))):
            chosen.append(best := rows[scores.argmax()])
            near = np.linalg.norm(rows[:, :3] - best[:3], axis=1) < 0.5 * site.side
            scores[near & (np.abs(np.sin(rows[:, TURN] - best[TURN])) < 0.3)] = -np.inf
        fitted, _ = climb(np.array(chosen), score, lambda tried: flat_moves(tried, camera), (1.5, 1, 0.6, 0.3))
        return [self.piece(row) for row in fitted]

    def polished(self, logs: Sequence[Piece], layers: Sequence[Image]) -> list[Piece]:
        """Each log in turn is fitted again among the others, where it is or anywhere in these layers."""
        best = list(logs)
        for index in range(len(best)):
            others = best[:index] + best[index + 1 :]
            choices = [best[index].row[None]]
            if layers:
                choices += [*layers, _beside([log for log in others if log.row[Z] == 0])]
            fits = [log for rough in choices if len(rough) for log in self.fit(rough, others, 1)]
            best = max(([*others[:index], log, *others[index:]] for log in fits), key=self.total)
        return best

    def total(self, logs: Sequence[Piece]) -> float:
        """Nearest first, so that each counts only for what is seen of it."""
        eye = self._view.camera.eye
        order = sorted(logs, key=lambda log: (-log.row[Z], np.hypot(*(log.row[:2] - eye[:2]))))
        total = 0.0
        for index, log in enumerate(order):
            total += float(self.evidence(order[:index]).score(log.row[None])[0])
            total += float(_neatness(log.row[None], rows_of(order[:index]))[0])
            if len(logs) == STARTING_LOGS:
                others = rows_of([other for other in logs if other is not log])
                total -= _STRICT * max(float(rarity(log.row[None], others, self._site.side)[0]) - ON_TABLE, 0)
        return total


def explained(site: FireCalibration, view: FireFrame, logs: Sequence[Piece]) -> float:
    """The score of some logs together."""
    return _Laying(site, view).total(logs)


def starting_logs(site: FireCalibration, view: FireFrame) -> tuple[list[Piece], float]:
    """The three logs that best explain the middle of the card, on it or on each other, and their score."""
    laying, shape = _Laying(site, view), site.shapes[LOG]
    reach = np.arange(-0.22 * site.length, 0.22 * site.length, site.side / 3)
    grid = np.meshgrid(reach, reach, (0, shape[TALL]), np.radians(np.arange(0, 180, 10)))
    rows = np.tile(shape, (grid[0].size, 1))
    rows[:, [X, Y, Z, TURN]] = np.stack([axis.ravel() for axis in grid], 1)
    rows = rows[np.argsort(-laying.evidence([]).score(rows, rough=True))[:1500]]
    layers = [layer for layer in (rows[rows[:, Z] == 0], rows[rows[:, Z] > 0]) if len(layer)]
    beam: list[list[Piece]] = [[]]
    for _ in range(STARTING_LOGS):
        grown = [
            [*logs, log]
            for logs in beam
            for rough in (*layers, _beside([log for log in logs if log.row[Z] == 0]))
            if len(rough)
            for log in laying.fit(rough, logs, 2 if logs else 4)
        ]
        # The same logs are found in every order, and would fill the beam.
        distinct = {tuple(np.rint(rows_of(logs)[:, :3].sum(0) / site.side * 3)): logs for logs in grown}
        ranked = sorted(distinct.values(), key=laying.total, reverse=True)
        flat = [logs for logs in ranked if not rows_of(logs)[:, Z].any()]
        beam = ranked[:_BEAM] + [logs for logs in flat[:2] if logs not in ranked[:_BEAM]]
    best = max((laying.polished(logs, layers) for logs in beam[:3] + beam[_BEAM:]), key=laying.total)
    return best, laying.total(best)


def relaid(site: FireCalibration, view: FireFrame, logs: Sequence[Piece]) -> tuple[list[Piece], float]:
    """As `starting_logs`, but quick, for logs that lie much as these did."""
    laying = _Laying(site, view)
    best = laying.polished(laying.polished(logs, []), [])
    return best, laying.total(best)
