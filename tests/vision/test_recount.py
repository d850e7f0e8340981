"""Earlier pictures of a point bear out a right count, and no wrong one."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from tests.vision.scenes import TOP, networks, scene, studio
from training.table.script import Arm, Pile
from vision.eye import Eye
from vision.finder import find_board
from vision.flat import flatten
from vision.looks import Looks
from vision.observation import Count, Stack
from vision.reader import Reader

POINT = 2


@cache
def picture(checkers):
    top = [*TOP[:POINT], checkers, *TOP[POINT + 1 :]]
    return studio().draw(scene(top=[0, *top[1:]]))


@cache
def reader():
    return Reader(networks(), find_board(networks(), picture(0), None), picture(0).shape)


def miscounted(reading, marks):
    """The model marks these places of the point's column, counted from 0."""
    checkers, seen = reading.checkers, reading.observation
    here = (checkers.points == POINT) & (checkers.presence > 0.5)
    first = checkers.places[here][checkers.places[here, 1].argmin()]
    checkers = replace(
        checkers,
        places=first + np.outer(marks, [0, checkers.diameter_px]),
        points=np.full(len(marks), POINT),
        presence=np.ones(len(marks)),
    )
    stack = Stack(Count((0.0,) * len(marks) + (1.0,)), Count((1.0,)))
    return replace(seen, top=(*seen.top[:POINT], stack, *seen.top[POINT + 1 :])), checkers


def recount_after(*counts):
    """Each is how many stand on the point, or that and how many are read, or where."""
    view = reader().view
    looks = Looks(view.lattice)
    for count in counts:
        true, read = count if isinstance(count, tuple) else (count, count)
        reading = reader().read(picture(true))
        seen, checkers = reading.observation, reading.checkers
        assert seen.top[POINT].checkers == true
        if read != true:
            seen, checkers = miscounted(reading, read if isinstance(read, list) else range(read))
        stack = looks.added_to(seen, flatten(picture(true), view.corners), checkers).top[POINT]
    return {name for name in ("no_more", "no_fewer", "ends_there") if getattr(stack, name)}


@pytest.mark.parametrize(
    "counts, borne_out",
    [
        ([3], set()),
        ([1, 2], {"ends_there"}),
        ([3, 2], {"no_fewer", "ends_there"}),
        ([0, 3, 2], {"no_more", "no_fewer", "ends_there"}),
        ([0, 2, 0], {"no_more", "ends_there"}),
        ([2, 0], set()),
        ([5, 4], {"ends_there"}),
        ([0, 5], {"ends_there"}),
    ],
)
def test_a_right_count_is_borne_out_as_far_as_earlier_pictures_go(counts, borne_out):
    assert recount_after(*counts) == borne_out


@pytest.mark.parametrize(
    "counts",
    [
        [0, 3, (3, 2)],
        [0, 4, (3, 2)],
        [0, 4, (3, 2), (3, 2)],
        [(3, 2), 4, (3, 2)],
        [(3, 2), 1, 4, (3, 2)],
        [(3, 2), 3, (3, 2)],
        [1, (3, 2)],
        [0, (1, 0)],
    ],
)
def test_a_missed_checker_is_not_even_by_a_picture_in_which_it_was_missed_before(counts):
    assert recount_after(*counts) <= {"no_fewer"}


@pytest.mark.parametrize(
    "counts", [[4, (2, 3)], [(2, 3), 4, (2, 3)], [2, (2, 4), (2, 3)], [1, (2, 3)]]
)
def test_nor_is_one_that_is_imagined(counts):
    assert recount_after(*counts) <= {"no_more"}


@pytest.mark.parametrize("misread", [(3, [1, 2]), (3, [0, 2]), (2, [0, 0.5, 1])])
def test_nor_is_a_miscount_within_the_column(misread):
    assert recount_after(0, 4, misread) == set()


@pytest.mark.parametrize("shown", [1, 2, 3])
def test_nor_is_the_count_of_a_short_stack_with_a_checker_laid_on_top(shown):
    plain = scene(top=[0, *TOP[1:]])
    piles = list(plain.checkers.piles)
    piles[POINT] = Pile(shown + 1, light_hidden=1)
    piled = studio().draw(plain._replace(checkers=plain.checkers._replace(piles=tuple(piles))))
    stack = seen_after(picture(0), picture(4), picture(2), piled)
    assert (stack.checkers, stack.no_more) == (shown, False)


def seen_after(*frames):
    eye = Eye()
    for number, frame in enumerate(frames):
        seen = [eye.see(frame, 2 * number + tenth / 10) for tenth in range(20)][-1]
    return seen.top[POINT]


def test_the_eye_recounts_a_stack_that_a_hand_has_played_from():
    playing = studio().draw(scene(top=[0, *TOP[1:]], arms=(Arm("top", 0.2, 0.3, 0.2),)))
    stack = seen_after(picture(0), picture(3), playing, picture(2))
    assert (stack.checkers, stack.no_more) == (2, True)


def test_a_count_that_wavers_on_the_same_picture_is_not_borne_out_as_the_last_one_was():
    assert recount_after(0, 3, 2, (2, 3)) == set()
