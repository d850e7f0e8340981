"""An opponent who rolls, or takes the dice, before the mover has finished."""

from dataclasses import replace

import pytest

from bgref.tracker.hand_watch import HandWatch
from engine.position import OPENING
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from tests.tracker.test_handled_dice import OPENED, SEEDS, played
from vision.observation import Hand, Observation


@pytest.mark.parametrize("seed", SEEDS)
def test_shared_dice_that_are_taken_while_the_last_checker_is_moved_make_no_foul(seed):
    table = Table(seed=seed, shared_dice=True).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.throw(LIGHT, 64)
    table.stage.carry(LIGHT, LIGHT, 8, 2)
    table.stage.reach(LIGHT, table.stage.spot_of(LIGHT, 1))
    table.take_all_dice(DARK)
    table.move(LIGHT, "6/2")
    table.turn(DARK, 21, "13/10")
    assert (played(table)[1], table.calls) == ("light 6-4 8/2 6/2", [])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_mover_may_play_on_though_the_throw_seemed_to_come_from_the_other_side(seed):
    table = Table(seed=seed, shared_dice=True).opening()
    table.turn(DARK, 42, "8/4 6/4")
    row = table.stage.row_of(DARK)
    table.see_through(
        lambda seen: replace(seen, hands=tuple(replace(hand, side=row) for hand in seen.hands))
    )
    table.throw(LIGHT, 33)
    table.see_plainly()
    table.stage.carry(LIGHT, LIGHT, 13, 10)
    table.take_all_dice(DARK)
    table.move(LIGHT, "6/3 13/10 6/3")
    table.turn(DARK, 21, "13/10")
    assert (played(table)[1], table.calls) == ("light 3-3 13/10(2) 6/3(2)", [])


@pytest.mark.parametrize("seed", range(3))
def test_a_mover_who_plays_on_after_the_shared_dice_are_taken_may_still_hold_a_checker(seed):
    start = pos("11x2 6x2 4x6 3x2 2x3", "6x5 5x5 4x5")
    table = Table(seed=seed, shared_dice=True, piles_checkers=1.0).with_a_clean_record(start)
    stage = table.stage
    table.throw(LIGHT, 63)
    stage.carry(LIGHT, LIGHT, 4, 4)  # so that it might lie on this pile
    stage.carry(LIGHT, LIGHT, 11, 8)
    table.take_all_dice(DARK)
    stage.reach(LIGHT, stage.spot_of(LIGHT, 12))
    table.shove(LIGHT, "11/off")
    table.wait(3)
    table.shove(LIGHT, "off/5")
    table.turn(DARK, 21, "6/3")
    assert (table.record[-2], table.calls) == ("light 6-3 11/8 11/5", [])


def test_a_blot_may_be_lifted_by_a_mover_who_plays_on_after_the_shared_dice_are_taken():
    start = pos("24x2 13x5 8x3 6x5", "24 18 13x5 8x3 6x5")
    table = Table(shared_dice=True).with_a_clean_record(start)
    stage = table.stage
    table.throw(LIGHT, 61)
    stage.carry(LIGHT, LIGHT, 13, 7)
    table.take_all_dice(DARK)
    table.shove(LIGHT, "8/7")
    table.wait(1)
    table.shove(DARK, "18/bar")
    table.turn(DARK, 42, "bar/21 13/11")
    assert (table.record[-2], table.calls) == ("light 6-1 13/7* 8/7", [])


def test_a_foul_that_is_made_after_the_shared_dice_are_taken_is_called_at_the_next_roll():
    table = Table(shared_dice=True).with_a_clean_record(OPENING)
    stage = table.stage
    table.throw(LIGHT, 64)
    stage.carry(LIGHT, LIGHT, 8, 2)
    table.take_all_dice(DARK)
    table.shove(LIGHT, "6/3")
    table.throw(DARK, 42)
    assert table.calls == [("illegal-play", LIGHT, None)]


@pytest.mark.parametrize("seed", range(3))
def test_an_early_roll_that_is_taken_back_does_not_end_the_turn(seed):
    table = Table(seed=seed).opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.throw(LIGHT, 55)
    table.snatch_dice(LIGHT)
    table.move(DARK, "6/2")
    table.end_turn(DARK)
    table.turn(LIGHT, 21, "13/10")
    assert (played(table), table.calls) == (["dark 6-4 8/2 6/2", "light 2-1 13/10"], [])


