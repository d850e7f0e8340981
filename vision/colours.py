"""Telling the two sets of checkers apart."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.channels import COLOUR_UNIT, Surface
from vision.networks import Marks
from vision.observation import CHECKERS_A_SIDE

LEAST_CONTRAST = 12.0  # CIELAB distance below which the checkers in view are all of one set
FAINT_CONTRAST = 6.0  # the same, where so many are in view that both sets should be
BOTH_SETS = CHECKERS_A_SIDE + 3  # checkers; a few may be imagined
KEPT_CONTRAST = 0.4  # the least share of a known distance that a change of light leaves
LEAST_SCATTER = 0.065  # of the distance between the two colours
STRANGER = 0.85  # the same, past which a checker is of the other set, whatever stack it is in
MARBLED = 0.6  # the same, up to which it goes with its stack; in photographs, none passed 0.55
ENOUGH_TO_JUDGE = 10  # checkers of a set; with fewer in view, its scatter stays as it was
TAILS = 5  # degrees of freedom: marbling and glare throw a few checkers far off


@dataclass(frozen=True)
class Palette:
    """The two colours in CIELAB, and how far checkers stray from theirs towards the other."""

    light: Array
    dark: Array
    scatters: tuple[float, float] = (LEAST_SCATTER, LEAST_SCATTER)

    def share(self, colours: Array) -> Array:
        """0 at the dark colour and 1 at the light one."""
        axis = self.light - self.dark
        return np.asarray((colours - self.dark) @ axis / (axis @ axis))


def colours_of(checkers: Marks) -> Array:
    return checkers.values[:, Surface.LIGHTNESS : Surface.IS_LIGHT] * COLOUR_UNIT


def learn_palette(checkers: Marks, stacks: Array, known: Palette | None = None) -> Palette | None:
    """Two clusters. A known palette keeps its names, and stands while only one set shows.

    `stacks` has one number for the checkers that stand together.
    """
    colours = colours_of(checkers)
    if len(colours) < 2:
        return known
    light = _by_stack(known.share(colours), stacks) if known else _best_split(colours)
    least = LEAST_CONTRAST
    if known and (light.all() or not light.any()):
        light = _best_split(colours)  # the light may have changed
        least = max(least, KEPT_CONTRAST * float(np.linalg.norm(known.light - known.dark)))
    if len(colours) >= BOTH_SETS:
        least = FAINT_CONTRAST
    for _ in range(4):
        if light.all() or not light.any():
            return known
        centres = [np.median(colours[members], 0) for members in (light, ~light)]
        if np.linalg.norm(centres[0] - centres[1]) < least:
            return known
        if (centres[0] - centres[1]) @ (known.light - known.dark if known else [1, 0, 0]) < 0:
            centres.reverse()
        share = Palette(centres[0], centres[1]).share(colours)
        light, before = _by_stack(share, stacks), light
        if np.array_equal(light, before):
            break
    misses = np.abs(share - light)
    pale, dark = (
        known.scatters[i]
        if known and members.sum() < ENOUGH_TO_JUDGE
        else np.hypot(np.mean(np.r_[misses[members], misses.mean()]), LEAST_SCATTER)
        for i, members in enumerate((light, ~light))
    )
    return Palette(centres[0], centres[1], (pale, dark))


def _by_stack(share: Array, stacks: Array) -> Array:
    """Which are light. Marbling can take a checker past halfway, but seldom its whole stack."""
    together = stacks[:, None] == stacks
    light = together @ share / together.sum(1) > 0.5
    return np.asarray(light ^ (np.abs(share - light) > STRANGER))


def _best_split(colours: Array) -> Array:
    centred = colours - colours.mean(0)
    along = centred @ np.linalg.svd(centred, full_matrices=False)[2][0]
    ordered, sizes = np.sort(along), np.arange(1, len(along))
    explained = np.cumsum(ordered)[:-1] ** 2 / (sizes * sizes[::-1])
    return np.asarray(along > ordered[explained.argmax()])


def log_odds_light(checkers: Marks, palette: Palette | None) -> Array:
    if palette is None:  # one set in view, so they are all light or all dark
        alone = checkers.values[:, Surface.IS_LIGHT]
        return np.full(len(checkers), alone.sum() / max(len(checkers), 1))
    share = np.clip(palette.share(colours_of(checkers)), 0, 1)
    light, dark = (
        np.log(scatter) + (TAILS + 1) / 2 * np.log1p((miss / scatter) ** 2 / TAILS)
        for miss, scatter in zip((1 - share, share), palette.scatters, strict=True)
    )
    return np.asarray(dark - light)


def pliancy(checkers: Marks, palette: Palette | None) -> Array:
    """How far each one's stack may overrule its own colour, from 0 to 1."""
    if palette is None:
        return np.ones(len(checkers))
    share = palette.share(colours_of(checkers))
    return np.asarray(np.interp(np.maximum(share, 1 - share), (MARBLED, STRANGER), (1, 0)))
