"""Trains the figure network (needs torch and onnx): python -m vision.training.train OUT.onnx STEPS DATA.npz...

OUT.pt is written beside it, and training carries on from that file if it is there.
"""

import sys
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn
from torch.nn import functional

from vision.island.network import CHANNELS, PATCH, features

BATCH = 64


def layer(inputs, outputs, stride=1, kernel=3, padding=1):
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU()
    )


class Figures(nn.Module):
    def __init__(self):
        super().__init__()
        self.fine = nn.Sequential(layer(CHANNELS, 32, 2, 4), layer(32, 32), layer(32, 48, 2))
        self.middling = layer(48, 48)
        self.shrink = layer(48, 64, 2)
        self.coarse = nn.Sequential(layer(64, 64), layer(64, 64))
        self.facts = nn.Sequential(layer(64, 96, 2), layer(96, 128, 1, 3, 0), nn.Conv2d(128, 8, 1))
        self.mask = nn.Conv2d(48, 4, 3, padding=1)

    def forward(self, patches):
        fine = self.fine(patches)
        fine = fine + self.middling(fine)
        coarse = self.shrink(fine)
        return self.facts(coarse + self.coarse(coarse)), self.mask(fine)


def batch(data, rng):
    chosen = rng.integers(len(data["rows"]), size=BATCH)
    seen, bare, mask, rows = (data[name][chosen] for name in ("seen", "bare", "mask", "rows"))
    half = slice(BATCH // 2)
    for pictures in (seen, bare, mask):
        pictures[half] = pictures[half, ..., ::-1]
    rows[half, [5, 7]] *= -1
    some, order = slice(0, None, 3), rng.permutation(3)
    seen[some], bare[some], rows[some, :3] = seen[some][:, order], bare[some][:, order], rows[some][:, order]
    colours = rows[:, :3] * np.exp(rng.normal(0, 0.04, (BATCH, 1)) + rng.normal(0, 0.015, (BATCH, 3))).astype("f4")
    inputs = torch.from_numpy(features(seen, bare, colours, rows[:, 3]))
    cells = functional.pixel_unshuffle(functional.avg_pool2d(torch.from_numpy(mask)[:, None] / 255, 2), 2)
    return inputs.contiguous(memory_format=torch.channels_last), cells, torch.from_numpy(rows[:, 4:])


def losses(facts, mask, cells, rows):
    pose = rows[:, 0].long()
    known = torch.stack([pose > 0, pose > 0, pose == 1, pose == 1, pose > 0], 1)
    places = functional.smooth_l1_loss(facts[:, 3:], rows[:, 1:], reduction="none", beta=0.2)
    return torch.stack(
        [
            functional.cross_entropy(facts[:, :3], pose),
            2 * (places * known).mean(),
            4 * functional.binary_cross_entropy_with_logits(mask, cells),
        ]
    )


def save(net, path):
    torch.save(net.state_dict(), path.with_suffix(".pt"))
    names = {"input_names": ["patches"], "output_names": ["facts", "mask"]}
    axes = {name: {0: "n"} for name in ("patches", "facts", "mask")}
    example = torch.zeros(2, CHANNELS, PATCH, PATCH)
    torch.onnx.export(net.eval(), example, path, dynamic_axes=axes, opset_version=13, dynamo=False, **names)
    net.train()


def main(out, steps, *files):
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    out, steps, rng = Path(out), int(steps), np.random.default_rng(int(steps))
    torch.manual_seed(0)
    data = {name: np.concatenate([np.load(f)[name] for f in files]) for name in ("seen", "bare", "mask", "rows")}
    net = Figures().to(memory_format=torch.channels_last)
    if resumed := out.with_suffix(".pt").exists():
        net.load_state_dict(torch.load(out.with_suffix(".pt")))
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 8e-4 if resumed else 3e-3, total_steps=steps, pct_start=0.1
    )
    recent = []
    for step in range(1, steps + 1):
        inputs, cells, rows = batch(data, rng)
        with torch.autocast("cpu", torch.bfloat16):
            facts, mask = net(inputs)
        facts = facts.float().flatten(1)
        parts = losses(facts, mask.float(), cells, rows)
        optimiser.zero_grad()
        parts.sum().backward()
        optimiser.step()
        schedule.step()
        recent.append([*parts.tolist(), (facts[:, :3].argmax(1) == rows[:, 0]).float().mean().item()])
        if step % 500 == 0 or step == steps:
            print(step, "class, places, mask, accuracy:", np.mean(recent, 0).round(3), flush=True)
            recent.clear()
            save(net, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
