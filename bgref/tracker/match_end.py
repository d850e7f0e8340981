"""Nothing is recorded once a match is won, so a win on a doubtful result is asked about."""

from collections.abc import Iterator

from bgref.sheet import events as ev
from bgref.sheet.games import SheetGame
from bgref.sheet.rows import Row
from bgref.tracker.cube import is_disputed
from bgref.tracker.pen import Pen
from engine.match import Result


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
            text = (
                f"The match is over only if game {game.number} was read right, "
                "and nothing more is recorded. Who won that game, and how much?"
            )
            question = ev.Question(pen.sheet.next_id, text, tuple(choices), game=game.number)
            pen.write(ev.QuestionAsked(pen.time, question))


def _rivals(game: SheetGame, result: Result) -> Iterator[tuple[Result, tuple[Row, ...]]]:
    """Each with the rows that would contradict it."""
    ending = game.turns[-2:]
    if game.review and [row.turn and row.turn.action for row in ending] == ["double", "drop"]:
        yield Result(result.winner.opponent, result.points), ending  # the other player doubled
    if result.points % 2 == 0:
        yield Result(result.winner, result.points // 2), ()  # a double or a gammon too many


def _label(result: Result, terms: ev.Terms) -> str:
    return f"{terms.name(result.winner)} won {result.points}"
