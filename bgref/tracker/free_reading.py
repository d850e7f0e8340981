"""The position that the camera suggests when the rules are left out of it."""

from collections.abc import Iterator

from bgref.tracker import tuning
from bgref.tracker.cells import Costs
from bgref.tracker.evidence import Fit
from bgref.tracker.oddness import NEARLY_HOME
from bgref.tracker.parking import may_bear_off
from engine.position import CHECKERS, HOME_POINTS, POINTS, Player, Position, Side

MOST_HIDDEN = 2  # checkers that come to one pile, or leave it, in an illegal play


def likeliest_side(rows: list[Costs], total: int | None = None) -> Side:
    """The cheapest counts; with a `total`, the cheapest that add up to it."""
    counts = [row.index(min(row)) for row in rows]
    wanted = min(sum(counts), CHECKERS) if total is None else total
    while (surplus := sum(counts) - wanted) != 0:
        change = -1 if surplus > 0 else 1
        index = min(
            (i for i, count in enumerate(counts) if 0 <= count + change <= CHECKERS),
            key=lambda i: rows[i][counts[i] + change] - rows[i][counts[i]],
        )
        counts[index] += change
    return tuple(counts)


def free_readings(fit: Fit, before: Position, mover: Player, changed: Position) -> set[Position]:
    """As `changed`; as read; and with every checker accounted for, as one may be out of sight."""
    rows, had = fit.rows(mover), sum(before.of(mover))
    as_read = likeliest_side(rows)
    shown = sum(as_read)
    totals = {had, shown, min(shown + 1, had), max(min(shown - 1, had), 0)}
    other = mover.opponent
    others = {before.of(other), likeliest_side(fit.rows(other), sum(before.of(other)))}
    others.add(_with_the_hit_on_the_bar(fit.rows(other), before.of(other)))
    owns = {likeliest_side(rows, total) for total in totals}
    owns.update(side for side in _with_some_hidden(rows, changed.of(mover)) if sum(side) <= had)
    owns.update(side for side in _cheapest_sides(rows) if sum(side) <= had)
    owns.update(_with_some_parked(as_read, before, mover))
    return {Position.facing(mover, own, side) for own in owns for side in others}


def _with_some_parked(side: Side, before: Position, mover: Player) -> Iterator[Side]:
    """Those that are borne off too early may be put where others have yet to pass."""
    for point in POINTS[HOME_POINTS:] if may_bear_off(before, mover) else ():
        if side[point - 1] and not before.count(mover, point):
            yield (*side[: point - 1], 0, *side[point:])


def _with_the_hit_on_the_bar(rows: list[Costs], before: Side) -> Side:
    """Every blot that has gone is there, though it may lie on another."""
    points = [0 if n == 1 and row[0] < row[1] else n for n, row in zip(before, rows, strict=True)]
    return (*points[:-1], sum(before) - sum(points[:-1]))


def _with_some_hidden(rows: list[Costs], side: Side) -> Iterator[Side]:
    """The side itself, and with a few more or fewer on any one stack that could hide them."""
    yield side
    for index, (row, count) in enumerate(zip(rows, side, strict=True)):
        for other in range(count - MOST_HIDDEN, count + MOST_HIDDEN + 1):
            if count and 0 < other <= CHECKERS and row[other] - row[count] < tuning.MAY_BE_HIDDEN:
                yield (*side[:index], other, *side[index + 1 :])


def _cheapest_sides(rows: list[Costs]) -> Iterator[Side]:
    """Checkers may have come or gone unseen on several piles at once."""
    sides: list[tuple[float, Side]] = [(0.0, ())]
    for row in rows:
        least = min(row)
        close = [
            (cost - least, n) for n, cost in enumerate(row) if cost - least < tuning.MAY_BE_HIDDEN
        ]
        longer = ((cost + more, (*side, n)) for cost, side in sides for more, n in close)
        sides = sorted(longer)[: tuning.FOULS_TRIED]
    return (side for cost, side in sides if cost < tuning.MAY_BE_HIDDEN)


def whole_board(fit: Fit) -> Position:
    """With no position to go by, only a player who is nearly home is taken to have borne off."""
    sides = []
    for player in Player:
        side = likeliest_side(fit.rows(player))
        bearing_off = sum(side[HOME_POINTS:]) <= NEARLY_HOME
        sides.append(side if bearing_off else likeliest_side(fit.rows(player), CHECKERS))
    return Position(*sides)
