"""Turns and games of which frames were lost."""

import pytest

from bgref.tracker.accounts import Account
from bgref.tracker.bridge import second_guesses
from bgref.tracker.cells import Cell, counted
from bgref.tracker.evidence import Change, shows_a_checker_astray
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table

CALLED = [("illegal-play", LIGHT, None)]


def test_a_game_that_ends_while_frames_are_lost_has_its_last_turn_marked():
    table = Table(pos("2x2 1x2", "6x5 5x5"))
    table.turn(LIGHT, 21, "2/off 1/off")
    table.see_through(lambda seen: None)
    table.turn(DARK, 65, "6/off 5/off")
    table.turn(LIGHT, 21, "2/off 1/off")
    table.set_up()
    table.see_plainly()
    table.wait(2)
    assert table.record == ["light 2-1 2/off 1/off ?"]


def test_dice_that_lay_through_missed_turns_do_not_cost_the_table_its_record():
    table = Table().opening()
    table.throw(DARK, 42)
    table.see_through(lambda seen: None)
    table.move(DARK, "8/4 6/4")
    table.end_turn(DARK)
    table.turn(LIGHT, 61, "13/7 8/7")
    table.see_plainly()
    table.turn(DARK, 53, "8/3 6/3")
    table.turn(LIGHT, 43, "13/9 13/10")
    table.turn(DARK, 21, "13/11 24/23")
    table.turn(LIGHT, 64, "24/18 13/8")
    assert table.calls == CALLED


def test_a_strange_position_after_lost_frames_is_taken_for_missed_turns():
    table = Table().opening()
    table.turn(DARK, 43, "8/4 24/21")
    table.see_through(lambda seen: None)
    table.turn(LIGHT, 32, "5/2 6/4")
    table.turn(DARK, 66)
    table.turn(LIGHT, 11, "24/23 23/22 8/7 4/3")
    table.turn(DARK, 64, "bar/21 8/2")
    table.see_plainly()
    table.turn(LIGHT, 53, "6/1 8/5")
    table.turn(DARK, 63, "bar/22 8/2")
    assert table.sheet.position == table.stage.position
    assert not any("!" in line for line in table.record)


def test_play_goes_on_from_the_board_when_the_missed_turns_are_inferred_in_the_wrong_order():
    table = Table(pos("13 9x2 7x2 6x3 5x2 3x3 1x2", "bar 6x2 5x2 4x3 3x4 2x3"))
    table.turn(LIGHT, 21, "6/3")
    table.throw(DARK, 31)
    table.see_through(lambda seen: None)
    table.end_turn(DARK)
    table.turn(LIGHT, 43, "13/6")
    table.turn(DARK, 66)
    table.turn(LIGHT, 61, "7/1 7/6")
    table.throw(DARK, 41)
    table.see_plainly()
    table.wait(1)
    table.move(DARK, "bar/21 3/2")
    table.end_turn(DARK)
    table.turn(LIGHT, 64, "9/3 9/5")
    table.turn(DARK, 64, "21/15 5/1")
    assert (table.sheet.position, table.calls) == (table.stage.position, [])


def test_no_foul_is_called_on_a_turn_that_began_while_frames_were_lost():
    table = Table().opening()
    table.throw(DARK, 43)
    table.move(DARK, "13/9 13/10")
    table.wait(1)
    lost = table.end_turn(DARK) + 0.2
    table.throw(LIGHT, 61)
    back = table.stage.now + 0.2
    table.move(LIGHT, "13/7 8/6")
    table.wait(2)
    table.end_turn(LIGHT)
    table.lens = lambda seen: None if lost < seen.time < back else seen
    assert table.calls == []
    assert len(table.record) == 2


def test_no_foul_is_called_against_a_position_that_was_inferred_for_lost_frames():
    table = Table().opening()
    table.throw(DARK, 41)
    table.see_through(lambda seen: None)
    table.move(DARK, "13/9 24/23")
    table.end_turn(DARK)
    table.turn(LIGHT, 41, "13/9 24/23")
    table.throw(DARK, 51)
    table.move(DARK, "24/18")
    table.snatch_dice(DARK)
    table.wait(0.5)
    table.see_plainly()
    table.wait(2)
    table.turn(LIGHT, 43, "13/9 13/11")
    assert table.record[-1].endswith("?")
    assert table.calls == []


def test_a_roll_that_is_thrown_again_does_not_make_a_foul_after_lost_frames_sure():
    table = Table().opening()
    table.throw(DARK, 43)
    table.see_through(lambda seen: None)
    table.move(DARK, "13/9 13/11")
    table.wait(2)
    table.see_plainly()
    table.end_turn(DARK)
    table.throw(LIGHT, 61, cocked=True, looking=0.6)
    table.snatch_dice(LIGHT)
    assert table.calls == []


def reading_of(position):
    counts = enumerate(position.light + position.dark)
    return tuple(Cell(*counted((0.0,) * n + (1.0,)), look=100 * i + n) for i, n in counts)


@pytest.mark.parametrize("rearmost, is_astray", [(24, True), (6, False)])
def test_a_checker_too_many_is_astray_if_the_record_has_one_off_too_early(rearmost, is_astray):
    recorded, board = (pos(f"{rearmost}x3 5x5 4x5 {ace}", "6x15") for ace in ("1", "1x2"))
    assert shows_a_checker_astray(reading_of(board), recorded) == is_astray
    assert not shows_a_checker_astray(reading_of(board), board)


def test_a_bridge_that_fits_is_not_undercut_by_a_misread_that_another_account_needed():
    board, misread = (pos(f"5x4 4x4 {ace}", "6x15") for ace in ("1x2", "1"))
    change = Change(reading_of(board), reading_of(board))
    bridged = Account(0.0, board, DARK, board)
    guesses = list(second_guesses(bridged, [change.fit(misread), change.fit(board)]))
    assert guesses and all(guess.cost > 0 and guess.position == board for guess in guesses)


def test_a_play_made_in_lost_frames_keeps_its_mark_when_later_dice_happen_to_fit_it():
    table = Table().opening()
    table.see_through(lambda seen: None)
    table.turn(DARK, 42, "8/4 6/4")
    table.see_plainly()
    table.wait(2)
    table.turn(DARK, 42)  # as if a later turn had changed nothing that shows
    assert table.record[1:] == ["dark 4-2 8/4 6/4 ?"]
