import numpy as np
import pytest

from vision import motion
from vision.arrays import scaling
from vision.frames import Frame
from vision.glances import Glances

HERE, BUMPED = scaling(1, 1), scaling(1, 1, 20, 0)
FRAMES = [
    Frame(np.random.default_rng(n).integers(0, 256, (400, 560, 3), np.uint8), n / 10)
    for n in range(4)
]


def prepared(*numbers):
    glances = Glances()
    glances.take(FRAMES[0].image, FRAMES[0].time, HERE)
    for number in numbers:
        glances.prepare(FRAMES[number])
    return glances


@pytest.mark.parametrize("ready", [(), (1,), (1, 2, 3), (1, 3)])
@pytest.mark.parametrize("board", [HERE, BUMPED])
def test_a_thumbnail_is_of_its_own_frame_and_of_where_the_board_now_lies(ready, board):
    image, time = FRAMES[2].image, FRAMES[2].time
    taken = prepared(*ready).take(image, time, board)
    assert np.array_equal(taken, motion.thumbnail(image, board))


def test_a_thumbnail_that_was_prepared_is_not_made_again(monkeypatch):
    glances, wanted = prepared(1, 2, 3), [motion.thumbnail(f.image, HERE) for f in FRAMES[2:]]
    monkeypatch.delattr(motion, "thumbnail")
    assert np.array_equal([glances.take(f.image, f.time, HERE) for f in FRAMES[2:]], wanted)
