"""Close-ups of a die that the face model has centred, for the pip model."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from training.lessons import faces
from training.lessons.faces import BACKDROP_PITCH_PX, SIDE_PX, STAGE_PX
from training.lessons.pool import Pool
from training.scene import clutter, dice, paint
from training.scene.paint import Rng, chance, pick, spread
from training.scene.still import table_still
from vision.arrays import Array
from vision.channels import DIE_FACES, FACE_CROP_PX, FACE_SIDE_PX
from vision.pips import contrasted

INK_PX = FACE_CROP_PX // 2
NO_FACE = np.full(DIE_FACES, 1 / DIE_FACES, np.float32)


class _Drawn(NamedTuple):
    picture: Array
    ink: Array  # a mask of the top face's pips
    chances: Array  # of each face


def examples(rng: Rng) -> Iterator[tuple[Array, Array]]:
    """Targets are the chance of each face, and then the mask of the pips."""
    scenes = _scenes(rng)
    staged = Pool(rng, lambda: next(scenes), size=20_000, uses=3)
    crops = Pool(rng, lambda: _close_up(rng, *staged.take()), size=10_000, uses=2)
    while True:
        crop, turns, step = crops.take(), int(rng.integers(4)), pick(rng, [-1, 1])
        picture, ink = (np.rot90(plane, turns)[::step] for plane in (crop.picture, crop.ink))
        yield picture, np.concatenate([crop.chances, ink.ravel()])


def _close_up(rng: Rng, stage: _Drawn, centre: Array) -> _Drawn:
    first, second = (np.array([[c, -s], [s, c]]) for c, s in (paint.any_heading(rng) for _ in "12"))
    zoom = np.exp(rng.normal(0, 0.07, 2) + rng.normal(0, 0.1)) * FACE_SIDE_PX / SIDE_PX
    turn, miss = first * zoom @ second, rng.normal(0, pick(rng, [0.04, 0.04, 0.08]), 2)
    warp = np.c_[turn, (FACE_CROP_PX - 1) / 2 - turn @ centre + miss * FACE_SIDE_PX]
    crop, ink = (cv2.warpAffine(plane, warp, (FACE_CROP_PX,) * 2) for plane in stage[:2])
    ink = cv2.resize(ink, (INK_PX, INK_PX), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    crop = faces.photographed(rng, _filmed(rng, crop) if chance(rng, 0.3) else crop)
    return _Drawn(contrasted(crop), ink, stage.chances)


def _filmed(rng: Rng, crop: Array) -> Array:
    """A video keeps hue at half the resolution of lightness, or less."""
    planes = cv2.cvtColor(crop, cv2.COLOR_BGR2YCrCb)
    planes[..., 1:] = cv2.GaussianBlur(planes, (7, 7), rng.uniform(0.6, 1.4))[..., 1:]
    return cv2.cvtColor(planes, cv2.COLOR_YCrCb2BGR)


def _make(rng: Rng) -> dice.Make:
    """The pips of some dice crowd the middle, and those of others reach the edge."""
    make = faces.awkward_make(rng)
    if chance(rng, 0.5):
        return make
    size = (dice.FACE_PX, dice.FACE_PX)
    warp = cv2.getRotationMatrix2D(((dice.FACE_PX - 1) / 2,) * 2, 0, spread(rng, 0.88, 1.22))
    zoomed = [cv2.warpAffine(f, warp, size, borderMode=cv2.BORDER_REPLICATE) for f in make.faces]
    return replace(make, faces=np.array(zoomed))


def _die(rng: Rng, make: dice.Make) -> _Drawn:
    pose = faces.any_pose(rng, make)
    if chance(rng, 0.35):  # most cameras hang straight above the table
        pose = replace(pose, lean=pose.lean * 0.4)
    sprite = faces.in_any_light(rng, make, pose)
    ink = dice.top_ink(make, pose, SIDE_PX, len(sprite))
    return _Drawn(sprite, ink, np.eye(DIE_FACES, dtype=np.float32)[pose.top])


def _scenes(rng: Rng) -> Iterator[tuple[_Drawn, Array]]:
    """A stage, and where the die is on it. A blur or a decoy shows no face more than another."""
    boards = Pool(rng, lambda: table_still(rng, BACKDROP_PITCH_PX, with_dice=False), 150, 2000)
    tables = Pool(rng, lambda: clutter.tabletop(rng, (200, 200), BACKDROP_PITCH_PX), 300, 40)
    makes = Pool(rng, lambda: _make(rng), 500, 3)
    thrown = Pool(rng, lambda: _die(rng, makes.take()), 8000, 3)
    middle = np.full(2, (STAGE_PX - 1) / 2)
    while True:
        decoy, ink = chance(rng, 0.05), np.zeros((STAGE_PX, STAGE_PX), np.uint8)
        stage = faces.backdrop(rng, boards.take() if chance(rng, 0.7) else tables.take(), decoy)
        if decoy:
            yield _Drawn(stage, ink, NO_FACE), middle
            continue
        shadow, depth = paint.any_heading(rng) * SIDE_PX * rng.uniform(0, 0.45), rng.uniform(0, 0.7)
        if chance(rng, 0.3):
            beside = middle + paint.any_heading(rng) * SIDE_PX * rng.uniform(1.02, 1.5)
            dice.set_down(stage, thrown.take().picture, beside, shadow, depth)
        sprite, pips, chances = thrown.take()
        faces.maybe_camouflage(rng, stage, sprite)
        if chance(rng, 0.02):
            sprite, chances = dice.spun(rng, sprite), NO_FACE
        centre = dice.set_down(stage, sprite, middle, shadow, depth)
        shift = np.c_[np.eye(2), centre - (len(pips) - 1) / 2]
        yield _Drawn(stage, cv2.warpAffine(pips, shift, ink.shape), chances), centre
