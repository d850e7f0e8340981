"""What the display shows of a scoresheet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.sheet.sheet import QuestionRow
from engine.actions import CubeWord
from engine.position import BAR, Player, Position
from firmware_bridge import digits
from firmware_bridge.state import POINTS_A_ROW, Alert, DisplayState, Offer, Place, Row, other_row

QUESTION_SHOWN_TURNS = 2  # after which the cube comes back, and the question waits on the console
CALL_WORDS: dict[ev.CallKind, str] = {
    "illegal-play": "FOUL",
    "illegal-cube": "CubE",
    "invalid-roll": "rOLL",
    "wrong-setup": "SEt",
}
LEGALITY_QUESTION = "LEG?"
UNSPELLED_QUESTION = "???"


def display_state(
    sheet: Sheet | None, *, silent: bool = False, not_legal_yet: bool = False
) -> DisplayState:
    """Silent mode keeps to cube and score: even the turn light would give away a verdict."""
    if sheet is None:
        return DisplayState()
    game, top = sheet.game, player_at(sheet, "top")
    to_act = None if silent or sheet.paused or sheet.over else game.to_act
    return DisplayState(
        top_score=sheet.score.of(top),
        bottom_score=sheet.score.of(top.opponent),
        cube=game.cube.value,
        cube_owner=row_of(sheet, game.cube.owner) if game.cube.owner else None,
        crawford=game.crawford and not sheet.over,
        turn=row_of(sheet, to_act) if to_act else None,
        not_legal_yet=not_legal_yet and to_act is not None,
        offer=_offer(sheet),
        alert=None if silent else _alert(sheet),
    )


def state_json(state: DisplayState) -> dict[str, Any]:
    """For the console's copy of the display, which has the bottom player on the left."""
    answer: dict[str, Any] = asdict(state) | {"digits": digits.text(state, "bottom")}
    if state.alert:
        answer["alert"]["points"] = sorted(map(list, state.alert.points))
    return answer


def row_of(sheet: Sheet, player: Player) -> Row:
    """Until a camera has seen who sits where, light is at the bottom."""
    light_row: Row = sheet.seating.light_row if sheet.seating else "bottom"
    return light_row if player is Player.LIGHT else other_row(light_row)


def player_at(sheet: Sheet, row: Row) -> Player:
    return Player.LIGHT if row_of(sheet, Player.LIGHT) == row else Player.DARK


def shown_question(sheet: Sheet) -> QuestionRow | None:
    """The newest open one, while it is fresh and nothing else waits for a yes or no."""
    asked = next((row for row in reversed(sheet.questions) if row.answer is None), None)
    if asked is None or sheet.open_call or _offer(sheet):
        return None
    rows = [row for game in sheet.games[-QUESTION_SHOWN_TURNS:] for row in game.rows]
    since = sum(row.time > asked.time for row in rows)
    return asked if since < QUESTION_SHOWN_TURNS else None


def _offer(sheet: Sheet) -> Offer | None:
    if sheet.offer:
        return Offer("concession", row_of(sheet, sheet.offer.player.opponent), sheet.offer.value)
    game = sheet.game
    if game.offer is None or game.to_act is None:
        return None
    # A beaver or raccoon has turned the cube already.
    value = game.cube.value * (2 if game.offer is CubeWord.DOUBLE else 1)
    return Offer("double", row_of(sheet, game.to_act), value)


def _alert(sheet: Sheet) -> Alert | None:
    if call := sheet.open_call:
        made_at = next(row.time for row in reversed(sheet.calls) if row.call.id == call.id)
        return Alert(
            "call",
            f"{call.id}@{made_at}",  # ids start again with each match
            CALL_WORDS[call.kind],
            row_of(sheet, call.player),
            _places(sheet, call.player, call.points),
            BAR in call.points,
        )
    if asked := shown_question(sheet):
        question = asked.question
        positions = set(_positions_offered(sheet, question))
        doubts = {player: _differing(positions, player) for player in Player}
        if call := question.call:
            doubts[call.player] = list(call.points)
        return Alert(
            "question",
            f"{question.id}@{asked.time}",
            _question_word(question),
            points=frozenset().union(*(_places(sheet, *doubt) for doubt in doubts.items())),
            bar=any(BAR in points for points in doubts.values()),
        )
    return None


def _question_word(question: ev.Question) -> str:
    if question.call:
        return LEGALITY_QUESTION
    label = question.choices[0].label if question.choices else ""
    return f"{label}?" if re.fullmatch(r"[1-6]-[1-6]", label) else UNSPELLED_QUESTION


def _positions_offered(sheet: Sheet, question: ev.Question) -> Iterator[Position]:
    """What the turn in question left, as the sheet and each choice have it."""
    yield from (row.after for game in sheet.games for row in game.rows if row.id == question.turn)
    for choice in question.choices:
        for event in choice.events:
            match event:
                case ev.TurnReplaced(turn=turn) if turn.id == question.turn and turn.after:
                    yield turn.after


def _differing(positions: Iterable[Position], player: Player) -> list[int]:
    columns = zip(*(position.of(player) for position in positions), strict=True)
    return [point for point, counts in enumerate(columns, start=1) if len(set(counts)) > 1]


def _places(sheet: Sheet, player: Player, points: Iterable[int]) -> frozenset[Place]:
    """None while the seating is unknown: the wrong points lit would be worse."""
    if sheet.seating is None:
        return frozenset()
    near = row_of(sheet, player)
    places: set[Place] = set()
    for point in points:
        if 1 <= point < BAR:
            is_near = point <= POINTS_A_ROW
            from_home = point - 1 if is_near else 2 * POINTS_A_ROW - point
            index = from_home if sheet.seating.home == "low" else POINTS_A_ROW - 1 - from_home
            places.add((near if is_near else other_row(near), index))
    return frozenset(places)
