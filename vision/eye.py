"""Frames to observations: the board is read wherever and whenever the picture changes."""

from dataclasses import replace

import numpy as np

from vision import motion
from vision.advice import advise
from vision.arrays import Array
from vision.channels import SURFACE_STRIDE_PX
from vision.colours import Palette
from vision.corners import Corners
from vision.fellows import Fellows
from vision.finder import View
from vision.flat import FLAT_SIZE_PX, flatten
from vision.focus import Focus
from vision.glances import Glances
from vision.grip import Grip
from vision.logos import NO_LOGOS
from vision.looks import Looks
from vision.networks import Networks
from vision.observation import Observation
from vision.reader import Reader

GLANCE_EVERY_S = 0.06  # faster frames add nothing but work
READ_SETTLED_EVERY_S = 0.09
READ_MOVING_EVERY_S = 0.19
SLOW_FRAME_S = 0.15  # frames this far apart are all read, since skipping one leaves too long a gap
READ_ALL_EVERY_S = 1.5
LAST_LOOK_S = 0.3  # in a hurry, after the look at a picture that has just stopped moving
ADVISE_EVERY_S = 5.0
NO_BOARD = "No board is in view: show the whole board from above, in good light."

_Window = tuple[int, int, int, int]
_WHOLE = (0, 0, *FLAT_SIZE_PX)


