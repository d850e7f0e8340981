"""A foul that is likely, and yet not sure enough to call, is put to the players."""

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.sheet.sheet import QuestionRow
from bgref.tracker.accounts import Kind, Step
from bgref.tracker.pen import Pen
from engine.faults import Fault
from engine.notation import format_play
from engine.position import Position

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
    choices = ev.Choice("It was legal"), ev.Choice("It was not", (ev.CallMade(pen.time, call),))
    question = ev.Question(sheet.next_id, text, choices, game=sheet.game_number)
    pen.write(ev.QuestionAsked(pen.time, question))


def asked_about(step: Step | None, sheet: Sheet) -> QuestionRow | None:
    """The question whether this play was legal, be it open or answered."""
    if step is None or step.kind is not Kind.FOUL:
        return None
    rows = (row for row in sheet.questions if row.question.game == sheet.game_number)
    return next((row for row in rows if _is_about(row.question, step)), None)


def stale_questions(foul: Step | None, sheet: Sheet) -> list[int]:
    """By id. Only the `foul` that can still be called may be asked about."""
    asked = (question for question in sheet.open_questions if question.call)
    return [question.id for question in asked if not (foul and _is_about(question, foul))]


def _is_about(question: ev.Question, step: Step) -> bool:
    call = question.call
    play = step.player, step.roll, step.after
    return call is not None and (call.player, call.dice, call.seen) == play
