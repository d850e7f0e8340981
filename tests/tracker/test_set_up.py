"""Boards that look wrongly set up, and are not."""

import pytest

from bgref.sheet import events as ev
from bgref.sheet.report import sheet_json
from bgref.tracker import tuning
from bgref.tracker.asking import LEGAL
from bgref.tracker.cells import Trust
from bgref.tracker.set_up import set_up_in
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table


def test_a_board_that_changes_before_any_die_is_thrown_is_still_being_set_up():
    table = Table()
    table.shove(DARK, "13/8")
    table.wait(2)
    table.throw_one_each(LIGHT, 31)
    assert (table.record, table.calls) == ([], [("wrong-setup", DARK, None)])


@pytest.mark.parametrize("seen", ["24 14 13x5 8x2 7 6x5", "24 13x5 8x2 6x6"])
def test_single_checkers_amiss_here_and_there_are_no_wrong_set_up(seen):
    table = Table(pos(seen), told=False)
    table.throw_one_each(LIGHT, 31)
    assert table.calls == []


@pytest.mark.parametrize("misread", [False, True])
@pytest.mark.parametrize(("dice", "calls"), [(21, []), (65, [("wrong-setup", LIGHT, None)])])
def test_an_opening_play_that_is_seen_before_its_dice_is_no_wrong_set_up(dice, calls, misread):
    table = Table()
    if misread:
        table.misread_die(2, 6, chance=0.6)
    table.shove(LIGHT, "8/5")
    table.wait(2)
    table.throw_one_each(LIGHT, dice)
    assert table.calls == calls


def test_an_opening_play_whose_dice_were_lost_from_sight_is_no_wrong_set_up():
    table = Table()
    table.throw_one_each(DARK, 65)
    table.snatch_dice(DARK)
    table.wait(2)
    table.change_dice(lambda die: None if die.value == 5 else die)
    table.put_dice_back(DARK, 65)
    table.move(DARK, "13/8 13/7")
    table.wait(1)
    table.throw_one_each(LIGHT, 21)
    assert table.calls == []


def test_a_trial_play_is_no_wrong_set_up_when_its_second_die_is_found_late():
    table = Table()
    table.change_dice(lambda die: None if die.value == 6 or die.spinning else die)
    table.throw_one_each(LIGHT, 64)
    table.shove(LIGHT, "8/2")
    table.wait(2)
    table.see_plainly()
    table.wait(2)
    assert table.calls == []


@pytest.mark.parametrize(("credit", "right"), [(0.0, True), (tuning.CREDIT[1], False)])
def test_one_sure_stack_and_one_unsure_show_a_wrong_set_up_at_a_proven_table(credit, right):
    table = Table(pos("24 23 13x5 8x3 6x5", "24x2 13x5 8x3 6x5"), told=False)
    table.misread_point(LIGHT, 24, by=1, chance=0.15)
    seen = table.lens(next(table._frames))
    assert set_up_in((*seen.top, *seen.bottom, seen.bar), Trust(credit)).is_right == right


@pytest.mark.parametrize(
    ("murky", "credit", "plain"), [(1, 0.0, True), (2, 0.0, False), (2, tuning.CREDIT[1], True)]
)
def test_unsure_stacks_elsewhere_cast_doubt_on_a_wrong_set_up_at_a_new_table(murky, credit, plain):
    table = Table(pos("24x2 13x6 8x2 6x5", "24x2 13x5 8x3 6x5"), told=False)
    seen = next(table._frames)
    for point in (6, 13)[:murky]:
        table.misread_point(DARK, point, by=1, chance=0.25)
        seen = table.lens(seen)
    set_up = set_up_in((*seen.top, *seen.bottom, seen.bar), Trust(credit))
    assert (set_up.is_right, set_up.is_plain) == (False, plain)


@pytest.mark.parametrize(("dice", "play"), [(33, "8/5 8/5 6/3 6/3"), (42, "8/4 6/4")])
def test_the_winner_of_the_opening_roll_may_throw_anew(dice, play):
    table = Table()
    table.throw_one_each(LIGHT, 52)
    table.snatch_dice(LIGHT)
    table.turn(LIGHT, dice, play)
    table.turn(DARK, 21, "13/10")
    first, second = table.record
    assert first.startswith(f"light {dice // 10}-{dice % 10}")
    assert (second, table.calls) == ("dark 2-1 13/10", [])
    assert table.sheet.games[0].rows[0].review == (dice == 33)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("taken", [0, 1])
