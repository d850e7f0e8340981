"""A match that is won on a doubtful result: it is asked about, and reopened if play goes on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.sheet.games import SheetGame
from bgref.sheet.rows import Row
from bgref.tracker.cube_marks import is_disputed
from bgref.tracker.games import result_if_given_up
from bgref.tracker.pen import Pen
from engine.match import Result

WON_IF = "The match is over only if game {} was read right."
PLAYED_ON = "Play went on, though the match was over if game {} was read right."
WHO_WON = "Who won that game, and how much?"


def question_the_win(pen: Pen) -> None:
    """One question for each game whose other likely result would undo the win."""
    sheet = pen.sheet
    for game in filter(is_disputed, sheet.games):
        if game.result is None or game.asked:
            continue
        choices = [ev.Choice(_label(game.result, sheet.terms))]
        for other, struck in _rivals(game, game.result):
            ruling = ev.ResultSet(pen.time, game.number, other.winner, other.points)
            deletions = [ev.TurnDeleted(pen.time, row.id) for row in struck]
            events: tuple[ev.Event, ...] = (*deletions, ruling)
            if sheet.apply(*events).winner is not sheet.winner:
                choices.append(ev.Choice(_label(other, sheet.terms), events))
        if len(choices) > 1:
            _ask(WON_IF.format(game.number), game, choices, pen)


def reopening(sheet: Sheet, time: float) -> Pen | None:
    """What to write if the players begin another game: the doubtful results become unknown."""
    pen = Pen(sheet, time)
    for question in sheet.open_questions:
        if question.game is None or not question.text.startswith(WON_IF.format(question.game)):
            continue
        game, why = sheet.numbered(question.game), PLAYED_ON.format(question.game)
        as_read, *others = question.choices
        restored = ev.ResultSet(time, game.number, game.winner, game.points)
        pen.write(
            ev.QuestionWithdrawn(time, question.id),
            ev.ResultSet(time, game.number, None, None, review=True, note=why),
        )
        _ask(why, game, [*others, replace(as_read, events=(restored,))], pen)
    return None if pen.sheet.over else pen


def _ask(why: str, game: SheetGame, choices: list[ev.Choice], pen: Pen) -> None:
    question = ev.Question(pen.sheet.next_id, f"{why} {WHO_WON}", tuple(choices), game=game.number)
    pen.write(ev.QuestionAsked(pen.time, question))


def _rivals(game: SheetGame, result: Result) -> Iterator[tuple[Result, tuple[Row, ...]]]:
    """Each with the rows that would contradict it."""
    ending = game.turns[-2:]
    if game.review and _actions(ending) == ["double", "drop"]:
        yield Result(result.winner.opponent, result.points), ending  # the other player doubled
    if given_up := result_if_given_up(game):
        yield given_up, game.rows[-1:]
    if result.points % 2 == 0:  # a double or a gammon too many
        taken = (pair for pair in pairwise(game.turns) if _actions(pair) == ["double", "take"])
        doubtful = next((pair for pair in taken if pair[0].review), ())
        yield Result(result.winner, result.points // 2), doubtful


def _actions(rows: tuple[Row, ...]) -> list[ev.Action]:
    return [row.turn.action for row in rows if row.turn]


def _label(result: Result, terms: ev.Terms) -> str:
    return f"{terms.name(result.winner)} won {result.points}"
