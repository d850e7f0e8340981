"""Follows each die from frame to frame, and groups the dice into throws."""

from collections import deque
from math import hypot

from bgref.tracker import tuning
from bgref.tracker.followed import Followed, Sight
from bgref.tracker.hand_watch import HandWatch, depth_of
from bgref.tracker.lying import Lying
from bgref.tracker.spins import Spins
from bgref.tracker.throws import Throw, ThrownDie
from vision.observation import Cube, Die, Observation


class DiceWatch:
    def __init__(self, hands: HandWatch) -> None:
        self.throws: list[Lying] = []  # oldest first: a premature roll makes two
        self.last_sighting = float("-inf")  # of anything that may have been a thrown die
        self.last_lifted = float("-inf")
        self.unplayed = False  # no checker of this game has been moved yet
        self._hands = hands
        self._dice: list[Followed] = []
        self._markings: deque[Followed] = deque(maxlen=tuning.MARKINGS_KEPT)
        self._spins = Spins()
        self.last_spin = float("-inf")
        self._last_reading = float("inf")

    def see(self, seen: Observation) -> bool:
        """Gives whether a new pair of dice has come to lie."""
        pairs = sum(lying.is_pair for lying in self.throws)
        sighted = set()
        self._spins.forget_all_before(min(self._last_reading, seen.time - tuning.SPIN_MEMORY))
        for die in seen.dice:
            if self._is_tumbling(die, seen):
                self.last_spin = self.last_sighting = seen.time
                self._spins_on(die, seen.time)
            elif not any(mark.is_at(die) and mark.value == die.value for mark in self._markings):
                sighted.add(self._sight(die, seen))
                if die.confidence >= tuning.DIE_PLAIN:
                    self.last_sighting = seen.time
        for followed in self._dice:
            if followed not in sighted:
                self._miss(followed, seen)
        for followed in list(self._dice):
            if not followed.believed and self._is_a_die(followed, seen):
                followed.believed, self.last_sighting = True, seen.time
                self._dismiss_spares(followed)
                self._group(followed)
        self._spot_markings()
        self._forget_spares(seen)
        self._note_other_faces()
        self._forget(seen.time)
        for lying in self.throws:
            self._check_lifted(lying, seen.time)
        self._last_reading = seen.time
        return sum(lying.is_pair for lying in self.throws) > pairs

    def dismiss(self, lying: Lying) -> None:
        """Its dice are no throw any more, for however long they stay, unless they come back."""
        self.throws.remove(lying)
        gone = [die for die in lying.dice if die.sight is Sight.MISSING]
        self._dice = [die for die in self._dice if die not in gone]

    def let_rest(self, lying: Lying) -> None:
        """Its dice were only put down, so they are no part of any other throw either."""
        self.dismiss(lying)
        for die in lying.dice:
            die.resting = True

    def complete(self, lying: Lying) -> None:
        """A die that lay alone takes for its fellow one that was plainly seen, though only once."""
        first = lying.dice[0]
        fellows = [
            die
            for die in self._dice
            if not (die.believed or die.rolled_on)
            and die.is_plain
            and first.first_seen - tuning.THROWN_TOGETHER < die.first_seen <= first.last_seen
        ]
        if fellows and not lying.is_pair:
            lying.dice.append(fellows[-1])

    def outweighs(self, cube: Cube) -> bool:
        """Whether what was taken for the cube is more likely one of a pair of dice."""
        return any(
            hypot(die.x - cube.x, die.y - cube.y) < 2 * tuning.SAME_SPOT
            for lying in self.throws
            if lying.is_pair
            for die in lying.pair
            if die.sight is not Sight.MISSING
        )

    def may_be_in_transit(self, lying: Lying, time: float) -> bool:
        """Whether dice that have left their places may only have been slid."""
        hands = self._hands
        in_hand = (
            hands.may_carry_from(die.x, die.y) or hands.may_hide(die.x, die.y) for die in lying.pair
        )
        # Both may be swept aside at once, to anywhere that the hand has not left yet.
        swept = lying.reached_for and hands.is_well_in(lying.picker)
        return any(in_hand) or swept or self.may_lie_elsewhere(lying, time)

    def may_lie_elsewhere(self, lying: Lying, time: float) -> bool:
        throw = lying.throw
        return any(
            die.may_be_there(time, since=lying.last_seen)
            and not (die.believed or die.tumbled)
            and die.presence >= tuning.DIE_PRESENCE
            and throw.may_include(ThrownDie(die.x, die.y, die.chances))
            for die in self._dice
        )

    def may_lie_under_an_arm(self, lying: Lying) -> bool:
        """Whether the hand that took them has been further in, at a spot that is hidden now."""
        if (side := lying.picker) is None:
            return False
        last = max(lying.pair, key=lambda die: (die.last_seen, depth_of(die.y, side)))
        path = self._hands.path_of(side, lying.last_seen)
        distances = [hypot(hand.x - last.x, hand.y - last.y) for hand in path]
        further_in = depth_of(last.y, side) + tuning.DIE_BESIDE_HAND
        return any(
            depth_of(hand.y, side) > further_in and self._hands.may_cover(hand.x, hand.y)
            for hand in (path[distances.index(min(distances)) :] if path else ())
        )

    def has_one_left(self, lying: Lying) -> bool:
        """Whether a hand took one die and left the other in sight, and none has come back."""
        first, last = (pick(lying.pair, key=lambda die: die.last_seen) for pick in (min, max))
        if first.last_seen == lying.last_seen or self._hands.seen_at != lying.last_seen:
            return False
        # A die shows between the fingers that are about to take it.
        return not self._hands.has_been_near(last.x, last.y, tuning.DIE_BESIDE_HAND, last.last_seen)

    def has_a_die_of(self, throw: Throw) -> bool:
        """Whether one that was slid from there may still lie, in no throw of its own."""
        grouped = [die for lying in self.throws if not lying.began_alone for die in lying.dice]
        return any(
            die.believed
            and not (die.tumbled or die in grouped or die.sight is Sight.MISSING)
            and 0 < die.first_seen - throw.last_seen < tuning.SLIDE_TIME
            and throw.may_include(ThrownDie(die.x, die.y, die.chances))
            for die in (*self._dice, *self._markings)
        )

    def _is_tumbling(self, die: Die, seen: Observation) -> bool:
        """Soft focus blurs a die as motion does, but then it lies still and shows one face."""
        if die.spinning and die.confidence < tuning.DIE_PLAIN:
            return True
        lay = (d.believed and d.is_at(die) and d.value == die.value for d in self._dice)
        return seen.moving and (die.spinning or self._spins.may_go_on(die)) and not any(lay)

    def _spins_on(self, die: Die, time: float) -> None:
        """What seemed to have landed on this spot was only caught sharp."""
        handled = self._hands.is_near(die.x, die.y, tuning.SLIDE_REACH)
        caught = [] if handled else [d for d in self._dice if d.is_at(die) and d.may_spin_on(time)]
        for other in caught:
            self._strike_out(other)
        self._spins.add(die, time, since=min((d.first_seen for d in caught), default=time))

    def _strike_out(self, die: Followed) -> None:
        self._dice.remove(die)
        for lying in self.throws:
            lying.dice = [other for other in lying.dice if other is not die]
            lying.beside.discard(die)
        self.throws[:] = [lying for lying in self.throws if lying.dice]

    def _sight(self, die: Die, seen: Observation) -> Followed:
        weight = tuning.WEIGHT_IN_MOTION if seen.moving else 1.0
        if self._hands.is_near(die.x, die.y, tuning.DIE_BESIDE_HAND):
            weight = tuning.WEIGHT_BESIDE_HAND
        for followed in self._dice:
            stale = followed.is_stale(seen.time, self.last_spin)
            if followed.is_at(die) and not (stale or followed.is_replaced_by(die)):
                break
        else:
            since = seen.time - tuning.THROWER_MEMORY
            thrower = self._hands.latest_side(since)
            followed = Followed(die.x, die.y, seen.time, thrower, self.last_spin >= since)
            followed.from_a_hand = self._hands.has_been_near(
                die.x, die.y, tuning.SLIDE_REACH, since
            )
            if not self._hands.is_near(die.x, die.y, tuning.SLIDE_REACH):
                followed.overlooked_at = self._last_reading
            followed.spun_since = self._spins.since(die)
            self._dice.append(followed)
        followed.add(die, seen.time, weight)
        return followed

    def _miss(self, die: Followed, seen: Observation) -> None:
        came_for = self._hands.has_been_near(die.x, die.y, tuning.SLIDE_REACH, die.last_seen)
        if die.believed and not (seen.fresh or came_for):
            return  # one reading that lacks it does not count twice
        hidden = seen.cover.hides(die.x, die.y)
        if die.believed and die.sight is not Sight.MISSING:
            hidden = hidden or self._hands.may_hide(die.x, die.y)
        near = self._hands.is_near(die.x, die.y, tuning.SLIDE_REACH)
        if die.sight is Sight.SEEN and die.sightings == 1 and not hidden:
            die.rolled_on = (die.tumbled or self.last_spin >= die.first_seen) and not near
        # Dice do not leave by themselves, so this may be an arm that was not noticed.
        hidden = hidden or (die.sight is Sight.SEEN and die.believed and not near)
        if not hidden or die.sight is Sight.SEEN:
            die.sight = Sight.HIDDEN if hidden else Sight.MISSING

    def _is_a_die(self, die: Followed, seen: Observation) -> bool:
        if die.sight is not Sight.SEEN or die.presence < tuning.DIE_PRESENCE:
            return False
        return die.has_stayed or (not seen.moving and (die.is_plain or die.sightings > 1))

    def _dismiss_spares(self, die: Followed) -> None:
        """Dice that were put down while the board was set up are no part of the opening roll."""
        if not (self.unplayed and die.tumbled):
            return
        for lying in list(self.throws):
            old = (die.first_seen - d.first_seen > tuning.LIES_ALONE for d in lying.dice)
            if lying.is_pair and all(old) and not any(d.tumbled for d in lying.dice):
                self.dismiss(lying)

    def _group(self, die: Followed) -> None:
        for lying in reversed(self.throws):
            stays = [other for other in lying.dice if other.sight is not Sight.MISSING]
            together = lying.came_with(die)
            slid = [o for o in lying.pair if o.sight is not Sight.SEEN and o.value == die.value]
            early = lying.began_alone and lying.was_thrown and lying.dice[-1] not in slid
            if len(lying.dice) == 2 and ((together and early) or lying.second_came_with(die)):
                # Its fellow was never found, and these two are the opponent's early roll.
                self.throws.append(Lying([lying.dice.pop(), die]))
                return
            in_reach = lying.in_sight or (stays and (together or not lying.is_pair))
            if slid and not die.tumbled and in_reach:
                die.continue_from(slid[0])
                lying.dice[lying.dice.index(slid[0])] = die
                lying.beside.discard(slid[0])
                self._dice.remove(slid[0])
                return
            if (stays and together) if lying.is_pair else (stays or together):
                doubtful = any(die.presence > d.presence or not d.at_rest for d in lying.pair)
                if not lying.is_pair:
                    die.first_seen = lying.landing_of_a_fellow(die)
                if not lying.is_pair or doubtful or lying.began_alone:
                    lying.dice.append(die)
                return
        self.throws.append(Lying([die]))

    def _spot_markings(self) -> None:
        """A die that lay alone until a pair was thrown beside it is a logo, or a spare."""
        for lying in self.throws:
            first, *others = lying.dice
            pair = sum(die.sight is Sight.SEEN and die.sightings > 1 for die in others) > 1
            if pair and lying.began_alone and first.sight is Sight.SEEN:
                lying.dice.remove(first)
                self._dice.remove(first)
                self._markings.append(first)

    def _forget_spares(self, seen: Observation) -> None:
        """Unlike a logo, one is taken away, and a thrown die may then land on its spot."""
        for mark in [] if seen.moving or seen.hands else list(self._markings):
            may_be_there = seen.cover.hides(mark.x, mark.y) or any(map(mark.is_at, seen.dice))
            mark.lacking = 0 if may_be_there else mark.lacking + 1
            if mark.is_plain and mark.lacking >= tuning.MARKING_GONE:
                self._markings.remove(mark)

    def _note_other_faces(self) -> None:
        """Dice that are slid about can be mixed up, so no face that lay there is forgotten."""
        if not self.throws or not (lying := self.throws[0]).is_pair or lying.lifted_at is not None:
            return
        landed = min(die.first_seen for die in lying.pair) - tuning.THROWN_TOGETHER
        later = [die for other in self.throws[1:] if other.is_pair for die in other.dice]
        lying.beside.update(
            die
            for die in self._dice
            if die.at_rest and die.believed and die.first_seen > landed and die not in later
        )

    def _forget(self, time: float) -> None:
        grouped = [die for lying in self.throws for die in lying.dice]
        self._dice = [
            die
            for die in self._dice
            if die in grouped
            or die.sight is not Sight.MISSING
            or time - die.last_seen < tuning.GLIMPSE_MEMORY
        ]

    def _check_lifted(self, lying: Lying, time: float) -> None:
        pair = lying.pair
        newer = any(other.is_pair for other in self.throws[self.throws.index(lying) + 1 :])
        there = (Sight.SEEN,) if newer else (Sight.SEEN, Sight.HIDDEN)
        touched = self._hands.last_stir >= lying.last_seen
        if any(die.sight in there for die in pair):
            lying.lifted_at = None
        elif lying.lifted_at is None and (touched or time - lying.last_seen > tuning.VANISHED_FOR):
            lying.lifted_at = self.last_lifted = time
            last = max(pair, key=lambda die: die.last_seen)
            hands, x, y, since = self._hands, last.x, last.y, last.last_seen
            lying.picker = hands.side_near(x, y, tuning.SLIDE_REACH, since)
            gone = all(die.sight is Sight.MISSING for die in pair)
            lying.reached_for = gone and hands.has_been_near(x, y, tuning.PICKING_REACH, since)
