"""The stacks that can be believed right now, among hands and motion."""

from collections.abc import Container
from dataclasses import replace
from enum import Enum, auto
from math import inf

from bgref.tracker import tuning
from bgref.tracker.seats import BAR_PLACE
from vision.observation import DOUBTFUL, POINTS_A_ROW, Hand, Observation, Row, Stack

View = tuple[Stack | None, ...]
"""By place. None is a stack that is hidden, or not yet to be believed."""

_Shown = tuple[int, int]
_PLACES = range(BAR_PLACE + 1)
_BESIDE = tuple(
    tuple(
        other
        for other in (place - 1, place + 1)
        if 0 <= other < BAR_PLACE and other // POINTS_A_ROW == place // POINTS_A_ROW
    )
    for place in _PLACES
)
BLIND: View = (None,) * len(_PLACES)


class Stillness(Enum):
    """How far a view can be trusted not to have caught something on the move."""

    NONE = auto()
    OF_STACKS = auto()  # each count has shown twice in the same pixels, so no arm was passing
    WHOLE = auto()  # and no hand was in the picture


def filled(view: View, later: View) -> View:
    return tuple(stack or other for stack, other in zip(view, later, strict=True))


def without(view: View, places: Container[int]) -> View:
    return tuple(None if place in places else stack for place, stack in enumerate(view))


def is_whole(view: View) -> bool:
    return all(view)


def agrees(part: View, whole: View) -> bool:
    pairs = zip(part, whole, strict=True)
    return all(a is None or (b is not None and _shown(a) == _shown(b)) for a, b in pairs)


def _held(earlier: Stack | None, now: Stack | None) -> Stack | None:
    """An arm that moves over a stack changes its pixels, whether or not the arm is noticed."""
    if earlier is None or now is None or now.look is None or now.look != earlier.look:
        return None
    return now if now is earlier or _shown(now) == _shown(earlier) else None


def clear_of_the_arm(part: View, calm: View) -> View:
    """A hand's edge can pass for a checker that has just left, but the stack then looks new."""
    return tuple(
        None
        if stack and was and stack.look != was.look and not all(part[i] for i in _BESIDE[place])
        else stack
        for place, (stack, was) in enumerate(zip(part, calm, strict=True))
    )


def _shown(stack: Stack) -> _Shown:
    return stack.light.value, stack.dark.value


def _may_reach_over(hand: Hand, place: int, reach: float = tuning.ARM_REACH) -> bool:
    """A dark sleeve can be missed, so the whole arm is allowed for."""
    row, column = divmod(place, POINTS_A_ROW)
    x = 0.5 if place == BAR_PLACE else (column + 0.5) / POINTS_A_ROW
    depth = hand.y if hand.side == "top" else 1 - hand.y
    own_row = place != BAR_PLACE and hand.side == ("top", "bottom")[row]
    # An arm that slants may cross its own row anywhere.
    if abs(hand.x - x) > (reach if own_row else tuning.ARM_REACH):
        return False
    if hand.side and depth < tuning.FINGERTIPS:
        return False
    return hand.side is None or own_row or depth > 0.5 - tuning.ARM_REACH / 2