class Eye:
    """Follows one board through the frames of one camera. Not thread-safe."""

    def __init__(self, corners: Corners | None = None, glances: Glances | None = None) -> None:
        self._networks, self._glances = Networks(), glances or Glances()
        self._grip = Grip(self._networks, corners)
        self._reader: Reader | None = None
        self._looks: Looks | None = None
        self._fellows: Fellows | None = None
        self._palette: Palette | None = None
        self._logos, self._focus = NO_LOGOS, Focus()
        self._last: Observation | None = None
        self._maps = self._glanced = self._read = self._uncovered = np.zeros(0)
        self._times: dict[str, float] = {}
        self.advice: tuple[str, ...] = ()
        self._read_in_motion = self._just_stopped = False  # at the latest reading
        self.hurry = False  # read whatever has changed at every glance, and all twice once it stops

    @property
    def corners(self) -> Corners | None:
        if self._reader is None:
            return None
        return tuple((x, y) for x, y in self._reader.view.corners.tolist())

    def point_outlines(self) -> list[Corners]:
        """The 24 points as triangles in the frame's pixels, top row first."""
        triangles = self._reader.view.point_outlines().tolist() if self._reader else []
        return [tuple((x, y) for x, y in triangle) for triangle in triangles]

    def see(self, frame: Array, time: float) -> Observation | None:
        """Take the next BGR frame. Gives None while no board is in view, or a frame is too bad."""
        if self._reader is None or self._reader.size != frame.shape[:2]:
            self._grip.search(frame, time)
            self._adopt(self._grip.view, frame)
            self._focus = Focus()
        if self._reader is None:
            return None
        if self._last and not self._due("glance", GLANCE_EVERY_S, time):
            return None if self._is_waiting else replace(self._last, time=time, fresh=False)
        slow, self._times["glance"] = self._due("glance", SLOW_FRAME_S, time), time
        glance = self._glances.take(frame, time, self._reader.view.to_picture)
        moving = self._last is not None and motion.changes(self._glanced, glance) is not None
        self._glanced = glance
        windows = self._stale(moving, slow, time)
        if self._last and not windows:
            self._last = replace(self._last, time=time, moving=moving, fresh=False)
            return self._last
        flat = flatten(frame, self._reader.view.corners)
        if windows == [_WHOLE]:
            self._focus.see(flat, time)
        if self._focus.is_lost:
            return None
        seen = self._read_again(self._reader, frame, flat, windows, time, moving)
        self._last = seen or self._last
        return seen

    @property
    def _is_waiting(self) -> bool:
        """For a frame that can be read."""
        return self._focus.is_lost or self._grip.is_slipping

    def _due(self, job: str, every_s: float, time: float) -> bool:
        return not 0 <= time - self._times.get(job, -np.inf) < every_s

    def _stale(self, moving: bool, slow: bool, time: float) -> list[_Window]:
        # A call must not rest on one reading of a moving picture.
        second_look = self.hurry and self._read_in_motion
        # Nor must it wait long for a die that may only have flickered.
        pause_s = LAST_LOOK_S if self.hurry and self._just_stopped else READ_ALL_EVERY_S
        whole = second_look or self._due("whole", pause_s, time)
        if self._last is None or self._is_waiting or (whole and not moving):
            return [_WHOLE]
        every_s = READ_MOVING_EVERY_S if moving else READ_SETTLED_EVERY_S
        if not (self.hurry or slow or self._due("read", every_s, time)):
            return []
        changed = motion.changes(self._read, self._glanced)
        return [] if changed is None else motion.windows(changed)

    def _adopt(self, view: View | None, frame: Array) -> None:
        self._reader, self._last, self.advice = None, None, (NO_BOARD,)
        if view is not None:
            self._reader = Reader(self._networks, view, frame.shape)
            self._glanced, self.advice = motion.thumbnail(frame, view.to_picture), ()
            self._uncovered = self._glanced  # a glare is there from the first
            self._looks, self._fellows = Looks(view.lattice), Fellows(self._networks, view)
            self._times.pop("advice", None)

    def _read_again(
        self,
        reader: Reader,
        frame: Array,
        flat: Array,
        windows: list[_Window],
        time: float,
        moving: bool,
    ) -> Observation | None:
        self._just_stopped = self._read_in_motion and not moving
        self._times["read"], self._read_in_motion = time, moving
        if windows == [_WHOLE]:
            self._times["whole"] = time
            self._maps, self._read = self._networks.surface.maps(flat), self._glanced.copy()
        else:
            for window in windows:
                self._refresh(flat, window)
        changed = motion.differences(self._uncovered, self._glanced)
        reading = reader.interpret(frame, self._maps, time, self._palette, self._logos, changed)
        if windows == [_WHOLE]:
            self._grip.check(frame, self._maps, self._glanced, reading, moving)
        if self._grip.is_slipping:
            return None
        if self._grip.view is not reader.view:
            self._adopt(self._grip.view, frame)
            if (found := self._reader) is None:
                return None
            flat = flatten(frame, found.view.corners)
            return self._read_again(found, frame, flat, [_WHOLE], time, moving)
        if not reading.observation.covered:
            self._uncovered = self._uncovered if moving else self._glanced
            self._palette, self._logos = reading.checkers.palette, reading.checkers.logos
            if self._due("advice", ADVISE_EVERY_S, time):
                self._times["advice"], self.advice = time, advise(frame, reader.view, reading)
        assert self._looks is not None and self._fellows is not None
        seen = self._fellows.added_to(reading, frame, self._glanced, moving)
        return self._looks.added_to(replace(seen, moving=moving), flat, reading.checkers)

    def _refresh(self, flat: Array, window: _Window) -> None:
        """Run the model on a window, and keep all but its rim, where it saw too little."""
        left, top, right, bottom = window
        maps = self._networks.surface.maps(flat[top:bottom, left:right])
        rim = motion.RIM_PX
        inward = np.where(np.equal(window, _WHOLE), 0, [rim, rim, -rim, -rim]) + window
        x0, y0, x1, y1 = inward // SURFACE_STRIDE_PX
        x, y = left // SURFACE_STRIDE_PX, top // SURFACE_STRIDE_PX
        self._maps[:, y0:y1, x0:x1] = maps[:, y0 - y : y1 - y, x0 - x : x1 - x]
        x0, y0, x1, y1 = inward // motion.SHRINK
        self._read[y0:y1, x0:x1] = self._glanced[y0:y1, x0:x1]
