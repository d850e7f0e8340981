"""Borne-off checkers that are put on the surface or the bar, where they pass for ones in play."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bgref.tracker import tuning
from bgref.tracker.cells import Cell, Costs
from bgref.tracker.throws import MOST_MOVES
from engine.position import BAR, HOME_POINTS, OPENING, Player, Position

Cells = Sequence[Cell | None]

_SET_UP = OPENING.light + OPENING.dark


class Parking(NamedTuple):
    """By index in a reading, for each player who could bear off with the next roll."""

    behind: frozenset[int]  # none of their checkers can come there
    ahead: frozenset[int]  # their last checkers are still to pass, or one may yet be hit


def may_bear_off(position: Position, player: Player) -> bool:
    """With the next roll."""
    return sum(position.of(player)[HOME_POINTS:]) < MOST_MOVES


@lru_cache(maxsize=256)
def parking_in(position: Position) -> Parking:
    behind: list[int] = []
    ahead: list[int] = []
    # A checker that is hit comes to the bar, and may have entered by the next view.
    end = BAR - 1 - HOME_POINTS if position.has_contact else BAR
    for player, offset in zip(Player, (0, BAR), strict=True):
        if may_bear_off(position, player):
            last = max(position.rearmost(player), HOME_POINTS)
            behind += range(offset + last, offset + end)
            ahead += range(offset + HOME_POINTS, offset + min(last, end))
            ahead += [offset + BAR - 1] * (last < BAR and end < BAR)
    return Parking(frozenset(behind), frozenset(ahead))


def with_parking(
    rows: list[Costs], basis: Position, known: Cells, reading: Cells, rolled: bool
) -> list[Costs]:
    """What each count costs, given that what shows may have been borne off."""
    parking, rows = parking_in(basis), list(rows)
    for index in (*parking.behind, *parking.ahead):
        row, was, now = rows[index], known[index], reading[index]
        # Setting up after a concession also takes checkers from home to an empty point.
        come = now.shown - (was.shown if was else 0) if now else 0
        may_set_up = _SET_UP[index] and come > 0
        if index in parking.behind and not may_set_up:
            rows[index] = (0.0, *(cost + tuning.BEHIND_THE_REST for cost in row[1:]))
        elif rolled and now and not (was and now.looks_as(was)):
            cost = tuning.PARKED_AT_ONCE * (come if may_set_up else 1)
            in_use = may_set_up and index in parking.behind and was and was.shown
            rows[index] = (0.0 if in_use else min(row[0], cost), *row[1:])
    return rows


def unparked(before: Position, since: Sequence[Position]) -> Position | None:
    """The last position without what a foul seemed to move backwards, if that may have been parked.

    `since` begins with the foul. A checker that has moved on from there was in play.
    """
    parking = parking_in(before)
    counts = [position.light + position.dark for position in since]
    parked: set[int] = set()
    for player, offset in zip(Player, (0, BAR), strict=True):
        spots = set(range(offset + before.rearmost(player), offset + BAR))
        spots &= parking.behind | parking.ahead
        if all(any(each[i] for i in spots) for each in counts):
            parked |= spots
    left = tuple(0 if i in parked else count for i, count in enumerate(counts[-1]))
    return Position(left[:BAR], left[BAR:]) if parked else None
