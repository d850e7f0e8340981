"""Why a change of position is not a legal play, in words that a club player would use."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from engine.moves import Move, moves_between, pay, unspent
from engine.notation import format_hop, format_hops
from engine.plays import is_legal, legal_plays
from engine.position import (
    BAR,
    HOME_POINTS,
    OFF,
    OPENING,
    POINTS,
    Hop,
    Player,
    Position,
    Roll,
    opposite,
)
from engine.wording import checkers, number, place

NEAREST_PLAYS = 3


class FaultKind(StrEnum):
    WRONG_DISTANCE = "wrong-distance"
    TOO_MANY_MOVES = "too-many-moves"
    DIE_UNPLAYED = "die-unplayed"
    LOWER_DIE = "lower-die"
    BACKWARDS = "backwards"
    BLOCKED = "blocked"
    NOT_LIFTED = "not-lifted"
    NOT_HIT = "not-hit"
    OWN_CHECKER_ON_BAR = "own-checker-on-bar"
    OPPONENT_MOVED = "opponent-moved"
    NOT_ENTERED = "not-entered"
    EARLY_BEAR_OFF = "early-bear-off"
    WRONG_BEAR_OFF = "wrong-bear-off"
    WRONG_SET_UP = "wrong-set-up"


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind
    reason: str
    """A whole sentence."""
    points: tuple[int, ...]
    """The points concerned, in the offender's numbers; 25 is the bar and 0 is off."""
    nearest: tuple[str, ...] = ()
    """The legal plays most like what was played, nearest first. Empty if nothing can be played."""


class _Why(NamedTuple):
    kind: FaultKind
    reason: str
    points: tuple[int, ...]


def explain(
    before: Position, after: Position, player: Player, roll: Roll, written: Sequence[Hop] = ()
) -> Fault | None:
    """The fault in going from `before` to `after` with the roll, or None for a legal play.

    Only the positions decide. `written`, the hops as a record has them, shapes the wording.
    """
    if is_legal(before, after, player, roll):
        return None
    plays = legal_plays(before, player, roll)
    moves = pay(written, roll) if written else moves_between(before, after, player, roll)
    turn = _Turn(before, after, player, roll, moves)
    why = (
        turn.shared_point()
        or turn.own_checker_on_bar()
        or turn.opponent_disturbed()
        or turn.backwards()
        or turn.not_entered()
        or turn.bad_bear_off()
        or turn.wrong_distance()
        or turn.blocked_on_the_way()
        or turn.wrong_hits()
        or turn.dice_unplayed()
    )
    # Ties keep the generator's order: ranking by strength would be advice.
    nearest = sorted(plays, key=lambda position: checkers_apart(position, after))[:NEAREST_PLAYS]
    return Fault(*why, tuple(format_hops(plays[p]) for p in nearest if plays[p]))


def explain_set_up(position: Position, player: Player) -> Fault | None:
    """What is wrong with this player's checkers at the start of a game, or None."""
    if not (wrong := _wrongly_set_up(position, player)):
        return None
    reason = f"The set-up is wrong: {miscounts_in_set_up(position, player)}."
    return Fault(FaultKind.WRONG_SET_UP, reason, wrong)


def miscounts_in_set_up(position: Position, player: Player) -> str:
    """As a clause."""
    wrong = _wrongly_set_up(position, player)
    counts = [
        f"{place(point)} has {checkers(position.count(player, point))} "
        f"and should have {number(OPENING.count(player, point))}"
        for point in wrong[:2]
    ]
    more = ", and more points differ" if len(wrong) > len(counts) else ""
    return "; ".join(counts) + more


def _wrongly_set_up(position: Position, player: Player) -> tuple[int, ...]:
    points = range(BAR, OFF, -1)
    return tuple(p for p in points if position.count(player, p) != OPENING.count(player, p))


def checkers_apart(one: Position, other: Position) -> int:
    """How much two positions differ: the checkers lifted plus the checkers put down."""
    counts = zip(one.light + one.dark, other.light + other.dark, strict=True)
    return sum(abs(a - b) for a, b in counts) + sum(abs(one.off(p) - other.off(p)) for p in Player)