def test_dice_that_were_put_down_during_the_set_up_are_not_the_opening_roll(seed, taken):
    table = Table(seed=seed)
    pairs = {LIGHT: table.stage.put_back(LIGHT, (6, 5)), DARK: table.stage.put_back(DARK, (2, 2))}
    table.wait(5)
    for player, dice in pairs.items():
        table.stage.pick_up(player, dice[:taken])
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.record, table.calls) == (["light 3-1 8/5 6/5", "dark 4-2 8/4 6/4"], [])


@pytest.mark.parametrize("seed", range(4))
def test_half_an_opening_play_is_no_wrong_set_up_when_the_second_die_is_found_late_after_a_tie(
    seed,
):
    table = Table(seed=seed)
    table.throw_one_each(LIGHT, 55)
    table.take_all_dice(LIGHT)
    table.change_dice(lambda die: die if die.spinning or die.value == 3 else None)
    table.throw_one_each(LIGHT, 31)
    table.move(LIGHT, "8/5")
    table.wait(0.3)
    table.see_plainly()
    table.wait(2)
    assert table.calls == []


ONE_ON_TOP = pos(dark="24x2 13x5 8x2 6x6")


def asked_about(position):
    table = Table(position, told=False)
    table.misread_point(DARK, 6, by=5 - position.count(DARK, 6))
    table.throw_one_each(LIGHT, 31)
    return table


def answer(table, choice):
    (question,) = table.sheet.open_questions
    table.write(ev.QuestionAnswered(table.sheet.time, question.id, choice))
    table.wait(2)


def play_on(table):
    table.move(LIGHT, "8/5 6/5")
    table.end_turn(LIGHT)
    table.turn(DARK, 21, "13/10")


def test_a_set_up_that_one_missed_checker_would_explain_is_asked_about():
    table = asked_about(ONE_ON_TOP)
    (question,) = table.sheet.open_questions
    assert question.text.startswith("Was Dark's set-up legal?")
    assert "the 8 point has two checkers" in question.text
    assert table.calls == []


def test_the_question_goes_when_the_set_up_is_put_right():
    table = asked_about(ONE_ON_TOP)
    table.see_plainly()
    table.shove(DARK, "6/8")
    table.wait(2)
    assert table.sheet.open_questions == ()
    play_on(table)
    assert (table.record, table.calls) == (["light 3-1 8/5 6/5", "dark 2-1 13/10"], [])


def test_a_set_up_that_the_players_say_is_wrong_and_then_leave_is_in_the_record():
    table = asked_about(ONE_ON_TOP)
    answer(table, 1)
    assert table.calls == [("wrong-setup", DARK, None)]
    play_on(table)
    assert table.calls == [("wrong-setup", DARK, "stood")]
    assert table.sheet.position == table.stage.position


@pytest.mark.parametrize("answered", [False, True])
def test_a_misread_set_up_leaves_marks_until_the_players_or_later_turns_show_it_right(answered):
    table = Table()
    table.misread_point(DARK, 8, by=-1)
    table.stage.now = 4
    table.throw_one_each(LIGHT, 31)
    if answered:
        answer(table, LEGAL)
    play_on(table)
    assert [row.review for row in table.sheet.games[0].rows] == [not answered] * 2
    assert (table.sheet.open_questions, table.calls) == ((), [])
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.sheet.position, table.sheet.review_marks) == (table.stage.position, 0)


def test_later_turns_can_bear_out_a_wrong_set_up_that_was_only_asked_about():
    table = asked_about(ONE_ON_TOP)
    table.move(LIGHT, "8/5 6/5")
    table.end_turn(LIGHT)
    table.watch()
    table.see_plainly()
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.sheet.position, table.calls) == (table.stage.position, [])
    assert table.sheet.games[0].rows[0].review


def test_a_question_about_the_next_games_set_up_casts_no_doubt_on_the_last_result():
    table = Table(pos("1", "6x5 5x5"))
    table.turn(LIGHT, 21, "1/off")
    table.set_up()
    table.misread_point(DARK, 8, by=-1)
    table.wait(3)
    table.throw_one_each(LIGHT, 31)
    report = sheet_json(table.sheet)
    assert [asked["text"][:17] for asked in report["questions"]] == ["Was Dark's set-up"]
    assert [game["review"] for game in report["games"]] == [False]


def test_a_question_about_the_set_up_goes_when_the_film_ends():
    table = asked_about(ONE_ON_TOP)
    sheet = table.sheet
    assert sheet.open_questions
    assert sheet.apply(*table.tracker.finish(sheet, sheet.time)).open_questions == ()
