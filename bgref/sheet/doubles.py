"""What the sheet tells of a double that the rules object to."""

from bgref.sheet.sheet import Sheet
from engine.actions import CubeWord
from engine.position import Player

ALLOWED = "The players allowed this double, so a turn or the score before it may be wrong."


def has_just_doubled(player: Player, sheet: Sheet) -> bool:
    """With a button and a cube, one double is made twice, and may be taken in between."""
    game, row = sheet.game, sheet.last_row
    if game.offer is CubeWord.DOUBLE:
        return game.to_act is player.opponent
    turn = row.turn if row else None
    return turn is not None and turn.action == "take" and turn.player is player.opponent


def was_wrongly_called(player: Player, sheet: Sheet) -> bool:
    """Whether a call against their double has been dismissed, and nobody has played since."""
    if not sheet.calls or sheet.last_row is None:
        return False
    last = sheet.calls[-1]
    dismissed = last.outcome == "withdrawn" and last.after == sheet.last_row.id
    return dismissed and last.call.kind == "illegal-cube" and last.call.player is player