def test_an_early_roll_that_dances_and_is_picked_up_does_not_end_the_turn():
    table = Table(pos("13x5 8x3 6x5 5x2", "bar 13x5 8x4 6x5"))
    table.throw(LIGHT, 64)
    table.move(LIGHT, "8/2")
    table.throw(DARK, 65)
    table.snatch_dice(DARK)
    table.move(LIGHT, "6/2")
    table.end_turn(LIGHT)
    table.turn(LIGHT, 21, "13/10")
    record = [line.rstrip(" ?") for line in table.record]
    assert (record, table.calls) == (["light 6-4 8/2 6/2", "dark 6-5", "light 2-1 13/10"], [])


def test_an_early_roll_that_is_taken_back_does_not_end_the_first_turn():
    table = Table()
    table.throw_one_each(LIGHT, 31)
    table.move(LIGHT, "8/5")
    table.throw(DARK, 64)
    table.snatch_dice(DARK)
    table.wait(1)
    table.move(LIGHT, "6/5")
    table.end_turn(LIGHT)
    assert (table.record, table.calls) == ([OPENED], [])


def test_the_dice_that_a_player_who_is_shut_out_leaves_lying_are_not_the_movers_roll():
    table = Table(pos("bar 6x5 5x5 4x4", "13x3 6x2 5x2 4x2 3x2 2x2 1x2"))
    table.throw(LIGHT, 41)
    table.turn(DARK, 62, "13/7 13/11")
    table.snatch_dice(LIGHT)
    assert (table.record, table.calls) == (["light 4-1", "dark 6-2 13/11 13/7"], [])


def test_no_call_rests_on_dice_that_the_opponent_took_where_each_has_their_own():
    table = Table().with_a_clean_record(OPENING)
    table.see_through(lambda seen: replace(seen, hands=()))  # so the thrower is not known
    table.throw(DARK, 52)
    table.see_plainly()
    table.move(LIGHT, "8/4")  # with dice that were missed
    table.snatch_dice(DARK)
    assert table.calls == []


def blot_left_when_the_shared_dice_are_taken(seed, start=None, play="13/7 8/7"):
    start = start or pos("24x2 13x5 8x3 6x5", "24 18 13x5 8x3 6x5")
    table = Table(seed=seed, shared_dice=True).with_a_clean_record(start)
    table.throw(LIGHT, 61)
    table.shove(LIGHT, play)
    stage = table.stage
    stage.reach(LIGHT, stage.spot_of(LIGHT, 1))
    table.take_all_dice(DARK)
    stage.withdraw(LIGHT)
    return table


@pytest.mark.parametrize("seed", range(4))
def test_whoever_takes_the_shared_dice_may_come_straight_back_for_their_blot(seed):
    table = blot_left_when_the_shared_dice_are_taken(seed)
    table.shove(DARK, "18/bar")
    table.turn(DARK, 42, "bar/21 13/11")
    assert (table.record[-2], table.calls) == ("light 6-1 13/7* 8/7", [])


@pytest.mark.parametrize("seed", range(4))
def test_so_they_may_for_one_that_was_hit_in_passing(seed):
    start = pos("24x2 13x5 8x3 6x5", "18 13x2 8x3 6x5 5x2 4x2")
    table = blot_left_when_the_shared_dice_are_taken(seed, start, "13/6")
    table.shove(DARK, "18/bar")
    table.turn(DARK, 42, "bar/21 13/11")
    assert (table.record[-2], table.calls) == ("light 6-1 13/7*/6", [])


@pytest.mark.parametrize("seed", range(4))
def test_a_blot_that_nobody_lifts_after_the_shared_dice_are_taken_is_called(seed):
    table = blot_left_when_the_shared_dice_are_taken(seed)
    table.wait(2)
    assert table.calls == [("illegal-play", LIGHT, None)]


@pytest.mark.parametrize("seed", range(3))
def test_an_early_roll_is_taken_back_while_the_movers_dice_are_lost_from_sight(seed):
    table = Table(seed=seed).opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.change_dice(lambda die: None if die.value in (6, 4) else die)
    table.slide_dice(DARK)
    table.wait(2)
    table.throw(LIGHT, 53)
    table.move(DARK, "6/2")
    table.snatch_dice(LIGHT)
    table.end_turn(DARK)
    table.turn(LIGHT, 21, "13/10")
    assert table.record[1:] == ["dark 6-4 8/2 6/2 ?", "light 2-1 13/10"]
    # Dice that vanish in a slide pass for picked up, so a call may come, but must not stand.
    assert all(outcome == "corrected" for *_, outcome in table.calls)


