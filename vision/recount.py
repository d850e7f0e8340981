"""Bears out a count by earlier pictures of its point, which owes nothing to the model.

Once checkers have left, those that stayed must look as they did. Then none is imagined; and none is
missed if the place after the last one looks as it did when it was bare. A checker on top of another
hardly shows, so a full column bears nothing out, and nor does one that has grown.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from math import inf
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.checkers import BAR, OVERLAP, Checkers
from vision.lattice import Lattice
from vision.observation import COLUMN, DOUBTFUL, Stack
from vision.pixels import alike, column_window

# Diameters from the middle of the last checker.
NEXT_PLACE = (0.8, 1.5)  # clear of its wall and its shadow
BODY_ENDS = 0.15  # short of the shadow of one that stood after it
LONGEST_STEP = 1.45  # back to the checker before it, or to where one would lie behind the base


class _Picture(NamedTuple):
    stack: Stack
    pixels: Array


class Recounts:
    """For the 24 points of a board that lies in one place."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self._window = lattice, cache(partial(column_window, lattice))
        self._latest: list[_Picture | None] = [None] * BAR  # in which nothing moved
        self._by_count: list[dict[int, Array]] = [{} for _ in range(BAR)]  # of sure readings

    def added_to(
        self, points: Sequence[Stack | None], checkers: Checkers, smooth: Array, still: bool
    ) -> tuple[Stack | None, ...]:
        """Each stack comes with its look."""
        stacks = list(points)
        for point, stack in enumerate(points):
            if stack is None or stack.look is None:
                continue
            now = smooth[self._window(point)]
            stacks[point] = stack = self._recounted(point, stack, checkers, now)
            if still:
                self._latest[point] = picture = _Picture(stack, now.copy())
                if stack.confidence >= DOUBTFUL:
                    self._by_count[point][stack.checkers] = picture.pixels
        return tuple(stacks)

    def _recounted(self, point: int, stack: Stack, checkers: Checkers, now: Array) -> Stack:
        if (latest := self._latest[point]) is None:
            return stack
        if latest.stack.look == stack.look:
            was = latest.stack
            if was.checkers != stack.checkers:
                return stack  # the count wavers, and so is not borne out
            return Stack(stack.light, stack.dark, was.look, was.no_more, was.no_fewer)
        had, count = latest.stack.checkers, stack.checkers
        last = self._last_checker(point, count, checkers) if count < had else None
        if last is None:
            return stack
        rows = self._window(point)[0].start + np.arange(len(now))
        along, olds = self._reach(point, rows, checkers) - last, self._by_count[point].items()

        def is_as_in(old: Array, start: float, end: float) -> bool:
            part = (start < along) & (along < end)
            return bool(part.any() and end <= along.max()) and alike(old[part], now[part])

        if count and not is_as_in(latest.pixels, -inf, BODY_ENDS):
            return stack  # one may have been laid on top of these
        # Not by a picture with this count, which may be the same miscount.
        bare = any(is_as_in(old, *NEXT_PLACE) for n, old in olds if n < max(count, 1))
        # A place that looks the same with and without a checker shows nothing either way.
        fuller = (latest.pixels, *(old for n, old in olds if n > count))
        taken = any(is_as_in(old, NEXT_PLACE[0], 1 + BODY_ENDS) for old in fuller)
        empty = any(is_as_in(old, -inf, BODY_ENDS) for n, old in olds if n < count)
        no_fewer = count > 0 and had < COLUMN and latest.stack.confidence >= DOUBTFUL and not empty
        return replace(stack, no_more=bare and not taken, no_fewer=no_fewer)

    def _last_checker(self, point: int, count: int, checkers: Checkers) -> float | None:
        """Its reach. None if the column is full, or one may be missed or imagined within it."""
        standing = checkers.places[(checkers.points == point) & (checkers.presence > 0.5), 1]
        column = np.r_[-0.5, np.sort(self._reach(point, standing, checkers))]
        steps = np.diff(column)
        plain = all(steps <= LONGEST_STEP) and all(steps[1:] >= OVERLAP)
        return float(column[-1]) if plain and len(steps) == count < COLUMN else None

    def _reach(self, point: int, rows: Array, checkers: Checkers) -> Array:
        """How far these rows of pixels lie from the point's base, in diameters."""
        base, tip = self._lattice.bases[point, 1], self._lattice.tips[point, 1]
        return np.asarray((rows - base) * np.sign(tip - base) / checkers.diameter_px)
