"""Where the board is in a video: found, kept through bad frames and bumps, and found again."""

from math import inf

import numpy as np

from vision import bumps, motion
from vision.arrays import Array
from vision.corners import Corners
from vision.finder import LEAST_SUPPORT_GIVEN, View, board_at, find_board, refine, same_board
from vision.networks import Networks
from vision.reader import Reading

SEARCH_EVERY_S = 1.0
BAD_FRAMES_S = 0.5  # a board that has gone for less may be where it was: frames come torn or black
WEAK_FIT_DOUBTED_S = 8.0  # for so long a better one is looked for, since the picture may mend


class Grip:
    """`view` is the same object for as long as the board lies in one place."""

    def __init__(self, networks: Networks, corners: Corners | None) -> None:
        self.view: View | None = None
        self._networks, self._given = networks, corners
        self._last: View | None = None  # kept while the board is lost
        self._in_place = np.zeros(0)  # a thumbnail from when the board had surely not been bumped
        self._searched_at = -inf
        self._gone_at: float | None = None
        self._is_new = False  # it has not been read yet
        self._was_searched_for = False  # and so was neither given nor carried over
        # A better fit is looked for in each clear, still picture, up to the first after this time.
        self._doubted_until: float | None = None

    @property
    def is_slipping(self) -> bool:
        """The latest picture does not show the board, which has not been given up yet."""
        return self._gone_at is not None

    def search(self, frame: Array, time: float) -> None:
        """With no view, or one of a picture of another size."""
        self.view = None
        if not 0 <= time - self._searched_at < SEARCH_EVERY_S:
            self._search(frame, time)

    def check(
        self, frame: Array, maps: Array, glance: Array, reading: Reading, moving: bool
    ) -> None:
        """After each reading of the whole board. `glance` is the frame's thumbnail."""
        view, time, covered = self.view, reading.observation.time, reading.observation.covered
        assert view is not None
        if self._is_new:
            self._is_new = False
            # Points repeat, so an arm over the end of a row can put the fit out by one.
            if covered and self._was_searched_for and self._doubted_until is None:
                self._doubted_until = time
            return
        showing = bumps.in_view(reading.covering.arms)
        slid = bumps.slide_of(view, maps, motion.shift(self._in_place, glance), showing)
        if slid is not None:
            self._recover(view, frame, slid, showing, time)
            return
        self._gone_at, self._in_place = None, self._in_place if covered else glance
        if self._doubted_until is not None and not (covered or moving):
            if not 0 < self._doubted_until - time <= WEAK_FIT_DOUBTED_S:
                self._doubted_until = None
            better = find_board(self._networks, frame, view.corners)
            if better and better.support > view.support and not same_board(view, better):
                self._take(better, frame)

    def _recover(self, old: View, frame: Array, slid: Array, showing: float, time: float) -> None:
        self._gone_at = time if self._gone_at is None else self._gone_at
        if moved := bumps.recovered(self._networks, frame, old, self._in_place, slid, showing):
            self._take(moved, frame)
        elif not 0 <= time - self._gone_at < BAD_FRAMES_S:
            self._search(frame, time)

    def _search(self, frame: Array, time: float) -> None:
        last, given = self._last, self._given
        self.view, self._gone_at, self._searched_at = None, None, time
        if given is None:
            view = find_board(self._networks, frame, last.corners if last else None)
            view = view or self._near_where_it_was(frame)
        else:
            view = board_at(self._networks, frame, given)
        if view is not None:
            self._take(view, frame)
            self._given, self._was_searched_for = None, given is None  # from here on it is followed
            weak = last is not None and view.support < last.support * bumps.KEPT_SUPPORT
            self._doubted_until = time + WEAK_FIT_DOUBTED_S if weak else None

    def _near_where_it_was(self, frame: Array) -> View | None:
        """Corners are given for a board that the finder misses."""
        if self._last is None:
            return None
        view = refine(self._networks, frame, self._last.corners)
        least = max(LEAST_SUPPORT_GIVEN, self._last.support * bumps.KEPT_SUPPORT)
        return view if view.support >= least else None

    def _take(self, view: View, frame: Array) -> None:
        self.view = self._last = view
        self._in_place, self._gone_at = motion.thumbnail(frame, view.to_picture), None
        self._is_new, self._was_searched_for = True, False
