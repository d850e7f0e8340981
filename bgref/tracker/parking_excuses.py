"""Innocent stories behind a foul in which a checker was, or was not, borne off onto the board."""

from math import inf

from bgref.tracker.accounts import Step
from bgref.tracker.evidence import shown
from bgref.tracker.history import History
from bgref.tracker.parking import may_bear_off, parking_in
from engine.plays import legal_plays
from engine.position import BAR, Player, Position


def may_come_of_parking(history: History, before: Position, foul: Step) -> bool:
    return (
        _parks_in_contact(history, before)
        or _moves_the_parked(history, before, foul)
        or _opponent_parks_on_the_bar(before, foul)
    )


def _parks_in_contact(history: History, before: Position) -> bool:
    """What is taken for a borne-off checker may be one that was hit unnoticed, and has entered."""
    contact = before.has_contact or history.before_turn.before_turn.best.position.has_contact
    return contact and any(more > 0 for _, more in _changes_where_parked(history, before))


def _moves_the_parked(history: History, before: Position, foul: Step) -> bool:
    """What was taken for a borne-off checker has left its place, so it may be in play."""
    owners = (owner for owner, more in _changes_where_parked(history, before) if more < 0)
    return any(p is foul.player or foul.after.of(p) != before.of(p) for p in owners)


def _opponent_parks_on_the_bar(before: Position, foul: Step) -> bool:
    """A checker that is there after a legal play, unhit, may have been borne off in reply."""
    assert foul.player is not None and foul.roll is not None
    mover, other = foul.player, foul.player.opponent
    plays = legal_plays(before, mover, foul.roll)
    barred = [play.count(other, BAR) for play in plays if play.of(mover) == foul.after.of(mover)]
    return may_bear_off(before, other) and max(barred, default=inf) < foul.after.count(other, BAR)


def _changes_where_parked(history: History, before: Position) -> list[tuple[Player, int]]:
    """How many more checkers show than before the turn, in each place that only parked ones can."""
    earlier, now = shown(history.before_turn.known), shown(history.known)
    was, has = earlier.light + earlier.dark, now.light + now.dark
    behind = parking_in(before).behind
    return [(Player.LIGHT if i < BAR else Player.DARK, has[i] - was[i]) for i in behind]
