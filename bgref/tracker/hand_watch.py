"""Whose hands have been where, lately."""

from collections import deque
from collections.abc import Container
from dataclasses import replace
from functools import partial
from math import hypot, inf

from bgref.tracker import tuning
from vision.observation import Hand, Observation, Row

ROWS: tuple[Row, Row] = ("top", "bottom")


class HandWatch:
    def __init__(self) -> None:
        self.now: tuple[Hand, ...] = ()
        self._maybe_missed: tuple[Hand, ...] = ()  # there a moment ago, and something still moves
        self._staying: tuple[Hand, ...] = ()  # those of them that were not on their way out
        self.last_stir = float("-inf")  # when anything last moved; a resting hand takes no dice
        self.seen_at = -inf  # when a hand was last seen
        self.two_at = -inf  # when two hands were last seen together
        self._idle: tuple[Hand, ...] = ()  # over the board, where they can still hide dice
        self._recent: deque[tuple[float, Hand]] = deque()
        self._spots: list[tuple[Hand, float]] | None = None  # each hand, and since when it is there

    @property
    def possible(self) -> tuple[Hand, ...]:
        return self.now + self._maybe_missed

    def without_the_idle(self, seen: Observation) -> Observation:
        """A hand that lies on the frame is no part of play.

        Nor is what has always been there, or never moves: a sleeve-coloured part of the table.
        """
        spots, self._spots = self._spots, []
        for hand in seen.hands:
            old = (spot for spot in spots or () if _has_stayed(spot[0], hand))
            self._spots.append(next(old, (hand, -inf if spots is None else seen.time)))
        pairs = zip(seen.hands, self._spots, strict=True)
        hands = tuple(
            hand
            for hand, (was, since) in pairs
            if seen.time - since < _idle_after(was, seen.moving)
        )
        self._idle = tuple(h for h in seen.hands if not (h in hands or _is_on_the_frame(h)))
        return seen if hands == seen.hands else replace(seen, hands=hands)

    def see(self, seen: Observation, sides_with_no_arm: Container[Row | None] = ()) -> None:
        missed = self._missed_in(seen) if seen.moving else ()
        before = self.now or self._staying
        self._maybe_missed = tuple(hand for hand in missed if hand.side not in sides_with_no_arm)
        self._staying = tuple(h for h in self._maybe_missed if not self._has_withdrawn(h))
        self.now = tuple(self._with_side(hand, seen, before) for hand in seen.hands)
        self.seen_at = seen.time if self.now else self.seen_at
        self.two_at = seen.time if len(self.now) > 1 else self.two_at
        self._recent.extend((seen.time, hand) for hand in self.now)
        while self._recent and self._recent[0][0] < seen.time - tuning.HAND_MEMORY:
            self._recent.popleft()

    def _missed_in(self, seen: Observation) -> tuple[Hand, ...]:
        """Each hand that is seen accounts for one, so a resting arm hides no other's absence."""
        lately = [hand for time, hand in self._recent if seen.time - time < tuning.HAND_MISSED_FOR]
        missed = [*self.now, *(hand for hand in self._staying if hand in lately)]
        for hand in seen.hands[: len(missed)]:
            missed.remove(min(missed, key=partial(_apart, hand)))
        return tuple(missed)

    def _has_withdrawn(self, hand: Hand) -> bool:
        """One that is near its edge, and was not further in just before, is on its way in."""
        until = max(time for time, other in self._recent if other == hand)
        earlier = (h for time, h in self._recent if until - tuning.WITHDRAWING < time < until)
        return _is_leaving(hand) and any(_depth(other) >= _depth(hand) for other in earlier)

    def _with_side(self, hand: Hand, seen: Observation, before: tuple[Hand, ...]) -> Hand:
        """A lone hand is the one that was there a moment ago, or has just come over an edge."""
        if hand.side:
            return hand
        if len(seen.hands) > 1 or len(before) > 1:
            return replace(hand, side=next((h.side for h in before if _is_at(h, hand)), None))
        edge = next((row for row in ROWS if depth_of(hand.y, row) < tuning.FINGERTIPS), None)
        if before and self._recent:
            last = before[0]
            if seen.time - self._recent[-1][0] > tuning.SAME_HAND:
                return replace(hand, side=edge) if edge == last.side and not self.now else hand
            if last.side and edge in (None, last.side):
                return replace(hand, side=last.side)
            if last.side is None or depth_of(last.y, last.side) > tuning.FINGERTIPS:
                return hand
        return replace(hand, side=edge)

    def may_hide(self, x: float, y: float) -> bool:
        """Whether the spot lies under a hand that was missed, or behind one, under its sleeve."""
        missed = (hypot(hand.x - x, hand.y - y) for hand in self._maybe_missed)
        under = any(distance < tuning.DIE_BESIDE_HAND for distance in missed)
        return under or any(_is_behind(hand, x, y) for hand in self.possible)

    def may_cover(self, x: float, y: float) -> bool:
        return self.may_hide(x, y) or any(
            hypot(hand.x - x, hand.y - y) < tuning.DIE_BESIDE_HAND or _is_behind(hand, x, y)
            for hand in self.now + self._idle
        )

    def path_of(self, side: Row, since: float) -> list[Hand]:
        return [hand for time, hand in self._recent if time >= since and hand.side == side]

    def is_near(self, x: float, y: float, reach: float) -> bool:
        return any(hypot(hand.x - x, hand.y - y) < reach for hand in self.now)

    def may_carry_from(self, x: float, y: float) -> bool:
        """Whether a die from there may be about to be put down: further off, only in midfield."""
        reaches = tuning.SLIDE_REACH, tuning.PICKING_REACH
        return any(
            hypot(hand.x - x, hand.y - y) < reaches[abs(hand.y - 0.5) < tuning.MIDFIELD]
            for hand in self.possible
        )

    def is_well_in(self, side: Row | None) -> bool:
        """Whether a hand that may be from that side has yet to come near its edge."""
        hands = (hand for hand in self.possible if side is None or hand.side in (None, side))
        # One that was missed on its way in is further in by now.
        return any(h in self._staying or not _is_leaving(h, tuning.FINGERTIPS) for h in hands)

    def may_show(self, side: Row | None) -> bool:
        return side is not None and any(hand.side in (None, side) for hand in self.possible)

    def shows_other_than(self, side: Row, time: float) -> bool:
        """Whether a hand from across the table is over the board, though it may be missed now."""
        since = time - tuning.SECOND_HAND_STAYS
        second = self.two_at > since
        sides = [hand.side for then, hand in self._recent if then > since and hand.side]
        return (
            len(self.now) > 1
            # A hand of no known side is most likely the last one whose side was known.
            or (bool(self.now and sides) and sides[-1] != side)
            or (second and any(hand.side != side for hand in self.possible))
            or self.has_shown_other_than(side, time - tuning.SAME_HAND)
        )

    def has_shown_other_than(self, side: Row, since: float) -> bool:
        return any(hand.side not in (None, side) for then, hand in self._recent if then > since)

    def only_side(self, since: float) -> Row | None:
        """A hand of no known side that was seen beside another may be the other player's."""
        seen = [(time, hand.side) for time, hand in self._recent if time >= since]
        sides = {side for _, side in seen if side}
        beside = any(side and (time, None) in seen for time, side in seen)
        return sides.pop() if len(sides) == 1 and not beside else None

    def latest_side(self, since: float) -> Row | None:
        sides = (hand.side for time, hand in reversed(self._recent) if time >= since)
        return next(sides, None)

    def side_near(self, x: float, y: float, reach: float, since: float) -> Row | None:
        """The one side from which a hand has come this near; None if both have, or neither."""
        sides = {hand.side for hand in self._near(x, y, reach, since) if hand.side}
        return sides.pop() if len(sides) == 1 else None

    def carrier_to(self, x: float, y: float, reach: float, since: float) -> Row | None:
        """As `side_near`, but a later hand there of no known side may be the other player's."""
        side = self.side_near(x, y, reach, since)
        near = self._near(x, y, reach, since)
        if side is None or near[-1].side is not None:
            return side
        there = max(time for time, hand in self._recent if hand.side and hand in near)
        return self.only_side(there)

    def has_been_near(self, x: float, y: float, reach: float, since: float) -> bool:
        return bool(self._near(x, y, reach, since))

    def _near(self, x: float, y: float, reach: float, since: float) -> list[Hand]:
        recent = (hand for time, hand in self._recent if time >= since)
        return [hand for hand in recent if hypot(hand.x - x, hand.y - y) < reach]


