"""What the sheet tells of a double that the rules object to."""

from bgref.sheet.sheet import Sheet
from engine.actions import CubeWord
from engine.position import Player

ANSWERS = ("take", "drop", "beaver")
ALLOWED = "The players allowed this double, so a turn or the score before it may be wrong."


def has_just_doubled(player: Player, sheet: Sheet) -> bool:
    """With a button and a cube, one double is made twice, and may be answered in between."""
    if sheet.game.offer is CubeWord.DOUBLE:
        return sheet.game.to_act is player.opponent
    turn = next((game.rows[-1].turn for game in reversed(sheet.games) if game.rows), None)
    return turn is not None and turn.action in ANSWERS and turn.player is player.opponent


def was_wrongly_called(player: Player, sheet: Sheet) -> bool:
    """Whether a call against their double has been dismissed, and nobody has played since."""
    if not sheet.calls or sheet.last_row is None:
        return False
    last = sheet.calls[-1]
    dismissed = last.outcome == "withdrawn" and last.after == sheet.last_row.id
    return dismissed and last.call.kind == "illegal-cube" and last.call.player is player
