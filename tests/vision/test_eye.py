import cv2
import numpy as np
import pytest

from tests.vision.scenes import BOTTOM, TOP, counts, scene, studio
from vision.channels import Surface
from vision.cover import find_covering
from vision.errors import UnusableInput
from vision.eye import NO_BOARD, Eye


def watch(eye, picture, start, seconds):
    return [eye.see(picture, start + tenth / 10) for tenth in range(int(seconds * 10))]


def test_a_still_scene_is_not_read_again_in_every_frame():
    seen = watch(Eye(), studio().draw(scene()), 0, 1)
    assert [observation.fresh for observation in seen] == [True] + [False] * 9
    assert seen[-1].time == pytest.approx(0.9)


def test_a_moved_checker_and_a_turned_die_are_read_once_the_picture_settles():
    eye, table = Eye(), studio()
    watch(eye, table.draw(scene()), 0, 0.3)
    moved = [4, 1, *TOP[2:]]
    dice = (scene().dice[0]._replace(value=3), scene().dice[1])
    first, second = watch(eye, table.draw(scene(top=moved, dice=dice)), 0.3, 0.2)
    assert first.moving
    assert not second.moving
    assert (counts(second.top), counts(second.bottom)) == (moved, BOTTOM)
    assert [die.value for die in second.dice] == [3, 2]


@pytest.mark.parametrize(("unsure_looks", "looks", "sure"), [(0, 1, 1), (1, 2, 1), (9, 4, 0)])
def test_a_die_that_is_read_unsurely_gets_a_few_more_looks(monkeypatch, unsure_looks, looks, sure):
    taken = []

    def counted(model, crop, glances, first):
        taken.append(first)
        return np.full(6, 1 / 6) if len(taken) <= unsure_looks else first

    monkeypatch.setattr("vision.faces.counted", counted)
    seen = watch(Eye(), studio().draw(scene(dice=scene().dice[:1], cube=None)), 0, 10)
    assert (len(taken), seen[-1].dice[0].confidence > 0.9) == (looks, sure)


@pytest.mark.parametrize(
    ("hurry", "fps", "readings"), [(False, 10, 3), (True, 10, 6), (False, 6, 6)]
)
def test_in_a_hurry_or_a_slow_film_every_frame_that_differs_is_read(hurry, fps, readings):
    eye = Eye()
    pictures = [studio().draw(scene(top=[5 - i % 3, *TOP[1:]])) for i in range(6)]
    eye.hurry = hurry
    assert sum(eye.see(picture, i / fps).fresh for i, picture in enumerate(pictures)) == readings


@pytest.mark.parametrize("hurry", [False, True])
def test_in_a_hurry_a_picture_that_has_stopped_moving_is_read_at_once_and_a_little_later(hurry):
    eye, table = Eye(), studio()
    watch(eye, table.draw(scene()), 0, 0.3)
    eye.hurry = hurry
    seen = watch(eye, table.draw(scene(dice=())), 0.3, 1.1)
    fresh = [observation.fresh for observation in seen]
    assert (fresh[:4], sum(fresh[4:6]), any(fresh[6:])) == (
        [True, hurry, False, False],
        hurry,
        False,
    )


@pytest.mark.parametrize("shift_px", [8, 25, 52, 150])
def test_a_bumped_board_is_never_misread_and_is_found_again(shift_px):
    eye, picture = Eye(), studio().draw(scene())
    watch(eye, picture, 0, 0.3)
    before = np.mean(eye.point_outlines(), (0, 1))
    seen = watch(eye, np.roll(picture, shift_px, 1), 0.3, 2)
    assert all(counts(observation.top) == TOP for observation in seen if observation)
    assert np.mean(eye.point_outlines(), (0, 1)) - before == pytest.approx([shift_px, 0], abs=2)


def test_the_colours_keep_their_names_when_one_set_is_gone_and_the_light_changes():
    eye, table = Eye(), studio()
    watch(eye, table.draw(scene()), 0, 0.2)
    only_light = [max(count, 0) for count in TOP]
    dim = (table.draw(scene(top=only_light, bottom=[0] * 12)) * 0.7).astype(np.uint8)
    assert counts(watch(eye, dim, 0.2, 2)[-1].top) == only_light


def test_what_passes_for_a_hand_with_no_arm_is_one_only_where_the_picture_has_changed(monkeypatch):
    def with_a_hand_adrift(maps, changed):
        maps, (rows, columns) = maps.copy(), maps.shape[1:]
        maps[Surface.ARM, rows // 2 - 7 : rows // 2 + 7, columns // 2 + 9 : columns // 2 + 23] = 5
        return find_covering(maps, changed)

    monkeypatch.setattr("vision.reader.find_covering", with_a_hand_adrift)
    eye, picture = Eye(), studio().draw(scene())
    glare = watch(eye, picture, 0, 0.3)[-1]
    assert (glare.hands, glare.covered) == ((), False)
    picture = picture.copy()
    picture[290:430, 680:860] = (200, 60, 200)
    hand = watch(eye, picture, 0.3, 4)[-1]
    assert ([hand.side for hand in hand.hands], hand.covered) == ([None], True)


def test_a_covered_lens_gives_nothing_until_the_board_is_back():
    eye, picture = Eye(), studio().draw(scene())
    watch(eye, picture, 0, 0.2)
    assert watch(eye, np.zeros_like(picture), 0.2, 2)[-1] is None
    assert eye.advice == (NO_BOARD,)
    assert counts(watch(eye, picture, 2.2, 1.5)[-1].top) == TOP


def test_a_picture_that_goes_out_of_focus_for_a_moment_is_not_read():
    eye, picture = Eye(), studio().draw(scene())
    watch(eye, picture, 0, 0.3)
    assert not any(watch(eye, cv2.GaussianBlur(picture, (0, 0), 4), 0.3, 2))
    back = watch(eye, picture, 2.3, 0.3)
    assert all(counts(observation.top) == TOP for observation in back)
    assert back[0].moving


def test_a_picture_that_stays_soft_is_read_after_all_and_advised_on():
    eye, picture = Eye(), studio().draw(scene())
    watch(eye, picture, 0, 0.3)
    seen = watch(eye, cv2.GaussianBlur(picture, (0, 0), 3), 0.3, 7)
    assert (seen[0], counts(seen[-1].top)) == (None, TOP)
    assert any("blurred" in advice for advice in eye.advice)


def test_given_corners_decide_which_row_is_the_top():
    table = studio()
    eye = Eye(tuple(map(tuple, np.roll(table.corners, 2, 0))))
    assert counts(eye.see(table.draw(scene()), 0).top) == BOTTOM[::-1]


def test_corners_far_outside_the_frame_are_refused():
    with pytest.raises(UnusableInput, match="far outside"):
        Eye(((0, 0), (9000, 0), (9000, 500), (0, 500))).see(studio().draw(scene()), 0)


def test_the_noise_of_a_dim_room_is_no_motion_but_a_die_that_goes_is():
    eye, table, rng = Eye(), studio(), np.random.default_rng(0)
    pictures = [table.draw(scene())] * 5 + [table.draw(scene(dice=scene().dice[1:]))]
    noisy = ((p + rng.normal(0, 9, p.shape)).clip(0, 255).astype(np.uint8) for p in pictures)
    seen = [eye.see(picture, tenth / 10) for tenth, picture in enumerate(noisy)]
    assert [observation.moving for observation in seen] == [False] * 5 + [True]
