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
        self._fullest: dict[int, int] = {}

    def keep(self, place: int, pile: Pile, stack: Stack) -> None:
        """Of a still picture."""
        if place not in self._latest or self._latest[place][1] is not stack:
            self._latest[place] = pile, stack
            self._barest[place] = min(_showing(pile), self._barest.get(place, IN_A_COLUMN))
            self._fullest[place] = max(_showing(pile), self._fullest.get(place, 0))

    def of(self, place: int, pile: Pile, read: int) -> tuple[bool, bool, bool]:
        """`no_more`, `no_fewer` and `ends_there`, for a stack whose look is new."""
        if place == BAR_PLACE or place not in self._latest or read > IN_A_COLUMN:
            return False, False, False
        (before, as_read), true, noise = self._latest[place], _showing(pile), self._noise
        had, luck = as_read.checkers, Random(hash((self._seed, place, pile.touches, -2))).random
        stayed = sum(min(before.showing(player), pile.showing(player)) for player in Player)
        moved = luck() < noise.rest_nudged or stayed < min(_showing(before), true)
        was_barer = self._barest[place] < max(read, 1)
        bare = luck() >= noise.bare_unrecognised and was_barer
        fooled = luck() < noise.miscount_borne_out
        by_a_barer = luck() >= noise.barer_no_help and was_barer
        by_a_fuller = luck() >= noise.fuller_no_help and 0 < read < min(
            self._fullest[place], IN_A_COLUMN
        )
        ends_there = (by_a_barer or by_a_fuller) and (read == true or fooled)
        if read >= min(had, IN_A_COLUMN) or (moved and read):
            return False, False, ends_there
        no_fewer = read > 0 and had < IN_A_COLUMN and (true >= read or fooled)
        return bare and (true <= read or fooled), no_fewer, ends_there


def _showing(pile: Pile) -> int:
    return sum(map(pile.showing, Player))
