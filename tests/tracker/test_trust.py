"""What the look of a stack and the record of a table allow the referee to call."""

from dataclasses import replace
from itertools import count

import pytest

from bgref.tracker import tuning
from bgref.tracker.board_watch import BoardWatch
from bgref.tracker.cells import NO_RECORD, Cell, count_costs, counted
from bgref.tracker.dice_record import DiceRecord
from bgref.tracker.experience import Experience
from bgref.tracker.free_reading import oddness
from bgref.tracker.lying import Followed, Lying
from bgref.tracker.throws import Throw, ThrownDie
from engine.position import Roll
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Count, Cover, Die, Observation, Stack

CALLED = [("illegal-play", LIGHT, None)]
RACE = "6x5 5x5 4x5"


def no_look(stack):
    return replace(stack, look=None)


@pytest.mark.parametrize(("change", "calls"), [(lambda stack: stack, CALLED), (no_look, [])])
def test_an_unplayed_die_is_called_when_the_stack_that_could_hide_it_is_untouched(change, calls):
    table = Table()
    table.change_stacks(change)
    table.opening(DARK)
    table.turn(LIGHT, 62, "13/7")
    assert table.calls == calls


def test_the_look_tells_which_of_two_piles_has_gained_a_checker():
    table = Table(pos("6x4 3x5 2x5", RACE), piles_checkers=1.0)
    table.turn(LIGHT, 65, "6/off 6/1")
    table.turn(DARK, 65, "6/off 5/off")
    table.misread_die(4, 3, 0.5)
    table.turn(LIGHT, 64, "6/off 6/2")
    assert table.sheet.position == table.stage.position


def test_a_checker_that_leaves_a_pile_without_a_trace_is_no_foul():
    table = Table(pos("6x2 3 2x5", RACE), piles_checkers=1.0)
    table.change_stacks(lambda stack: replace(stack, look=0))
    table.turn(LIGHT, 64, "6/off 6/2")
    table.turn(DARK, 65, "6/off 5/off")
    table.turn(LIGHT, 32, "3/off 2/off")
    assert (table.calls, table.sheet.position) == ([], table.stage.position)


@pytest.mark.parametrize(
    ("read", "surely", "unsurely", "least", "most"),
    [
        (0, 0, 0, 0, 1),
        (150, 0, 0, 2.9, 3),
        (150, 0, 1, 2, 3),
        (150, 1, 0, 1, 2),
        (60, 3, 2, -2, -1.5),
    ],
)
def test_a_table_earns_credit_by_its_misreads(read, surely, unsurely, least, most):
    assert least <= Experience(read, surely, unsurely).credit <= most


def throw(*dice):
    """Of dice given as a face and its confidence."""
    chances = (
        tuple(sure if face == value else (1 - sure) / 5 for face in range(1, 7))
        for value, sure in dice
    )
    return Throw(tuple(ThrownDie(0.5, 0.5, each) for each in chances), 0.0, 2.0)


def test_a_face_that_plays_have_borne_out_is_trusted_more_until_a_clear_die_proves_wrong():
    record, doubtful = DiceRecord(), throw((5, 0.95), (2, 0.95))
    for _ in range(tuning.FACE_PROVEN):
        record.played(throw((5, 0.99), (3, 0.99)), Roll(5, 3))
    five, two = record.weighed(doubtful).dice
    assert (five.confidence > 0.99, two.confidence) == (True, pytest.approx(0.95))
    record.played(throw((6, 0.95), (3, 0.99)), Roll(4, 3))
    assert record.weighed(doubtful).dice[0].confidence == pytest.approx(0.82896, abs=1e-5)


@pytest.mark.parametrize(("doubt", "calls"), [(0.0, CALLED), (0.3, [])])
def test_no_call_rests_on_a_sure_die_at_a_table_where_many_are_murky(doubt, calls):
    table = Table()
    table.change_dice(
        lambda die: replace(die, chances=tuple(c + doubt * (1 / 6 - c) for c in die.chances))
    )
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.see_plainly()
    table.turn(LIGHT, 64, "13/7 13/8")
    assert table.calls == calls


