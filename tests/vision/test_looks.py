"""A stack keeps its look until something comes or goes, even where its count stays the same."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.vision.scenes import TOP, networks, scene, studio
from training.table.script import Arm
from vision.eye import Eye
from vision.finder import find_board
from vision.flat import FLAT_SIZE_PX
from vision.looks import Looks
from vision.observation import Count, Stack
from vision.pixels import column_window
from vision.reader import Reader

TALL, SHORT = TOP.index(5), TOP.index(-3)
BLANK = np.full((*FLAT_SIZE_PX[::-1], 3), 120, np.uint8)


def looks_after(*pictures):
    """Of the 24 points, once each picture has stood still."""
    eye, looks = Eye(), []
    for number, picture in enumerate(pictures):
        seen = [eye.see(picture, 2 * number + tenth / 10) for tenth in range(20)][-1]
        looks.append([stack and stack.look for stack in (*seen.top, *seen.bottom)])
    return looks


def changed(before, after):
    return [place for place, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]


def test_a_checker_laid_squarely_on_another_changes_the_look_of_that_stack_alone():
    plain = scene()
    piles = list(plain.checkers.piles)
    piles[TALL] = piles[TALL]._replace(light=6, light_hidden=1)
    piled = plain._replace(checkers=plain.checkers._replace(piles=tuple(piles)))
    assert changed(*looks_after(studio().draw(plain), studio().draw(piled))) == [TALL]


@pytest.mark.parametrize("gain", [0.9, 1.0])
def test_noise_and_a_flickering_lamp_change_no_look(gain):
    picture = studio().draw(scene())
    noisy = picture * gain + np.random.default_rng(0).normal(0, 3, picture.shape)
    before, after = looks_after(picture, noisy.clip(0, 255).astype(np.uint8))
    assert (changed(before, after), None in before) == ([], False)


def test_a_stack_has_its_old_look_when_an_arm_has_passed_over_it():
    plain, covered = scene(), scene()._replace(arms=(Arm("top", 0.1, 0.5, 0.1),))
    before, during, after = looks_after(*map(studio().draw, (plain, covered, plain)))
    assert (None in during, changed(before, after)) == (True, [])


def test_a_stack_has_its_old_look_when_what_lay_at_its_end_has_gone_again():
    lattice, reading = opening()
    looks = Looks(lattice)

    def look(shade, moving=False):
        flat = BLANK.copy()
        if shade is not None:
            flat[column_window(lattice, SHORT, 4)][-20:-8, 5:17] = shade
        seen = replace(reading.observation, moving=moving)
        return looks.added_to(seen, flat, reading.checkers).top[SHORT].look

    before, with_a_die = look(None), look(255)
    under_shadows = [look(shade, moving=True) for shade in (0, 30, 60, 90)]
    assert len({before, with_a_die, *under_shadows}) == 6
    assert look(None) == before


def test_no_look_outlasts_a_bump():
    picture = studio().draw(scene())
    before, after = looks_after(picture, np.roll(picture, 25, 1))
    assert set(before).isdisjoint(after)


@cache
def opening():
    picture = studio().draw(scene())
    view = find_board(networks(), picture, None)
    return view.lattice, Reader(networks(), view, picture.shape).read(picture)


def read_as(place, dark):
    seen = opening()[1].observation
    stack = Stack(Count((1.0,)), Count((0.0,) * dark + (1.0,)))
    return replace(seen, top=(*seen.top[:place], stack, *seen.top[place + 1 :]))


def keeps_its_look(*readings):
    """The short stack does, through these observations and their flattened pictures."""
    lattice, reading = opening()
    looks = Looks(lattice)
    return len({looks.added_to(*each, reading.checkers).top[SHORT].look for each in readings}) == 1


@pytest.mark.parametrize("beside", [-1, 1])
def test_the_rim_of_a_stack_does_not_count_while_its_neighbour_comes_or_goes(beside):
    rows, columns = column_window(opening()[0], SHORT)
    shaded = BLANK.copy()
    shaded[rows, columns.start if beside < 0 else columns.stop - 1] = 0
    alone, joined = read_as(SHORT + beside, 0), read_as(SHORT + beside, 1)
    assert keeps_its_look((alone, BLANK), (joined, shaded), (joined, shaded))
    assert not keeps_its_look((alone, BLANK), (alone, shaded))
    assert not keeps_its_look((alone, BLANK), (joined, shaded), (joined, BLANK))


def test_a_count_that_wavers_on_one_picture_keeps_its_look():
    assert keeps_its_look(*((read_as(SHORT, count), BLANK) for count in (3, 4, 3, 2)))


def test_a_checker_that_is_put_well_apart_from_the_stack_is_no_such_wavering():
    rows, columns = column_window(opening()[0], SHORT)
    apart = BLANK.copy()
    apart[rows.stop : rows.stop + 20, columns] = 0
    assert not keeps_its_look((read_as(SHORT, 3), BLANK), (read_as(SHORT, 4), apart))
