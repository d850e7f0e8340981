"""A logo on the board that is taken for the cube whenever the real one is not found."""

from dataclasses import replace

import pytest

from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import CUBE_FACES, Cube

SPOT = (0.77, 0.5)


def logo(presence):
    return Cube(*SPOT, "surface", tuple(float(face == 32) for face in CUBE_FACES), presence)


def rolled():
    table = Table().opening()
    table.throw(DARK, 64)
    return table


def missing_the_cube(readings, presence):
    """For so many readings with a hand in them."""
    left = [readings]

    def lens(seen):
        if not (seen.fresh and seen.hands and left[0]):
            return seen
        left[0] -= 1
        return replace(seen, cube=logo(presence), hands=(replace(seen.hands[0], x=0.7, y=0.9),))

    return lens


def test_a_logo_is_no_double_while_a_hand_lies_on_the_cube():
    table = rolled()
    cube = table.stage.script.cube.latest
    table.stage.reach(DARK, (cube.x, cube.y))
    table.see_through(lambda seen: replace(seen, cube=logo(0.95)))
    table.wait(5)
    assert (table.calls, len(table.record)) == ([], 1)


def test_a_logo_that_shows_again_when_the_offered_cube_is_taken_is_no_double_by_the_taker():
    table = Table()
    two = replace(logo(0.9), chances=tuple(float(face == 2) for face in CUBE_FACES))
    unsure = tuple({4: 0.6, 2: 0.4}.get(face, 0.0) for face in CUBE_FACES)

    def lens(seen):
        offered = seen.cube is not None and seen.cube.place == "surface"
        return replace(seen, cube=replace(seen.cube, chances=unsure) if offered else two)

    table.see_through(lens)
    table.wait(8)
    table.opening()
    table.double(DARK)
    table.wait(4)
    table.stage.reach(LIGHT, SPOT)
    table.take(LIGHT)
    table.wait(4)
    assert table.calls == []


def test_a_faint_logo_is_no_double_though_the_cube_is_missed_twice():
    table = rolled()
    table.see_through(missing_the_cube(2, presence=0.6))
    table.move(DARK, "8/2 6/2")
    assert table.calls == []


def test_a_logo_that_has_shown_while_the_cube_stayed_is_known_for_one():
    table = rolled()
    table.see_through(missing_the_cube(1, presence=0.95))
    table.move(DARK, "8/2")
    table.wait(2)
    table.see_through(missing_the_cube(4, presence=0.95))
    table.move(DARK, "6/2")
    assert table.calls == []


def test_the_real_cube_can_be_offered_on_top_of_the_logo():
    table = rolled()
    table.see_through(missing_the_cube(1, presence=0.95))
    table.move(DARK, "8/2 6/2")
    table.end_turn(DARK)

    def on_the_logo(seen):
        offered = seen.cube is not None and seen.cube.place == "surface"
        return replace(seen, cube=replace(seen.cube, x=SPOT[0], y=SPOT[1])) if offered else seen

    table.see_through(on_the_logo)
    table.double(LIGHT)
    assert table.record[2:] == ["light double"]


@pytest.mark.parametrize("start", [rolled, lambda: Table().opening()])
def test_a_faint_logo_is_no_double_if_no_hand_went_for_the_cube(start):
    table = start()
    blurred = replace(logo(0.6), chances=(1 / len(CUBE_FACES),) * len(CUBE_FACES))
    table.see_through(lambda seen: replace(seen, cube=blurred) if seen.hands else seen)
    table.stage.reach(DARK, (0.95, 0.8))
    table.stage.reach(DARK, (0.95, 0.2))
    table.stage.reach(DARK, (0.95, 0.8))
    table.stage.withdraw(DARK)
    assert (table.calls, table.record) == ([], ["light 3-1 8/5 6/5"])
