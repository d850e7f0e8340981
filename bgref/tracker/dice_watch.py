"""Follows each die from frame to frame, and groups the dice into throws."""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto
from math import exp, hypot, log

from bgref.tracker import tuning
from bgref.tracker.hand_watch import HandWatch
from bgref.tracker.throws import TINY, Throw, ThrownDie
from engine.position import Roll
from vision.observation import Cube, Die, Observation, Row


class _Sight(Enum):
    SEEN = auto()
    HIDDEN = auto()
    MISSING = auto()  # its place is in view, and empty


@dataclass(eq=False, slots=True)
class _Followed:
    """One die on one spot. Its readings are averaged, not multiplied: they err together."""

    x: float
    y: float
    first_seen: float
    thrower: Row | None
    tumbled: bool
    last_seen: float = 0.0
    sight: _Sight = _Sight.SEEN
    believed: bool = False
    at_rest: bool = False  # it has shown the same face twice, the second time in a still picture
    rolled_on: bool = False  # it was seen once, and was gone with no hand near
    sightings: int = 0
    weight: float = 0.0
    presence: float = 0.0
    cocked: float = 0.0
    on_checker: float = 0.0
    log_chances: tuple[float, ...] = (0.0,) * 6

    def add(self, die: Die, time: float, weight: float) -> None:
        settling = self.last_seen - self.first_seen < tuning.DIE_SETTLES and not self.at_rest
        if settling and die.value != self.value and weight > tuning.WEIGHT_BESIDE_HAND:
            self.weight = 0.0  # a die in its last turn can be sharp, and show another face
        self.at_rest = self.at_rest or (weight == 1 and self.weight > 0 and die.value == self.value)
        self.last_seen, self.sight, self.rolled_on = time, _Sight.SEEN, False
        self.sightings += 1
        self.weight += weight
        part = weight / self.weight
        self.presence += part * (die.presence - self.presence)
        self.cocked += part * (die.cocked - self.cocked)
        self.on_checker += part * (die.on_checker - self.on_checker)
        pairs = zip(self.log_chances, die.chances, strict=True)
        self.log_chances = tuple(old + part * (log(new + TINY) - old) for old, new in pairs)

    def is_at(self, die: Die) -> bool:
        return hypot(self.x - die.x, self.y - die.y) < tuning.SAME_SPOT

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
    def glimpsed(self) -> bool:
        return self.weight < 1 and (self.sightings == 1 or self.weight <= tuning.WEIGHT_IN_MOTION)

    @property
    def thrown(self) -> ThrownDie:
        doubt = tuning.DIE_STILL_ROLLING if self.glimpsed else 0.0
        return ThrownDie(self.x, self.y, tuple(c + doubt * (1 / 6 - c) for c in self.chances))

    @property
    def standing(self) -> float:
        return self.presence * min(self.sightings, 4)


@dataclass(eq=False, slots=True)
class Lying:
    """The dice of one throw, for as long as any of them is on the board."""

    dice: list[_Followed] = field(default_factory=list)
    lifted_at: float | None = None  # since when none of them has been there
    picker: Row | None = None
    beside: set[_Followed] = field(default_factory=set)  # all that came to rest with these

    @property
    def is_pair(self) -> bool:
        return len(self.dice) >= 2

    @property
    def was_thrown(self) -> bool:
        """Its first die was seen to tumble and to come to rest, unlike a logo or a spare."""
        return self.dice[0].tumbled and self.dice[0].at_rest

    @property
    def is_stray(self) -> bool:
        return not (self.is_pair or self.was_thrown)

    @property
    def is_ill_matched(self) -> bool:
        """Its first die lay for a good while before the second came."""
        return (
            self.is_pair and self.dice[1].first_seen - self.dice[0].first_seen > tuning.LIES_ALONE
        )

    @property
    def in_sight(self) -> bool:
        return any(die.sight is _Sight.SEEN for die in self.dice)

    @property
    def is_going(self) -> bool:
        """All have gone, or one has and the other is under a hand."""
        missing = any(die.sight is _Sight.MISSING for die in self.pair)
        return self.lifted_at is not None or (missing and not self.in_sight)

    @property
    def last_seen(self) -> float:
        return max(die.last_seen for die in self.dice)

    @property
    def pair(self) -> list[_Followed]:
        return sorted(self.dice, key=lambda die: -die.standing)[:2]

    @property
    def roll(self) -> Roll | None:
        return Roll(*(die.value for die in self.pair)) if self.is_pair else None

    @property
    def throw(self) -> Throw:
        pair = self.pair
        return Throw(
            tuple(die.thrown for die in pair),
            landed=min(die.first_seen for die in pair),
            last_seen=self.last_seen,
            cocked=any(die.cocked > 0.5 for die in pair),
            on_checker=any(die.on_checker > 0.5 for die in pair),
            faint=len(pair) == 1 and not (pair[0].is_plain and pair[0].sightings > 1),
            tumbled=any(die.tumbled for die in pair),
            thrower=min(pair, key=lambda die: die.first_seen).thrower,
            picker=self.picker,
            glimpsed=any(die.glimpsed for die in pair),
            other_faces=frozenset(die.value for die in self.beside if die not in pair),
        )


