"""The game that is being followed, kept in step with the scoresheet."""

from typing import NamedTuple

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.asking import stale_questions
from bgref.tracker.cube_watch import CubeWatch
from bgref.tracker.evidence import UNREAD, Reading, apart, hidden
from bgref.tracker.experience import Experience
from bgref.tracker.games import doubt_a_lucky_win
from bgref.tracker.history import History
from bgref.tracker.joining import Joining
from bgref.tracker.missed_doubles import stale_nudge_questions
from bgref.tracker.pen import Pen
from bgref.tracker.seats import row_of
from bgref.tracker.spells import SpellWatch
from bgref.tracker.turns import Turns
from bgref.tracker.verdict import next_mover
from engine.actions import CubeWord
from engine.position import Player, Position
from vision.observation import Row


class _Outline(NamedTuple):
    """All of the sheet that the checker play depends on."""

    game: int
    seating: ev.Seating | None
    plays: tuple[object, ...]

    def has_fewer_plays_than(self, other: "_Outline") -> bool:
        return self.game == other.game and len(self.plays) < len(other.plays)


class GameInHand:
    """The sheet is the truth: when somebody else changes it, play goes on from there."""

    def __init__(self, watch: SpellWatch, cube: CubeWatch) -> None:
        self.turns: Turns | None = None  # None until a game's position is known
        self.joining = Joining()
        self.experience = Experience()
        self._watch, self._cube = watch, cube
        self._number = 0
        self._revision = -1
        self._outline: _Outline | None = None
        self._withdrawn: set[int] = set()

    @property
    def mover(self) -> Player | None:
        """Who is to play the dice that lie or are about to be thrown."""
        return next_mover(self.turns.best) if self.turns else None

    @property
    def waiting(self) -> Row | None:
        """The side of the mover's opponent, unless the last play may yet be made again."""
        if not (self.turns and self.turns.best.is_clean and (mover := self.mover)):
            return None
        return row_of(mover.opponent, self.turns.history.seating)

    @property
    def onlooker(self) -> Row | None:
        """With shared dice, the side of the player who will pick them up."""
        if not (self.experience.shared_dice and self.turns):
            return None
        mover, side, throw = self.mover, self.waiting, self._watch.throw
        if mover and self.turns.best.position.closed_out(mover.opponent):
            return None  # the mover rolls again
        # What was taken for a dance may have been thrown again.
        return None if throw is not None and throw.thrower == side else side

    def has_begun(self, pen: Pen) -> bool:
        steps = self.turns.best.steps if self.turns else ()
        return pen.sheet.last_row is not None or any(step.roll for step in steps)

    def start(self, history: History, pen: Pen) -> Turns:
        if pen.sheet.seating != history.seating:
            pen.write(ev.Seated(pen.time, history.seating))
        self.turns, self._number = Turns(history, self.experience), pen.sheet.game_number
        return self.turns

    def leave(self, pen: Pen) -> None:
        self.turns, self.joining = None, Joining()
        self._watch.board.look_again()  # it may have been set up before the game's end was sure
        while call := pen.sheet.open_call:
            pen.close_call(call.kind, "stood")

    def leave_if_over(self, pen: Pen) -> None:
        if self.turns and not pen.sheet.playing and len(pen.sheet.games) >= self._number:
            doubt_a_lucky_win(pen)
            self.leave(pen)

    def catch_up(self, sheet: Sheet) -> None:
        """With whatever has been entered or corrected by hand."""
        if sheet.revision != self._revision and _outline(sheet) != self._outline:
            self.follow(sheet)
            self.dismiss_entered_dice(sheet, by_hand=True)

    def dismiss_entered_dice(self, sheet: Sheet, by_hand: bool) -> None:
        """Those of a turn that was entered without this referee are not the next player's."""
        throw, row = self._watch.throw, sheet.last_row
        if not (throw and throw.roll and row and row.turn and row.turn.dice == throw.roll):
            return
        if self._watch.lay_from_the_start(throw) or (by_hand and throw.landed < row.time):
            self._watch.dice.dismiss(self._watch.dice.throws[0])

    def heed_the_answer(self, pen: Pen) -> None:
        if self.turns:
            self.turns.heed_the_answer(pen)
            self.leave_if_over(pen)
        if pen.sheet.playing and pen.sheet.game.offer is CubeWord.DOUBLE:
            self.follow_the_turn(pen.sheet)

    def follow_the_turn(self, sheet: Sheet) -> None:
        """A double can change who is on roll, with no play."""
        if self.turns and sheet.game.on_roll is not self.turns.best.on_roll:
            self.follow(sheet)

    def withdraw_stale_questions(self, pen: Pen) -> None:
        foul, cube = (self.turns.open_foul, self._cube.rest) if self.turns else (None, None)
        opening = self.turns is not None and pen.sheet.last_row is None and not pen.sheet.over
        stale = stale_questions(foul, cube, opening, pen.sheet)
        for question in stale + stale_nudge_questions(cube, pen.sheet):
            # One that an undo has brought back goes with the next entry, or no undo could pass it.
            if pen.events or question not in self._withdrawn:
                self._withdrawn.add(question)
                pen.write(ev.QuestionWithdrawn(pen.time, question))

    def follow(self, sheet: Sheet) -> None:
        old, seating, before = self.turns, sheet.seating, self._outline
        self.turns, self._number, self._outline = None, sheet.game_number, _outline(sheet)
        self._watch.board.look_again()
        if seating is None or (sheet.last_row is None and not sheet.open_call):
            return
        struck_out = before is not None and self._outline.has_fewer_plays_than(before)
        fits = old is not None and old.history.seating == seating
        known = _still_known(old, sheet.position, struck_out) if old and fits else UNREAD
        history = History.starting(seating, sheet.position, sheet.game.on_roll, known)
        self.turns = Turns(history, self.experience)
        self.turns.struck_out = struck_out
        if sheet.open_call is not None:
            self.turns.resume(sheet.open_call)

    def agree(self, pen: Pen) -> None:
        """What this pen has written is the referee's own, and needs no catching up with."""
        self.withdraw_stale_questions(pen)
        if pen.events:
            self._outline = _outline(pen.sheet)
        self._revision = pen.sheet.revision

    def forget(self) -> None:
        self.turns, self._outline, self._revision = None, None, -1


def _still_known(old: Turns, position: Position, struck_out: bool) -> Reading:
    """Its differences from the sheet's position pass for lasting misreads, and excuse any."""
    known = old.history.known
    # A foul that is withheld, or a play that is struck out, is still on the board.
    if (struck_out or not old.best.is_clean) and old.best.position != position:
        return UNREAD
    astray = apart(known, position) - hidden(known, position)
    return UNREAD if astray > tuning.GIVEN_MISREADS else known


def _outline(sheet: Sheet) -> _Outline:
    rows = sheet.games[-1].rows if sheet.playing else ()
    plays = tuple(
        (row.id, row.after, row.turn and (row.turn.player, row.turn.dice))
        for row in rows
        if row.turn is None or row.turn.action == "play"
    )
    return _Outline(sheet.game_number, sheet.seating, plays)
