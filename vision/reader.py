"""One reading of a located board."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.checkers import BAR, Checkers, find_checkers
from vision.colours import Palette
from vision.cover import Covering, find_covering
from vision.faces import MOST_CANDIDATES, FaceReader, Piece, candidates
from vision.finder import View
from vision.flat import flatten, outside_cells
from vision.logos import NO_LOGOS, Logos
from vision.networks import Networks
from vision.observation import POINTS_A_ROW, Observation
from vision.pieces import SURE_CUBE, cube_on_board, dice_on_board
from vision.stacks import count_stacks

OUTSIDE_LOGIT = -10.0  # the most that a map may say of what is not in the picture


@dataclass(frozen=True)
class Reading:
    """An observation, and the detail behind it."""

    observation: Observation
    checkers: Checkers
    pieces: list[Piece]
    covering: Covering


class Reader:
    """Reads pictures of one size that show a board in one place."""

    def __init__(self, networks: Networks, view: View, size: tuple[int, ...]) -> None:
        self._networks, self.view, self.size = networks, view, size[:2]
        self._faces = FaceReader(networks, view.to_picture)
        outside = outside_cells(view.corners, size)
        # A checker whose centre is just outside the picture still shows.
        self._outside: Array = cv2.erode(outside, np.ones((5, 5), np.uint8)) > 0
        ceiling = np.where(self._outside, OUTSIDE_LOGIT, np.inf).astype(np.float32)
        self._ceiling = ceiling if self._outside.any() else None

    def read(self, picture: Array) -> Reading:
        maps = self._networks.surface.maps(flatten(picture, self.view.corners))
        return self.interpret(picture, maps)

    def interpret(
        self,
        picture: Array,
        maps: Array,
        time: float = 0,
        palette: Palette | None = None,
        logos: Logos = NO_LOGOS,
        changed: Array | None = None,
    ) -> Reading:
        view = self.view
        maps = maps if self._ceiling is None else np.minimum(maps, self._ceiling)
        found = candidates(maps)
        found = found.only(np.arange(len(found)) < MOST_CANDIDATES)
        pieces = self._faces.read(picture, found, time)
        cubes = [piece.at for piece in pieces if piece.cube > SURE_CUBE]
        checkers = find_checkers(maps, view.lattice, palette, logos, cubes)
        covering = find_covering(maps, changed)
        stacks = count_stacks(checkers, view.lattice, covering, self._outside)
        if not covering.cover:
            self._faces.note_fixtures()
        observation = Observation(
            time,
            tuple(stacks[:POINTS_A_ROW]),
            tuple(stacks[POINTS_A_ROW:BAR]),
            stacks[BAR],
            dice_on_board(pieces, view, checkers, self.size),
            cube_on_board(pieces, view, checkers),
            covering.hands,
            covering.cover,
        )
        return Reading(observation, checkers, pieces, covering)
