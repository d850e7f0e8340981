"""Innocent stories behind a foul in which the dice were not what, or whose, they seemed."""

from functools import partial
from itertools import product

from bgref.tracker.accounts import Step
from bgref.tracker.history import History
from bgref.tracker.oddness import dice_pay_for
from bgref.tracker.seats import player_at
from bgref.tracker.throws import Throw
from engine.plays import legal_plays, rolls_making
from engine.position import Position, Roll


def may_be_other_dice(history: History, before: Position, foul: Step, still: bool) -> bool:
    throw = history.throw
    if _has_no_sure_roll(throw, before, foul, still):
        return True
    return throw is not None and (
        _may_be_two_turns(before, foul, throw)
        or _fits_a_third_die(before, foul, throw.other_faces)
        or _fits_another_pair(history, before, foul)
        or _fits_the_roll_before_a_slide(history, throw, before, foul)
        or _swallows_a_play(history, throw, before)
        or _has_the_last_dice(history, throw, foul)
        or _were_the_opponents(history, throw, foul)
    )


def _has_no_sure_roll(throw: Throw | None, before: Position, foul: Step, still: bool) -> bool:
    """Such dice are easily lost from sight in the middle of a play, or given to the wrong turn."""
    if throw is None or throw.ill_matched or foul.guess:
        return True
    if throw.roll == foul.roll:
        return False
    if throw.roll is None or throw.glimpsed or not still:
        return True
    assert foul.player is not None
    return foul.after in legal_plays(before, foul.player, throw.roll)


def _swallows_a_play(history: History, throw: Throw, before: Position) -> bool:
    """Whether the foul takes in a finished play, or any move from before its dice were thrown."""
    earlier, spell = history.before_dice.best, history.before_dice.spell
    slid = spell and spell.throw and not spell.ended and throw.may_be_slid_from(spell.throw)
    finished = earlier.is_clean and not slid
    return history.has_no_new_turn and earlier.position != before and (throw.tumbled or finished)


def _has_the_last_dice(history: History, throw: Throw, foul: Step) -> bool:
    """Whether these may be the opponent's, which were slid after their play and left lying."""
    theirs = history.before_turn.best.last
    if throw.tumbled or theirs is None or theirs.roll is None or theirs.player is foul.player:
        return False
    if history.was_rolled_for:
        return False
    spells = (moment.spell for moment in history.before_dice.moments)
    slid = (spell.throw for spell in spells if spell and spell.throw and not spell.ended)
    return throw.roll == theirs.roll and any(map(throw.may_show_as, slid))


def _were_the_opponents(history: History, throw: Throw, foul: Step) -> bool:
    """Players who have their own dice pick up no others, so these may be an early roll."""
    own_dice = history.experience.surely_has_own_dice and not throw.split
    return own_dice and player_at(throw.picker, history.seating) not in (None, foul.player)


def _may_be_two_turns(before: Position, foul: Step, throw: Throw) -> bool:
    """Whether a die was of another roll, its fellow having landed where a like one lay.

    Which of the three faces were taken for the pair says nothing of which came first.
    """
    assert foul.player is not None and foul.roll is not None
    mover, other = foul.player, foul.player.opponent
    pairs = {foul.roll, throw.roll or foul.roll}
    mixed = {Roll(face, fellow) for face in throw.other_faces for pair in pairs for fellow in pair}
    orders = {*product(pairs, mixed), *product(mixed, pairs)}
    return any(
        foul.after in legal_plays(play, mover if play.closed_out(other) else other, second)
        for first, second in orders
        for play in legal_plays(before, mover, first)
    )


def _fits_a_third_die(before: Position, foul: Step, other_faces: frozenset[int]) -> bool:
    """It may be the mover's, whose fellow was never found, and these two an early roll."""
    assert foul.player is not None and foul.roll is not None
    pays = partial(dice_pay_for, before, foul.after, foul.player)
    mixed = (Roll(face, fellow) for face in other_faces for fellow in foul.roll)
    if any(map(pays, mixed)) and not pays(foul.roll):
        return True  # the play is half made
    rolls = rolls_making(before, foul.after, foul.player) if other_faces else ()
    return any(not other_faces.isdisjoint(roll) for roll in rolls)


def _fits_another_pair(history: History, before: Position, foul: Step) -> bool:
    """It may be the mover's roll, and these two the opponent's, which were left lying."""
    assert foul.player is not None and history.spell_with_dice is not None
    others = history.spell_with_dice.lay_beside
    rolls = rolls_making(before, foul.after, foul.player) if others else ()
    return any(other.may_show_as(Throw.showing(roll)) for other in others for roll in rolls)


def _fits_the_roll_before_a_slide(
    history: History, throw: Throw, before: Position, foul: Step
) -> bool:
    """Dice that were not thrown anew show another roll only if one was knocked over."""
    assert foul.player is not None
    earlier = history.before_dice.throw
    if earlier is None or throw.tumbled:
        return False
    rolls = rolls_making(before, foul.after, foul.player)
    if earlier.roll is None and history.has_no_new_turn:
        return any(earlier.dice[0].value in roll for roll in rolls)  # its fellow was not seen
    return not history.before_dice.has_moved and earlier.roll in rolls
