"""The networks and their losses. All but `PipNet` take BGR from 0 to 255."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from training.lessons.surface import NEAR_CHECKER, NEAR_PIECE
from vision.channels import DIE_FACES, Face, Finder, Surface

RARE_LOGIT = -4.0  # where a heat map starts, since marks are rare


def _conv(ins: int, outs: int, stride: int = 1, size: int = 3) -> nn.Module:
    conv = nn.Conv2d(ins, outs, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(outs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.conv = _conv(width, width)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(x, self.conv(x))


def _stage(ins: int, outs: int, depth: int) -> nn.Module:
    return nn.Sequential(_conv(ins, outs, 2), *(_Residual(outs) for _ in range(depth)))


def _levelled(pixels: Tensor) -> Tensor:
    """A square root lifts the shadows, where black checkers lie on black points."""
    return torch.sqrt(pixels + 4) * 0.25 - 2.4


class Hourglass(nn.Module):
    """Down through stages of (width, depth), and back up to the first of them."""

    def __init__(self, stem: nn.Module, ins: int, stages: Sequence[tuple[int, int]], outs: int):
        super().__init__()
        widths = [width for width, _ in stages]
        self.stem = stem
        self.down = nn.ModuleList(
            _stage(before, *stage) for before, stage in zip([ins, *widths], stages, strict=False)
        )
        self.narrow = nn.ModuleList(_conv(deep, wide, size=1) for wide, deep in pairwise(widths))
        self.up = nn.ModuleList(_conv(width, width) for width in widths[:-1])
        self.head = nn.Sequential(_conv(widths[0], 48, size=1), nn.Conv2d(48, outs, 1))

    def forward(self, pixels: Tensor) -> Tensor:
        x, skips = self.stem(_levelled(pixels)), []
        for stage in self.down:
            x = stage(x)
            skips.append(x)
        for skip, narrow, up in reversed([*zip(skips, self.narrow, self.up, strict=False)]):
            x = up(skip + functional.interpolate(narrow(x), scale_factor=2.0))
        return torch.as_tensor(self.head(x))


def surface_net() -> nn.Module:
    net = Hourglass(_conv(3, 16, 2, 4), 16, [(32, 1), (64, 1), (96, 2)], len(Surface))
    nn.init.constant_(net.get_parameter("head.1.bias")[: Surface.DX], RARE_LOGIT)
    return net


def finder_net() -> nn.Module:
    stem = nn.Sequential(_conv(3, 16, 2, 4), _conv(16, 32, 2))
    return Hourglass(stem, 32, [(48, 1), (64, 1), (96, 3)], len(Finder))


class FaceNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            _conv(3, 32, 2, 4),
            _Residual(32),
            _stage(32, 64, 2),
            _stage(64, 128, 1),
            nn.Flatten(),
            nn.Linear(128 * 25, 128, bias=False),
            nn.BatchNorm1d(128),
            nn.ReLU(),
            nn.Linear(128, Face.SIZE + 1),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return torch.as_tensor(self.layers(_levelled(pixels)))


class PipNet(nn.Module):
    """While it trains, it also draws the top face's pips, which teaches it what to count."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_conv(3, 32, 2, 4), _Residual(32), _stage(32, 64, 2))
        self.ink = nn.Sequential(nn.Conv2d(64, 4, 3, 1, 1), nn.PixelShuffle(2), nn.Flatten())
        self.count = nn.Sequential(
            _stage(64, 96, 1),
            nn.Flatten(),
            nn.Linear(96 * 25, 96, bias=False),
            nn.BatchNorm1d(96),
            nn.ReLU(),
            nn.Linear(96, DIE_FACES),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        near = self.near(pixels)
        count: Tensor = self.count(near)
        return torch.cat([count, self.ink(near)], 1) if self.training else count


def _cross_entropy(logits: Tensor, wanted: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="none")


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 1)


def surface_loss(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    logits, heat = out[:, : Surface.ARM], target[:, : Surface.ARM]
    # Cells that are already right count for little, or the empty felt would swamp the marks.
    focal = _cross_entropy(logits, heat) * (logits.sigmoid() - heat).abs()
    per_map = focal.sum((0, 2, 3)) / len(out)
    masks = slice(Surface.ARM, Surface.DX)
    error = (out - target[:, : len(Surface)]).abs()
    piece, checker = target[:, NEAR_PIECE], target[:, NEAR_CHECKER]
    light = _cross_entropy(out[:, Surface.IS_LIGHT], target[:, Surface.IS_LIGHT])
    return {
        "checkers": per_map[Surface.CHECKER] * 0.25,
        "dice": per_map[Surface.DIE : Surface.TIP].sum() * 0.35,
        "points": per_map[Surface.TIP :].sum() * 0.06,
        "cover": _cross_entropy(out[:, masks], target[:, masks]).mean() * 8,
        "place": _mean(error[:, Surface.DX : Surface.SIZE].sum(1), piece) * 0.25,
        "size": _mean(error[:, Surface.SIZE], piece),
        "colour": _mean(error[:, Surface.LIGHTNESS : Surface.IS_LIGHT].sum(1), checker) * 0.4,
        "light": _mean(light, checker) * 0.3,
    }


def finder_loss(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    inside, error = target[:, Finder.SURFACE], (out - target).abs()
    return {
        "surface": _cross_entropy(out[:, Finder.SURFACE], inside).mean() * 3,
        "place": _mean(error[:, Finder.ALONG : Finder.COS].sum(1), inside) * 3,
        "angle": _mean(error[:, Finder.COS :].sum(1), inside) * 0.5,
    }


def face_loss(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    label, spinning = target[:, 0].long(), target[:, 1]
    wrong = functional.cross_entropy(
        out[:, : Face.SPINNING], label, reduction="none", label_smoothing=0.002
    )
    error = (out[:, Face.LEAN_X :] - target[:, 2:]).abs()
    lean, place, lying = error[:, :2].sum(1), error[:, 2:].sum(1), (label > 0) * (1 - spinning)
    return {
        "dice": (wrong * (label < Face.CUBE) * (1 - 0.8 * spinning)).mean(),
        "cubes": (wrong * (label >= Face.CUBE)).mean(),
        "spinning": _cross_entropy(out[:, Face.SPINNING], spinning).mean(),
        "lean": _mean(lean, lying) * 0.5,
        "place": _mean(place, lying) * 1.5,
    }


def pip_loss(out: Tensor, target: Tensor) -> dict[str, Tensor]:
    chances, ink = target[:, :DIE_FACES], target[:, DIE_FACES:]
    lying = chances.amax(1) == 1
    wrong = functional.cross_entropy(out[:, :DIE_FACES], chances, reduction="none")
    return {
        "dice": _mean(wrong, lying),
        "blurs": _mean(wrong, ~lying) * 0.05,
        "ink": _mean(_cross_entropy(out[:, DIE_FACES:], ink).mean(1), lying) * 10,
    }
