"""Picks up a game whose opening position was never seen, from the way that the checkers move."""

from collections import deque
from itertools import pairwise

from bgref.sheet.events import Seating
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.board_watch import View, is_whole
from bgref.tracker.evidence import UNREAD, Change, read
from bgref.tracker.free_reading import whole_board
from bgref.tracker.history import History
from bgref.tracker.seats import SEATINGS
from bgref.tracker.spells import Spell
from engine.position import OPENING, Player

JOINED = "The game was already under way; the cube and the turns before this are not known."


class Joining:
    def __init__(self) -> None:
        self._spells: deque[Spell] = deque(maxlen=tuning.JOINING_SPELLS)

    def see(self, spell: Spell) -> History | None:
        """Gives the game so far, once it is plain."""
        self._spells.append(spell)
        while self._spells and not is_whole(self._spells[0].view):
            self._spells.popleft()
        if len(self._spells) <= tuning.JOINING_TURNS:
            return None
        first, *later = self._spells
        found = [h for seating in SEATINGS if (h := _follow(first.view, later, seating))]
        # Moves along one row fit two seatings. Checkers gather near home, which tells them apart.
        return min(found, key=_implausibility, default=None)


def _follow(start: View, spells: list[Spell], seating: Seating) -> History | None:
    reading = read(start, seating)
    position = whole_board(Change(UNREAD, reading).fit(OPENING))
    if position.flaw or position.winner:
        return None
    root = Account(0.0, position, None, position)
    jumps = (root.then(Step(player, None, position, Kind.JUMP, JOINED), 0.0) for player in Player)
    history = History.of(seating, reading, *jumps)
    for spell in spells:
        history = history.after(spell, bridging=False)
        if history.best.cost >= tuning.JOINING_COST * len(spells):
            return None  # at once, since a wrong seating is slow to weigh
    steps = history.best.steps
    moves = sum(step.after != before.after for before, step in pairwise(steps))
    legal = all(step.kind is Kind.PLAY for step in steps[1:])
    return history if legal and moves >= tuning.JOINING_TURNS else None


def _implausibility(history: History) -> float:
    pips = sum(history.best.position.pips(player) for player in Player)
    return history.best.cost + pips * tuning.JOINING_PIP
