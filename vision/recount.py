"""Bears out a count by earlier pictures of its point, which owes nothing to the model.

No checker was missed where the place after the last one looks as it did when it was bare. None was
imagined where the stack looks as it did when more stood on it. A full column bears
nothing out, since a checker can come or go on top of it and leave no trace.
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
    checkers: int
    pixels: Array


class Recounts:
    """For the 24 points of a board that lies in one place."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice, self._window = lattice, cache(partial(column_window, lattice))
        self._recounted: list[Stack | None] = [None] * BAR
        self._latest: list[_Picture | None] = [None] * BAR  # in which nothing moved
        # By count. One comes here only when the count changes, so that a miscount is not borne
        # out by a picture of itself.
        self._earlier: list[dict[int, Array]] = [{} for _ in range(BAR)]

    def added_to(
        self, points: Sequence[Stack | None], checkers: Checkers, smooth: Array, still: bool
    ) -> tuple[Stack | None, ...]:
        """Each stack comes with its look, and is recounted when that changes."""
        stacks = list(points)
        for point, stack in enumerate(points):
            if stack is None or stack.look is None:
                continue
            now, last = smooth[self._window(point)], self._recounted[point]
            if last is None or last.look != stack.look:
                last = self._recounted[point] = self._recount(point, stack, checkers, now)
            stacks[point] = replace(stack, no_more=last.no_more, no_fewer=last.no_fewer)
            if still:
                self._earlier[point] = self._before(point, stack.checkers)
                sure = stack.confidence >= DOUBTFUL
                self._latest[point] = _Picture(stack.checkers, now.copy()) if sure else None
        return tuple(stacks)

    def _recount(self, point: int, stack: Stack, checkers: Checkers, now: Array) -> Stack:
        count, earlier = stack.checkers, self._before(point, stack.checkers)
        standing = checkers.places[(checkers.points == point) & (checkers.presence > 0.5), 1]
        column = np.r_[-0.5, np.sort(self._reach(point, standing, checkers))]
        steps = np.diff(column)
        # One that is missed or imagined within the column would show at neither of its ends.
        if (
            len(steps) != count
            or count >= COLUMN
            or any(steps > LONGEST_STEP)
            or any(steps[1:] < OVERLAP)
        ):
            return stack
        rows = self._window(point)[0].start + np.arange(len(now))
        along = self._reach(point, rows, checkers) - column[-1]

        def alike_in(start: float, end: float) -> list[int]:
            """The counts at which this stretch looked as it does now."""
            part = (start < along) & (along < end)
            seen = part.any() and end <= along.max()
            return [n for n, old in earlier.items() if seen and alike(old[part], now[part])]

        # A place that looks the same with and without a checker shows nothing either way.
        bare, body = alike_in(*NEXT_PLACE), alike_in(-inf, BODY_ENDS) if count else []
        no_more = bool(bare) and max(bare + alike_in(NEXT_PLACE[0], 1 + BODY_ENDS)) <= count
        no_fewer = any(count < more < COLUMN for more in body) and min(body) >= count
        return replace(stack, no_more=no_more, no_fewer=no_fewer)

    def _before(self, point: int, count: int) -> dict[int, Array]:
        earlier, latest = self._earlier[point], self._latest[point]
        if latest is None or latest.checkers == count:
            return earlier
        return earlier | {latest.checkers: latest.pixels}

    def _reach(self, point: int, rows: Array, checkers: Checkers) -> Array:
        """How far these rows of pixels lie from the point's base, in diameters."""
        base, tip = self._lattice.bases[point, 1], self._lattice.tips[point, 1]
        return np.asarray((rows - base) * np.sign(tip - base) / checkers.diameter_px)
