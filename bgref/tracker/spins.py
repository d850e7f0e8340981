"""Dice that go on spinning on a corner, long after their fellows have come to rest."""

from math import hypot, inf
from typing import NamedTuple

from bgref.tracker import tuning
from vision.observation import Die


class _Spin(NamedTuple):
    x: float
    y: float
    since: float
    last_seen: float
    faces: frozenset[int]  # shown sharply since the last blur; two dice may lie side by side


class Spins:
    def __init__(self) -> None:
        self._spins: list[_Spin] = []

    def add(self, die: Die, time: float, since: float) -> None:
        here = self._at(die)
        since = min([since, *(spin.since for spin in here)])
        faces = frozenset({die.value}).union(*(spin.faces for spin in here))
        self._spins = [spin for spin in self._spins if spin not in here]
        self._spins.append(_Spin(die.x, die.y, since, time, frozenset() if die.spinning else faces))

    def may_go_on(self, die: Die) -> bool:
        """A short exposure catches it sharp, but seldom twice on one face."""
        long = (spin for spin in self._at(die) if spin.last_seen - spin.since > tuning.DIE_SETTLES)
        return any(die.value not in spin.faces for spin in long)

    def since(self, die: Die) -> float:
        """When something began to spin about here, and has ever since; infinite if nothing has."""
        return min((spin.since for spin in self._at(die)), default=inf)

    def forget_all_before(self, time: float) -> None:
        self._spins = [spin for spin in self._spins if spin.last_seen >= time]

    def _at(self, die: Die) -> list[_Spin]:
        return [s for s in self._spins if hypot(s.x - die.x, s.y - die.y) < tuning.SPIN_REACH]
