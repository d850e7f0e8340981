"""Which counts the simulated camera bears out by earlier pictures, as `vision.recount` does."""

from random import Random

from engine.position import Player
from training.table.noise import Noise
from training.table.script import BAR_PLACE, IN_A_COLUMN, Pile
from vision.observation import Stack


class Recounts:
    def __init__(self, noise: Noise, seed: int) -> None:
        self._noise, self._seed = noise, seed
        self.upset()

    def upset(self) -> None:
        """After a bump or a change of light, no earlier picture is of use."""
        self._latest: dict[int, tuple[Pile, Stack]] = {}  # by place, when nothing moved
        self._barest: dict[int, int] = {}  # the fewest that have shown

    def keep(self, place: int, pile: Pile, stack: Stack) -> None:
        """Of a still picture."""
        if place not in self._latest or self._latest[place][1] is not stack:
            self._latest[place] = pile, stack
            self._barest[place] = min(_showing(pile), self._barest.get(place, IN_A_COLUMN))

    def of(self, place: int, pile: Pile, read: int) -> tuple[bool, bool]:
        """`no_more` and `no_fewer`, for a stack whose look is new."""
        if place == BAR_PLACE or place not in self._latest or read >= IN_A_COLUMN:
            return False, False
        (before, as_read), true, noise = self._latest[place], _showing(pile), self._noise
        had, luck = as_read.checkers, Random(hash((self._seed, place, pile.touches, -2))).random
        stayed = sum(min(before.showing(player), pile.showing(player)) for player in Player)
        moved = luck() < noise.rest_nudged or stayed < min(_showing(before), true)
        if read >= had or (moved and read):
            return False, False
        bare = luck() >= noise.bare_unrecognised and self._barest[place] < max(read, 1)
        fooled = luck() < noise.miscount_borne_out
        no_fewer = read > 0 and had < IN_A_COLUMN and (true >= read or fooled)
        return bare and (true <= read or fooled), no_fewer


def _showing(pile: Pile) -> int:
    return sum(map(pile.showing, Player))
