"""A die on its spot, and the dice of one throw, as they are followed from frame to frame."""

from dataclasses import dataclass, field
from enum import Enum, auto
from math import exp, hypot, inf, log

from bgref.tracker import tuning
from bgref.tracker.throws import TINY, Throw, ThrownDie
from engine.position import Roll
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


@dataclass(eq=False, slots=True)
class Lying:
    """The dice of one throw, for as long as any of them is on the board."""

    dice: list[Followed] = field(default_factory=list)
    lifted_at: float | None = None  # since when none of them has been there
    picker: Row | None = None
    reached_for: bool = False  # a hand was near when they went, from whichever side
    repeats: bool = False  # the numbers of a throw that may only have been slid
    maybe_slid: bool = False  # since both were last in sight, a like one lay elsewhere for a moment
    snatched_back: bool = False  # as in `Throw`
    beside: set[Followed] = field(default_factory=set)  # all that came to rest with these

    @property
    def is_pair(self) -> bool:
        return len(self.dice) >= 2

    @property
    def was_thrown(self) -> bool:
        """Its first die was seen to tumble and to come to rest, unlike a logo or a spare."""
        return self.dice[0].tumbled and self.dice[0].at_rest

    @property
    def may_be_put_down(self) -> bool:
        """A quick hand is not always seen at both spots."""
        thrown = any(die.tumbled for die in self.pair)
        return any(die.from_a_hand for die in self.pair) and not (thrown or self.repeats)

    @property
    def _is_put_down(self) -> bool:
        return self.may_be_put_down and all(die.from_a_hand for die in self.pair)

    @property
    def is_stray(self) -> bool:
        return not (self.is_pair or self.was_thrown)

    @property
    def began_alone(self) -> bool:
        """Its first die lay for a good while before the second came."""
        return (
            self.is_pair and self.dice[1].first_seen - self.dice[0].first_seen > tuning.LIES_ALONE
        )

    def is_a_new_roll(self, last: Throw | None) -> bool:
        """The last one may be slid, or put back for a replay beside the opponent's early roll."""
        throw = self.throw
        return self.is_pair and (throw.tumbled or last is None or not throw.may_show_as(last))

    def may_be_slid(self, earlier: "Lying") -> bool:
        """Any blur passes for a tumble, but a hand seldom throws again just what it has taken."""
        throw, taken = self.throw, earlier.throw
        same_hand = earlier.picker is not None and throw.thrower == earlier.picker
        return throw.may_be_dice_of(taken) or (same_hand and throw.roll == taken.roll)

    def came_with(self, die: Followed) -> bool:
        first, last = self.dice[0], self.dice[-1]
        if self.began_alone and not first.tumbled:
            return True
        if self.is_pair and self._is_put_down and (die.tumbled or not die.from_a_hand):
            return False
        # Once there is a pair, a die that tumbles in later is part of the next throw.
        if self.is_pair and die.tumbled and not self.began_alone:
            return die.first_seen - first.first_seen < tuning.THROWN_TOGETHER
        return abs(die.first_seen - last.first_seen) < tuning.THROWN_TOGETHER

    def landing_of_a_fellow(self, die: Followed) -> float:
        """It may have come with the first die, though it is seen at rest long after."""
        first = self.dice[0]
        if not first.tumbled or die.first_seen - first.first_seen <= tuning.THROWN_TOGETHER:
            return die.first_seen
        if abs(die.spun_since - first.first_seen) < tuning.THROWN_TOGETHER:
            return first.first_seen
        # A still picture is read seldom, so one reading that lacks a die makes it seem late.
        overlooked = 0 <= die.overlooked_at - first.first_seen < tuning.THROWN_TOGETHER
        late = die.first_seen - first.first_seen > tuning.LIES_ALONE
        return die.overlooked_at if overlooked and late else die.first_seen

    def second_came_with(self, die: Followed) -> bool:
        """The two tumbled in together, too soon after the first for it to have lain alone."""
        first, second = self.dice
        late = tuning.THROWN_TOGETHER <= second.first_seen - first.first_seen <= tuning.LIES_ALONE
        together = abs(die.first_seen - second.first_seen) < tuning.THROWN_TOGETHER
        return late and together and second.tumbled and die.tumbled

    @property
    def in_sight(self) -> bool:
        return any(die.sight is Sight.SEEN for die in self.dice)

    @property
    def is_all_in_sight(self) -> bool:
        return self.is_pair and all(die.sight is Sight.SEEN for die in self.pair)

    @property
    def is_going(self) -> bool:
        """All have gone, or one has and the other is under a hand."""
        missing = any(die.sight is Sight.MISSING for die in self.pair)
        return self.lifted_at is not None or (missing and not self.in_sight)

    @property
    def last_seen(self) -> float:
        return max(die.last_seen for die in self.dice)

    @property
    def pair(self) -> list[Followed]:
        return sorted(self.dice, key=lambda die: -die.standing)[:2]

    @property
    def roll(self) -> Roll | None:
        return Roll(*(die.value for die in self.pair)) if self.is_pair else None

    @property
    def may_be_one_die(self) -> bool:
        """Two of a kind that were never seen together: one may have been moved."""
        pair = self.pair
        apart = min(die.last_seen for die in pair) < max(die.first_seen for die in pair)
        return apart and pair[0].value == pair[-1].value

    @property
    def _is_ill_matched(self) -> bool:
        """One lay for a good while before the other came, or was put down and the other thrown."""
        first, second = (pick(self.pair, key=lambda die: die.first_seen) for pick in (min, max))
        put_down = first.from_a_hand and second.tumbled and not first.tumbled
        longest = tuning.PUT_DOWN_BEFORE if put_down else tuning.LIES_ALONE
        return second.first_seen - first.first_seen > longest

    @property
    def throw(self) -> Throw:
        pair = self.pair
        landed = min(die.first_seen for die in pair)
        ill_matched = self._is_ill_matched
        knocked = {face for die in pair for face in die.earlier_faces}
        if ill_matched:  # it may have been found only because it was knocked over
            knocked = set(range(1, 7))
        beside = {die.value for die in self.beside if not (die.resting or die in pair)}
        changed = bool(knocked) or self.may_be_one_die
        return Throw(
            tuple(die.thrown(self.last_seen) for die in pair),
            landed=landed,
            last_seen=self.last_seen,
            cocked=any(die.cocked > 0.5 for die in pair),
            on_checker=any(die.on_checker > 0.5 for die in pair),
            faint=len(pair) == 1 and not (pair[0].is_plain and pair[0].sightings > 1),
            tumbled=any(die.tumbled for die in pair),
            put_down=self._is_put_down,
            snatched_back=self.snatched_back,
            thrower=min(pair, key=lambda die: die.first_seen).thrower,
            picker=self.picker,
            glimpsed=changed or any(die.glimpsed for die in pair),
            ill_matched=ill_matched,
            other_faces=frozenset(knocked | beside),
        )
