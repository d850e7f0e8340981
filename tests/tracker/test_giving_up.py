"""A player who gives up must not be taken for the winner, nor be accused."""

import pytest

from bgref.sheet.events import QuestionAnswered, TurnDeleted
from engine.match import Rules
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table


def cleared_by_dark(light="6 5 2x2", rolled=None, **options):
    """Dark needs a high double, and puts all four checkers in the tray."""
    table = Table(pos(light, "6x2 5x2"), rules=Rules(5), **options)
    table.turn(LIGHT, 65, "6/off 5/off")
    table.throw(DARK, rolled) if rolled else table.wait(1)
    table.shove(DARK, "6/off 6/off 5/off 5/off")
    table.snatch_dice(DARK) if rolled else table.wait(1)
    table.wait(2)
    table.set_up()
    return table


@pytest.mark.parametrize("rolled", [None, 21])
@pytest.mark.parametrize("score", [(0, 0), (0, 4)])
@pytest.mark.parametrize(("answer", "winner"), [(0, DARK), (1, LIGHT)])
def test_a_win_by_a_double_that_was_not_seen_is_asked_about(rolled, score, answer, winner):
    table = cleared_by_dark(rolled=rolled, score=score)
    (question,) = table.sheet.open_questions
    table.write(QuestionAnswered(0.0, question.id, answer))
    assert (table.results, table.sheet.games[0].review) == ([(winner, 1)], False)
    assert table.record[-1].startswith(winner.value)


def test_the_question_goes_if_that_turn_is_deleted():
    table = cleared_by_dark()
    table.write(TurnDeleted(0.0, table.sheet.games[0].rows[-1].id))
    assert not any("give up" in question.text for question in table.sheet.open_questions)


@pytest.mark.parametrize("options", [{"rolled": 66}, {"light": "6x5 5x5"}])
def test_nothing_is_asked_if_it_was_seen_or_the_winner_was_far_ahead(options):
    table = cleared_by_dark(**options)
    assert (table.results, table.sheet.open_questions) == ([(DARK, 1)], ())


def borne_off_too_soon(dark):
    table = Table(pos("6 5x3", dark))
    table.turn(LIGHT, 65, "6/off 5/off")
    table.turn(DARK, 21, "2/off 1/off")
    table.throw(LIGHT, 54)
    table.move(LIGHT, "5/off 5/off")
    return table


def test_an_illegal_last_checker_is_asked_about_while_the_dice_lie():
    table = borne_off_too_soon("6x5 2 1")
    table.wait(1)
    assert not table.sheet.open_questions
    table.wait(6)
    assert [question.call.player for question in table.sheet.open_questions] == [LIGHT]
    assert (table.calls, table.results) == ([], [])


def test_and_the_play_goes_in_once_the_checker_is_put_down():
    table = borne_off_too_soon("6x5 2 1")
    table.wait(7)
    table.arrange(LIGHT, pos("1", "6x5"))
    table.end_turn(LIGHT)
    table.wait(2)
    assert (table.record[2:], table.sheet.open_questions) == (["light 5-4 5/1 5/off"], ())


@pytest.mark.parametrize(("dark", "called"), [("6x5 2 1", True), ("2x2 1x2", False)])
def test_it_is_called_when_the_dice_go_unless_the_race_may_have_been_given_up(dark, called):
    table = borne_off_too_soon(dark)
    table.end_turn(LIGHT)
    table.wait(2)
    assert (len(table.calls), len(table.sheet.open_questions)) == (called, not called)


def test_a_drop_of_a_cube_that_was_not_turned_leaves_the_result_in_doubt():
    table = Table(pos("6 5 4 3", "6x5 5x5"))
    table.turn(LIGHT, 21, "6/4 5/4")
    table.double(DARK, 64)
    table.set_up()
    assert (table.record[1:], table.sheet.games[0].review) == (
        ["dark double ?", "light drop"],
        True,
    )


def test_a_race_that_is_settled_by_rolling_alone_is_no_foul():
    table = Table(shared_dice=True).with_a_clean_record(pos("2x2 1x3", "2x3 1x3"))
    table.turn(LIGHT, 21, "2/off 1/off")
    table.turn(DARK, 43, "2/off 2/off")
    for player, dice in (LIGHT, 53), (DARK, 64), (LIGHT, 41):
        table.turn(player, dice)
    assert table.calls == []


@pytest.mark.parametrize("shared", [False, True])
def test_a_loser_may_save_the_gammon_with_one_die_and_give_up(shared):
    table = Table(pos("8 6x5 5x5 4x3 3", "2x2 1x3"), shared_dice=shared)
    table.turn(LIGHT, 21, "8/5")
    table.turn(DARK, 33, "2/off 2/off 1/off 1/off")
    table.turn(LIGHT, 64, "6/off")
    table.wait(2)
    table.set_up()
    (question,) = table.sheet.open_questions
    assert (table.calls, len(table.record), question.call) == ([], 2, None)


@pytest.mark.parametrize("cocked", [False, True])
def test_dice_that_were_put_down_or_cocked_do_not_win_the_game_that_is_given_up(cocked):
    table = Table(pos("6 5 2x2", "6x2 5x2"))
    table.turn(LIGHT, 65, "6/off 5/off")
    table.wait(2)
    table.throw(DARK, 66, cocked=True) if cocked else table.put_dice_back(DARK, 66)
    table.wait(2)
    table.set_up()
    assert (len(table.record), table.results) == (1, [(None, None)])
    assert table.sheet.open_questions[0].choices[0].label.startswith("Light won")
