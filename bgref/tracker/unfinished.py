"""Whether what looks like a foul may be no finished play, which only the next roll can show."""

from operator import ge

from bgref.tracker.accounts import Step
from bgref.tracker.clearing import may_be_clearing, may_be_no_win
from bgref.tracker.evidence import shown
from bgref.tracker.history import History
from bgref.tracker.oddness import dice_pay_for
from bgref.tracker.seats import player_at
from engine.plays import legal_plays
from engine.position import Player, Position
from engine.resigning import settled_win


def awaits_the_next_roll(history: History, before: Position, foul: Step) -> bool:
    assert foul.player is not None
    throw = history.throw
    return (
        (throw is not None and throw.put_down)
        # A cocked die may be noticed only after the first move.
        or (throw is not None and throw.cocked and may_be_unfinished(before, foul))
        or _only_saves_the_gammon(before, foul)
        or may_be_clearing(history, before, foul)
        or may_be_no_win(history, foul)
        or _may_hold_a_checker(history, before, foul)
        or _may_be_sliding_the_dice(history, foul.player)
    )


def _only_saves_the_gammon(before: Position, foul: Step) -> bool:
    """A player who has lost the race takes one checker off, and gives up."""
    assert foul.player is not None and foul.roll is not None
    mover, after = foul.player, foul.after
    saved = (before.off(mover), after.off(mover)) == (0, 1) and _is_short(before, foul)
    return saved and settled_win(after, mover.opponent, mover.opponent) is not None


def _may_hold_a_checker(history: History, before: Position, foul: Step) -> bool:
    """Whether one has gone from sight, after the dice were taken from under the mover's hand."""
    assert foul.player is not None and foul.roll is not None
    mover, spell = foul.player, history.spell
    if spell is None or spell.throw is None or not spell.crowded:
        return False
    was, now = (shown(h.known).of(mover) for h in (history.before_turn, history))
    if sum(now) >= sum(was) or player_at(spell.throw.picker, history.seating) is mover:
        return False
    # Putting it down must make a legal play of what shows, unless more moves may be left.
    lying = tuple(map(min, now, foul.after.of(mover)))
    # A checker that seems borne off can make a die seem misread, so the roll as read counts too.
    rolls = {foul.roll, spell.throw.roll or foul.roll}
    sides = (play.of(mover) for roll in rolls for play in legal_plays(before, mover, roll))
    return any(roll.is_double for roll in rolls) or any(all(map(ge, side, lying)) for side in sides)


def _may_be_sliding_the_dice(history: History, mover: Player) -> bool:
    """Whoever takes shared dice passes for the opponent, if their own turn seemed to be over."""
    throw = history.throw
    if throw is None or not (history.experience.shared_dice and history.has_no_new_turn):
        return False
    return player_at(throw.picker, history.seating) is mover


def may_be_unfinished(before: Position, foul: Step) -> bool:
    """Whether a move is left to make, or a checker that seems borne off may be in the hand."""
    assert foul.player is not None
    return _is_short(before, foul) or foul.after.off(foul.player) > before.off(foul.player)


def _is_short(before: Position, foul: Step) -> bool:
    assert foul.player is not None and foul.roll is not None
    mover, after = foul.player, foul.after
    short = any(p.pips(mover) < after.pips(mover) for p in legal_plays(before, mover, foul.roll))
    return short and dice_pay_for(before, after, mover, foul.roll)
