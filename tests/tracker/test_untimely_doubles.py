"""Doubles that come too soon, too late, or with dice still on the board."""

from dataclasses import replace
from math import dist

import pytest

from bgref.errors import SheetError
from bgref.sheet import commands as cmd
from bgref.tracker import cube_marks
from engine.match import Rules
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table

either_dice = pytest.mark.parametrize("shared", [False, True])


def under_way(shared):
    """Light is on roll."""
    table = Table(shared_dice=shared).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.turn(DARK, 53, "8/3 6/3")
    return table


def before_the_last_roll(**options):
    """Light is on roll, and wins with 6-5."""
    table = Table(pos("6 5 4 3", "4x3 3 2 1"), rules=Rules(5), **options)
    table.turn(LIGHT, 65, "6/off 5/off")
    table.turn(DARK, 43, "4/off 3/off")
    return table


@either_dice
@pytest.mark.parametrize("by_button", [False, True])
def test_dice_that_have_closed_the_board_may_lie_on_through_a_double(shared, by_button):
    table = Table(pos("13 10x2 9 6x2 5x2 4x2 3x3 2x2", "bar 6x5 5x5 4x4"), shared_dice=shared)
    table.turn(LIGHT, 21, "9/7 3/2")
    table.turn(DARK, 65)
    table.throw(LIGHT, 61)
    table.move(LIGHT, "7/1 2/1")
    table.wait(2)
    table.ask(cmd.CubeAction("double", LIGHT)) if by_button else table.double(LIGHT)
    assert (table.calls, table.record[2:]) == ([], ["light 6-1 7/1 2/1", "dark", "light double"])


def test_dice_that_the_opponent_puts_down_are_no_dance_of_the_doubler():
    table = Table(pos("bar 13x4 8x5 6x5", "13x3 8x4 6x2 5x2 4x2 3x2"))
    table.turn(LIGHT, 64)
    table.turn(DARK, 21, "8/6 8/7")
    table.put_dice_back(DARK, 53)
    table.double(LIGHT)
    assert (table.calls, table.record[2:]) == ([], ["light double ?"])


def test_the_consoles_double_against_a_closed_board_is_that_of_the_player_to_roll():
    table = Table(pos("13x2 10 6x2 5x2 4x2 3x2 2x2 1x2", "bar 6x5 5x5 4x4"))
    table.turn(LIGHT, 21, "13/11 13/12")
    table.ask(cmd.CubeAction("double"))
    table.ask(cmd.CubeAction("drop"))
    assert table.results == [(LIGHT, 1)]


def test_a_double_that_is_offered_and_pressed_is_one_double():
    table = under_way(shared=False)
    table.double(LIGHT)
    table.ask(cmd.CubeAction("double", LIGHT))
    table.take(DARK)
    assert (table.calls, table.record[4:]) == ([], ["light double", "dark take"])


@either_dice
def test_a_double_in_the_middle_of_a_play_makes_no_foul_of_it(shared):
    table = under_way(shared)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7")
    table.double(DARK)
    table.move(LIGHT, "13/9")
    table.end_turn(LIGHT)
    table.take(LIGHT)
    assert table.calls == []
    assert table.record[4].startswith("light 6-4 13/9 13/7")
    assert table.sheet.game.cube.owner is LIGHT


@either_dice
@pytest.mark.parametrize("player", [DARK, None])
def test_a_press_of_double_in_the_middle_of_a_play_is_refused(shared, player):
    table = under_way(shared)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7")
    with pytest.raises(SheetError, match="end that turn first"):
        table.ask(cmd.CubeAction("double", player))
    assert table.calls == []


def test_with_shared_dice_it_counts_once_the_play_is_finished():
    table = under_way(shared=True)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7")
    table.double(DARK)
    table.move(LIGHT, "13/9")
    table.wait(2)
    assert table.record[4:] == ["light 6-4 13/9 13/7", "dark double"]
    assert not table.sheet.questions


def test_a_double_with_a_cube_from_the_opponents_side_is_marked():
    table = under_way(shared=False)
    table.put_cube(DARK, DARK, 64)
    table.double(LIGHT)
    assert table.sheet.last_row.turn.note == cube_marks.FROM_ACROSS


def test_a_roll_for_fun_while_the_board_is_set_up_leaves_a_drop_unmarked():
    table = under_way(shared=False)
    table.double(LIGHT)
    table.put_cube(DARK, None, 64)
    table.wait(8)
    table.throw(LIGHT, 21)
    table.shove(LIGHT, "7/13")
    table.snatch_dice(LIGHT)
    assert (table.record[-1], table.sheet.games[0].review) == ("dark drop", False)


