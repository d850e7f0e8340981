"""A scoresheet as the pages draw it. These shapes are private to the console."""

from dataclasses import replace
from typing import Any

from bgref.codec import encode
from bgref.console.log_view import step_words
from bgref.console.wording import sentence
from bgref.sheet.events import Call, Question
from bgref.sheet.games import SheetGame
from bgref.sheet.rows import Row
from bgref.sheet.sheet import CallRow, Sheet
from engine.actions import CubeWord, Play
from engine.game import Game
from engine.ids import gnu_id, xgid
from engine.position import OPENING, Player, Roll

Json = dict[str, Any]


def match_view(match_id: int | None, sheet: Sheet, silent: bool) -> Json:
    """`silent` says that the sheet is a concealed one."""
    how = sheet.ending.how if sheet.ending else None
    return {
        "id": match_id,
        "silent": silent,
        "terms": encode(sheet.terms),
        "names": {player: sheet.terms.name(player) for player in Player},
        "score": sheet.score._asdict(),
        "seating": encode(sheet.seating),
        "opening": OPENING.to_json(),
        "paused": sheet.paused,
        "ending": {"how": how, "winner": sheet.winner} if sheet.over else None,
        "games": len(sheet.games),
        "now": _now(sheet),
        "undo": step_words(sheet.undoable, sheet.past[-1], sheet) if sheet.past else None,
        "call": sheet.open_call and _call(sheet.open_call),
        "questions": [_question(question) for question in sheet.open_questions],
    }


def _now(sheet: Sheet) -> Json:
    """Between games it is the next one, while a finished match keeps its last position."""
    ended = sheet.games[-1] if sheet.games and not sheet.playing else None
    state, number, last = sheet.game, sheet.game_number, sheet.last_row
    if sheet.over and sheet.games:
        final = sheet.games[-1]
        state, number = replace(final.state, on_roll=None, offer=None), final.number
    offer = state.offer and {
        "word": state.offer,
        "to": state.to_act,
        "value": state.cube.value * (2 if state.offer is CubeWord.DOUBLE else 1),
    }
    return _situation(state) | {
        "game": number,
        "crawford": state.crawford,
        "to_act": state.to_act,
        "offer": offer,
        "concession": sheet.offer and {"player": sheet.offer.player, "value": sheet.offer.value},
        "cube_actions": [
            word
            for word in CubeWord
            if state.to_act and not state.cube_objection(state.to_act, word)
        ],
        "before": last and last.before.to_json(),
        "last": last and last.turn and _action(last),
        "ended": ended and {"number": ended.number, "result": _result(ended)},
    }


def _situation(state: Game) -> Json:
    return {
        "position": state.position.to_json(),
        "cube": encode(state.cube),
        "player": state.on_roll,
    }


def game_view(game: SheetGame, calls: tuple[CallRow, ...]) -> Json:
    """A call is listed under the entry that follows it: the play that was replayed, or stood."""
    places = {row.id: at + 1 for at, row in enumerate(game.rows)}
    return {
        "number": game.number,
        "score": list(game.start.score),
        "crawford": game.start.crawford,
        "start": _situation(game.start),
        "entries": [_entry(row) for row in game.rows],
        "result": _result(game),
        "calls": [
            _call(row.call) | {"outcome": row.outcome, "at": places.get(row.after or 0, 0)}
            for row in calls
            if row.game == game.number
        ],
    }


def _entry(row: Row) -> Json:
    entry = {"id": row.id, "after": _situation(row.next_state)} | _action(row)
    marks = row.fault.points if row.fault else ()
    return entry | {"fault": row.objection, "marks": marks, "review": row.review, "note": row.note}


def _action(row: Row) -> Json:
    if row.turn is None:
        return {"action": "set-up"}
    return {
        "action": row.turn.action,
        "player": row.turn.player,
        "dice": row.turn.dice and list(row.turn.dice),
        "play": row.play,
        "value": row.turn.value,
    }


def _result(game: SheetGame) -> Json | None:
    if not game.over:
        return None
    note = game.ruling.note if game.ruling else ""
    return {"winner": game.winner, "points": game.points, "review": game.review, "note": note}


def _call(call: Call) -> Json:
    return {
        "id": call.id,
        "kind": call.kind,
        "player": call.player,
        "reason": call.reason,
        "points": call.points,
        "dice": call.dice and list(call.dice),
        "seen": call.seen and call.seen.to_json(),
        "flaw": call.seen and call.seen.flaw and sentence(call.seen.flaw),
    }


def _question(question: Question) -> Json:
    return {
        "id": question.id,
        "text": question.text,
        "choices": [choice.label for choice in question.choices],
        "turn": question.turn,
        "game": question.game,
        "call": question.call and _call(question.call),
    }


def review_view(match_id: int, sheet: Sheet, silent: bool) -> Json:
    """The whole match, with the IDs of every position."""
    games = [game_view(game, sheet.calls) for game in sheet.games]
    for game, view in zip(sheet.games, games, strict=True):
        view["ids"] = _ids(game.state)
        for row, entry in zip(game.rows, view["entries"], strict=True):
            state, roll = row.state, row.action.roll if isinstance(row.action, Play) else None
            if row.turn and row.turn.action in ("play", "double"):
                state = replace(state, on_roll=row.turn.player)  # nobody is, at the opening roll
            entry["ids"] = {"before": _ids(state, roll), "after": _ids(row.next_state)}
    return {"match": match_view(match_id, sheet, silent), "games": games}


def _ids(state: Game, roll: Roll | None = None) -> dict[str, str]:
    try:
        return {"XGID": xgid(state, roll), "GNU ID": gnu_id(state, roll)}
    except ValueError:  # a cube or score that an ID has no room for
        return {}
