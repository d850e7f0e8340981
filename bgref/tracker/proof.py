"""Whether the pixels alone rule out every legal play, however the model counts the other stacks."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Step
from bgref.tracker.cells import Cell, other_colour
from bgref.tracker.evidence import looks_hold
from bgref.tracker.history import History
from engine.plays import legal_plays
from engine.position import BAR, Position


def is_proved_by_pixels(history: History, before: Position, foul: Step) -> bool:
    assert foul.player is not None and foul.roll is not None
    throw, start = history.throw, history.before_turn
    if throw is None or throw.roll != foul.roll or not looks_hold(start.known, history.known):
        return False
    had, has = before.light + before.dark, foul.after.light + foul.after.dark
    if any(map(_may_have_been_right, start.known, history.known, had)):
        return False
    readings = zip(start.before_turn.known, start.known, history.known, strict=True)
    weights = [
        _weight(older, old, now, had[i]) if now and now.shown == has[i] else 0
        for i, (older, old, now) in enumerate(readings)
    ]

    def against(play: Position) -> int:
        counts = play.light + play.dark
        return sum(
            weights[i]
            for i, cell in enumerate(history.known)
            if cell and not cell.may_be(counts[i], i)
            # A recount says nothing of colours.
            if i % BAR == BAR - 1 or _height(counts, i) != _height(has, i)
        )

    return min(map(against, legal_plays(before, foul.player, foul.roll))) >= tuning.PROOF


def _may_have_been_right(old: Cell | None, now: Cell | None, had: int) -> bool:
    """A stack that showed more than the record had, and has been touched, may have been played."""
    return old is not None and old.shown > had and not (now and now.looks_as(old))


def _weight(older: Cell | None, old: Cell | None, now: Cell, had: int) -> int:
    """Of a stack as it read before the opponent's turn, before this one, and now."""
    if old is None or not now.looks_as(old) or old.shown != had:
        return int(now.ends_there)
    # A checker that came early, in the opponent's turn, may have been missed then.
    return tuning.PROOF * (old.ends_there or (older is not None and old.looks_as(older)))


def _height(counts: tuple[int, ...], index: int) -> int:
    return counts[index] + counts[other_colour(index)]
