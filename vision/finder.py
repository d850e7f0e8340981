"""Finding the board: a coarse look at the whole picture, then the lattice of points."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from vision.arrays import UNIT_SQUARE, Array, project, scaling
from vision.channels import FINDER_SIDE_PX, FINDER_STRIDE_PX, Finder, Surface
from vision.corners import Corners, check_corners
from vision.errors import UnusableInput
from vision.flat import board_to_picture, cut_out, flat_to_picture, flatten, outside_cells
from vision.lattice import Lattice, fit_lattice
from vision.networks import Networks, padded

LOOKS_PX = (224, 352, 160, 544)  # the picture's longer side at each look
LEAST_CELLS = 24
SECOND_LOOK_FILL = 0.7
# Support is the share of the 48 tips and bases that are seen where the lattice puts them.
GOOD_SUPPORT = 0.78
LEAST_SUPPORT = 0.3
LEAST_SUPPORT_GIVEN = 0.13
FAIR_SUPPORT = 0.85  # of the best fit's
MOST_TRIES = 4
SETTLED_PX = 4.0


@dataclass(frozen=True)
class View:
    """Where a board is in a picture."""

    corners: Array
    lattice: Lattice
    support: float

    @cached_property
    def to_picture(self) -> Array:
        """From the flattened board."""
        return flat_to_picture(self.corners)

    @property
    def fitted_corners(self) -> Array:
        return project(self.to_picture, self.lattice.corners)

    def point_outlines(self) -> Array:
        """24 triangles in the picture's pixels."""
        half, lattice = np.array([self.lattice.pitch / 2, 0]), self.lattice
        triangles = np.stack([lattice.bases - half, lattice.bases + half, lattice.tips], 1)
        return project(self.to_picture, triangles)


def view_at(networks: Networks, picture: Array, corners: Array) -> View:
    flat = flatten(picture, corners)
    maps = networks.surface.maps(flat)
    # The picture's own edge looks like a row of bases.
    unseen = cv2.dilate(outside_cells(corners, picture.shape), np.ones((3, 3), np.uint8))
    maps[Surface.BASE, unseen > 0] = -np.inf
    return View(corners, *fit_lattice(flat, maps))


def board_at(networks: Networks, picture: Array, corners: Corners) -> View | None:
    """The board at given corners, if one shows. Impossible corners raise `UnusableInput`."""
    check_corners(corners, picture.shape[1], picture.shape[0])
    view = view_at(networks, picture, np.array(corners, float))
    return view if view.support >= LEAST_SUPPORT_GIVEN else None


def locate(networks: Networks, picture: Array, corners: Corners | None) -> View:
    """The board at the given corners, or wherever it is. Raises `UnusableInput` without one."""
    if corners is None:
        view = find_board(networks, picture)
        if view is None:
            raise UnusableInput(
                "No backgammon board was found. Show the whole board from above, in good light, "
                "or give --corners."
            )
        return view
    view = board_at(networks, picture, corners)
    if view is None:
        raise UnusableInput(
            "No board shows at these corners. A row of points must stand on the edge from "
            "corner 1 to corner 2. Check them, or leave out --corners."
        )
    return view


def find_board(networks: Networks, picture: Array, like: Array | None = None) -> View | None:
    """The best board. Its top row is the one nearer that of `like`, or the picture's top."""
    views: list[View] = []
    drafts: list[View] = []
    for rough in islice(_rough_corners(networks, picture), MOST_TRIES):
        drafts += _refinements(networks, picture, _upright(rough, like))
        views = sorted([*views, drafts[-1]], key=lambda view: -view.support)
        if views[0].support >= GOOD_SUPPORT or any(same_board(views[0], v) for v in views[1:]):
            return views[0]
    if not views or views[0].support < LEAST_SUPPORT:
        return None
    # Where bases are hidden or cut off, each fit guesses at them anew, and the median is steadier.
    fair = [view for view in drafts if view.support > views[0].support * FAIR_SUPPORT]
    middle = view_at(networks, picture, np.median([view.fitted_corners for view in fair], 0))
    return middle if middle.support > views[0].support * FAIR_SUPPORT else views[0]


def refine(networks: Networks, picture: Array, corners: Array) -> View:
    """Flatten, fit the points and flatten again, until the corners stay put."""
    return _refinements(networks, picture, corners)[-1]


