"""Trains the trail network (needs torch and onnx): python -m vision.training.maps.train OUT.onnx STEPS DATA.npz...

OUT.pt is written beside it, and training carries on from that file if it is there.
"""

import sys
import time
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from vision.images import Image
from vision.mapping.network import features

BATCH = 8


def _layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Trails(nn.Module):  # type: ignore[misc]  # torch is not installed for the checks
    """A small U-Net. It answers at a quarter of the picture's size, with four values for each channel."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(4, 32, 2, 4), _layer(32, 48, 2, 4), _layer(48, 48))
        self.middling = nn.Sequential(_layer(48, 64, 2, 4), _layer(64, 64))
        self.coarse = nn.Sequential(_layer(64, 64, 2, 4), _layer(64, 64), _layer(64, 64))
        self.up_middling = nn.Sequential(_layer(64, 64), _layer(64, 48))
        self.up_fine = nn.Sequential(_layer(48, 48), nn.Conv2d(48, 12, 3, padding=1))
        nn.init.constant_(self.up_fine[-1].bias, -3)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        fine = self.fine(pictures)
        middling = self.middling(fine)
        middling = self.up_middling(middling + functional.interpolate(self.coarse(middling), scale_factor=2))
        return self.up_fine(fine + functional.interpolate(middling, scale_factor=2))


def _batch(seen: Image, wanted: Image, rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    chosen = rng.integers(len(seen), size=BATCH)
    inputs = torch.from_numpy(features(seen[chosen, ..., :3], seen[chosen, ..., 3]))
    mix = np.tile(np.eye(4, dtype=np.float32), (BATCH, 1, 1))
    for each in mix:
        each[:3, :3] = (np.eye(3)[rng.permutation(3)] + rng.normal(0, 0.06, (3, 3))) * rng.uniform(0.65, 1.3)
    inputs = (inputs.flatten(1, 2) @ torch.from_numpy(mix)).view(inputs.shape)
    pair = [each.permute(0, 3, 1, 2) for each in (inputs, torch.from_numpy(wanted[chosen]) / 255)]
    flips, turned = [axis for axis in (2, 3) if rng.random() < 0.5], rng.random() < 0.5
    inputs, truth = ((each.transpose(2, 3) if turned else each).flip(flips) for each in pair)
    return inputs.contiguous(memory_format=torch.channels_last), functional.pixel_unshuffle(truth, 2)


def main(out: str, steps: str, *files: str) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    path, rng = Path(out), np.random.default_rng(int(steps))
    seen, wanted = (np.concatenate([np.load(file)[name] for file in files]) for name in ("seen", "wanted"))
    net = Trails().to(memory_format=torch.channels_last)
    if resumed := path.with_suffix(".pt").exists():
        net.load_state_dict(torch.load(path.with_suffix(".pt")))
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3 if resumed else 5e-3, int(steps), pct_start=0.08)
    weights, recent = torch.tensor([3.0, 1.0, 4.0]), []
    for step in range(1, int(steps) + 1):
        inputs, truth = _batch(seen, wanted, rng)
        with torch.autocast("cpu", torch.bfloat16):
            odds = net(inputs)
        parts = functional.binary_cross_entropy_with_logits(odds.float(), truth, reduction="none")
        parts = parts.mean((0, 2, 3)).view(3, 4).mean(1)
        optimiser.zero_grad()
        (parts @ weights).backward()
        optimiser.step()
        schedule.step()
        recent.append(parts.tolist())
        if step % 250 == 0:
            print(
                step, "spaces, links, tokens:", np.mean(recent, 0).round(4), f"{time.process_time():.0f} s", flush=True
            )
            recent.clear()
    torch.save(net.state_dict(), path.with_suffix(".pt"))
    names = {"input_names": ["picture"], "output_names": ["odds"]}
    axes = {name: {2: f"{name}_height", 3: f"{name}_width"} for name in ("picture", "odds")}
    torch.onnx.export(
        net.eval(), torch.zeros(1, 4, 64, 64), path, dynamic_axes=axes, opset_version=13, dynamo=False, **names
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
