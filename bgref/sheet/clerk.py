"""Turns what people ask for into events, going by the scoresheet alone.

With a camera, the tracker answers for the actions at the table, and may fall back on this.
"""

from dataclasses import replace
from typing import assert_never

from bgref.errors import SheetError
from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from bgref.sheet.changes import place_after
from bgref.sheet.doubles import ALLOWED, was_wrongly_called
from bgref.sheet.limits import MAX_POINTS, check_cube, check_position, checked_terms
from bgref.sheet.sheet import Sheet
from bgref.sheet.writing import actor, rewritten_turn, written_turn
from engine.actions import CubeWord
from engine.match import Win
from engine.position import Player

LATE_DOUBLE = "A double just after this turn was let stand; if it was taken, it belongs before it."


def events_for(command: cmd.Command, sheet: Sheet, time: float) -> list[ev.Event]:
    """Raises `SheetError`, with a sentence for whoever asked, if it cannot be done."""
    if isinstance(command, cmd.TableAction):
        check_table_action(command, sheet)
        return _at_the_table(command, sheet, time)
    if isinstance(command, cmd.Evening):
        return _in_the_evening(command, sheet, time)
    return _on_the_sheet(command, sheet, time)


def check_table_action(command: cmd.TableAction, sheet: Sheet) -> None:
    """Refuse what makes no sense whatever lies on the board."""
    if isinstance(command, cmd.LetItStand | cmd.Replay | cmd.DismissCall):
        if sheet.open_call is None:
            raise SheetError("There is no open call.")
        if isinstance(command, cmd.LetItStand) and command.player is sheet.open_call.player:
            raise SheetError("Only the opponent may let it stand.")
    elif sheet.paused:
        raise SheetError("The match is paused; resume it first.")
    else:
        _check_not_over(sheet)


def _check_not_over(sheet: Sheet) -> None:
    if sheet.over:
        raise SheetError("The match is over.")


def _at_the_table(command: cmd.TableAction, sheet: Sheet, time: float) -> list[ev.Event]:
    match command:
        case cmd.CubeAction():
            return _cube_action(command, sheet, time)
        case cmd.EndTurn():
            raise SheetError("With no camera, enter the roll and the play instead.")
        case cmd.Concede():
            if not sheet.playing:
                raise SheetError("No game is being played.")
            if command.value not in tuple(Win):
                raise SheetError("A game is conceded for 1, 2 or 3 times the cube.")
            return [ev.ConcessionOffered(time, command.player, command.value)]
        case cmd.AcceptConcession() | cmd.DeclineConcession():
            return _answer_concession(command, sheet, time)
        case cmd.LetItStand() | cmd.Replay() | cmd.DismissCall():
            return _close_call(command, sheet, time)
        case _:
            assert_never(command)


def _cube_action(command: cmd.CubeAction, sheet: Sheet, time: float) -> list[ev.Event]:
    player = command.player or actor(command.action, sheet.game)
    turn = ev.Turn(sheet.next_id, player, command.action)
    objection = sheet.game.cube_objection(player, CubeWord(command.action))
    if objection is None:
        return [ev.TurnEntered(time, turn)]
    if command.player is None or command.action != "double" or sheet.open_call:
        raise SheetError(objection)
    if sheet.game.offer is CubeWord.DOUBLE and sheet.game.to_act is player.opponent:
        return []  # it has been seen, or pressed, already
    if was_wrongly_called(player, sheet):
        return [ev.TurnEntered(time, replace(turn, review=True, note=ALLOWED))]
    return [ev.CallMade(time, ev.Call(sheet.next_id, "illegal-cube", player, objection))]


def _answer_concession(
    command: cmd.AcceptConcession | cmd.DeclineConcession, sheet: Sheet, time: float
) -> list[ev.Event]:
    offer = sheet.offer
    if offer is None:
        raise SheetError("Nobody has offered to concede.")
    if isinstance(command, cmd.DeclineConcession):
        return [ev.ConcessionDeclined(time)]
    if command.player is offer.player:
        raise SheetError("It is for the opponent to accept.")
    return [ev.TurnEntered(time, ev.Turn(sheet.next_id, offer.player, "resign", value=offer.value))]


def _close_call(
    command: cmd.LetItStand | cmd.Replay | cmd.DismissCall, sheet: Sheet, time: float
) -> list[ev.Event]:
    call = sheet.open_call
    assert call is not None
    if not isinstance(command, cmd.LetItStand):
        dismissed = isinstance(command, cmd.DismissCall)
        return [ev.CallClosed(time, call.id, "withdrawn" if dismissed else "corrected")]
    events: list[ev.Event] = [ev.CallClosed(time, call.id, "stood")]
    if call.kind == "wrong-setup" and call.seen:
        events.append(ev.PositionSet(time, sheet.next_id, call.seen, None))
    elif call.kind == "illegal-cube":
        events += _standing_double(call.player, sheet, time)
    elif call.seen and call.dice:
        turn = ev.Turn(sheet.next_id, call.player, "play", call.dice, call.seen)
        events.append(ev.TurnEntered(time, turn))
    return events


def _standing_double(doubler: Player, sheet: Sheet, time: float) -> list[ev.Event]:
    """One out of turn belongs before the doubler's play, so it is left to be put there."""
    game, last = sheet.game, sheet.last_row
    if last is None or game.offer is CubeWord.DOUBLE:
        return []
    if game.on_roll is doubler:
        return [ev.TurnEntered(time, ev.Turn(sheet.next_id, doubler, "double"))]
    return [ev.ReviewMarked(time, True, turn=last.id, note=LATE_DOUBLE)] if last.turn else []


