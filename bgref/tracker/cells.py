"""What it costs to say that so many checkers are on one point.

A stack is judged by how its reading changed, so a misread is paid for once and then cancels out.
"""

from collections.abc import Container, Mapping
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from bgref.tracker import tuning
from engine.position import BAR, CHECKERS, opposite
from vision.observation import COLUMN

_COUNTS = range(CHECKERS + 1)

Costs = tuple[float, ...]
"""By the number of checkers that are really there."""


class Cell(NamedTuple):
    """One colour on one point."""

    shown: int
    doubts: Costs  # by the reading's own chances; infinite for a count that it rules out
    look: int | None = None  # these four as in `Stack`
    no_more: bool = False
    no_fewer: bool = False
    ends_there: bool = False

    def is_recounted_against(self, count: int) -> bool:
        return self.no_more if count > self.shown else self.no_fewer and count < self.shown

    def is_borne_out_against(self, count: int) -> bool:
        """By a recount of any kind."""
        return self.is_recounted_against(count) or (self.ends_there and count != self.shown)

    def has_the_pixels_of(self, other: "Cell") -> bool:
        return self.look is not None and self.look == other.look

    def looks_as(self, other: "Cell") -> bool:
        """An unsure count may waver while the pixels stay as they are."""
        counts_agree = min(self.doubts[other.shown], other.doubts[self.shown]) < inf
        return self.has_the_pixels_of(other) and counts_agree

    def is_unsure_against(self, count: int) -> bool:
        return count != self.shown and self.doubts[count] < inf

    def may_be(self, count: int, index: int) -> bool:
        """Whether so many checkers would show like this, at this index of a reading."""
        return count == self.shown or count > self.shown >= column_of(index)


class Trust(NamedTuple):
    """How far this table's readings have proved good."""

    credit: float = 0.0  # nats on top of the usual cost of a sure reading being wrong
    piling: float = 1.0  # the cost of a checker that is laid where it does not show
    traceless: float = 0.0  # the cost of its coming or going leaving the pile's look as it was
    marked: Container[int] = ()  # the cells in which the board's markings pass for a checker
    barest: Mapping[int, int] | None = None  # the fewest with which each cell has been read right
    short: Container[int] = ()  # the cells in which a checker goes unseen


NO_RECORD = Trust()


def column_of(index: int) -> int:
    """How many checkers show before one may lie on top of another."""
    return 1 if index % BAR == BAR - 1 else COLUMN


def other_colour(index: int) -> int:
    """The index in a reading of the same point, or of the bar."""
    offset, point = BAR * (index < BAR), index % BAR + 1
    return offset + (point if point == BAR else opposite(point)) - 1


def count_costs(
    index: int,
    before: Cell | None,
    now: Cell | None,
    was: int,
    trust: Trust,
    looks_hold: bool,
    barest: int = 0,
) -> Costs:
    """For the cell at this index of a reading, which had `was` checkers when it read `before`.

    With fewer than `barest`, a marking may show that has always been covered.
    """
    column = column_of(index)
    # Whatever the habit, a second layer that is read unsurely may hold more than shows.
    crowded = now is not None and now.shown > column and now.doubts[now.shown - 1] < inf
    piling = min(trust.piling, tuning.PILED_ANYWAY) if column == 1 or crowded else trust.piling
    # Every look is new, and would defeat the cache.
    old, new = (cell and cell._replace(look=None) for cell in (before, now))
    if old and new and new.ends_there and new.shown < old.shown == was:
        new = new._replace(no_more=True)  # nobody lays a checker on a stack that they take from
    if new and new.shown and index in trust.marked:
        new = _out_by(new, -1)
    if new and new.shown < CHECKERS and index in trust.short:
        new = _out_by(new, 1)
    row = _row(old, new, was, column, piling, trust.credit, barest)
    if before is None or now is None or before.look is None or now.look is None:
        return row
    if column == 1 and now.shown == 0 < was:
        return row  # one that is kept in the hand enters, and leaves the bar as it was
    if now.looks_as(before):
        pile = max(before.shown, now.shown)  # an unsure count may waver
        return _untouched(row, was, pile if pile >= column else len(row), trust.traceless)
    if not looks_hold:
        return row
    if now.shown == before.shown:
        return _dearer(row, was, tuning.PILE_TOUCHED * (now.shown >= column))
    surely_not = now.doubts[was] == inf and row[was] > tuning.STACK_UNSURE
    # A sure misread lasts until a hand disturbs the stack.
    come_right = now.shown == was < before.shown and before.doubts[was] == inf
    return _dearer(row, was, tuning.TOUCHED_IDLY * (surely_not or come_right))


