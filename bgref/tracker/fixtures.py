"""What passes for a hand and is none: a lamp's glare, or a sleeve-coloured part of the table."""

from dataclasses import replace
from math import hypot, inf
from typing import NamedTuple

from bgref.tracker import tuning
from vision.observation import Hand, Observation


class _Spot(NamedTuple):
    hand: Hand  # as it was first seen there
    since: float
    last_seen: float

    @property
    def is_fixed(self) -> bool:
        return self.last_seen - self.since >= tuning.BLIND_AFTER

    def has(self, hand: Hand) -> bool:
        adrift = self.hand.side is None and hand.side is None
        reach = tuning.GLARE_REACH if adrift else tuning.SAME_SPOT
        return hypot(self.hand.x - hand.x, self.hand.y - hand.y) < reach


class Fixtures:
    """They have always been there, or keep to one spot but for the moments that arms hide it."""

    def __init__(self) -> None:
        self._spots: list[_Spot] | None = None  # of the hands in the latest reading
        self._kept: list[_Spot] = []  # through the time that a passing arm hides them

    def left_out(self, seen: Observation) -> Observation:
        time = seen.time
        latest, since = ([], -inf) if self._spots is None else (self._spots, time)
        kept = [spot for spot in self._kept if time - spot.last_seen < tuning.BLIND_AFTER]
        if not (seen.hands or seen.moving):  # a hand has left, or a glare is missed for once
            kept = [spot for spot in kept if spot.last_seen - spot.since >= tuning.GLARE_AFTER]
        self._spots = []
        for hand in seen.hands:
            old = (spot._replace(last_seen=time) for spot in (*kept, *latest) if spot.has(hand))
            self._spots.append(next(old, _Spot(hand, since, time)))
        # A hand with an arm may well pause on one spot again and again.
        new = [s for s in self._spots if not seen.moving and (s.is_fixed or s.hand.side is None)]
        self._kept = new + [old for old in kept if not any(old.has(spot.hand) for spot in new)]
        pairs = zip(seen.hands, self._spots, strict=True)
        hands = tuple(hand for hand, spot in pairs if not spot.is_fixed)
        return seen if hands == seen.hands else replace(seen, hands=hands)
