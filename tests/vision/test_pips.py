"""The second opinion on a die's face."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.scenes import networks, scene, studio
from training.scene import dice, paint
from vision.channels import FACE_CROP_PX, FACE_SIDE_PX
from vision.faces import loose_dice
from vision.finder import locate
from vision.pips import contrasted, counted
from vision.reader import Reader

BLACK, WHITE, DARK_RED = (30, 30, 35), (240, 240, 240), (28, 24, 85)  # BGR


def crop_of(value, body, ink):
    crop = np.full((FACE_CROP_PX, FACE_CROP_PX, 3), body, np.uint8)
    for pip in dice.PIPS[value - 1]:
        paint.disc(crop, np.array(pip) * FACE_SIDE_PX / 4 + 19.5, 2, ink)
    return crop


class Says:
    """A model with one very firm opinion, which counts the crops that it is shown."""

    def __init__(self, value):
        self.value, self.shown = value, 0

    def run(self, crops):
        self.shown += len(crops)
        return np.array([20.0 * np.eye(6)[self.value - 1]] * len(crops))


def test_dark_red_pips_stand_out_as_much_as_white_ones():
    red, white = (contrasted(crop_of(5, BLACK, ink)) for ink in (DARK_RED, WHITE))
    steps = [np.linalg.norm(crop[20, 20] - crop[20, 14]) for crop in (red, white)]
    assert steps[0] == pytest.approx(steps[1], rel=0.05)


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_crop_stays_blank(level):
    blank = contrasted(np.full((FACE_CROP_PX, FACE_CROP_PX, 3), level, np.uint8))
    assert blank.dtype == np.float32 and np.abs(blank).max() < 0.01


@pytest.mark.parametrize(("second", "sure", "shown"), [(3, True, 1), (4, False, 3)])
def test_a_die_is_sure_only_if_both_models_agree_and_is_otherwise_looked_at_again(
    second, sure, shown
):
    crop, model = crop_of(3, BLACK, WHITE), Says(second)
    chances = counted(model, crop, lambda: [crop, crop], np.array([1, 1, 90, 6, 1, 1]) / 100)
    assert (chances.max() > 0.8, model.shown) == (sure, shown)


@pytest.mark.parametrize("value", range(1, 7))
def test_a_black_die_with_dark_red_pips_is_read_from_a_compressed_picture(value):
    rng = np.random.default_rng(value)
    make = dice.die_make(rng, np.array(BLACK))
    faces = make.faces.copy()
    faces[..., :3] = np.where(faces[..., 3:] > 127, DARK_RED, BLACK)
    pose = dice.Pose(value - 1, value, np.zeros(2))
    sprite = dice.render(rng, replace(make, faces=faces, clarity=0, ring=0), pose, 24, np.ones(2))
    picture = np.full((160, 160, 3), 190, np.uint8)
    dice.set_down(picture, sprite, np.full(2, 80), np.ones(2), 0.3)
    _, coded = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 70])
    (die,) = loose_dice(networks(), cv2.imdecode(coded, cv2.IMREAD_COLOR))
    assert die.pips[value - 1] > 0.7


@pytest.mark.parametrize(("spinning", "sure"), [(0.4, False), (0.6, True)])
def test_a_die_that_is_only_out_of_focus_keeps_the_first_opinion(monkeypatch, spinning, sure):
    monkeypatch.setattr("vision.faces._spinning", lambda answers: spinning)
    monkeypatch.setattr("vision.faces.counted", lambda *_: np.full(6, 1 / 6))
    frame = studio().draw(scene())
    pieces = Reader(networks(), locate(networks(), frame, None), frame.shape).read(frame).pieces
    assert {die.pips.max() > 0.9 for die in pieces if die.die > 0.5} == {sure}
