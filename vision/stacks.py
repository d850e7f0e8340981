"""Counts with probabilities for each point and the bar, or None where they cannot be seen."""

from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.channels import SURFACE_STRIDE_PX
from vision.checkers import BAR, Checkers
from vision.cover import Covering
from vision.lattice import Lattice
from vision.observation import POINTS_A_ROW, Count, Stack

UNSEEN = 0.002  # the probability of a checker that left no mark, or of a mark that is none
OUT_OF_SIGHT = 0.3  # the same, behind a cup or in a point's first place beyond the picture's edge
PROPPING = 0.8  # the probability of a checker in that place when the next one holds another
HIDDEN_SHARE = 0.3  # of a checker's place
SHARED_DOUBT = 0.1  # the probability of the other colour, in each checker of a stack alike
CUT_SHARE = 0.5
PLACE_CELLS = (5, 5)
BAR_PLACES = 11


def count_stacks(
    checkers: Checkers, lattice: Lattice, covering: Covering, outside: Array
) -> list[Stack | None]:
    """24 points and the bar. `outside` masks the cells that are not in the picture."""
    stacks: list[Stack | None] = []
    masks = np.dstack([covering.arms, covering.cups, outside]).astype(np.float32)
    blocked, shares = masks.any(), cv2.blur(masks, PLACE_CELLS)
    for point in range(BAR + 1):
        here = checkers.points == point
        presence, light = checkers.presence[here], checkers.light[here]
        unseen = UNSEEN
        if blocked:
            places = _telling_places(point, checkers.places[here][presence > 0.5], lattice)
            columns, rows = (places // SURFACE_STRIDE_PX).astype(int).T
            arm, cup, cut = shares[rows % len(shares), columns % shares.shape[1]].T
            cut_places = 0 if point == BAR else int((cut > CUT_SHARE).sum())
            if arm.max() > HIDDEN_SHARE or cut_places > 1:
                stacks.append(None)
                continue
            if cup.max() > HIDDEN_SHARE or cut_places:
                unseen = OUT_OF_SIGHT
            standing = presence > 0.5
            if cut_places and 0 < standing.sum() < len(places) - 1:
                presence, light = np.r_[presence, PROPPING], np.r_[light, light[standing].mean()]
        stacks.append(_stack(presence, light, unseen))
    return stacks


def _telling_places(point: int, seen: Array, lattice: Lattice) -> Array:
    """A count is known when the stack and the place after it are in view."""
    if point == BAR:
        ends = [lattice.bases[row + 5 : row + 7].mean(0) for row in (0, POINTS_A_ROW)]
        return np.linspace(ends[0], ends[1], BAR_PLACES)[1:-1]
    base = lattice.bases[point]
    way = lattice.tips[point] - base
    way *= lattice.pitch / abs(way[1])
    last = (np.abs(seen[:, 1] - base[1]) / lattice.pitch).max(initial=-0.5)
    return np.asarray(base + np.arange(last + 1, 0.2, -1)[:, None] * way)


def _stack(presence: Array, light: Array, unseen: float) -> Stack:
    if not len(presence):
        return _bare(unseen)
    standing = light[presence > 0.5]
    pale = float(standing.mean()) if len(standing) > 1 else 0.0
    if min(pale, 1 - pale) < SHARED_DOUBT or np.ptp(standing) > SHARED_DOUBT:
        return Stack(_count(presence * light, unseen), _count(presence * (1 - light), unseen))
    # A stack of doubtful colour is all light or all dark, not some of each.
    whole = np.array(_count(presence, unseen).chances)
    none = np.eye(len(whole))[0]
    one, other = (Count(tuple((whole * p + none * (1 - p)).tolist())) for p in (pale, 1 - pale))
    return Stack(one, other)


@cache
def _bare(unseen: float) -> Stack:
    none = _count(np.zeros(0), unseen)
    return Stack(none, none)


def _count(chances: Array, unseen: float) -> Count:
    """The distribution of how many of these independent candidates are real."""
    total = [1 - unseen, unseen]
    for chance in (chances[chances > 1e-4] * (1 - UNSEEN)).tolist():
        total = [
            a * (1 - chance) + b * chance for a, b in zip([*total, 0], [0, *total], strict=True)
        ]
    return Count(tuple(total))
