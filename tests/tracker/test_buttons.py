"""Buttons and corrections while the camera referees, and the play that follows them."""

from dataclasses import replace

import pytest

from bgref.sheet import commands as cmd
from bgref.tracker.asking import LEGAL
from engine.match import Rules
from tests.engine.literals import pos, roll
from tests.tracker.table import DARK, LIGHT, Table

START = ["light 3-1 8/5 6/5", "dark 4-2 8/4 6/4", "light 6-1 13/7 8/7"]
PUT_RIGHT = pos("24x2 13x4 8 7x2 6x4 5x2", "24x2 13x5 8 6x3 4x4")


def begun(**options):
    table = Table(**options).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    return table


def with_a_call(**options):
    table = begun(**options)
    table.turn(DARK, 42, "8/3 6/4")
    table.wait(2)
    assert table.calls == [("illegal-play", DARK, None)]
    return table


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("pressed", [False, True])
@pytest.mark.parametrize("dice_put_back", [False, True])
def test_a_play_is_made_again_after_the_opponent_takes_back_a_roll(shared, pressed, dice_put_back):
    table = with_a_call(shared_dice=shared)
    table.throw(LIGHT, 21)
    if pressed:
        table.ask(cmd.Replay(LIGHT))
    table.snatch_dice(LIGHT)
    table.wait(1)
    if dice_put_back:
        table.put_dice_back(DARK, 42)
        table.wait(2)
    table.arrange(DARK, PUT_RIGHT)
    table.wait(2)
    if dice_put_back:
        table.end_turn(DARK)
    table.turn(LIGHT, 53, "8/3 6/3")
    assert table.record == [*START, "dark 4-2 8/4 6/4", "light 5-3 8/3 6/3"]


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("pause", [0, 2])
def test_a_roll_that_is_picked_up_during_a_call_may_be_played_all_the_same(shared, pause):
    table = with_a_call(shared_dice=shared)
    table.throw(LIGHT, 53)
    table.snatch_dice(LIGHT)
    table.wait(pause)
    table.move(LIGHT, "13/5")  # as 6-2 or 4-4 would
    table.wait(pause)
    table.turn(DARK, 21, "13/11 6/5")
    assert table.record[4:] == ["light 5-3 13/5", "dark 2-1 13/11 6/5"]


@pytest.mark.parametrize("dice_put_back", [False, True])
def test_a_replay_may_begin_with_a_trial_play_while_the_next_roll_lies(dice_put_back):
    table = with_a_call()
    table.throw(LIGHT, 21)
    if dice_put_back:
        table.put_dice_back(DARK, 42)
    for position in pos("24x2 13x4 8 7x2 6x4 5x2", "24x2 13x3 11 9 8x2 6x4 4x2"), PUT_RIGHT:
        table.arrange(DARK, position)
        table.wait(2)
    if dice_put_back:
        table.end_turn(DARK)
    table.move(LIGHT, "13/10")
    table.end_turn(LIGHT)
    assert [line.rstrip(" ?") for line in table.record[3:]] == [
        "dark 4-2 8/4 6/4",
        "light 2-1 13/10",
    ]


def test_the_same_foul_after_a_press_of_replay_is_not_let_through():
    table = begun()
    before = table.stage.position
    table.turn(DARK, 42, "8/3 6/4")
    table.ask(cmd.Replay(LIGHT))
    table.arrange(DARK, before)
    table.wait(2)
    table.put_dice_back(DARK, 42)
    table.wait(2)
    table.move(DARK, "8/3 6/4")
    table.end_turn(DARK)
    table.wait(3)
    assert [question.call.player for question in table.sheet.open_questions] == [DARK]


