"""The plain explanations of a spell: nothing happened, a legal play, or an illegal one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from math import log

from bgref.sheet.events import Seating
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Contest, Kind, Step
from bgref.tracker.evidence import Change, Fit
from bgref.tracker.free_reading import free_readings
from bgref.tracker.oddness import oddness
from bgref.tracker.seats import player_at, row_of
from bgref.tracker.spells import Spell
from bgref.tracker.throws import RollCosts, Throw, dice_unseen, roll_costs
from engine.plays import legal_plays
from engine.position import BAR, POINTS, Player, Position, Roll, opposite

DICE_INFERRED = "The dice were not read; the roll is inferred from the play."
DIE_INFERRED = "One die was not read; it is inferred from the play."
DIE_OVERRULED = "A die was read otherwise, though not surely; it is inferred from the play."
CHANGED_LATE = "The play was changed after the dice had been picked up."
NOT_THROWN = "These dice seem to have been put down, and another lay beside them."
PUT_BY_THE_OTHER = "These dice seem to have been put down by the opponent, and not thrown."
DANCED_BY_THE_OTHER = "The dice of this dance came from the opponent's side, and may be theirs."
NO_NEED_TO_ROLL = "A player who is shut out need not roll, so these dice may be the opponent's."
OPENED_WITH_A_DOUBLE = "The game began with a double, which no opening roll can be."


def movers(account: Account) -> Iterator[tuple[Account, Player, float]]:
    """Who may move next, from which account, and at what cost."""
    player = account.on_roll
    if account.position.winner is not None:
        return
    if player is None:
        yield from ((account, either, 0.0) for either in Player)
    elif account.position.closed_out(player):
        yield account.then(Step(player, None, account.position), 0.0), player.opponent, 0.0
        yield account, player, tuning.ROLLED_CLOSED_OUT
    else:
        yield account, player, 0.0


def next_mover(account: Account) -> Player | None:
    """None before the opening roll, and after the last play."""
    player = account.on_roll
    if player is None or account.position.winner is not None:
        return None
    return player.opponent if account.position.closed_out(player) else player


def roll_objection(throw: Throw, player: Player, seating: Seating) -> str:
    """Why the throw was not a valid roll, or nothing."""
    if throw.cocked:
        return "A die was cocked, so both should have been thrown again."
    if throw.on_checker:
        return "A die lay on a checker, so both should have been thrown again."
    right_is_low = row_of(player, seating) == "top"
    if any((die.x < 0.5) != right_is_low for die in throw.dice):
        return "The dice were not thrown on the roller's right."
    return ""


def rethrow_cost(spell: Spell, account: Account, seating: Seating) -> float:
    throw = spell.throw
    if throw is None:
        return 0.0
    if throw.cocked or throw.on_checker or throw.faint:
        return tuning.RETHROW_EXPECTED
    if account.on_roll is None:
        decides = throw.roll is not None and not (throw.roll.is_double or throw.brief)
        return tuning.RETHROW_OPENING if decides else tuning.RETHROW_EXPECTED
    if throw.roll is None and (throw.brief or not throw.tumbled):
        return tuning.RETHROW_LONE_DIE
    if throw.brief or throw.put_down:
        return tuning.RETHROW_BRIEF
    if throw.roll is None:
        return tuning.RETHROW_HALF_SEEN
    passed_on = spell.passed_on and player_at(throw.thrower, seating) is account.on_roll
    return tuning.RETHROW_BY_OPPONENT if passed_on else tuning.RETHROW


class Trial:
    """Tries accounts against the view at the end of one or more spells, taken as one turn."""

    def __init__(
        self,
        spells: Sequence[Spell],
        change: Change,
        seating: Seating,
        contest: Contest,
        surcharge: float = 0.0,
        guess: str = "",
    ) -> None:
        self.change, self.contest, self.surcharge = change, contest, surcharge
        self._spell = next((spell for spell in reversed(spells) if spell.throw), spells[-1])
        self._seating = seating
        self._throws = [spell.throw for spell in spells if spell.throw]
        self._read = {throw.roll for throw in self._throws}
        if self._throws and all(throw.put_down and throw.other_faces for throw in self._throws):
            guess = guess or NOT_THROWN
        self._guess = (guess, DIE_INFERRED, DICE_INFERRED)[dice_unseen(self._throws)]

    @cached_property
    def rolls(self) -> RollCosts:
        return roll_costs(self._throws)

    def enter(self, account: Account, fit: Fit) -> None:
        """Charges an account for the view, and enters it."""
        cost = account.cost + self.surcharge + fit.of(account.position)
        if self.contest.admits(cost):
            basis = self.change.basis_after(account.basis, account.position)
            self.contest.enter(account._replace(cost=cost, basis=basis))

    def thrower_cost(self, throw: Throw, mover: Player) -> float:
        return tuning.WRONG_THROWER * (player_at(throw.thrower, self._seating) is mover.opponent)

    def _doubt_of_whose_dice(self, mover: Player, before: Position, after: Position) -> str:
        throws = self._throws
        if throws and throws[0].thrower is None and before.closed_out(mover):
            return NO_NEED_TO_ROLL
        if not (throws and self.thrower_cost(throws[0], mover)):
            return ""
        if throws[0].tumbled:
            return DANCED_BY_THE_OTHER * (after == before)
        return PUT_BY_THE_OTHER * all(throw.put_down for throw in throws)

    def no_turn(self, account: Account) -> None:
        cost = account.cost + rethrow_cost(self._spell, account, self._seating)
        throw, mover = self._spell.throw, account.on_roll
        if throw and throw.tumbled and mover and not account.position.closed_out(mover):
            cost += self.thrower_cost(throw, mover)
        if self.contest.admits(cost):
            self.enter(account._replace(cost=cost), self.change.fit(account.basis))

    def legal_turns(self, account: Account) -> None:
        for start, mover, cost, fit in self._openings(account):
            before, least = start.position, least_cost(fit, start.position, mover)
            for roll, mismatch in self._rolls(start, cost + least):
                spent = start.cost + self.surcharge + cost + mismatch
                plays = legal_plays(before, mover, roll)
                for after in plays:
                    choice = 0.0 if after == before else choice_cost(len(plays))
                    if self.contest.admits(spent + choice + fit.of(after)):
                        guess = self._guess or DIE_OVERRULED * (roll not in self._read)
                        guess = guess or self._doubt_of_whose_dice(mover, before, after)
                        step = Step(mover, roll, after, guess=guess, note=self._note(start))
                        self.enter(start.then(step, cost + mismatch + choice), fit)

    def illegal_turns(self, account: Account, oddest: float) -> None:
        if not self.contest.admits(account.cost + self.surcharge + tuning.FOUL):
            return
        for start, mover, cost, fit in self._openings(account):
            before = start.position
            for after in free_readings(fit, before, mover, self.change.as_changed(start.basis)):
                if after == before and start.on_roll is None:
                    continue
                barred = after.count(mover, BAR) > before.count(mover, BAR)
                if barred and self.change.shows_none_on_the_bar(mover):
                    continue  # only a checker that was hit is kept in the hand
                foul = cost + tuning.FOUL
                for roll, mismatch in self._rolls(start, foul + choice_cost(1) + fit.of(after)):
                    plays = legal_plays(before, mover, roll)
                    if after in plays:
                        break  # and so no dearer roll can make a foul of it
                    if (odd := oddness(before, after, mover, roll)) < oddest:
                        misfit = max(mismatch, _misfit(fit, before, after, mover))
                        step = Step(mover, roll, after, Kind.FOUL, self._guess, "", odd, misfit)
                        choice = _foul_choice_cost(before, after, mover, len(plays))
                        self.enter(start.then(step, foul + choice + mismatch + odd), fit)

    def _openings(self, account: Account) -> Iterator[tuple[Account, Player, float, Fit]]:
        throw = self._throws[0] if self._throws else None
        for start, mover, cost in chain(movers(account), self._with_both_dice(account)):
            if throw is not None:
                cost += self.thrower_cost(throw, mover) if start.on_roll else 0.0
                cost += tuning.PLAYED_COCKED * throw.cocked
            if self.contest.admits(start.cost + self.surcharge + cost):
                yield start, mover, cost, self.change.fit(start.basis)

    def _with_both_dice(self, account: Account) -> Iterator[tuple[Account, Player, float]]:
        """By some customs, whoever wins the opening roll throws anew."""
        throw = self._spell.throw
        if account.on_roll is None and throw and throw.roll and throw.roll.is_double:
            for player in () if throw.split else Player:
                step = Step(player, None, account.position, Kind.JUMP, OPENED_WITH_A_DOUBLE)
                yield account.then(step, tuning.OPENING_DOUBLE), player, 0.0

    def _rolls(self, start: Account, cost: float) -> Iterator[tuple[Roll, float]]:
        for roll, mismatch in self.rolls.items():
            if not self.contest.admits(start.cost + self.surcharge + cost + mismatch):
                return
            if not (roll.is_double and start.on_roll is None):
                yield roll, mismatch

    def _note(self, start: Account) -> str:
        """Many clubs allow either half, so only a cocked roll is worth a note."""
        throw = self._throws[-1] if self._throws else None
        if throw is None or start.on_roll is None or not (throw.cocked or throw.on_checker):
            return ""
        return roll_objection(throw, start.on_roll, self._seating)


def choice_cost(plays: int) -> float:
    """Every play of a roll is taken to be as likely, so a roll with fewer explains one better."""
    least, most = tuning.CHOICE
    return min(max(least, log(plays)), most)


def _foul_choice_cost(before: Position, after: Position, mover: Player, plays: int) -> float:
    """No move at all must stay dearer than a re-throw."""
    if after == before and before.count(mover, BAR):
        return tuning.ENTRY_OVERLOOKED
    return max(choice_cost(plays), tuning.PLAY * (after == before))


def _misfit(fit: Fit, before: Position, after: Position, mover: Player) -> float:
    """A blot that has been landed on need not show on the bar, where it may lie on another."""
    other = mover.opponent
    *points, barred = after.of(other)
    blots = (point for point in POINTS if before.count(other, point) > after.count(other, point))
    if not (barred and any(after.count(mover, opposite(point)) for point in blots)):
        return fit.worst(after)
    in_hand = Position.facing(mover, after.of(mover), (*points, barred - 1))
    return min(fit.worst(after), fit.worst(in_hand))


def least_cost(fit: Fit, before: Position, mover: Player) -> float:
    """A floor under the cost of any legal play: all that can befall the opponent is to be hit."""
    rows, side = fit.rows(mover.opponent), before.of(mover.opponent)
    points = zip(rows[: BAR - 1], side, strict=False)
    return sum(min(row[:2]) if count == 1 else row[count] for row, count in points)
