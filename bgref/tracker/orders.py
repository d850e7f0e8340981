"""What a button or the console asks of the referee, in the light of what lies on the board."""

from dataclasses import replace

from bgref.errors import SheetError
from bgref.sheet import commands as cmd
from bgref.sheet.clerk import events_for
from bgref.sheet.doubles import has_just_doubled, was_wrongly_called
from bgref.tracker.asking import ask_if_allowed
from bgref.tracker.cube import AFTER_THE_ROLL
from bgref.tracker.cube_marks import UNCALLED, is_surely_forbidden
from bgref.tracker.games import mark_last_turn, pass_closed_out
from bgref.tracker.handover import is_interrupted, is_sure_whose_turn
from bgref.tracker.pen import Pen
from bgref.tracker.turns import Turns
from bgref.tracker.umpire import Umpire
from engine.actions import CubeWord
from engine.position import Player


def obey(command: cmd.TableAction, umpire: Umpire, pen: Pen) -> None:
    """Whatever the board has no bearing on is left to the clerk."""
    game, watch = umpire.game, umpire.watch
    turns, call = game.turns, pen.sheet.open_call
    about_a_play = call is not None and call.kind == "illegal-play"
    match command:
        case cmd.EndTurn(player=player):
            if turns is None:
                raise SheetError("The camera has not seen a game begin.")
            if watch.throw is not None and player in (None, game.mover):
                spell = replace(watch.cut_short(), passed_on=True)
                if watch.hands.possible:
                    spell = replace(spell, still=False, cut_in=True)
                umpire.spell_ended(spell, pen)
            return
        case cmd.LetItStand() if turns is not None and about_a_play:
            if turns.best.position.flaw:
                raise SheetError("Both colours are on one point: put that right first.")
            turns.settle(pen)
            if pen.sheet.open_call is not call:
                game.leave_if_over(pen)
                return
        case cmd.DismissCall() if turns is not None and about_a_play:
            pen.close_call("illegal-play", "withdrawn")
            turns.acquit(pen)
            game.leave_if_over(pen)
            return
        case cmd.DismissCall() if turns is not None and call and call.kind == "illegal-cube":
            umpire.cube.call_dismissed(call.player, pen)
            return
        case cmd.CubeAction("double", Player() as player) if _is_repeated(player, turns, pen):
            return
        case cmd.CubeAction("double", player) if turns is not None:
            if not _makes_way_for_a_double(player, umpire, turns, pen):
                return
        case cmd.AcceptConcession() if turns is not None and pen.sheet.offer is not None:
            offer = pen.sheet.offer
            events_for(command, pen.sheet, pen.time)  # a refusal must not cut the turn short
            turns.wind_up(watch.cut_short(), pen)
            if pen.sheet.playing and pen.sheet.offer is None:
                pen.write(offer)
    pen.write(*events_for(command, pen.sheet, pen.time))
    if not isinstance(command, cmd.Replay):
        game.catch_up(pen.sheet)


def _is_repeated(player: Player, turns: Turns | None, pen: Pen) -> bool:
    """Once the board is set up again, a drop is past, though no new play is on the sheet yet."""
    new_game = turns is not None and pen.sheet.last_row is None
    return not new_game and has_just_doubled(player, pen.sheet)


def _makes_way_for_a_double(player: Player | None, umpire: Umpire, turns: Turns, pen: Pen) -> bool:
    """Gives whether the clerk is to deal with it; otherwise all has been said about it."""
    game, watch = umpire.game, umpire.watch
    if is_interrupted(player or (game.mover and game.mover.opponent), watch.so_far(), turns):
        raise SheetError("The last play does not look finished; end that turn first.")
    sure = is_sure_whose_turn(turns, watch)
    rolled = umpire.doubling.end_turn_for_a_double(player, turns, pen)
    doubler = player or game.mover
    if doubler is None:
        return True
    shut_out = pen.sheet.position.closed_out(doubler.opponent)
    if shut_out and rolled is not doubler and pen.sheet.game.on_roll is doubler.opponent:
        pass_closed_out(pen)
    objection = pen.sheet.game.cube_objection(doubler, CubeWord.DOUBLE)
    if objection and (player is None or pen.sheet.open_call):
        return True
    objection = objection or (AFTER_THE_ROLL if rolled is doubler else None)
    if objection is None or was_wrongly_called(doubler, pen.sheet):
        return True
    if is_surely_forbidden(doubler, pen.sheet, sure):
        pen.call("illegal-cube", doubler, objection)
    else:
        mark_last_turn(UNCALLED, pen)
        ask_if_allowed(doubler, objection, pen)
    return False
