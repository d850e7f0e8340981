from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.scenes import TOP, counts, networks, scene, studio
from tests.vision.test_eye import watch
from training.table.script import Arm
from vision import bumps, motion
from vision.eye import Eye
from vision.finder import find_board
from vision.flat import FLAT_SIZE_PX, flat_to_picture

ARM = Arm("top", 0.9, 0.8, 0.95)


def out_by_a_point(view):
    along = (view.corners[1] - view.corners[0]) / 13
    return replace(view, corners=view.corners + along, support=view.support * 0.9)


@pytest.mark.parametrize("points", [-2, -1, 1, 2])
def test_a_slide_by_whole_points_is_told_from_none_though_an_arm_has_come(points):
    table = studio()
    before, after = table.draw(scene()), table.draw(scene(arms=(ARM,)))
    view = find_board(networks(), before)
    pitch_px = np.linalg.norm(np.subtract(*view.point_outlines()[:2].mean(1)))
    after = np.roll(after, round(points * pitch_px), 1)
    slid = motion.shift(*(motion.thumbnail(each, view.to_picture) for each in (before, after)))
    assert slid / view.lattice.pitch == pytest.approx([points, 0], abs=0.2)


def test_a_bump_under_an_arm_needs_no_fresh_fit_which_might_be_out_by_a_point(monkeypatch):
    eye, table = Eye(), studio()
    watch(eye, table.draw(scene()), 0, 0.3)
    wrong = out_by_a_point(find_board(networks(), table.draw(scene())))
    monkeypatch.setattr("vision.grip.find_board", lambda *_: wrong)
    monkeypatch.setattr("vision.bumps.refine", lambda *_: wrong)
    jolt = np.add(cv2.getRotationMatrix2D((600, 300), 2, 1), [[0, 0, 30], [0, 0, -12]])
    for start, arms in ((0.3, (ARM,)), (2.3, ())):
        seen = watch(eye, cv2.warpAffine(table.draw(scene(arms=arms)), jolt, (1280, 720)), start, 2)
    assert counts(seen[-1].top) == TOP


def test_a_board_that_is_first_found_under_an_arm_is_found_again_once_it_has_gone(monkeypatch):
    eye, table = Eye(), studio()
    with monkeypatch.context() as patch:
        patch.setattr("vision.grip.find_board", lambda *args: out_by_a_point(find_board(*args)))
        assert counts(eye.see(table.draw(scene(arms=(ARM,))), 0).top)[:6] != TOP[:6]
    assert counts(watch(eye, table.draw(scene()), 0.1, 2)[-1].top) == TOP


def test_a_fit_in_which_one_row_has_moved_by_a_point_comes_of_no_bump(monkeypatch):
    picture = studio().draw(scene())
    view = find_board(networks(), picture)
    torn = replace(view, corners=np.r_[view.corners[:2], out_by_a_point(view).corners[2:]])
    monkeypatch.setattr("vision.bumps._carried_over", lambda *_: torn)
    monkeypatch.setattr("vision.motion.shift", lambda *_: np.zeros(2))  # the top row has stayed
    before = motion.thumbnail(picture, view.to_picture)
    assert bumps.recovered(networks(), picture, view, before, np.zeros(2), 1.0) is None


def test_a_lone_stack_that_moves_by_a_point_does_not_take_the_board_with_it():
    eye, table = Eye(), studio(board=11)  # its points are faint
    pictures = [
        table.draw(scene(top=[4 * (i == point) for i in range(12)], bottom=[0] * 12, dice=()))
        for point in (7, 8)
    ]
    watch(eye, pictures[0], 0, 0.2)
    corners = eye.corners
    watch(eye, pictures[1], 0.2, 4)
    assert eye.corners == corners


def test_a_board_that_is_turned_under_a_tilted_camera_is_followed_at_once():
    eye, picture = Eye(), studio(tilt=35).draw(scene())
    watch(eye, picture, 0, 0.2)
    to_picture = flat_to_picture(np.array(eye.corners))
    turn = np.r_[cv2.getRotationMatrix2D(np.divide(FLAT_SIZE_PX, 2), 10, 1), [[0, 0, 1]]]
    turned = cv2.warpPerspective(
        picture, to_picture @ turn @ np.linalg.inv(to_picture), (1280, 720)
    )
    assert counts(eye.see(turned, 0.2).top) == TOP


def test_a_board_whose_corners_had_to_be_given_is_found_there_again(monkeypatch):
    monkeypatch.setattr("vision.grip.find_board", lambda *_: None)
    eye, picture = Eye(tuple(map(tuple, studio().corners))), studio().draw(scene())
    watch(eye, picture, 0, 0.2)
    assert watch(eye, np.zeros_like(picture), 0.2, 2)[-1] is None
    assert counts(watch(eye, picture, 2.2, 1.5)[-1].top) == TOP


def smeared(picture):
    """As a decoder fills in what a broken frame lacks."""
    return np.vstack([picture[:400], np.repeat(picture[400:401], 320, 0)])


@pytest.mark.parametrize("spoil", [np.zeros_like, smeared])
def test_a_few_bad_frames_are_passed_over_and_every_stack_then_looks_as_it_did(spoil):
    eye, picture = Eye(), studio().draw(scene())
    before = watch(eye, picture, 0, 0.3)[-1]
    assert not any(watch(eye, spoil(picture), 0.3, 0.3))
    after = eye.see(picture, 0.6)
    assert [stack.look for stack in after.bottom] == [stack.look for stack in before.bottom]


def test_a_weak_fit_from_a_long_run_of_bad_frames_gives_way_when_the_picture_mends(monkeypatch):
    eye, picture = Eye(), studio().draw(scene())
    watch(eye, picture, 0, 0.3)
    watch(eye, np.zeros_like(picture), 0.3, 1)
    monkeypatch.setattr("vision.bumps.slide_of", lambda *_: None)  # it fits well enough
    weak = replace(out_by_a_point(find_board(networks(), picture)), support=0.35)
    with monkeypatch.context() as patch:
        patch.setattr("vision.grip.find_board", lambda *_: weak)
        assert counts(watch(eye, picture, 1.3, 3)[-1].top) != TOP
    assert counts(watch(eye, picture, 4.3, 2)[-1].top) == TOP
