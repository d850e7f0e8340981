from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.scenes import BOTTOM, TOP, counts, networks, scene, studio
from training.scene import clutter
from training.table.script import Arm, TableCube
from vision.advice import advise
from vision.channels import COLOUR_UNIT, SURFACE_STRIDE_PX, Surface
from vision.checkers import EVEN_HEAT, find_checkers
from vision.finder import find_board
from vision.flat import flatten
from vision.lattice import Lattice
from vision.motion import RIM_PX
from vision.networks import marks
from vision.observation import DOUBTFUL
from vision.reader import Reader
from vision.stacks import count_stacks


def read(picture, like=None):
    view = find_board(networks(), picture, like)
    return view, Reader(networks(), view, picture.shape).read(picture)


def seen(**contents):
    return read(studio().draw(scene(**contents)))[1].observation


@pytest.mark.parametrize(("tilt", "turn"), [(0, 0), (20, 40), (33, 95), (10, 200), (25, 310)])
def test_the_board_is_found_and_read_at_any_angle(tilt, turn):
    table = studio(tilt, turn)
    view, reading = read(table.draw(scene()), table.corners)
    diagonal = np.linalg.norm(table.corners[2] - table.corners[0])
    assert np.linalg.norm(view.corners - table.corners, axis=1).max() < 0.02 * diagonal
    assert counts(reading.observation.top) == TOP
    assert counts(reading.observation.bottom) == BOTTOM


def test_a_corner_may_lie_just_outside_the_picture():
    table = studio(turn=12)
    cut = int(table.corners[:, 1].min()) + 12
    _, reading = read(table.draw(scene())[cut:])
    assert counts(reading.observation.bottom) == BOTTOM


def test_counts_are_doubted_where_the_pictures_edge_cuts_off_the_first_checker():
    table = studio(tilt=0)
    picture = table.draw(scene())
    view = find_board(networks(), picture)
    pitch = (table.corners[1, 0] - table.corners[0, 0]) / 13
    cut = picture[: int(table.corners[2:, 1].mean() - 1.25 * pitch)]
    bottom = Reader(networks(), view, cut.shape).read(cut).observation.bottom
    assert counts(bottom) == BOTTOM
    assert all(stack.confidence < DOUBTFUL for stack in bottom)


@pytest.mark.parametrize("seed", range(3))
def test_a_cluttered_table_is_no_board(seed):
    picture = clutter.tabletop(np.random.default_rng(seed), (480, 640), 25)
    assert find_board(networks(), picture) is None


def test_dice_and_cube_are_read_and_not_taken_for_each_other():
    observation = seen(cube=TableCube(0.75, 0.5, 2, "surface"))
    assert [die.value for die in observation.dice] == [5, 2]
    assert not any(die.cocked or die.on_checker or die.spinning for die in observation.dice)
    assert (observation.cube.face, observation.cube.place) == (2, "surface")


@pytest.mark.parametrize(
    ("x", "y", "place"), [(0.5, 0.5, "centre"), (-0.06, 0.08, "top"), (1.06, 0.9, "bottom")]
)
def test_the_cubes_place_says_who_owns_it(x, y, place):
    assert seen(cube=TableCube(x, y, 4, place)).cube.place == place


def test_spare_dice_in_a_tray_are_ignored():
    spare = scene().dice[0]._replace(x=-0.07, y=0.3, value=6, throw=9)
    assert [die.value for die in seen(dice=(spare, scene().dice[1])).dice] == [2]


def test_a_rolling_die_is_not_given_as_lying():
    rolling = tuple(die._replace(spinning=True) for die in scene().dice)
    assert all(die.spinning for die in seen(dice=rolling).dice)


def test_a_die_on_a_checker_is_said_to_be():
    perched = scene().dice[0]._replace(x=0.05, y=0.2)
    assert [(die.value, die.on_checker) for die in seen(dice=(perched,)).dice] == [(5, True)]


def test_both_colours_on_a_point_the_bar_and_a_second_layer_are_counted():
    observation = seen(
        top=[7, 0, (2, 1), 0, -3, 0, -4, *[0] * 5], bottom=[-5, *[0] * 11], bar=(1, 2)
    )
    assert counts(observation.top)[0] == 7
    assert (observation.top[2].light.value, observation.top[2].dark.value) == (2, 1)
    assert (observation.bar.light.value, observation.bar.dark.value) == (1, 2)


