"""Games that end with a word, while the last dice still lie on the board."""

from dataclasses import replace

import pytest

from engine.position import OPENING
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from training.table import turns


def conceded_after(play):
    """Light has thrown 6-5, and the dice still lie."""
    table = Table(pos("10x2 9x2 5x4 4x4 3x3", "11x2 9x3 5x4 4x3 2x3"))
    table.turn(LIGHT, 21, "5/3 5/4")
    table.turn(DARK, 21, "5/3 5/4")
    table.throw(LIGHT, 65)
    table.move(LIGHT, play)
    table.wait(2)
    return table


@pytest.mark.parametrize("first", ["3/6", "10/13", "9/24", "9/8", "3/13 3/13"])
def test_dice_picked_up_after_the_first_checkers_of_a_new_set_up_make_no_foul(first):
    table = conceded_after("10/4 9/4")
    table.shove(LIGHT, first)
    table.end_turn(LIGHT)
    table.wait(2)
    table.set_up()
    assert (table.calls, table.record[2:]) == ([], ["light 6-5 10/4 9/4"])
    assert "conceded" in table.sheet.open_questions[0].text


@pytest.mark.parametrize("seed", range(4))
def test_nor_do_they_if_they_were_slid_after_the_play(seed):
    table = Table(pos("10x2 9x2 5x4 4x4 3x3", "11x2 9x3 5x4 4x3 2x3"), seed=seed, dice_swept=1.0)
    table.turn(LIGHT, 21, "5/3 5/4")
    table.turn(DARK, 21, "5/3 5/4")
    table.throw(LIGHT, 65)
    table.move(LIGHT, "10/4 9/4")
    table.slide_dice(LIGHT)
    table.stage.withdraw(LIGHT)
    table.wait(2)
    table.stage.carry(LIGHT, LIGHT, 9, 8)
    table.snatch_dice(LIGHT)
    table.wait(2)
    table.set_up()
    assert (table.calls, table.record[2:]) == ([], ["light 6-5 10/4 9/4 ?"])


def test_nor_do_they_if_the_roll_was_never_played():
    table = conceded_after("")
    table.shove(LIGHT, "3/6")
    table.end_turn(LIGHT)
    table.set_up()
    assert (table.calls, table.record[1:]) == ([], ["dark 2-1 5/4 5/3 ?"])


def test_such_a_foul_is_called_when_the_opponent_rolls_instead():
    table = conceded_after("10/4 9/4")
    table.shove(LIGHT, "4/6")
    table.end_turn(LIGHT)
    assert table.calls == []
    table.throw(DARK, 43)
    assert table.calls == [("illegal-play", LIGHT, None)]


def test_the_last_play_is_kept_through_many_pauses_in_the_clearing():
    table = conceded_after("10/4 9/4")
    table.shove(DARK, "2/24")
    table.stage.carry(LIGHT, LIGHT, 3, 24)
    table.snatch_dice(LIGHT)
    table.wait(2)
    for _ in range(3):
        table.shove(LIGHT, "4/13")
        table.wait(2)
    table.set_up()
    assert (table.calls, table.record[2:]) == ([], ["light 6-5 10/4 9/4"])


def test_a_new_game_begins_though_the_old_dice_go_only_with_the_last_checker():
    table = conceded_after("10/4 9/4")
    table.see_through(lambda seen: replace(seen, moving=seen.moving or bool(seen.hands)))
    turns.make(table.stage, LIGHT, OPENING)
    table.snatch_dice(LIGHT)
    table.wait(2)
    table.opening(DARK)
    assert [len(game.rows) for game in table.sheet.games] == [4, 1]


def test_a_set_up_that_was_put_right_is_not_called_for_how_it_was():
    table = Table(OPENING, told=False)
    table.shove(LIGHT, "6/8")
    table.wait(2)
    table.stage.throw(DARK, (1,))
    table.wait(2)
    table.misread_point(LIGHT, 6, 1)
    table.shove(LIGHT, "8/6")
    table.wait(2)
    table.stage.throw(LIGHT, (3,))
    table.wait(2)
    assert table.calls == []


def test_playing_the_whole_roll_from_a_dance_is_a_slip_and_no_clearing():
    table = Table().with_a_clean_record(pos("25 13x8 6x3 5x3", "13x3 8x2 6x2 5x2 4x2 3x2 2x2"))
    table.throw(LIGHT, 32)
    table.move(LIGHT, "13/8")
    table.end_turn(LIGHT)
    assert table.calls == [("illegal-play", LIGHT, None)]


def test_a_checker_that_is_set_up_anew_is_no_foul_though_another_may_have_gone_onto_a_pile():
    start = pos("3x3 2x6 1x2", "16x2 6x5 5x5 1x3")
    table = Table(shared_dice=True, piles_checkers=1.0).with_a_clean_record(start)
    table.throw(LIGHT, 21)
    table.shove(LIGHT, "2/2 3/off")
    table.wait(1)
    table.shove(LIGHT, "3/24")
    table.end_turn(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize(
    ("shared_dice", "dark", "called"),
    [
        (False, "24x2 13x5 8x3 6x5", True),
        (True, "24x2 13x5 8x3 6x5", False),  # the opponent may have doubled by word
        (False, "24 6x5 5x5 4x4", False),  # and here they are far ahead
    ],
)
def test_a_move_that_is_taken_back_in_an_open_game_is_no_clearing(shared_dice, dark, called):
    table = Table(shared_dice=shared_dice).with_a_clean_record(pos("24x2 16 13x4 8x3 6x5", dark))
    table.throw(LIGHT, 32)
    table.move(LIGHT, "16/11")
    table.wait(2)
    table.shove(LIGHT, "11/13")
    table.end_turn(LIGHT)
    assert table.calls == [("illegal-play", LIGHT, None)] * called


def test_an_open_game_may_be_conceded_for_the_roll_that_decides_it():
    table = Table().with_a_clean_record(pos("13x2 6x4 5x3 4x3 3x3", "17x2 8x2 6x4 5x3 4x2 3x2"))
    table.throw(LIGHT, 66)
    table.move(LIGHT, "13/1 13/1")
    table.wait(3)
    table.shove(LIGHT, "1/6")
    table.end_turn(LIGHT)
    table.wait(2)
    table.set_up()
    assert (table.calls, table.record[-1]) == ([], "light 6-6 13/1(2)")


def test_a_last_play_that_an_arm_hid_until_the_setting_up_had_begun_is_kept():
    table = Table(pos("9 5x3 2x2", "1"))
    table.turn(LIGHT, 63, "9/off")
    table.throw(DARK, 65)
    table.misread_point(DARK, 1, hidden=True)
    table.move(DARK, "1/off")
    table.snatch_dice(DARK)
    table.wait(3)
    table.shove(LIGHT, "2/13")
    table.shove(DARK, "off/6")
    table.see_through(lambda seen: replace(seen, moving=True))
    table.wait(2)
    table.see_plainly()
    table.shove(DARK, "6/8")
    table.wait(2)
    table.set_up()
    assert (table.record[1:], table.results) == (["dark 6-5 1/off"], [(DARK, 1)])
