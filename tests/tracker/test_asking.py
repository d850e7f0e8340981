"""A play that looks illegal, where the camera is not sure enough to call it."""

import pytest

from bgref.display.buttons import command_for
from bgref.journal.log import Heading
from bgref.journal.store import Store
from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from bgref.sheet.clerk import events_for
from bgref.tracker.experience import DICE_READ_BADLY
from engine.position import OPENING
from firmware_bridge.state import Button
from tests.engine.literals import pos, roll
from tests.tracker.table import CLEAN_TURNS, DARK, LIGHT, Table

HOME = pos("6x5 5x3 4x3", "6x5 5x5 4x5")
PLAYED = pos("6 5x3 4x3", "6x5 5x5 4x5")
REPLY = "dark 6-5 6/off 5/off"


def with_five_moves():
    """One missed checker would look the same."""
    table = Table().with_a_clean_record(HOME)
    table.turn(LIGHT, 66, "6/off " * 5)
    table.wait(2)
    return table


def with_a_miscount():
    table = Table().with_a_clean_record(HOME)
    table.throw(LIGHT, 66)
    table.move(LIGHT, "6/off " * 4)
    table.misread_point(LIGHT, 6, by=-1)
    table.end_turn(LIGHT)
    table.wait(2)
    return table


def since_the_start(table):
    return table.record[CLEAN_TURNS:]


def press(table, button):
    sheet = table.sheet
    table.write(*events_for(command_for(button, DARK, sheet, alerts=True), sheet, sheet.time))
    table.wait(2)


def test_the_players_are_asked_once_and_nobody_is_accused():
    table = with_five_moves()
    table.wait(10)
    (question,) = table.sheet.open_questions
    assert question.text.startswith("Was Light's play legal? The camera read 6-6: 6/off(5),")
    assert (table.calls, since_the_start(table)) == ([], [])


def test_a_foul_that_is_called_is_not_asked_about():
    table = Table().opening()
    table.turn(DARK, 42, "8/3 6/4")
    table.wait(2)
    assert (len(table.calls), table.sheet.questions) == (1, ())


def test_a_trial_play_is_not_asked_about():
    table = Table().with_a_clean_record(HOME)
    table.throw(LIGHT, 66)
    table.move(LIGHT, "6/off " * 5)
    table.wait(5)
    assert table.sheet.questions == ()


def test_the_question_goes_when_the_play_is_put_right():
    table = with_five_moves()
    table.arrange(LIGHT, PLAYED)
    table.wait(2)
    assert (since_the_start(table), table.sheet.questions) == (["light 6-6 6/off(4)"], ())


def test_a_play_that_is_put_right_after_the_next_roll_does_not_swallow_a_dance_with_its_numbers():
    table = Table().with_a_clean_record(pos("6x7 5x3 4x3", "bar 6x5 5x5 4x4"))
    table.recount_nothing().turn(LIGHT, 66, "6/off " * 5)
    table.throw(DARK, 66)
    table.arrange(LIGHT, pos("6x3 5x3 4x3", "bar 6x5 5x5 4x4"))
    table.wait(2)
    table.end_turn(DARK)
    table.double(LIGHT)
    assert since_the_start(table) == ["light 6-6 6/off(4)", "dark 6-6", "light double"]
    assert (table.calls, table.sheet.questions) == ([], ())


def test_the_question_gives_way_to_a_mark_when_play_goes_on():
    table = with_five_moves()
    table.turn(DARK, 65, "6/off 5/off")
    assert since_the_start(table)[0].endswith("?")
    assert (table.sheet.questions, table.sheet.games[0].review) == ((), False)


def test_the_question_goes_with_the_end_of_the_film():
    table = with_five_moves()
    table.film_ends()
    assert table.sheet.questions == ()


def test_the_question_goes_when_the_turn_is_entered_by_hand():
    table = with_five_moves()
    table.write(ev.PositionSet(0.0, table.sheet.next_id, table.stage.position, DARK))
    table.wait(2)
    assert table.sheet.questions == ()


def test_the_question_can_be_undone():
    table = with_five_moves()
    table.write(ev.Undone(0.0))
    table.wait(4)
    assert table.sheet.questions == ()


def test_an_undo_can_get_past_a_question_that_was_withdrawn():
    table = with_five_moves()
    table.write(ev.PositionSet(0.0, table.sheet.next_id, table.stage.position, DARK))
    for _ in range(2):
        table.wait(2)
        table.write(ev.Undone(0.0))
    assert table.sheet.position == HOME


