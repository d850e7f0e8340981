"""Whether a stack still looks as it did, pixel for pixel.

A checker laid on top of another does not add to the count, and the model can miss one. Either way
the picture of the stack changes, and where it has not, nothing has come or gone.
"""

from dataclasses import replace
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.checkers import BAR
from vision.lattice import Lattice
from vision.observation import POINTS_A_ROW, Observation, Stack

HALF_WIDTH = 0.42  # pitches: the neighbours' rims are left out
LONGEST = 6.2  # pitches from the base
LEVELS = 11  # of 255, in any colour plane
LEAST_CHANGED = 6  # pixels; a checker is about 26 across
MOST_GAIN = 1.2  # by which a shadow or the exposure may change a whole stack
PASSING_LOOKS = 3  # kept beside the last still one, since a hand's shadow comes and goes

_numbers = count()  # shared, so that no look is mistaken for one from before a bump


class _Look(NamedTuple):
    number: int
    counts: tuple[int, int]
    pixels: Array
    brightness: float


class Looks:
    """Numbers the looks of the 24 points and the bar of a board that lies in one place."""

    def __init__(self, lattice: Lattice) -> None:
        self._window = cache(partial(_window, lattice))
        self._still: list[_Look | None] = [None] * (BAR + 1)
        self._passing: list[list[_Look]] = [[] for _ in self._still]

    def added_to(self, seen: Observation, flat: Array) -> Observation:
        smooth, still = cv2.blur(flat, (3, 3)), not (seen.moving or seen.hands)
        stacks = [
            stack and replace(stack, look=self._number(place, stack, smooth, still))
            for place, stack in enumerate((*seen.top, *seen.bottom, seen.bar))
        ]
        top, bottom = tuple(stacks[:POINTS_A_ROW]), tuple(stacks[POINTS_A_ROW:BAR])
        return replace(seen, top=top, bottom=bottom, bar=stacks[BAR])

    def _number(self, place: int, stack: Stack, smooth: Array, still: bool) -> int | None:
        counts = stack.light.value, stack.dark.value
        pixels = smooth[self._window(place, sum(counts))]
        if not pixels.size:
            return None
        look = _Look(-1, counts, pixels, sum(cv2.mean(pixels)) + 1)
        passing = self._passing[place]
        known = next((old for old in (self._still[place], *passing) if _alike(old, look)), None)
        if known is None:
            known = look._replace(number=next(_numbers), pixels=pixels.copy())
            passing[:] = [known, *passing[: PASSING_LOOKS - 1]]
        if still:
            self._still[place] = known
        return known.number


def _window(lattice: Lattice, place: int, checkers: int) -> tuple[slice, slice]:
    """The stack, and the place where the next checker would lie."""
    bases, pitch = lattice.bases, lattice.pitch
    if place == BAR:
        start, end = (bases[row + 5 : row + 7].mean(0) for row in (0, POINTS_A_ROW))
    else:
        start, way = bases[place], lattice.tips[place] - bases[place]
        end = start + way * pitch / abs(way[1]) * min(checkers + 1, LONGEST)
    x, reach = (start[0] + end[0]) / 2, HALF_WIDTH * pitch
    edges = min(start[1], end[1]), max(start[1], end[1]), x - reach, x + reach
    top, bottom, left, right = (max(0, int(edge)) for edge in edges)
    return slice(top, bottom), slice(left, right)


def _alike(old: _Look | None, new: _Look) -> bool:
    if old is None or old.counts != new.counts:
        return False
    gain = old.brightness / new.brightness
    if not 1 / MOST_GAIN < gain < MOST_GAIN:
        return False
    apart = cv2.absdiff(old.pixels, cv2.convertScaleAbs(new.pixels, alpha=gain))
    if cv2.norm(apart, cv2.NORM_INF) <= LEVELS:
        return True
    blue, green, red = cv2.split(apart)
    return int(np.count_nonzero(cv2.max(cv2.max(blue, green), red) > LEVELS)) < LEAST_CHANGED