def test_a_stack_of_doubtful_colour_is_not_read_as_mixed():
    view, reading = read(studio().draw(scene()))
    doubtful = replace(reading.checkers, light=np.full_like(reading.checkers.light, 0.38))
    stack = count_stacks(doubtful, view.lattice, reading.covering, reading.covering.cups)[0]
    assert (stack.light.value, stack.dark.value) == (0, 5)
    assert stack.confidence < DOUBTFUL


def test_points_under_an_arm_are_hidden_and_the_rest_are_read():
    observation = seen(arms=(Arm("bottom", 0.6, 0.55, 0.6),))
    assert observation.covered
    assert [hand.side for hand in observation.hands] == ["bottom"]
    assert observation.bottom[6] is None
    assert counts(observation.top) == TOP
    assert counts(observation.bottom)[:3] == BOTTOM[:3]


def glared(picture):
    spot = cv2.circle(np.zeros_like(picture), (480, 250), 130, (150, 150, 150), -1)
    return cv2.add(picture // 2, cv2.blur(spot, (61, 61)))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: picture // 6, "too dark"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), "blurred"),
        (lambda picture: cv2.resize(picture, (560, 315)), "too small"),
        (lambda picture: picture[100:], "cut off"),
        (glared, "glare"),
        (lambda _: studio(tilt=48).draw(scene()), "too oblique"),
    ],
)
def test_advice_names_what_is_wrong(spoil, words):
    picture = spoil(studio().draw(scene()))
    assert words in " ".join(advise(picture, *read(picture)))


def test_a_good_picture_needs_no_advice():
    picture = studio().draw(scene())
    assert advise(picture, *read(picture)) == ()


def _standing(view, maps, lattice=None):
    checkers = find_checkers(maps, lattice or view.lattice)
    return np.bincount(checkers.points[checkers.presence > 0.5], minlength=25).tolist()


def _view_and_maps():
    picture = studio().draw(scene())
    view = find_board(networks(), picture)
    return view, networks().surface.maps(flatten(picture, view.corners))


