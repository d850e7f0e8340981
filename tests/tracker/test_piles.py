"""Checkers that lie on top of others, and the fouls that they can hide."""

from dataclasses import replace

import pytest

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Contest, Kind, Step, close_rivals
from bgref.tracker.cells import Cell, Trust, count_costs, counted
from bgref.tracker.evidence import Change
from bgref.tracker.free_reading import free_readings
from bgref.tracker.oddness import oddness
from engine.position import OPENING, Roll
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import COLUMN

RACE = "6x5 5x5 4x5"
PILING = Trust(piling=tuning.PILING_USUAL)


def cell(shown, look):
    return Cell(*counted((0.0,) * shown + (1.0,)), look)


def costs_of(was, showed, shows):
    return count_costs(0, cell(showed, 1), cell(shows, 2), was, PILING, True)


def test_a_pile_that_shows_one_more_has_gained_one_rather_than_been_spread_out():
    costs = costs_of(was=8, showed=5, shows=6)
    assert costs.index(min(costs)) == 9
    assert costs[8] >= tuning.PILE_SPREAD


def test_the_top_checker_of_a_pile_is_taken_first():
    costs = costs_of(was=9, showed=8, shows=6)
    assert costs[6] + tuning.TOP_ONE_LEFT == costs[7]


def test_a_foul_may_have_changed_two_piles_unseen():
    def reading(position, touched=()):
        counts = enumerate(position.light + position.dark, 1)
        return tuple(cell(min(n, COLUMN), int(i in touched)) for i, n in counts)

    before, after = pos("5 2x6 1x6", "6x5"), pos("2x4 1x7", "6x5")
    change = Change(reading(before), reading(after, touched=(1, 2, 5)), PILING)
    assert after in free_readings(change.fit(before), before, LIGHT, change.as_changed(before))


def _account(cost, position, *kinds):
    steps = tuple(Step(LIGHT, Roll(2, 1), position, kind) for kind in kinds)
    return Account(cost, position, DARK, position, steps)


def _survivors(*accounts):
    contest = Contest()
    for account in accounts:
        contest.enter(account)
    return contest.survivors()


def test_a_new_foul_does_not_oust_an_older_one_that_explains_the_same_position():
    other = pos("6x5", "6x5")
    older = _account(7.4, other, Kind.FOUL, Kind.PLAY)
    newer = _account(7.0, other, Kind.PLAY, Kind.FOUL)
    _, rival = _survivors(_account(0.0, OPENING, Kind.PLAY, Kind.PLAY), older, newer)
    assert rival.steps == older.steps


def test_a_foul_is_not_charged_as_unnoticed_where_the_best_account_has_one_too():
    other = _account(1.0, pos("6x5", "6x5"), Kind.FOUL)
    costs = [
        _survivors(_account(0.0, OPENING, kind), other)[1].cost for kind in (Kind.FOUL, Kind.PLAY)
    ]
    assert costs == [1.0, 1.0 + tuning.FOUL_UNNOTICED]


def test_an_opening_play_onto_a_pile_is_not_lost_when_the_point_it_left_is_unsure():
    table = Table(piles_checkers=1.0)
    table.throw_one_each(DARK, 52)
    table.move(DARK, "13/6")
    table.misread_point(DARK, 13, by=1, chance=0.45)
    table.wait(2)
    table.end_turn(DARK)
    table.turn(LIGHT, 42, "8/4 6/4")
    assert [line.rstrip(" ?") for line in table.record] == ["dark 5-2 13/6", "light 4-2 8/4 6/4"]


def test_a_foul_is_in_doubt_while_the_same_foul_with_one_more_off_a_pile_is_near():
    start, roll = Account(0.0, pos("11 2x6"), LIGHT, OPENING), Roll(4, 2)
    lead = (tuning.REVIEW_LEAD + tuning.REVIEW_LEAD_OF_FOUL) / 2
    foul = start.then(Step(LIGHT, roll, pos("7 2x6"), Kind.FOUL), 0.0)
    other = start.then(Step(LIGHT, roll, pos("7 2x5"), Kind.FOUL), lead)
    legal = start.then(Step(LIGHT, roll, pos("5 2x6")), lead)
    assert [doubt.theirs for doubt in close_rivals(foul, [other, legal])] == [other.steps]


def test_a_second_layer_that_is_read_unsurely_may_hide_one_though_nobody_piles():
    in_line = Trust(piling=tuning.PILING_UNHEARD_OF)
    unsure = Cell(*counted((0.0,) * 6 + (0.2, 0.8)), 2)
    sure, crowded = (
        count_costs(0, cell(6, 1), now, 6, in_line, True) for now in (cell(7, 2), unsure)
    )
    assert (sure[8], crowded[8]) == (tuning.PILING_UNHEARD_OF, tuning.PILED_ANYWAY)


