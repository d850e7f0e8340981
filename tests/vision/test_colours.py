"""Telling the two sets apart, from the colours of marks."""

import numpy as np
import pytest

from vision.channels import COLOUR_UNIT, Surface
from vision.checkers import SAME_COLOUR
from vision.colours import learn_palette, log_odds_light
from vision.networks import Marks


def checkers(*lightnesses):
    values = np.zeros((len(lightnesses), len(Surface)))
    values[:, Surface.LIGHTNESS] = np.array(lightnesses) / COLOUR_UNIT
    return Marks(np.zeros((len(values), 2)), np.ones(len(values)), values)


KNOWN = learn_palette(checkers(30, 31, 29, -40, -41, -39), np.arange(6))


def odds_light(marks, stacks):
    return log_odds_light(marks, learn_palette(marks, np.array(stacks), KNOWN))


def are_light(marks):
    return (odds_light(marks, range(len(marks))) > 0).tolist()


def test_the_losers_checkers_keep_their_colour_though_some_lie_in_shade():
    assert are_light(checkers(41, 40, 42, 27, 28, 26)) == [True] * 6


def test_two_sets_are_still_told_apart_in_a_much_dimmer_light():
    assert are_light(checkers(-10, -11, -9, -45, -46, -44)) == [True] * 3 + [False] * 3


@pytest.mark.parametrize(("lit", "dimmed"), [((39, 22), (25, 14)), ((17, -26), (-19, -35))])
def test_far_less_contrast_will_do_while_there_are_too_many_for_one_set(lit, dimmed):
    known = learn_palette(checkers(*lit * 15), np.arange(30))

    def light_among(each):
        marks = checkers(*dimmed * each)
        return sum(log_odds_light(marks, learn_palette(marks, np.arange(2 * each), known)) > 0)

    assert (light_among(15), light_among(7)) == (15, 0)


def test_stacks_show_how_pale_a_marbled_dark_checker_can_be():
    opening = checkers(*[30, 31, 29] * 5, *[-40, -42, 5] * 5)
    palette = learn_palette(opening, np.arange(30) // 3)
    assert log_odds_light(checkers(0), palette) < -1
    last_few = checkers(30, 31, -40, -42, 0)
    palette = learn_palette(last_few, np.array([0, 0, 1, 1, 2]), palette)
    assert (log_odds_light(last_few, palette) > 0).tolist() == [True, True, False, False, False]


def test_a_checker_on_the_opponents_last_point_keeps_its_colour():
    marks = checkers(30, 31, 29, -40, -41, 29)
    assert odds_light(marks, [0, 0, 0, 1, 1, 1])[-1] > SAME_COLOUR + 2
