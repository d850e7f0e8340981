"""What was played, when a person says that a play which looked illegal was legal."""

from bgref.tracker.accounts import Kind, Step
from bgref.tracker.history import History
from engine.faults import checkers_apart
from engine.plays import legal_plays, rolls_making
from engine.position import Position


def legal_reading(history: History, before: Position) -> Step:
    """In place of the best account's last step: the likeliest that any account has."""
    best = history.best
    doubts = (best.doubt_from(rival) for rival in history.rivals)
    legal = [
        doubt
        for doubt in (*best.last_doubts, *filter(None, doubts))
        if doubt.ours == best.steps[-1:] and len(doubt.theirs) == 1
        if doubt.theirs[0].kind is Kind.PLAY and doubt.theirs[0].player is best.offender
    ]
    if legal:
        return min(legal, key=lambda doubt: doubt.lead).theirs[0]
    return _nearest(best.steps[-1], before)


def _nearest(foul: Step, before: Position) -> Step:
    assert foul.player is not None and foul.roll is not None
    faces, rolls = set(foul.roll), rolls_making(before, foul.after, foul.player)
    roll = max(rolls, key=lambda roll: len(faces & set(roll)), default=foul.roll)
    plays = legal_plays(before, foul.player, roll)
    return Step(foul.player, roll, min(plays, key=lambda play: checkers_apart(play, foul.after)))