@pytest.mark.parametrize(("reach", "counted"), [(2.5, 1), (5.4, 0)])
def test_a_round_logo_beyond_the_tips_is_no_checker_though_a_careless_one_is(reach, counted):
    view, maps = _view_and_maps()
    bases, pitch = view.lattice.bases, view.lattice.pitch
    (x, y), (to_x, to_y) = (
        ((bases[point] + [0, along * pitch]) // SURFACE_STRIDE_PX).astype(int)
        for point, along in ((11, 0.5), (9, reach))
    )
    maps[:, to_y - 2 : to_y + 3, to_x - 2 : to_x + 3] = maps[:, y - 2 : y + 3, x - 2 : x + 3]
    maps[Surface.CHECKER, : y + 12, x - 3 : x + 4] = -9  # or there would be sixteen
    wanted = [abs(n) for n in (*TOP, *BOTTOM, 0)]
    wanted[9], wanted[11] = counted, 0
    assert _standing(view, maps) == wanted


@pytest.mark.parametrize(
    ("heat", "gap", "counted"), [(0.43, 0.5, 0), (0.43, 1.1, 1), (0.9, 0.5, 1)]
)
def test_a_faint_mark_on_the_cube_is_no_checker(heat, gap, counted):
    view, maps = _view_and_maps()
    maps[Surface.CHECKER] = -9
    place = view.lattice.bases[11] + [0, view.lattice.pitch / 2]
    x, y = (place // SURFACE_STRIDE_PX).astype(int)
    maps[Surface.CHECKER, y, x] = np.log(heat / (1 - heat))
    alone = find_checkers(maps, view.lattice)
    cube = alone.places[0] + [gap * alone.diameter_px, 0]
    assert (find_checkers(maps, view.lattice, cubes=[cube]).presence > 0.5).sum() == counted


@pytest.mark.parametrize(("paler", "counted"), [(0, 5), (1, 6)])
def test_a_logo_is_remembered_when_a_stack_reaches_it_but_a_checker_on_it_counts(paler, counted):
    view, maps = _view_and_maps()
    bases, pitch = view.lattice.bases, view.lattice.pitch

    def patch(point, along):
        x, y = ((bases[point] + [0, along * pitch]) // SURFACE_STRIDE_PX).astype(int)
        return np.s_[:, y - 2 : y + 3, x - 2 : x + 3]

    checker = maps[patch(11, 0.5)].copy()
    maps[Surface.CHECKER] = -9
    maps[patch(9, 5.5)] = checker
    logos = find_checkers(maps, view.lattice).logos
    for along in (0.5, 1.5, 2.5, 3.5, 4.5):
        maps[patch(9, along)] = checker
    maps[patch(9, 5.5)][Surface.LIGHTNESS] += paler
    for _ in range(2):
        checkers = find_checkers(maps, view.lattice, logos=logos)
        logos = checkers.logos
        assert (checkers.presence > 0.5).sum() == counted
    assert len(logos.places) == 1


def test_a_first_checker_counts_if_it_is_level_with_others_though_its_base_was_fitted_past_it():
    view, maps = _view_and_maps()
    weights = view.lattice.weights.copy()
    weights[[0, 1], 1] += 0.55 * view.lattice.pitch  # the top row climbs inwards to its right end
    assert _standing(view, maps, Lattice(weights)) == _standing(view, maps)


def test_the_first_checkers_are_counted_though_the_bases_were_fitted_too_far_in():
    view, maps = _view_and_maps()
    weights = view.lattice.weights.copy()
    weights[0, 1] += 0.7 * view.lattice.pitch
    assert _standing(view, maps, Lattice(weights)) == _standing(view, maps)


@pytest.mark.parametrize("board", [906, 942, 960])
def test_a_point_that_a_window_cuts_off_passes_for_a_checker_only_in_its_rim(board):
    table, height = studio(board=board), 64
    flat = flatten(table.draw(scene(top=[0] * 12, bottom=[0] * 12)), table.corners)
    found = marks(networks().surface.maps(flat[:height]), [Surface.CHECKER], EVEN_HEAT)
    assert all(found.places[:, 1] > height - RIM_PX)


@pytest.mark.parametrize("share, is_light", [(0.05, False), (0.42, True)])
def test_a_stack_overrules_the_colour_of_a_marbled_checker_but_not_of_a_stranger(share, is_light):
    picture = studio().draw(scene(top=[4, 3, 0, 0, -3, -3, *[0] * 6], bottom=[0] * 12))
    view = find_board(networks(), picture)
    maps = networks().surface.maps(flatten(picture, view.corners))
    plain = find_checkers(maps, view.lattice)
    odd = np.flatnonzero((plain.points == 0) & (plain.presence > 0.5))[0]
    x, y = (plain.places[odd] // SURFACE_STRIDE_PX).astype(int)
    colour = ((1 - share) * plain.palette.dark + share * plain.palette.light) / COLOUR_UNIT
    maps[Surface.LIGHTNESS : Surface.IS_LIGHT, y - 1 : y + 2, x - 1 : x + 2] = colour[:, None, None]
    unevenly_lit = replace(plain.palette, scatters=(0.15, 0.15))
    checkers = find_checkers(maps, view.lattice, unevenly_lit)
    assert checkers.light[odd] == pytest.approx(float(is_light), abs=0.02)


def test_a_sixteenth_checker_of_doubtful_colour_is_the_opponents_though_it_stands_with_others():
    top = [(3, 1), 2, 0, 0, -2, *TOP[5:]]
    picture = studio().draw(scene(top=top))
    view = find_board(networks(), picture)
    maps = networks().surface.maps(flatten(picture, view.corners))
    plain = find_checkers(maps, view.lattice)
    (stranger,) = plain.places[(plain.points == 0) & (plain.light < 0.5) & (plain.presence > 0.5)]
    x, y = (stranger // SURFACE_STRIDE_PX).astype(int)
    colour = (0.6 * plain.palette.dark + 0.4 * plain.palette.light) / COLOUR_UNIT
    maps[Surface.LIGHTNESS : Surface.IS_LIGHT, y - 1 : y + 2, x - 1 : x + 2] = colour[:, None, None]
    checkers = find_checkers(maps, view.lattice)
    standing = checkers.presence > 0.5
    assert sorted(checkers.light[standing & (checkers.points == 0)] > 0.5) == [False] + [True] * 3
    assert standing.sum() == 30