def depth_of(y: float, side: Row) -> float:
    """How far in from that player's edge."""
    return y if side == "top" else 1 - y


def _is_behind(hand: Hand, x: float, y: float) -> bool:
    """Whether the spot may lie under its sleeve."""
    sides = (hand.side,) if hand.side else ROWS
    behind = max(depth_of(hand.y, side) - depth_of(y, side) for side in sides)
    reach = max(tuning.SLEEVE_REACH, tuning.ARM_SLANT * behind)
    return behind > tuning.FINGERTIPS and abs(hand.x - x) < reach


def _is_on_the_frame(hand: Hand) -> bool:
    """At the side, one that comes from a player's edge may have its arm across a corner."""
    aside = hand.side is None and min(hand.x, 1 - hand.x) < tuning.ON_THE_FRAME
    return aside or _depth(hand) < tuning.ON_THE_FRAME


def _has_stayed(was: Hand, now: Hand) -> bool:
    if now.side is None and _is_at(was, now):
        return True  # its arm may only have been missed
    if _is_on_the_frame(was) or _is_on_the_frame(now):
        return _is_on_the_frame(was) and _is_on_the_frame(now) and _apart(was, now) < tuning.FIDGET
    return _is_at(was, now)


def _idle_after(hand: Hand, moving: bool) -> float:
    """Seconds for which it must have stayed."""
    if not _is_on_the_frame(hand):
        return tuning.BLIND_AFTER
    return tuning.IDLE_AFTER if moving else 0.0


def _is_leaving(hand: Hand, within: float = tuning.HAND_LEAVING) -> bool:
    return _depth(hand) < within


def _depth(hand: Hand) -> float:
    return depth_of(hand.y, hand.side or ROWS[hand.y > 0.5])


def _is_at(one: Hand, other: Hand) -> bool:
    return _apart(one, other) < tuning.SAME_SPOT


def _apart(one: Hand, other: Hand) -> float:
    return hypot(one.x - other.x, one.y - other.y)
