"""The referee goes on from a sheet that it has not kept: after a restart, or a turn by hand."""

import pytest

from bgref.sheet import commands as cmd
from bgref.sheet.clerk import events_for
from tests.engine.literals import pos, roll
from tests.tracker.table import DARK, LIGHT, Table

DARK_ON_THE_BAR = pos("13x6 8x3 6x2 5x2 4x2", "bar 13x5 8x4 6x5")


def lose_the_camera(table):
    table.see_through(lambda seen: None)


def test_a_double_after_a_dance_that_was_missed_is_not_called():
    table = Table(DARK_ON_THE_BAR)
    table.turn(LIGHT, 21, "13/11 8/7")
    lose_the_camera(table)
    table.turn(DARK, 65)
    table.restart()
    table.double(LIGHT)
    assert (table.calls, len(table.sheet.open_questions)) == ([], 1)


@pytest.mark.parametrize(
    ("position", "turns"),
    [
        ("24x2 13x5 8x3 6x5", ["31 8/5 6/5", "61 13/7 8/7", "53 8/3 6/3", "43 13/9 13/10"]),
        ("6x3 5x3 4x3 3x2 2x2 1x2", ["65 6/off 5/off", *["43 4/off 3/off"] * 2, "65 6/off 5/off"]),
    ],
)
def test_turns_that_were_missed_are_bridged_and_marked(position, turns):
    table = Table(pos(position, position))
    first, *missed, last = ((int(turn[:2]), turn[3:]) for turn in turns)
    table.turn(LIGHT, *first)
    lose_the_camera(table)
    table.turn(DARK, *missed[0])
    table.turn(LIGHT, *missed[1])
    table.restart()
    table.turn(DARK, *last)
    assert [line.endswith("?") for line in table.record[:3]] == [False, True, True]
    assert (len(table.record), table.sheet.position, table.calls) == (4, table.stage.position, [])


@pytest.mark.parametrize("restarted", [False, True])
@pytest.mark.parametrize("picked_up", [False, True])
def test_dice_whose_turn_is_on_the_sheet_are_not_the_next_players(restarted, picked_up):
    table = Table(DARK_ON_THE_BAR)
    table.throw(LIGHT, 65)
    table.move(LIGHT, "13/7 13/8")
    written = cmd.Written("play", LIGHT, roll(65), "13/7 13/8")
    table.write(*events_for(cmd.EnterTurn(written), table.sheet, table.stage.now))
    table.restart() if restarted else table.wait(1)
    if picked_up:
        table.end_turn(LIGHT)
    table.double(DARK)
    table.take(LIGHT)
    assert [line.rstrip(" ?") for line in table.record[1:]] == ["dark double", "light take"]
    assert table.calls == []


def test_an_equal_roll_is_kept_when_an_earlier_turn_is_corrected():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.throw(LIGHT, 42)
    row = table.sheet.last_row
    table.write(
        *events_for(cmd.ReplaceTurn(row.id, cmd.Written("play", play="8/2")), table.sheet, 9)
    )
    assert table.live.dice == roll(42)


def test_half_an_opening_play_is_no_wrong_set_up():
    table = Table()
    table.throw_one_each(LIGHT, 31)
    table.move(LIGHT, "8/5")
    table.restart()
    table.move(LIGHT, "6/5")
    table.end_turn(LIGHT)
    assert (table.calls, table.record) == ([], ["light 3-1 8/5 6/5"])
