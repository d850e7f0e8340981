"""The review marks about the cube, and which marks leave a game's points in doubt."""

from bgref.sheet import Sheet
from bgref.sheet.games import SheetGame
from bgref.sheet.rows import Row
from bgref.tracker.scribe import RIVALLED
from bgref.tracker.verdict import DIE_INFERRED, DIE_OVERRULED
from engine.position import Player

NOT_OFFERED = "The cube changed sides, but the offer was not seen."
HANDED_OVER = "The cube changed sides and was turned, but it was not seen at which turn."
NOT_CARRIED = "The cube appeared on the board, but nobody was seen to put it there."
AFTER_A_GAP = "Frames were lost just before this double, and with them perhaps a turn."
BESIDE_DICE = "Dice lay on the board, so this double may have come after the roll."
MAYBE_ROLLED = "The last dice came from the doubler's side, so this may have been after the roll."
DOUBLER_UNSURE = "The game ended with a drop, but it is not sure who doubled."
NOT_TAKEN = "Play went on, but the cube was not seen to be taken."
UNCALLED = "The cube was offered after this turn; that looks illegal, but was not sure enough."
GONE = "The cube left its place and the board was set up anew, but the offer was not seen."
MAYBE_DOUBLED = "The game ended after this turn, perhaps with a double that was not seen."
CUBE_LOST = "The cube went out of sight about here, so a double may have been missed."
FOUND_ASIDE = "The cube was first seen beside a player here, so a double may have been missed."
NOT_TURNED = (
    "The cube was put on the board without the next value up, so it may only have been moved."
)
NOT_DROPPED = "The answer to the double was not seen."
PLAYED_ON = "The game was played on after the drop; those turns are not in it."
OPENED_AGAIN = "An earlier first play was taken back, so a game may have been given up by word."
PUT_BACK = "The cube was offered after this turn and put back, perhaps though it was taken."
MOVED_UNTURNED = "The cube was put beside a player here without being turned; no double is entered."
TURNED_UNSEEN = "From about here the cube showed the next value, so a double may have been missed."
FROM_ACROSS = "The cube was fetched from the opponent's side, so it may have been theirs."
LEFT_LYING = "The cube stayed on the board after a call, so the double may have been taken."

_MAYBE_MISSED = (
    CUBE_LOST,
    FOUND_ASIDE,
    UNCALLED,
    PUT_BACK,
    MOVED_UNTURNED,
    TURNED_UNSEEN,
    LEFT_LYING,
)
_MAYBE_NOT_MADE = (NOT_OFFERED, NOT_CARRIED, NOT_TAKEN, NOT_TURNED)


def is_surely_forbidden(doubler: Player, sheet: Sheet, turn_is_sure: bool) -> bool:
    """Whether what the objection to a double rests on is beyond doubt."""
    if sheet.game.crawford:
        return sheet.score_known and not any(map(is_disputed, sheet.games[:-1]))
    if sheet.game.cube.owner is doubler.opponent:
        return not _is_owner_in_doubt(sheet.games[-1])
    return turn_is_sure


def _is_owner_in_doubt(game: SheetGame) -> bool:
    notes = (row.turn.note for row in game.rows if row.review and row.turn)
    return any(note in _MAYBE_MISSED + _MAYBE_NOT_MADE for note in notes)


def is_disputed(game: SheetGame) -> bool:
    """Whether its points may be wrong, and with them which game is the Crawford game."""
    if game.ruling is not None:
        return game.review
    marked = [r.turn for r in game.rows if r.review and r.turn and r.turn.note != HANDED_OVER]
    if game.review or any(row.review and not _is_a_plain_win(row) for row in game.rows[-1:]):
        return True  # an end that was not seen whole may have been a drop, or no gammon
    gammon = (game.points or 0) > game.state.cube.value
    if gammon and any(row.review and not row.legal for row in game.rows):
        return True  # an unsure foul may have left a checker on the sheet that is not in play
    return any(
        turn.action != "play" or turn.note in (*_MAYBE_MISSED, MAYBE_DOUBLED, OPENED_AGAIN)
        for turn in marked
    )


def _is_a_plain_win(row: Row) -> bool:
    """Only the roll or the way of bearing off is in doubt, and no gammon was near."""
    winner = row.after.winner
    if winner is None or row.turn is None or row.after.off(winner.opponent) <= 1:
        return False
    return row.turn.note in (RIVALLED, DIE_INFERRED, DIE_OVERRULED)
