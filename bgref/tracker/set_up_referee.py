"""A wrong set-up is called or asked about at the opening roll: until then it is unfinished."""

from math import inf

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.asking import LEGAL, ask_if_set_up_right
from bgref.tracker.board_watch import BLIND, agrees
from bgref.tracker.game_in_hand import GameInHand
from bgref.tracker.oddness import dice_pay_for
from bgref.tracker.pen import Pen
from bgref.tracker.set_up import SetUp, set_up_in
from bgref.tracker.spells import SpellWatch
from bgref.tracker.throws import Throw
from engine.faults import Fault, explain_set_up
from engine.plays import rolls_making
from engine.position import OPENING, Player, Position, Roll


class SetUpReferee:
    def __init__(self, game: GameInHand, watch: SpellWatch) -> None:
        self._game, self._watch = game, watch
        self._wrong: SetUp | None = None  # or seemingly so
        self._view = BLIND
        self._since = -inf  # when the board came to rest so
        self._right_at = inf  # when it first did in the opening position, since the last game
        self._spun_at = -inf  # when a die last tumbled before it came to rest so
        self._asked: tuple[int, SetUp] | None = None  # with the question's id, until its answer
        self._asked_in = 0  # the game's number

    def look(self, pen: Pen) -> None:
        """The board has come to rest, and no game has begun."""
        self._view, self._since, self._wrong = self._watch.board.view, pen.time, None
        self._spun_at = self._watch.dice.last_spin
        set_up = set_up_in(self._view, self._game.experience.trust)
        throw, turns = self._watch.throw, self._game.turns
        if set_up is None:
            return
        being_played = turns is not None and throw is not None and throw.roll
        played = being_played or _is_a_play_of(self._watch.last_throw, set_up.position)
        self._wrong = set_up if set_up.offenders and not played else None
        unplayed = turns is None or throw is None or not set_up.apart
        if set_up.is_right and unplayed and not (turns and _is_in_dispute(set_up, pen.sheet)):
            _take_back_what_was_said(pen)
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
        if not self._was_thrown_on(set_up, throw):
            if self._game.turns is None:
                self._game.start(set_up.history(), pen)
        elif _is_sure(set_up, throw) and (
            throw.split or not self._game.experience.opening_is_split
        ):
            pen.call("wrong-setup", set_up.offenders[0], _fault(set_up), seen=set_up.position)
            self._game.start(set_up.history_as_called(), pen)
        else:
            self._ask(set_up, pen)
            self._game.start(set_up.history_in_doubt(), pen)

    def heed_the_answer(self, pen: Pen) -> None:
        if self._asked is None:
            return
        question, set_up = self._asked
        answers = [row.answer for row in pen.sheet.questions if row.question.id == question]
        if answers != [None]:
            self._asked = None
            if answers and not self._game.has_begun(pen):
                right = answers == [LEGAL]
                self._game.start(set_up.history() if right else set_up.history_as_called(), pen)

    def _was_thrown_on(self, set_up: SetUp, throw: Throw) -> bool:
        """Whether this is an opening roll, and the board is as the players meant to begin."""
        # A board that has changed since was in the middle of a play, or has been put right.
        unchanged = agrees(self._watch.board.view, self._view)
        # One that was right, and changed after a throw, was played before both dice were found.
        lay_before = self._right_at < throw.landed < self._since - tuning.LIES_ALONE
        played = lay_before or self._right_at < self._spun_at
        # With both dice in one half, the opening play may have been made before the camera looked.
        if not throw.split:
            played = played or len(set_up.offenders) > 1 or bool(_plays_as(set_up.position))
        played = played or (self._watch.lay_from_the_start(throw) and _is_begun(throw, set_up))
        return unchanged and not played and set_up.is_one_slip

    def _ask(self, set_up: SetUp, pen: Pen) -> None:
        """Once a game, since a point that is misread stays so."""
        if self._asked_in != pen.sheet.game_number:
            self._asked, self._asked_in = (pen.sheet.next_id, set_up), pen.sheet.game_number
            ask_if_set_up_right(set_up.offenders[0], set_up.position, _fault(set_up), pen)


def _is_sure(set_up: SetUp, throw: Throw) -> bool:
    # Dice that are noticed late, and perhaps read unsurely, may have been played already.
    costs = (throw.mismatch()[roll] for roll in _plays_as(set_up.position))
    played = any(cost < tuning.CALL_LEAD_ON_SHAKY for cost in costs)
    return set_up.is_plain and not (set_up.is_right or played or throw.put_down)


def _fault(set_up: SetUp) -> Fault:
    fault = explain_set_up(set_up.position, set_up.offenders[0])
    assert fault is not None
    return fault


def _plays_as(position: Position) -> list[Roll]:
    """The rolls with which it is an opening play."""
    return [roll for player in Player for roll in rolls_making(OPENING, position, player)]


def _is_begun(throw: Throw, set_up: SetUp) -> bool:
    """Whether the board shows the whole or a half of a play of these dice."""
    roll, position = throw.roll, set_up.position
    return roll is not None and all(dice_pay_for(OPENING, position, p, roll) for p in Player)


def _is_a_play_of(throw: Throw | None, position: Position) -> bool:
    """Its dice may have been slid, and lost from sight, before the play."""
    return throw is not None and throw.roll in _plays_as(position)


def _is_in_dispute(set_up: SetUp, sheet: Sheet) -> bool:
    calls = (sheet.open_call, *(question.call for question in sheet.open_questions))
    return any(call and call.seen == set_up.position for call in calls)


def _take_back_what_was_said(pen: Pen) -> None:
    call = pen.open_call("wrong-setup")
    if call is not None and call.seen is not None:
        pen.close_call("wrong-setup", "corrected")
    for question in pen.sheet.open_questions:
        if question.call and question.call.kind == "wrong-setup":
            pen.write(ev.QuestionWithdrawn(pen.time, question.id))


def _called_already(pen: Pen) -> bool:
    began = max((game.rows[-1].time for game in pen.sheet.games if game.rows), default=-inf)
    calls = (row.call for row in pen.sheet.calls if row.time > began)
    return any(call.kind == "wrong-setup" and call.seen for call in calls)
