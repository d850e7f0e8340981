"""The position that the camera suggests when the rules are left out of it."""

from collections.abc import Iterator
from itertools import accumulate
from operator import sub

from bgref.tracker import tuning
from bgref.tracker.cells import Costs
from bgref.tracker.evidence import Fit
from bgref.tracker.parking import may_bear_off
from engine.moves import Move, moves_between
from engine.plays import legal_plays
from engine.position import (
    BAR,
    CHECKERS,
    HOME_POINTS,
    OFF,
    POINTS,
    Player,
    Position,
    Roll,
    Side,
    opposite,
)

MOST_HIDDEN = 2  # checkers that come to one pile, or leave it, in an illegal play
NEARLY_HOME = 3  # checkers outside, with which a player may bear off too early
EASILY_OVERLOOKED = 2  # of those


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
    shown = sum(likeliest_side(rows))
    totals = {had, shown, min(shown + 1, had), max(min(shown - 1, had), 0)}
    other = mover.opponent
    others = {before.of(other), likeliest_side(fit.rows(other), sum(before.of(other)))}
    others.add(_with_the_hit_on_the_bar(fit.rows(other), before.of(other)))
    owns = {likeliest_side(rows, total) for total in totals}
    owns.update(side for side in _with_some_hidden(rows, changed.of(mover)) if sum(side) <= had)
    owns.update(side for side in _cheapest_sides(rows) if sum(side) <= had)
    owns.update(_with_one_parked(likeliest_side(rows), before, mover))
    return {Position.facing(mover, own, side) for own in owns for side in others}


def _with_one_parked(side: Side, before: Position, mover: Player) -> Iterator[Side]:
    """One that is borne off too early may be put where others have yet to pass."""
    for point in POINTS[HOME_POINTS:] if may_bear_off(before, mover) else ():
        if side[point - 1] == 1 and not before.count(mover, point):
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


def oddness(before: Position, after: Position, mover: Player, roll: Roll) -> float:
    """How much less likely than one of the usual slips this illegal play is, in nats."""
    moves = moves_between(before, after, mover, roll)
    unpaid = [move for move in moves if not move.dice and move.hop.end != BAR]
    cost = sum(tuning.FOUL_FAR for move in unpaid if _is_far_out(move, roll))
    if unpaid:  # otherwise the dice pay for every move, and only a rule was forgotten
        own = after.of(mover)
        nearest = min(_apart(play.of(mover), own) for play in legal_plays(before, mover, roll))
        cost += tuning.FOUL_WIDER * max(0, nearest // 2 - 1)
        # The checker that seems to have gone may well be on the point where the blot was.
        hits = after.count(mover.opponent, BAR) - before.count(mover.opponent, BAR)
        vanished = any(move.hop.end == OFF for move in unpaid)
        cost += tuning.FOUL_WIDER * (vanished and hits > sum(move.hop.hit for move in moves))
    borne_off = after.off(mover) - before.off(mover)
    outside = sum(after.of(mover)[HOME_POINTS:])
    bar_is_usual = after.count(mover, BAR) in (0, before.count(mover, BAR))
    nearly_home = outside <= NEARLY_HOME and bar_is_usual
    if borne_off > 0 and nearly_home and outside > EASILY_OVERLOOKED:
        cost += tuning.FOUL_WIDER
    strange = abs(borne_off) if borne_off < 0 or not nearly_home else 0
    pairs = zip(before.of(mover.opponent)[: BAR - 1], after.of(mover.opponent), strict=False)
    strange += sum(max(0, now - was) for was, now in pairs)
    strange += _broken_points(before, after, mover)
    # To bear off too early, and with no die left for it, would be two slips in one.
    strange += max(0, sum(move.hop.end == OFF for move in unpaid) - (not outside)) * (not strange)
    if barred := sum(move.hop.end == BAR for move in moves):
        # A player may lift the wrong checker of a hit, but has no other reason to.
        plays = legal_plays(before, mover, roll).values()
        strange += barred - any(hop.hit for hops in plays for hop in hops)
    return cost + tuning.FOUL_ODD * strange


def _broken_points(before: Position, after: Position, mover: Player) -> int:
    """The opponent's made points that lost a checker with nobody landing there.

    Players hardly do that. More often a blot was hit that the sheet does not know of. With no
    contact, even a blot that goes has been moved by its owner.
    """
    other, may_be_hit = mover.opponent, int(before.has_contact)
    return sum(
        before.count(other, point) > max(may_be_hit, after.count(other, point))
        and not after.count(mover, opposite(point))
        for point in POINTS
    )


def _apart(one: Side, other: Side) -> int:
    """The checkers lifted plus the checkers put down."""
    return sum(map(abs, map(sub, one, other))) + abs(sum(one) - sum(other))


def _is_far_out(move: Move, roll: Roll) -> bool:
    """Players miscount by a pip or two; they do not go backwards."""
    spans = {*roll.dice, *accumulate(roll.dice + roll.dice[:1] * roll.is_double)}
    if move.hop.end == OFF and move.distance <= roll.high:
        return False  # a high die takes from a lower point
    return move.distance < 0 or min(abs(move.distance - span) for span in spans) > tuning.MISCOUNT
