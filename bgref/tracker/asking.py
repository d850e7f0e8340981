"""A foul that is likely, and yet not sure enough to call, is put to the players."""

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.sheet.doubles import ALLOWED
from bgref.sheet.sheet import QuestionRow
from bgref.tracker.accounts import Kind, Step
from bgref.tracker.cube_watch import Rest
from bgref.tracker.pen import Pen
from engine.faults import Fault, miscounts_in_set_up
from engine.notation import format_play
from engine.position import Player, Position

LEGAL = 0  # the index of that answer; a button's yes gives the first


def ask_if_legal(foul: Step, before: Position, fault: Fault, pen: Pen) -> None:
    assert foul.player is not None
    sheet, name = pen.sheet, pen.sheet.terms.name(foul.player)
    play = format_play(before, foul.after, foul.player, foul.roll) or "no move"
    text = f"Was {name}'s play legal? The camera read {foul.roll}: {play}, but is not sure."
    call = ev.Call(
        sheet.next_id + 1,
        "illegal-play",
        foul.player,
        fault.reason,
        fault.points,
        foul.roll,
        foul.after,
    )
    _ask(text, call, (), pen)


def ask_if_allowed(doubler: Player, objection: str, pen: Pen) -> None:
    sheet = pen.sheet
    text = f"Was {sheet.terms.name(doubler)}'s double legal? The referee is not sure. {objection}"
    call = ev.Call(sheet.next_id + 1, "illegal-cube", doubler, objection)
    if any(question.text == text for question in sheet.open_questions):
        return
    double = ev.Turn(sheet.next_id + 2, doubler, "double", review=True, note=ALLOWED)
    _ask(text, call, (ev.TurnEntered(pen.time, double),), pen)


def ask_if_set_up_right(player: Player, seen: Position, fault: Fault, pen: Pen) -> None:
    sheet, name = pen.sheet, pen.sheet.terms.name(player)
    counts = miscounts_in_set_up(seen, player)
    text = f"Was {name}'s set-up legal? The camera is not sure, but it seems that {counts}."
    call = ev.Call(sheet.next_id + 1, "wrong-setup", player, fault.reason, fault.points, seen=seen)
    _ask(text, call, (), pen)


def _ask(text: str, call: ev.Call, if_legal: tuple[ev.Event, ...], pen: Pen) -> None:
    if_not = (ev.CallMade(pen.time, call),)
    choices = ev.Choice("It was legal", if_legal), ev.Choice("It was not", if_not)
    question = ev.Question(pen.sheet.next_id, text, choices, game=pen.sheet.game_number)
    pen.write(ev.QuestionAsked(pen.time, question))


def asked_about(step: Step | None, sheet: Sheet) -> QuestionRow | None:
    """The question whether this play was legal, be it open or answered."""
    if step is None or step.kind is not Kind.FOUL:
        return None
    rows = (row for row in sheet.questions if row.question.game == sheet.game_number)
    return next((row for row in rows if _is_about(row.question, step)), None)


def stale_questions(foul: Step | None, cube: Rest | None, opening: bool, sheet: Sheet) -> list[int]:
    """By id. Only what can still be called may be asked about.

    That is this `foul`, a waiting double, or the set-up while a game is `opening`.
    """
    return [
        row.question.id
        for row in sheet.questions
        if row.answer is None and row.question.call
        if not (foul and _is_about(row.question, foul))
        if not _is_waiting(row, cube, sheet)
        if not (opening and row.question.call.kind == "wrong-setup")
    ]


def _is_waiting(asked: QuestionRow, cube: Rest | None, sheet: Sheet) -> bool:
    """Whether the cube has not been moved since the double, and nobody has played."""
    call, last = asked.question.call, sheet.last_row
    if call is None or call.kind != "illegal-cube" or last is None:
        return False
    return last.time <= asked.time and (cube is None or cube.since <= asked.time)


def _is_about(question: ev.Question, step: Step) -> bool:
    call = question.call
    play = step.player, step.roll, step.after
    return call is not None and (call.player, call.dice, call.seen) == play
