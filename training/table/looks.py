"""Which stacks look changed to the simulated camera, as `vision.looks` tells a real one."""

from itertools import count
from random import Random

from engine.position import Player
from training.table.noise import Noise
from training.table.script import BAR_PLACE, Pile
from vision.observation import POINTS_A_ROW


class Looks:
    def __init__(self, noise: Noise, seed: int) -> None:
        self._noise, self._random, self._numbers = noise, Random(f"looks {seed}"), count()
        self._seed = seed
        self._unseen = 1.0 if self._chance(noise.traceless_table) else noise.touch_unseen
        self._piles: tuple[Pile, ...] = (Pile(),) * (BAR_PLACE + 1)
        self.upset()

    def upset(self) -> None:
        """After a bump or a change of light, nothing looks as it did."""
        self._looks = [next(self._numbers) for _ in self._piles]

    def of(self, piles: tuple[Pile, ...], time: float, still: bool) -> list[int]:
        if still:
            self._random.seed(hash((self._seed, time, -1)))
        changed = [p for p in range(len(piles)) if still and self._chance(self._noise.look_drifts)]
        if piles is not self._piles:
            for place, (old, new) in enumerate(zip(self._piles, piles, strict=True)):
                if old is not new:
                    changed += self._touched(place, old, new)
        for place in changed:
            self._looks[place] = next(self._numbers)
        self._piles = piles
        return self._looks

    def _touched(self, place: int, old: Pile, new: Pile) -> list[int]:
        self._random.seed(hash((self._seed, place, new.touches, -1, -1)))
        as_many = all(old.showing(player) == new.showing(player) for player in Player)
        row = place // POINTS_A_ROW
        beside = [p for p in (place - 1, place + 1) if p // POINTS_A_ROW == row and p < BAR_PLACE]
        nudged = [p for p in beside if self._chance(self._noise.neighbour_nudged)]
        return nudged if as_many and self._chance(self._unseen) else [place, *nudged]

    def _chance(self, rate: float) -> bool:
        return self._random.random() < rate
