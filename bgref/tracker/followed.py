"""A die on its spot, as it is followed from frame to frame."""

from dataclasses import dataclass
from enum import Enum, auto
from math import exp, hypot, inf, log

from bgref.tracker import tuning
from bgref.tracker.throws import TINY, ThrownDie
from vision.observation import Die, Row


class Sight(Enum):
    SEEN = auto()
    HIDDEN = auto()
    MISSING = auto()  # its place is in view, and empty


def _logs(die: Die) -> tuple[float, ...]:
    return tuple(log(chance + TINY) for chance in die.chances)


@dataclass(eq=False, slots=True)
class Followed:
    """One die on one spot. Its readings are averaged, not multiplied: they err together."""

    x: float
    y: float
    first_seen: float
    thrower: Row | None
    tumbled: bool
    last_seen: float = 0.0
    overlooked_at: float = inf  # the reading before its first, if no hand can have brought it since
    spun_since: float = inf  # on this spot, before it came to rest
    from_a_hand: bool = False  # one was at its spot just before it showed
    sight: Sight = Sight.SEEN
    believed: bool = False
    at_rest: bool = False  # it has shown the same face twice, and once in a still picture
    first_chances: tuple[float, ...] = ()  # of its faces then; a hand may knock it over later
    maybe_touched: bool = False  # since; until then, a clearer reading is only a better look
    resting: bool = False  # it was put down, and belongs to no roll
    rolled_on: bool = False  # it was seen once, and was gone with no hand near
    sightings: int = 0
    lacking: int = 0  # still readings in a row, once it is taken for a marking
    weight: float = 0.0
    presence: float = 0.0
    cocked: float = 0.0
    on_checker: float = 0.0
    log_chances: tuple[float, ...] = (0.0,) * 6

    def add(self, die: Die, time: float, weight: float) -> None:
        settling = self.last_seen - self.first_seen < tuning.DIE_SETTLES and not self.at_rest
        if settling and die.value != self.value and weight > tuning.WEIGHT_BESIDE_HAND:
            self.weight = 0.0  # a die in its last turn can be sharp, and show another face
        elif settling and weight == 1 > self.weight:
            self.log_chances = _logs(die)  # or be blurred, or by chance show what is then misread
        lay_still = weight == 1 or (self.weight >= 1 and time - self.first_seen >= tuning.DIE_STAYS)
        settled = time - self.first_seen >= tuning.DIE_SETTLES and self.is_plain
        within_reach = weight == tuning.WEIGHT_BESIDE_HAND or self.sight is not Sight.SEEN
        self.maybe_touched |= bool(self.first_chances) and (within_reach or die.value != self.value)
        if (lay_still or settled) and self.weight > 0 and die.value == self.value:
            self.at_rest |= lay_still
            self.first_chances = self.first_chances if self.maybe_touched else self.chances
        self.last_seen, self.sight, self.rolled_on = time, Sight.SEEN, False
        self.sightings += 1
        self.weight += weight
        part = weight / self.weight
        self.presence += part * (die.presence - self.presence)
        self.cocked += part * (die.cocked - self.cocked)
        self.on_checker += part * (die.on_checker - self.on_checker)
        pairs = zip(self.log_chances, _logs(die), strict=True)
        self.log_chances = tuple(old + part * (new - old) for old, new in pairs)

    def continue_from(self, slid: "Followed") -> None:
        """It is that die, on another spot."""
        self.first_seen, self.thrower = slid.first_seen, slid.thrower
        self.first_chances, self.from_a_hand = slid.first_chances, slid.from_a_hand
        self.maybe_touched = bool(self.first_chances)

    def is_at(self, die: Die) -> bool:
        return hypot(self.x - die.x, self.y - die.y) < tuning.SAME_SPOT

    def may_be_there(self, time: float, since: float) -> bool:
        """It has only just gone from sight, or has been seen twice since then."""
        lately = self.sight is Sight.SEEN or time - self.last_seen < tuning.DIE_FLICKERS
        return lately or (self.sightings > 1 and self.first_seen > since)

    def may_spin_on(self, time: float) -> bool:
        return self.tumbled and not self.at_rest and time - self.last_seen < tuning.SPIN_MEMORY

    def is_stale(self, time: float, last_spin: float) -> bool:
        """It was never believed, and has long gone, or went before a throw."""
        thrown_since = self.sight is Sight.MISSING and last_spin > self.last_seen
        old = time - self.last_seen > tuning.SLIDE_TIME or (thrown_since and not self.tumbled)
        return old and not self.believed

    def is_replaced_by(self, die: Die) -> bool:
        """A new throw can land on its spot, and its fellow can be slid there under a hand."""
        plain = self.at_rest and self.is_plain and die.confidence >= tuning.DIE_PLAIN
        gone = self.sight is Sight.MISSING or (self.sight is Sight.HIDDEN and plain)
        return gone and self.value != die.value

    @property
    def value(self) -> int:
        return self.log_chances.index(max(self.log_chances)) + 1

    @property
    def chances(self) -> tuple[float, ...]:
        total = sum(map(exp, self.log_chances))
        return tuple(exp(value) / total for value in self.log_chances)

    @property
    def is_plain(self) -> bool:
        return self.presence * max(self.chances) >= tuning.DIE_PLAIN

    @property
    def has_stayed(self) -> bool:
        """Readings in quick succession can catch a rolling die twice on one spot."""
        return self.last_seen - self.first_seen >= tuning.DIE_STAYS

    @property
    def glimpsed(self) -> bool:
        return self.weight < 1 and (not self.has_stayed or self.weight <= tuning.WEIGHT_IN_MOTION)

    @property
    def earlier_faces(self) -> set[int]:
        """That it may have shown before it was knocked over, even onto the face that was read."""
        first = self.first_chances or self.chances
        cleared_up = max(first) < tuning.DIE_MURKY <= max(self.chances)
        least = tuning.DIE_RUNNER_UP if cleared_up else max(first)
        return {face for face, chance in enumerate(first, 1) if chance >= least} - {self.value}

    def went_early(self, until: float) -> bool:
        """It showed for a moment, and its fellow lay on until then."""
        momentary = self.last_seen - self.first_seen < tuning.BRIEF_THROW < until - self.last_seen
        return momentary and self.sight is Sight.MISSING

    def thrown(self, until: float) -> ThrownDie:
        doubt = tuning.DIE_STILL_ROLLING if self.glimpsed or self.went_early(until) else 0.0
        return ThrownDie(self.x, self.y, tuple(c + doubt * (1 / 6 - c) for c in self._as_it_fell))

    @property
    def _as_it_fell(self) -> tuple[float, ...]:
        """A die that lay clearly on one face, and shows another, has been knocked over."""
        first, now = self.first_chances, self.chances
        if not first or max(first) < tuning.DIE_CLEAR or first[self.value - 1] == max(first):
            return now
        return tuple(a + tuning.DIE_LATER_FACE * (b - a) for a, b in zip(first, now, strict=True))

    @property
    def standing(self) -> float:
        return self.presence * min(self.sightings, 4)
