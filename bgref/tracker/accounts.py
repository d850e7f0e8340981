"""An account is one way in which the game may have gone. Several are kept, each with its cost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from bgref.tracker import tuning
from engine.position import Player, Position, Roll


class Kind(Enum):
    PLAY = auto()
    FOUL = auto()
    JUMP = auto()  # to a position that no turns explain


@dataclass(frozen=True, slots=True)
class Step:
    player: Player | None  # who moved; for a jump, who is on roll after it
    roll: Roll | None
    after: Position
    kind: Kind = Kind.PLAY
    guess: str = field(default="", compare=False)  # why it needs review, whatever else is seen
    note: str = field(default="", compare=False)
    oddness: float = field(default=0.0, compare=False)  # of a foul, in nats beyond a usual one
    misfit: float = field(default=0.0, compare=False)  # what a foul needs the camera to have erred


class Doubt(NamedTuple):
    """From index `start`, a rival account has `theirs` where this one has `ours`."""

    lead: float
    start: int
    ours: tuple[Step, ...]
    theirs: tuple[Step, ...]

    @property
    def disputed(self) -> list[int]:
        """Where the rival only has more steps, the mark goes to the step before them."""
        own = [self.start + i for i, step in enumerate(self.ours) if step not in self.theirs]
        # The turns that follow from a remote doubt would only repeat its mark.
        own = own if self.lead < tuning.REVIEW_LEAD else own[:1]
        return own or [max(0, self.start - 1)]

    @property
    def has_another_foul(self) -> bool:
        """One more, or the same one with another outcome."""
        ours, theirs = ([s for s in v if s.kind is Kind.FOUL] for v in (self.ours, self.theirs))
        return len(theirs) >= len(ours) and theirs != ours

    def only_goes_beyond(self, account: "Account") -> bool:
        """Whether the rival has all of the account's steps, and then more."""
        return not self.ours and self.start >= len(account.steps)


class Account(NamedTuple):
    cost: float
    position: Position
    on_roll: Player | None  # None before the opening roll
    basis: Position  # what was on each point when that point was last seen
    steps: tuple[Step, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # rivals that led to the same position, so nothing can tell

    unnoticed: bool = False  # its last step has been charged as a foul that nobody saw

    @property
    def last(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    @property
    def outcome(self) -> tuple[Position, Player | None]:
        """No later turn can tell apart two accounts that share it."""
        return self.position, self.on_roll

    @property
    def is_clean(self) -> bool:
        return self.last is None or self.last.kind is Kind.PLAY

    @property
    def offender(self) -> Player | None:
        """Whose foul the last step is."""
        return self.last.player if self.last and self.last.kind is Kind.FOUL else None

    @property
    def last_doubts(self) -> list[Doubt]:
        """Those that reach to the last step."""
        return [doubt for doubt in self.doubts if doubt.start + len(doubt.ours) == len(self.steps)]

    @property
    def fouls(self) -> int:
        return sum(step.kind is Kind.FOUL for step in self.steps)

    def then(self, step: Step, cost: float) -> "Account":
        assert step.player is not None or step.kind is Kind.JUMP
        on_roll = step.player if step.kind is Kind.JUMP else step.player and step.player.opponent
        steps = (*self.steps, step)
        return Account(self.cost + cost, step.after, on_roll, self.basis, steps, self.doubts)

    def doubt_from(self, rival: "Account") -> Doubt | None:
        start, end = shared_ends(self.steps, rival.steps)
        ours = self.steps[start : len(self.steps) - end]
        theirs = rival.steps[start : len(rival.steps) - end]
        return Doubt(rival.cost - self.cost, start, ours, theirs) if ours or theirs else None


def shared_ends(one: Sequence[object], other: Sequence[object]) -> tuple[int, int]:
    """How many items the two share at the start, and then at the end."""
    most = min(len(one), len(other))
    start = next((i for i in range(most) if one[i] is not other[i] and one[i] != other[i]), most)
    end = next((i for i in range(most - start) if one[-1 - i] != other[-1 - i]), most - start)
    return start, end


class Contest:
    """Collects the accounts of one moment, and knows how dear one may be and still count."""

    def __init__(self) -> None:
        self.best = float("inf")
        self._entrants: list[Account] = []

    def admits(self, cost: float) -> bool:
        return cost < self.best + tuning.WINDOW

    def enter(self, account: Account) -> None:
        if self.admits(account.cost):
            self._entrants.append(account)
            self.best = min(self.best, account.cost)

    @property
    def entrants(self) -> tuple[Account, ...]:
        return tuple(self._entrants)

    @property
    def leader(self) -> Account:
        return min(self._entrants, key=lambda account: account.cost)

    def survivors(self) -> list[Account]:
        """Best first, one for each position and player on roll."""
        winners: dict[tuple[Position, Player | None], Account] = {}
        leader = self.leader
        # Charged first, or each turn's new foul would oust the older one that has been charged.
        admitted = (account for account in self._entrants if self.admits(account.cost))
        charged = (_unnoticed(account, leader) for account in admitted)
        for account in sorted(charged, key=lambda account: account.cost):
            key = account.outcome
            winner = winners.get(key)
            if winner is None:
                if len(winners) < tuning.ACCOUNTS:
                    winners[key] = account
            elif doubts := close_rivals(winner, [account]):
                winners[key] = winner._replace(doubts=(*winner.doubts, *doubts))
        return list(winners.values())


def _unnoticed(account: Account, leader: Account) -> Account:
    """A foul that is not even the likeliest account would have to pass both players too."""
    if account.offender in (None, leader.offender) or account.outcome == leader.outcome:
        return account
    if account.unnoticed:
        return account
    return account._replace(cost=account.cost + tuning.FOUL_UNNOTICED, unnoticed=True)


def close_rivals(account: Account, others: Iterable[Account]) -> list[Doubt]:
    close = (other for other in others if other.cost - account.cost < tuning.REVIEW_LEAD_OF_FOUL)
    doubts = (doubt for other in close if (doubt := account.doubt_from(other)))
    return [doubt for doubt in doubts if doubt.lead < tuning.REVIEW_LEAD or doubt.has_another_foul]
