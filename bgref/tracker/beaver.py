"""A take and a beaver leave the cube on the same side, so only its face tells them apart."""

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.cube_watch import Rest
from bgref.tracker.pen import Pen
from engine.actions import CubeWord
from engine.game import Game
from engine.position import Player

MAYBE_BEAVER = "The cube's face was not read surely, so this may have been a beaver."
NO_BEAVERS = "The cube shows the value of a beaver, which the rules in force do not allow."
BY_ITS_FACE = "Only the cube's face tells of this, and it may have been misread."


def _may_beaver(game: Game, player: Player) -> bool:
    return game.cube_objection(player, CubeWord.BEAVER) is None


def enter_take(rest: Rest, pen: Pen) -> None:
    """The cube has come to rest beside the player who was doubled."""
    game = pen.sheet.game
    taker = game.to_act
    assert taker is not None
    taken, beavered = 2 * game.cube.value, 4 * game.cube.value
    if not _may_beaver(game, taker):
        pen.enter(taker, "take", NO_BEAVERS * rest.surely_shows(beavered))
        return
    is_beaver = rest.chance_of(beavered) > tuning.BEAVER_ODDS * rest.chance_of(taken)
    action: ev.Action = "beaver" if is_beaver else "take"
    face, other_face = (beavered, taken) if is_beaver else (taken, beavered)
    if rest.surely_shows(face):
        pen.enter(taker, action)
        return
    turn = pen.enter(taker, action, BY_ITS_FACE if is_beaver else MAYBE_BEAVER)
    if not rest.shows(face) or rest.chance_of(other_face) > tuning.CUBE_FACE_RIVAL:
        _ask(ev.Turn(turn, taker, action), pen)


def who_may_turn_again(sheet: Sheet) -> Player | None:
    """A taker may yet beaver, and a beaver may be answered with a raccoon."""
    game, row = sheet.game, sheet.last_row
    if game.to_act and game.cube_objection(game.to_act, CubeWord.RACCOON) is None:
        return game.to_act
    if row and row.turn and row.turn.action == "take" and _may_beaver(row.state, row.turn.player):
        return row.turn.player
    return None


def enter_another_turning(rest: Rest, pen: Pen) -> None:
    """The cube shows twice the value that the sheet has."""
    player, row = who_may_turn_again(pen.sheet), pen.sheet.last_row
    if player is None or row is None or row.turn is None:
        return
    doubt = "" if rest.is_certain else BY_ITS_FACE
    if row.turn.action == "take":
        # The face settles whether it was a beaver, and no other doubt about the answer.
        if row.turn.review and row.turn.note != MAYBE_BEAVER:
            doubt = row.turn.note or BY_ITS_FACE
        pen.replace(ev.Turn(row.id, player, "beaver", review=bool(doubt), note=doubt))
    else:
        pen.enter(player, "raccoon", doubt)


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
