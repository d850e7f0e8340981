"""What is known of one throw of the dice, and what each roll costs in its light."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, inf, log

from bgref.tracker import tuning
from engine.position import ALL_ROLLS, Roll
from vision.observation import Row

RollCosts = dict[Roll, float]

MOST_MOVES = 4  # that a roll gives
TINY = 1e-9
_UNSEEN_DIE = (0.0,) * 6


@dataclass(frozen=True, slots=True)
class ThrownDie:
    x: float
    y: float
    chances: tuple[float, ...]
    as_read: "ThrownDie | None" = None  # before the table's record changed its chances

    @property
    def value(self) -> int:
        return self.chances.index(max(self.chances)) + 1

    @property
    def confidence(self) -> float:
        return max(self.chances)

    @property
    def costs(self) -> tuple[float, ...]:
        """A die that is not read clearly is wrong about as often as right."""
        best = self.confidence
        clarity = (best - tuning.DIE_MURKY) / (tuning.DIE_CLEAR - tuning.DIE_MURKY)
        murky, clear = tuning.DIE_SHARPNESS
        sharpness = murky + (clear - murky) * min(1.0, max(0.0, clarity))
        least = max(TINY, tuning.DIE_ANY_FACE * (1 - best))
        return tuple(
            min(tuning.DIE_WRONG, sharpness * log(best / max(chance, least)))
            for chance in self.chances
        )


@dataclass(frozen=True, slots=True)
class Throw:
    dice: tuple[ThrownDie, ...]  # two, or one where its fellow was never found
    landed: float
    last_seen: float
    cocked: bool = False
    on_checker: bool = False
    faint: bool = False  # one die, and that barely seen
    tumbled: bool = False  # it was seen in motion, so it was not slid or put there
    put_down: bool = False  # by hand, and not slid: it may be no roll at all
    snatched_back: bool = False  # it came and went while the mover's dice lay
    thrower: Row | None = None
    picker: Row | None = None
    glimpsed: bool = False  # a die may have rolled on, come later, or been counted twice
    ill_matched: bool = False  # its dice came far apart, or only one was thrown
    other_faces: frozenset[int] = frozenset()  # that lay there too, and may belong to it

    @classmethod
    def showing(cls, roll: Roll) -> "Throw":
        """A roll that is known for certain, though not where or when it lay."""
        sure = (tuple(float(face == value) for face in range(1, 7)) for value in roll)
        return cls(tuple(ThrownDie(-1.0, -1.0, chances) for chances in sure), -inf, -inf)

    @property
    def roll(self) -> Roll | None:
        return Roll(*(die.value for die in self.dice)) if len(self.dice) == 2 else None

    @property
    def valid_roll(self) -> Roll | None:
        """What it counts for, where no play bears it out."""
        return None if self.cocked or self.put_down else self.roll

    @property
    def is_clear(self) -> bool:
        sure = all(die.confidence >= tuning.DIE_CLEAR for die in self.dice)
        return sure and self.roll is not None and not (self.glimpsed or self.other_faces)

    @property
    def brief(self) -> bool:
        return self.last_seen - self.landed < tuning.BRIEF_THROW

    @property
    def split(self) -> bool:
        """One die in each half, as in an opening roll."""
        return len({die.x < 0.5 for die in self.dice}) == 2

    @property
    def may_be_taken_from_the_mover(self) -> bool:
        """Its thrower did not pick it up, or it is an opening roll, which both have thrown."""
        return self.split or self.thrower not in (None, self.picker)

    def lies_as(self, other: "Throw") -> bool:
        return any(
            hypot(one.x - two.x, one.y - two.y) < tuning.SAME_SPOT and one.value == two.value
            for one in self.dice
            for two in other.dice
        )

    def may_include(self, die: ThrownDie) -> bool:
        """A die that was never found, is read unsurely or is knocked over may show any face."""
        knocked = any(hypot(die.x - d.x, die.y - d.y) < tuning.KNOCK_REACH for d in self.dice)
        unsure = min(one.confidence for one in (*self.dice, die)) < tuning.DIE_MURKY
        return self.roll is None or unsure or knocked or die.value in self.roll

    def may_be_dice_of(self, earlier: "Throw") -> bool:
        return not self.tumbled and any(map(earlier.may_include, self.dice))

    def may_be_slid_from(self, earlier: "Throw") -> bool:
        return not self.tumbled and self.landed - earlier.last_seen < tuning.SLIDE_TIME

    def may_show_as(self, other: "Throw") -> bool:
        """Whether both may be one roll, with no die that was read clearly being wrong."""
        return cost_as_one_roll([self, other]) < tuning.DICE_ALIKE

    def _or_another(self, costs: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(
            min(cost, tuning.DIE_MIXED_UP) if face in self.other_faces else cost
            for face, cost in enumerate(costs, 1)
        )

    def mismatch(self) -> RollCosts:
        first, second = (*(die.costs for die in self.dice), _UNSEEN_DIE)[:2]
        if self.other_faces:
            first, second = (self._or_another(costs) for costs in (first, second))
        return {
            roll: min(
                first[roll.high - 1] + second[roll.low - 1],
                first[roll.low - 1] + second[roll.high - 1],
            )
            for roll in ALL_ROLLS
        }


def dice_unseen(throws: Sequence[Throw]) -> int:
    return 2 - max((len(throw.dice) for throw in throws), default=0)


def cost_as_one_roll(throws: Sequence[Throw]) -> float:
    mismatches = [throw.mismatch() for throw in throws]
    return min(sum(mismatch[roll] for mismatch in mismatches) for roll in ALL_ROLLS)


def roll_costs(throws: Sequence[Throw]) -> RollCosts:
    """For each roll, cheapest first, what it costs to say that all these throws showed it.

    A face is often misread in the same way after a slide, so readings that agree do not add up.
    """
    mismatches = [throw.mismatch() for throw in throws]
    unseen = dice_unseen(throws)
    costs = {
        roll: max((mismatch[roll] for mismatch in mismatches), default=0.0)
        + unseen * tuning.DIE_UNSEEN
        + (log(2) if unseen and roll.is_double else 0.0)
        for roll in ALL_ROLLS
    }
    return dict(sorted(costs.items(), key=lambda item: item[1]))