def test_a_foul_that_is_put_right_after_a_roll_that_is_then_taken_back_leaves_no_ghost():
    table = Table().with_a_clean_record(OPENING)
    table.turn(LIGHT, 64, "8/2 6/3")
    table.throw(DARK, 53)
    table.move(LIGHT, "3/2")
    table.snatch_dice(DARK)
    table.turn(DARK, 21, "13/10")
    assert table.record[-2:] == ["light 6-4 8/2 6/2 ?", "dark 2-1 13/10"]
    assert [call[:2] for call in table.calls] == [("illegal-play", LIGHT)]


def test_a_hand_that_stays_on_its_spot_keeps_its_side_while_another_takes_the_dice():
    hands = HandWatch()
    for time, side in ((0.0, "bottom"), (0.1, None)):
        both = Hand(0.7, 0.3 - time, "top"), Hand(0.1, 0.85, side)
        hands.see(Observation(time, (), (), None, hands=both, moving=True))
    assert [hand.side for hand in hands.now] == ["top", "bottom"]


def test_a_pause_while_a_legal_play_is_changed_by_consent_is_no_foul():
    table = Table().opening(DARK)
    table.throw(LIGHT, 32)
    table.stage.carry(LIGHT, LIGHT, 13, 10)
    table.stage.carry(LIGHT, LIGHT, 13, 11)
    table.stage.rest_arm(DARK)
    table.snatch_dice(LIGHT)
    table.wait(2)
    table.stage.carry(LIGHT, LIGHT, 11, 13)
    table.stage.withdraw(LIGHT)
    table.stage.withdraw(DARK)
    table.wait(2)
    assert table.calls == []


@pytest.mark.parametrize(
    ("beside", "may_be_the_mover"), [((), False), ((Hand(0.9, 0.1, None),), True)]
)
def test_a_hand_of_no_known_side_may_be_the_movers_just_after_two_were_seen(
    beside, may_be_the_mover
):
    hands = HandWatch()
    readings = (Hand(0.8, 0.9, "bottom"), *beside), (), (Hand(0.6, 0.4, None),)
    for time, seen in zip((0.0, 0.2, 0.4), readings, strict=True):
        hands.see(Observation(time, (), (), None, hands=seen, moving=True))
    assert hands.shows_other_than("bottom", 0.4) == may_be_the_mover


@pytest.mark.parametrize("seed", range(3))
def test_a_checker_that_is_lifted_as_the_shared_dice_are_taken_may_leave_the_picture(seed):
    start = pos("11 9 6x2 4x3 3x3 2x5", "6x5 5x5 4x5")
    table = Table(seed=seed, shared_dice=True).with_a_clean_record(start)
    stage = table.stage
    table.throw(LIGHT, 65)
    stage.carry(LIGHT, LIGHT, 9, 4)
    stage.carry(LIGHT, LIGHT, 11, 0)
    table.take_all_dice(DARK)
    stage.withdraw(LIGHT)
    table.wait(3)
    table.shove(LIGHT, "off/5")
    table.turn(DARK, 21, "6/3")
    assert (table.record[-2], table.calls) == ("light 6-5 11/5 9/4", [])


@pytest.mark.parametrize("seed", range(3))
def test_so_it_may_though_an_unclear_die_could_have_borne_it_off(seed):
    start = pos("24 6x4 5x4 4x2 3x2 2x2", "6x5 5x5 4x5")
    table = Table(seed=seed, shared_dice=True).with_a_clean_record(start)
    four_or_six = (0.0, 0.0, 0.0, 0.66, 0.0, 0.34)
    table.change_dice(lambda die: replace(die, chances=four_or_six) if die.value == 4 else die)
    table.throw(LIGHT, 41)
    table.stage.carry(LIGHT, LIGHT, 5, 4)
    table.stage.carry(LIGHT, LIGHT, 5, 0)
    table.take_all_dice(DARK)
    table.stage.withdraw(LIGHT)
    table.wait(3)
    assert table.calls == []


@pytest.mark.parametrize("seed", range(3))
def test_a_play_may_be_rearranged_while_one_of_two_hands_takes_the_dice(seed):
    table = Table(seed=seed, shared_dice=True).with_a_clean_record(OPENING)
    stage = table.stage
    table.throw(LIGHT, 64)
    table.move(LIGHT, "8/2 6/2")
    table.slide_dice(LIGHT)
    table.wait(2)

    def unplaced(hand):
        return replace(hand, side=None) if hand.side == stage.row_of(DARK) else hand

    table.see_through(lambda seen: replace(seen, hands=tuple(map(unplaced, seen.hands))))
    stage.carry(LIGHT, LIGHT, 2, 1)
    stage.reach(LIGHT, stage.spot_of(LIGHT, 13))
    table.take_all_dice(DARK)
    for point in (12, 13, 12, 13):
        stage.reach(LIGHT, stage.spot_of(LIGHT, point))
    table.shove(LIGHT, "1/2")
    table.wait(2)
    assert (table.record[-1].rstrip(" ?"), table.calls) == ("light 6-4 8/2 6/2", [])


