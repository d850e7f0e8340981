from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from training.lessons import faces, finder, pips, pool, surface
from training.scene import dice
from vision.channels import Surface


@pytest.fixture(autouse=True)
def small_pools(monkeypatch):
    monkeypatch.setattr(pool, "FIRST_FILL", 0)


def first(lesson, seed, count=8):
    return list(islice(lesson.examples(np.random.default_rng(seed)), count))


@pytest.mark.parametrize("lesson", [faces, finder, pips, surface])
def test_a_seed_decides_every_example(lesson):
    once, again, other = first(lesson, 1), first(lesson, 1), first(lesson, 2)
    np.testing.assert_equal(once, again)
    assert not np.array_equal(once[0][0], other[0][0])
    assert all(np.isfinite(target).all() for _, target in once)


def test_a_marks_offset_points_into_its_own_cell():
    offsets = [
        target[[Surface.DX, Surface.DY]][:, target[Surface.CHECKER] == 1]
        for _, target in first(surface, 3, 20)
    ]
    assert 0.3 < np.abs(np.hstack(offsets)).max() <= 0.5


@pytest.mark.parametrize("flattened", [True, False])
@pytest.mark.parametrize("lean", [(0.0, 0.0), (0.5, -0.3)])
def test_the_mask_of_the_pips_lies_on_those_of_the_top_face(lean, flattened):
    rng = np.random.default_rng(0)
    make = dice.die_make(rng)
    faces = make.faces.copy()
    faces[..., :3] = 0
    faces[4, ..., :3] = faces[4, ..., 3:]  # only the five is printed, in white
    make = replace(make, faces=faces, gloss=0, clarity=0, ring=0)
    pose = dice.Pose(4, 0.7, np.array(lean), flattened)
    sprite = dice.render(rng, make, pose, 60, np.zeros(2))
    drawn, mask = sprite[..., 1] > 127, dice.top_ink(make, pose, 60, len(sprite)) > 127
    assert (drawn & mask).sum() > 0.9 * (drawn | mask).sum() > 0