def test_an_early_roll_is_not_mixed_up_with_a_die_whose_fellow_was_missed():
    table = Table().opening()
    table.change_dice(lambda die: None if die.value == 2 else die)
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.throw(LIGHT, 61, looking=0.5)
    table.end_turn(DARK)
    table.move(LIGHT, "13/7 8/7")
    table.end_turn(LIGHT)
    assert table.record[1:] == ["dark 4-2 8/4 6/4 ?", "light 6-1 13/7 8/7"]


def test_a_die_that_is_slid_to_where_its_fellow_lay_keeps_its_own_face():
    table = Table().opening()
    table.throw(DARK, 52, looking=3)
    stage = table.stage
    five, two = stage.script.dice.latest
    stage.reach(DARK, (five.x, five.y))
    stage.wait(0.5, 0.5)
    stage.script.dice.set(
        stage.now, (five._replace(x=two.x, y=two.y + 0.1), two._replace(x=five.x, y=five.y))
    )
    stage.withdraw(DARK)
    table.wait(2)
    table.move(DARK, "13/8 13/11")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 5-2 13/11 13/8"], [])


@pytest.mark.parametrize("missed", range(4))
def test_a_hand_that_is_missed_while_it_slides_the_dice_does_not_end_a_trial_play(missed):
    table, readings = Table().opening(), count()
    table.throw(DARK, 42)
    table.move(DARK, "8/3")
    table.wait(1)

    def lens(seen):
        lost = seen.fresh and seen.moving and len(seen.dice) < 2 and next(readings) == missed
        return replace(seen, hands=(), cover=Cover(), dice=()) if lost else seen

    table.see_through(lens)
    table.slide_dice(DARK)
    table.shove(DARK, "3/4 6/4")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 4-2 8/4 6/4"], [])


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


def test_dice_that_one_reading_lacks_as_the_hand_withdraws_do_not_end_a_trial_play():
    table = Table().opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/3")
    table.wait(1)
    table.watch()
    table.wait(0.1)
    readings = count()
    # The eye repeats its last reading for as long as nothing changes.
    table.see_through(
        lambda seen: replace(seen, dice=(), moving=(first := not next(readings)), fresh=first)
    )
    table.wait(1)
    table.see_plainly()
    table.shove(DARK, "3/4 6/4")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 4-2 8/4 6/4"], [])


def test_dice_that_come_back_into_sight_take_up_their_turn_again():
    table = Table().opening()
    table.throw(DARK, 42)
    given_up = []

    def lens(seen):
        given_up.append(table.tracker.live.dice is None)
        return seen if any(given_up) else replace(seen, dice=(), moving=True, fresh=True)

    table.see_through(lens)
    table.wait(3)
    assert (table.live.dice, any(given_up)) == (Roll(4, 2), True)


def test_a_game_goes_on_while_the_winner_seems_to_have_a_checker_left():
    table = Table(pos("2x2", "6x5 5x5"))
    table.turn(LIGHT, 63, "2/off")
    assert table.results == []
    table.turn(DARK, 65, "6/off 5/off")
    table.turn(LIGHT, 41, "2/off")
    assert table.record == ["light 6-3 2/off !?", "dark 6-5 6/off 5/off", "light 4-1 2/off"]


def test_a_marking_under_the_last_checker_only_delays_the_result():
    table = Table(pos("2 1", "6x5 5x5"))
    table.throw(LIGHT, 63)
    table.move(LIGHT, "2/off 1/off")
    table.misread_point(LIGHT, 1, by=1, chance=0.6)
    table.wait(2)
    table.see_plainly()
    table.set_up()
    assert (table.results, table.calls, table.sheet.questions) == ([(LIGHT, 1)], [], ())