def _refinements(networks: Networks, picture: Array, corners: Array) -> list[View]:
    views = [view_at(networks, picture, corners)]
    for _ in range(3):
        view = views[-1]
        corners = view.fitted_corners
        moved = project(np.linalg.inv(view.to_picture), view.corners) - view.lattice.corners
        settled = np.abs(moved).max() < SETTLED_PX
        if settled or view.support < LEAST_SUPPORT_GIVEN or not _plausible(corners, picture):
            break
        views.append(view_at(networks, picture, corners))
    return views


def same_board(one: View, other: View) -> bool:
    corners = project(np.linalg.inv(one.to_picture), other.fitted_corners)
    alike = np.abs(corners - one.lattice.corners).max() < 2 * SETTLED_PX
    return bool(alike and one.support >= LEAST_SUPPORT)


def _upright(corners: Array, like: Array | None) -> Array:
    wanted = np.array([1, -0.3]) if like is None else like[1] - like[0]
    return corners if (corners[1] - corners[0]) @ wanted >= 0 else np.roll(corners, 2, 0)


def _plausible(corners: Array, picture: Array) -> bool:
    try:
        check_corners(tuple(map(tuple, corners)), picture.shape[1], picture.shape[0])
    except UnusableInput:
        return False
    return True


def _rough_corners(networks: Networks, picture: Array) -> Iterator[Array]:
    size = np.array(picture.shape[1::-1])
    for side_px in LOOKS_PX:
        shrink = size.max() / side_px
        width, height = np.maximum(size / shrink, 1).astype(int)
        to_picture = scaling(shrink, shrink, shrink / 2, shrink / 2)
        small = padded(cut_out(picture, to_picture, (width, height)))
        for corners in _boards(networks.finder.maps(small), to_picture)[:2]:
            if _plausible(corners, picture):
                closer = _second_look(networks, picture, corners)
                yield closer if _plausible(closer, picture) else corners


def _second_look(networks: Networks, picture: Array, corners: Array) -> Array:
    """The finder is most exact on a board that is upright and of middling size."""
    step, margin = 1 / (FINDER_SIDE_PX * SECOND_LOOK_FILL), (1 - 1 / SECOND_LOOK_FILL) / 2
    to_picture = board_to_picture(corners) @ scaling(step, step, margin, margin)
    small = cut_out(picture, to_picture, (FINDER_SIDE_PX, FINDER_SIDE_PX))
    return next(iter(_boards(networks.finder.maps(small), to_picture)), corners)


def _boards(maps: Array, to_picture: Array) -> list[Array]:
    """The corners of each patch of playing surface, largest first."""
    count, patches = cv2.connectedComponents((maps[Finder.SURFACE] > 0).astype(np.uint8), None, 4)
    areas = np.bincount(patches.ravel(), minlength=count)
    found = []
    for patch in sorted(range(1, count), key=lambda patch: -areas[patch]):
        if areas[patch] >= LEAST_CELLS:
            rows, columns = np.nonzero(patches == patch)
            places = (np.c_[columns, rows] + 0.5) * FINDER_STRIDE_PX - 0.5
            corners = _fit(places, maps[:, rows, columns].T)
            if corners is not None:
                found.append(project(to_picture, corners))
    return found


def _fit(places: Array, values: Array) -> Array | None:
    """The finder gives distances from the board's two middle lines. Find their signs, and fit."""
    angle = np.arctan2(values[:, Finder.SIN].mean(), values[:, Finder.COS].mean()) / 2
    cos, sin = np.cos(angle), np.sin(angle)
    signed = (places - places.mean(0)) @ np.array([[cos, -sin], [sin, cos]])
    reach = values[:, [Finder.ALONG, Finder.ACROSS]]
    clear = reach.min(1) > 0.15  # near a middle line the sign is a toss-up
    if clear.sum() < 8:
        return None
    for _ in range(4):
        board = np.copysign(reach, signed)
        homography, _ = cv2.findHomography(places[clear], board[clear], cv2.RANSAC, 0.15)
        if homography is None or abs(np.linalg.det(homography)) < 1e-12:
            return None
        signed = project(homography, places)
    return project(np.linalg.inv(homography), UNIT_SQUARE * 2 - 1)
