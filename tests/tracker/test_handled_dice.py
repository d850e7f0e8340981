"""Dice that are slid, knocked over or put back while a turn lasts."""

from dataclasses import replace
from itertools import count

import pytest

from engine.position import OPENING
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Hand

OPENED = "light 3-1 8/5 6/5"
SURE_FIVE = (0, 0, 0, 0, 1.0, 0)
SEEDS = range(8)  # for where the dice go, and whether both do


def played(table):
    """The record after the opening play, marks aside."""
    return [line.rstrip(" ?") for line in table.record[1:]]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("missed", "mark"), [(None, ""), (4, " ?")])
def test_dice_slid_aside_in_the_middle_of_a_play_are_the_same_roll(seed, missed, mark):
    table = Table(seed=seed).opening()
    table.change_dice(lambda die: None if die.value == missed else die)
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.slide_dice(DARK)
    table.wait(1)
    table.move(DARK, "6/2")
    table.end_turn(DARK)
    assert (table.record, table.calls) == ([OPENED, f"dark 6-4 8/2 6/2{mark}"], [])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("first", "last"), [("8/2", "6/2"), ("8/2 6/2", "")])
@pytest.mark.parametrize("read_at_first", [4, 5])
def test_a_double_ends_the_opponents_turn_though_its_dice_were_slid(
    seed, first, last, read_at_first
):
    table = Table(seed=seed, shared_dice=True).opening()
    if read_at_first != 4:
        table.misread_die(4, read_at_first, 0.6)
    table.throw(DARK, 64)
    table.move(DARK, first)
    table.see_plainly()
    table.slide_dice(DARK)
    table.move(DARK, last)
    table.double(LIGHT)
    assert (played(table), table.calls) == (["dark 6-4 8/2 6/2", "light double"], [])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_last_checker_wins_though_the_dice_were_slid_before_it(seed):
    table = Table(pos("2 1", "6x14"), seed=seed)
    table.throw(LIGHT, 65)
    table.move(LIGHT, "2/off")
    table.slide_dice(LIGHT)
    table.move(LIGHT, "1/off")
    assert table.results == [(LIGHT, 1)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_die_that_is_knocked_over_counts_as_it_was_thrown(seed):
    table = Table(seed=seed).opening()
    table.throw(DARK, 64, looking=0.8)
    table.move(DARK, "8/2")
    table.watch()
    table.knock_a_die(DARK, onto=3)
    table.move(DARK, "6/2")
    table.wait(20)
    table.end_turn(DARK)
    assert (played(table), table.calls) == (["dark 6-4 8/2 6/2"], [])


@pytest.mark.parametrize("misread", [False, True])
def test_dice_put_back_beside_the_opponents_early_roll_are_no_turn(misread):
    table = Table().opening()
    table.turn(DARK, 64, "8/2 6/3")
    table.throw(LIGHT, 52)
    if misread:
        table.misread_die(6, 1, 0.6)
    table.put_dice_back(DARK, 64)
    table.move(DARK, "3/2")
    table.end_turn(DARK)
    table.move(LIGHT, "13/8 13/11")
    table.end_turn(LIGHT)
    assert table.record == [OPENED, "dark 6-4 8/2 6/2", "light 5-2 13/11 13/8"]
    assert table.calls == [("illegal-play", DARK, "corrected")]


def test_the_dice_of_a_player_who_is_shut_out_do_not_put_a_double_after_the_roll():
    table = Table(pos("13x3 6x2 5x2 4x2 3x2 2x2 1x2", "25 6x5 5x5 4x4"), shared_dice=True)
    table.turn(LIGHT, 21, "13/10")
    table.throw(DARK, 43)
    table.double(LIGHT)
    assert (table.record[1:], table.calls) == (["dark 4-3", "light double"], [])


def test_dice_that_are_forgotten_hold_up_neither_their_turn_nor_the_opponents_win():
    table = Table(pos("6x5 5x5", "2 1"))
    table.throw(LIGHT, 65)
    table.move(LIGHT, "6/off 5/off")
    table.wait(1)
    table.throw(DARK, 43)
    table.move(DARK, "2/off 1/off")
    table.wait(1)
    assert (len(table.record), table.results, table.calls) == (2, [(DARK, 1)], [])


def test_a_misread_die_that_is_then_knocked_over_makes_no_foul():
    table = Table().opening()
    table.misread_die(6, 2, 0.6)
    table.throw(DARK, 61)
    table.move(DARK, "13/7")
    table.knock_a_die(DARK, onto=3)
    table.move(DARK, "8/7")
    table.wait(30)
    table.end_turn(DARK)
    assert table.calls == []


@pytest.mark.parametrize("seed", SEEDS)
def test_slid_dice_that_are_both_read_unsurely_in_their_new_places_end_no_turn(seed):
    table = Table(seed=seed).opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.change_dice(lambda die: replace(die, chances=(0.6, 0.0, 0.0, 0.2, 0.0, 0.2)))
    table.slide_dice(DARK)
    table.wait(1)
    assert table.calls == []


def test_shared_dice_in_the_movers_own_hand_have_not_been_picked_up():
    table = Table(shared_dice=True).with_a_clean_record(OPENING)
    table.turn(LIGHT, 31, "8/5 6/5")
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.wait(1)
    table.stage.pick_up(DARK, [die.throw for die in table.stage.script.dice.latest])
    table.stage.reach(DARK, table.stage.spot_of(DARK, 7))
    table.stage.reach(DARK, table.stage.spot_of(DARK, 6))
    table.put_dice_back(DARK, 64)
    assert (table.live.shared_dice, table.calls) == (True, [])


def test_a_misread_die_that_is_knocked_onto_the_face_that_was_read_makes_no_foul():
    table = Table().with_a_clean_record(OPENING)
    table.turn(LIGHT, 31, "8/5 6/5")
    table.misread_die(6, 5, 0.6)
    table.throw(DARK, 61)
    table.move(DARK, "13/7")
    table.knock_a_die(DARK, onto=5)
    table.move(DARK, "8/7")
    table.wait(30)
    table.end_turn(DARK)
    assert table.calls == []
    assert table.record[-1].startswith("dark 6-1 13/7 8/7")


def test_a_die_that_clears_up_untouched_has_not_been_knocked():
    table = Table().with_a_clean_record(OPENING)
    table.turn(LIGHT, 31, "8/5 6/5")
    table.misread_die(6, 5, 0.3)
    table.throw(DARK, 61, looking=0.8)
    table.see_plainly()
    table.wait(8)
    table.move(DARK, "13/8 8/7")
    table.end_turn(DARK)
    assert table.calls == [("illegal-play", DARK, None)]


def test_no_call_rests_on_a_die_that_showed_for_a_moment_beside_one_that_lay_on():
    table = Table().with_a_clean_record(OPENING)
    table.turn(LIGHT, 31, "8/5 6/5")
    table.misread_die(6, 5, 0.999)
    table.throw(DARK, 61, looking=0.3)
    table.change_dice(lambda die: None if die.value == 6 else die)
    table.wait(3)
    table.move(DARK, "13/7 8/7")
    table.end_turn(DARK)
    assert table.calls == []
    assert table.record[-1].startswith("dark 6-1 13/7 8/7")


@pytest.mark.parametrize("seed", SEEDS)
def test_a_game_is_won_though_a_missed_die_shows_only_when_it_is_slid(seed):
    table = Table(pos("2 1", "6x5 5x5 4x4"), seed=seed)
    table.change_dice(lambda die: None if die.value == 5 else die)
    table.throw(LIGHT, 65)
    table.move(LIGHT, "2/off")
    table.snatch_dice(LIGHT)
    table.see_plainly()
    table.put_dice_back(LIGHT, 65)
    table.wait(1)
    table.move(LIGHT, "1/off")
    table.wait(2)
    assert (table.results, table.calls) == ([(LIGHT, 1)], [])


def test_dice_that_are_picked_up_in_the_middle_of_the_reply_make_no_foul_of_it():
    table = Table(pos("25 13x5 8x3 6x6", "14 13x5 8x3 6x6"))
    table.throw(LIGHT, 52)
    table.move(LIGHT, "bar/20 13/11*")
    table.wait(1)
    table.throw(DARK, 65)
    table.stage.carry(DARK, DARK, 25, 14)
    table.stage.carry(DARK, LIGHT, 11, 25)
    table.stage.pick_up(LIGHT, [die.throw for die in table.stage.script.dice.latest[:2]])
    table.stage.withdraw(DARK)
    table.stage.withdraw(LIGHT)
    table.wait(1)
    table.end_turn(DARK)
    assert (table.record, table.calls) == (["light 5-2 bar/20 13/11*", "dark 6-5 bar/14*"], [])


def test_the_two_faces_of_one_die_that_is_knocked_over_are_no_roll():
    table = Table().with_a_clean_record(OPENING)
    table.change_dice(lambda die: None if die.value == 3 else die)
    table.throw(LIGHT, 43)
    table.move(LIGHT, "8/5")
    table.snatch_dice(LIGHT)
    table.put_dice_back(LIGHT, 53)
    table.move(LIGHT, "24/20")
    table.end_turn(LIGHT)
    table.throw(DARK, 61)
    assert table.calls == []


def test_a_blot_that_is_lifted_in_reply_is_no_foul_of_the_player_whose_dice_still_lie():
    table = Table().with_a_clean_record(pos("13x5 8x2 6x5 4x3", "bar 13x5 8x3 6x6"))
    table.throw(LIGHT, 41)
    table.move(LIGHT, "8/4 8/7")
    table.wait(1)
    table.throw(DARK, 61, looking=2.5)
    table.shove(DARK, "7/bar", colour=LIGHT)
    table.wait(1)
    table.end_turn(LIGHT)
    table.shove(DARK, "bar/18")
    table.end_turn(DARK)
    assert (table.record[-2:], table.calls) == (["light 4-1 8/7 8/4", "dark 6-1 bar/18*"], [])


def test_a_die_that_is_found_only_when_it_is_knocked_over_may_have_shown_any_face():
    table = Table().with_a_clean_record(OPENING)
    table.change_dice(lambda die: None if die.value == 6 else die)
    table.throw(LIGHT, 61)
    table.move(LIGHT, "13/7")
    table.knock_a_die(LIGHT, onto=3)
    table.move(LIGHT, "8/7")
    table.wait(2)
    table.end_turn(LIGHT)
    assert (table.record[-1], table.calls) == ("light 6-1 13/7 8/7 ?", [])


def test_a_dance_is_marked_when_the_same_player_throws_again():
    table = Table(pos("bar 13x5 8x4 6x5", "13x5 6x2 5x2 4x2 3x2 2x2"))
    table.throw(LIGHT, 62)
    table.snatch_dice(LIGHT)
    table.throw(LIGHT, 53, looking=0.5)
    table.snatch_dice(LIGHT)
    table.turn(DARK, 65, "13/8 13/7")
    assert table.record[0].endswith("?")


def test_a_die_that_is_knocked_over_while_its_fellow_is_lost_from_sight_ends_no_turn():
    table = Table().with_a_clean_record(OPENING)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "8/2")
    table.wait(1)
    table.watch()
    stage, (_, four) = table.stage, table.stage.script.dice.latest
    stage.reach(LIGHT, (four.x, four.y))
    table.change_dice(lambda die: None if die.value == 6 else die)
    stage.knock(LIGHT, four.throw, 1, 0.04)
    stage.withdraw(LIGHT)
    table.wait(1)
    assert table.calls == []