def test_a_board_that_changes_before_any_die_is_thrown_is_still_being_set_up():
    table = Table()
    table.shove(DARK, "13/8")
    table.wait(2)
    table.throw_one_each(LIGHT, 31)
    assert (table.record, table.calls) == ([], [("wrong-setup", DARK, None)])


def test_single_checkers_amiss_here_and_there_are_no_wrong_set_up():
    table = Table(pos("24 14 13x5 8x2 7 6x5"), told=False)
    table.throw_one_each(LIGHT, 31)
    assert table.calls == []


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


def test_a_play_before_entering_is_called_on_a_player_who_is_closed_out():
    table = Table().with_a_clean_record(pos("bar 13x5 8x4 6x5", "13x3 6x2 5x2 4x2 3x2 2x2 1x2"))
    table.turn(LIGHT, 54, "13/4")
    assert table.calls == CALLED


def test_one_misread_beside_a_stack_that_may_hide_a_checker_is_no_foul_at_a_new_table():
    table = Table().opening(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 43, "8/4 6/3")
    table.turn(DARK, 53, "8/3 6/3")
    table.throw(LIGHT, 62)
    table.move(LIGHT, "8/2 8/6")
    table.misread_point(LIGHT, 13, by=-1)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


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


def test_a_foul_that_stands_may_have_put_two_checkers_on_a_pile():
    table = Table(piles_checkers=1.0).with_a_clean_record(pos("6x4 4x2 3x2 2x5", RACE))
    table.turn(LIGHT, 64, "6/off 6/2")
    table.turn(DARK, 65, "6/off 5/off")
    table.throw(LIGHT, 44)
    table.shove(LIGHT, "6/2 6/2 4/off 4/off 3/off")
    table.end_turn(LIGHT)
    table.turn(DARK, 65, "6/off 5/off")
    assert table.sheet.position == table.stage.position


@pytest.mark.parametrize(("misread", "calls"), [(0, CALLED), (1, [])])
def test_at_a_poor_table_no_foul_is_called_while_another_reading_shifts(misread, calls):
    table = Table(pos("24x3 13x4 8x4 6x4", "24x3 13x4 8x4 6x4"))
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 21, "13/10")
    table.watch()
    experience = table.tracker._umpire.game.experience
    experience.surely_misread = 8
    experience.misreads = {(index, 1) for index in range(tuning.POOR_CELLS)}
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "24/18")
    table.misread_point(DARK, 8, by=misread, chance=0.6)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == calls


def test_a_double_after_a_dance_of_which_one_die_was_faintly_seen_is_not_called():
    table = Table(pos("24 13x5 8x4 6x5", "13x6 8x3 6x2 4x2 2x2"))
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 61, "8/2 2/1*")
    table.change_dice(lambda die: replace(die, presence=0.6) if die.value == 2 else None)
    table.turn(LIGHT, 42)
    table.see_plainly()
    table.double(DARK)
    assert table.calls == []


def test_a_die_that_tumbles_in_long_after_its_fellow_is_no_ground_for_a_call():
    def lying_since(time, face):
        followed = Followed(face / 10, 0.5, time, None, tumbled=True)
        for later in (0.0, 0.5):
            followed.add(
                Die(face / 10, 0.5, Throw.showing(Roll(face, face)).dice[0].chances),
                time + later,
                1.0,
            )
        return followed

    assert not Lying([lying_since(0.0, 2), lying_since(0.3, 5)]).throw.glimpsed
    assert Lying([lying_since(0.0, 2), lying_since(3.0, 5)]).throw.glimpsed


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


