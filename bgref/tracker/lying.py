"""The dice of one throw, as they are followed from frame to frame."""

from dataclasses import dataclass, field

from bgref.tracker import tuning
from bgref.tracker.followed import Followed, Sight
from bgref.tracker.throws import Throw
from engine.position import Roll
from vision.observation import Row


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
