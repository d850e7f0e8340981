"""The spells of a game so far, and the accounts that explain them best."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from bgref.sheet.events import Seating
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Doubt, Kind, Step, close_rivals
from bgref.tracker.board_watch import BLIND, View
from bgref.tracker.bridge import BRIDGED
from bgref.tracker.evidence import (
    UNREAD,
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
from bgref.tracker.hearing import AMENDED, Hearing, Moment
from bgref.tracker.spells import Spell
from bgref.tracker.throws import Throw
from bgref.tracker.verdict import DICE_INFERRED
from engine.position import Player, Position


@dataclass(frozen=True, slots=True)
class History:
    """Immutable, so that a spell can be tried and the outcome thrown away."""

    seating: Seating
    moments: tuple[Moment, ...]  # only the latest few
    experience: Experience = field(default_factory=Experience)

    @classmethod
    def starting(
        cls, seating: Seating, position: Position, on_roll: Player | None, known: Reading
    ) -> "History":
        """Wherever `known` disagrees with the position, it is taken for a lasting misread."""
        return cls.of(seating, known, Account(0.0, position, on_roll, position))

    @classmethod
    def of(cls, seating: Seating, known: Reading, *accounts: Account) -> "History":
        return cls(seating, (Moment(None, known, list(accounts)),))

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
    def has_no_new_turn(self) -> bool:
        """Whether the latest dice at most changed a turn that was there before them."""
        return len(self.best.steps) <= len(self.before_dice.best.steps)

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
    def before_dice(self) -> "History":
        """Before the latest spell with dice, however often the board was looked at since."""
        history = self
        while history.spell is not None and history.spell.throw is None and history.moments[1:]:
            history = history.before_last
        return history.before_last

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
        moment = Moment(Spell(throw, BLIND), self.known, [self.best.then(step, 0.0)])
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
        reading, trust = read(spell.view, self.seating), self.experience.trust
        accounts = Hearing(self.moments, spell, reading, self.seating, trust).accounts(bridging)
        moment = Moment(spell, updated(self.known, reading), accounts)
        return replace(self, moments=(*self.moments[-tuning.MOST_JOINED :], moment))
