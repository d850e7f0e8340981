"""Films a scripted table with the board, checkers and dice of photographs. For measuring only."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import numpy as np

from benchmarks.cut_outs import DIE_PX, DiceSet, dice_sets, take_apart
from training.scene import paint
from training.scene.paint import Rng
from training.scene.studio import MakeStudio, Studio
from training.table.script import TableDie
from vision.arrays import Array
from vision.errors import UnusableInput
from vision.networks import Networks
from vision.photo import load_photo


class PhotoStudio(Studio):
    """Arms, cups, the cube, the table and a cocked die are still drawn."""

    def __init__(
        self,
        photo: Array,
        dice: list[DiceSet],
        seed: int,
        size: tuple[int, int],
        tilt_degrees: float,
        turn_degrees: float,
    ):
        super().__init__(seed, size, tilt_degrees, turn_degrees)
        height, width = self._board.shape[:2]
        parts = take_apart(Networks(), photo, self._layout, (width, height))
        self._layout, self._board, self._sets = parts.layout, parts.board, parts.sets
        self._camera = self._aim((height, width), np.radians(turn_degrees))
        rng = self._rng(6)
        self._faces = {owner: dice[rng.integers(len(dice))] for owner in self._dice if dice}

    def _die_sprite(self, die: TableDie, rng: Rng) -> Array:
        if die.cocked or not self._faces:
            return super()._die_sprite(die, rng)
        sprites = self._faces[die.owner][die.value]
        sprite = sprites[rng.integers(len(sprites))]
        return paint.turned(sprite, rng.uniform(0, 360), self._die_px / DIE_PX)


def studio_from(board: Path, dice: tuple[Path, ...]) -> MakeStudio:
    def make(seed: int, size: tuple[int, int], tilt: float, turn: float) -> Studio:
        sets = _dice_in(dice)
        with _naming(board):
            return PhotoStudio(load_photo(board), sets, seed, size, tilt, turn)

    return make


@cache
def _dice_in(paths: tuple[Path, ...]) -> list[DiceSet]:
    photos = []
    for path in paths:
        with _naming(path):
            photos.append(load_photo(path))
    sets = dice_sets(Networks(), photos)
    if paths and not sets:
        raise UnusableInput("No dice show all six faces. Add photographs of the other faces.")
    return sets


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except UnusableInput as error:
        raise UnusableInput(f"{path}: {error}") from None
