"""Borne-off checkers that are put on the surface or the bar, where they pass for ones in play."""

from functools import lru_cache
from typing import NamedTuple

from bgref.tracker import tuning
from bgref.tracker.cells import Cell, Costs
from bgref.tracker.throws import MOST_MOVES
from engine.position import BAR, HOME_POINTS, OPENING, Player, Position

_SET_UP = OPENING.light + OPENING.dark


class Parking(NamedTuple):
    """By index in a reading, for each player who could bear off with the next roll."""

    behind: frozenset[int]  # none of their checkers can come there
    ahead: frozenset[int]  # their last checkers are still to pass, or one may yet be hit


@lru_cache(maxsize=256)
def parking_in(position: Position) -> Parking:
    behind: list[int] = []
    ahead: list[int] = []
    # A checker that is hit comes to the bar, and may have entered by the next view.
    end = BAR - 1 - HOME_POINTS if position.has_contact else BAR
    for player, offset in zip(Player, (0, BAR), strict=True):
        if sum(position.of(player)[HOME_POINTS:]) < MOST_MOVES:
            last = max(position.rearmost(player), HOME_POINTS)
            behind += range(offset + last, offset + end)
            ahead += range(offset + HOME_POINTS, offset + min(last, end))
            ahead += [offset + BAR - 1] * (last < BAR and end < BAR)
    return Parking(frozenset(behind), frozenset(ahead))


def allowed_for(
    parking: Parking, index: int, row: Costs, was: Cell | None, now: Cell | None
) -> Costs:
    """The costs of a cell that read as `was` before, given that what shows may be borne off."""
    # Setting up after a concession also takes checkers from home to an empty point.
    sets_up = _SET_UP[index] and not (was and was.shown)
    if index in parking.behind and not sets_up:
        return (0.0, *(cost + tuning.BEHIND_THE_REST for cost in row[1:]))
    if now is None or (was is not None and now.looks_as(was)):
        return row
    return (min(row[0], tuning.PARKED_AT_ONCE), *row[1:])
