"""A die that the surface model misses, beside one that it finds."""

from dataclasses import replace

import pytest

from tests.vision.scenes import TOP, networks, scene, studio
from training.table.script import TableDie
from vision import motion
from vision.fellows import Fellows
from vision.finder import locate
from vision.reader import Reader

FIVE, TWO, THREE = (TableDie(x, 0.5, n, None, n) for x, n in ((0.1, 5), (0.25, 2), (0.4, 3)))


@pytest.fixture
def see():
    view = locate(networks(), studio().draw(scene()), None)
    fellows = Fellows(networks(), view)

    def see(*dice, moving=False, **changes):
        """The surface model misses every two."""
        frame = studio().draw(scene(dice=dice, **changes))
        reading = Reader(networks(), view, frame.shape).read(frame)
        seen = reading.observation
        seen = replace(seen, dice=tuple(die for die in seen.dice if die.value != 2))
        pieces = [piece for piece in reading.pieces if piece.pips.argmax() != 1]
        reading = replace(reading, observation=seen, pieces=pieces)
        glance = motion.thumbnail(frame, view.to_picture)
        return fellows.added_to(reading, frame, glance, moving).dice

    return see


def faces(dice):
    return [die.value for die in dice]


def test_it_is_found_though_never_surely_and_followed_until_it_goes(see):
    see()
    five, two = see(FIVE, TWO)
    assert (five.value, two.value) == (5, 2)
    assert max(two.chances) < 0.8 < max(five.chances)
    assert faces(see(TWO, moving=True)) == faces(see(TWO)) == [2]
    assert see() == ()


def test_what_lay_there_before_the_throw_is_no_fellow(see):
    see(TWO)
    assert faces(see(FIVE, TWO)) == [5]


def test_a_checker_that_has_moved_is_no_fellow(see):
    see()
    assert faces(see(FIVE, top=[TOP[1], TOP[0], *TOP[2:]])) == [5]


def test_it_is_forgotten_once_a_whole_roll_is_seen(see):
    see()
    see(FIVE, TWO)
    assert faces(see(FIVE, TWO, THREE)) == [5, 3]
