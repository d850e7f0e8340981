"""A take and a beaver leave the cube on the same side, so only its face tells them apart."""

from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.cube_watch import Rest
from bgref.tracker.pen import Pen
from engine.actions import CubeWord
from engine.game import Game
from engine.position import Player

MAYBE_BEAVER = "The cube's face was not read surely, so this may have been a beaver."
BY_ITS_FACE = "Only the cube's face tells of this, and it may have been misread."


def may_beaver(game: Game, player: Player) -> bool:
    return game.cube_objection(player, CubeWord.BEAVER) is None


def enter_take(rest: Rest, pen: Pen) -> None:
    """The cube has come to rest beside the player who was doubled."""
    game = pen.sheet.game
    taker = game.to_act
    assert taker is not None
    if not may_beaver(game, taker):
        pen.enter(taker, "take")
        return
    taken, beavered = 2 * game.cube.value, 4 * game.cube.value
    is_beaver = rest.chance_of(beavered) > tuning.BEAVER_ODDS * rest.chance_of(taken)
    action: ev.Action = "beaver" if is_beaver else "take"
    face, other_face = (beavered, taken) if is_beaver else (taken, beavered)
    if rest.surely_shows(face):
        pen.enter(taker, action)
        return
    turn = pen.enter(taker, action, BY_ITS_FACE if is_beaver else MAYBE_BEAVER)
    if rest.face != face or rest.chance_of(other_face) > tuning.CUBE_FACE_RIVAL:
        _ask(ev.Turn(turn, taker, action), pen)


def _ask(entered: ev.Turn, pen: Pen) -> None:
    """The answer doubles or halves the game's points."""
    other = ev.Turn(entered.id, entered.player, "take" if entered.action == "beaver" else "beaver")
    choices = (
        ev.Choice(entered.action),
        ev.Choice(other.action, (ev.TurnReplaced(pen.time, other),)),
    )
    text = f"Did {pen.sheet.terms.name(entered.player)} {entered.action} or {other.action}?"
    question = ev.Question(pen.sheet.next_id, text, choices, turn=entered.id)
    pen.write(ev.QuestionAsked(pen.time, question))
