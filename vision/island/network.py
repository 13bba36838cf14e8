"""The small network that judges a patch of the board: is this figure here, and does it stand?"""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.colours import log_colour, unlikeness
from vision.errors import VisionError
from vision.images import Image

WEIGHTS = Path(__file__).with_name("figures.onnx")
PATCH = 48  # pixels a side
BASE = 18  # pixels across a figure's base in a patch
REACH = 10.0  # pixels in one unit of the network's offsets
UNKNOWN_TILT = -0.5
CHANNELS = 16
_BATCH = 6  # patches at a time: more are no quicker, and OpenCV keeps the memory of its largest batch
CODE = 32  # numbers in which the network describes a figure's appearance


def features(seen: Image, bare: Image, colours: Image, tilts: Image) -> Image:
    """The network's input, from patches (n, 3, PATCH, PATCH) of the frame and of the empty board.

    `colours` has two BGR rows for each patch, or one for a plain figure.
    """
    out = np.empty((len(seen), CHANNELS, PATCH, PATCH), np.float32)
    wanted = log_colour(colours).reshape(len(seen), -1, 3, 1, 1)
    now, before = (log_colour(p.reshape(-1, PATCH)).reshape(p.shape) for p in (seen, bare))
    change = now - before
    out[:, 0:3] = seen * np.float32(1 / 64) - 2
    out[:, 3:6] = change * 2
    out[:, 6:9] = (now - wanted.mean(1)) * 1.5
    out[:, 9] = 3 / (1 + unlikeness(change[:, 0], change[:, 1], change[:, 2]))
    for channel, (picture, which) in enumerate([(now, 0), (now, -1), (before, 0), (before, -1)], 10):
        off = picture - wanted[:, which]
        out[:, channel] = 3 / (1 + 0.6 * unlikeness(off[:, 0], off[:, 1], off[:, 2]))
    out[:, 14] = 2 * tilts[:, None, None]
    out[:, 15] = 3 / (1 + unlikeness(*(wanted[:, 0] - wanted[:, -1]).transpose(1, 0, 2, 3)))
    return out


@dataclass(frozen=True)
class Verdicts:
    """One row for each patch. Places are in patch pixels from the patch's centre."""

    odds: Image  # logits of nothing, standing and fallen
    middle: Image
    foot: Image
    size: Image  # the base's width over BASE
    mask: Image  # the figure's pixels, from 0 to 1
    code: Image | None = None  # what the thing looks like, for use as an example


class Network:
    """Runs figures.onnx with OpenCV."""

    def __init__(self, weights: Path = WEIGHTS) -> None:
        try:
            self._net = cv2.dnn.readNetFromONNX(str(weights))
        except cv2.error as error:
            raise VisionError(f"Cannot load {weights}. Install Emberwatch again.") from error

    def judge(self, seen: Image, bare: Image, colours: Image, tilts: Image, examples: Image | None = None) -> Verdicts:
        """Patches are (n, PATCH, PATCH, 3), turned so that up is up; a tilt is the sine of the view's slant.

        `examples` has the mean code of the wanted figure's standing photos for each patch, or zeros.
        """
        seen, bare = (np.ascontiguousarray(p.transpose(0, 3, 1, 2)) for p in (seen, bare))
        shown = np.zeros((len(seen), CODE)) if examples is None else examples
        parts = (slice(start, start + _BATCH) for start in range(0, len(seen), _BATCH))
        said = [self._run(features(seen[part], bare[part], colours[part], tilts[part]), shown[part]) for part in parts]
        facts, cells, code = (np.concatenate(each) for each in zip(*said, strict=True))
        facts = facts.reshape(len(seen), -1)
        # Each cell of the coarse map holds a 2x2 block of the mask.
        mask = (
            cells.reshape(-1, 2, 2, PATCH // 4, PATCH // 4).transpose(0, 3, 1, 4, 2).reshape(-1, PATCH // 2, PATCH // 2)
        )
        mask = (0.5 + 0.5 * np.tanh(mask / 2)).repeat(2, 1).repeat(2, 2)
        return Verdicts(
            odds=facts[:, :3],
            middle=facts[:, 3:5] * REACH,
            foot=facts[:, 5:7] * REACH,
            size=np.exp(facts[:, 7] / 3),
            mask=mask,
            code=code.reshape(-1, CODE),
        )

    def _run(self, patches: Image, examples: Image) -> list[Image]:
        self._net.setInput(patches, "patches")
        self._net.setInput(examples.astype(np.float32).reshape(-1, CODE, 1, 1), "examples")
        return [output.copy() for output in self._net.forward(["facts", "mask", "code"])]  # it reuses its buffers
