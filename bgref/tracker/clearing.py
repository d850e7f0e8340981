"""Whether what looks like a foul may be the first moves of setting the board up anew."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Step
from bgref.tracker.evidence import Change, Reading, read
from bgref.tracker.history import History
from bgref.tracker.throws import MOST_MOVES
from engine.plays import legal_plays
from engine.position import OPENING, Player, Position


def may_be_clearing(history: History, before: Position, foul: Step) -> bool:
    """A concession is only a word, and the dice may be picked up after the first checkers."""
    assert foul.player is not None and foul.roll is not None and history.spell is not None
    mover, after, in_view = foul.player, foul.after, read(history.spell.view, history.seating)
    # Nobody concedes an open game, and with own dice no double is dropped while a roll lies.
    outcomes = (before, *legal_plays(before, mover, foul.roll))
    if history.experience.surely_has_own_dice and all(map(_is_open, outcomes)):
        return False
    if after.pips(mover) > before.pips(mover) and is_on_the_way_back(before, after, in_view):
        return True
    slips = {*foul.roll, sum(foul.roll)}  # pips too many that the dice account for
    plays = [
        play
        for play in legal_plays(before, mover, foul.roll)
        if is_on_the_way_back(play, after, in_view)
        and play.pips(mover) - after.pips(mover) not in slips
    ]
    earlier, trust = history.before_last, history.experience.trust
    if before in plays or earlier.best.position in plays:
        return True  # a dance leaves nothing to be seen at a pause, and a slide forgets the pauses
    pauses = (read(view, history.seating) for view in history.spell.calm_views if plays)
    fits = (Change(earlier.known, pause, trust).fit(earlier.best.basis) for pause in pauses)
    return any(fit.of(play) < tuning.PLAY_SEEN for fit in fits for play in plays)


def may_be_no_win(history: History, foul: Step) -> bool:
    """Last checkers go to the tray when a close race is given up, or are held while dice lie."""
    throw = history.throw
    if foul.after.winner is None:
        return False
    return is_a_close_win(foul.after) or throw is None or throw.picker is None


def is_a_close_win(position: Position) -> bool:
    """The loser could have been off with one more roll."""
    winner = position.winner
    return winner is not None and sum(position.of(winner.opponent)) <= MOST_MOVES


def _is_open(position: Position) -> bool:
    fewer, more = sorted(map(position.pips, Player))
    decided = any(position.off(player) or position.closed_out(player) for player in Player)
    return position.has_contact and not decided and fewer > tuning.OPEN_GAME * more


def is_on_the_way_back(start: Position, now: Position, in_view: Reading) -> bool:
    """Whether each stack may have stayed, or has come nearer to its count at the opening."""
    counts = (position.light + position.dark for position in (start, now, OPENING))
    return all(
        min(was, goal) <= count <= max(was, goal) or cell.may_be(was, index)
        for index, (cell, was, count, goal) in enumerate(zip(in_view, *counts, strict=True))
        if cell
    )
