"""Dice that jump off the board, lie about, or change from own to shared and back."""

from dataclasses import replace

import pytest

from engine.position import OPENING
from tests.tracker.table import DARK, LIGHT, Table
from training.table.script import TableDie

OPEN = [("illegal-play", LIGHT, None)]

pytestmark = pytest.mark.parametrize("fps", [5, 30])


def four_turns(**options):
    table = Table(**options).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.turn(DARK, 65, "13/7 13/8")
    return table


def change_dice(table, shared):
    table.stage.habits = replace(table.stage.habits, shared_dice=shared)


def pick_up(table, player, dice):
    table.stage.pick_up(player, dice)
    table.stage.withdraw(player)


def foul(table):
    table.turn(LIGHT, 52, "13/8 6/3")
    table.wait(3)


def test_a_foul_is_called_after_a_shared_die_jumped_off_the_board(fps):
    table = four_turns(shared_dice=True, fps=fps, seed=4)
    alone = table.stage.throw(LIGHT, (5,))
    table.wait(3)
    pick_up(table, LIGHT, alone)
    table.wait(2)
    foul(table)  # both are thrown again
    assert table.calls == OPEN


@pytest.mark.parametrize("shared_at_first", [True, False])
def test_a_foul_is_called_in_the_game_after_a_change_of_dice(shared_at_first, fps):
    table = Table(shared_dice=shared_at_first, fps=fps).with_a_clean_record(OPENING)
    table.turn(LIGHT, 31, "8/5 6/5")
    table.turn(DARK, 42, "8/4 6/4")
    table.double(LIGHT)
    table.put_cube(DARK, None, 64)
    table.set_up()
    change_dice(table, not shared_at_first)
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.turn(DARK, 65, "13/7 13/8")
    table.turn(LIGHT, 21, "13/11 24/23")
    table.turn(DARK, 21, "8/6 8/7")
    foul(table)
    assert table.calls == OPEN


def test_shared_dice_may_be_moved_in_mid_play_after_a_change_from_own_dice(fps):
    table = four_turns(fps=fps)
    change_dice(table, shared=True)
    table.turn(LIGHT, 21, "13/11 24/23")
    table.turn(DARK, 21, "8/6 8/7")
    table.throw(LIGHT, 52)
    table.move(LIGHT, "13/8")
    table.snatch_dice(LIGHT)
    table.wait(1)
    table.put_dice_back(LIGHT, 52)
    table.move(LIGHT, "6/4")
    table.end_turn(LIGHT)
    assert table.calls == []


def test_dice_put_down_after_a_drop_do_not_take_the_double_off_the_sheet(fps):
    table = four_turns(fps=fps, seed=0)
    table.double(LIGHT)
    table.put_cube(DARK, None, 64)
    table.put_dice_back(LIGHT, 53)  # by hand, to be free for the checkers
    table.wait(1)
    table.set_up()
    assert table.record[3:] == ["dark 6-5 13/8 13/7", "light double", "dark drop"]
    assert table.results == [(LIGHT, 1)]


def test_dice_put_down_while_the_opponent_thinks_are_no_take(fps):
    table = four_turns(fps=fps)
    table.double(LIGHT)
    table.put_dice_back(LIGHT, 53)
    table.wait(15)
    assert table.record[4:] == ["light double"]


def test_dice_tossed_aside_while_the_board_is_set_up_bring_no_call(fps):
    table = four_turns(fps=fps)
    table.double(LIGHT)
    table.put_cube(DARK, None, 64)
    table.wait(7)
    table.shove(LIGHT, "5/8 5/6 7/13 7/8")
    table.shove(DARK, "4/8 7/13 8/13")
    table.wait(1)
    table.throw(DARK, 53)  # one player, both dice, one half: no opening roll
    table.shove(DARK, "4/6")
    table.snatch_dice(DARK)
    table.wait(2)
    table.opening()
    assert table.calls == []


def test_the_spot_of_a_spare_die_is_watched_again_once_it_has_gone(fps):
    table = four_turns(fps=fps)
    stage = table.stage
    stage.reach(DARK, (0.25, 0.5))
    stage.script.dice.set(stage.now, (TableDie(0.25, 0.5, 5, DARK, -1),))
    stage.withdraw(DARK)
    table.wait(3)
    table.turn(LIGHT, 21, "13/11 24/23")
    pick_up(table, DARK, [-1])
    table.wait(1)
    table.turn(DARK, 21, "8/6 8/7")
    stage._free_spot = lambda low_x, also: (0.35, 0.5) if also else (0.25, 0.5)
    table.turn(LIGHT, 52, "13/8 6/4")
    assert table.record[-1] == "light 5-2 13/8 6/4"


def test_shared_dice_that_the_mover_took_twice_are_still_shared(fps):
    table = four_turns(shared_dice=True, fps=fps)
    for _ in range(2):
        table.turn(LIGHT, 21, "13/10")
        table.turn(DARK, 21, "24/21")
    for player in LIGHT, DARK:
        table.throw(player, 21)
        table.move(player, "6/3")
        table.wait(1)
        table.snatch_dice(player)
        table.wait(1)
    assert table.live.shared_dice


def test_shared_dice_that_the_opponent_moves_out_of_the_way_end_no_turn(fps):
    table = four_turns(shared_dice=True, fps=fps, seed=6)
    table.throw(LIGHT, 43)
    table.move(LIGHT, "13/9")
    table.wait(1)
    table.stage.slide(DARK, table._dice[LIGHT])
    table.wait(2)
    table.move(LIGHT, "13/10")
    table.end_turn(LIGHT)
    assert table.calls == []


def test_a_cocked_roll_that_is_noticed_after_the_first_move_is_thrown_again(fps):
    table = four_turns(fps=fps)
    table.throw(LIGHT, 52, cocked=True, looking=0.8)
    table.move(LIGHT, "13/8")
    table.wait(1)
    table.snatch_dice(LIGHT)
    table.shove(LIGHT, "8/13")
    table.turn(LIGHT, 43, "13/9 13/10")
    assert (table.calls, table.record[4:]) == ([], ["light 4-3 13/10 13/9"])


def test_dice_that_seem_put_down_answer_a_double_once_they_are_played(fps):
    table = four_turns(fps=fps)
    table.double(LIGHT)
    table.put_dice_back(LIGHT, 21)
    table.wait(2)
    table.move(LIGHT, "13/11 24/23")
    table.wait(1)
    table.set_up()
    assert [line.rstrip(" ?") for line in table.record[4:]] == [
        "light double",
        "dark take",
        "light 2-1 24/23 13/11",
    ]


@pytest.mark.parametrize("unseen_for", [0, 2])
def test_dice_that_are_swept_aside_after_a_play_and_left_there_cost_no_turn(fps, unseen_for):
    table = Table(fps=fps, dice_swept=1.0).opening(DARK)
    table.throw(LIGHT, 62)
    table.move(LIGHT, "24/18 13/11")
    table.wait(1)
    table.change_dice(lambda die: None if unseen_for else die)
    table.slide_dice(LIGHT)
    table.wait(unseen_for)
    table.see_plainly()
    table.wait(2)
    table.throw(DARK, 61)
    table.move(DARK, "13/7 8/7")
    table.wait(2)
    table.end_turn(LIGHT)
    table.wait(2)
    table.end_turn(DARK)
    assert (table.calls, table.record[1:]) == ([], ["light 6-2 24/18 13/11", "dark 6-1 13/7* 8/7"])
