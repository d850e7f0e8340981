"""Fouls that one miscount would explain, where earlier pictures bear the count out."""

import pytest

from bgref.tracker.evidence import read
from bgref.tracker.seats import SEATINGS
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Count, Stack

CALLED = [("illegal-play", LIGHT, None)]
RACE = "6x5 5x5 4x5"


def one_off_too_few(table):
    table.turn(LIGHT, 66, "6/off " * 3)


def one_off_too_many(table):
    table.turn(LIGHT, 22, "6/4 " * 4)
    table.turn(DARK, 21, "6/4 6/5")
    table.turn(LIGHT, 43, "4/off 4/off 3/off")


@pytest.mark.parametrize("foul", [one_off_too_few, one_off_too_many])
@pytest.mark.parametrize("recounted", [True, False])
def test_it_is_called_at_a_new_table_only_with_a_recount(foul, recounted):
    table = Table(pos("6x4 3x4", RACE))
    foul(table if recounted else table.recount_nothing())
    assert table.calls == CALLED * recounted


def test_a_checker_that_is_missed_in_a_bear_off_is_still_no_foul():
    table = Table(pos("6x4 3x4", RACE))
    table.turn(LIGHT, 22, "6/4 " * 4)
    table.turn(DARK, 21, "6/4 6/5")
    table.throw(LIGHT, 43)
    table.misread_point(LIGHT, 4, -1)
    table.move(LIGHT, "4/off 3/off")
    table.end_turn(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize(
    "light, dark, borne_out",
    [(3, 0, {(3, True, True)}), (2, 1, set())],
)
def test_a_recount_says_nothing_of_colours(light, dark, borne_out):
    stack = Stack(*(Count((0.0,) * n + (1.0,)) for n in (light, dark)), 1, True, True)
    cells = filter(None, read((stack, *[None] * 24), SEATINGS[0]))
    assert {(c.shown, c.no_more, c.no_fewer) for c in cells if c.no_more or c.no_fewer} == borne_out