def test_a_hasty_double_that_is_put_back_leaves_no_unmarked_drop():
    table = under_way(shared=False)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7 13/9")
    table.double(DARK)
    table.put_cube(DARK, None, 64)
    table.shove(LIGHT, "9/13 7/3")
    table.wait(5)
    table.end_turn(LIGHT)
    table.turn(DARK, 43, "13/9 13/10")
    assert table.record[-1] == "light drop ?"
    assert table.sheet.games[0].review


def test_a_double_in_place_of_a_replay_is_after_the_roll():
    table = under_way(shared=False)
    before = table.stage.position
    table.turn(LIGHT, 64, "13/7 13/8")
    table.wait(2)
    table.arrange(LIGHT, before)
    table.wait(2)
    table.double(LIGHT)
    said = [row.call for row in table.sheet.calls] + [q.call for q in table.sheet.open_questions]
    assert said[-1].reason == "A player may not double after rolling."
    assert "light double" not in table.record


@pytest.mark.parametrize("taken_by", ["button", "cube", "playing on"])
def test_a_called_double_that_is_let_stand_counts(taken_by):
    table = before_the_last_roll()
    table.throw(LIGHT, 65)
    table.double(LIGHT)
    table.ask(cmd.LetItStand(DARK))
    if taken_by != "playing on":
        table.take(DARK) if taken_by == "cube" else table.ask(cmd.CubeAction("take", DARK))
    table.move(LIGHT, "4/off 3/off")
    table.wait(3)
    assert table.results == [(LIGHT, 2)]


@pytest.mark.parametrize("put_back", [False, True])
def test_a_called_double_is_marked_if_the_cube_is_not_put_back(put_back):
    table = before_the_last_roll()
    table.throw(LIGHT, 65)
    table.double(LIGHT)
    if put_back:
        table.put_cube(LIGHT, None, 64)
    table.move(LIGHT, "4/off 3/off")
    table.wait(3)
    notes = [row.turn.note for row in table.sheet.games[0].turns if row.review]
    assert (table.results, notes) == ([(LIGHT, 1)], [] if put_back else [cube_marks.LEFT_LYING])


@pytest.mark.parametrize(("face", "asked"), [(2, True), (64, False)])
def test_a_cube_handed_over_in_the_crawford_game_is_asked_about_if_it_is_turned(face, asked):
    table = before_the_last_roll(score=(1, 4))
    table.put_cube(LIGHT, DARK, face)
    assert ["Crawford" in question.text for question in table.sheet.open_questions] == asked * [
        True
    ]
    assert table.calls == []


def test_a_double_beside_dice_that_a_quick_hand_has_put_down_is_not_called():
    table = Table(fps=5, seed=0).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.watch()
    table.put_dice_back(LIGHT, 41)
    die = table.stage.script.dice.latest[-1]

    def not_seen_at_that_die(seen):
        far = (hand for hand in seen.hands if dist((hand.x, hand.y), (die.x, die.y)) > 0.21)
        return replace(seen, hands=tuple(far))

    table.lens = not_seen_at_that_die
    table.wait(3)
    table.see_plainly()
    table.double(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize(("ace_point", "calls"), [("1x2", 0), ("7x2", 1)])
def test_no_crawford_call_names_a_doubler_whom_neither_a_hand_nor_the_turn_shows(ace_point, calls):
    position = pos(f"13x2 10 6x2 5x2 4x2 3x2 2x2 {ace_point}", "bar 6x5 5x5 4x4")
    table = Table(position, rules=Rules(5), score=(1, 4))
    table.turn(LIGHT, 21, "13/11 13/12")
    table.wait(2)
    table.see_through(lambda seen: replace(seen, hands=()))
    table.double(LIGHT)
    assert (len(table.calls), len(table.sheet.open_questions)) == (calls, 1 - calls)


@pytest.mark.parametrize("third_die", [False, True])
def test_no_double_is_called_out_of_turn_if_a_dance_may_have_been_taken_for_a_third_die(third_die):
    table = Table(pos("13x4 8x3 6x2 5x2 4x2 3x2", "bar 8x4 6x5 5x5"))
    table.throw(LIGHT, 21)
    table.move(LIGHT, "13/11 13/12")
    if third_die:
        table.change_dice(lambda die: None if die.value == 5 else die)
        table.throw(DARK, 65, looking=1.0)
        table.end_turn(DARK)
    table.end_turn(LIGHT)
    table.wait(4)
    table.double(LIGHT)
    assert len(table.calls) == (not third_die)


def test_dice_that_nobody_was_seen_to_throw_do_not_put_a_double_after_the_roll():
    table = Table().opening()
    table.see_through(lambda seen: replace(seen, hands=()))
    table.put_dice_back(LIGHT, 52)
    table.wait(1.5)
    table.see_plainly()
    table.double(DARK)
    assert table.calls == []