@pytest.mark.parametrize("cube_in_sight", [True, False])
def test_a_press_of_double_after_a_dance_in_lost_frames_is_asked_about(cube_in_sight):
    table = Table(pos("13x6 8x3 6x2 5x2 4x2", "bar 13x5 8x4 6x5"))
    plainly = table.lens if cube_in_sight else lambda seen: replace(seen, cube=None)
    table.see_through(plainly)
    table.turn(LIGHT, 21, "13/11 8/7")
    table.see_through(lambda seen: None)
    table.turn(DARK, 65)
    table.see_through(plainly)
    table.wait(3)
    table.ask(cmd.CubeAction("double", LIGHT))
    (question,) = table.sheet.open_questions
    table.by_hand(cmd.Answer(question.id, LEGAL))
    assert (table.calls, table.record[-1]) == ([], "light double !?")


def test_a_press_of_double_out_of_turn_is_called():
    table = begun()
    table.wait(2)
    table.ask(cmd.CubeAction("double", LIGHT))
    assert table.calls == [("illegal-cube", LIGHT, None)]


def test_dice_from_before_a_pause_are_no_ground_for_a_call_after_it():
    table = begun()
    table.throw(DARK, 53)
    table.see_through(lambda seen: None)
    table.move(DARK, "8/3 6/3")
    table.end_turn(DARK)
    table.turn(LIGHT, 42, "8/4 6/4")
    for dice, play in ((53, "8/3 6/3"), (42, "8/4 6/4")):
        table.by_hand(cmd.EnterTurn(cmd.Written("play", None, roll(dice), play)))
    table.see_plainly()
    table.wait(2)
    table.ask(cmd.CubeAction("double", DARK))
    assert table.calls == []


@pytest.mark.parametrize("by_button", [False, True])
def test_a_double_goes_in_after_a_call_against_it_is_dismissed(by_button):
    table = Table(rules=Rules(length=5)).opening()
    table.by_hand(cmd.SetResult(1, LIGHT, 4))
    table.set_up()
    table.opening()
    if by_button:
        table.ask(cmd.CubeAction("double", DARK))
        table.ask(cmd.DismissCall())
        table.ask(cmd.CubeAction("double", DARK))
        table.ask(cmd.CubeAction("take", LIGHT))
    else:
        table.double(DARK)
        table.ask(cmd.DismissCall())
        table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record[2:] == ["dark double !?", "light take", "dark 4-2 8/4 6/4"]


def test_a_result_that_is_set_during_a_call_makes_no_game_of_the_foul():
    table = with_a_call()
    table.by_hand(cmd.SetResult(1, LIGHT, 1))
    table.wait(2)
    table.set_up()
    table.opening(DARK)
    assert (len(table.sheet.games), table.sheet.open_questions) == (2, ())


@pytest.mark.parametrize("buttons_first", [True, False])
def test_a_double_by_both_button_and_cube_is_one_double(buttons_first):
    table = begun()
    table.misread_cube({2: 0.9, 4: 0.05, 64: 0.05})
    if buttons_first:
        table.ask(cmd.CubeAction("double", DARK))
        table.ask(cmd.CubeAction("take", LIGHT))
    table.double(DARK)
    table.take(LIGHT)
    if not buttons_first:
        table.ask(cmd.CubeAction("double", DARK))
    assert (table.calls, table.record) == ([], [*START, "dark double", "light take"])


def test_a_double_is_not_called_while_a_play_that_was_struck_out_is_on_the_board():
    table = begun()
    table.turn(DARK, 32, "13/8")
    table.by_hand(cmd.DeleteTurn(table.sheet.last_row.id))
    table.wait(4)
    table.double(LIGHT)
    assert table.calls == []


def test_a_play_that_is_undone_stays_off_the_sheet_until_the_next_is_made():
    table = begun()
    table.by_hand(cmd.Undo())
    table.wait(6)
    assert table.record == START[:2]
    table.turn(DARK, 53, "8/3 6/3")
    assert table.record[2:] == ["light 6-1 13/7 8/7 ?", "dark 5-3 8/3 6/3"]