@pytest.mark.parametrize(("face", "calls"), [(4, []), (2, CALLED)])
def test_no_foul_is_called_that_a_third_die_would_make_two_legal_turns(face, calls):
    table = Table(pos("24x2 10x2 8x4 6x3 3x4", "21 18 7x2 6x4 4x2 3x2 2x3"))
    table.throw(LIGHT, 63)
    table.move(LIGHT, "10/7* 10/4*")
    table.wait(1)
    third = Die(0.4, 0.45, Throw.showing(Roll(face, face)).dice[0].chances)
    table.see_through(lambda seen: replace(seen, dice=(*seen.dice, third)))
    table.wait(1)
    table.move(DARK, "bar/21*")
    table.wait(1)
    table.see_plainly()
    table.end_turn(LIGHT)
    assert table.calls == calls


def test_a_fifth_checker_borne_off_from_a_low_point_is_a_usual_slip():
    before, after = pos("4 3x4 2x4", RACE), pos("2x4", RACE)
    assert oddness(before, after, LIGHT, Roll(6, 6)) == 0


def test_a_foul_is_called_though_it_piles_two_hit_checkers_on_the_bar():
    table = Table(pos("13x4 6x5 2x5", "21 20 6x5 5x4 4x4"), piles_checkers=1.0)
    table.turn(LIGHT, 44, "13/9 9/5* 13/9 9/4*")
    assert table.calls == CALLED
    assert table.sheet.open_call.seen == table.stage.position


def test_an_unsure_misread_is_less_likely_than_a_sure_one_to_outlast_a_change():
    def cost_of_staying_wrong(chances):
        before, now = Cell(*counted(chances)), Cell(*counted((0, 0, 0, 0, 1.0)))
        return count_costs(0, before, now, 2, NO_RECORD, looks_hold=False)[3]

    sure, unsure = (0, 0, 0, 1.0), (0, 0, 0.3, 0.7)
    assert cost_of_staying_wrong(unsure) > tuning.STACK_UNSURE > cost_of_staying_wrong(sure)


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


def test_dice_that_have_read_badly_are_trusted_less_than_they_claim():
    throw = Throw((ThrownDie(0.2, 0.2, (0, 0.13, 0, 0, 0, 0.87)),), 0.0, 1.0)
    records = DiceRecord(), DiceRecord(blemished=True)
    usual, poor = (record.weighed(throw).dice[0].costs[1] for record in records)
    assert poor < usual / 2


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


def test_no_call_rests_on_a_new_count_of_a_stack_whose_pixels_have_not_changed():
    table = Table().with_a_clean_record(pos("6x5 5x5 4x5", "6x5 5x5 4x5"))
    table.turn(LIGHT, 21, "6/4 6/5")
    table.turn(DARK, 21, "6/4 6/5")
    table.throw(LIGHT, 65)
    table.move(LIGHT, "6/off 5/off")
    table.misread_point(LIGHT, 1, by=1)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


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


def test_a_stack_that_is_unsure_in_a_still_picture_stays_so_under_an_unnoticed_arm():
    def board(chances, moving):
        bare = Stack(Count((1.0,)), Count((1.0,)))
        top = (Stack(Count(chances), Count((1.0,))), *[bare] * 11)
        return Observation(0.0, top, (bare,) * 12, bare, (), None, (), Cover(), moving)

    watch = BoardWatch()
    watch.see(board((0.7, 0.3), moving=False), ())
    watch.see(board((1.0,), moving=True), ())
    assert watch.with_still_doubts(watch.view)[0].light.chances == (0.7, 0.3)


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


def test_one_miscount_and_one_unread_die_make_no_foul():
    table = Table().with_a_clean_record(pos("24x2 6x3 5x2 4x3 3x2 2x3", "8x3 6x3 5x3 4x3 3x3"))
    table.change_dice(lambda die: None if die.value == 2 else die)
    table.throw(LIGHT, 32)
    table.move(LIGHT, "6/3 4/2")
    without_the_die = table.lens
    table.misread_point(LIGHT, 2, by=-1)
    miscounted = table.lens
    table.lens = lambda seen: miscounted(without_the_die(seen))
    table.wait(2)
    table.end_turn(LIGHT)
    table.throw(DARK, 65)
    assert table.calls == []
