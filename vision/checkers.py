"""From marks to checkers: which point each stands on, its colour, and how sure both are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array, sigmoid
from vision.channels import DIE_UNIT_PX, Surface
from vision.colours import Palette, learn_palette, log_odds_light, pliancy
from vision.lattice import Lattice
from vision.logos import NO_LOGOS, Logos
from vision.networks import Marks, marks
from vision.observation import CHECKERS_A_SIDE, POINTS_A_ROW

BAR = 24  # the place after the 24 points
LEAST_HEAT = 0.07
EVEN_HEAT = 0.33  # where a mark is as likely a checker as not
SURE_HEAT = 0.45
STEEPNESS = 3.5  # log odds of a checker for each unit of the mark's logit
CLOSEST = 0.33  # diameters between centres; a second layer lies half a diameter along
FARTHEST_ASIDE = 0.7  # pitches from an outer column, beyond which a checker is in a tray
FARTHEST_BEHIND = 0.35  # pitches past its base, which is fitted roughly where checkers hide it
ABREAST = (5.5, 0.15)  # pitches along the row and across it, between checkers that stand level
STRAY_GAP = 1.7  # diameters from its neighbour, beyond which a checker is adrift
# A mark this many diameters from the base, and from its neighbour, is more likely a logo.
POINT_LENGTH, LONE_GAP = 4.5, 2.4
# Log odds that context adds to or takes from a mark.
ADRIFT, FILLS_A_HOLE, ON_THE_BAR, SAME_COLOUR = -3.0, 3.0, -1.5, 6.0
SECOND_LAYER, OVERHANGING = -1.5, -5.0  # the wall of a thick checker looks like one beneath it
PAST_THE_TIP = -5.0  # the most log odds that such a mark keeps, however like a checker it is
OVERRULED = 0.5  # the log odds left to a decision that the limit of 15 has reversed
OVERLAP = 0.7  # diameters between centres
CUBE_REACH = 0.8  # diameters from the cube's centre, within which there is no room for a checker
ON_THE_CUBE = -5.0  # log odds for a faint mark there: its sides pass for checkers


@dataclass(frozen=True)
class Checkers:
    """Candidates on the points and the bar, an entry of each array for each."""

    places: Array  # pixels of the flattened board
    points: Array
    presence: Array
    light: Array  # the probability of the light colour
    diameter_px: float
    palette: Palette | None
    logos: Logos = NO_LOGOS


def find_checkers(
    maps: Array,
    lattice: Lattice,
    known: Palette | None = None,
    logos: Logos = NO_LOGOS,
    cubes: Sequence[Array] = (),
) -> Checkers:
    """`cubes` are the places at which one is surely seen."""
    found = marks(maps, [Surface.CHECKER], LEAST_HEAT).spaced(CLOSEST * lattice.pitch)
    found, columns = _in_play(found, lattice)
    sure = found.only(found.heat > SURE_HEAT)
    sizes = np.exp(sure.values[:, Surface.SIZE]) * DIE_UNIT_PX
    diameter = float(np.median(sizes)) if len(sure) else lattice.pitch
    y = found.places[:, 1]
    below = y > lattice.bases[:, 1].mean()
    stacks = np.where(columns == BAR, BAR + np.arange(len(y)), columns + POINTS_A_ROW * below)
    palette = learn_palette(sure, stacks[found.heat > SURE_HEAT], known)
    own = log_odds_light(found, palette)
    light, pliant = own.copy(), pliancy(found, palette)
    odds = STEEPNESS * (found.values[:, Surface.CHECKER] - np.log(EVEN_HEAT / (1 - EVEN_HEAT)))
    is_logo = logos.among(found, diameter)
    odds[is_logo] = np.minimum(odds[is_logo], PAST_THE_TIP)
    for cube in cubes:
        near = np.linalg.norm(found.places - cube, axis=1) < CUBE_REACH * diameter
        odds[near & (found.heat <= SURE_HEAT)] += ON_THE_CUBE

    points = np.full(len(found), BAR)
    odds[columns == BAR] += ON_THE_BAR
    for column in range(POINTS_A_ROW):
        members = np.flatnonzero(columns == column)
        if not len(members):
            continue
        edges = lattice.bases[[column, column + POINTS_A_ROW], 1]
        real = members[odds[members] > 0]
        parting = _parting((y[real] - edges[0]) / diameter, light[real], np.ptp(edges) / diameter)
        below = (y[members] - edges[0]) / diameter > parting
        for row, stack in enumerate((members[~below], members[below])):
            if len(stack):
                points[stack] = column + POINTS_A_ROW * row
                reach = (y[stack] - edges[row]) / diameter * (-1 if row else 1)
                bonus, lone = _context(reach.tolist(), odds[stack].tolist())
                odds[stack] += bonus
                is_logo[stack] |= lone
                votes = light[stack] * sigmoid(odds[stack])
                pull = np.clip(votes.sum() - votes, -SAME_COLOUR, SAME_COLOUR)
                light[stack] += pull * np.where(pull * own[stack] < 0, pliant[stack], 1)
    _limit_totals(odds, light, own, points)
    logos = logos.after(found, is_logo, diameter)
    return Checkers(found.places, points, sigmoid(odds), sigmoid(light), diameter, palette, logos)


def _in_play(found: Marks, lattice: Lattice) -> tuple[Marks, Array]:
    """The marks on the surface or the bar, and the column of each."""
    x, y = found.places.T
    axes = lattice.axes_at(y)
    aside = x[:, None] - axes
    nearest = np.abs(aside).argmin(1)
    miss = aside[np.arange(len(x)), nearest]
    # A camera off to one side shifts every top the same way.
    tidy = (found.heat > SURE_HEAT) & (np.abs(miss) < lattice.pitch * 0.35)
    if tidy.sum() > 5:
        aside -= np.median(miss[tidy])
        nearest = np.abs(aside).argmin(1)
    miss = np.abs(aside).min(1)
    between = (aside[:, 5] > 0) & (aside[:, 6] < 0)
    off_bar = np.abs(aside[:, 5] + aside[:, 6]) / 2
    on_bar = between & ((off_bar < miss) | (miss > lattice.pitch * 0.6))
    top, bottom = lattice.bases[nearest, 1], lattice.bases[nearest + POINTS_A_ROW, 1]
    behind = np.maximum(top - y, y - bottom) / lattice.pitch
    in_a_column = miss < FARTHEST_ASIDE * lattice.pitch
    keep = (behind < FARTHEST_BEHIND) & (on_bar | in_a_column)
    seated = found.places[keep & ~on_bar & (found.heat > SURE_HEAT)]
    keep |= in_a_column & ~on_bar & _abreast(found.places, seated, lattice.pitch)
    return found.only(keep), np.where(on_bar, BAR, nearest)[keep]


def _abreast(places: Array, seated: Array, pitch: float) -> Array:
    """A mark that is level with a checker nearby is on the surface too, whatever the fit says."""
    apart = np.abs(places[:, None] - seated[None]) / pitch
    return np.asarray((apart < ABREAST).all(2).any(1))


def _parting(reach: Array, light: Array, depth: float) -> float:
    """Where a column's top stack ends: at the widest gap, or where the colour changes."""
    order = np.argsort(reach)
    stops, pale = [-0.5, *reach[order].tolist(), depth + 0.5], (light[order] > 0).tolist()

    def merit(cut: int) -> float:
        strangers = sum(min(sum(part), len(part) - sum(part)) for part in (pale[:cut], pale[cut:]))
        off_middle = abs(stops[cut] + stops[cut + 1] - depth) / 2
        return float(stops[cut + 1] - stops[cut] - 0.8 * strangers - 0.12 * off_middle)

    cut = max(range(len(pale) + 1), key=merit)
    return float(stops[cut] + stops[cut + 1]) / 2


