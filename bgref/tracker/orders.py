"""What a button or the console asks of the referee, in the light of what lies on the board."""

from dataclasses import replace

from bgref.errors import SheetError
from bgref.sheet import commands as cmd
from bgref.sheet.clerk import events_for
from bgref.tracker.cube import AFTER_THE_ROLL
from bgref.tracker.games import pass_closed_out
from bgref.tracker.handover import is_interrupted
from bgref.tracker.pen import Pen
from bgref.tracker.umpire import Umpire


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
                umpire.spell_ended(replace(watch.cut_short(), passed_on=True), pen)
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
        case cmd.CubeAction(action="double", player=player) if turns is not None:
            next_to_roll = game.mover and game.mover.opponent
            if is_interrupted(player or next_to_roll, watch.so_far(), turns):
                raise SheetError("The last play does not look finished; end that turn first.")
            rolled = umpire.end_turn_for_a_double(player, turns, pen)
            if rolled is not None and player in (None, rolled):
                pen.call("illegal-cube", rolled, AFTER_THE_ROLL)
                return
            state, doubler = pen.sheet.game, player or game.mover
            shut_out = doubler is not None and state.position.closed_out(doubler.opponent)
            if shut_out and state.on_roll not in (None, doubler):
                pass_closed_out(pen)
        case cmd.AcceptConcession() if turns is not None and pen.sheet.offer is not None:
            offer = pen.sheet.offer
            events_for(command, pen.sheet, pen.time)  # a refusal must not cut the turn short
            turns.wind_up(watch.cut_short(), pen)
            if pen.sheet.playing and pen.sheet.offer is None:
                pen.write(offer)
    pen.write(*events_for(command, pen.sheet, pen.time))
    if not isinstance(command, cmd.Replay):
        game.catch_up(pen.sheet)
