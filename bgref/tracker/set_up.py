"""The opening position: who sits where, whether it is right, and when it means a new game."""

from math import inf
from typing import NamedTuple

from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.board_watch import BLIND, View, agrees
from bgref.tracker.cells import NO_RECORD, Trust
from bgref.tracker.evidence import UNREAD, Change, Reading, apart, hidden, in_play, read, shown
from bgref.tracker.free_reading import whole_board
from bgref.tracker.game_in_hand import GameInHand
from bgref.tracker.history import History
from bgref.tracker.pen import Pen
from bgref.tracker.seats import SEATINGS
from bgref.tracker.spells import SpellWatch
from bgref.tracker.throws import Throw
from engine.faults import explain_set_up
from engine.plays import rolls_making
from engine.position import OPENING, Player, Position


class SetUp(NamedTuple):
    """A board that is in the opening position, or nearly."""

    seating: ev.Seating
    reading: Reading
    apart: int
    position: Position  # the opening position, unless checkers are surely out of place
    is_plain: bool = True  # False where the reading cannot be right either

    @property
    def is_right(self) -> bool:
        return self.position == OPENING

    def history(self) -> History:
        """Of a game that begins with the right set-up, whatever is on the board by now."""
        known = self.reading if self.is_right else UNREAD
        return History.starting(self.seating, OPENING, None, known)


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
    if fit.of(OPENING) - mending >= tuning.SET_UP_SURE:
        # Both colours on one point are more often a misread colour than a slip.
        plain = mending <= (0.0 if position.flaw else tuning.SET_UP_MENDING)
        needed = tuning.PROVEN_CREDIT if _is_far_fetched(position) else tuning.POOR_CREDIT
        return SetUp(seating, reading, distance, position, plain and credit > needed)
    return (
        SetUp(seating, reading, distance, OPENING) if distance <= tuning.SET_UP_MISREADS else None
    )


def _slips(position: Position) -> dict[int, int]:
    """By index in a reading, how many checkers too many or too few a stack has."""
    pairs = zip(position.light + position.dark, OPENING.light + OPENING.dark, strict=True)
    return {i: abs(count - right) for i, (count, right) in enumerate(pairs) if count != right}


def _is_far_fetched(position: Position) -> bool:
    """One checker too few here and one too many far away is as likely two miscounted stacks."""
    slips = _slips(position)
    return sum(slips.values()) == 2 and max(slips) - min(slips) > tuning.SET_UP_SLIP


def is_reset(view: View, position: Position, seating: ev.Seating) -> bool:
    """Whether the board has gone back to the opening position from a game in progress."""
    change = apart(read(view, seating), position)
    if change < tuning.RESET_CHANGE:
        return False
    distance, _ = nearest_seating(view, OPENING)
    both_have_moved = all(position.of(p) != OPENING.of(p) for p in Player)
    near = distance <= min(tuning.NEAR_OPENING, change / tuning.RESET_RATIO)
    return near and both_have_moved


class SetUpReferee:
    """A wrong set-up is called only at the opening roll: until then it is merely unfinished."""

    def __init__(self, game: GameInHand, watch: SpellWatch) -> None:
        self._game, self._watch = game, watch
        self._wrong: SetUp | None = None
        self._view = BLIND
        self._since = -inf  # when the board came to rest so
        self._right_at = inf  # when it first did in the opening position, since the last game
        self._spun_at = -inf  # when a die last tumbled before it came to rest so

    def look(self, pen: Pen) -> None:
        """The board has come to rest, and no game has begun."""
        self._view, self._since, self._wrong = self._watch.board.view, pen.time, None
        self._spun_at = self._watch.dice.last_spin
        set_up = set_up_in(self._view, self._game.experience.trust)
        throw, turns = self._watch.throw, self._game.turns
        if set_up is None:
            return
        if not set_up.is_right:
            being_played = turns is not None and throw is not None and throw.roll
            played = _is_a_play_of(self._watch.last_throw, set_up.position)
            self._wrong = None if being_played or played else set_up
        elif turns is None or throw is None or not set_up.apart:
            call = pen.open_call("wrong-setup")
            if call is not None and call.seen is not None:
                pen.close_call("wrong-setup", "corrected")
            self._watch.gap = False
            self._right_at = min(self._right_at, inf if set_up.apart else pen.time)
            self._game.start(set_up.history(), pen)

    def dice_landed(self, throw: Throw, pen: Pen) -> None:
        set_up, self._wrong = self._wrong, None
        if self._game.has_begun(pen):
            self._right_at = inf
            return
        if set_up is None or pen.open_call("wrong-setup"):
            return
        if self._game.turns and _called_already(pen):
            return  # after one correction, a board that is still wrong is more likely misread
        # A board that has changed since was in the middle of a play, or has been put right.
        unchanged = agrees(self._watch.board.view, self._view)
        # One that was right, and changed after a throw, was played before both dice were found.
        lay_before = self._right_at < throw.landed < self._since - tuning.LIES_ALONE
        played = lay_before or self._right_at < self._spun_at
        history = _call(set_up, throw, pen) if unchanged and not played else None
        if history or self._game.turns is None:
            self._game.start(history or set_up.history(), pen)


def _is_a_play_of(throw: Throw | None, position: Position) -> bool:
    """Its dice may have been slid, and lost from sight, before the play."""
    roll = throw and throw.roll
    return any(roll in rolls_making(OPENING, position, player) for player in Player)


def _called_already(pen: Pen) -> bool:
    began = max((game.rows[-1].time for game in pen.sheet.games if game.rows), default=-inf)
    calls = (row.call for row in pen.sheet.calls if row.time > began)
    return any(call.kind == "wrong-setup" and call.seen for call in calls)


def _is_scattered(position: Position) -> bool:
    """Players misplace a checker or a stack. Single checkers here and there are misreads."""
    slips = _slips(position)
    return len(slips) > 2 and max(slips.values()) == 1


def _call(set_up: SetUp, throw: Throw, pen: Pen) -> History | None:
    """Gives the history that starts from the wrong set-up, if it is one."""
    position = set_up.position
    offenders = [player for player in Player if position.of(player) != OPENING.of(player)]
    # With both dice in one half, the opening play may have been made before the camera looked.
    rolls = [roll for player in offenders for roll in rolls_making(OPENING, position, player)]
    played = len(offenders) > 1 or rolls
    # One slip by each player is less likely than a board that reads badly.
    doubtful = not set_up.is_plain or any(map(_is_scattered, (position, shown(set_up.reading))))
    doubtful = doubtful or (len(offenders) > 1 and set_up.apart <= tuning.SET_UP_MISREADS)
    # Dice that are noticed late, and perhaps read unsurely, may have been played already.
    doubtful = doubtful or any(throw.mismatch()[roll] < tuning.CALL_LEAD_ON_SHAKY for roll in rolls)
    if not offenders or doubtful or (played and not throw.split):
        return None
    fault = explain_set_up(position, offenders[0])
    assert fault is not None
    pen.call("wrong-setup", offenders[0], fault, seen=position)
    account = Account(0.0, OPENING, None, position).then(Step(None, None, position, Kind.JUMP), 0.0)
    misread = Account(tuning.SET_UP_MISREAD, OPENING, None, OPENING)
    return History.of(set_up.seating, set_up.reading, account, misread)