@lru_cache(maxsize=1024)
def counted(chances: tuple[float, ...]) -> tuple[int, Costs]:
    best = max(chances)
    doubts = [inf] * len(_COUNTS)
    for count, chance in zip(_COUNTS, chances, strict=False):
        if chance > tuning.STACK_DOUBT:
            doubts[count] = round(tuning.STACK_SHARPNESS * log(best / chance), 1)
    return min(chances.index(best), CHECKERS), tuple(doubts)


@lru_cache(maxsize=1024)
def _costs(cell: Cell, credit: float, barest: int) -> Costs:
    """As if no checker could lie on another. How often a sure reading errs goes by the table."""

    def miscount(count: int) -> float:
        costs = tuning.CHECKERS_MISSED if count > cell.shown else tuning.CHECKERS_IMAGINED
        return costs[min(abs(count - cell.shown), len(costs)) - 1]

    def sure_and_wrong(count: int) -> float:
        if count == cell.shown - 1 < barest:
            return tuning.MARKING_UNCOVERED + min(credit, tuning.MARKING_CREDIT)
        return miscount(count) + credit

    def cost(count: int) -> float:
        as_read = min(cell.doubts[count], sure_and_wrong(count))
        if cell.is_recounted_against(count):
            return as_read + tuning.RECOUNTED
        if cell.ends_there and count != cell.shown:
            # No better than at the best table, where the errors left are none of the model's.
            return min(as_read + tuning.RECOUNTED, miscount(count) + tuning.CREDIT[1])
        return as_read

    return tuple(map(cost, _COUNTS))


@lru_cache(maxsize=2048)
def _untouched(row: Costs, was: int, pile: int, traceless: float) -> Costs:
    """Only a checker on top of the `pile` that shows may come or go and leave no trace."""
    return tuple(
        0.0 if count == was else cost + (traceless if count >= pile else tuning.TRACELESS)
        for count, cost in enumerate(row)
    )


def _dearer(row: Costs, count: int, surcharge: float) -> Costs:
    return (*row[:count], row[count] + surcharge, *row[count + 1 :])


def _out_by(cell: Cell, more: int) -> Cell:
    """On a point that is known to be misread so."""
    doubts = list(cell.doubts)
    doubts[cell.shown + more] = min(doubts[cell.shown + more], tuning.BAD_POINT)
    return Cell(cell.shown, tuple(doubts))


@lru_cache(maxsize=2048)
def _row(
    before: Cell | None,
    now: Cell | None,
    was: int,
    column: int,
    piling: float,
    credit: float,
    barest: int,
) -> Costs:
    """`column` checkers show before one may be hidden, and hiding one costs `piling`."""
    if now is None:
        return tuple(tuning.CHANGED_UNSEEN * abs(count - was) for count in _COUNTS)
    plain = _costs(now, credit, barest)
    costs = list(plain)
    error = before.shown - was if before else 0
    hidden = max(0, -error) if before and before.shown >= column else 0
    for showing in range(column, len(costs)):
        if now.doubts[showing] == inf:
            continue
        for count in range(showing + 1, len(costs)):
            more = max(0, count - showing - hidden)
            # It is a checker that arrives that is laid on top; others stay as they lie.
            arrived = more if before is None else min(more, max(0, count - was))
            cost = piling * arrived + (piling + tuning.RESTACKED) * (more - arrived)
            if hidden and before and showing < before.shown:
                cost += tuning.TOP_ONE_LEFT
            costs[count] = min(costs[count], now.doubts[showing] + cost)
    on_the_bar = column == 1
    if on_the_bar and before and now.shown <= was == before.shown < CHECKERS:
        costs[was + 1] = min(costs[was + 1], plain[was] + tuning.HELD_IN_HAND)
    if before and before.shown == now.shown >= column:
        for count in range(now.shown, was):
            costs[count] += tuning.UNPILED
    if before is None:
        return tuple(costs)
    if hidden and now.shown > before.shown:
        for count in _COUNTS[: was + now.shown - before.shown]:
            costs[count] += tuning.PILE_SPREAD
    if error:
        kept = tuning.MISREAD_KEPT if before.doubts[was] == inf else tuning.MISREAD_FIRMED
        kept = tuning.PILE_KEPT if hidden else kept + tuning.RECOUNTED * now.ends_there
        for count in range(max(1, -error), min(len(costs), len(costs) - error)):
            costs[count] = min(costs[count], plain[count + error] + kept)
    if now.shown == before.shown:
        # The earlier pictures may hold the same miscount.
        then = _costs(before._replace(ends_there=now.ends_there), credit, barest)
        costs[was] = min(costs[was], max(0.0, plain[was] - then[was]))
    elif costs[was] == plain[was]:
        costs[was] *= tuning.UNTOUCHED
    return tuple(costs)
