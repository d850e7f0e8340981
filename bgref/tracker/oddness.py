"""How far an illegal play is from the slips that players usually make."""

from itertools import accumulate
from operator import sub

from bgref.tracker import tuning
from engine.moves import Move, moves_between
from engine.plays import legal_plays
from engine.position import BAR, HOME_POINTS, OFF, POINTS, Player, Position, Roll, Side, opposite

NEARLY_HOME = 3  # checkers outside, with which a player may bear off too early
EASILY_OVERLOOKED = 2  # of those


def oddness(before: Position, after: Position, mover: Player, roll: Roll) -> float:
    """How much less likely than one of the usual slips this illegal play is, in nats."""
    moves = moves_between(before, after, mover, roll)
    unpaid = [move for move in moves if not move.dice and move.hop.end != BAR]
    cost = sum(tuning.FOUL_FAR for move in unpaid if _is_far_out(move, roll))
    plays = legal_plays(before, mover, roll)
    borne_off = after.off(mover) - before.off(mover)
    if unpaid:  # otherwise the dice pay for every move, and only a rule was forgotten
        own = after.of(mover)
        vanished = any(move.hop.end == OFF for move in unpaid)
        # A checker that is borne off onto the surface passes for one that stopped far short.
        may_be_parked = roll.is_double and borne_off > 0 and not vanished
        if may_be_parked and not (cost or is_a_usual_slip(before, after, mover, roll)):
            cost = tuning.FOUL_FAR
        nearest = min(_apart(play.of(mover), own) for play in plays)
        cost += tuning.FOUL_WIDER * max(0, nearest // 2 - 1)
        too_far = min(play.pips(mover) for play in plays) - after.pips(mover)
        if too_far > roll.high + tuning.MISCOUNT:
            cost = max(cost, tuning.FOUL_FAR)  # by more than one move
        # The checker that seems to have gone may well be on the point where the blot was.
        hits = after.count(mover.opponent, BAR) - before.count(mover.opponent, BAR)
        cost += tuning.FOUL_WIDER * (vanished and hits > sum(move.hop.hit for move in moves))
    outside = sum(after.of(mover)[HOME_POINTS:])
    # A player may lift the wrong checker of a hit, but has no other reason to.
    barred = sum(move.hop.end == BAR for move in moves)
    mixed_up = barred > 0 and any(hop.hit for hops in plays.values() for hop in hops)
    bar_is_usual = after.count(mover, BAR) - mixed_up in (0, before.count(mover, BAR))
    nearly_home = outside <= NEARLY_HOME and bar_is_usual
    if borne_off > 0 and nearly_home and outside > EASILY_OVERLOOKED:
        cost += tuning.FOUL_WIDER
    strange = abs(borne_off) if borne_off < 0 or not nearly_home else 0
    pairs = zip(before.of(mover.opponent)[: BAR - 1], after.of(mover.opponent), strict=False)
    strange += sum(max(0, now - was) for was, now in pairs)
    strange += _broken_points(before, after, mover)
    # To bear off too early, and with no die left for it, would be two slips in one.
    strange += max(0, sum(move.hop.end == OFF for move in unpaid) - (not outside)) * (not strange)
    return cost + tuning.FOUL_ODD * (strange + barred - mixed_up)


def is_a_usual_slip(before: Position, after: Position, mover: Player, roll: Roll) -> bool:
    """Players miscount, or make a move too few or too many. A misread die is out by any amount."""
    plays, left = legal_plays(before, mover, roll), after.pips(mover)
    errors = {abs(play.pips(mover) - left) for play in plays}
    # A high die that is left unplayed would have taken a checker off from a lower point.
    one_short = dice_pay_for(before, after, mover, roll) and any(
        play.off(mover) > after.off(mover) and _apart(play.of(mover), after.of(mover)) == 2
        for play in plays
    )
    return one_short or any(error <= tuning.MISCOUNT or error in roll for error in errors)


def dice_pay_for(before: Position, after: Position, mover: Player, roll: Roll) -> bool:
    """Whether every move that was made has dice of its own, though some may be left over."""
    return all(move.dice for move in moves_between(before, after, mover, roll))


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