def _on_the_sheet(command: cmd.Correction, sheet: Sheet, time: float) -> list[ev.Event]:
    match command:
        case cmd.Answer():
            return [ev.QuestionAnswered(time, command.question, command.choice)]
        case cmd.EnterTurn():
            _check_not_over(sheet)
            turn = written_turn(sheet.next_id, command.written, sheet.game, in_order=True)
            # Whoever enters the turn by hand has settled the call about it.
            return [*_settle_call(sheet, time, turn), ev.TurnEntered(time, turn)]
        case cmd.ReplaceTurn():
            turn = rewritten_turn(sheet.row(command.id), command.written)
            return [ev.TurnReplaced(time, turn), ev.ReviewMarked(time, False, turn=turn.id)]
        case cmd.InsertTurn():
            game, index = place_after(sheet, command.after, command.game)
            turn = written_turn(sheet.next_id, command.written, game.state_at(index))
            return [ev.TurnInserted(time, turn, game.number, command.after)]
        case cmd.DeleteTurn():
            return [ev.TurnDeleted(time, command.id)]
        case cmd.SetPosition():
            return _set_position(command, sheet, time)
        case cmd.SetResult():
            return _set_result(command, sheet, time)
        case cmd.MarkReview():
            if command.turn is None and not command.review:
                game = sheet.numbered(command.game or len(sheet.games))
                if game.over and game.result is None:
                    raise SheetError(f"Game {game.number} has no result yet; enter it.")
            return [ev.ReviewMarked(time, command.review, command.turn, command.game)]
        case cmd.StartGame():
            _check_not_over(sheet)
            check_cube(command.cube)
            return [*_settle_call(sheet, time), ev.GameStarted(time, command.cube)]
        case cmd.SetTerms():
            return [ev.TermsSet(time, checked_terms(command.terms))]
        case cmd.Undo():
            return [ev.Undone(time)]
        case _:
            assert_never(command)


def _settle_call(sheet: Sheet, time: float, turn: ev.Turn | None = None) -> list[ev.Event]:
    call = sheet.open_call
    if call is None:
        return []
    stood = turn is not None and call.seen is not None and turn.after == call.seen
    return [ev.CallClosed(time, call.id, "stood" if stood else "corrected")]


def _set_position(command: cmd.SetPosition, sheet: Sheet, time: float) -> list[ev.Event]:
    check_position(command.position)
    if command.cube is not None:
        check_cube(command.cube.value)
    position, on_roll, cube = command.position, command.on_roll, command.cube
    event = ev.PositionSet(time, sheet.next_id, position, on_roll, cube, after=command.after)
    if command.after is not None:
        return [event]
    _check_not_over(sheet)
    return [*_settle_call(sheet, time), event]


def _set_result(command: cmd.SetResult, sheet: Sheet, time: float) -> list[ev.Event]:
    if command.winner is None and command.points is None:
        return [ev.ResultCleared(time, command.game)]
    if command.winner is None or command.points is None or not 1 <= command.points <= MAX_POINTS:
        raise SheetError(f"A result is a winner and from 1 to {MAX_POINTS} points.")
    return [
        *(_settle_call(sheet, time) if command.game == sheet.game_number else ()),
        ev.ResultSet(time, command.game, command.winner, command.points),
        ev.ReviewMarked(time, False, game=command.game),
    ]


def _in_the_evening(command: cmd.Evening, sheet: Sheet, time: float) -> list[ev.Event]:
    in_a_game = sheet.last_row is not None
    match command:
        case cmd.Pause():
            return [] if sheet.paused else [ev.Paused(time)]
        case cmd.Resume():
            stopped = sheet.ending is not None and sheet.ending.how == "stopped"
            return [ev.Resumed(time)] if sheet.paused or stopped else []
        case cmd.SwapSeats():
            seating = sheet.seating
            return [ev.Seated(time, _turned_round(seating) if seating and in_a_game else None)]
        case cmd.SwapColours():
            if in_a_game:
                raise SheetError("Colours are swapped between games. To swap names, edit them.")
            return [ev.ColoursSwapped(time)]
        case cmd.EndMatch():
            return _end_match(command, sheet, time)
        case _:
            assert_never(command)


def _turned_round(seating: ev.Seating) -> ev.Seating:
    seating = replace(seating, light_row="top" if seating.light_row == "bottom" else "bottom")
    return replace(seating, home="low" if seating.home == "high" else "high")


def _end_match(command: cmd.EndMatch, sheet: Sheet, time: float) -> list[ev.Event]:
    _check_not_over(sheet)
    if command.how != "stopped" and command.winner is None:
        raise SheetError(f"Say who wins by {command.how}.")
    events: list[ev.Event] = []
    if sheet.open_call:
        events.append(ev.CallClosed(time, sheet.open_call.id, "withdrawn"))
    if command.winner and sheet.last_row:
        # No record format has a forfeit: the game in hand goes with it, at the cube's value.
        points, note = sheet.game.points_for(Win.SINGLE), f"By {command.how}."
        events.append(ev.ResultSet(time, sheet.game_number, command.winner, points, note=note))
    return [*events, ev.MatchEnded(time, command.how, command.winner)]