@pytest.mark.parametrize("seed", range(3))
def test_but_one_that_could_be_put_down_nowhere_legally_has_been_borne_off(seed):
    start = pos("11 9 6x2 4x3 3x3 2x5", "6x5 5x5 4x5")
    table = Table(seed=seed, shared_dice=True).with_a_clean_record(start)
    table.throw(LIGHT, 42)
    table.stage.carry(LIGHT, LIGHT, 9, 5)
    table.stage.carry(LIGHT, LIGHT, 2, 0)
    table.take_all_dice(DARK)
    table.stage.withdraw(LIGHT)
    table.wait(2)
    assert table.calls == [("illegal-play", LIGHT, None)]


@pytest.mark.parametrize("seed", range(3))
def test_an_early_roll_does_not_make_a_foul_of_a_checker_that_is_being_tried(seed):
    table = Table(seed=seed).with_a_clean_record(pos("13x5 10x2 8x3 6x5", "24x2 13x5 8x3 6x5"))
    table.change_dice(lambda die: None if die.spinning else die)
    table.throw(LIGHT, 41)
    table.slide_dice(LIGHT)
    table.wait(1)
    table.move(LIGHT, "10/8")
    table.throw(DARK, 53)
    table.snatch_dice(DARK)
    table.wait(2)
    assert (table.calls, table.sheet.questions) == ([], ())


def test_a_legal_play_that_goes_on_after_a_roll_that_is_taken_back_is_entered_as_it_ended():
    table = Table().with_a_clean_record(pos("4 2x3 1x2", "13 6x5 5x5 4x4"))
    table.throw(LIGHT, 61)
    table.move(LIGHT, "4/off")
    table.end_turn(LIGHT)
    table.throw(DARK, 44)
    table.move(LIGHT, "1/off")
    table.take_all_dice(DARK)
    table.turn(DARK, 63, "13/4")
    assert table.record[-2:] == ["light 6-1 4/off 1/off ?", "dark 6-3 13/4"]


@pytest.mark.parametrize(("last", "playing"), [("bottom", True), ("top", False)])
def test_a_hand_of_no_known_side_is_taken_for_the_last_one_that_was_known(last, playing):
    hands = HandWatch()
    for time, seen in enumerate([(Hand(0.3, 0.6, last),), (), (), (Hand(0.1, 0.6, None),)]):
        hands.see(Observation(time / 5, (), (), None, hands=seen, moving=True))
    assert hands.shows_other_than("top", 0.6) == playing


def test_an_early_roll_that_dances_while_the_play_is_changed_is_a_turn():
    table = Table(pos("13x3 8x4 6x2 5x2 4x2 3x2", "bar 6x5 5x5 4x4"))
    table.misread_point(LIGHT, 11, by=-1, chance=0.6)
    table.turn(LIGHT, 21, "13/11 8/7")
    table.see_plainly()
    table.throw(DARK, 65)
    table.shove(LIGHT, "11/13 7/5")
    table.end_turn(DARK)
    table.double(LIGHT)
    assert [line.rstrip(" ?") for line in table.record] == [
        *("light 2-1 8/5", "dark 6-5", "light double")
    ]
    assert table.calls == []


def test_a_player_whose_early_roll_danced_and_was_snatched_back_is_only_asked_about_a_double():
    table = Table(pos("13x5 8x3 6x5 5x2", "bar 13x5 8x4 6x5"))
    table.throw(LIGHT, 64)
    table.move(LIGHT, "8/2")
    table.throw(DARK, 65, looking=3)
    table.snatch_dice(DARK)
    table.move(LIGHT, "6/2")
    table.end_turn(LIGHT)
    table.double(DARK)
    (question,) = table.sheet.open_questions
    assert (question.text.startswith("Was Dark's double legal?"), table.calls) == (True, [])


@pytest.mark.parametrize(("seed", "fps"), [(1, 10), (3, 30)])
def test_a_hand_that_takes_the_dice_and_a_checker_to_its_edge_is_not_leaving(seed, fps):
    table = Table(seed=seed, fps=fps).opening(DARK)
    throws = table.stage.throw(LIGHT, (6, 1))
    table.wait(1.5)
    table.stage.carry(LIGHT, LIGHT, 24, 18)
    table.stage.pick_up(LIGHT, throws)
    table.shove(LIGHT, "8/7")
    table.wait(2)
    assert (table.calls, table.sheet.position) == ([], table.stage.position)
