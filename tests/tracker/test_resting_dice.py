"""Dice that a player puts down on the surface while waiting or thinking."""

from dataclasses import replace

import pytest

from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table

PLAYED = ["light 3-1 8/5 6/5", "dark 5-3 8/3 6/3"]

pytestmark = pytest.mark.parametrize("seed", range(3))


def put_down(table, player, dice):
    table.put_dice_back(player, dice)
    table.stage.withdraw(player)
    table.wait(3)


@pytest.mark.parametrize("dice", [21, 31])  # the latter as they were last thrown
@pytest.mark.parametrize("first, rest", [("8/3", "6/3"), ("8/3 6/3", "")])
def test_they_are_not_the_roll_of_the_opponent_who_plays_beside_them(seed, first, rest, dice):
    table = Table(seed=seed).opening()
    table.wait(1)
    put_down(table, LIGHT, dice)
    table.throw(DARK, 53)
    table.move(DARK, first)
    table.wait(1)
    table.snatch_dice(LIGHT)
    table.wait(2)
    table.move(DARK, rest)
    table.end_turn(DARK)
    assert (table.record, table.calls) == (PLAYED, [])


def test_nor_are_they_if_they_were_tossed_there_and_would_make_the_same_play(seed):
    table = Table(seed=seed).opening()
    table.throw(LIGHT, 62)
    table.turn(DARK, 53, "13/5")
    table.wait(2)
    table.snatch_dice(LIGHT)
    table.turn(LIGHT, 42, "8/4 6/4")
    assert [line.rstrip(" ?") for line in table.record[1:]] == [
        "dark 5-3 13/5",
        "light 4-2 8/4 6/4",
    ]


def test_a_checker_that_is_tried_before_the_roll_is_not_held_against_them(seed):
    table = Table(seed=seed).opening()
    put_down(table, DARK, 21)
    table.shove(DARK, "13/7")
    table.wait(2)
    table.snatch_dice(DARK)
    table.wait(1)
    table.shove(DARK, "7/13")
    table.turn(DARK, 53, "8/3 6/3")
    assert (table.record, table.calls) == (PLAYED, [])


def test_a_double_beside_them_is_marked_and_not_called(seed):
    table = Table(seed=seed).opening()
    put_down(table, DARK, 21)
    table.double(DARK)
    table.take(LIGHT)
    assert (table.record[1:], table.calls) == (["dark double ?", "light take"], [])


def test_nor_is_a_double_called_beside_the_opponents_early_roll(seed):
    table = Table(seed=seed).opening()
    table.throw(LIGHT, 21)
    table.double(DARK)
    table.take(LIGHT)
    assert (table.record[1:], table.calls) == (["dark double ?", "light take"], [])


def test_they_are_no_dance_if_their_owner_doubles(seed):
    table = Table(pos("13x3 8x4 6x2 5x2 4x2 3x2", "bar 6x5 5x5 4x4"), seed=seed)
    table.turn(LIGHT, 21, "13/10")
    put_down(table, DARK, 65)
    table.snatch_dice(DARK)
    table.double(DARK)
    assert (table.record[1:], table.calls) == (["dark double"], [])


def test_they_are_no_opening_roll_while_the_last_games_cube_is_yet_to_be_put_back(seed):
    table = Table(seed=seed).opening()
    table.double(DARK)
    table.take(LIGHT)
    table.turn(DARK, 53, "8/3 6/3")
    table.set_up()
    put_down(table, LIGHT, 42)
    assert table.calls == []


def test_nor_while_the_checkers_are_being_set_up(seed):
    table = Table(pos("24x2 13x5 8x5 6x3", "24x2 13x5 8x3 6x5"), told=False, seed=seed)
    table.wait(2)
    put_down(table, LIGHT, 42)
    assert table.calls == []


@pytest.mark.parametrize("early", [True, False])
def test_they_are_not_mixed_up_with_a_roll_that_lands_just_before_or_after(seed, early):
    table = Table(pos("6x2 5x2 2 1", "3x2 2x2 1x2"), seed=seed, pace=0.6)
    table.throw(LIGHT, 21)
    table.move(LIGHT, "2/off 1/off")
    if early:
        table.throw(DARK, 43, looking=0.6)
    table.snatch_dice(LIGHT)
    table.put_dice_back(LIGHT, 65)
    if not early:
        table.throw(DARK, 43, looking=0)
    table.wait(2)
    table.slide_dice(DARK)
    table.move(DARK, "3/off 3/off")
    table.end_turn(DARK)
    assert table.record == ["light 2-1 2/off 1/off", "dark 4-3 3/off(2)"]


def test_they_excuse_no_foul_of_the_opponent(seed):
    table = Table(seed=seed).opening()
    table.throw(DARK, 53)
    put_down(table, LIGHT, 21)
    table.move(DARK, "8/3 6/4")
    table.end_turn(DARK)
    assert table.calls == [("illegal-play", DARK, None)]


def test_they_do_not_pass_unmarked_for_a_roll_of_which_one_die_is_missed(seed):
    table = Table(pos("6x2 5x2 2 1", "3x2 2x2 1x2"), seed=seed)
    table.turn(LIGHT, 21, "2/off 1/off")
    put_down(table, LIGHT, 65)
    table.change_dice(lambda die: None if die.value == 4 else die)
    table.turn(DARK, 43, "3/off 3/off")
    table.snatch_dice(LIGHT)
    table.wait(2)
    assert table.record[1].endswith("3/off(2) ?")


def test_one_that_is_paired_with_a_thrown_die_convicts_nobody(seed):
    table = Table(seed=seed).opening()
    table.change_dice(lambda die: None if die.value in (2, 3) and not die.spinning else die)
    table.wait(1)
    table.put_dice_back(LIGHT, 52)
    table.throw(DARK, 63)
    table.move(DARK, "24/18 13/10")
    table.end_turn(DARK)
    table.snatch_dice(LIGHT)
    table.wait(2)
    assert table.calls == []


def test_a_play_that_only_they_explain_is_marked(seed):
    table = Table(seed=seed).opening()
    table.wait(1)
    put_down(table, LIGHT, 42)
    table.move(DARK, "24/18")
    table.snatch_dice(LIGHT)
    assert table.record[1:] == ["dark 4-2 24/18 ?"]


def test_a_win_is_not_entered_unmarked_with_them_while_the_winners_own_lie_there(seed):
    table = Table(pos("1", "6x5 5x5 4x5"), seed=seed)
    table.see_through(lambda seen: replace(seen, hands=()))
    put_down(table, DARK, 64)
    table.throw(LIGHT, 52)
    table.see_plainly()
    table.move(LIGHT, "1/off")
    table.wait(3)
    assert table.record in (["light 5-2 1/off"], ["light 6-4 1/off ?"])
