"""The spells of a game so far, and the accounts that explain them best."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf

from bgref.sheet.events import Seating
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Contest, Doubt, Kind, Step, close_rivals
from bgref.tracker.board_watch import BLIND, View
from bgref.tracker.bridge import BRIDGED, Plan, bridge, jump, may_have_missed_turns, second_guesses
from bgref.tracker.evidence import (
    UNREAD,
    Change,
    Reading,
    apart,
    differs,
    hidden,
    in_play,
    read,
    shown,
    updated,
)
from bgref.tracker.experience import Experience
from bgref.tracker.parking import unparked
from bgref.tracker.spells import Spell
from bgref.tracker.throws import Throw, cost_as_one_roll
from bgref.tracker.verdict import CHANGED_LATE, DICE_INFERRED, Trial
from engine.plays import legal_plays
from engine.position import Player, Position, Roll

AMENDED = "An earlier turn must have been misread; play goes on from the position on the board."
FINISHED_AFTER_A_ROLL = "The play was changed after the next roll."


@dataclass(frozen=True, slots=True)
class _Moment:
    spell: Spell | None  # that led here; None at the start
    known: Reading  # what was last seen of each stack
    accounts: list[Account]  # best first


@dataclass(frozen=True, slots=True)
class History:
    """Immutable, so that a spell can be tried and the outcome thrown away."""

    seating: Seating
    moments: tuple[_Moment, ...]  # only the latest few
    experience: Experience = field(default_factory=Experience)

    @classmethod
    def starting(
        cls, seating: Seating, position: Position, on_roll: Player | None, known: Reading
    ) -> "History":
        """Wherever `known` disagrees with the position, it is taken for a lasting misread."""
        return cls.of(seating, known, Account(0.0, position, on_roll, position))

    @classmethod
    def of(cls, seating: Seating, known: Reading, *accounts: Account) -> "History":
        return cls(seating, (_Moment(None, known, list(accounts)),))

    @property
    def best(self) -> Account:
        return self.moments[-1].accounts[0]

    @property
    def known(self) -> Reading:
        return self.moments[-1].known

    @property
    def spell(self) -> Spell | None:
        return self.moments[-1].spell

    @property
    def spell_with_dice(self) -> Spell | None:
        """The latest, however often the board has been looked at since."""
        spells = (moment.spell for moment in reversed(self.moments))
        return next((spell for spell in spells if spell and spell.throw), None)

    @property
    def throw(self) -> Throw | None:
        return spell.throw if (spell := self.spell_with_dice) else None

    @property
    def has_moved(self) -> bool:
        """Whether the latest spell held a turn."""
        return self.best.steps != self.before_last.best.steps

    @property
    def was_rolled_for(self) -> bool:
        """Whether dice tumbled for the last step, after those of the one before were picked up."""
        return any(
            len(earlier.accounts[0].steps) + 1 == len(self.best.steps)
            and (earlier.spell and earlier.spell.throw and earlier.spell.ended)
            and (later.spell and later.spell.throw and later.spell.throw.tumbled)
            for earlier, later in pairwise(self.moments)
        )

    @property
    def open_doubts(self) -> list[Doubt]:
        """Those that later turns may settle."""
        return close_rivals(self.best, self.rivals)

    @property
    def rivals(self) -> list[Account]:
        return self.moments[-1].accounts[1:]

    @property
    def may_go_further(self) -> bool:
        """Whether a close rival holds a later turn, as when a move on a pile did not show."""
        return any(doubt.only_goes_beyond(self.best) for doubt in self.open_doubts)

    @property
    def is_won(self) -> bool:
        """A result is final, so a game goes on while its winner seems to have a checker."""
        winner, last = self.best.position.winner, self.best.last
        if last and last.guess == BRIDGED and self.spell and not self.spell.still:
            return False  # an arm that is not noticed looks like a bear-off
        # With no dice to bear it out, what lies outside the home board is being set up anew.
        rolled = last is None or last.guess not in (BRIDGED, DICE_INFERRED)
        left = shown(in_play(self.known, self.best.position) if rolled else self.known)
        return winner is not None and not any(left.of(winner))

    @property
    def win_is_unconfirmed(self) -> bool:
        """An unclear die may pass for a double, and an arm that is not noticed for a bear-off."""
        spell = self.spell
        if self.best.position.winner is None or spell is None or spell.still or not spell.throw:
            return False
        return any(die.confidence < tuning.DIE_CLEAR for die in spell.throw.dice)

    @property
    def before_last(self) -> "History":
        return replace(self, moments=self.moments[:-1] or self.moments)

    @property
    def before_turn(self) -> "History":
        """Before the best account's last step, however often the board was looked at since."""
        history = self.before_last
        while len(history.moments) > 1 and len(history.best.steps) >= len(self.best.steps):
            history = history.before_last
        return history

    def with_step(self, step: Step) -> "History":
        """As if a spell had been seen that showed this roll and no board."""
        throw = Throw.showing(step.roll) if step.roll else None
        moment = _Moment(Spell(throw, BLIND), self.known, [self.best.then(step, 0.0)])
        return replace(self, moments=(*self.moments, moment))

    def afresh(self, position: Position, on_roll: Player | None) -> "History":
        """The turns so far can no longer be changed, but a rival's position may yet prove right."""
        root = Account(0.0, position, on_roll, position)
        rivals = [
            root._replace(basis=rival.basis).then(
                Step(on_roll, None, rival.position, Kind.JUMP, AMENDED), rival.cost - self.best.cost
            )
            for rival in self.rivals
            if on_roll and rival.on_roll is on_roll and rival.position != position
        ]
        return History.of(self.seating, self.known, root, *rivals)

    def first_seen_in(self, view: View) -> "History":
        """A position that was given has no reading to judge changes by, until a view shows it."""
        reading, last = read(view, self.seating), self.moments[-1]
        position, begun = self.best.position, self.best.on_roll is not None
        seen = in_play(reading, position)
        if begun and last.known == UNREAD and apart(seen, position) == hidden(seen, position):
            return replace(self, moments=(*self.moments[:-1], replace(last, known=reading)))
        return self

    def preferring(self, rival: Account) -> "History":
        """Something that the accounts do not weigh has decided for it."""
        last, doubts = self.moments[-1], close_rivals(rival, [self.best])
        chosen = rival._replace(cost=self.best.cost, doubts=(*rival.doubts, *doubts))
        others = [a for a in last.accounts if a is not rival and a.on_roll is rival.on_roll]
        return replace(
            self, moments=(*self.moments[:-1], replace(last, accounts=[chosen, *others]))
        )

    def confirmed(self) -> "History":
        """A person has said that the last step is as the best account has it."""
        last, best = self.moments[-1], self.best
        doubts = tuple(doubt for doubt in best.doubts if doubt not in best.last_doubts)
        moment = replace(last, accounts=[best._replace(doubts=doubts)])
        return replace(self, moments=(*self.moments[:-1], moment))

    def with_rival(self, account: Account) -> "History":
        last = self.moments[-1]
        moment = replace(last, accounts=[*last.accounts, account])
        return replace(self, moments=(*self.moments[:-1], moment))

    def shows_change(self, spell: Spell) -> bool:
        return differs(self.known, read(spell.view, self.seating), self.best.basis)

    def after(self, spell: Spell, bridging: bool = True) -> "History":
        reading, contest, last = read(spell.view, self.seating), Contest(), self.moments[-1]
        plain = Trial([spell], self._change(last, reading, spell), self.seating, contest)
        trials = [(plain, last.accounts), *self._joined(spell, reading, contest)]
        _try_innocently(trials)
        if spell.throw and (self.best.offender or contest.best - self.best.cost > tuning.RETHROW):
            # These dice may have come early, and been taken back while the mover finished.
            unthrown = replace(spell, throw=None)
            late = [
                *self._joined(unthrown, reading, contest, tuning.RETHROW, FINISHED_AFTER_A_ROLL)
            ]
            earlier = len(contest.entrants)
            _try_innocently(late)
            trials += late
            for account in contest.entrants[earlier:]:
                _dance_after_a_late_finish(account, spell.throw.roll, contest)
        for account in _unparked(self.best) if spell.throw else ():
            plain.legal_turns(account)
        # After lost frames, missed turns explain a strange position better than a foul does.
        oddest = tuning.CALL_ODDNESS if bridging and spell.gap else inf
        for trial, accounts in trials:
            for account in accounts:
                trial.illegal_turns(account, oddest)
        if bridging and contest.best - self.best.cost > tuning.TROUBLE * (not spell.gap):
            jump(plain, self.best, spell.gap)
            if spell.gap or may_have_missed_turns(plain, self.best):
                self._bridge(spell, reading, plain)
        moment = _Moment(spell, updated(last.known, reading), contest.survivors())
        return replace(self, moments=(*self.moments[-tuning.MOST_JOINED :], moment))

    def _change(self, since: _Moment, reading: Reading, *spells: Spell) -> Change:
        return Change(since.known, reading, self.experience.trust, any(s.throw for s in spells))

    def _joined(
        self,
        spell: Spell,
        reading: Reading,
        contest: Contest,
        surcharge: float = 0.0,
        guess: str = "",
    ) -> Iterator[tuple[Trial, list[Account]]]:
        """This spell as the end of a turn that began in an earlier one."""
        spells = [spell]
        for index in range(len(self.moments) - 1, 0, -1):
            moment, start = self.moments[index], self.moments[index - 1]
            assert moment.spell is not None
            cost = _joining_cost(moment, spells)
            surcharge += cost
            guess = CHANGED_LATE if cost == tuning.CHANGED_LATE else guess
            spells = [moment.spell, *spells]
            change = self._change(start, reading, *spells)
            trial = Trial(spells, change, self.seating, contest, surcharge, guess)
            throws = [s.throw for s in spells if s.throw]
            if len(throws) > 1 and cost_as_one_roll(throws) >= tuning.JOIN_MISMATCH:
                return
            yield trial, start.accounts

    def _bridge(self, spell: Spell, reading: Reading, plain: Trial) -> None:
        throw, last = spell.throw, self.moments[-1]
        fits = [plain.change.fit(self.best.basis)]
        plans: list[Plan] = [(throw, None), (throw, None, None)]
        plans += [(None, throw), (None, None, throw)] if throw else [(None,)] * spell.gap
        for plan in sorted(plans, key=len):
            bridge(plain, self.best, plan, spell.gap)
        if last.spell is not None and throw is not None:
            start, first = self.moments[-2], last.spell.throw
            change = self._change(start, reading, spell)
            trial = Trial([spell], change, self.seating, plain.contest, tuning.VIEW_IGNORED)
            gap = spell.gap or last.spell.gap
            for plan in ((first, throw), (first, None, throw), (first, None, None, throw))[
                : 2 + gap
            ]:
                bridge(trial, start.accounts[0], plan, gap)
            fits.append(change.fit(start.accounts[0].basis))
        for guess in second_guesses(plain.contest.leader, fits) if spell.gap else ():
            plain.contest.enter(guess)


def _try_innocently(trials: list[tuple[Trial, list[Account]]]) -> None:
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
    fouls = (pair for pair in pairwise(account.steps) if pair[1].kind is Kind.FOUL)
    for earlier, foul in fouls:
        if left := unparked(earlier.after, foul.after, account.position):
            amended = Step(account.on_roll, None, left, Kind.JUMP, AMENDED)
            yield account._replace(basis=left).then(amended, tuning.PARKED_AT_ONCE)


def _joining_cost(moment: _Moment, later: list[Spell]) -> float:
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