def test_a_double_after_an_undo_goes_after_the_play_that_is_on_the_board():
    table = begun()
    table.by_hand(cmd.Undo())
    table.wait(3)
    table.double(DARK)
    table.take(LIGHT)
    table.turn(DARK, 65, "13/8 13/7")
    table.turn(LIGHT, 53, "8/3 6/3")
    assert [line.rstrip(" ?") for line in table.record[:5]] == [
        "light 3-1 8/5 6/5",
        "dark 4-2 8/4 6/4",
        "light 6-1 13/7 8/7",
        "dark double",
        "light take",
    ]


@pytest.mark.parametrize("answer", ["beaver", "drop"])
def test_a_late_press_of_double_is_no_foul_whatever_the_answer_was(answer):
    table = begun(rules=Rules(beavers=True))
    table.double(DARK)
    if answer == "beaver":
        table.put_cube(LIGHT, LIGHT, 4)
    else:
        table.ask(cmd.CubeAction("drop", LIGHT))
    table.ask(cmd.CubeAction("double", DARK))
    assert table.calls == []


@pytest.mark.parametrize("answer", ["take", "drop"])
def test_a_double_whose_call_was_dismissed_can_be_answered_by_button(answer):
    table = begun()
    table.throw(DARK, 21)  # say that these were only put down
    table.double(DARK)
    table.ask(cmd.DismissCall())
    table.ask(cmd.CubeAction(answer, LIGHT))
    assert [line.rstrip(" !?") for line in table.record[3:]] == ["dark double", f"light {answer}"]


def test_a_double_whose_call_was_dismissed_is_not_lost_when_the_cube_stays_on_the_board():
    table = begun()
    table.throw(DARK, 21)
    table.double(DARK)
    table.ask(cmd.DismissCall())
    table.move(DARK, "24/23 13/11")
    table.end_turn(DARK)
    table.turn(LIGHT, 53, "8/3 6/3")
    table.turn(DARK, 65, "13/8 13/7")
    assert table.sheet.game.cube.value == 2


def test_a_doubtful_double_that_is_pressed_twice_is_asked_about_once():
    table = begun()
    table.restart()
    table.ask(cmd.CubeAction("double", LIGHT))
    table.ask(cmd.CubeAction("double", LIGHT))
    assert len(table.sheet.open_questions) == 1


def test_end_turn_pressed_as_the_last_checker_comes_down_is_no_foul():
    table = begun()
    table.throw(DARK, 65)
    table.move(DARK, "13/8")
    table.wait(1)
    table.stage.carry(DARK, DARK, 13, 7)
    down = table.stage.script.checkers.times[-1]
    table.stage.withdraw(DARK)
    end, table.stage.now = table.stage.now, down - 0.7  # asking takes half a second
    table.ask(cmd.EndTurn(DARK))
    table.stage.now = end + 2
    assert table.calls == []


def test_a_dismissed_call_leaves_the_double_to_the_player_for_whom_the_cube_was_fetched():
    table = begun()
    table.double(LIGHT)
    table.ask(cmd.DismissCall())
    table.take(LIGHT)
    table.turn(DARK, 53, "8/3 6/3")
    assert table.record[3:] == ["dark double ?", "light take ?", "dark 5-3 8/3 6/3"]


def test_a_press_of_double_after_the_opening_play_is_not_the_one_that_ended_the_last_game():
    table = begun(shared_dice=True)
    table.ask(cmd.CubeAction("double", DARK))
    table.ask(cmd.CubeAction("drop", LIGHT))
    table.set_up()
    table.throw_one_each(LIGHT, 31)
    table.move(LIGHT, "8/5 6/5")
    table.wait(2)
    table.ask(cmd.CubeAction("double", DARK))
    assert table.record[5:] == ["light 3-1 8/5 6/5", "dark double"]


def test_the_consoles_double_after_an_undo_is_not_by_the_player_who_has_just_moved():
    table = begun()
    table.by_hand(cmd.Undo())
    table.wait(4)
    table.ask(cmd.CubeAction("double"))
    assert table.record[2:] == ["light 6-1 13/7 8/7 ?", "dark double"]