@pytest.mark.parametrize("pause", [0.0, 0.2, 0.4, 0.6])
def test_a_die_that_is_knocked_over_is_no_part_of_the_opponents_early_roll(pause):
    table = Table().opening()
    table.throw(DARK, 31)
    table.move(DARK, "8/5 6/5")
    table.knock_a_die(DARK, onto=4)
    table.stage.withdraw(DARK)
    table.wait(pause)
    table.throw(LIGHT, 62, looking=0.5)
    table.end_turn(DARK)
    table.move(LIGHT, "13/5")
    assert str(table.live.dice) == "6-2"
    table.end_turn(LIGHT)
    assert (played(table), table.calls) == (["dark 3-1 8/5 6/5", "light 6-2 13/5"], [])


def test_dice_that_one_reading_lacks_after_the_opponents_early_roll_end_no_turn():
    table = Table().with_a_clean_record(OPENING)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "8/2")
    own = [(die.x, die.y) for die in table.stage.script.dice.latest]
    table.throw(DARK, 32)
    (x, y), readings = own[-1], count()

    def lens(seen):
        if next(readings):
            return replace(seen, fresh=True)
        dice = tuple(die for die in seen.dice if (die.x, die.y) not in own)
        side = table.stage.row_of(LIGHT)
        hand = Hand(x, y + (-0.3 if side == "top" else 0.3), side)  # still short of the dice
        return replace(seen, dice=dice, hands=(hand,), moving=True, fresh=True)

    table.see_through(lens)
    table.wait(1)
    assert table.calls == []


