"""Fitting the 24 points to the tips and bases seen on the flattened board.

The fit is a low-order polynomial in column and row. That takes up any bar width, a fold at the
hinge, lens distortion and slightly wrong corners alike.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.arrays import Array, project
from vision.channels import PITCH_PX, Surface
from vision.flat import BOARD_TO_FLAT
from vision.networks import Marks, marks

LEAST_HEAT = 0.12
CLEAR_HEAT = 0.75  # fainter marks count for less, since the model imagines some between real ones
TIP_ROW = 0.2  # where tips usually lie, from 0 in the middle to 1 at the edge
MATCH_PX = 0.2 * PITCH_PX
REACHES_PX = np.array([0.55, 0.45, 0.35, 0.25, 0.2, 0.2]) * PITCH_PX
TRIED_BARS = (0.4, 1.0, 1.6, 2.2)  # pitches
TRIED_SHIFTS = (0.0, -0.7, 0.7)  # pitches, for each end of the rows
NARROWEST_BAR = 0.15  # pitches
WORTH_MENDING = 0.2  # support
SYMMETRIC, LOPSIDED = 0.35, 0.95  # shares of a point's contrast that its mirror image lacks
# How firmly each term is held to its first guess, in units of one matched mark.
_STIFFNESS = np.diag([0.01] * 6 + [1.5, 1.5, 3, 2.5, 0.5, 2.5, 2, 1])

COLUMNS = np.tile(np.arange(12) - 5.5, 2)
ROWS = np.repeat([-1.0, 1.0], 12)


def _terms(column: ArrayLike, row: ArrayLike, tip: bool) -> Array:
    c, side = np.broadcast_arrays(np.asarray(column) / 6, row)
    v, half, inward = side * (TIP_ROW if tip else 1), np.sign(c), side * tip
    plain = [c**0, c, half, v, inward, c * v]
    bends = [c * c, half * v, c * inward, c * v * v, c**3, c * c * v, abs(c) * v, abs(c)]
    return np.stack(plain + bends, -1)


_TERMS = np.vstack([_terms(COLUMNS, ROWS, False), _terms(COLUMNS, ROWS, True)])


@dataclass(frozen=True)
class Lattice:
    """All places are pixels of the flattened board. Points 0 to 11 are the top row."""

    weights: Array

    @cached_property
    def bases(self) -> Array:
        return np.asarray(_TERMS[:24] @ self.weights)

    @cached_property
    def tips(self) -> Array:
        return np.asarray(_TERMS[24:] @ self.weights)

    @cached_property
    def pitch(self) -> float:
        return float(np.median(np.diff(self.bases[:, 0])))

    @property
    def corners(self) -> Array:
        return np.asarray(_terms([-6, 6, 6, -6], [-1, -1, 1, 1], False) @ self.weights)

    @cached_property
    def _legs(self) -> tuple[Array, Array]:
        """Each column runs base, tip, tip, base: the start of each leg, and its run."""
        knots = np.stack([self.bases[:12], self.tips[:12], self.tips[12:], self.bases[12:]])
        return knots[:-1], np.diff(knots, axis=0)

    def shifted(self, by_px: Array) -> "Lattice":
        return Lattice(np.r_[self.weights[:1] + by_px, self.weights[1:]])

    def axes_at(self, y: Array) -> Array:
        """For each height, the x of the 12 columns."""
        starts, runs = self._legs
        done = ((y[:, None, None] - starts[..., 1]) / np.maximum(runs[..., 1], 1)).clip(0, 1)
        return np.asarray(starts[0, :, 0] + (done * runs[..., 0]).sum(1))


def _guess(bar: float, left: float, right: float, tip_rows: tuple[float, float]) -> Array:
    x = (COLUMNS + 6 + bar * (COLUMNS > 0)) / (12 + bar)
    x = x + ((1 - x) * left + x * right) / 13
    y = np.r_[(ROWS + 1) / 2, np.repeat(tip_rows, 12)]
    places = project(BOARD_TO_FLAT, np.c_[np.tile(x, 2), y])
    weights = np.zeros((len(_STIFFNESS), 2))
    weights[:6] = np.linalg.lstsq(_TERMS[:, :6], places)[0]
    return weights


def _nearest(weights: Array, seen: list[Marks], reach_px: float) -> tuple[Array, Array]:
    """For each lattice's bases and tips, the nearest mark and how well it agrees, from 0 to 1."""
    places, agreement = _TERMS @ weights, np.zeros((len(weights), 48))
    for part, found in zip((slice(24), slice(24, 48)), seen, strict=True):
        if len(found):
            across, up = (places[:, part, None, axis] - found.places[:, axis] for axis in (0, 1))
            # Marks repeat along a row but not across rows, so a miss in height says less.
            gaps = across**2 + (0.6 * up) ** 2
            logs = np.log(np.minimum(found.heat / CLEAR_HEAT, 1)) - gaps / (2 * reach_px**2)
            places[:, part], agreement[:, part] = found.places[logs.argmax(2)], np.exp(logs.max(2))
    return places, agreement


