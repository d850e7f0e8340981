"""Keeps the scoresheet in line with the best account, with its review marks and questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.accounts import Doubt, Kind, Step
from bgref.tracker.evidence import Reading, shows_a_checker_astray
from bgref.tracker.games import mark_last_turn
from bgref.tracker.history import History
from bgref.tracker.pen import Pen
from bgref.tracker.verdict import DIE_INFERRED, DIE_OVERRULED
from engine.notation import format_play
from engine.position import BAR, Player, Position, opposite

RIVALLED = "The camera allows another reading of this turn."
UNCALLED = "This play looks illegal, but the camera was not sure enough to call it."
BOTH_COLOURS = "Both colours were seen on one point, which no record can hold."
POORLY_SEEN = "The camera misreads this board often; try better light, or a view from above."
ASTRAY = "The board showed a checker in another place, so a move may have been lost."
ROLLED_ANEW = "The play that was called should have been made again with the same roll."
MOST_CHOICES = 6


class _Line(NamedTuple):
    id: int
    step: Step
    mark: str  # why it needs review


class Scribe:
    """Owns the rows that it has written, which are the last of the game."""

    def __init__(self) -> None:
        self._lines: list[_Line] = []
        self._poorly_seen: set[int] = set()  # by index
        self._astray: dict[int, Reading] = {}  # by index: readings that belied the position
        self._asked: dict[tuple[int, Step], int] = {}

    def __len__(self) -> int:
        return len(self._lines)

    def write(self, history: History, count: int, called: Mapping[Step, int], pen: Pen) -> None:
        """Makes the sheet hold the first `count` steps of the best account."""
        best = history.best
        steps = best.steps[:count]
        marks = [UNCALLED if s.kind is Kind.FOUL and s not in called else s.guess for s in steps]
        for foul, index in called.items():
            if index < count and _is_rolled_anew(steps[index], foul):
                marks[index] = marks[index] or ROLLED_ANEW
        for doubt in (*best.doubts, *history.open_doubts):
            # A rival that only goes further says nothing against what is there.
            for index in () if doubt.only_goes_beyond(best) else doubt.disputed:
                if index < count:
                    marks[index] = marks[index] or RIVALLED
        self._delete_from(self._replaceable(steps), pen)
        if history.experience.is_poor:
            self._poorly_seen.update(range(len(self._lines), count))
        self._note_checkers_astray(history)
        marks = [mark or self._mark_of_the_view(i, steps[i]) for i, mark in enumerate(marks)]
        for index, (step, mark) in enumerate(zip(steps, marks, strict=True)):
            self._put(index, step, BOTH_COLOURS if step.after.flaw and not mark else mark, pen)
        self._ask([d for d in best.doubts if d.start + len(d.ours) <= count], pen)

    def _note_checkers_astray(self, history: History) -> None:
        index, position = len(history.best.steps) - 1, history.best.position
        if shows_a_checker_astray(history.known, position):
            self._astray[index] = history.known
        else:
            self._astray.pop(index, None)

    def _mark_of_the_view(self, index: int, step: Step) -> str:
        if index in self._poorly_seen:
            return POORLY_SEEN
        reading = self._astray.get(index)  # the step may have been revised since
        return ASTRAY * (reading is not None and shows_a_checker_astray(reading, step.after))

    def _replaceable(self, steps: Sequence[Step]) -> int:
        for index, (line, step) in enumerate(zip(self._lines, steps, strict=False)):
            if (line.step.kind is Kind.JUMP) != (step.kind is Kind.JUMP):
                return index
        return len(steps)

    def _delete_from(self, index: int, pen: Pen) -> None:
        while len(self._lines) > index:
            line = self._lines.pop()
            note = _mark_by_others(line, pen)
            pen.write(ev.TurnDeleted(pen.time, line.id))
            if note is not None:
                mark_last_turn(note, pen)

    def _put(self, index: int, step: Step, mark: str, pen: Pen) -> None:
        if index == len(self._lines):
            self._lines.append(_Line(pen.sheet.next_id, step, mark))
            pen.write(_event(self._lines[index], pen.time, new=True))
            return
        old = self._lines[index]
        if old.mark == mark and (old.step is step or old.step == step):
            return
        question = self._asked.get((old.id, old.step)) if old.step != step else None
        if question is not None:
            pen.write(ev.QuestionWithdrawn(pen.time, question))
        self._lines[index], note = _Line(old.id, step, mark), _mark_by_others(old, pen)
        pen.write(_event(self._lines[index], pen.time, new=False))
        if note is not None and mark != UNCALLED:  # that warning must not be hidden
            pen.write(ev.ReviewMarked(pen.time, True, turn=old.id, note=note))

    def _ask(self, doubts: list[Doubt], pen: Pen) -> None:
        rolls = [
            doubt
            for doubt in sorted(doubts, key=lambda doubt: doubt.lead)
            if len(doubt.ours) == len(doubt.theirs) == 1
            and doubt.ours[0].player is doubt.theirs[0].player
            and doubt.ours[0].roll
            and doubt.theirs[0].roll
        ]
        for index in dict.fromkeys(d.start for d in rolls if d.lead < tuning.QUESTION_LEAD):
            line, leads = self._lines[index], dict[Step, float]()
            for doubt in (doubt for doubt in rolls if doubt.start == index):
                leads.setdefault(doubt.theirs[0], doubt.lead)
            if (line.id, line.step) not in self._asked and _is_worth_asking(line, leads, pen):
                self._asked[line.id, line.step] = pen.sheet.next_id
                _ask_roll(line, list(leads)[: MOST_CHOICES - 1], pen)
        for line in self._lines[-2:]:
            mixed = line.step.kind is Kind.FOUL and line.step.after.flaw
            if mixed and (line.id, line.step) not in self._asked:
                self._asked[line.id, line.step] = pen.sheet.next_id
                _ask_position(line, pen)


def _is_rolled_anew(step: Step, foul: Step) -> bool:
    """With the same position, a die was only misread."""
    return step.player is foul.player and step.roll != foul.roll and step.after != foul.after


def _mark_by_others(line: _Line, pen: Pen) -> str | None:
    """The note of a mark about the cube, or by a person, which no later reading can settle."""
    item = pen.sheet.row(line.id).entry.item
    is_own = bool(line.mark) and item.note == line.mark
    return item.note if item.review and not is_own else None


def _is_worth_asking(line: _Line, leads: dict[Step, float], pen: Pen) -> bool:
    """Otherwise the mark says enough."""
    row = pen.sheet.row(line.id)
    ties = sum(lead < tuning.QUESTION_LEAD for lead in leads.values())
    if row.before == row.after and ties > 1:
        return False  # the roll of a dance changes nothing, so only a toss-up is worth the bother
    # With no dice read at all there are too many answers.
    return line.step.guess in ("", DIE_INFERRED, DIE_OVERRULED)


def _ask_roll(line: _Line, rivals: list[Step], pen: Pen) -> None:
    choices = [ev.Choice(str(line.step.roll))]
    for rival in rivals:
        choices.append(ev.Choice(str(rival.roll), (_event(_Line(line.id, rival, ""), pen.time),)))
    *most, last = (choice.label for choice in choices)
    text = f"Was the roll {', '.join(most)} or {last}?"
    question = ev.Question(pen.sheet.next_id, text, tuple(choices), turn=line.id)
    pen.write(ev.QuestionAsked(pen.time, question))


def _ask_position(line: _Line, pen: Pen) -> None:
    row, step = pen.sheet.row(line.id), line.step
    assert step.player is not None
    play = format_play(row.before, row.after, step.player, step.roll) or "no move"
    text = f"{BOTH_COLOURS} It is entered as {play}; if that is wrong, correct the position."
    question = ev.Question(pen.sheet.next_id, text, (ev.Choice("That is right"),), turn=line.id)
    pen.write(ev.QuestionAsked(pen.time, question))


def _event(line: _Line, time: float, new: bool = False) -> ev.Event:
    step, review, note = line.step, bool(line.mark), line.mark or line.step.note
    after = _recordable(step.after)
    if step.kind is Kind.JUMP:
        return ev.PositionSet(time, line.id, after, step.player, review=review, note=note)
    assert step.player is not None
    turn = ev.Turn(line.id, step.player, "play", step.roll, after)
    turn = replace(turn, review=review, note=note)
    return ev.TurnEntered(time, turn) if new else ev.TurnReplaced(time, turn)


def _recordable(position: Position) -> Position:
    """Where both colours share a point, the smaller party goes to the bar."""
    if not (shared := position.shared_points(Player.LIGHT)):
        return position
    light, dark = list(position.light), list(position.dark)
    for point in shared:
        fewer = light[point - 1] < dark[opposite(point) - 1]
        side, index = (light, point - 1) if fewer else (dark, opposite(point) - 1)
        side[BAR - 1] += side[index]
        side[index] = 0
    return Position(tuple(light), tuple(dark))
