"""Thumbnails for the motion gate, which a film's decoder makes while the eye is at work."""

import threading
from collections import deque
from typing import NamedTuple

from vision import motion
from vision.arrays import Array
from vision.frames import Frame

KEPT = 64  # more than a film reads ahead; they pile up only while no board is in view


class _Glance(NamedTuple):
    time: float
    flat_to_frame: Array
    thumbnail: Array


class Glances:
    """For the frames of one source. Thread-safe."""

    def __init__(self) -> None:
        self._flat_to_frame: Array | None = None  # where the board lay at the latest glance
        self._ready: deque[_Glance] = deque(maxlen=KEPT)
        self._lock = threading.Lock()

    def prepare(self, frame: Frame) -> None:
        """It is several times quicker while the frame is still in the decoding core's cache."""
        if (warp := self._flat_to_frame) is not None:
            glance = _Glance(frame.time, warp, motion.thumbnail(frame.image, warp))
            with self._lock:
                self._ready.append(glance)

    def take(self, frame: Array, time: float, flat_to_frame: Array) -> Array:
        """The same, whether it was prepared or not."""
        self._flat_to_frame, glance = flat_to_frame, None
        with self._lock:
            while self._ready and self._ready[0].time <= time:
                glance = self._ready.popleft()
        if glance and glance.time == time and glance.flat_to_frame is flat_to_frame:
            return glance.thumbnail
        return motion.thumbnail(frame, flat_to_frame)
