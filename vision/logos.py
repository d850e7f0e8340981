"""Round logos past a point's tip, remembered for when a tall stack reaches up to them."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.colours import LEAST_CONTRAST, colours_of
from vision.networks import Marks

SAME_PLACE = 0.2  # checker diameters
COVERED_WITHIN = 1.0  # the same; a checker this near may lie over it


@dataclass(frozen=True)
class Logos:
    places: Array  # pixels of the flattened board
    colours: Array  # CIELAB

    def among(self, found: Marks, diameter_px: float) -> Array:
        """For each mark, whether it is one of these. A checker laid on one has its own colour."""
        there = _distances(found.places, self.places) < SAME_PLACE * diameter_px
        alike = _distances(colours_of(found), self.colours) < LEAST_CONTRAST
        return np.asarray((there & alike).any(1))

    def after(self, found: Marks, is_logo: Array, diameter_px: float) -> "Logos":
        """Those in this picture, and those that a checker may be hiding."""
        near = _distances(self.places, found.places) < COVERED_WITHIN * diameter_px
        hidden = near.any(1) & ~near[:, is_logo].any(1)
        return Logos(
            np.r_[self.places[hidden], found.places[is_logo]],
            np.r_[self.colours[hidden], colours_of(found)[is_logo]],
        )


NO_LOGOS = Logos(np.zeros((0, 2)), np.zeros((0, 3)))


def _distances(ones: Array, others: Array) -> Array:
    return np.asarray(np.linalg.norm(ones[:, None] - others[None], axis=2))