def test_a_bear_off_with_three_checkers_left_behind_is_odder_than_one_checker_gone_on_a_pile():
    before = pos("24x3 3x2 2x4 1x6", "6x5")
    off, piled = pos("24x3 2x4 1x7", "6x5"), pos("24x3 2x4 1x8", "6x5")
    assert oddness(before, off, LIGHT, Roll(2, 1)) > oddness(before, piled, LIGHT, Roll(2, 1))


def test_an_unsure_count_that_wavers_while_the_pixels_stay_costs_nothing():
    seven, eight = (Cell(*counted((0.0,) * 7 + odds), 1) for odds in ((0.6, 0.4), (0.4, 0.6)))
    assert count_costs(0, eight, seven, 9, Trust(), True)[9] == 0


@pytest.mark.parametrize(("other", "is_usual"), [("6x5", False), ("18 6x5", True)])
def test_an_own_checker_on_the_bar_is_a_usual_slip_only_where_a_hit_was_possible(other, is_usual):
    before, after = pos("12 6 5 4x6 3x2 2x4", other), pos("25 4x6 3x2 2x5 1", other)
    assert (oddness(before, after, LIGHT, Roll(5, 5)) < tuning.CALL_ODDNESS) == is_usual


def test_a_foul_that_stands_may_have_put_two_checkers_on_a_pile():
    table = Table(piles_checkers=1.0).with_a_clean_record(pos("6x4 4x2 3x2 2x5", RACE))
    table.turn(LIGHT, 64, "6/off 6/2")
    table.turn(DARK, 65, "6/off 5/off")
    table.throw(LIGHT, 44)
    table.shove(LIGHT, "6/2 6/2 4/off 4/off 3/off")
    table.end_turn(LIGHT)
    table.turn(DARK, 65, "6/off 5/off")
    assert table.sheet.position == table.stage.position


def test_a_foul_is_called_though_it_piles_two_hit_checkers_on_the_bar():
    table = Table(pos("13x4 6x5 2x5", "21 20 6x5 5x4 4x4"), piles_checkers=1.0)
    table.turn(LIGHT, 44, "13/9 9/5* 13/9 9/4*")
    assert table.calls == [("illegal-play", LIGHT, None)]
    assert table.sheet.open_call.seen == table.stage.position


def test_a_checker_that_was_tried_elsewhere_and_laid_back_on_top_is_not_borne_off():
    table = Table().with_a_clean_record(pos("18 16 3x6 2x4 1x3", RACE))
    experience = table.tracker._umpire.game.experience
    experience.piled, experience.in_line = 0, 7  # piling has not been seen, nor yet ruled out
    table.turn(LIGHT, 21, "18/15")
    table.turn(DARK, 65, "6/off 5/off")
    table.throw(LIGHT, 62)
    table.stage.habits = replace(table.stage.habits, piles_checkers=1.0)
    table.shove(LIGHT, "3/1 1/3 16/8")
    table.end_turn(LIGHT)
    assert table.calls == []


def test_a_full_column_that_looks_as_before_has_lost_no_checker():
    column = Cell(*counted((0.0, 0.0, 0.0, 0.0, 0.002, 0.996, 0.002)), look=1)
    costs = count_costs(12, column, column, 5, Trust(traceless=1.0), looks_hold=True)
    assert costs[6] < tuning.TRACELESS < costs[4]


@pytest.mark.parametrize("seed", range(4))
def test_a_checker_laid_back_on_top_makes_no_foul_though_the_dice_are_slid_after_it(seed):
    table = Table(seed=seed, dice_swept=1.0).with_a_clean_record(pos("3x2 2x7 1x2", "6x5 5x5"))
    table.throw(LIGHT, 41)
    table.shove(LIGHT, "2/off")
    table.stage.habits = replace(table.stage.habits, piles_checkers=1.0)
    table.shove(LIGHT, "off/2 3/off")
    table.slide_dice(LIGHT)
    table.wait(2)
    table.shove(LIGHT, "1/off")
    table.end_turn(LIGHT)
    assert table.calls == []


def test_a_checker_may_come_to_a_pile_without_a_trace_though_its_count_wavers():
    before, now = (Cell(*counted((0, 0, 0, 0, four, 1 - four)), look=1) for four in (0.0, 0.6))
    costs = count_costs(1, before, now, 5, Trust(traceless=2.0), looks_hold=True)
    assert costs[6] < tuning.FOUL
