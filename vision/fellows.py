"""The fellow of a lone die, which a logo or a point of its own colour hid from the surface model.

In a video it gives itself away: it is small, and it was not there before the throw.
"""

from dataclasses import replace

import cv2
import numpy as np

from vision import motion
from vision.arrays import Array
from vision.channels import DIE_UNIT_PX, Surface
from vision.faces import EVEN_HEAT, FaceReader, Piece, distinct
from vision.finder import View
from vision.flat import magnification
from vision.networks import Marks, Networks
from vision.observation import Observation
from vision.pieces import LEAST_PRESENCE, dice_on_board
from vision.reader import Reading

SPANS = (0.5, 2.4)  # of the lone die's side: the least and most that a change may reach across
CLEAR_OF_CHECKERS = 0.6  # diameters from the centre of one, whose rim changes when it is nudged
MOST_TRIED = 4
DOUBT = 0.25  # the probability that a die which is so hard to see shows any face at all


class Fellows:
    """For a board that lies in one place. Places are in pixels of the flattened board."""

    def __init__(self, networks: Networks, view: View) -> None:
        self._view, self._faces = view, FaceReader(networks, view.to_picture)
        self._bare: Array | None = None  # the latest still thumbnail with no die and no arm
        self._places: list[Array] = []
        self._side_px: float = DIE_UNIT_PX

    def added_to(self, reading: Reading, frame: Array, glance: Array, moving: bool) -> Observation:
        """`glance` is the frame's thumbnail."""
        seen = reading.observation
        settled = not (moving or seen.covered)
        if settled and len(seen.dice) > 1:
            self._places = []
        elif settled and seen.dice and not self._places:
            self._look_for_newcomers(reading, glance)
        if self._places:
            fellows = self._read(frame, seen.time)
            if settled:  # otherwise it may only be under a hand
                self._places = [at for at in self._places if self._is_beside(at, fellows)]
            pieces = distinct(reading.pieces + fellows)
            dice = dice_on_board(pieces, self._view, reading.checkers, frame.shape[:2])
            seen = replace(seen, dice=dice)
        if settled and not seen.dice:
            self._bare = glance
        return seen

    def _look_for_newcomers(self, reading: Reading, glance: Array) -> None:
        changed = None if self._bare is None else motion.changes(self._bare, glance)
        if changed is None:
            return
        lone, checkers = max(reading.pieces, key=lambda piece: piece.die), reading.checkers
        self._side_px = lone.side_px / magnification(self._view.to_picture, lone.at)
        _, _, stats, centres = cv2.connectedComponentsWithStats(changed.astype(np.uint8))
        spans = stats[1:, 2:4] * motion.SHRINK / self._side_px
        places = centres[1:][((spans > SPANS[0]) & (spans < SPANS[1])).all(1)] * motion.SHRINK
        gaps = np.linalg.norm(places[:, None] - checkers.places[checkers.presence > 0.5], axis=2)
        clear = places[(gaps > CLEAR_OF_CHECKERS * checkers.diameter_px).all(1)]
        self._places = [at for at in clear if not self._is_beside(at, [lone])][:MOST_TRIED]

    def _is_beside(self, at: Array, pieces: list[Piece]) -> bool:
        return any(np.linalg.norm(at - piece.at) < self._side_px for piece in pieces)

    def _read(self, frame: Array, time: float) -> list[Piece]:
        values = np.zeros((len(self._places), len(Surface)))
        values[:, Surface.SIZE] = np.log(self._side_px / DIE_UNIT_PX)
        found = Marks(np.array(self._places), np.full(len(values), EVEN_HEAT), values)
        pieces = self._faces.read(frame, found, time)
        dice = (piece for piece in pieces if piece.die > LEAST_PRESENCE)
        return [replace(die, pips=die.pips + DOUBT * (1 / 6 - die.pips)) for die in dice]
