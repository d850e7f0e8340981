"""Whether a stack still looks as it did, pixel for pixel.

A checker laid on top of another does not add to the count, and the model can miss one. Either way
the picture of the stack changes, and where it has not, nothing has come or gone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import count
from typing import NamedTuple

import cv2

from vision.arrays import Array
from vision.checkers import BAR, Checkers
from vision.lattice import Lattice
from vision.observation import POINTS_A_ROW, Observation, Stack
from vision.pixels import Window, alike, column_window, window_between
from vision.recount import Recounts

PASSING_LOOKS = 3  # kept beside the still ones, since a hand's shadow comes and goes
STILL_LOOKS = 3  # kept, since dice come to lie at the end of a stack and are picked up again
RIM = 0.15  # of a window's width; left out on a side where checkers have come or gone
DEEPEST = 0.75  # of the way across the board, to which the longest stack reaches

_Beside = tuple[int | None, int | None]  # the checkers to the left and right, where they are seen
_numbers = count()  # shared, so that no look is mistaken for one from before a bump


class _Look(NamedTuple):
    counts: tuple[int, int]
    beside: _Beside
    pixels: Array
    column: Array  # as far as a checker of this point could stand
    number: int = -1

    def kept_as(self, number: int) -> "_Look":
        return _Look(self.counts, self.beside, self.pixels.copy(), self.column.copy(), number)


class Looks:
    """Numbers the looks of the 24 points and the bar of a board that lies in one place."""

    def __init__(self, lattice: Lattice) -> None:
        self._windows = cache(partial(_windows, lattice))
        self._recounts = Recounts(lattice)
        self._still: list[list[_Look]] = [[] for _ in range(BAR + 1)]  # latest first
        self._passing: list[list[_Look]] = [[] for _ in self._still]

    def added_to(self, seen: Observation, flat: Array, checkers: Checkers) -> Observation:
        """With the recount of each point."""
        smooth, still = cv2.blur(flat, (3, 3)), not (seen.moving or seen.hands)
        beside = (*_neighbours(seen.top), *_neighbours(seen.bottom), (None, None))
        *points, bar = [
            stack and replace(stack, look=self._number(place, stack, beside[place], smooth, still))
            for place, stack in enumerate((*seen.top, *seen.bottom, seen.bar))
        ]
        stacks = self._recounts.added_to(points, checkers, smooth, still)
        return replace(seen, top=stacks[:POINTS_A_ROW], bottom=stacks[POINTS_A_ROW:], bar=bar)

    def _number(
        self, place: int, stack: Stack, beside: _Beside, smooth: Array, still: bool
    ) -> int | None:
        counts = stack.light.value, stack.dark.value
        pixels, column = (smooth[window] for window in self._windows(place, sum(counts)))
        if not pixels.size:
            return None
        now, passing = _Look(counts, beside, pixels, column), self._passing[place]
        stills = self._still[place]
        known = next((old for old in (*stills, *passing) if _is_alike(old, now)), None)
        if known is None:
            known = now.kept_as(next(_numbers))
            passing[:] = [known, *passing[: PASSING_LOOKS - 1]]
        elif still and (known.counts, known.beside) != (counts, beside):
            known = now.kept_as(known.number)  # from now on it is compared as any other is
            passing[:] = [look for look in passing if look.number != known.number]
        if still:
            stills[:] = [known, *(old for old in stills if old.number != known.number)]
            del stills[STILL_LOOKS:]
        return known.number


def _neighbours(row: Sequence[Stack | None]) -> Iterator[_Beside]:
    heights = [None, *(stack.checkers if stack else None for stack in row), None]
    return zip(heights, heights[2:], strict=False)


def _is_alike(old: _Look, now: _Look) -> bool:
    """At another count the whole column must be, since a checker may stand well apart."""
    was, has = (old.pixels, now.pixels) if old.counts == now.counts else (old.column, now.column)
    # To leave out the rims always would miss more of the checkers that are laid on top.
    width = has.shape[1]
    left, right = (
        round(RIM * width) * (None not in heights and heights[0] != heights[1])
        for heights in zip(old.beside, now.beside, strict=True)
    )
    return alike(was[:, left : width - right], has[:, left : width - right])


def _windows(lattice: Lattice, place: int, checkers: int) -> tuple[Window, Window]:
    """The stack with the place where the next checker would lie, and its whole column."""
    if place == BAR:
        start, end = (lattice.bases[row + 5 : row + 7].mean(0) for row in (0, POINTS_A_ROW))
        return (window_between(start, end, lattice.pitch),) * 2
    base, opposite = lattice.bases[[place, (place + POINTS_A_ROW) % BAR]]
    column = window_between(base, base + DEEPEST * (opposite - base), lattice.pitch)
    return column_window(lattice, place, checkers + 1), column
