"""Finds turns that lead to the board as it now stands, after some were missed."""

from collections.abc import Iterator, Sequence
from heapq import nsmallest
from operator import sub

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.evidence import Fit
from bgref.tracker.free_reading import whole_board
from bgref.tracker.throws import MOST_MOVES, Throw, roll_costs
from bgref.tracker.verdict import Trial, least_cost, movers
from engine.plays import legal_plays
from engine.position import BAR, Player, Position, Side

BRIDGED = "This turn was not seen whole; it is inferred from the position after it."
JUMPED = "Turns were missed here; play goes on from the position on the board."

Plan = Sequence[Throw | None]
"""The throw of each turn in a row, where it was seen."""


def may_have_missed_turns(trial: Trial, account: Account) -> bool:
    """Only if the player who is not on roll has moved, or may have been unable to."""
    if account.on_roll is None:
        return True
    fit, position = trial.change.fit(account.basis), account.position
    waiting = account.on_roll.opponent
    moved = least_cost(fit, position, account.on_roll) > tuning.HAS_MOVED
    target = whole_board(fit)
    stuck = target.count(waiting, BAR) > 0
    pips = position.pips(account.on_roll) - target.pips(account.on_roll)
    far = pips > sum(next(iter(trial.rolls)).dice) + 1
    return moved or (stuck and far) or position.closed_out(account.on_roll)


def bridge(trial: Trial, account: Account, plan: Plan, in_a_gap: bool) -> None:
    fit = trial.change.fit(account.basis)
    target = whole_board(fit)
    unseen = tuning.TURN_IN_A_GAP if in_a_gap else tuning.TURN_UNSEEN
    reached = [account]
    for index, throw in enumerate(plan):
        rolls = roll_costs([throw] if throw else [])
        dance = 0.0 if throw else tuning.DANCE_UNSEEN
        left = len(plan) - index - 1
        capacity = _moves_in(plan[index + 2]) if left > 1 else 0
        options: list[tuple[float, int, Account, Step, float]] = []
        for start, mover, cost in (option for so_far in reached for option in movers(so_far)):
            cost += trial.thrower_cost(throw, mover) if throw else unseen
            floor = start.cost + trial.surcharge + cost + tuning.PLAY * min(left, 1)
            floor += 0.0 if left else least_cost(fit, start.position, mover)
            for roll, mismatch in rolls.items():
                if not trial.contest.admits(floor + mismatch):
                    break
                if roll.is_double and start.on_roll is None:
                    continue
                for after in legal_plays(start.position, mover, roll):
                    spent = cost + mismatch + (dance if after == start.position else tuning.PLAY)
                    promise = start.cost + spent + _to_go(fit, after, target, mover, left, capacity)
                    if trial.contest.admits(promise + trial.surcharge):
                        step = Step(mover, roll, after, guess=BRIDGED)
                        options.append((promise, len(options), start, step, spent))
        best = nsmallest(tuning.BRIDGE_BREADTH, options)
        reached = [start.then(step, spent) for _, _, start, step, spent in best]
    for arrived in reached:
        trial.enter(arrived, fit)


def jump(trial: Trial, account: Account, in_a_gap: bool) -> None:
    """The last resort, so that one lost stretch does not lose the rest of the game."""
    cost = tuning.LOST_IN_A_GAP if in_a_gap else tuning.LOST
    if trial.contest.admits(account.cost + cost):
        fit = trial.change.fit(account.basis)
        position = whole_board(fit)
        if position.flaw is None and any(position.light + position.dark):
            for player in Player:
                step = Step(player, None, position, Kind.JUMP, JUMPED)
                trial.enter(account.then(step, cost), fit)


def second_guesses(bridged: Account, fits: Sequence[Fit]) -> Iterator[Account]:
    """Few orders of unseen turns are tried, so the best may end wrongly, or with the wrong player.

    Otherwise it would pass for a lasting misread, and spoil the rest of the game.
    """
    if bridged.on_roll is None:
        return
    # The fit that it was charged by. With another, a guess is credited for a misread it never had.
    fit = min(fits, key=lambda fit: fit.of(bridged.position))
    for position in dict.fromkeys((bridged.position, whole_board(fit))):
        if position.flaw is None and position.winner is None:
            cost = tuning.BRIDGED_WRONGLY + fit.of(position) - fit.of(bridged.position)
            for player in Player:
                if (position, player) != (bridged.position, bridged.on_roll):
                    step = Step(player, None, position, Kind.JUMP, JUMPED)
                    yield bridged._replace(basis=position).then(step, cost)


def _moves_in(throw: Throw | None) -> int:
    return len(throw.roll.dice) if throw and throw.roll else MOST_MOVES


def _to_go(
    fit: Fit, position: Position, target: Position, mover: Player, turns: int, moves: int
) -> float:
    """A guess at what is still to be paid, with so many turns to come and moves of the mover's."""
    if not turns:
        return fit.of(position)
    own, wanted = position.of(mover), target.of(mover)
    hit = position.count(mover.opponent, BAR) - target.count(mover.opponent, BAR)
    if turns > 1 or position.closed_out(mover.opponent):
        lifted = _lifted(own, wanted)
        beyond = max(0, lifted - (moves or MOST_MOVES))
        return (_astray(own, wanted) + beyond + lifted / 10) * tuning.PLAY
    # All that can still happen to the mover's checkers is that blots are hit.
    blots = sum(count == 1 and not goal for count, goal in zip(own, wanted, strict=True))
    excused = min(blots, max(0, wanted[BAR - 1] - own[BAR - 1]))
    wrong = sum(map(abs, map(sub, own, wanted))) - 2 * excused
    return min(wrong * tuning.PLAY, fit.of_side(mover, own)) + max(0, hit) / 10


def _lifted(side: Side, wanted: Side) -> int:
    return sum(max(0, count - goal) for count, goal in zip(side, wanted, strict=True))


def _astray(side: Side, wanted: Side) -> int:
    """The most checkers that have gone past where they should end."""
    behind = worst = 0
    for count, goal in zip(side[::-1], wanted[::-1], strict=True):
        behind += count - goal
        worst = min(worst, behind)
    return -worst
