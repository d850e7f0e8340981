"""Close-ups of one die, one cube or neither, for the face model."""

from collections.abc import Iterator

import cv2
import numpy as np

from training.lessons.pool import Pool
from training.scene import camera, clutter, dice, paint
from training.scene.paint import Rng, chance, pick, spread
from training.scene.still import Still, table_still
from vision.arrays import Array
from vision.channels import FACE_CROP_PX, FACE_SIDE_PX, Face, Surface

SIDE_PX = 30  # drawn larger than it is shown, so that turning it does not blur it
STAGE_PX = 84
BACKDROP_PITCH_PX = 56
LEVEL_LEAN = 0.7  # past this, only "up is up" tells the top face from a side
MAKES_COMPARED = [1, 2, 4]  # of dice, of which the most awkward is drawn
FAINT_PIPS = 30  # of 100, in lightness against the body
Piece = tuple[Array, int, Array, bool]  # sprite, class, lean, whether it may be turned


def any_pose(rng: Rng, make: dice.Make) -> dice.Pose:
    flattened, upright = chance(rng, 0.45), chance(rng, 0.15)
    lean = paint.any_heading(rng) * pick(rng, [0.3, 0.5, LEVEL_LEAN]) * np.sqrt(rng.random())
    if upright:
        lean = paint.heading(-np.pi / 2 + rng.normal(0, 0.3)) * rng.uniform(0.4, 1.15)
    top = int(rng.integers(len(make.faces)))
    return dice.Pose(top, rng.uniform(0, 2 * np.pi), lean, flattened)


def in_any_light(rng: Rng, make: dice.Make, pose: dice.Pose) -> Array:
    return dice.render(rng, make, pose, SIDE_PX, paint.any_heading(rng) * rng.uniform(0.1, 1.1))


def _piece(rng: Rng, make: dice.Make, first_class: int) -> Piece:
    pose = any_pose(rng, make)
    sprite = in_any_light(rng, make, pose)
    return sprite, first_class + pose.top, pose.lean, bool(np.hypot(*pose.lean) <= LEVEL_LEAN)


def awkward_make(rng: Rng) -> dice.Make:
    """Plain dice are soon learnt, so the time goes to those that are misread."""
    return max((dice.die_make(rng) for _ in range(pick(rng, MAKES_COMPARED))), key=_hazards)


def _hazards(make: dice.Make) -> int:
    """The far side shines through, the lamp is mirrored, or the pips differ in hue alone."""
    five = make.faces[4]
    ink = paint.lab(np.median(five[five[..., 3] > 127, :3], 0))
    faint = abs(ink[0] - paint.lab(make.body)[0]) < FAINT_PIPS
    return int(make.clarity > 0) + int(make.ring > 0) + int(faint)


def examples(rng: Rng) -> Iterator[tuple[Array, Array]]:
    """Targets are the class, whether it spins, the lean, and how far off the crop is."""
    scenes = _scenes(rng)
    staged = Pool(rng, lambda: next(scenes), size=20_000, uses=3)
    while True:
        stage, centre, (_, label, lean, turnable), spinning = staged.take()
        cos, sin = paint.heading(rng.uniform(0, 2 * np.pi) if turnable else rng.normal(0, 0.1))
        turn = np.array([[cos, -sin], [sin, cos]])
        zoom = np.exp(rng.normal(0, 0.06, 2) + rng.normal(0, 0.135)) * FACE_SIDE_PX / SIDE_PX
        miss = _miss(rng, turn @ lean)
        shift = (FACE_CROP_PX - 1) / 2 - (turn * zoom) @ centre + miss * FACE_SIDE_PX
        crop = cv2.warpAffine(stage, np.column_stack([turn * zoom, shift]), (FACE_CROP_PX,) * 2)
        crop = photographed(rng, crop)
        size = np.log(zoom * SIDE_PX / FACE_SIDE_PX).mean()
        yield crop, np.array([label, spinning, *turn @ lean, *miss, size], np.float32)


def photographed(rng: Rng, crop: Array) -> Array:
    if chance(rng, 0.4):
        crop = camera.shuffled_planes(crop, rng.permutation(3))
    if chance(rng, 0.3):
        crop = camera.light(rng, crop, 14)
    return camera.degrade(rng, cv2.LUT(crop, camera.random_tone(rng)), 0.5)


