"""Whether a foul is sure enough to be called. Being the likeliest account is not enough."""

from operator import lt

from bgref.tracker import tuning
from bgref.tracker.accounts import Kind, Step
from bgref.tracker.board_watch import Stillness
from bgref.tracker.evidence import UNREAD, looks_hold, shown
from bgref.tracker.excuses import has_an_excuse
from bgref.tracker.history import History
from bgref.tracker.margins import leads_by_enough
from bgref.tracker.oddness import is_a_usual_slip
from bgref.tracker.proof import is_proved_by_pixels
from engine.plays import rolls_making
from engine.position import Position


def is_beyond_doubt(history: History, before: Position, stillness: Stillness) -> bool:
    """Of the best account's last step, which must beat every account that has no such foul."""
    foul = history.best.last
    if foul is None or foul.kind is not Kind.FOUL or foul.oddness >= tuning.CALL_ODDNESS:
        return False
    # Where the camera reads badly, some stack is always at odds with the foul.
    poor = history.experience.is_poor
    proved = poor and not foul.oddness and is_proved_by_pixels(history, before, foul)
    poor &= not proved
    if foul.misfit >= tuning.CALL_MISFIT and not proved:
        return False
    if history.before_last.best.on_roll is None and history.before_last.known == UNREAD:
        return False  # the set-up was in doubt, and what looks like a foul may have been part of it
    if poor and not _is_plain_to_see(history, before, foul):
        return False
    if foul.oddness >= tuning.FOUL_FAR and stillness is not Stillness.WHOLE:
        return False  # the edge of a hand passes for a checker far more often than players do that
    if foul.oddness and not looks_hold(history.before_turn.known, history.known):
        return False  # a bump or a new light can bring several misreads at once
    if has_an_excuse(history, before, foul, stillness, poor):
        return False
    throw = history.throw
    shaky = history.experience.dice.is_poor or bool(throw and throw.glimpsed)
    assert foul.player is not None and foul.roll is not None
    usual = is_a_usual_slip(before, foul.after, foul.player, foul.roll)
    if (shaky or not usual) and _rests_on_one_face(before, foul):
        return False
    return leads_by_enough(history, foul, stillness is Stillness.WHOLE, shaky)


def _is_plain_to_see(history: History, before: Position, foul: Step) -> bool:
    """Whether, in the same light, each reading has changed as the foul says, or has come right.

    A checker too many that goes may have been the mover's, if one of theirs did not show.
    """
    assert foul.player is not None
    earlier = history.before_turn.known
    was, now = before.light + before.dark, foul.after.light + foul.after.dark
    unseen = any(map(lt, shown(earlier).of(foul.player), before.of(foul.player)))
    return looks_hold(earlier, history.known) and all(
        new.shown - old.shown == now[i] - was[i]
        or (new.may_be(now[i], i) and not (unseen and old.shown > was[i]))
        for i, (old, new) in enumerate(zip(earlier, history.known, strict=True))
        if old and new
    )


def _rests_on_one_face(before: Position, foul: Step) -> bool:
    """A double does: dice whose far side shines through are both misread in the same way."""
    assert foul.player is not None and foul.roll is not None
    return any(
        not set(roll).isdisjoint(foul.roll) or (roll.is_double and foul.roll.is_double)
        for roll in rolls_making(before, foul.after, foul.player)
    )
