"""Telling the two sets apart, from the colours of marks."""

import numpy as np

from vision.channels import COLOUR_UNIT, Surface
from vision.colours import learn_palette, log_odds_light
from vision.networks import Marks


def checkers(*lightnesses):
    values = np.zeros((len(lightnesses), len(Surface)))
    values[:, Surface.LIGHTNESS] = np.array(lightnesses) / COLOUR_UNIT
    return Marks(np.zeros((len(values), 2)), np.ones(len(values)), values)


KNOWN = learn_palette(checkers(30, 31, 29, -40, -41, -39))


def are_light(marks):
    return (log_odds_light(marks, learn_palette(marks, KNOWN)) > 0).tolist()


def test_the_losers_checkers_keep_their_colour_though_some_lie_in_shade():
    assert are_light(checkers(41, 40, 42, 27, 28, 26)) == [True] * 6


def test_two_sets_are_still_told_apart_in_a_much_dimmer_light():
    assert are_light(checkers(-10, -11, -9, -45, -46, -44)) == [True] * 3 + [False] * 3
