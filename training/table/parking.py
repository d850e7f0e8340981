"""Where players who do not use the trays put their borne-off checkers. Piles go by point."""

from random import Random

from engine.position import BAR, HOME_POINTS, OFF, Player, Position, opposite
from training.table.script import IN_A_COLUMN, Pile


def parked_on(piles: dict[int, Pile], colour: Player) -> int:
    """The point from which one is fetched back, or the tray."""
    return next((p for p, pile in piles.items() if pile.parked[colour is Player.DARK]), OFF)


def room_to_park(piles: dict[int, Pile], position: Position, colour: Player, random: Random) -> int:
    """A point to which no checker in play can come any more, or the tray."""
    other = colour.opponent
    behind = range(max(position.rearmost(colour), HOME_POINTS) + 1, BAR + 1)
    passed = max(position.rearmost(other), HOME_POINTS)
    free = [
        point
        for point in behind
        if (point == BAR or opposite(point) > passed)
        and not piles[point].showing(other)
        and piles[point].showing(colour) < IN_A_COLUMN
    ]
    if position.has_contact or not free:
        return OFF
    return random.choice([point for point in free if any(piles[point].parked)] or free)
