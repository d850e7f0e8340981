"""What it costs to say that a position is on the board, given a view and the one before it.

A stack is judged by how its reading changed, so a misread is paid for once and then cancels out.
"""

from collections.abc import Container, Mapping
from functools import lru_cache
from math import inf, log
from operator import getitem
from typing import NamedTuple

from bgref.sheet.events import Seating
from bgref.tracker import tuning
from bgref.tracker.board_watch import View
from bgref.tracker.seats import places_of
from engine.position import BAR, CHECKERS, Player, Position, Side

_COUNTS = range(CHECKERS + 1)

Costs = tuple[float, ...]
"""By the number of checkers that are really there."""


class Cell(NamedTuple):
    """One colour on one point."""

    shown: int
    doubts: Costs  # by the reading's own chances; infinite for a count that it rules out
    look: int | None = None  # as in `Stack`

    def looks_as(self, other: "Cell") -> bool:
        return self.look is not None and self.look == other.look and self.shown == other.shown


Reading = tuple[Cell | None, ...]
"""Light's points 1 to 24 and bar, then dark's. None is a stack that was not seen."""

UNREAD: Reading = (None,) * (2 * BAR)


def read(view: View, seating: Seating) -> Reading:
    cells: list[Cell | None] = []
    for player in Player:
        for place in places_of(player, seating):
            if (stack := view[place]) is None:
                cells.append(None)
            else:
                count = stack.light if player is Player.LIGHT else stack.dark
                cells.append(Cell(*_counted(count.chances), stack.look))
    return tuple(cells)


def updated(known: Reading, reading: Reading) -> Reading:
    return tuple(new or old for old, new in zip(known, reading, strict=True))


def shown(reading: Reading) -> Position:
    counts = tuple(cell.shown if cell else 0 for cell in reading)
    return Position(counts[:BAR], counts[BAR:])


def apart(reading: Reading, position: Position) -> int:
    """How many checkers would have to be lifted or put down to make the two agree."""
    pairs = zip(reading, position.light + position.dark, strict=True)
    return sum(abs(cell.shown - count) for cell, count in pairs if cell)


def looks_hold(known: Reading, reading: Reading) -> bool:
    """Not after a bump or a change of light, when any stack may be read otherwise."""
    pairs = zip(known, reading, strict=True)
    return sum(bool(before and now and now.looks_as(before)) for before, now in pairs) > BAR


def differs(known: Reading, reading: Reading, basis: Position) -> bool:
    """A stack that has not been read before is held against `basis`."""
    cells = zip(known, reading, basis.light + basis.dark, strict=True)
    return any(now and now.shown != (before.shown if before else was) for before, now, was in cells)


@lru_cache(maxsize=1024)
def _counted(chances: tuple[float, ...]) -> tuple[int, Costs]:
    best = max(chances)
    doubts = [inf] * len(_COUNTS)
    for count, chance in zip(_COUNTS, chances, strict=False):
        if chance > tuning.STACK_DOUBT:
            doubts[count] = round(tuning.STACK_SHARPNESS * log(best / chance), 1)
    return min(chances.index(best), CHECKERS), tuple(doubts)


@lru_cache(maxsize=1024)
def _costs(cell: Cell, credit: float, barest: int) -> Costs:
    """As if no checker could lie on another. How often a sure reading errs goes by the table."""

    def sure_and_wrong(count: int) -> float:
        costs = tuning.CHECKERS_MISSED if count > cell.shown else tuning.CHECKERS_IMAGINED
        if count == cell.shown - 1 < barest:
            return tuning.MARKING_UNCOVERED + min(credit, tuning.MARKING_CREDIT)
        return costs[min(abs(count - cell.shown), len(costs)) - 1] + credit

    return tuple(min(doubt, sure_and_wrong(count)) for count, doubt in enumerate(cell.doubts))


class Trust(NamedTuple):
    """How far this table's readings have proved good."""

    credit: float = 0.0  # nats on top of the usual cost of a sure reading being wrong
    piling: float = 1.0  # the cost of a checker that is laid where it does not show
    traceless: float = 0.0  # the cost of its coming or going leaving the pile's look as it was
    marked: Container[int] = ()  # the cells in which the board's markings pass for a checker
    barest: Mapping[int, int] | None = None  # the fewest with which each cell has been read right


NO_RECORD = Trust()