class DiceWatch:
    def __init__(self, hands: HandWatch) -> None:
        self.throws: list[Lying] = []  # oldest first: a premature roll makes two
        self.last_sighting = float("-inf")  # of anything that may have been a thrown die
        self._hands = hands
        self._dice: list[_Followed] = []
        self._markings: deque[_Followed] = deque(maxlen=tuning.MARKINGS_KEPT)
        self._last_spin = float("-inf")

    def see(self, seen: Observation) -> bool:
        """Gives whether a new pair of dice has come to lie."""
        pairs = sum(lying.is_pair for lying in self.throws)
        sighted = set()
        for die in seen.dice:
            if die.spinning:
                self._last_spin = self.last_sighting = seen.time
            elif not any(mark.is_at(die) and mark.value == die.value for mark in self._markings):
                sighted.add(self._sight(die, seen))
                self.last_sighting = (
                    seen.time if die.confidence >= tuning.DIE_PLAIN else self.last_sighting
                )
        for followed in self._dice:
            if followed not in sighted:
                hidden = seen.cover.hides(followed.x, followed.y)
                if followed.believed and followed.sight is not _Sight.MISSING:
                    hidden = hidden or self._hands.may_hide(followed.x, followed.y)
                near = self._hands.is_near(followed.x, followed.y, tuning.SLIDE_REACH)
                if followed.sight is _Sight.SEEN and followed.sightings == 1 and not hidden:
                    tumbling = followed.tumbled or self._last_spin >= followed.first_seen
                    followed.rolled_on = tumbling and not near
                # Dice do not leave by themselves, so this may be an arm that was not noticed.
                unaided = followed.sight is _Sight.SEEN and not near
                hidden = hidden or (unaided and followed.believed)
                if not hidden or followed.sight is _Sight.SEEN:
                    followed.sight = _Sight.HIDDEN if hidden else _Sight.MISSING
        for followed in list(self._dice):
            if not followed.believed and self._is_a_die(followed, seen):
                followed.believed = True
                self._group(followed)
        self._spot_markings()
        self._note_other_faces()
        self._forget(seen.time)
        for lying in self.throws:
            self._check_lifted(lying, seen.time)
        return sum(lying.is_pair for lying in self.throws) > pairs

    def dismiss(self, lying: Lying) -> None:
        """Its dice are no throw any more, for however long they stay."""
        self.throws.remove(lying)

    def complete(self, lying: Lying) -> None:
        """A die that lay alone takes for its fellow one that was plainly seen, though only once."""
        first = lying.dice[0]
        fellows = [
            die
            for die in self._dice
            if not (die.believed or die.rolled_on)
            and die.is_plain
            and first.first_seen - tuning.THROWN_TOGETHER < die.first_seen <= first.last_seen
        ]
        if fellows and not lying.is_pair:
            lying.dice.append(fellows[-1])

    def outweighs(self, cube: Cube) -> bool:
        """Whether what was taken for the cube is more likely one of a pair of dice."""
        return any(
            hypot(die.x - cube.x, die.y - cube.y) < 2 * tuning.SAME_SPOT
            for lying in self.throws
            if lying.is_pair
            for die in lying.pair
            if die.sight is not _Sight.MISSING
        )

    def may_be_in_transit(self, lying: Lying) -> bool:
        """Whether dice that have left their places may only have been slid."""
        values = {die.value for die in lying.pair}
        return any(
            self._hands.may_be_near(d.x, d.y, tuning.SLIDE_REACH) for d in lying.pair
        ) or any(
            die.sight is _Sight.SEEN
            and not (die.believed or die.tumbled)
            and die.presence >= tuning.DIE_PRESENCE
            and die.value in values
            for die in self._dice
        )

    def _sight(self, die: Die, seen: Observation) -> _Followed:
        weight = tuning.WEIGHT_IN_MOTION if seen.moving else 1.0
        if self._hands.is_near(die.x, die.y, tuning.DIE_BESIDE_HAND):
            weight = tuning.WEIGHT_BESIDE_HAND
        for followed in self._dice:
            # A new throw can land on the spot of an old one.
            # So can a die that is slid, before the hand has uncovered it.
            replaced = followed.sight is _Sight.HIDDEN and followed.at_rest
            replaced = replaced and die.confidence >= tuning.DIE_PLAIN and followed.is_plain
            other = (replaced or followed.sight is _Sight.MISSING) and followed.value != die.value
            stale = not followed.believed and seen.time - followed.last_seen > tuning.SLIDE_TIME
            if followed.is_at(die) and not (other or stale):
                break
        else:
            since = seen.time - tuning.THROWER_MEMORY
            thrower = self._hands.latest_side(since)
            followed = _Followed(die.x, die.y, seen.time, thrower, self._last_spin >= since)
            self._dice.append(followed)
        followed.add(die, seen.time, weight)
        return followed

    def _is_a_die(self, die: _Followed, seen: Observation) -> bool:
        if die.sight is not _Sight.SEEN or die.presence < tuning.DIE_PRESENCE:
            return False
        return die.sightings > 1 or (not seen.moving and die.is_plain)

    def _group(self, die: _Followed) -> None:
        for lying in reversed(self.throws):
            stays = [other for other in lying.dice if other.sight is not _Sight.MISSING]
            together = abs(die.first_seen - lying.dice[-1].first_seen) < tuning.THROWN_TOGETHER
            if lying.is_pair and die.tumbled and not lying.is_ill_matched:
                since_first = die.first_seen - lying.dice[0].first_seen
                together = together and since_first < tuning.THROWN_TOGETHER
            together = together or (lying.is_ill_matched and not lying.dice[0].tumbled)
            slid = [o for o in lying.pair if o.sight is not _Sight.SEEN and o.value == die.value]
            if len(lying.dice) == 2 and together and lying.is_ill_matched and lying.was_thrown:
                # Its fellow was never found, and these two are the opponent's early roll.
                self.throws.append(Lying([lying.dice.pop(), die]))
                return
            in_reach = lying.in_sight or (stays and (together or not lying.is_pair))
            if slid and not die.tumbled and in_reach:
                die.first_seen, die.thrower = slid[0].first_seen, slid[0].thrower
                lying.dice[lying.dice.index(slid[0])] = die
                lying.beside.discard(slid[0])
                self._dice.remove(slid[0])
                return
            if (stays and together) if lying.is_pair else (stays or together):
                doubtful = any(die.presence > d.presence or not d.at_rest for d in lying.pair)
                if not lying.is_pair or doubtful or lying.is_ill_matched:
                    lying.dice.append(die)
                return
        self.throws.append(Lying([die]))

    def _spot_markings(self) -> None:
        """A die that lay alone until a pair was thrown beside it is a logo, or a spare."""
        for lying in self.throws:
            first, *others = lying.dice
            pair = sum(die.sight is _Sight.SEEN and die.sightings > 1 for die in others) > 1
            if pair and lying.is_ill_matched and first.sight is _Sight.SEEN:
                lying.dice.remove(first)
                self._dice.remove(first)
                self._markings.append(first)

    def _note_other_faces(self) -> None:
        """Dice that are slid about can be mixed up, so no face that lay there is forgotten."""
        if not self.throws or not (lying := self.throws[0]).is_pair or lying.lifted_at is not None:
            return
        landed = min(die.first_seen for die in lying.pair) - tuning.THROWN_TOGETHER
        later = [die for other in self.throws[1:] if other.is_pair for die in other.dice]
        lying.beside.update(
            die
            for die in self._dice
            if die.at_rest and die.believed and die.first_seen > landed and die not in later
        )

    def _forget(self, time: float) -> None:
        grouped = [die for lying in self.throws for die in lying.dice]
        self._dice = [
            die
            for die in self._dice
            if die in grouped
            or die.sight is not _Sight.MISSING
            or (not die.believed and time - die.last_seen < tuning.GLIMPSE_MEMORY)
        ]

    def _check_lifted(self, lying: Lying, time: float) -> None:
        pair = lying.pair
        newer = any(other.is_pair for other in self.throws[self.throws.index(lying) + 1 :])
        there = (_Sight.SEEN,) if newer else (_Sight.SEEN, _Sight.HIDDEN)
        touched = self._hands.last_stir >= lying.last_seen
        if any(die.sight in there for die in pair):
            lying.lifted_at = None
        elif lying.lifted_at is None and (touched or time - lying.last_seen > tuning.VANISHED_FOR):
            lying.lifted_at = time
            last = max(pair, key=lambda die: die.last_seen)
            lying.picker = self._hands.side_near(last.x, last.y, tuning.SLIDE_REACH, last.last_seen)