@pytest.mark.parametrize("seed", range(12))
def test_both_dice_swept_aside_in_the_middle_of_a_play_end_no_turn(seed):
    table = Table(seed=seed, fps=15, dice_swept=1.0).opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.wait(1)
    table.slide_dice(DARK)
    table.move(DARK, "6/2")
    table.end_turn(DARK)
    assert (played(table), table.calls) == (["dark 6-4 8/2 6/2"], [])


def test_dice_that_are_swept_aside_and_forgotten_are_not_the_opponents_roll():
    table = Table(dice_swept=1.0).with_a_clean_record(pos("6x3 5x3 4x3", "6x2 3 2x4"))
    table.throw(LIGHT, 54)
    table.move(LIGHT, "6/1 5/1")
    table.slide_dice(LIGHT)
    table.wait(1)
    table.change_dice(lambda die: None if die.spinning or die.value == 1 else die)
    table.throw(DARK, 11)
    table.move(DARK, "2/off 2/off")
    table.end_turn(LIGHT)
    assert table.calls == []


def after_a_run_past(blot):
    light, dark = "17 4x2 3x2 2x2 1x2", f"20x2 {blot} 13x2 5x2 4x2 2x6"
    table = Table().with_a_clean_record(pos(light, dark))
    table.throw(LIGHT, 63)
    table.shove(LIGHT, "17/8")
    table.end_turn(LIGHT)
    return table