def test_no_makes_a_call_that_clears_when_the_play_is_put_right():
    table = with_five_moves()
    press(table, Button.NO)
    assert table.sheet.open_call.reason == "6-6 gives four moves; five were made."
    table.arrange(LIGHT, PLAYED)
    table.wait(2)
    assert table.calls == [("illegal-play", LIGHT, "corrected")]
    assert since_the_start(table) == ["light 6-6 6/off(4)"]


@pytest.mark.parametrize("by_button", [False, True])
def test_no_makes_a_call_that_can_stand(by_button):
    table = with_five_moves()
    press(table, Button.NO)
    if by_button:
        table.ask(cmd.LetItStand(DARK))
    table.turn(DARK, 65, "6/off 5/off")
    assert table.calls == [("illegal-play", LIGHT, "stood")]
    assert since_the_start(table) == ["light 6-6 6/off(5) !", REPLY]


def test_a_missed_checker_is_no_call_and_yes_enters_the_play():
    table = with_a_miscount()
    press(table, Button.YES)
    table.turn(DARK, 65, "6/off 5/off")
    assert since_the_start(table) == ["light 6-6 6/off(4) ?", REPLY]
    assert (table.calls, table.live.advice) == ([], ())


def test_yes_overrules_a_misread_die_and_the_dice_are_trusted_less():
    table = Table().with_a_clean_record(OPENING)
    table.misread_die(4, 5, 0.98)
    table.turn(LIGHT, 64, "8/2 6/2")
    table.wait(2)
    press(table, Button.YES)
    assert since_the_start(table) == ["light 6-4 8/2 6/2 ?"]
    assert table.live.advice == (DICE_READ_BADLY,)


def test_the_question_and_its_call_come_back_from_the_log():
    sheet = with_five_moves().sheet
    (question,) = sheet.open_questions
    keeper = Store().begin(Heading("watch"))
    keeper.add([ev.QuestionAsked(0.0, question)], "referee")
    keeper.close()
    stored = Store().open(keeper.id).sheet.apply(ev.QuestionAnswered(1.0, question.id, 1))
    assert stored.open_call == question.call


def test_a_play_that_is_made_anew_after_the_question_is_not_called_either():
    table = with_five_moves()
    table.arrange(LIGHT, pos("6 5x3 4x2 1", "6x5 5x5 4x5"))
    table.put_dice_back(LIGHT, 66)
    table.wait(2)
    table.end_turn(LIGHT)
    table.wait(3)
    (question,) = table.sheet.open_questions
    assert (question.call.seen, table.calls) == (table.stage.position, [])


def test_a_dance_that_was_none_is_asked_about_and_keeps_its_roll():
    table = Table().with_a_clean_record(pos("bar 13x14", "6x5 5x5 4x5"))
    table.turn(LIGHT, 62)
    table.throw(DARK, 65)
    (question,) = table.sheet.open_questions
    assert (question.call.dice, table.calls) == (roll(62), [])
    table.move(DARK, "6/off 5/off")
    table.end_turn(DARK)
    assert since_the_start(table)[0] == "light 6-2 !?"


def with_a_doubtful_double():
    """Dark's dance went unseen, so Light seems to double out of turn."""
    table = Table(pos("13x2 6x5 5x4 4x4", "bar 2x7 1x7"))
    table.turn(LIGHT, 21, "6/4 6/5")
    table.change_dice(lambda die: die if die.spinning else None)
    table.turn(DARK, 65)
    table.see_plainly()
    table.double(LIGHT)
    return table


def test_a_double_that_may_be_out_of_turn_is_asked_about():
    table = with_a_doubtful_double()
    table.wait(10)
    (question,) = table.sheet.open_questions
    assert question.text.startswith("Was Light's double legal?")
    assert (table.calls, table.record) == ([], ["light 2-1 6/5 6/4 ?"])


def test_yes_enters_the_double_and_gives_the_doubler_the_turn():
    table = with_a_doubtful_double()
    press(table, Button.YES)
    table.take(DARK)
    table.turn(LIGHT, 52, "13/8 13/11")
    assert [line.rstrip(" !?") for line in table.record[1:]] == [
        "light double",
        "dark take",
        "light 5-2 13/11 13/8",
    ]
    assert table.calls == []


def test_no_calls_the_double_until_the_cube_is_put_back():
    table = with_a_doubtful_double()
    press(table, Button.NO)
    assert table.calls == [("illegal-cube", LIGHT, None)]
    table.put_cube(LIGHT, None, 64)
    assert table.calls == [("illegal-cube", LIGHT, "corrected")]


@pytest.mark.parametrize("owner", [None, DARK])
def test_the_question_goes_when_the_cube_is_put_back_or_taken(owner):
    table = with_a_doubtful_double()
    table.put_cube(DARK, owner, 2 if owner else 64)
    table.wait(6)
    assert (table.sheet.questions, table.sheet.game.cube.owner) == ((), owner)
