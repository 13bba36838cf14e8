"""Trains the figure network (needs torch and onnx): python -m vision.training.train OUT.onnx STEPS DATA.npz...

OUT.pt is written beside it as it goes, and a run that was cut short carries on from that file. So does a
finished run that is given more steps, which it may take on other data.
"""

import sys
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from vision.images import Image
from vision.island.network import features
from vision.training.model import Figures, save
from vision.training.patches import VIEWS

EPISODES = 12  # in a step
BATCH = EPISODES * VIEWS
_RATE, _WARM_UP, _COOLING = 4e-3, 60, 0.7  # the rate falls to nothing over this share of the steps
_CHECKPOINT = 500  # steps
_NAMES = ("seen", "bare", "mask", "rows", "colours")
Data = list[dict[str, Image]]


def batch(data: Data, rng: Generator) -> tuple[Tensor, Tensor, Tensor]:
    """Whole episodes, some mirrored and some in other colours: the inputs, the masks and the rows."""
    shards = [data[index] for index in rng.integers(len(data), size=EPISODES)]
    chosen = [(shard, rng.integers(len(shard["rows"]))) for shard in shards]
    seen, bare, mask, rows, colours = (np.concatenate([shard[name][i] for shard, i in chosen]) for name in _NAMES)
    colours = colours.reshape(EPISODES, 2, 3).repeat(VIEWS, 0)
    flipped = rng.random(BATCH) < 0.5
    for pictures in (seen, bare, mask):
        pictures[flipped] = pictures[flipped, ..., ::-1]
    rows[flipped, 2:5:2] *= -1
    for some in (slice(0, BATCH // 3), slice(BATCH // 3, BATCH // 2)):
        order = rng.permutation(3)
        seen[some], bare[some], colours[some] = seen[some][:, order], bare[some][:, order], colours[some][..., order]
    colours[::2] = colours[::2, ::-1]
    colours *= np.exp(rng.normal(0, 0.05, (BATCH, 2, 1)) + rng.normal(0, 0.02, (BATCH, 2, 3))).astype("f4")
    inputs = torch.from_numpy(features(seen, bare, colours, rows[:, 0]))
    cells = functional.pixel_unshuffle(torch.from_numpy(mask)[:, None] / 255, 2)
    return inputs.to(torch.bfloat16, memory_format=torch.channels_last), cells, torch.from_numpy(rows[:, 1:])


def _examples(code: Tensor, pose: Tensor) -> Tensor:
    """For each patch, the mean code of the set-up photo and of some other standing patches, but never its own."""
    chosen = (torch.rand(EPISODES, VIEWS, VIEWS) < 0.3) & (pose.view(EPISODES, 1, VIEWS) == 1)
    chosen[:, :, 0] = True
    chosen &= ~torch.eye(VIEWS, dtype=torch.bool) & (torch.rand(EPISODES, VIEWS, 1) > 0.1)
    weights = chosen / chosen.sum(2, keepdim=True).clamp(min=1)
    return (weights @ code.view(EPISODES, VIEWS, -1)).view(code.shape)


def losses(facts: Tensor, mask: Tensor, cells: Tensor, rows: Tensor) -> Tensor:
    pose = rows[:, 0].long()
    known = torch.stack([pose > 0, pose > 0, pose == 1, pose == 1, pose > 0], 1)
    places = functional.smooth_l1_loss(facts[:, 3:], rows[:, 1:], reduction="none", beta=0.15)
    return torch.stack(
        [
            functional.cross_entropy(facts[:, :3], pose),
            3 * (places * known).mean(),
            4 * functional.binary_cross_entropy_with_logits(mask, cells),
        ]
    )


class _Optimiser:
    """Muon for the hidden layers, since it learns more from each patch than Adam; Adam for the rest."""

    def __init__(self, net: Figures) -> None:
        self._hidden = [p for p in net.parameters() if p.ndim == 4 and min(p.shape[:2]) > 8]
        self._matrices = [p.detach().permute(0, 2, 3, 1).view(len(p), -1) for p in self._hidden]  # Muon takes no other
        rest = [p for p in net.parameters() if not any(p is hidden for hidden in self._hidden)]
        self.parts = [
            torch.optim.Muon(self._matrices, weight_decay=0.05, ns_steps=4, adjust_lr_fn="match_rms_adamw"),
            torch.optim.AdamW(rest, weight_decay=0, fused=True),
        ]

    def step(self, rate: float) -> None:
        for matrix, weight in zip(self._matrices, self._hidden, strict=True):
            matrix.grad = weight.grad.permute(0, 2, 3, 1).reshape(matrix.shape)
        for part in self.parts:
            part.param_groups[0]["lr"] = rate
            part.step()


def _step(net: Figures, data: Data, number: int) -> list[float]:
    """Leaves the gradients in the network. Returns the losses and the accuracy."""
    torch.manual_seed(number)
    inputs, cells, rows = batch(data, np.random.default_rng(number))
    with torch.autocast("cpu", torch.bfloat16):
        whole, mask, code = net.describe(inputs)
        facts = net.judge(whole, code, _examples(code, rows[:, 0])).float().flatten(1)
    parts = losses(facts, mask.float(), cells, rows)
    net.zero_grad()
    parts.sum().backward()
    return [*parts.tolist(), (facts[:, :3].argmax(1) == rows[:, 0]).float().mean().item()]


def main(out: str | Path, steps: int | str, *files: str | Path) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    out, steps, done = Path(out), int(steps), 0
    data = [dict(np.load(file)) for file in files]
    torch.manual_seed(0)
    net = Figures().to(memory_format=torch.channels_last)
    optimiser = _Optimiser(net)
    parts, checkpoint = [net, *optimiser.parts], out.with_suffix(".pt")
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    recent = []
    for step in range(done + 1, steps + 1):
        recent.append(_step(net, data, step))
        optimiser.step(_RATE * min(1, step / _WARM_UP, (steps + 1 - step) / (_COOLING * steps)))
        if step % _CHECKPOINT == 0 or step == steps:
            figures = np.mean(recent, 0).round(3)
            print(f"{step}, {time.process_time():.0f} s. Class, places, mask, accuracy: {figures}", flush=True)
            recent.clear()
            torch.save((step, [part.state_dict() for part in parts]), checkpoint)
            save(net, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