@dataclass(frozen=True, slots=True)
class _Turn:
    """An illegal play. Each method looks for one kind of fault."""

    before: Position
    after: Position
    player: Player
    roll: Roll
    moves: Sequence[Move]

    def opposing(self, position: Position, point: int) -> int:
        return position.count(self.player.opponent, opposite(point))

    def lifted(self) -> list[int]:
        return [p for p in POINTS if self.opposing(self.after, p) < self.opposing(self.before, p)]

    def shared_point(self) -> _Why | None:
        for point in self.after.shared_points(self.player):
            if self.opposing(self.before, point) > 1:
                return _blocked(point)
            if self.opposing(self.before, point) == 1:
                reason = f"The checker hit on the {point} point was not put on the bar."
                return _Why(FaultKind.NOT_LIFTED, reason, (point, BAR))
        return None

    def own_checker_on_bar(self) -> _Why | None:
        if self.after.count(self.player, BAR) <= self.before.count(self.player, BAR):
            return None
        starts = [move.hop.start for move in self.moves if move.hop.end == BAR and move.hop.start]
        reason = "The player's own checker was put on the bar."
        return _Why(FaultKind.OWN_CHECKER_ON_BAR, reason, (*starts[:1], BAR))

    def opponent_disturbed(self) -> _Why | None:
        other, lifted = self.player.opponent, self.lifted()
        for point in lifted:
            if self.opposing(self.before, point) > 1 and self.after.count(self.player, point):
                return _blocked(point)
        gained = [p for p in POINTS if self.opposing(self.after, p) > self.opposing(self.before, p)]
        if gained:
            reason = f"One of the opponent's checkers was moved to the {gained[0]} point."
            return _Why(FaultKind.OPPONENT_MOVED, reason, (*lifted, *gained))
        if self.after.off(other) > self.before.off(other):
            point = lifted[0] if lifted else BAR
            reason = f"The opponent's checker on {place(point)} was taken off the board."
            return _Why(FaultKind.OPPONENT_MOVED, reason, (point,))
        if self.after.off(other) < self.before.off(other):
            reason = "A checker that the opponent had borne off was put on the bar."
            return _Why(FaultKind.OPPONENT_MOVED, reason, (BAR,))
        return None

    def backwards(self) -> _Why | None:
        for hop, _ in self.moves:
            if hop.start == OFF:
                reason = f"A checker that was off the board was put on {place(hop.end)}."
                return _Why(FaultKind.BACKWARDS, reason, (hop.end,))
            if hop.end > hop.start:
                return _Why(FaultKind.BACKWARDS, f"{_name(hop)} goes backwards.", hop[:2])
        return None

    def not_entered(self) -> _Why | None:
        others = [hop for hop, _ in self.moves if hop.start != BAR]
        if not (others and self.after.count(self.player, BAR)):
            return None
        reason = f"A checker on the bar must enter before {_name(others[0])} is played."
        return _Why(FaultKind.NOT_ENTERED, reason, (BAR, *others[0][:2]))

    def bad_bear_off(self) -> _Why | None:
        rearmost = self.after.rearmost(self.player)
        for hop, dice in self.moves:
            if hop.end != OFF:
                continue
            if rearmost > HOME_POINTS:
                reason = f"A checker was borne off while one was still on {place(rearmost)}."
                return _Why(FaultKind.EARLY_BEAR_OFF, reason, (hop.start, rearmost))
            taken_from = hop.start - sum(dice[:-1])
            if dice and rearmost > taken_from < dice[-1] and not self._other_order_fits(hop, dice):
                reason = (
                    f"A {dice[-1]} cannot bear off from the {taken_from} point "
                    f"while a checker is on the {rearmost} point."
                )
                return _Why(FaultKind.WRONG_BEAR_OFF, reason, (hop.start, rearmost))
        return None

    def _other_order_fits(self, hop: Hop, dice: tuple[int, ...]) -> bool:
        return len(dice) == 2 and self.after.rearmost(self.player) <= hop.start - dice[-1]

    def wrong_distance(self) -> _Why | None:
        unpaid = [move for move in self.moves if not move.dice]
        if not unpaid:
            return None
        roll, left = self.roll, unspent(self.moves, self.roll)
        odd = [m for m in unpaid if m.hop.end != OFF and m.distance % roll.high]
        if roll.is_double and not odd:
            made = sum(-(-move.distance // roll.high) for move in self.moves)
            if made > len(roll.dice):
                return self._too_many(made)
        if not left and not (roll.is_double and odd):
            return self._too_many(len(roll.dice) + len(unpaid))
        move = (odd if roll.is_double and odd else unpaid)[0]
        if move.distance in roll.dice:
            detail = f"the {move.distance} was played twice"
        else:
            article = "an" if move.distance in (8, 11, 18) else "a"
            detail = f"{_name(move.hop)} is {article} {move.distance}"
        return _Why(FaultKind.WRONG_DISTANCE, f"{roll} was rolled, but {detail}.", move.hop[:2])

    def _too_many(self, made: int) -> _Why:
        given = number(len(self.roll.dice))
        reason = f"{self.roll} gives {given} moves; {number(made)} were made."
        return _Why(FaultKind.TOO_MANY_MOVES, reason, self._points())

    def _routes(self, move: Move) -> list[list[int]]:
        """The points touched on the way, for each order of the move's dice."""
        orders = dict.fromkeys((move.dice, move.dice[::-1]))
        routes = [[move.hop.start - sum(dice[:n]) for n in range(1, len(dice))] for dice in orders]
        return [[point for point in route if point > OFF] for route in routes]

    def blocked_on_the_way(self) -> _Why | None:
        for move in self.moves:
            walls = [
                next((point for point in route if self.opposing(self.before, point) > 1), None)
                for route in self._routes(move)
            ]
            if None not in walls:
                held = [point for point in walls if point is not None]
                places = " and ".join(map(str, held)) + (" points" if held[1:] else " point")
                reason = f"{_name(move.hop)} cannot be played: the opponent holds the {places}."
                return _Why(FaultKind.BLOCKED, reason, (*move.hop[:2], *held))
        return None

    def wrong_hits(self) -> _Why | None:
        lifted = self.lifted()
        touched = {move.hop.end for move in self.moves}
        for move in self.moves:
            route = min(
                self._routes(move),
                key=lambda route: (
                    sum(self.opposing(self.after, point) for point in route),
                    -sum(point in lifted for point in route),
                ),
            )
            touched.update(route)
            for point in route:
                if self.opposing(self.after, point):
                    reason = (
                        f"{_name(move.hop)} hits on the {point} point on its way, "
                        "but that checker was not put on the bar."
                    )
                    return _Why(FaultKind.NOT_LIFTED, reason, (point, BAR))
        for point in lifted:
            if point not in touched or self.opposing(self.before, point) > 1:
                reason = f"The checker on the {point} point was put on the bar without being hit."
                return _Why(FaultKind.NOT_HIT, reason, (point, BAR))
        return None

    def dice_unplayed(self) -> _Why:
        roll, left = self.roll, unspent(self.moves, self.roll)
        plays = legal_plays(self.before, self.player, roll).values()
        playable = max(map(len, plays))
        made = len(roll.dice) - len(left)
        kind = FaultKind.DIE_UNPLAYED
        if not made:
            movable = sorted({hops[0].start for hops in plays if hops}, reverse=True)
            return _Why(kind, f"{roll} can be played, but no checker was moved.", tuple(movable))
        if made < playable and roll.is_double:
            gives = "gives four moves" if playable == 4 else f"allows {number(playable)} moves here"
            reason = f"{roll} {gives}; only {number(made)} {'were' if made > 1 else 'was'} made."
        elif made < playable:
            reason = f"Both numbers of {roll} can be played, but the {left[0]} was not."
        elif left == [roll.high] and not roll.is_double:
            kind = FaultKind.LOWER_DIE
            reason = f"Only one number of {roll} can be played, so it must be the {roll.high}."
        else:
            kind = FaultKind.BLOCKED
            reason = f"{format_hops(hop for hop, _ in self.moves)} cannot be played with {roll}."
        return _Why(kind, reason, self._points())

    def _points(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(point for hop, _ in self.moves for point in hop[:2]))


def _blocked(point: int) -> _Why:
    reason = f"The {point} point is held by the opponent, so no checker may stop there."
    return _Why(FaultKind.BLOCKED, reason, (point,))


def _name(hop: Hop) -> str:
    return format_hop(hop._replace(hit=False))