class Fit:
    """The costs of every count on every point, for one account of what was there before."""

    def __init__(self, light: list[Costs], dark: list[Costs]) -> None:
        self._light, self._dark = light, dark

    def rows(self, player: Player) -> list[Costs]:
        return self._light if player is Player.LIGHT else self._dark

    def of_side(self, player: Player, side: Side) -> float:
        return sum(map(getitem, self.rows(player), side))

    def worst(self, position: Position) -> float:
        """The cost of the stack that fits least."""
        return max(map(getitem, self._light + self._dark, position.light + position.dark))

    def of(self, position: Position) -> float:
        light: float = sum(map(getitem, self._light, position.light))
        dark: float = sum(map(getitem, self._dark, position.dark))
        return light + dark


class Change:
    """A new reading, beside what was last seen of each stack."""

    def __init__(self, known: Reading, reading: Reading, trust: Trust = NO_RECORD) -> None:
        self.reading, self._known, self._trust = reading, known, trust
        self._whole = all(reading)
        self._looks_hold = looks_hold(known, reading)
        self._rows: dict[tuple[int, int], Costs] = {}
        self._fits: dict[Position, Fit] = {}

    def fit(self, basis: Position) -> Fit:
        """`basis` is what an account holds to have been on each point when it was last seen."""
        if basis not in self._fits:
            rows = [self._row(*key) for key in enumerate(basis.light + basis.dark)]
            self._fits[basis] = Fit(rows[:BAR], rows[BAR:])
        return self._fits[basis]

    def as_changed(self, basis: Position) -> Position:
        """Each stack has gained or lost what its reading has, so what was hidden still is."""
        cells = zip(self._known, self.reading, basis.light + basis.dark, strict=True)
        counts = tuple(
            min(CHECKERS, max(0, was + now.shown - before.shown)) if before and now else was
            for before, now, was in cells
        )
        return Position(counts[:BAR], counts[BAR:])

    def basis_after(self, basis: Position, position: Position) -> Position:
        if self._whole:
            return position
        olds, news = basis.light + basis.dark, position.light + position.dark
        counts = tuple(
            n if cell else o for cell, o, n in zip(self.reading, olds, news, strict=True)
        )
        return Position(counts[:BAR], counts[BAR:])

    def _row(self, index: int, was: int) -> Costs:
        if (index, was) not in self._rows:
            credit, piling, traceless, marked, tried = self._trust
            barest = 0 if tried is None else tried.get(index, CHECKERS)
            column = tuning.COLUMN
            if index % BAR == BAR - 1:
                column, piling = 1, min(piling, tuning.PILED_ON_THE_BAR)
            before, now = self._known[index], self.reading[index]
            alike = before is not None and now is not None and now.looks_as(before)
            touched = not alike and before and now and None not in (before.look, now.look)
            before, now = (cell and Cell(cell.shown, cell.doubts) for cell in (before, now))
            if now and now.shown and index in marked:
                now = _with_a_marking(now)
            row = _row(before, now, was, column, piling, credit, barest)
            if before and now and before.shown == now.shown:
                is_pile = now.shown >= column
                if alike:
                    row = _untouched(row, was, traceless if is_pile else tuning.TRACELESS)
                elif touched and is_pile and self._looks_hold:
                    row = _dearer(row, was, tuning.PILE_TOUCHED)
            elif (
                now
                and touched
                and self._looks_hold
                and now.doubts[was] == inf
                and row[was] > tuning.STACK_UNSURE
            ):
                row = _dearer(row, was, tuning.TOUCHED_IDLY)
            self._rows[index, was] = row
        return self._rows[index, was]


@lru_cache(maxsize=2048)
def _untouched(row: Costs, was: int, traceless: float) -> Costs:
    return tuple(0.0 if count == was else cost + traceless for count, cost in enumerate(row))


def _dearer(row: Costs, count: int, surcharge: float) -> Costs:
    return (*row[:count], row[count] + surcharge, *row[count + 1 :])


def _with_a_marking(cell: Cell) -> Cell:
    doubts = list(cell.doubts)
    doubts[cell.shown - 1] = min(doubts[cell.shown - 1], tuning.MARKED)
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
            costs[count] = min(costs[count], now.doubts[showing] + cost)
    if before and before.shown == now.shown >= column:
        for count in range(now.shown, was):
            costs[count] += tuning.UNPILED
    if before is None:
        return tuple(costs)
    if error:
        for count in range(max(1, -error), min(len(costs), len(costs) - error)):
            costs[count] = min(costs[count], plain[count + error] + tuning.MISREAD_KEPT)
    if now.shown == before.shown:
        costs[was] = min(costs[was], max(0.0, plain[was] - _costs(before, credit, barest)[was]))
    elif costs[was] == plain[was]:
        costs[was] *= tuning.UNTOUCHED
    return tuple(costs)
