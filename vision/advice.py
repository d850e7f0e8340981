"""What is wrong with a picture, in words that say what to do about it."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.finder import View
from vision.flat import FLAT_SIZE_PX, SURFACE_PX, flatten, level_lean, magnification
from vision.focus import crispness
from vision.reader import Reading

SMALLEST_DIE_PX = 16
USUAL_DIE = 0.4  # pitches, when none is in view
DARKEST = 60  # of 255, for the brightest twentieth of the surface
GLARE_LEVELS = 55  # of 255, by which a patch is brighter than the one opposite
GLARE_PATCH_PX = (84, 84)
LEAST_CRISP = 0.28  # as in `crispness`
STEEPEST_DEGREES = 38
CUT_OFF = 0.03  # of the board's diagonal


def advise(picture: Array, view: View, reading: Reading) -> tuple[str, ...]:
    flat = cv2.cvtColor(flatten(picture, view.corners), cv2.COLOR_BGR2GRAY)
    grey = flat[SURFACE_PX]
    pitch_px = view.lattice.pitch * magnification(view.to_picture, np.array(FLAT_SIZE_PX) / 2)
    sides = [piece.side_px for piece in reading.pieces if piece.die > 0.5]
    die_px = float(np.median(sides)) if sides else pitch_px * USUAL_DIE
    outside = np.maximum(-view.corners, view.corners - picture.shape[1::-1]).max()
    faults = {
        "The board is cut off: move the camera back until all four corners show.": (
            outside > CUT_OFF * np.linalg.norm(view.corners[2] - view.corners[0])
        ),
        "The dice are too small to read surely: move the camera closer or raise its resolution.": (
            die_px < SMALLEST_DIE_PX
        ),
        "The picture is too dark: add light.": np.percentile(grey, 95) < DARKEST,
        "There is glare on the board: move the lamp aside or soften it.": (
            not reading.observation.covered and _glare(flat, reading) > GLARE_LEVELS
        ),
        "The picture is blurred: focus the camera and hold it still.": (
            crispness(grey) < LEAST_CRISP
        ),
        "The view is too oblique: put the camera more nearly above the board.": (
            _tilt_degrees(view, picture) > STEEPEST_DEGREES
        ),
    }
    return tuple(words for words, applies in faults.items() if applies)


def _glare(flat: Array, reading: Reading) -> float:
    """A bare board looks the same upside down, so glare shows against the opposite patch."""
    bare = np.ones(flat.shape, np.float32)
    for place in reading.checkers.places.astype(int).tolist():
        cv2.circle(bare, place, int(reading.checkers.diameter_px * 0.7), 0, -1)
    grey, bare = flat[SURFACE_PX].astype(np.float32), bare[SURFACE_PX]
    bare = bare * bare[::-1, ::-1]
    excess, weight = (cv2.blur(x, GLARE_PATCH_PX) for x in ((grey - grey[::-1, ::-1]) * bare, bare))
    return float((excess / np.maximum(weight, 0.6)).max())


def _tilt_degrees(view: View, picture: Array) -> float:
    lean = level_lean(view.to_picture, np.array(FLAT_SIZE_PX) / 2, picture.shape[:2])
    return float(np.degrees(np.arctan(np.linalg.norm(lean))))
