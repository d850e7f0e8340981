"""What a turn that has been followed teaches about the table."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Kind, Step
from bgref.tracker.bridge import BRIDGED
from bgref.tracker.evidence import UNREAD, in_play, read
from bgref.tracker.history import History
from bgref.tracker.seats import player_at
from bgref.tracker.spells import Spell
from bgref.tracker.throws import Throw


def learn(history: History) -> None:
    """Takes the last spell for the best account's last turn."""
    earlier, step, spell = history.before_last, history.best.last, history.spell
    if step is None or spell is None:
        return
    if earlier.best.on_roll is None:  # only now is it certain that the set-up was finished
        basis = earlier.best.basis
        history.experience.learn_stacks(UNREAD, basis, earlier.known, basis)
        history.experience.opening_is_split = spell.throw is not None and spell.throw.split
    if spell.throw is not None:
        _learn_dice(history, step, spell.throw, spell.ended)
    if step.kind is Kind.PLAY:
        _learn_stacks(history, step, spell)


def _learn_stacks(history: History, step: Step, spell: Spell) -> None:
    """A foul that passes for a misread, or an arm that passes for bare points, teaches nothing."""
    close = (a for a in history.rivals if a.cost - history.best.cost < tuning.REVIEW_LEAD)
    if all(rival.is_clean for rival in close):
        earlier, reading = history.before_last, read(spell.view, history.seating)
        reading = in_play(reading, step.after)
        if not spell.still:
            reading = tuple(cell if cell and cell.shown else None for cell in reading)
        history.experience.learn_stacks(earlier.known, earlier.best.basis, reading, step.after)


def _learn_dice(history: History, step: Step, throw: Throw, ended: bool) -> None:
    experience = history.experience
    # Against a closed board the mover rolls again, and so takes even shared dice.
    if throw.picker and step.player and not step.after.closed_out(step.player.opponent):
        experience.dice_taken(player_at(throw.picker, history.seating) is not step.player)
    if throw.thrower and not throw.split:
        by_mover = player_at(throw.thrower, history.seating) is step.player
        experience.own_side += by_mover
        experience.other_side += not by_mover
    if throw.glimpsed:
        return
    experience.dice.thrown(throw)
    if step.kind is not Kind.PLAY or step.player is None or step.roll is None:
        return
    if step.guess == BRIDGED:
        return  # the dice may belong to another of the missed turns
    if step.roll != throw.roll and not (ended and throw.other_faces.isdisjoint(step.roll)):
        return  # the play may be half made, or a die was read right and taken for another
    moved = history.before_last.best.position.pips(step.player) - step.after.pips(step.player)
    rivals = (doubt.theirs[-1] for doubt in history.best.last_doubts if doubt.theirs)
    disputed = any(rival.kind is Kind.FOUL or rival.roll != step.roll for rival in rivals)
    if moved == sum(step.roll.dice) and not disputed:
        experience.dice.played(throw, step.roll)
