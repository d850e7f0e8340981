"""Bears out a count by earlier pictures of its point, which owes nothing to the model.

Once checkers have left, those that stayed must look as they did. Then none is imagined; and none is
missed if the place after the last one looks as it did when it was bare. A checker on top of another
hardly shows, so of a column that is full, has grown or was nudged, only the end is borne out.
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
from vision.pixels import alike, changed_share, column_window

# Diameters from the middle of the last checker.
NEXT_PLACE = (0.8, 1.5)  # clear of its wall and its shadow
BODY_ENDS = 0.15  # short of the shadow of one that stood after it
LONGEST_STEP = 1.45  # back to the checker before it, or to where one would lie behind the base
FACE = 0.35  # the part of a checker's place that it still covers after a nudge
NEXT_FACE = 1.15  # where the middle of that is, in the next place

SAME_FACE = 0.15  # the share of its pixels that may have changed
OTHER_FACE = 0.7  # the share that must have; a die covers less
LEAST_CONTRAST = 45  # of 255, in any colour plane, between the last place and the next


class _Picture(NamedTuple):
    stack: Stack
    pixels: Array


class _Column(NamedTuple):
    """A point's pixels, with each row's and column's distance from its last checker."""

    pixels: Array
    along: Array  # diameters
    aside: Array

    def is_as_in(self, old: Array, start: float, end: float) -> bool:
        part = (start < self.along) & (self.along < end)
        in_reach = part.any() and end <= self.along.max()
        return bool(in_reach) and alike(old[part], self.pixels[part])

    def face(self, along: float) -> Array:
        return np.asarray(np.hypot(self.along[:, None] - along, self.aside) < FACE)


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
        was, count = latest.stack, stack.checkers
        if was.look == stack.look:
            if was.checkers != count:
                return stack  # the count wavers, and so is not borne out
            flags = was.no_more, was.no_fewer, was.ends_there
            return Stack(stack.light, stack.dark, was.look, *flags)
        if (column := self._column(point, count, checkers, now)) is None:
            return stack
        olds = self._by_count[point]
        shrunk = count < min(was.checkers, COLUMN)
        no_more, no_fewer = _as_they_stayed(column, count, latest, olds) if shrunk else (False,) * 2
        ends_there = _ends_there(column, count, olds)
        return replace(stack, no_more=no_more, no_fewer=no_fewer, ends_there=ends_there)

    def _column(self, point: int, count: int, checkers: Checkers, now: Array) -> _Column | None:
        """None if it has a second layer, or one may be missed or imagined within it."""
        standing = checkers.places[(checkers.points == point) & (checkers.presence > 0.5)]
        reaches = self._reach(point, standing[:, 1], checkers)
        column = np.r_[-0.5, np.sort(reaches)]
        steps = np.diff(column)
        plain = all(steps <= LONGEST_STEP) and all(steps[1:] >= OVERLAP)
        if not (plain and len(steps) == count <= COLUMN):
            return None
        down, across = self._window(point)
        rows, xs = down.start + np.arange(now.shape[0]), across.start + np.arange(now.shape[1])
        middle = standing[reaches.argmax(), 0] if count else xs.mean()
        along = self._reach(point, rows, checkers) - column[-1]
        return _Column(now, along, (xs - middle) / checkers.diameter_px)

    def _reach(self, point: int, rows: Array, checkers: Checkers) -> Array:
        """How far these rows of pixels lie from the point's base, in diameters."""
        base, tip = self._lattice.bases[point, 1], self._lattice.tips[point, 1]
        return np.asarray((rows - base) * np.sign(tip - base) / checkers.diameter_px)


def _as_they_stayed(
    column: _Column, count: int, latest: _Picture, olds: dict[int, Array]
) -> tuple[bool, bool]:
    """`no_more` and `no_fewer`, of a stack from which checkers have left."""
    if count and not column.is_as_in(latest.pixels, -inf, BODY_ENDS):
        return False, False  # one may have been laid on top of these
    # Not by a picture with this count, which may be the same miscount.
    bare = any(column.is_as_in(old, *NEXT_PLACE) for n, old in olds.items() if n < max(count, 1))
    # A place that looks the same with and without a checker shows nothing either way.
    fuller = (latest.pixels, *(old for n, old in olds.items() if n > count))
    taken = any(column.is_as_in(old, NEXT_PLACE[0], 1 + BODY_ENDS) for old in fuller)
    empty = any(column.is_as_in(old, -inf, BODY_ENDS) for n, old in olds.items() if n < count)
    was_plain = latest.stack.checkers < COLUMN and latest.stack.confidence >= DOUBTFUL
    return bare and not taken, count > 0 and was_plain and not empty


def _ends_there(column: _Column, count: int, olds: dict[int, Array]) -> bool:
    """Whether the last place is taken and the next one bare.

    One of the two must look as in an earlier picture, so a new light bears nothing out.
    """
    last, following = column.face(0.0), column.face(NEXT_FACE)
    if not following.any() or (count and not last.any()):
        return False

    def changes(pictures: list[Array], face: Array) -> list[float]:
        return [changed_share(old[face], column.pixels[face]) for old in pictures]

    barer = [old for n, old in olds.items() if n < max(count, 1)]
    fuller = [old for n, old in olds.items() if n > count]
    if min(changes(fuller, following), default=1) < SAME_FACE:
        return False
    bare = [old for old in barer if alike(old[following][None], column.pixels[following][None])]
    if not count:
        return bool(bare)
    if min(changes(barer, last), default=1) < SAME_FACE:
        return False
    if max(changes(bare, last), default=0) > OTHER_FACE:
        return True
    # Checkers of one colour can differ from each other, as marbled ones do.
    contrast = np.abs(column.pixels[last].mean(0) - column.pixels[following].mean(0)).max()
    if contrast < LEAST_CONTRAST or min(changes(barer, following), default=0) > OTHER_FACE:
        return False
    both = zip(changes(fuller, last), changes(fuller, following), strict=True)
    return any(stayed < SAME_FACE and left > OTHER_FACE for stayed, left in both)
