"""Takes a photograph apart: the board emptied, and its pieces as sprites. For measuring only."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from training.scene import paint
from training.scene.board import Layout
from training.scene.checkers import VARIANTS, CheckerSet
from vision.arrays import Array, project, scaling
from vision.checkers import BAR
from vision.errors import UnusableInput
from vision.faces import Piece, loose_dice
from vision.finder import find_board
from vision.flat import FLAT_SIZE_PX, SURFACE_PX, cut_out
from vision.networks import Networks
from vision.observation import POINTS_A_ROW
from vision.reader import Reader

CHECKER_PITCHES = 0.96
DEPTHS = (10.3, 13.4)  # pitches
EMPTIED = 0.75  # pitches around a checker's centre, which takes in its shadow
COVERED = 0.005  # of the surface
SURE = 0.9  # chance, of a piece that is cut out
DIE_PX = 48
DIE_ROUNDING = 0.22  # of its side
ALIKE = 22.0  # in Lab, between the bodies of two dice of one set
DIE_ALONE = 1.5  # sides from the next

DiceSet = dict[int, list[Array]]
"""BGRA sprites by face, each with a die of `DIE_PX` in it."""


@dataclass(frozen=True)
class TakenApart:
    layout: Layout
    board: Array
    sets: list[CheckerSet]  # light, then dark


def take_apart(networks: Networks, photo: Array, like: Layout, size: tuple[int, int]) -> TakenApart:
    """Onto a canvas of that size, at the scale of `like`."""
    view = find_board(networks, photo)
    if view is None:
        raise UnusableInput("No board was found. Photograph all of it from above, in good light.")
    reading, lattice = Reader(networks, view, photo.shape).read(photo), view.lattice
    covered = cv2.resize((reading.covering.arms | reading.covering.cups) * 1.0, FLAT_SIZE_PX)
    if covered[SURFACE_PX].mean() > COVERED:
        raise UnusableInput("Something covers the board. Take a photograph with no arm or cup.")
    found = reading.checkers
    there = found.presence > 0.5
    places, points, light = found.places[there], found.points[there], found.light[there] > 0.5
    whole = (points != BAR) & (found.presence[there] > SURE)
    stacks = len(set(points[whole].tolist()))
    if len(set(light[whole].tolist())) < 2 or stacks >= min(BAR, whole.sum()):
        raise UnusableInput("It lacks stacks or bare points. Photograph the opening position.")
    bar = float(np.mean(lattice.bases[[6, 18], 0] - lattice.bases[[5, 17], 0])) / lattice.pitch - 1
    steps = [np.diff(np.sort(places[points == point, 1])) for point in range(BAR)]
    depth = CHECKER_PITCHES * np.ptp(lattice.corners[:, 1]) / np.median(np.concatenate(steps))
    layout = replace(like, bar=bar, depth=float(np.clip(depth, *DEPTHS)), rail=0.6)
    extent = np.array([layout.width, layout.depth]) * layout.pitch_px
    layout = replace(layout, origin_px=(np.array(size) - extent) / 2)
    to_canvas = cv2.getPerspectiveTransform(
        lattice.corners.astype(np.float32), layout.corners.astype(np.float32)
    )
    canvas = cut_out(photo, view.to_picture @ np.linalg.inv(to_canvas), size)
    places, pitch = project(to_canvas, places), layout.pitch_px
    sets = [_checker_set(canvas, places[whole & (light == side)], pitch) for side in (True, False)]
    loose = [
        project(to_canvas, piece.at) for piece in reading.pieces if piece.die + piece.cube > 0.5
    ]
    canvas = _painted_out(canvas, [*loose, *places[points == BAR]], pitch)
    ends = project(to_canvas, lattice.bases), project(to_canvas, lattice.tips)
    return TakenApart(layout, _emptied(canvas, places, points, ends, pitch), sets)


def _checker_set(canvas: Array, places: Array, pitch: float) -> CheckerSet:
    diameter = pitch * CHECKER_PITCHES
    side = int(diameter) + 3
    mask = np.zeros((side, side), np.uint8)
    paint.disc(mask, np.full(2, (side - 1) / 2), diameter / 2, 255)
    crops = [cv2.getRectSubPix(canvas, (side, side), at.tolist()) for at in places]
    # One that is cut off centre, or lies in a shadow, is unlike the rest.
    usual = np.median(crops, 0)
    crops.sort(key=lambda crop: np.abs(crop - usual)[mask > 0].mean())
    tops = [paint.sprite_of(crops[i % len(crops)], mask) for i in range(VARIANTS)]
    colour = np.mean([top[mask > 0][:, :3].mean(0) for top in tops], 0)
    return CheckerSet(tops, colour, colour * 0.7, diameter, diameter / 4)


def _painted_out(canvas: Array, places: list[Array], pitch: float) -> Array:
    mask = np.zeros(canvas.shape[:2], np.uint8)
    for at in places:
        paint.disc(mask, at, EMPTIED * pitch, 255)
    return cv2.inpaint(canvas, mask, 3, cv2.INPAINT_TELEA)


def _emptied(
    canvas: Array, places: Array, points: Array, ends: tuple[Array, Array], pitch: float
) -> Array:
    """Each stack is covered with the nearest bare point of its own colour."""
    bases, tips = ends
    bare, board = [point for point in range(BAR) if point not in points], canvas.copy()

    def frame(point: int) -> Array:
        beside = bases[point] + [pitch, 0]
        return np.array([bases[point], tips[point], beside], np.float32)

    for point in sorted(set(points.tolist()) - {BAR}):
        donor = min(bare, key=lambda other: _unlikeness(point, other, bare))
        warp = cv2.getAffineTransform(frame(donor), frame(point))
        patch = cv2.warpAffine(canvas, warp, canvas.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        mask = np.zeros(canvas.shape[:2], np.uint8)
        for at in places[points == point]:
            paint.polygon(mask, at + paint.box(-0.6, -EMPTIED, 0.6, EMPTIED) * pitch, 255)
        paint.blend(board, patch, paint.soften(mask, pitch / 30))
    return board


def _unlikeness(point: int, other: int, bare: list[int]) -> float:
    """Points alternate in colour along a row, and face the other colour across the board."""
    (row, column), (other_row, other_column) = (divmod(p, POINTS_A_ROW) for p in (point, other))
    other_colour = (row + column + other_row + other_column) % 2
    crowded = sum(other + step not in bare for step in (-1, 1))
    at_a_wall = other_column % 6 in (0, 5)
    return (
        100 * other_colour
        + 4 * (crowded + at_a_wall + (row != other_row))
        + abs(column - other_column)
    )


def dice_sets(networks: Networks, photos: list[Array]) -> list[DiceSet]:
    """Those of which every face is found. The faces are as bgref reads them, where it is sure."""
    groups: list[tuple[Array, DiceSet]] = []
    for photo in photos:
        dice = loose_dice(networks, photo)
        for die in dice:
            gaps = (np.linalg.norm(die.centre - other.centre) for other in dice if other is not die)
            if die.pips.max() < SURE or min(gaps, default=np.inf) < DIE_ALONE * die.side_px:
                continue
            colour = np.array(die.colour)
            faces = next((f for c, f in groups if np.linalg.norm(c - colour) < ALIKE), None)
            if faces is None:
                groups.append((colour, faces := {}))
            faces.setdefault(int(die.pips.argmax()) + 1, []).append(_die(photo, die))
    return [faces for _, faces in groups if len(faces) == 6]


def _die(photo: Array, die: Piece) -> Array:
    """Its outline is the turned square that differs most from the ground around it."""
    side, zoom = DIE_PX * 7 // 4, die.side_px / DIE_PX
    window = scaling(zoom, zoom, *(die.centre - zoom * (side - 1) / 2))
    crop = cut_out(photo, window, (side, side))
    ground = np.median(np.vstack([crop[0], crop[-1], crop[:, 0], crop[:, -1]]), 0)
    contrast = np.linalg.norm(crop - ground, axis=2)
    mask = max(
        (_square(side, turn) for turn in range(0, 90, 5)), key=lambda m: (m * contrast).sum()
    )
    return paint.sprite_of(crop, mask)


def _square(side: int, degrees: float) -> Array:
    axis, turn = np.arange(side) - (side - 1) / 2, np.radians(degrees)
    x, y = np.meshgrid(axis, axis)
    along = np.abs([x * np.cos(turn) + y * np.sin(turn), y * np.cos(turn) - x * np.sin(turn)])
    radius = DIE_ROUNDING * DIE_PX
    outside = np.linalg.norm(np.maximum(along - (DIE_PX / 2 - radius), 0), axis=0) - radius
    return paint.to_bytes(255 * (0.5 - outside))
