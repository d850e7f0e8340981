"""Carries the accounts of a game over one more spell, in every way that could explain it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

from bgref.sheet.events import Seating
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Contest, Kind, Step
from bgref.tracker.bridge import Plan, bridge, jump, may_have_missed_turns, second_guesses
from bgref.tracker.cells import Trust
from bgref.tracker.evidence import Change, Reading
from bgref.tracker.parking import unparked
from bgref.tracker.seats import player_at
from bgref.tracker.spells import Spell
from bgref.tracker.throws import Throw, cost_as_one_roll
from bgref.tracker.verdict import CHANGED_LATE, Trial
from engine.plays import legal_plays
from engine.position import Roll

AMENDED = "An earlier turn must have been misread; play goes on from the position on the board."
BEGUN_IN_A_GAP = "Checkers moved while frames were lost, so these dice may be of a later turn."
FINISHED_AFTER_A_ROLL = "The play was changed after the next roll."


@dataclass(frozen=True, slots=True)
class Moment:
    spell: Spell | None  # that led here; None at the start
    known: Reading  # what was last seen of each stack
    accounts: list[Account]  # best first


_Trials = list[tuple[Trial, list[Account]]]


class Hearing:
    def __init__(
        self,
        moments: Sequence[Moment],
        spell: Spell,
        reading: Reading,
        seating: Seating,
        trust: Trust,
    ) -> None:
        self._moments, self._spell, self._reading = moments, spell, reading
        self._seating, self._trust = seating, trust
        self._best, self._contest = moments[-1].accounts[0], Contest()
        self._plain = self._trial(moments[-1], [spell])

    def accounts(self, bridging: bool) -> list[Account]:
        """Best first. The cheap explanations come first, since they rule dearer ones out."""
        spell, best, contest = self._spell, self._best, self._contest
        trials = [(self._plain, self._moments[-1].accounts), *self._joined(spell)]
        _try_innocently(trials)
        amiss = best.offender or contest.best - best.cost > tuning.RETHROW
        if spell.throw and amiss and not self._is_thrown_again(spell.throw):
            trials += self._try_a_late_finish(spell.throw)
        for account in _unparked(best) if spell.throw else ():
            self._plain.legal_turns(account)
        # After lost frames, missed turns explain a strange position better than a foul does.
        oddest = tuning.CALL_ODDNESS if bridging and spell.gap else inf
        for trial, accounts in trials:
            for account in accounts:
                trial.illegal_turns(account, oddest)
        if bridging and contest.best - best.cost > tuning.TROUBLE * (not spell.gap):
            jump(self._plain, best, spell.gap)
            if spell.gap or may_have_missed_turns(self._plain, best):
                self._bridge()
        return contest.survivors()

    def _trial(
        self, since: Moment, spells: list[Spell], surcharge: float = 0.0, guess: str = ""
    ) -> Trial:
        change = Change(since.known, self._reading, self._trust, any(s.throw for s in spells))
        return Trial(spells, change, self._seating, self._contest, surcharge, guess)

    def _is_thrown_again(self, throw: Throw) -> bool:
        """By the mover, who has not played one die that lay alone: the other had jumped off."""
        last, mover = self._moments[-1].spell, player_at(throw.thrower, self._seating)
        if last is None or last.throw is None or last.throw.roll or not throw.tumbled:
            return False
        unplayed = all(m.accounts[0].steps == self._best.steps for m in self._moments[-2:])
        return unplayed and mover is not None and mover is self._best.on_roll

    def _try_a_late_finish(self, throw: Throw) -> _Trials:
        """These dice may have come early, and been taken back while the mover finished."""
        unthrown, earlier = replace(self._spell, throw=None), len(self._contest.entrants)
        trials = [*self._joined(unthrown, tuning.RETHROW, FINISHED_AFTER_A_ROLL)]
        _try_innocently(trials)
        for account in self._contest.entrants[earlier:]:
            _dance_after_a_late_finish(account, throw.roll, self._contest)
        return trials

    def _joined(
        self, spell: Spell, surcharge: float = 0.0, guess: str = ""
    ) -> Iterator[tuple[Trial, list[Account]]]:
        """This spell as the end of a turn that began in an earlier one."""
        spells = [spell]
        for moment, start in pairwise(reversed(self._moments)):
            assert moment.spell is not None
            cost = _joining_cost(moment, spells)
            surcharge += cost
            guess = CHANGED_LATE if cost == tuning.CHANGED_LATE else guess
            if moment.spell.gap and moment.spell.throw is None and spell.throw:
                guess = guess or BEGUN_IN_A_GAP
            spells = [moment.spell, *spells]
            throws = [s.throw for s in spells if s.throw]
            if len(throws) > 1 and cost_as_one_roll(throws) >= tuning.JOIN_MISMATCH:
                return
            yield self._trial(start, spells, surcharge, guess), start.accounts

    def _bridge(self) -> None:
        spell, throw, last = self._spell, self._spell.throw, self._moments[-1].spell
        fits = [self._plain.change.fit(self._best.basis)]
        plans: list[Plan] = [(throw, None), (throw, None, None)]
        plans += [(None, throw), (None, None, throw)] if throw else [(None,)] * spell.gap
        for plan in sorted(plans, key=len):
            bridge(self._plain, self._best, plan, spell.gap)
        if last is not None and throw is not None:
            start, gap = self._moments[-2], spell.gap or last.gap
            trial = self._trial(start, [spell], tuning.VIEW_IGNORED)
            for unseen in range(2 + gap):
                bridge(trial, start.accounts[0], (last.throw, *[None] * unseen, throw), gap)
            fits.append(trial.change.fit(start.accounts[0].basis))
        for guess in second_guesses(self._contest.leader, fits) if spell.gap else ():
            self._contest.enter(guess)


def _try_innocently(trials: _Trials) -> None:
    for trial, accounts in trials:
        for account in accounts:
            trial.no_turn(account)
            trial.legal_turns(account)


def _dance_after_a_late_finish(account: Account, roll: Roll | None, contest: Contest) -> None:
    """An early roll that allows no move goes unplayed, just like one that is taken back."""
    mover, position = account.on_roll, account.position
    late = account.last is not None and account.last.guess in (FINISHED_AFTER_A_ROLL, CHANGED_LATE)
    if late and mover and roll and position in legal_plays(position, mover, roll):
        dance = Step(mover, roll, position)
        contest.enter(account.then(dance, tuning.EARLY_DANCE - tuning.RETHROW))


def _unparked(account: Account) -> Iterator[Account]:
    steps = account.steps
    for foul in (index for index, step in enumerate(steps) if index and step.kind is Kind.FOUL):
        if left := unparked(steps[foul - 1].after, [step.after for step in steps[foul:]]):
            amended = Step(account.on_roll, None, left, Kind.JUMP, AMENDED)
            yield account._replace(basis=left).then(amended, tuning.PARKED_AT_ONCE)


def _joining_cost(moment: Moment, later: list[Spell]) -> float:
    """Of saying that the turn did not end at this moment."""
    assert moment.spell is not None
    first: Throw | None = moment.spell.throw
    second, account = later[0].throw, moment.accounts[0]
    maybe_foul = any(
        s.kind is Kind.FOUL
        for d in account.doubts[-2:]
        if d.start + 1 == len(account.steps)
        for s in d.theirs
    )
    unfinished = (
        maybe_foul or not account.is_clean or not moment.spell.ended or moment.spell.glimpsed
    )
    next_throw = next((spell.throw for spell in later if spell.throw), None)
    if first and next_throw and next_throw.tumbled and not next_throw.lies_as(first):
        return tuning.SAME_THROW_TUMBLED
    if second is None:
        return tuning.FINISHED_LATE if unfinished or first is None else tuning.CHANGED_LATE
    if first is None or unfinished or second.lies_as(first) or second.may_be_slid_from(first):
        return tuning.SAME_THROW
    return tuning.SAME_THROW_UNLIKELY
