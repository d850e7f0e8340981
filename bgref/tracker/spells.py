"""Cuts the stream into spells: a throw, with the board as it was when the dice had gone."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import inf

from bgref.tracker import tuning
from bgref.tracker.board_watch import (
    BLIND,
    BoardWatch,
    View,
    agrees,
    clear_of_the_arm,
    filled,
    without,
)
from bgref.tracker.dice_watch import DiceWatch
from bgref.tracker.hand_watch import HandWatch
from bgref.tracker.lying import Lying
from bgref.tracker.throws import Throw
from vision.observation import Observation, Row

NEVER_STILL = (
    "The picture never holds still, so some fouls are not called: "
    "mount the camera more firmly, or use a lamp that does not flicker."
)


@dataclass(frozen=True, slots=True)
class Spell:
    """Most spells are one turn, but it is for `History` to say so."""

    throw: Throw | None  # None where the board changed with no dice in sight
    view: View
    gap: bool = False  # frames were lost since the spell before
    ended: bool = True  # False where the dice may only have been slid or lost from sight
    glimpsed: bool = False  # the board was seen only in part, or among hands
    still: bool = False  # it was seen so while nothing moved
    passed_on: bool = False  # the next throw was the other player's
    calm_views: tuple[View, ...] = ()  # how the board stood at each pause, oldest first
    crowded: bool = False  # two hands were over the board as the dice went
    lay_beside: tuple[Throw, ...] = ()  # pairs that were thrown later, and may have been played
    cut_in: bool = False  # a button ended it while a hand was over the board


class EarlyRoll(Enum):
    """What became of the opponent's roll, which came and went while the mover's dice lay."""

    PLAYED = auto()
    TAKEN_BACK = auto()
    DANCED = auto()
    WAITING = auto()  # the same, while the mover has yet to finish


class SpellWatch:
    def __init__(self) -> None:
        self.hands = HandWatch()
        self.board = BoardWatch()
        self.dice = DiceWatch(self.hands)
        self.gap = False
        self.board_changed = False  # in the latest reading, it came to rest with new counts
        self.dice_landed = False  # in the latest reading
        self._began = inf  # when the first reading came
        self._time: float | None = None
        self._unrest = 0.0  # the share of the time lately in which something moved, with no hand
        self._calm_views: deque[View] = deque(maxlen=tuning.VIEWS_KEPT)
        self._read_in_motion = inf  # when the latest reading was taken, if something moved in it
        self.cut_at = -inf  # when the latest spell ended
        self._last_cut = -inf  # the last sight of the latest pair of dice whose spell has ended
        self.last_throw: Throw | None = None  # of those dice
        self._last_ended = True  # they were surely picked up
        self._closing = BLIND  # the board since the first die left
        self._before_next_throw = BLIND
        self.before_throw = BLIND  # as it was believed to be until the oldest dice came

    @property
    def advice(self) -> tuple[str, ...]:
        return (NEVER_STILL,) * (self._unrest > tuning.UNREST)

    @property
    def throw(self) -> Throw | None:
        """The one that is being played."""
        return self.dice.throws[0].throw if self.dice.throws else None

    @property
    def is_rolled(self) -> bool:
        """Whether a roll lies on the board, though one of its dice may not have been found."""
        return bool(self.dice.throws) and not self.dice.throws[0].is_stray

    @property
    def may_have_missed_a_throw(self) -> bool:
        pair_lies = any(lying.is_pair for lying in self.dice.throws)
        return self.gap or (self.dice.last_sighting > self._last_cut and not pair_lies)

    @property
    def is_overtaken(self) -> bool:
        """Whether dice have been thrown since the oldest ones came to lie."""
        throw = self.throw
        return throw is not None and self.dice.last_spin - throw.landed > tuning.LIES_ALONE

    @property
    def is_cleared_late(self) -> bool:
        """Whether the oldest dice are going so long after the next roll that it may be played."""
        throws = self.dice.throws
        if len(throws) < 2 or not throws[0].is_going:
            return False
        return throws[0].last_seen - throws[1].throw.landed > tuning.REPLY_TIME

    @property
    def has_begun(self) -> bool:
        return self._began < inf

    def lay_from_the_start(self, throw: Throw) -> bool:
        """Nothing is known of when these dice were thrown, or whether they have been played."""
        return throw.landed <= self._began and not throw.tumbled

    def tick(self, seen: Observation) -> bool:
        """For every frame. Gives whether it is worth seeing."""
        elapsed = 0.0 if self._time is None else abs(seen.time - self._time)
        if elapsed > tuning.FRAME_GAP:
            self.gap, self._closing = True, BLIND  # stacks from before and after must not mix
            self.hands.last_stir = seen.time
        if not seen.hands:
            part = min(elapsed, tuning.FRAME_GAP) / tuning.UNREST_MEMORY
            self._unrest += part * (seen.moving - self._unrest)
        self._time = seen.time
        if seen.moving:
            self.hands.last_stir = seen.time
        # A picture that has stopped moving and needs no new reading confirms the last one.
        confirms = not seen.moving and seen.time - self._read_in_motion > tuning.STILL_AFTER
        if not (seen.fresh or confirms):
            return False
        self._read_in_motion = seen.time if seen.moving else inf
        self._began = min(self._began, seen.time)
        return True

    def see(self, seen: Observation) -> None:
        may_be_missed = seen.moving and self.hands.possible
        self.hands.see(seen, self.board.sides_with_no_arm(seen) if may_be_missed else ())
        seen = replace(seen, hands=self.hands.now) if seen.hands else seen
        self.board_changed = self.board.see(seen, self.hands.possible)
        self.dice_landed = self.dice.see(seen)
        throws = self.dice.throws
        if not self.is_rolled:
            self.before_throw = self.board.believed
        if len(throws) > 1 and throws[1].is_pair and throws[0].is_stray and throws[0].in_sight:
            self.dice.dismiss(throws[0])  # a stray die must not hold up the throws after it
        # A die that was misread beside the hand may show its own face only after the landing.
        if throws and (self.dice_landed or (throws[-1].may_be_put_down and not seen.moving)):
            self._note_a_repeat(*throws)
        if self.dice_landed and throws:
            self._tell_resting_dice(*throws)
        for lying in [t for t in throws[1:] if t.lifted_at is not None]:
            if not lying.is_a_new_roll(self.last_throw):
                throws[0].maybe_slid |= lying.throw.may_be_dice_of(throws[0].throw)
                self.dice.dismiss(lying)
        if throws and throws[0].is_all_in_sight:
            throws[0].maybe_slid = False
        if self.board_changed and throws:
            self._calm_views.append(self.board.view)
        if self.dice_landed:
            self._before_next_throw = self.board.view

    def _note_a_repeat(self, *throws: Lying) -> None:
        *earlier, new = throws
        before = (
            None if self._last_ended else self.last_throw,
            *(lying.throw for lying in earlier),
        )
        new.repeats = new.is_pair and any(map(new.throw.may_show_as, filter(None, before)))

    def _tell_resting_dice(self, *throws: Lying) -> None:
        """Those that a waiting player has put down are no roll, if a throw lies beside them."""
        *earlier, new = throws
        old = next((lying for lying in reversed(earlier) if lying.is_pair), None)
        if old is None or old.may_be_put_down == new.may_be_put_down:
            return
        if old.may_be_put_down and agrees(self._before_next_throw, self.board.believed):
            self.dice.let_rest(old)
        elif new.may_be_put_down and old.is_all_in_sight:
            self.dice.let_rest(new)

    def finished(
        self,
        time: float,
        onlooker: Row | None,
        is_a_foul: Callable[[Spell], bool],
        waiting: Row | None = None,
    ) -> Spell | None:
        """The oldest throw's spell, once its dice have gone and the board has been seen.

        `onlooker` is the side of a player whose hand can only have come for the dice. A spell that
        `is_a_foul` whatever the arm hides does not wait for the arm to leave. `waiting` is the side
        of the player whose turn it seems not to be, whoever was seen to throw.
        """
        if not self.dice.throws:
            return None
        lying, later = self.dice.throws[0], self.dice.throws[1:]
        self._follow_closing(lying, any(other.is_pair for other in later))
        if lying.lifted_at is None:
            return None
        handed_over = onlooker is not None and lying.picker == onlooker
        if handed_over and self.board.sides_since_calm <= {onlooker}:
            self._close_as_at_the_last_calm()
        # Shared dice are not for the mover to pick up.
        fiddling = onlooker is not None and lying.picker is not None and bool(self.hands.now)
        in_transit = self.dice.may_lie_elsewhere(lying, time)
        in_transit |= not handed_over and (fiddling or self.dice.may_be_in_transit(lying, time))
        waited = time - lying.lifted_at > tuning.VIEW_PATIENCE
        flickering = not lying.reached_for and time - lying.lifted_at < tuning.DIE_FLICKERS
        # A hand that came for one die may have left the other, which a single reading can miss.
        flickering |= lying.picker is None and time == lying.lifted_at
        # An impatient opponent takes them while the last checker is still being moved.
        throw = lying.throw
        taker = onlooker or (lying.picker if throw.may_be_taken_from_the_mover else None)
        # A hand that only carries them off is gone by now; this one may be going for a checker.
        lingers = time - lying.last_seen > tuning.CARRYING_OFF and not (taker or later)
        taker = taker or (waiting if lying.picker == waiting else None)
        playing = taker is not None and self.hands.shows_other_than(taker, time)
        playing = playing and not self.board.is_still
        playing |= lingers and any(hand.side == lying.picker for hand in self.hands.now)
        if not waited and (in_transit or flickering or playing):
            return None
        if not (waited or self.board.is_complete(self._closing)):
            if not self._shows_a_foul_in_part(is_a_foul):
                return None
            self._closing = self.board.believed
        elif waited and not later:  # by now, what the dice left may have been played on
            self._closing = without(self._closing, self.board.at_odds)
        slid = lying.maybe_slid or any(other.may_be_slid(lying) for other in later)
        # The opponent's new roll often shares a face, but their hand may only have rested nearby.
        if handed_over:
            slid = any(not other.is_a_new_roll(throw) for other in later if other.is_pair)
        touched = self.hands.last_stir >= lying.last_seen and not self.dice.has_one_left(lying)
        # A mover who goes on without the dice has not finished until the opponent rolls.
        since = lying.lifted_at + tuning.WITHDRAWING
        played_on = taker is not None and self.hands.has_shown_other_than(taker, since)
        fiddled = onlooker is not None and lying.picker not in (None, onlooker)
        # So does one whose hand has taken the dice, and is still at work long after.
        played_on |= waited and not later and self.hands.may_show(lying.picker)
        in_transit |= self.dice.may_lie_under_an_arm(lying)
        ended = touched and not (lying.is_stray or in_transit or slid or played_on or fiddled)
        glimpsed = self._closing != self.board.calm and bool(self.hands.now)
        return self._cut(lying, self._closing, ended, glimpsed)

    def left_behind(self, has_replied: Callable[[View, View], bool]) -> Spell | None:
        """The spell of dice that still lie, though the opponent has rolled and moved since."""
        throws, then = self.dice.throws, self._before_next_throw
        if len(throws) < 2 or not (throws[0].is_pair and throws[1].is_a_new_roll(self.last_throw)):
            return None
        return self._cut(throws[0], then, False) if has_replied(then, self.board.believed) else None

    def overtaken(self, judge: Callable[[View, Throw], EarlyRoll]) -> Spell | None:
        """The spell of dice that still lie, though a later roll has been picked up."""
        pairs = [lying for lying in self.dice.throws[1:] if lying.is_pair]
        gone = next((lying for lying in pairs if lying.lifted_at is not None), None)
        if gone is None or (first := self.dice.throws[0]).lifted_at is not None:
            return None
        verdict = EarlyRoll.PLAYED
        # Dice that did not tumble may be the last turn's, slid aside and forgotten.
        if first.is_pair and first.throw.tumbled and len(pairs) == 1:
            verdict = judge(self._before_next_throw, gone.throw)
        if verdict is EarlyRoll.PLAYED:
            return self._cut(first, self._before_next_throw, False)
        gone.snatched_back = True
        if verdict is EarlyRoll.DANCED and self.board.is_still:
            return self._cut(first, self.board.view, False)
        if verdict is EarlyRoll.TAKEN_BACK and self.board.is_still:
            self.dice.dismiss(gone)
        return None

    def so_far(self) -> Spell:
        """The spell in progress, as if it ended now."""
        return Spell(self.throw, self.board.view, self.gap, calm_views=tuple(self._calm_views))

    def cut_short(self) -> Spell:
        """The turn has ended by another sign, and its dice may stay where they are."""
        if self.dice.throws:
            return self._cut(self.dice.throws[0], self.board.view, True)
        spell, self.gap = self.so_far(), False
        return spell

    def _shows_a_foul_in_part(self, is_a_foul: Callable[[Spell], bool]) -> bool:
        """As the hidden stacks were last seen, and whatever may have happened to them since."""
        believed = self.board.believed
        if self.board.contradicted or not agrees(self._closing, believed):
            return False
        calm = self._calm_views[-1] if self._calm_views else self.before_throw
        views = believed, clear_of_the_arm(self._closing, calm)
        return all(is_a_foul(replace(self.so_far(), view=view)) for view in views)

    def _close_as_at_the_last_calm(self) -> None:
        calm = self.board.calm
        if calm and agrees(self._closing, calm) and not (self.gap or self.board.contradicted):
            self._closing = calm

    def _follow_closing(self, lying: Lying, thrown_since: bool) -> None:
        """From the first die's going to the next roll, nobody has a checker to move."""
        view = self.board.view
        if not lying.is_going:
            self._closing = BLIND
        elif thrown_since:
            self._closing = filled(self._closing, view)
        else:
            self._closing = without(filled(view, self._closing), self.board.changing)

    def _cut(self, lying: Lying, view: View, ended: bool, glimpsed: bool = False) -> Spell:
        self.dice.complete(lying)
        glimpsed = glimpsed or not self.board.is_complete(view)
        still, calm_views = self.board.was_still(view), tuple(self._calm_views)
        view = self.board.with_still_doubts(view) if still else view
        spell = Spell(lying.throw, view, self.gap, ended, glimpsed, still, False, calm_views)
        played_since = self.is_cleared_late and not agrees(self._before_next_throw, view)
        self.dice.dismiss(lying)
        later = (other.throw for other in self.dice.throws if other.is_pair)
        beside = tuple(throw for throw in later if not throw.put_down) if played_since else ()
        spell = replace(spell, crowded=self.hands.two_at >= lying.last_seen, lay_beside=beside)
        if lying.is_pair:
            self._last_cut, self.last_throw = lying.last_seen, lying.throw
            self._last_ended = ended
        self.cut_at = self._time or 0.0
        # The next throw may have been made in the gap too.
        self.gap &= bool(self.dice.throws) or self.dice.last_sighting > lying.last_seen
        self._closing = BLIND
        self._calm_views.clear()
        return spell
