"""One die spins on its corner for seconds, and is sometimes caught sharp."""

from dataclasses import replace

import pytest

from bgref.tracker.dice_watch import DiceWatch
from bgref.tracker.hand_watch import HandWatch
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from training.table.stage import TUMBLE
from vision.observation import Die, Observation


def throw_a_spinner(table, player, dice, poses):
    """Each pose of the second die is a face that shows sharply, or 0 for a blur."""
    table.throw(player, dice, looking=0)
    timeline, began = table.stage.script.dice, table.stage.now
    *others, die = timeline.latest
    timeline.values[-1] = (*others, die._replace(spinning=True))
    for step, face in enumerate(poses):
        for part in range(2):  # a pose lasts for a reading, and the picture keeps moving
            pose = die._replace(value=face or 1, spinning=not face, x=die.x + part / 1000)
            timeline.set(began + (2 * step + part) * TUMBLE, (*others, pose))
    table.wait(2 * len(poses) * TUMBLE)
    timeline.set(table.stage.now, (*others, die))
    table.wait(1.6)


POSES = [[0] * 12, [0, 0, 0, 2, 0, 6, 1, 0, 0], [5, 0, 5, 0, 0, 0, 0, 0]]


@pytest.mark.parametrize("poses", POSES)
def test_a_foul_with_that_roll_is_called(poses):
    table = Table().opening(DARK)
    throw_a_spinner(table, LIGHT, 43, poses)
    table.move(LIGHT, "13/9 13/8")
    table.end_turn(LIGHT)
    assert [str(row.call.dice) for row in table.sheet.calls] == ["4-3"]


@pytest.mark.parametrize("poses", POSES)
def test_a_dance_goes_in_with_the_face_on_which_it_stopped(poses):
    table = Table(pos("bar 13x5 8x4 6x5", "13x5 6x2 5x2 4x2 3x2 2x2"))
    throw_a_spinner(table, LIGHT, 64, poses)
    table.end_turn(LIGHT)
    table.turn(DARK, 21, "13/10")
    assert table.record[0] == "light 6-4"


def test_two_dice_that_stop_side_by_side_are_no_spin():
    watch, sharp = DiceWatch(HandWatch()), lambda face: tuple(f == face for f in range(1, 7))
    for tenth in range(25):
        dice = (Die(x, 0.5, sharp(face), spinning=tenth < 6) for x, face in ((0.7, 6), (0.77, 1)))
        watch.see(Observation(tenth / 10, (), (), None, tuple(dice), moving=True))
    assert [str(lying.roll) for lying in watch.throws] == ["6-1"]


def test_a_blur_that_was_there_before_the_throw_ties_no_late_die_to_it():
    table = Table().opening(DARK)
    table.throw(LIGHT, 43, looking=0)
    late, shows_at = table.stage.script.dice.latest[1], table.stage.now + 3

    def lens(seen):
        others = [die for die in seen.dice if (die.x, die.y) != (late.x, late.y)]
        blur = Die(late.x, late.y, (1 / 6,) * 6, spinning=True)
        return replace(seen, dice=(*others, blur)) if seen.time < shows_at else seen

    table.lens = lens
    table.wait(5)
    table.move(LIGHT, "13/9 13/8")
    table.end_turn(LIGHT)
    assert table.calls == []
