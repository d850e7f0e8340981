"""Which counts the simulated camera bears out by earlier pictures, as `vision.recount` does."""

from random import Random

from engine.position import Player
from training.table.noise import Noise
from training.table.script import BAR_PLACE, IN_A_COLUMN, Pile


class Recounts:
    def __init__(self, noise: Noise, seed: int) -> None:
        self._noise, self._seed = noise, seed
        self.upset()

    def upset(self) -> None:
        """After a bump or a change of light, no earlier picture is of use."""
        self._piles: tuple[Pile, ...] = ()
        self._counts: list[list[int]] = [[] for _ in range(BAR_PLACE + 1)]  # oldest first

    def keep(self, piles: tuple[Pile, ...]) -> None:
        """Of a still picture."""
        if piles is not self._piles:
            self._piles = piles
            for counts, showing in zip(
                self._counts, map(_showing, piles[:BAR_PLACE]), strict=False
            ):
                counts += [showing] * (counts[-1:] != [showing])

    def of(self, place: int, pile: Pile, read: int) -> tuple[bool, bool]:
        """`no_more` and `no_fewer`, as in `Stack`."""
        true, counts, noise = _showing(pile), self._counts[place], self._noise
        earlier = counts[:-1] if counts[-1:] == [true] else counts
        if not earlier or read >= IN_A_COLUMN:
            return False, False
        luck = Random(hash((self._seed, place, pile.touches, -2))).random
        bare = luck() >= noise.bare_unrecognised and min(earlier) <= read
        unmoved = luck() >= noise.rest_nudged and IN_A_COLUMN > earlier[-1] > read > 0
        fooled = luck() < noise.miscount_borne_out
        return bare and (true <= read or fooled), unmoved and (true >= read or fooled)


def _showing(pile: Pile) -> int:
    return sum(map(pile.showing, Player))