def _settle(starts: Array, seen: list[Marks], reaches_px: Array) -> list[tuple[float, Array]]:
    """The support and weights that each start leads to. All go at once, which is far quicker."""
    weights = starts
    for reach_px in reaches_px:
        places, agreement = _nearest(weights, seen, reach_px)
        weighted = _TERMS.T * agreement[:, None]
        weights = np.linalg.solve(
            weighted @ _TERMS + _STIFFNESS, weighted @ places + _STIFFNESS @ starts
        )
    return list(zip(_nearest(weights, seen, MATCH_PX)[1].mean(1).tolist(), weights, strict=True))


def _seen(maps: Array) -> list[Marks]:
    found = [marks(maps, [kind], LEAST_HEAT) for kind in (Surface.BASE, Surface.TIP)]
    return [row.only(row.values[:, Surface.ARM] < 0) for row in found]


def _symmetry(flat: Array, lattice: Lattice) -> float:
    """From 0 to 1. Marks repeat, so a lattice can join each base to the wrong tip and fit well."""
    along = np.linspace(0.35, 0.9, 8)[:, None, None, None]
    across = np.outer(np.linspace(-0.45, 0.45, 12), [lattice.pitch, 0])
    places = lattice.bases[:, None] * (1 - along) + lattice.tips[:, None] * along + across
    strips = cv2.remap(flat, places.reshape(-1, 12, 2).astype(np.float32), None, cv2.INTER_LINEAR)
    levels = strips.reshape(8, 24, 12, 3).astype(np.float32)
    levels -= levels.mean(2, keepdims=True)
    odd = ((levels - levels[:, :, ::-1]) ** 2).sum((0, 2, 3))
    share = np.mean(odd / (4 * (levels**2).sum((0, 2, 3)) + 1))
    return float(np.interp(share, [SYMMETRIC, LOPSIDED], [1, 0]))


def fit_lattice(flat: Array, maps: Array) -> tuple[Lattice, float]:
    """The best lattice, and its support: the share of tips and bases seen where it puts them."""
    seen, flat = _seen(maps), cv2.blur(flat, (3, 3))

    def best_from(starts: list[Array], reaches_px: Array) -> tuple[float, Array]:
        fits = _settle(np.array(starts), seen, reaches_px)
        return max(((s * _symmetry(flat, Lattice(w)), w) for s, w in fits), key=_merit)

    y = project(np.linalg.inv(BOARD_TO_FLAT), seen[1].places[seen[1].heat > 0.25])[:, 1]
    top, bottom = y[(y > 0.2) & (y < 0.5)], y[(y >= 0.5) & (y < 0.8)]
    rows = float(np.median(np.r_[top, 0.4])), float(np.median(np.r_[bottom, 0.6]))
    starts = product(TRIED_BARS, TRIED_SHIFTS, TRIED_SHIFTS)
    best = best_from([_guess(*start, rows) for start in starts], REACHES_PX)
    # Points repeat, so a fit can be out by a whole point in one corner and still look good.
    while best[0] > WORTH_MENDING:
        pitch = Lattice(best[1]).pitch
        mended = best_from([best[1] + slip * pitch for slip in _slips()], REACHES_PX[1:])
        if _merit(mended) < _merit(best) + 0.01:
            break
        best = mended
    return Lattice(best[1]), best[0]


def _merit(fit: tuple[float, Array]) -> float:
    """Support, less a little where the bar has no width."""
    lattice = Lattice(fit[1])
    bars = (lattice.bases[[6, 18], 0] - lattice.bases[[5, 17], 0]) / lattice.pitch - 1
    return fit[0] - 0.05 * int((bars < NARROWEST_BAR).sum())


@cache
def _slips() -> list[Array]:
    """Changes of weights that move a row, a half or the whole board by one unit."""
    parts = [ROWS < 0, ROWS > 0, COLUMNS < 0, COLUMNS > 0, ROWS != 0]
    slips = []
    for part, way in product(parts, (-1, 1)):
        moves = np.c_[np.tile(part, 2) * way, np.zeros(48)]
        slips.append(np.linalg.solve(_TERMS.T @ _TERMS + _STIFFNESS, _TERMS.T @ moves))
    return slips


def follow_lattice(lattice: Lattice, maps: Array) -> tuple[Lattice, float]:
    """A known lattice, moved to a new picture of nearly the same view."""
    [(support, weights)] = _settle(lattice.weights[None], _seen(maps), REACHES_PX[2:])
    return Lattice(weights), support