@pytest.mark.parametrize(("blot", "called"), [(14, False), (15, True)])
def test_a_blot_that_was_hit_in_passing_may_be_lifted_by_its_owner_after_rolling(blot, called):
    table = after_a_run_past(blot)
    table.throw(DARK, 11)
    table.shove(DARK, f"{blot}/bar")
    table.end_turn(DARK)
    assert bool(table.calls) == called


@pytest.mark.parametrize(
    ("blot", "dice", "called"), [(14, 61, False), (16, 61, True), (14, 51, True)]
)
def test_its_owner_may_as_well_enter_it_straight_from_its_point(blot, dice, called):
    table = after_a_run_past(blot)
    table.throw(DARK, dice)
    table.shove(DARK, f"{blot}/18")
    table.end_turn(DARK)
    assert bool(table.calls) == called


@pytest.mark.parametrize("seed", range(4))
def test_a_foul_is_called_though_its_dice_were_swept_aside_before_the_play(seed):
    table = Table(seed=seed, dice_swept=1.0).opening()
    table.throw(DARK, 64)
    table.slide_dice(DARK)
    table.wait(2)
    table.move(DARK, "8/2 6/3")
    table.end_turn(DARK)
    assert table.calls == [("illegal-play", DARK, None)]


def test_shared_dice_that_the_mover_has_moved_out_of_sight_end_no_turn():
    table = Table(shared_dice=True).with_a_clean_record(OPENING)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "8/2")
    table.snatch_dice(LIGHT)
    table.wait(3)
    table.move(LIGHT, "6/2")
    table.turn(DARK, 21, "13/10")
    assert (played(table)[-2], table.calls) == ("light 6-4 8/2 6/2", [])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_die_that_is_knocked_over_as_the_dice_are_slid_makes_no_foul(seed):
    table = Table(seed=seed, dice_swept=1.0).opening(DARK)
    table.throw(LIGHT, 42, looking=3)
    table.misread_die(2, 3, 1.0)
    knocked = table.lens
    table.change_dice(lambda die: None)
    table.slide_dice(LIGHT)
    table.see_through(knocked)
    table.wait(1)
    table.move(LIGHT, "13/9 13/11")
    table.wait(1)
    table.end_turn(LIGHT)
    assert table.calls == []