def _miss(rng: Rng, lean: Array) -> Array:
    """How the surface model errs, in sides: a little any way, or towards a side face."""
    miss = rng.normal(0, pick(rng, [0.05, 0.08, 0.15]), 2)
    return np.asarray(miss + lean * rng.uniform(0, 0.6) * chance(rng, 0.3))


def _scenes(rng: Rng) -> Iterator[tuple[Array, Array, Piece, bool]]:
    """A stage, where the piece is on it, the piece, and whether it spins."""
    boards = Pool(rng, lambda: table_still(rng, BACKDROP_PITCH_PX, with_dice=False), 150, 600)
    tables = Pool(rng, lambda: clutter.tabletop(rng, (200, 200), BACKDROP_PITCH_PX), 300, 12)
    die_makes = Pool(rng, lambda: awkward_make(rng), 500, 2)
    cube_makes = Pool(rng, lambda: dice.cube_make(rng), 500, 4)
    thrown = Pool(rng, lambda: _piece(rng, die_makes.take(), Face.DIE), 8000, 6)
    cubes = Pool(rng, lambda: _piece(rng, cube_makes.take(), Face.CUBE), 5000, 3)
    middle = np.full(2, (STAGE_PX - 1) / 2)
    while True:
        decoy = chance(rng, 0.22)
        on_board = chance(rng, 0.65 if decoy else 0.55)
        stage = backdrop(rng, boards.take() if on_board else tables.take(), decoy)
        shadow, depth = paint.any_heading(rng) * SIDE_PX * rng.uniform(0, 0.45), rng.uniform(0, 0.7)
        for _ in range(pick(rng, [0, 0, 0, 1, 1, 2])):
            beside = middle + paint.any_heading(rng) * SIDE_PX * rng.uniform(1.02, 1.6)
            dice.set_down(stage, thrown.take()[0], beside, shadow, depth)
        if decoy:
            yield stage, middle, (stage, Face.NOTHING, np.zeros(2), True), False
            continue
        piece = (thrown if chance(rng, 0.66) else cubes).take()
        spinning = piece[1] < Face.CUBE and chance(rng, 0.04)
        sprite = dice.spun(rng, piece[0]) if spinning else piece[0]
        maybe_camouflage(rng, stage, sprite)
        yield stage, dice.set_down(stage, sprite, middle, shadow, depth), piece, spinning


def maybe_camouflage(rng: Rng, stage: Array, sprite: Array) -> None:
    """A piece may lie on a point of its own colour."""
    if chance(rng, 0.12):
        stage[:] = stage * 0.15 + np.median(sprite[sprite[..., 3] > 0, :3], 0) * 0.85


def backdrop(rng: Rng, source: Still | Array, decoy: bool) -> Array:
    """A patch of board or table. A decoy is centred on something that could pass for a die."""
    picture = source.picture if isinstance(source, Still) else source
    centre = rng.uniform(0.15, 0.85, 2) * picture.shape[1::-1]
    zoom = spread(rng, 0.6, 1.6)
    if decoy and isinstance(source, Still) and source.layout and chance(rng, 0.7):
        mark, layout = pick(rng, source.marks), source.layout
        centre = mark.at
        if mark.kind == Surface.CHECKER:
            zoom = spread(rng, 0.5, 1.3)
            centre = centre + rng.normal(0, 0.3, 2) * mark.size_px * chance(rng, 0.5)
        elif chance(rng, 0.4):  # the hinges
            centre = layout.px(layout.width / 2, layout.depth * pick(rng, [0.2, 0.8]))
            centre = centre + rng.normal(0, [0.15, 0.7]) * layout.pitch_px
    if decoy and isinstance(source, Still) and source.arm.any() and chance(rng, 0.2):
        centre = pick(rng, source.spots) + rng.normal(0, BACKDROP_PITCH_PX, 2)
    matrix = np.c_[np.eye(2) * zoom, STAGE_PX / 2 - centre * zoom]
    stage = cv2.warpAffine(picture, matrix, (STAGE_PX,) * 2, borderMode=cv2.BORDER_REFLECT)
    if decoy and chance(rng, 0.3 if isinstance(source, Still) else 0.85):
        draw = pick(rng, [clutter.trinket, clutter.trinket, clutter.oddment])
        draw(rng, stage, np.full(2, STAGE_PX / 2), SIDE_PX * spread(rng, 0.7, 1.5))
    return stage
