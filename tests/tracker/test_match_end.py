from dataclasses import replace

import pytest

from bgref.sheet import commands as cmd
from bgref.sheet.events import QuestionAnswered, Turn, TurnEntered
from bgref.sheet.records import record_of
from engine.match import Rules
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table


def dropped_unseen(score):
    table = Table(rules=Rules(5), score=score).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.see_through(lambda seen: replace(seen, cube=None))
    table.double(LIGHT)
    table.wait(3)
    table.put_cube(DARK, None, 64)
    table.set_up()
    table.see_plainly()
    assert table.record[-2:] == ["light double ?", "dark drop ?"]
    return table


def doubled_and_conceded(table):
    """Light wins two points, by the buttons."""
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.ask(cmd.CubeAction("double", LIGHT))
    table.ask(cmd.CubeAction("take", DARK))
    table.ask(cmd.Concede(DARK, 1))
    table.ask(cmd.AcceptConcession())
    assert table.sheet.winner is LIGHT
    return table


def offered(table):
    of_games = (asked for asked in table.sheet.open_questions if asked.turn is None)
    return [[choice.label for choice in asked.choices] for asked in of_games]


def answer(table, choice):
    (question,) = (asked for asked in table.sheet.open_questions if asked.turn is None)
    table.write(QuestionAnswered(0.0, question.id, choice))


def test_a_match_that_is_won_by_a_doubtful_drop_goes_on_once_that_is_put_right():
    table = doubled_and_conceded(dropped_unseen((2, 0)))
    table.set_up()
    assert offered(table) == [["Light won 1", "Dark won 1"]]
    answer(table, 1)
    table.opening(DARK, 61, "13/7 8/7")
    assert (table.sheet.score, table.record[-1]) == ((4, 1), "dark 6-1 13/7 8/7")
    assert "dark drop ?" not in table.record


def test_a_win_that_is_confirmed_is_not_asked_about_again():
    table = doubled_and_conceded(dropped_unseen((2, 0)))
    table.set_up()
    answer(table, 0)
    table.opening()
    assert (table.sheet.winner, offered(table), len(table.sheet.games)) == (LIGHT, [], 2)


@pytest.mark.parametrize(
    ("score", "marked", "asked"),
    [(3, True, [["Light won 2", "Light won 1"]]), (3, False, []), (4, True, [])],
)
def test_a_gammon_is_asked_about_only_if_it_is_doubtful_and_wins_the_match(score, marked, asked):
    table = Table(pos("2 1", "6x5 5x5 4x5"), rules=Rules(5), score=(score, 0))
    if marked:
        table.change_dice(lambda die: None if die.value == 5 else die)
    table.turn(LIGHT, 65, "2/off 1/off")
    assert (table.sheet.winner, offered(table)) == (LIGHT, asked)


def played_on_without_an_answer():
    table = doubled_and_conceded(dropped_unseen((2, 0)))
    table.set_up()
    table.opening(DARK, 61, "13/7 8/7")
    table.turn(LIGHT, 42, "8/4 6/4")
    return table


def test_a_game_after_a_doubtful_win_is_recorded_though_nobody_answers():
    table = played_on_without_an_answer()
    assert table.record[-2:] == ["dark 6-1 13/7 8/7", "light 4-2 8/4 6/4"]
    assert (table.sheet.over, table.results) == (False, [(None, None), (LIGHT, 2)])
    assert offered(table) == [["Dark won 1", "Light won 1"]]


@pytest.mark.parametrize(("choice", "score"), [(0, (4, 1)), (1, (5, 0))])
def test_the_doubtful_result_can_be_settled_later_and_no_turn_is_lost(choice, score):
    table = played_on_without_an_answer()
    answer(table, choice)
    sheet = table.sheet
    assert (sheet.score, sheet.games[0].review) == (score, False)
    assert len(record_of(sheet).games[2].actions) == 2


def test_a_board_that_is_only_set_up_again_leaves_a_doubtful_win_standing():
    table = doubled_and_conceded(dropped_unseen((2, 0)))
    table.set_up()
    table.throw_one_each(DARK, 61)
    table.snatch_dice(DARK)
    table.film_ends()
    assert (table.sheet.winner, len(table.sheet.games)) == (LIGHT, 2)


def test_a_game_after_a_sure_win_is_no_part_of_the_match():
    table = doubled_and_conceded(Table(rules=Rules(5), score=(3, 0)))
    table.set_up()
    table.opening()
    assert (table.sheet.winner, len(table.sheet.games)) == (LIGHT, 1)


def test_half_the_points_take_a_doubtful_double_off_the_sheet():
    table = Table(pos("2 1", "6x5"), rules=Rules(5), score=(3, 0))
    for player, action in (LIGHT, "double"), (DARK, "take"):
        table.write(TurnEntered(0.0, Turn(table.sheet.next_id, player, action, review=True)))
    table.turn(LIGHT, 65, "2/off 1/off")
    answer(table, 1)
    assert (table.record, table.sheet.score) == (["light 6-5 2/off 1/off"], (4, 0))


@pytest.mark.parametrize(("score", "asked"), [(2, False), (3, True)])
def test_a_conceded_gammon_is_asked_about_if_it_wins_the_match(score, asked):
    table = Table(pos("2x2 1x2", "13x5 12x5 11x5"), rules=Rules(5), score=(score, 0))
    table.turn(LIGHT, 65, "2/off 2/off")
    table.set_up()
    assert (table.results, bool(table.sheet.open_questions)) == ([(LIGHT, 2)], asked)
