"""Noticing that the board or the camera has been bumped, and keeping hold of the board.

Points repeat, so a fresh fit can be out by a whole point while an arm hides the end of a row. The
fit from before the bump is therefore carried over, to wherever the pixels say that it has gone.
"""

import cv2
import numpy as np

from vision import motion
from vision.arrays import UNIT_SQUARE, Array, project, scaling
from vision.finder import View, refine
from vision.flat import BOARD_TO_FLAT, board_to_picture, flat_to_picture, flatten
from vision.lattice import Lattice, follow_lattice
from vision.networks import Networks

DRIFT_PX = 3.0  # of the lattice on the flattened board, past which the corners are found anew
SLIPPED = 0.5  # pitches by which the picture has slid, past which points may be taken for others
# Shares of the support that the lattice had when it was found.
LOST_SUPPORT = 0.6
KEPT_SUPPORT = 0.8
MOST_HIDDEN = 0.8  # the share of tips and bases that arms are allowed to hide
MOST_BENT = 0.025  # of half the diagonal; a row that is out by a point makes twice as much
MOST_STEPS = 4


def in_view(arms: Array) -> float:
    """The least share of the tips and bases that can be expected to show beside these arms."""
    return 1 - min(2 * float(arms.mean()), MOST_HIDDEN)


def slide_of(view: View, maps: Array, slid: Array, showing: float) -> Array | None:
    """How far a board that has been bumped has slid, and None for one that has not.

    `slid` is as in `motion.shift`, and `showing` as in `in_view`.
    """
    lattice, support = follow_lattice(view.lattice, maps)
    if _has_slipped(view, slid):
        # On a board that is nearly bare, the pixels may only have followed a stack.
        if follow_lattice(view.lattice.shifted(slid), maps)[1] > support:
            return slid
        slid = np.zeros(2)
    lost = support < view.support * LOST_SUPPORT * showing
    return slid if lost or _drift(view.lattice, lattice) > DRIFT_PX else None


def recovered(
    networks: Networks, frame: Array, old: View, before: Array, slid: Array, showing: float
) -> View | None:
    """The board near where it was. `before` is a thumbnail from before the bump."""
    start = _moved(old.corners, scaling(1, 1, *slid))
    view = _carried_over(networks, frame, old, start, showing) or refine(networks, frame, start)
    out_by = motion.shift(before, motion.thumbnail(frame, view.to_picture))
    sound = view.support >= old.support * KEPT_SUPPORT and not _has_slipped(view, out_by)
    return view if sound and not _is_torn(old, view) else None


def _carried_over(
    networks: Networks, frame: Array, old: View, corners: Array, showing: float
) -> View | None:
    for _ in range(MOST_STEPS):
        maps = networks.surface.maps(flatten(frame, corners))
        lattice, support = follow_lattice(old.lattice, maps)
        marks = (np.r_[each.bases, each.tips] for each in (old.lattice, lattice))
        motion_on_flat, _ = cv2.findHomography(*marks)
        if motion_on_flat is None or support < old.support * LOST_SUPPORT * showing:
            return None
        corners = _moved(corners, motion_on_flat)
        if _drift(old.lattice, lattice) < DRIFT_PX / 2:
            fits = support >= old.support * KEPT_SUPPORT * showing
            return View(corners, old.lattice, old.support) if fits else None
    return None


def _moved(corners: Array, motion_on_flat: Array) -> Array:
    return project(flat_to_picture(corners) @ motion_on_flat @ BOARD_TO_FLAT, UNIT_SQUARE)


def _is_torn(old: View, new: View) -> bool:
    """A bump shifts and turns the picture, or the board on its table. A tear moves one row."""
    in_picture = old.fitted_corners, new.fitted_corners
    to_table = np.diag([*_sides(old.corners), 1]) @ np.linalg.inv(board_to_picture(old.corners))
    return _is_bent(*in_picture) and _is_bent(*(project(to_table, each) for each in in_picture))


def _sides(corners: Array) -> Array:
    """The board's width and depth, roughly."""
    return np.asarray(
        np.linalg.norm(corners - np.roll(corners, -1, 0), axis=1).reshape(2, 2).mean(0)
    )


def _is_bent(corners: Array, moved: Array) -> bool:
    """Whether no shift, turn and zoom takes the one to the other."""
    was, now = (np.dot(each - each.mean(0), [1, 1j]) for each in (corners, moved))
    misses = now - was * np.vdot(was, now) / np.vdot(was, was)
    return bool(np.abs(misses).max() > MOST_BENT * np.abs(now).max())


def _drift(old: Lattice, new: Lattice) -> float:
    return float(np.median(np.linalg.norm(new.tips - old.tips, axis=1)))


def _has_slipped(view: View, slid: Array) -> bool:
    return bool(np.linalg.norm(slid) > SLIPPED * view.lattice.pitch)
