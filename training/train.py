"""Train one model on generated scenes, and export it: python -m training.train MODEL."""

import argparse
import copy
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from training import nets
from training.lessons import faces, finder, pips, surface
from training.scene.paint import Rng
from vision.arrays import Array

MODELS = Path(__file__).parent.parent / "vision" / "models"
PEAK_RATE = 2e-3
WARM_UP_STEPS = 200
COOL_DOWN = 0.6  # the last share of the steps, over which the rate falls to nothing
SAVE_EVERY_STEPS = 500
AVERAGE_OVER_STEPS = 300


@dataclass(frozen=True)
class Course:
    net: Callable[[], nn.Module]
    loss: Callable[[Tensor, Tensor], dict[str, Tensor]]
    examples: Callable[[Rng], Iterator[tuple[Array, Array]]]
    batch: int
    steps: int


COURSES = {
    "surface": Course(nets.surface_net, nets.surface_loss, surface.examples, 16, 37_000),
    "finder": Course(nets.finder_net, nets.finder_loss, finder.examples, 16, 8_500),
    "faces": Course(nets.FaceNet, nets.face_loss, faces.examples, 64, 36_000),
    "pips": Course(nets.PipNet, nets.pip_loss, pips.examples, 64, 62_000),
}


def _batch(examples: Iterator[tuple[Array, Array]], size: int) -> tuple[Tensor, Tensor]:
    pictures, targets = zip(*(next(examples) for _ in range(size)), strict=True)
    pixels = torch.from_numpy(np.stack(pictures)).permute(0, 3, 1, 2).float()
    return pixels, torch.from_numpy(np.stack(targets))


def export(net: nn.Module, pixels: Tensor, path: Path) -> None:
    free = {2: "height", 3: "width"} if isinstance(net, nets.Hourglass) else {0: "count"}
    draft = path.with_suffix(".part")
    torch.onnx.export(
        net.eval(),
        (pixels[:1].contiguous(),),
        draft,
        input_names=["pixels"],
        dynamic_axes={"pixels": free},
        dynamo=False,
    )
    draft.replace(path)


def train(name: str, steps: int, seed: int, checkpoints: Path, out: Path) -> None:
    course, checkpoint = COURSES[name], checkpoints / f"{name}.pt"
    torch.manual_seed(seed)
    net = course.net().to(memory_format=torch.channels_last)
    average, done = copy.deepcopy(net), 0
    optimiser = torch.optim.AdamW(net.parameters(), PEAK_RATE, (0.9, 0.99), 1e-8, 0.03, fused=True)
    parts = {"net": net, "average": average, "optimiser": optimiser}
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        done = saved["step"]
        for key, part in parts.items():
            part.load_state_dict(saved[key])
    examples = course.examples(np.random.default_rng([seed, done]))
    # bfloat16 is faster only where the processor has it.
    half = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
    totals: dict[str, float] = defaultdict(float)
    for step in range(done + 1, steps + 1):
        rate = PEAK_RATE * min(step / WARM_UP_STEPS, 1, (steps + 1 - step) / (steps * COOL_DOWN))
        optimiser.param_groups[0]["lr"] = rate
        pixels, target = _batch(examples, course.batch)
        with torch.autocast("cpu", torch.bfloat16, enabled=half):
            answer = net(pixels)
        losses = course.loss(answer.float().contiguous(), target)
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        nn.utils.clip_grad_norm_(net.parameters(), 5.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        for key, loss in losses.items():
            totals[key] += loss.item() / SAVE_EVERY_STEPS
        if step % 10 == 0:
            _follow(average, net, max(10 / AVERAGE_OVER_STEPS, 40 / (step + 30)))
        if step % SAVE_EVERY_STEPS == 0 or step == steps:
            state = {key: part.state_dict() for key, part in parts.items()}
            torch.save({"step": step, **state}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            export(average, pixels, out / f"{name}.onnx")
            figures = " ".join(f"{key} {total:.3f}" for key, total in totals.items())
            print(f"step {step}, {time.process_time() / 60:.1f} CPU min: {figures}", flush=True)
            totals.clear()


def _follow(average: nn.Module, net: nn.Module, share: float) -> None:
    for kept, new in zip(average.state_dict().values(), net.state_dict().values(), strict=True):
        if kept.is_floating_point():
            kept.lerp_(new, share)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=COURSES)
    parser.add_argument("--steps", type=int, help="in all, counting those in the checkpoint")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoints", type=Path, default=Path("checkpoints"))
    parser.add_argument("--out", type=Path, default=MODELS, help="the folder for the ONNX file")
    options = parser.parse_args()
    # One core for each model, side by side, is faster than all cores for one.
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    for folder in (options.checkpoints, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    steps = options.steps or COURSES[options.model].steps
    train(options.model, steps, options.seed, options.checkpoints, options.out)


if __name__ == "__main__":
    main()
