"""What becomes of a play that looks illegal: a call, a question, or nothing yet."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.accusing import is_beyond_doubt
from bgref.tracker.aftermath import follows_a_doubtful_entry
from bgref.tracker.asking import ask_if_legal
from bgref.tracker.board_watch import Stillness
from bgref.tracker.bridge import BRIDGED
from bgref.tracker.history import History
from bgref.tracker.pen import Pen
from bgref.tracker.unfinished import awaits_the_next_roll
from engine.faults import explain
from engine.position import Position


class Whistle:
    def __init__(self) -> None:
        self.called: dict[Step, int] = {}  # with its index
        self.stands: Step | None = None  # the opponent has begun to move after it
        self._called_at = 0  # the index of the step that the open call is about
        self._asked: dict[int, list[Step]] = {}  # by index

    def open_foul(self, best: Account) -> Step | None:
        """The last step, if it looks illegal, has not been called, and does not yet stand."""
        step = best.last
        return None if not best.offender or step in self.called or step == self.stands else step

    def judge(
        self, history: History, before: Position, stillness: Stillness, rolled_on: bool, pen: Pen
    ) -> None:
        """A turn has ended. It is asked about if it is still in doubt when nothing moves."""
        best, foul = history.best, self.open_foul(history.best)
        if foul is None or foul.oddness >= tuning.CALL_ODDNESS or pen.open_call("illegal-play"):
            return
        if any(earlier.guess == BRIDGED for earlier in best.steps[-2:-1]):
            return  # the position before it is a guess
        assert foul.player is not None and foul.roll is not None
        fault, index = explain(before, foul.after, foul.player, foul.roll), len(best.steps) - 1
        assert fault is not None
        # A play that is made anew after a question starts from a position that was in doubt.
        asked = self._asked.setdefault(index, [])
        replayed = any(earlier != foul for earlier in asked)
        rows = pen.sheet.games[-1].rows if pen.sheet.playing else ()
        shaken = replayed or follows_a_doubtful_entry(rows, foul, before, fault)
        unfinished = not rolled_on and awaits_the_next_roll(history, before, foul)
        if not (shaken or unfinished) and is_beyond_doubt(history, before, stillness):
            self.take_as_called(best)
            pen.call("illegal-play", foul.player, fault, foul.roll, foul.after)
        elif stillness is Stillness.WHOLE and foul not in asked:
            asked.append(foul)
            ask_if_legal(foul, before, fault, pen)

    def take_as_called(self, best: Account) -> None:
        self.called[best.steps[-1]] = self._called_at = len(best.steps) - 1

    def close_call(self, written: tuple[Step, ...], pen: Pen) -> None:
        """Once the sheet is to hold a step in the place of the one that was called."""
        call = pen.open_call("illegal-play")
        if call is None or len(written) <= self._called_at:
            return
        step = written[self._called_at]
        if step.kind is Kind.FOUL:
            pen.close_call("illegal-play", "stood")
        else:
            pen.close_call("illegal-play", "withdrawn" if step.after == call.seen else "corrected")
