"""What has happened between two snapshots, as lines for a terminal."""

from collections.abc import Iterator

from bgref.sheet import Sheet
from bgref.sheet.games import SheetGame
from bgref.sheet.rows import Row
from bgref.table.snapshot import Snapshot
from engine.match import Win

_OUTCOMES = {"corrected": "It was put right.", "stood": "It stands.", "withdrawn": "Withdrawn."}

_Line = tuple[tuple[float, int], str]  # sorted by its time, and then by its kind


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def points(number: int) -> str:
    return f"{number} point{'' if number == 1 else 's'}"


def standing(names: tuple[str, str], score: tuple[int, int]) -> str:
    return f"{names[0]} {score[0]}, {names[1]} {score[1]}"


def warnings(old: Snapshot, new: Snapshot) -> Iterator[str]:
    if new.trouble != old.trouble:
        yield f"WARNING: {new.trouble}" if new.trouble else "Saving works again."
    if new.camera.problem and new.camera.problem != old.camera.problem:
        yield new.camera.problem
    elif old.camera.state == "lost" and new.camera.state == "ok":
        yield f"The picture from {new.camera.name} is back."
    yield from (advice for advice in new.advice if advice not in old.advice)
    if new.display_status != old.display_status:
        yield new.display_status


def news(old: Sheet | None, new: Sheet) -> list[str]:
    """What is new or has changed. With no `old`, the whole match."""
    old = old or Sheet()
    lines = [*_calls(old, new), *_questions(old, new)]
    for index, game in enumerate(new.games):
        was = old.games[index] if index < len(old.games) else None
        if game is not was:
            lines += _game(was, game, new)
    told = [text for _, text in sorted(lines, key=lambda line: line[0])]
    if new.winner and not old.winner:
        how = f" by {new.ending.how}" if new.ending and new.ending.winner else ""
        told.append(f"{new.terms.name(new.winner)} wins the match{how}.")
    return told


def _game(old: SheetGame | None, game: SheetGame, sheet: Sheet) -> Iterator[_Line]:
    before = {row.id: row for row in old.rows} if old else {}
    if game.rows and not before:
        score = standing(sheet.terms.names, game.start.score)
        crawford = ", Crawford" if game.start.crawford else ""
        yield (game.rows[0].time, 1), f"Game {game.number} ({score}{crawford})"
    for row in game.rows:
        was = before.pop(row.id, None)
        if was is None:
            yield _timed(row.time, 2, _turn(row, sheet) + " (to review)" * row.review)
        elif was is not row and _turn(was, sheet) != _turn(row, sheet):
            yield _timed(row.time, 2, f"{_turn(row, sheet)} (corrected)")
    for row in before.values():
        yield _timed(row.time, 2, f"{_turn(row, sheet)} (deleted)")
    if game.over and not (old and old.over and _result(old, sheet) == _result(game, sheet)):
        yield (game.rows[-1].time if game.rows else sheet.time, 4), _result(game, sheet)


def _timed(time: float, kind: int, text: str) -> _Line:
    return (time, kind), f"{clock(time):>7}  {text}"


def _turn(row: Row, sheet: Sheet) -> str:
    turn = row.turn
    if turn is None:
        return "The position is set."
    name = sheet.terms.name(turn.player)
    if turn.action == "resign":
        return f"{name} concedes a {Win(turn.value).name.lower().replace('single', 'game')}"
    if turn.action != "play":
        text = f"{name} {turn.action}s"
    elif turn.dice is None and not row.play:
        text = f"{name} is closed out"
    else:
        text = f"{name} {turn.dice or '?-?'}: {row.play or 'no play'}"
    return text if row.legal else f"{text} (illegal, and stood)"


def _result(game: SheetGame, sheet: Sheet) -> str:
    if game.winner is None:
        return f"The result of game {game.number} is not known."
    gain = "an unknown number of points" if game.points is None else points(game.points)
    return f"{sheet.terms.name(game.winner)} wins game {game.number} and {gain}."


def _calls(old: Sheet, new: Sheet) -> Iterator[_Line]:
    outcomes = {row.call.id: row.outcome for row in old.calls}
    for row in new.calls:
        outcome = _OUTCOMES[row.outcome] if row.outcome else ""
        if row.call.id not in outcomes:
            text = f"CALL on {new.terms.name(row.call.player)}: {row.call.reason} {outcome}"
            yield _timed(row.time, 0, text.rstrip())
        elif outcome and row.outcome != outcomes[row.call.id]:
            yield (row.time, 0), f"{'':>7}  {outcome}"


def _questions(old: Sheet, new: Sheet) -> Iterator[_Line]:
    asked = {row.question.id for row in old.questions}
    for row in new.questions:
        if row.question.id not in asked and row.answer is None:
            choices = " / ".join(choice.label for choice in row.question.choices)
            yield _timed(row.time, 3, f"QUESTION: {row.question.text} ({choices})")
