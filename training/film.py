"""Film a simulated table: python -m training.film OUT.mp4 [--seed N].

Without a seed it films the game that the demo shows. With one, it writes the truth beside the film.
"""

import argparse
import json
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path
from random import Random

import av
import cv2
import numpy as np

from training.scene.studio import MakeStudio, Studio
from training.table.demo import demo_script
from training.table.habits import Habits
from training.table.players import match_script
from training.table.script import Script
from vision.arrays import Array

DEMO_BOARD = 3
DEMO_SIZE, DEMO_RATE = (1280, 720), 12
RATE_WANDER = 0.35  # of a frame's length, either way, where the rate is variable
NOISE_LEVELS = 2.0  # of 255
HEIGHT_PX, LEAST_HEIGHT_PX = 720, 240


def frames(
    script: Script, studio: Studio, rate: float, rough: bool = False
) -> Iterator[tuple[Array, float]]:
    """Pictures and their times. A rough camera has noise and an uneven rate."""
    rng = np.random.default_rng(0)
    bumps, changes, gain, time = list(script.bumps), list(script.light_changes), np.ones(3), 0.0
    shape = (*studio.size[::-1], 3)
    noises = [rng.normal(8, NOISE_LEVELS, shape).clip(0).astype(np.uint8) for _ in range(3 * rough)]
    while time < script.seconds:
        if bumps and bumps[0] <= time:
            bumps.pop(0)
            studio.bump(rng)
        if changes and changes[0] <= time:
            changes.pop(0)
            gain = rng.uniform(0.6, 1.1) * rng.uniform(0.9, 1.1, 3)
        if not any(start <= time < end for start, end in script.outages):
            frame = studio.draw(script.at(time))
            if rough:
                frame = cv2.transform(frame, np.diag(gain))
                frame = cv2.addWeighted(frame, 1, noises[int(rng.integers(len(noises)))], 1, -8)
            yield frame, time
        time += (1 + rough * rng.uniform(-RATE_WANDER, RATE_WANDER)) / rate


def write(path: Path, pictures: Iterator[tuple[Array, float]], rate: int, preset: str) -> None:
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate, {"crf": "25", "preset": preset})
        stream.time_base = stream.codec_context.time_base = Fraction(1, 1000)
        for number, (picture, time) in enumerate(pictures):
            if number == 0:
                stream.codec_context.height, stream.codec_context.width = picture.shape[:2]
            planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
            frame = av.VideoFrame.from_ndarray(np.asarray(planes, np.uint8), "yuv420p")
            frame.pts, frame.time_base = round(time * 1000), Fraction(1, 1000)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def film_a_match(
    out: Path,
    seed: int,
    rate: int,
    games: int,
    restless: bool,
    height: int = HEIGHT_PX,
    make_studio: MakeStudio = Studio,
    careless: bool = False,
) -> None:
    """The truth is written beside the film, and last, so that it shows a film to be whole."""
    rng = np.random.default_rng(seed)
    turn = rng.normal(0, 4) + 180 * rng.integers(2)
    studio = make_studio(seed, (height * 8 // 9 * 2, height), rng.uniform(0, 20), turn)
    habits = Habits.at_a_club(Random(seed))
    habits = habits.careless() if careless else habits
    script = match_script(seed, habits.untidy().restless() if restless else habits, games=games)
    write(out, frames(script, studio, rate, rough=True), rate, "ultrafast")
    truth = script.truth.to_json() | {"film": out.stem, "seconds": script.seconds}
    out.with_suffix(".truth.json").write_text(json.dumps(truth), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, help="chooses the match, habits, board and camera")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--rate", type=int, default=15, help="frames a second, on average")
    parser.add_argument("--height", type=int, default=HEIGHT_PX, help="pixels")
    parser.add_argument("--restless", action="store_true", help="untidy players who fiddle")
    options = parser.parse_args()
    if options.height % 2 or options.height < LEAST_HEIGHT_PX:
        parser.error(f"--height must be even, and at least {LEAST_HEIGHT_PX}")
    if options.seed is None:
        studio = Studio(DEMO_BOARD, DEMO_SIZE, 6, 1)
        write(options.out, frames(demo_script(), studio, DEMO_RATE), DEMO_RATE, "medium")
        return
    film_a_match(
        options.out, options.seed, options.rate, options.games, options.restless, options.height
    )


if __name__ == "__main__":
    main()