def test_a_murky_die_that_is_knocked_aside_onto_the_face_that_was_read_makes_no_foul():
    table = Table().opening(DARK)
    table.misread_die(4, 2, 0.7)
    table.throw(LIGHT, 54)
    table.move(LIGHT, "13/8 13/9")
    table.stage.knock(LIGHT, table.stage.script.dice.latest[1].throw, 2, 0.04)
    table.stage.withdraw(LIGHT)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


def test_the_first_face_of_a_knocked_die_is_entered_where_both_would_fit():
    table = Table(pos("bar 13x5 8x4 6x5", "13x5 6x2 5x2 4x2 3x2 2x2"))
    table.throw(LIGHT, 64, looking=3)
    table.change_dice(lambda die: replace(die, chances=SURE_FIVE) if die.value == 6 else die)
    table.wait(20)
    table.end_turn(LIGHT)
    table.see_plainly()
    table.turn(DARK, 21, "13/10")
    assert table.record[0] == "light 6-4 ?"


def test_a_new_throw_is_not_the_roll_of_a_play_that_was_put_right_without_dice():
    table = Table(shared_dice=True).opening()
    table.change_dice(lambda die: None if die.value == 3 else die)
    table.throw(DARK, 31)
    table.shove(DARK, "24/22 8/5")
    table.end_turn(DARK)
    table.wait(2)
    table.shove(DARK, "22/23")
    table.wait(2)
    table.throw(LIGHT, 11, looking=0.6)
    table.snatch_dice(LIGHT)
    table.wait(2)
    assert table.record[1] == "dark 3-1 24/23 8/5 ?"


def test_a_die_that_was_never_seen_in_a_still_picture_counts_as_thrown_when_it_is_knocked_over():
    table = Table().opening()
    table.see_through(lambda seen: replace(seen, moving=True))
    table.throw(DARK, 64, looking=1.0)
    table.knock_a_die(DARK, onto=3)
    table.see_plainly()
    table.move(DARK, "8/2 6/2")
    table.wait(20)
    table.end_turn(DARK)
    assert (played(table), table.calls) == (["dark 6-4 8/2 6/2"], [])


@pytest.mark.parametrize("seed", range(4))
def test_a_trial_play_is_changed_to_a_foul_after_a_slide_and_made_anew_beside_the_next_roll(seed):
    table = Table(seed=seed).with_a_clean_record(pos("4x2 1x6", "6x2 5x3 4x3 3"))
    table.throw(LIGHT, 62)
    table.move(LIGHT, "4/off 4/2")
    table.watch()
    table.slide_dice(LIGHT)
    table.shove(LIGHT, "2/4")
    table.wait(1)
    table.end_turn(LIGHT)
    table.throw(DARK, 54)
    table.wait(2)
    table.put_dice_back(LIGHT, 62)
    table.move(LIGHT, "4/2")
    table.wait(1)
    table.snatch_dice(LIGHT)
    table.shove(DARK, "5/off 4/off")
    table.end_turn(DARK)
    table.wait(2)
    assert table.calls == [("illegal-play", LIGHT, "corrected")]
    assert table.record[-2:] == ["light 6-2 4/2 4/off", "dark 5-4 5/off 4/off"]


@pytest.mark.parametrize("seed", range(4))
def test_dice_that_were_put_back_for_a_replay_are_not_the_roll_of_a_player_who_doubles(seed):
    table = Table(seed=seed).opening()
    table.turn(DARK, 42, "8/3 6/4")
    table.wait(2)
    table.put_dice_back(DARK, 42)
    table.shove(DARK, "3/4")
    table.wait(2)
    table.double(LIGHT)
    assert table.calls == [("illegal-play", DARK, "corrected")]
    assert played(table) == ["dark 4-2 8/4 6/4", "light double"]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mover_who_slid_the_dice_after_a_trial_play_does_not_pass_for_the_next_player(seed):
    table = Table(seed=seed, shared_dice=True, dice_swept=1.0).with_a_clean_record(OPENING)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "24/14")
    table.slide_dice(LIGHT)
    table.wait(1)
    table.shove(LIGHT, "14/13")
    table.snatch_dice(LIGHT)
    table.wait(2)
    assert table.calls == []
    table.throw(DARK, 21)
    assert table.calls == [("illegal-play", LIGHT, None)]
