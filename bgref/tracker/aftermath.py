"""One wrong entry must not make a foul of every play after it."""

from collections.abc import Iterator, Sequence
from operator import add, sub

from bgref.sheet.rows import Row
from bgref.tracker import tuning
from bgref.tracker.accounts import Step
from bgref.tracker.scribe import UNCALLED
from engine.faults import Fault
from engine.plays import legal_plays
from engine.position import BAR, Position


def follows_a_doubtful_entry(
    rows: Sequence[Row], foul: Step, before: Position, fault: Fault
) -> bool:
    guessed = any(row.turn is None and row.review for row in rows[-2:])
    recent = rows[-tuning.FOUL_MEMORY :]
    undone = any(not row.legal and _may_undo(row, foul, before) for row in recent)
    repeated = any(_repeats(row, foul, fault) for row in recent)
    return guessed or undone or repeated or any(map(_is_an_unsure_foul, rows[-1:]))


def _is_an_unsure_foul(row: Row) -> bool:
    return row.review and row.turn is not None and row.turn.note == UNCALLED


def _repeats(row: Row, foul: Step, fault: Fault) -> bool:
    """Another slip so soon is more likely a checker that the sheet has in the wrong place."""
    if row.turn is None or row.fault is None or row.turn.player is not foul.player:
        return False
    return _is_an_unsure_foul(row) or row.fault.reason == fault.reason


def _may_undo(row: Row, foul: Step, before: Position) -> bool:
    """Whether the foul may be only the camera taking back what it saw in that earlier one."""
    changes = zip(_changes(row.before, row.after), _changes(before, foul.after), strict=True)
    reversed_ = any(earlier * later < 0 for earlier, later in changes)
    # After one that was sure enough to call, it is no surprise that the same checker moves on.
    return reversed_ and (_is_an_unsure_foul(row) or _both_may_be_legal(row, foul, before))


def _both_may_be_legal(row: Row, foul: Step, before: Position) -> bool:
    assert foul.player is not None and foul.roll is not None
    if row.turn is None or row.turn.dice is None:
        return True
    for play in legal_plays(row.before, row.turn.player, row.turn.dice):
        counts = tuple(map(add, before.light + before.dark, _changes(row.after, play)))
        start = Position(counts[:BAR], counts[BAR:])
        if min(counts) >= 0 and foul.after in legal_plays(start, foul.player, foul.roll):
            return True
    return False


def _changes(before: Position, after: Position) -> Iterator[int]:
    return map(sub, after.light + after.dark, before.light + before.dark)
