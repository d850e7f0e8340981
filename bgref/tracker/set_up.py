"""The opening position: who sits where, whether it is right, and when it means a new game."""

from typing import NamedTuple

from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.board_watch import View
from bgref.tracker.cells import NO_RECORD, Trust
from bgref.tracker.evidence import UNREAD, Change, Reading, apart, hidden, in_play, read, shown
from bgref.tracker.free_reading import whole_board
from bgref.tracker.history import History
from bgref.tracker.seats import SEATINGS
from engine.position import OPENING, Player, Position

SET_UP_INFERRED = "The set-up looked wrong, and later turns bore that out."


class SetUp(NamedTuple):
    """A board that is in the opening position, or nearly."""

    seating: ev.Seating
    reading: Reading
    apart: int
    position: Position  # the opening position, unless checkers seem to be out of place
    is_right: bool = True  # False where they surely are
    is_plain: bool = True  # False where the reading cannot be right either

    @property
    def offenders(self) -> list[Player]:
        return [player for player in Player if self.position.of(player) != OPENING.of(player)]

    @property
    def is_one_slip(self) -> bool:
        """One by each player is less likely than a board that reads badly."""
        several = len(self.offenders) > 1 and self.apart <= tuning.SET_UP_MISREADS
        return not (several or any(map(_is_scattered, (self.position, shown(self.reading)))))

    def history(self) -> History:
        """Of a game that begins with the right set-up, whatever is on the board by now."""
        known = self.reading if self.is_right else UNREAD
        return History.starting(self.seating, OPENING, None, known)

    def history_in_doubt(self) -> History:
        """The same, unless later turns show otherwise."""
        return self.history().with_rival(self._as_read(tuning.SET_UP_UNCALLED, SET_UP_INFERRED))

    def history_as_called(self) -> History:
        misread = Account(tuning.SET_UP_MISREAD, OPENING, None, OPENING)
        return History.of(self.seating, self.reading, self._as_read(0.0), misread)

    def _as_read(self, cost: float, guess: str = "") -> Account:
        step = Step(None, None, self.position, Kind.JUMP, guess)
        return Account(0.0, OPENING, None, self.position).then(step, cost)


def nearest_seating(view: View, position: Position) -> tuple[int, ev.Seating]:
    readings = ((in_play(read(view, seating), position), seating) for seating in SEATINGS)
    scored = ((apart(r, position) - hidden(r, position), seating) for r, seating in readings)
    return min(scored, key=lambda pair: pair[0])


def set_up_in(view: View, trust: Trust) -> SetUp | None:
    distance, seating = nearest_seating(view, OPENING)
    if distance > tuning.NEAR_OPENING:
        return None
    reading, credit = read(view, seating), trust.credit
    proven = trust._replace(piling=NO_RECORD.piling)  # whoever sets up may lay a checker on top
    trust = proven if credit >= tuning.PROVEN_CREDIT else Trust(min(credit, 0.0))
    fit = Change(UNREAD, reading, trust).fit(OPENING)
    position = whole_board(fit)
    mending = fit.of(position)  # to give each side fifteen checkers
    lead = fit.of(OPENING) - mending
    if lead >= tuning.SET_UP_SURE:
        # Both colours on one point are more often a misread colour than a slip.
        plain = mending <= (0.0 if position.flaw else tuning.SET_UP_MENDING)
        doubtful = _is_far_fetched(position) or _reads_badly(view)
        needed = tuning.PROVEN_CREDIT if doubtful else tuning.POOR_CREDIT
        return SetUp(seating, reading, distance, position, False, plain and credit > needed)
    if distance > tuning.SET_UP_MISREADS:
        return None
    return SetUp(seating, reading, distance, position if lead >= tuning.SET_UP_ASKED else OPENING)


def _slips(position: Position) -> dict[int, int]:
    """By index in a reading, how many checkers too many or too few a stack has."""
    pairs = zip(position.light + position.dark, OPENING.light + OPENING.dark, strict=True)
    return {i: abs(count - right) for i, (count, right) in enumerate(pairs) if count != right}


def _is_far_fetched(position: Position) -> bool:
    """One checker too few here and one too many far away is as likely two miscounted stacks."""
    slips = _slips(position)
    return sum(slips.values()) == 2 and max(slips) - min(slips) > tuning.SET_UP_SLIP


def _reads_badly(view: View) -> bool:
    """Before any turn, unsure counts are the only sign of a table that has sure misreads too."""
    murky = sum(stack.confidence < tuning.STACK_CLEAR for stack in view if stack)
    return murky >= tuning.SET_UP_MURKY


def is_reset(view: View, position: Position, seating: ev.Seating) -> bool:
    """Whether the board has gone back to the opening position from a game in progress."""
    change = apart(read(view, seating), position)
    if change < tuning.RESET_CHANGE:
        return False
    distance, _ = nearest_seating(view, OPENING)
    both_have_moved = all(position.of(p) != OPENING.of(p) for p in Player)
    near = distance <= min(tuning.NEAR_OPENING, change / tuning.RESET_RATIO)
    return near and both_have_moved


def is_back_at_the_start(view: View, position: Position, seating: ev.Seating) -> bool:
    """However little has changed: a game can be doubled and dropped after a single move."""
    reading = read(view, seating)
    distance = apart(reading, OPENING)
    misread, undone = distance - hidden(reading, OPENING), apart(reading, position) - distance
    return misread <= tuning.SET_UP_MISREADS and undone >= sum(_slips(position).values()) > 0


def _is_scattered(position: Position) -> bool:
    """Players misplace a checker or a stack. Single checkers here and there are misreads."""
    slips = _slips(position)
    return len(slips) > 2 and max(slips.values()) == 1