def _context(reaches: list[float], odds: list[float]) -> tuple[list[float], list[bool]]:
    """Checkers stand in a chain from the edge, which speaks for some marks and against others.

    Gives what that adds to each mark's odds, and which marks it takes for logos.
    """
    bonus, lone = [0.0] * len(reaches), [False] * len(reaches)
    for i, at in enumerate(reaches):
        others = [reach - at for j, reach in enumerate(reaches) if j != i and odds[j] > 0]
        before = min((-gap for gap in others if gap < 0), default=at + 0.5)
        after = min((gap for gap in others if gap >= 0), default=np.inf)
        if at > POINT_LENGTH and before > LONE_GAP:
            bonus[i], lone[i] = min(0.0, PAST_THE_TIP - odds[i]), True
        elif before > STRAY_GAP:
            bonus[i] = ADRIFT
        elif any(
            abs(reach - at) < OVERLAP and odds[j] > odds[i] for j, reach in enumerate(reaches)
        ):
            # A checker of the second layer rests on two, so the three lie within one step.
            bridged = sum(abs(gap) < 1.2 for gap in others) > 1
            bonus[i] = SECOND_LAYER if bridged and len(others) > 3 else OVERHANGING
        elif before > OVERLAP and OVERLAP < after < 1.35:
            bonus[i] = FILLS_A_HOLE
    return bonus, lone


def _limit_totals(odds: Array, light: Array, own: Array, points: Array) -> None:
    """No side has over 15: undo the least sure decisions until that holds.

    `own` is each checker's log odds of being light by its colour alone.
    """
    surplus = np.argsort(-odds)[2 * CHECKERS_A_SIDE :]
    odds[surplus] = np.minimum(odds[surplus], -OVERRULED)
    for sign in (1, -1):
        while len(side := np.flatnonzero((odds > 0) & (light * sign > 0))) > CHECKERS_A_SIDE:
            room = CHECKERS_A_SIDE - ((odds > 0) & (light * sign < 0)).sum()
            stacks = [side[points[side] == point] for point in np.unique(points[side])]
            # A checker that was put on the opponent's point has been talked into their colour.
            stacks += [side[[i]] for i in np.flatnonzero(own[side] * sign < 0)]
            stacks = [stack for stack in stacks if len(stack) <= room]
            greyest = min(stacks, key=lambda stack: np.abs(light[stack]).max(), default=None)
            faintest = side[odds[side].argmin()]
            if greyest is not None and np.abs(light[greyest]).max() < odds[faintest]:
                light[greyest] = -sign * OVERRULED
            else:
                odds[faintest] = -OVERRULED
