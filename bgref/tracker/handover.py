"""Signs that a turn is over, though its dice still lie on the board."""

from operator import gt

from bgref.tracker.board_watch import BLIND, View
from bgref.tracker.cube_watch import Rest
from bgref.tracker.evidence import read, shown, updated
from bgref.tracker.history import History
from bgref.tracker.seats import player_at
from bgref.tracker.spells import EarlyRoll, Spell, SpellWatch
from bgref.tracker.throws import Throw
from bgref.tracker.turns import Turns
from bgref.tracker.unfinished import may_be_unfinished
from bgref.tracker.verdict import next_mover
from engine.plays import legal_plays
from engine.position import BAR, Player


def has_replied(history: History, then: View, now: View) -> bool:
    """Whether the player not on roll has moved or borne off a checker, or lifted a blot."""
    return _has_replied_to(next_mover(history.best), history, then, now)


def was_left_behind(history: History, throw: Throw | None, then: View, now: View) -> bool:
    """Dice that were slid may belong to a play that has been entered already."""
    last, spell = history.best.last, history.spell_with_dice
    if not (throw and last and spell and last.roll == throw.roll and _was_slid(throw, spell)):
        return has_replied(history, then, now)
    played_again = spell.ended and history.shows_change(Spell(None, then))
    mover = next_mover(history.best) if played_again else last.player
    return _has_replied_to(mover, history, then, now)


def _has_replied_to(mover: Player | None, history: History, then: View, now: View) -> bool:
    if mover is None:
        return False
    readings = (updated(history.known, read(view, history.seating)) for view in (then, now))
    before, after = map(shown, readings)
    was, has = before.of(mover.opponent), after.of(mover.opponent)
    hit = after.count(mover, BAR) > before.count(mover, BAR)
    # Where nothing can be hit, a checker that goes to the bar has been borne off.
    end = BAR if history.best.position.has_contact else BAR - 1
    return hit or sum(has[:end]) < sum(was[:end]) or any(map(gt, has[: BAR - 1], was))


def early_roll(turns: Turns | None, watch: SpellWatch, then: View, throw: Throw) -> EarlyRoll:
    now = watch.board.believed
    if turns is None or throw.roll is None or has_replied(turns.history, then, now):
        return EarlyRoll.PLAYED
    position, mover = turns.at_a_glance(now), next_mover(turns.best)
    if mover is None:  # in the first turn
        both = all(position.of(player) != turns.best.position.of(player) for player in Player)
        return EarlyRoll.PLAYED if both else EarlyRoll.TAKEN_BACK
    finished = turns.looks_legal(watch.throw, now)
    if mover is not turns.best.on_roll and not finished:
        return EarlyRoll.PLAYED  # the dice that lie may be those of a player who is shut out
    sides = watch.throw.thrower if watch.throw else None, throw.thrower or throw.picker
    owners = [player_at(side, turns.history.seating) for side in sides]
    no_roll = not finished or owners == [mover.opponent, mover]
    if position != turns.best.position and no_roll and turns.looks_legal(throw, now):
        return EarlyRoll.PLAYED  # or no roll at all
    if position not in legal_plays(position, mover.opponent, throw.roll):
        return EarlyRoll.TAKEN_BACK
    return EarlyRoll.DANCED if finished else EarlyRoll.WAITING


def was_played_against(doubler: Player | None, spell: Spell, turns: Turns) -> bool:
    """Whether the dice that lie at a double are those of a turn that is over."""
    history, throw = turns.weigh(spell, bridging=False), spell.throw
    assert throw is not None
    if not turns.goes_further(history):
        step = history.best.last
        changed = step != turns.best.last
        if changed and history.best.is_clean:
            return True  # whoever doubles, the play that was entered must not be left to stand
        # A play may also take the place of a dance that was only supposed.
        theirs = changed or _was_slid(throw, turns.history.spell_with_dice)
        return theirs and step is not None and step.player is not doubler
    if doubler is None or doubler is not next_mover(turns.best):
        return True
    # A player who is shut out has no need of the dice, or may roll all the same.
    if any(best.position.closed_out(doubler.opponent) for best in (turns.best, history.best)):
        return True
    if history.best.position == turns.best.position:
        return False  # they would go in as the doubler's dance, whoever put them there
    thrower = player_at(throw.thrower, history.seating)
    # It may wrongly have been thought to be the doubler's turn.
    return thrower is doubler.opponent or has_replied(turns.history, BLIND, spell.view)


def is_sure_whose_turn(turns: Turns, watch: SpellWatch) -> bool:
    """And whether they have rolled: dice may be laid down for a think."""
    laid_down = any(lying.is_pair and lying.may_be_put_down for lying in watch.dice.throws[:1])
    throw = watch.throw
    # Nothing shows that these were thrown, or by whom.
    laid_down |= bool(throw and throw.roll and not (throw.tumbled or throw.thrower))
    unseen = watch.gap or watch.is_overtaken or laid_down
    return not unseen and turns.is_sure_whose_turn(watch.may_have_missed_a_throw)


def is_the_roll_of(mover: Player | None, throw: Throw, turns: Turns) -> bool:
    """One die alone may be a logo. Two may have been put down for a think, or thrown early."""
    thrower = player_at(throw.thrower, turns.history.seating)
    return throw.roll is not None and not throw.put_down and thrower in (None, mover)


def is_interrupted(doubler: Player | None, spell: Spell, turns: Turns) -> bool:
    """Whether the double comes in the middle of the opponent's play.

    With own dice any play goes on until they are picked up; with shared dice, half a play does.
    """
    if spell.throw is None or doubler is None:
        return False
    best = turns.weigh(spell, bridging=False).best
    if best.last is None or best.offender is not doubler.opponent:
        return False
    own_dice = turns.history.experience.shared_dice is False
    return own_dice or may_be_unfinished(turns.before_last_step(best), best.last)


def answers_the_opening_play(cube: Rest, spell: Spell, turns: Turns) -> bool:
    """Whether the cube has left the middle since a first play, whose dice still lie.

    After the Crawford game the trailer usually doubles then.
    """
    if spell.throw is None or cube.place == "centre" or cube.since < spell.throw.landed:
        return False
    return turns.goes_further(turns.weigh(spell, bridging=False))


def _was_slid(throw: Throw, last: Spell | None) -> bool:
    if last is None or last.throw is None or throw.tumbled:
        return False
    # A die may be knocked over, or read otherwise in its new place.
    same = throw.roll == last.throw.roll or throw.lies_as(last.throw)
    return same or (not last.ended and throw.may_be_slid_from(last.throw))
