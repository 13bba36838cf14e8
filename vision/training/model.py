"""The figure network's layers (needs torch and onnx)."""

from pathlib import Path

import torch
from torch import Tensor, nn

from vision.island.network import CHANNELS, CODE, PATCH


def layer(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, padding: int = 1) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class Figures(nn.Module):  # type: ignore[misc]
    """Describes a patch, then judges the description beside that of the figure's own photos."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(CHANNELS, 32, 2, 4), layer(32, 48, 2))
        self.middling = layer(48, 48)
        self.shrink = layer(48, 64, 2)
        self.coarse = nn.Sequential(layer(64, 64), layer(64, 64))
        self.whole = nn.Sequential(layer(64, 96, 2), layer(96, 96), layer(96, 160, 1, 3, 0))
        self.code = nn.Sequential(nn.Conv2d(160, CODE, 1), nn.Tanh())
        self.compare = layer(160 + 2 * CODE, 160, 1, 1, 0)
        self.facts = nn.Conv2d(160, 8, 1)
        self.mask = nn.Conv2d(48, 4, 3, padding=1)
        self.rough_mask = nn.ConvTranspose2d(64, 4, 2, 2)

    def describe(self, patches: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        fine = self.fine(patches)
        fine = fine + self.middling(fine)
        coarse = self.shrink(fine)
        coarse = coarse + self.coarse(coarse)
        whole = self.whole(coarse)
        return whole, self.mask(fine) + self.rough_mask(coarse), self.code(whole)

    def judge(self, whole: Tensor, code: Tensor, examples: Tensor) -> Tensor:
        return self.facts(whole + self.compare(torch.cat([whole, examples, 2 * examples * code], 1)))

    def forward(self, patches: Tensor, examples: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        whole, mask, code = self.describe(patches)
        return self.judge(whole, code, examples), mask, code


def save(net: Figures, path: Path) -> None:
    inputs, outputs = ["patches", "examples"], ["facts", "mask", "code"]
    torch.onnx.export(
        net.eval(),
        (torch.zeros(2, CHANNELS, PATCH, PATCH), torch.zeros(2, CODE, 1, 1)),
        path,
        input_names=inputs,
        output_names=outputs,
        dynamic_axes={name: {0: "n"} for name in inputs + outputs},
        opset_version=13,
        dynamo=False,
    )
    net.train()