class BoardWatch:
    """A count that is new is believed once the picture is still, or when it is read twice."""

    def __init__(self) -> None:
        self.view = BLIND
        self.believed = BLIND  # each stack as it was last in such a view
        self.calm: View | None = None  # the latest whole view with no hand at work
        self.is_still = False  # the view is whole, with no hand in it and nothing moving
        self.is_steady = False  # the same, but for dice that tumble clear of every stack
        self.changing: set[int] = set()  # places that are in plain view, and not as believed
        self.contradicted: set[int] = set()  # surely read otherwise, and not as believed since
        self._still = BLIND
        self._held = BLIND  # each stack as it last showed twice running in the same pixels
        self._seen_at = [-inf] * len(_PLACES)
        self._blind: set[int] = set()  # hidden for so long that nobody should wait for them
        self.sides_since_calm: set[Row | None] = set()
        self._calm_counts: list[_Shown | None] = []
        self._counts: list[_Shown | None] = [None] * len(_PLACES)
        self._last: list[tuple[Stack, _Shown] | None] = [None] * len(_PLACES)
        self._before_hidden: list[_Shown | None] = [None] * len(_PLACES)  # as last read

    def see(self, seen: Observation, hands: tuple[Hand, ...]) -> bool:
        """Gives whether the board has come to rest with other counts than before.

        `hands` includes any that this reading may have missed.
        """
        stacks = (*seen.top, *seen.bottom, seen.bar)
        self._find_blind_spots(stacks, seen.time)
        self.changing.clear()
        last_view = self.view
        self.view = tuple(self._judge(place, stacks, seen, hands) for place in _PLACES)
        self.believed = filled(self.view, self.believed)
        self.sides_since_calm.update(hand.side for hand in seen.hands)
        self.is_still = self.is_complete(self.view) and not (seen.moving or seen.hands)
        held = self._held_since(last_view, self.view)
        self.is_steady = self.is_still or (not seen.hands and is_whole(held))
        self._held = filled(self.view if self.is_still else held, self._held)
        self._still = self.view if self.is_still else self._still
        if not self.is_complete(self.view) or (seen.moving and seen.hands):
            return False
        self.calm, changed = self.view, self._counts != self._calm_counts
        self._calm_counts = list(self._counts)
        self.sides_since_calm.clear()
        return changed

    @property
    def at_odds(self) -> set[int]:
        """The places that were read otherwise than is believed, for whatever reason."""
        return {place for place in _PLACES if self._last[place] and not self.view[place]}

    def sides_with_no_arm(self, seen: Observation) -> set[Row]:
        """An arm must cross its own row or the bar, and would change their pixels."""
        held = self._held_since(self.believed, (*seen.top, *seen.bottom, seen.bar))
        rows: dict[Row, View] = {"top": held[:POINTS_A_ROW], "bottom": held[POINTS_A_ROW:BAR_PLACE]}
        return {side for side, row in rows.items() if all(row) and held[BAR_PLACE]}

    def _held_since(self, earlier: View, now: View) -> View:
        """A stack that a hand's shadow has left looks as it did in the last still picture."""
        return filled(tuple(map(_held, earlier, now)), tuple(map(_held, self._still, now)))

    def is_complete(self, view: View) -> bool:
        """Whether it has every stack that this camera can be expected to see."""
        return all(stack or place in self._blind for place, stack in enumerate(view))

    def was_still(self, view: View) -> bool:
        """Whether these are the counts of the latest still picture."""
        return agrees(view, self._still) and agrees(self._still, view)

    def has_held(self, view: View) -> bool:
        """Whether each of these counts has shown twice running in the same pixels."""
        return agrees(view, self._held)

    def with_still_doubts(self, view: View) -> View:
        """Of one that `was_still`: under an unnoticed arm, an unsure stack reads surely empty."""
        return tuple(
            replace(still, look=now.look)
            if now and still and still.confidence < now.confidence
            else now
            for now, still in zip(view, self._still, strict=True)
        )

    def look_again(self) -> None:
        """The next calm view counts as a change."""
        self._calm_counts = []

    def _find_blind_spots(self, stacks: View, time: float) -> None:
        self._seen_at = [time if s else at for s, at in zip(stacks, self._seen_at, strict=True)]
        blind = {place for place, at in enumerate(self._seen_at) if time - at > tuning.BLIND_AFTER}
        self._blind = blind if len(blind) <= tuning.BLIND_SPOTS else set()

    def _judge(
        self, place: int, stacks: View, seen: Observation, hands: tuple[Hand, ...]
    ) -> Stack | None:
        stack, last = stacks[place], self._last[place]
        if stack is None:
            self._before_hidden[place] = last[1] if last else self._before_hidden[place]
            self._last[place] = None
            return None
        if last is not None and last[0] is stack:
            shown = last[1]
        else:
            shown = _shown(stack)
            self._last[place] = stack, shown
        # Under a sleeve that is missed a point reads as empty, but does not look as it did.
        old = self.believed[place]
        if shown == (0, 0) and old is not None:
            masked = _shown(old) != shown or old.look not in (None, stack.look)
            if masked and any(_may_reach_over(hand, place, 1.0) for hand in hands):
                return None
        if shown != self._counts[place]:
            if stack.confidence >= DOUBTFUL:
                self.contradicted.add(place)
            # The edge of a hand often passes for a checker, or hides one.
            if any(stacks[other] is None and other not in self._blind for other in _BESIDE[place]):
                return None
            if any(_may_reach_over(hand, place) for hand in seen.hands):
                return None
            if seen.moving and shown != (last[1] if last else self._before_hidden[place]):
                self.changing.add(place)
                return None
            self._counts[place] = shown
        self.contradicted.discard(place)
        return stack
