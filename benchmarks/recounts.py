"""How often earlier pictures bear out a right or wrong count: `python -m benchmarks.recounts`.

Each board is shown after every turn of a simulated game, with each checker of a touched stack
nudged and turned. Each stack that was touched is also given one checker too many, and one too few,
as a model that errs would. With `--boards`, the pieces are cut from photographs.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path
from random import Random

import cv2
import numpy as np

from benchmarks.photo_studio import studio_from
from engine.position import Player
from training.film import NOISE_LEVELS
from training.scene.studio import Studio
from training.table.habits import Habits
from training.table.noise import USUAL
from training.table.players import match_script
from training.table.script import Pile, Scene
from vision.arrays import Array
from vision.checkers import BAR, Checkers
from vision.errors import UnusableInput
from vision.finder import find_board
from vision.flat import flatten
from vision.lattice import Lattice
from vision.networks import Networks
from vision.observation import COLUMN, Count, Stack
from vision.reader import Reader
from vision.recount import Recounts

SIZE = (1280, 720)
MOST_TILT = 20.0  # degrees
JPEG_QUALITY = 80
MISCOUNTS = {"one too few": -1, "one too many": 1}


def pictures(studio: Studio, seed: int) -> Iterator[tuple[tuple[Pile, ...], Array]]:
    script, rng = match_script(seed, Habits(), games=1), np.random.default_rng(seed)
    for time in (0.0, *(turn.time for turn in script.truth.games[0].turns)):
        checkers = script.checkers.at(time)
        frame = studio.draw(Scene(checkers, (), None, ()))
        noisy = (frame + NOISE_LEVELS * rng.standard_normal(frame.shape, np.float32)).clip(0, 255)
        _, packed = cv2.imencode(
            ".jpg", noisy.astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
        )
        yield checkers.piles, np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))


def miscounted(checkers: Checkers, lattice: Lattice, point: int, by: int) -> Checkers:
    """The model misses the last checker of the point, or imagines one after it."""
    standing = checkers.places[(checkers.points == point) & (checkers.presence > 0.5)]
    base = lattice.bases[point]
    step = np.array([0, np.sign(lattice.tips[point, 1] - base[1]) * checkers.diameter_px])
    places = sorted(standing, key=lambda place: abs(place[1] - base[1]))
    beyond = places[-1] + step if places else base + step / 2
    marks = np.reshape(places[:-1] if by < 0 else [*places, beyond], (-1, 2))
    points, presence = np.full(len(marks), point), np.ones(len(marks))
    return replace(checkers, places=marks, points=points, presence=presence)


def told_of(recounts: Recounts, point: int, wrong: Stack, marks: Checkers, smooth: Array) -> Stack:
    """What the recount makes of a miscount. It is not kept, since the picture is not still."""
    told = recounts.added_to([*[None] * point, wrong], marks, smooth, False)[point]
    assert told is not None
    return told


def kind_of(read: int, true: int, earlier: set[int]) -> str:
    if read != true:
        return "misread by the model"
    if min(earlier) < max(true, 1):
        return "right, with a barer picture"
    return "right, with only a fuller picture" if max(earlier) > true > 0 else "right, with neither"


def one_game(networks: Networks, studio: Studio, seed: int) -> Iterator[tuple[str, bool]]:
    """Each kind of count, and whether it was borne out."""
    shown = list(pictures(studio, seed))
    before, first = shown[0]
    if (view := find_board(networks, first, None)) is None:
        raise UnusableInput(f"The board of seed {seed} was not found. Try another --seed.")
    reader, recounts = Reader(networks, view, first.shape), Recounts(view.lattice)
    earlier = [{showing(pile)} for pile in before]
    for piles, frame in shown:
        reading, smooth = reader.read(frame), cv2.blur(flatten(frame, view.corners), (3, 3))
        seen = zip((*reading.observation.top, *reading.observation.bottom), piles, strict=False)
        stacks = [stack and replace(stack, look=pile.touches) for stack, pile in seen]
        touched = [p for p in range(BAR) if piles[p] != before[p] and showing(piles[p]) <= COLUMN]
        for point, (kind, by) in product(touched, MISCOUNTS.items()):
            stack, true = stacks[point], showing(piles[point])
            if stack and stack.checkers == true >= -by:
                wrong = Stack(Count((0.0,) * (true + by) + (1.0,)), Count((1.0,)), stack.look)
                marks = miscounted(reading.checkers, view.lattice, point, by)
                told = told_of(recounts, point, wrong, marks, smooth)
                yield kind, told.ends_there or (told.no_more if by < 0 else told.no_fewer)
        recounted = recounts.added_to(stacks, reading.checkers, smooth, True)
        for point in touched:
            if stack := recounted[point]:
                true = showing(piles[point])
                yield kind_of(stack.checkers, true, earlier[point]), stack.ends_there
                earlier[point].add(true)
        before = piles


def showing(pile: Pile) -> int:
    return sum(map(pile.showing, Player))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=24, help="each on a board of its own")
    parser.add_argument("--seed", type=int, default=101, help="of the first")
    parser.add_argument("--nudge", type=float, default=0.05, help="checker widths, typically")
    parser.add_argument("--boards", type=Path, nargs="+", default=[], metavar="PHOTO")
    args = parser.parse_args()
    networks, total = Networks(), Counter[tuple[str, bool]]()
    for seed in range(args.seed, args.seed + args.games):
        make = studio_from(args.boards[seed % len(args.boards)], ()) if args.boards else Studio
        try:
            studio = make(seed, SIZE, Random(seed).uniform(0, MOST_TILT), 0.0)
            studio.nudge = args.nudge
            total.update(one_game(networks, studio, seed))
        except UnusableInput as error:
            sys.exit(str(error))
    met = True
    for kind in sorted({kind for kind, _ in total}):
        borne_out, counts = total[kind, True], total[kind, True] + total[kind, False]
        print(f"{kind}: {borne_out}/{counts} borne out ({borne_out / counts:.1%})")
        met &= kind not in MISCOUNTS or borne_out <= USUAL.miscount_borne_out * counts
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
