"""Whether two cuts of the flattened board show the same thing."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.lattice import Lattice

HALF_WIDTH = 0.42  # pitches, short of a neighbour that stands straight
LONGEST = 6.2  # pitches from the base
LEVELS = 11  # of 255, in any colour plane
PLAIN_LEVELS = 24  # the same, between a checker and the bare board
LEAST_CHANGED = 6  # pixels; a checker is about 26 across
MOST_GAIN = 1.2  # by which a shadow or the exposure may change a whole stack

Window = tuple[slice, slice]


def column_window(lattice: Lattice, point: int, pitches: float = LONGEST) -> Window:
    """So far along a point, from its base."""
    start = lattice.bases[point]
    way = lattice.tips[point] - start
    end = start + way * lattice.pitch / abs(way[1]) * min(pitches, LONGEST)
    return window_between(start, end, lattice.pitch)


def window_between(start: Array, end: Array, pitch: float) -> Window:
    x, reach = (start[0] + end[0]) / 2, HALF_WIDTH * pitch
    edges = min(start[1], end[1]), max(start[1], end[1]), x - reach, x + reach
    top, bottom, left, right = (max(0, int(edge)) for edge in edges)
    return slice(top, bottom), slice(left, right)


def alike(old: Array, new: Array) -> bool:
    """Of two cuts of one size."""
    gain = (sum(cv2.mean(old)) + 1) / (sum(cv2.mean(new)) + 1)
    if not 1 / MOST_GAIN < gain < MOST_GAIN:
        return False
    apart = cv2.absdiff(old, cv2.convertScaleAbs(new, alpha=gain))
    if cv2.norm(apart, cv2.NORM_INF) <= LEVELS:
        return True
    blue, green, red = cv2.split(apart)
    return int(np.count_nonzero(cv2.max(cv2.max(blue, green), red) > LEVELS)) < LEAST_CHANGED


def changed_share(old: Array, new: Array) -> float:
    """Of two sets of pixels: how many differ by more than a checker's own shading would."""
    apart = np.abs(old.astype(np.float32) - new).max(-1)
    return float((apart > PLAIN_LEVELS).mean())
