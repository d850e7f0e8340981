"""The motion gate: a cheap look that says where the picture has changed."""

import cv2
import numpy as np

from vision.arrays import Array, scaling
from vision.flat import FLAT_SIZE_PX

SHRINK = 4  # flattened pixels to one of a thumbnail
CHANGE_LEVELS = 13  # of 255, in any colour plane
NOISE_MARGIN = 4.0  # times the median difference, which noise alone hardly ever exceeds
NOISIEST_LEVELS = 26  # the most that is put down to noise, in a dim room
LEAST_CHANGED = 3  # pixels of a thumbnail; a die covers about eight
RIM_PX = 24  # nearer to a window's edge, the model takes a point that is cut off for a checker
MARGIN_PX = RIM_PX + 16  # around a change, which can alter a mark half a checker away
ALIGN_PX = 16  # its coarsest stride
LEAST_LIKENESS = 0.1  # height of the peak of a phase correlation, below which it is noise


def thumbnail(frame: Array, flat_to_frame: Array) -> Array:
    """A small flattened board. Four samples to a pixel keep sensor noise under the threshold."""
    width, height = (side // SHRINK for side in FLAT_SIZE_PX)
    warp = flat_to_frame @ scaling(SHRINK / 2, SHRINK / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    twice = cv2.warpPerspective(frame, warp, (width * 2, height * 2), flags=flags)
    return cv2.resize(twice, (width, height), interpolation=cv2.INTER_AREA)


def differences(before: Array, after: Array) -> Array:
    """A mask of what differs between two thumbnails."""
    # A flickering lamp or a camera's exposure changes everything in proportion.
    gain = (cv2.mean(before)[1] + 1) / (cv2.mean(after)[1] + 1)
    blue, green, red = cv2.split(cv2.absdiff(before, cv2.convertScaleAbs(after, alpha=gain)))
    apart = cv2.max(cv2.max(blue, green), red)
    noise = min(NOISE_MARGIN * float(np.median(apart[::4, ::4])), NOISIEST_LEVELS)
    return np.asarray(apart > max(CHANGE_LEVELS, noise))


def changes(before: Array, after: Array) -> Array | None:
    """The same, or None if next to nothing does."""
    mask = differences(before, after)
    return mask if np.count_nonzero(mask) >= LEAST_CHANGED else None


def shift(before: Array, after: Array) -> Array:
    """How far the board has slid between two thumbnails, in pixels of the flattened board.

    Points repeat, but the checkers on them do not. It is none if the two have nothing in common.
    """
    greys = [cv2.cvtColor(each, cv2.COLOR_BGR2GRAY).astype(np.float32) for each in (before, after)]
    middle = cv2.createHanningWindow(greys[0].shape[::-1], cv2.CV_32F)  # the table may have stayed
    slid, likeness = cv2.phaseCorrelate(greys[0], greys[1], middle)
    return np.array(slid) * SHRINK if likeness > LEAST_LIKENESS else np.zeros(2)


def windows(changed: Array) -> list[tuple[int, int, int, int]]:
    """The parts of the flattened board to read again: left, top, right and bottom."""
    reach = 2 * MARGIN_PX // SHRINK + 1
    near = cv2.dilate(changed.astype(np.uint8), np.ones((reach, reach), np.uint8))
    boxes = cv2.connectedComponentsWithStats(near)[2][1:, :4] * SHRINK
    starts = boxes[:, :2] // ALIGN_PX * ALIGN_PX
    ends = -(-(boxes[:, :2] + boxes[:, 2:]) // ALIGN_PX) * ALIGN_PX
    if (ends - starts).prod(1).sum() > 0.8 * np.prod(FLAT_SIZE_PX):
        return [(0, 0, *FLAT_SIZE_PX)]
    return [tuple(box) for box in np.c_[starts, ends].tolist()]
