"""The small network that judges a patch of the board: is a figure of this colour here, and does it stand?"""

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
CHANNELS = 12
CODE = 32  # numbers in which a figure's appearance is described


def features(seen: Image, bare: Image, colours: Image, tilts: Image) -> Image:
    """The network's input, from patches (n, 3, PATCH, PATCH) of the frame and of the empty board."""
    out = np.empty((len(seen), CHANNELS, PATCH, PATCH), np.float32)
    wanted = log_colour(colours)[:, :, None, None]
    now, before = (log_colour(p.reshape(-1, PATCH)).reshape(p.shape) - wanted for p in (seen, bare))
    out[:, 0:3] = seen * np.float32(1 / 64) - 2
    out[:, 3:6] = (now - before) * 2
    out[:, 6:9] = now * 1.5
    out[:, 9] = 3 / (1 + unlikeness(now[:, 0], now[:, 1], now[:, 2]))
    out[:, 10] = 3 / (1 + unlikeness(before[:, 0], before[:, 1], before[:, 2]))
    out[:, 11] = 2 * tilts[:, None, None]
    return out


@dataclass(frozen=True)
class Verdicts:
    """One row for each patch. Places are in patch pixels from the patch's centre."""

    odds: Image  # logits of nothing, standing and fallen
    middle: Image
    foot: Image
    size: Image  # the base's width over BASE
    mask: Image  # the figure's pixels, from 0 to 1


class Network:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        try:
            self._net = cv2.dnn.readNetFromONNX(str(weights))
        except cv2.error as error:
            raise VisionError(f"Cannot load {weights}. Install Emberwatch again.") from error

    def judge(self, seen: Image, bare: Image, colours: Image, tilts: Image) -> Verdicts:
        """Patches are (n, PATCH, PATCH, 3), turned so that up is up; a tilt is the sine of the view's slant."""
        seen, bare = (np.ascontiguousarray(p.transpose(0, 3, 1, 2)) for p in (seen, bare))
        self._net.setInput(features(seen, bare, colours, tilts))
        facts, cells = self._net.forward(["facts", "mask"])
        facts = facts.reshape(len(seen), -1)
        # Each cell of the coarse map holds a 2x2 block of the mask.
        mask = (
            cells.reshape(-1, 2, 2, PATCH // 4, PATCH // 4).transpose(0, 3, 1, 4, 2).reshape(-1, PATCH // 2, PATCH // 2)
        )
        mask = (0.5 + 0.5 * np.tanh(mask / 2)).repeat(2, 1).repeat(2, 2)
        return Verdicts(
            facts[:, :3].copy(), facts[:, 3:5] * REACH, facts[:, 5:7] * REACH, np.exp(facts[:, 7] / 3), mask
        )
