"""Dice and cube in relation to the board: which count, where they lie, and if they lie flat."""

import numpy as np

from vision.arrays import Array, project
from vision.checkers import Checkers
from vision.faces import BLURRED, Piece
from vision.finder import View
from vision.flat import FLAT_TO_BOARD, level_lean, magnification
from vision.observation import Cube, CubePlace, Die

LEAST_PRESENCE = 0.5
SURE_DIE = 0.99
SURE_CUBE = 0.95
CENTRE_BAND = 0.17  # of the board's depth, either side of the middle
ON_CHECKER = 0.4  # diameters between the centres
LARGEST_DIE = 0.8  # pitches
ODD_SIZE = 1.45  # times the side of a surer die, since a table's dice are of one make
ODDITY = 0.02  # multiplies the odds of a piece that lies on a checker or is of a strange size
COCKED_LEAN = 0.42  # the tangent of the angle between a top face and the surface


def _on_surface(view: View, at: Array, slack: float) -> bool:
    """`slack` is in pitches: the top of a die by a wall may show beyond it."""
    lattice = view.lattice
    axes, reach = lattice.axes_at(at[1:])[0], lattice.pitch * (0.5 + slack)
    column = int(np.abs(axes - at[0]).argmin())
    top, bottom = lattice.bases[[column, column + 12], 1]
    margin = lattice.pitch * slack
    return bool(abs(axes[column] - at[0]) <= reach and top - margin <= at[1] <= bottom + margin)


def _doubted(presence: float, *oddities: bool) -> float:
    """Marbling, gleams and logos pass for pieces, but mostly where pieces seldom lie."""
    kept: float = presence * ODDITY ** sum(oddities)
    return kept / (kept + 1 - presence)


def dice_on_board(
    pieces: list[Piece], view: View, checkers: Checkers, size: tuple[int, ...]
) -> tuple[Die, ...]:
    dice = []
    standing = checkers.places[checkers.presence > 0.5]
    for piece in pieces:
        side = piece.side_px / magnification(view.to_picture, piece.at)
        gap = np.linalg.norm(standing - piece.at, axis=1).min(initial=np.inf)
        on_checker = bool(gap < ON_CHECKER * checkers.diameter_px)
        surer = [other.side_px for other in pieces if other.die > max(piece.die, SURE_DIE)]
        outsize = piece.side_px > ODD_SIZE * max(surer, default=np.inf)
        presence = _doubted(
            piece.die, on_checker, outsize or side > LARGEST_DIE * view.lattice.pitch
        )
        if presence < LEAST_PRESENCE or not _on_surface(view, piece.at, 0.1):
            continue
        # A die can only be cocked against something.
        propped = gap < checkers.diameter_px / 2 + side * 0.7 or not _clear_of_walls(view, piece.at)
        tilt = np.linalg.norm(piece.lean - level_lean(view.to_picture, piece.at, size))
        steep = np.linalg.norm(piece.lean) > COCKED_LEAN
        x, y = project(FLAT_TO_BOARD, piece.at)
        dice.append(
            Die(
                float(x),
                float(y),
                tuple(piece.pips.tolist()),
                presence,
                cocked=bool(propped and steep and tilt > COCKED_LEAN),
                on_checker=on_checker,
                spinning=piece.spinning > BLURRED,
                colour=piece.colour,
            )
        )
    return tuple(sorted(dice, key=lambda die: -die.value))


def _clear_of_walls(view: View, at: Array) -> bool:
    steps = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]]) * view.lattice.pitch * 0.35
    return all(_on_surface(view, at + step, 0.03) for step in steps)


def cube_on_board(pieces: list[Piece], view: View, checkers: Checkers) -> Cube | None:
    standing = checkers.places[checkers.presence > 0.5]
    likely = []
    for piece in pieces:
        gap = np.linalg.norm(standing - piece.at, axis=1).min(initial=np.inf)
        presence = _doubted(piece.cube, gap < ON_CHECKER * checkers.diameter_px)
        if presence >= LEAST_PRESENCE:
            likely.append((presence, piece))
    if not likely:
        return None
    presence, piece = max(likely, key=lambda candidate: candidate[0] * _prominence(candidate[1]))
    x, y = project(FLAT_TO_BOARD, piece.at)
    place: CubePlace = "top" if y < 0.5 else "bottom"
    if _on_surface(view, piece.at, 0.03) and _clear_of_walls(view, piece.at):
        place = "surface"
    elif abs(y - 0.5) < CENTRE_BAND:
        place = "centre"
    return Cube(float(x), float(y), place, tuple(piece.numbers.tolist()), presence)


def _prominence(cube: Piece) -> float:
    """A side face or a numbered die can pass for a second cube, but is smaller and fainter."""
    return float(cube.side_px * cube.heat * (1 + cube.numbers[:-1].max()))
