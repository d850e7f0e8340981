"""Films made of a photograph's pieces. A drawn picture stands in for the photograph."""

import pytest

from benchmarks.cut_outs import dice_sets
from benchmarks.photo_studio import PhotoStudio, studio_from
from tests.vision.scenes import BOARD, counts, networks, scene, studio
from training.table.script import Arm, TableDie
from vision.errors import UnusableInput
from vision.finder import locate
from vision.photo import save_photo
from vision.reader import Reader

SIZE = (1280, 720)
TOP = [0, 2, 0, -4, 0, 3, 0, 0, -1, 0, 2, 0]
BOTTOM = [0, 0, -5, 0, 0, 4, 0, -2, 1, 0, -3, 0]


def dice(*values):
    return tuple(TableDie(0.08 + 0.15 * i, 0.5, value, None, i) for i, value in enumerate(values))


def test_another_position_and_roll_are_shown_with_nothing_left_of_the_photographs():
    throws = dice(1, 2, 3, 4, 5, 6), dice(6, 5, 4, 3, 2, 1)
    sets = dice_sets(networks(), [studio().draw(scene(dice=throw)) for throw in throws])
    assert sets
    made = PhotoStudio(studio().draw(scene()), sets, BOARD + 1, SIZE, 5, 0)
    picture = made.draw(scene(TOP, BOTTOM, dice=dice(6, 3)))
    view = locate(networks(), picture, None)
    seen = Reader(networks(), view, picture.shape).read(picture).observation
    assert (counts(seen.top), counts(seen.bottom)) == (TOP, BOTTOM)
    assert sorted(die.value for die in seen.dice) == [3, 6]


@pytest.mark.parametrize(
    "shown, with_dice, cause",
    [
        (scene(arms=(Arm("top", 0.3, 0.6, 0.3),)), False, r"board.png: Something covers"),
        (scene([0] * 12, [0] * 12), False, r"board.png: .* opening position"),
        (scene([1, -1] * 6, [-1, 1] * 6), False, r"board.png: .* opening position"),
        (scene(), True, "six faces"),
    ],
)
def test_photographs_that_will_not_do_are_refused(tmp_path, shown, with_dice, cause):
    save_photo(path := tmp_path / "board.png", studio().draw(shown))
    with pytest.raises(UnusableInput, match=cause):
        studio_from(path, (path,) * with_dice)(1, SIZE, 5, 0)
