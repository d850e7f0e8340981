from dataclasses import replace

import pytest

from bgref.sheet import commands as cmd
from bgref.sheet.events import QuestionAnswered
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


def test_a_match_that_is_won_by_a_doubtful_drop_goes_on_once_that_is_put_right():
    table = doubled_and_conceded(dropped_unseen((2, 0)))
    table.set_up()
    assert offered(table) == [["Light won 1", "Dark won 1"]]
    table.write(QuestionAnswered(0.0, table.sheet.open_questions[0].id, 1))
    table.opening(DARK, 61, "13/7 8/7")
    assert (table.sheet.score, table.record[-1]) == ((4, 1), "dark 6-1 13/7 8/7")
    assert "dark drop ?" not in table.record


def test_a_win_that_is_confirmed_is_not_asked_about_again():
    table = doubled_and_conceded(dropped_unseen((2, 0)))
    table.set_up()
    table.write(QuestionAnswered(0.0, table.sheet.open_questions[0].id, 0))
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
