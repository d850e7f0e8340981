"""Fouls that one miscount would explain, where earlier pictures bear the count out."""

from types import SimpleNamespace

import pytest

from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.accounts import Kind, Step
from bgref.tracker.aftermath import follows_a_doubtful_entry
from bgref.tracker.cells import Cell, Trust, count_costs, counted
from bgref.tracker.evidence import read
from bgref.tracker.scribe import ASTRAY
from bgref.tracker.seats import SEATINGS
from engine.faults import explain
from engine.position import Roll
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


def sure(shown, look, ends_there=False):
    return Cell(*counted((0.0,) * shown + (1.0,)), look, ends_there=ends_there)


@pytest.mark.parametrize("count", [2, 4])
def test_the_end_of_a_stack_that_has_grown_makes_it_as_sure_as_at_the_best_table_and_no_surer(
    count,
):
    def cost(credit, ends_there):
        return count_costs(0, sure(1, 1), sure(3, 2, ends_there), 1, Trust(credit), True)[count]

    best = tuning.CREDIT[1]
    assert cost(0.0, False) < cost(0.0, True) == cost(best, False) == cost(best, True)


def test_a_lasting_miscount_is_not_paid_for_again_when_earlier_pictures_share_it():
    assert count_costs(0, sure(3, 1), sure(3, 2, ends_there=True), 2, Trust(), True)[2] == 0


def with_a_checker_that_has_left(recounted):
    """The sheet keeps one on the 12 point, as when its move to the pile was lost."""
    table = Table(pos("12 6x3 5x3 2x6", RACE), piles_checkers=1.0)
    if not recounted:
        table.recount_nothing()
    table.turn(LIGHT, 21, "12/9")
    table.turn(DARK, 21, "6/4 6/5")
    table.turn(LIGHT, 43, "9/2")
    table.write(ev.PositionSet(0.0, table.sheet.next_id, pos("9 6x3 5x3 2x6", "6x3 5x6 4x6"), DARK))
    table.turn(DARK, 21, "6/4 6/5")
    return table


@pytest.mark.parametrize("recounted", [True, False])
def test_turns_are_marked_while_a_recount_belies_the_position(recounted):
    row = with_a_checker_that_has_left(recounted).sheet.last_row
    assert (row.turn.note == ASTRAY) == recounted


def test_and_no_foul_is_called_from_that_position():
    table = with_a_checker_that_has_left(recounted=True)
    table.turn(LIGHT, 55, "6/1 6/1 6/1 5/off")
    table.wait(2)
    assert table.calls == []


def test_a_foul_that_stood_may_have_been_put_right_unseen_for_some_turns_after():
    before, fouled = (pos(light, RACE) for light in ("15 13x2 8x3", "13x2 8x4"))
    stood = SimpleNamespace(legal=False, review=False, before=before, after=fouled, fault=None)
    stood.turn = SimpleNamespace(player=LIGHT, dice=Roll(2, 1), note="")
    between = SimpleNamespace(legal=True, review=False, fault=None, turn=stood.turn)

    def follows(after):
        foul = Step(LIGHT, Roll(6, 5), pos(after, RACE), Kind.FOUL)
        fault = explain(fouled, foul.after, LIGHT, foul.roll)
        return follows_a_doubtful_entry([stood, *[between] * 3], foul, fouled, fault)

    # After 15/12, the first is 12/1. No play of 2-1 leads to the second.
    assert (follows("13x2 8x3 1"), follows("13x2 8x3 4")) == (True, False)
