"""Whether the picture has just gone soft, as while a camera hunts for its focus.

The models then miscount with confidence, and every die seems to tumble.
"""

import cv2
import numpy as np

from vision.arrays import Array
from vision.flat import SURFACE_PX

FURTHER_BLUR_PX = 1.5
STEEPEST = 99.5  # percentile of the slopes; noise has few as steep
SOFTENED = 0.72  # of the usual crispness; hands and moves leave over 0.9
CRISP_ENOUGH = 0.33  # whatever is usual; with less, dice begin to go wrong
USUAL_OVER_S = 5.0
MOST_WEIGHT = 0.1  # of one picture in what is usual, since it may be black or torn
PATIENCE_S = 3.0  # after which a soft picture is all that there is


def crispness(grey: Array) -> float:
    """The share of the steepest edges' slope that a further blur takes away."""
    levels = grey.astype(np.float32)
    sharp, soft = (
        np.percentile(np.abs(np.diff(version[::3])), STEEPEST)
        for version in (levels, cv2.GaussianBlur(levels, (0, 0), FURTHER_BLUR_PX))
    )
    return float(1 - soft / (sharp + 1e-6))


class Focus:
    """For the pictures of one camera."""

    def __init__(self) -> None:
        self._usual: float | None = None
        self._time = 0.0
        self._lost_at: float | None = None

    @property
    def is_lost(self) -> bool:
        return self._lost_at is not None

    def see(self, flat: Array, time: float) -> None:
        crisp = crispness(cv2.cvtColor(flat[SURFACE_PX], cv2.COLOR_BGR2GRAY))
        usual = crisp if self._usual is None else self._usual
        part, self._time = min(abs(time - self._time) / USUAL_OVER_S, MOST_WEIGHT), time
        if crisp < min(SOFTENED * usual, CRISP_ENOUGH):
            self._lost_at = time if self._lost_at is None else self._lost_at
            if 0 <= time - self._lost_at < PATIENCE_S:
                return
            usual = crisp
        self._usual, self._lost_at = usual + part * (crisp - usual), None
