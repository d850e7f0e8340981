"""Illegal plays, rolls and set-ups: when they are called, and how a call ends."""

from dataclasses import replace
from itertools import cycle
from random import Random

import pytest

from bgref.errors import SheetError
from bgref.sheet import commands as cmd
from bgref.tracker import Tracker, TrackerSettings, tuning
from bgref.tracker.oddness import is_a_usual_slip, oddness
from engine.position import OPENING, Roll
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Count, Hand

OPEN = [("illegal-play", LIGHT, None)]
BLOT = pos(dark="24 20 13x5 8x3 6x5")
ON_THE_BAR = pos("bar 24 13x5 8x3 6x5")
NEARLY_HOME = pos("13 6x4 5x3 4x3 3x2 2x2", "6x5 5x5 4x5")
WRONG_SET_UP = pos(dark="24x2 13x4 8x4 6x5")

USUAL_FAULTS = {
    "a wrong distance": (OPENING, 64, "13/7 13/8", "6-4 was rolled"),
    "three moves on doubles": (OPENING, 33, "13/10 13/10 8/5", "only three"),
    "five moves on doubles": (OPENING, 33, "13/10 13/10 8/5 8/5 6/3", "five were made"),
    "a die unplayed": (OPENING, 64, "13/7", "the 4 was not"),
    "a hit checker not lifted": (BLOT, 31, "8/5 6/5", "not put on the bar"),
    "one's own checker on the bar": (BLOT, 32, "8/bar 13/11", "bar"),
    "a blocked point": (OPENING, 52, "24/19 13/11", "held by the opponent"),
    "moving before entering": (ON_THE_BAR, 43, "13/9 13/10", "must enter"),
    "bearing off too early": (NEARLY_HOME, 42, "13/9 2/off", "borne off while"),
}


def wrong_distance(**options):
    table = Table(OPENING, **options)
    table.turn(LIGHT, 64, "13/7 13/8")
    return table


@pytest.mark.parametrize("shared_dice", [False, True])
@pytest.mark.parametrize("fault", USUAL_FAULTS)
def test_a_usual_fault_is_called_with_its_reason_within_half_a_second(fault, shared_dice):
    position, dice, play, reason = USUAL_FAULTS[fault]
    table = Table(position, shared_dice=shared_dice)
    table.throw(LIGHT, dice)
    table.shove(LIGHT, play)
    table.wait(1)
    assert table.calls == []
    ended = table.end_turn(LIGHT)
    assert (table.calls, table.record) == (OPEN, [])
    assert reason in table.sheet.open_call.reason
    assert table.sheet.calls[0].time - ended <= 0.5


@pytest.mark.parametrize("seed", range(6))
def test_a_slow_camera_does_not_wait_for_a_hand_once_no_arm_crosses_the_stacks(seed):
    table = Table(OPENING, fps=5, seed=seed)
    table.throw(LIGHT, 64)
    table.shove(LIGHT, "13/7 13/8")
    table.wait(1)
    ended = table.end_turn(LIGHT)
    assert table.sheet.calls[0].time - ended <= 0.5


@pytest.mark.parametrize("seed", range(3))
def test_a_call_does_not_wait_for_an_arm_over_stacks_that_have_no_part_in_it(seed):
    table = Table(seed=seed).with_a_clean_record(OPENING)
    table.throw(LIGHT, 21)
    table.stage.reach(DARK, table.stage.spot_of(DARK, 11))
    table.shove(LIGHT, "6/5 8/5")
    table.snatch_dice(LIGHT)
    ended = table.stage.now
    table.wait(2)
    assert table.sheet.calls[0].time - ended <= 0.5


@pytest.mark.parametrize(
    ("start", "dice", "first", "last", "arm"),
    [
        (pos("11 9 6x2 4x3 3x3 2x5", "6x5 5x5 4x5"), 51, (9, 4), "11/10", 0),
        (OPENING, 65, (24, 18), "18/13", 5),  # the point that it leaves is beside the arm
    ],
)
def test_the_hand_may_go_back_from_the_dice_to_the_last_checker(start, dice, first, last, arm):
    table = Table(fps=30).with_a_clean_record(start)
    table.watch()
    table.stage.random = Random(arm)
    table.throw(LIGHT, dice)
    table.stage.rest_arm(DARK)
    table.stage.carry(LIGHT, LIGHT, *first)
    table.stage.pick_up(LIGHT, [die.throw for die in table.stage.script.dice.latest])
    table.shove(LIGHT, last)
    table.wait(1)
    table.stage.withdraw(DARK)
    table.wait(2)
    assert (table.calls, table.sheet.position) == ([], table.stage.position)


@pytest.mark.parametrize("recounted", [True, False])
def test_one_checker_too_many_needs_a_recount_even_at_a_table_that_has_proved_good(recounted):
    table = Table().with_a_clean_record(pos("6x4 5x3 4x3", "6x5 5x5 4x5"))
    (table if recounted else table.recount_nothing()).turn(LIGHT, 65, "6/1")
    assert table.calls == OPEN * recounted


@pytest.mark.parametrize("dice_put_back", [False, True])
def test_a_call_clears_when_the_play_is_made_again_with_the_same_roll(dice_put_back):
    table = wrong_distance()
    table.wait(2)
    if dice_put_back:
        table.put_dice_back(LIGHT, 64)
    table.arrange(LIGHT, OPENING)
    table.wait(2)
    assert table.calls == OPEN
    table.move(LIGHT, "24/14")
    if dice_put_back:
        table.end_turn(LIGHT)
    table.wait(1)
    table.turn(DARK, 31, "8/5 6/5")
    assert table.calls == [("illegal-play", LIGHT, "corrected")]
    assert table.record == ["light 6-4 24/14", "dark 3-1 8/5 6/5"]


def test_a_call_shows_after_the_opponents_roll_until_a_checker_moves_and_then_the_play_stands():
    table = wrong_distance(shared_dice=True, no_waiting=1.0)
    table.throw(DARK, 31)
    assert table.calls == OPEN
    table.move(DARK, "8/5 6/5")
    assert table.calls == [("illegal-play", LIGHT, "stood")]
    table.end_turn(DARK)
    assert [line.rstrip("?") for line in table.record] == [
        "light 6-4 13/8 13/7 !",
        "dark 3-1 8/5 6/5",
    ]


def test_a_foul_is_called_though_the_one_before_it_stood():
    table = wrong_distance()
    table.turn(DARK, 31, "8/5 6/5")
    table.turn(LIGHT, 21, "13/9")
    assert table.calls == [("illegal-play", LIGHT, "stood"), *OPEN]


def test_both_colours_on_one_point_cannot_stand_so_the_position_is_asked_for():
    table = Table(BLOT)
    table.throw(LIGHT, 31)
    table.shove(LIGHT, "8/5 6/5")
    table.end_turn(LIGHT)
    with pytest.raises(SheetError, match="Both colours"):
        table.ask(cmd.LetItStand())
    table.throw(DARK, 21)
    table.shove(DARK, "13/10")
    table.end_turn(DARK)
    assert "Both colours" in table.sheet.open_questions[0].text


def test_the_opponent_may_let_it_stand():
    table = wrong_distance()
    table.ask(cmd.LetItStand(DARK))
    table.turn(DARK, 31, "8/5 6/5")
    assert table.calls == [("illegal-play", LIGHT, "stood")]
    assert table.sheet.position == table.stage.position


def test_a_dismissed_call_leaves_the_nearest_legal_reading_for_review():
    table = wrong_distance()
    table.ask(cmd.DismissCall())
    assert table.calls == [("illegal-play", LIGHT, "withdrawn")]
    assert table.record == ["light 6-5 13/8 13/7 ?"]


def test_a_die_that_misled_the_referee_once_does_not_do_so_again():
    table = Table(OPENING)
    table.misread_die(5, 4, 0.9999)
    table.turn(LIGHT, 65, "24/13")
    table.ask(cmd.DismissCall())
    table.turn(DARK, 52, "13/8 13/11")
    table.turn(LIGHT, 31, "8/5 6/5")
    assert table.calls == [("illegal-play", LIGHT, "withdrawn")]
    assert table.record[1].startswith("dark 5-2 13/11 13/8")


def test_the_button_ends_a_turn_while_the_dice_lie():
    table = Table(OPENING)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7")
    table.ask(cmd.EndTurn(LIGHT))
    assert table.calls == OPEN


def test_a_call_outlives_a_restart():
    table = wrong_distance()
    assert table.calls == OPEN
    table.tracker = Tracker()
    table.wait(2)
    table.shove(LIGHT, "8/9")
    table.wait(1)
    assert table.calls == [("illegal-play", LIGHT, "corrected")]
    assert table.record == ["light 6-4 13/9 13/7"]


@pytest.mark.parametrize("beginner", [False, True])
def test_only_beginners_are_shown_that_a_play_is_not_legal_yet(beginner):
    table = Table(OPENING, settings=TrackerSettings(beginner=beginner))
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7")
    assert (table.live.not_legal_yet, table.calls) == (beginner, [])
    table.move(LIGHT, "13/9")
    assert not table.live.not_legal_yet


@pytest.mark.parametrize("strict", [False, True])
def test_playing_a_cocked_roll_is_noted_and_called_only_under_strict_rules(strict):
    table = Table(OPENING, settings=TrackerSettings(strict_rolls=strict))
    table.throw(LIGHT, 31, cocked=True)
    table.move(LIGHT, "8/5 6/5")
    table.end_turn(LIGHT)
    assert table.record == ["light 3-1 8/5 6/5"]
    assert "cocked" in table.sheet.last_row.turn.note
    assert [kind for kind, _, _ in table.calls] == ["invalid-roll"] * strict


@pytest.mark.parametrize("strict", [False, True])
def test_the_left_half_is_wrong_only_under_strict_rules(strict):
    table = Table(OPENING, settings=TrackerSettings(strict_rolls=strict))
    table.turn(LIGHT, 31, "8/5 6/5")
    assert table.calls == []
    table = Table(OPENING, settings=TrackerSettings(strict_rolls=strict), either_half=1.0)
    table.turn(LIGHT, 31, "8/5 6/5")
    assert [kind for kind, _, _ in table.calls] == ["invalid-roll"] * strict


def wrong_set_up():
    table = Table(WRONG_SET_UP, told=False)
    assert table.calls == []
    table.throw_one_each(LIGHT, 31)
    assert table.calls == [("wrong-setup", DARK, None)]
    return table


def test_a_wrong_set_up_is_named_at_the_opening_roll():
    assert "the 13 point has four checkers" in wrong_set_up().sheet.open_call.reason


@pytest.mark.parametrize("pause", [True, False])
def test_putting_a_set_up_right_is_no_move(pause):
    table = wrong_set_up()
    table.stage.carry(DARK, DARK, 8, 13)
    if pause:
        table.stage.withdraw(DARK)
        table.wait(1)
    table.stage.carry(LIGHT, LIGHT, 8, 5)
    table.stage.withdraw(DARK)
    table.move(LIGHT, "6/5")
    table.end_turn(LIGHT)
    assert table.calls == [("wrong-setup", DARK, "corrected")]
    assert table.record == ["light 3-1 8/5 6/5"]


def test_a_game_goes_on_from_a_wrong_set_up_that_stands():
    table = wrong_set_up()
    table.move(LIGHT, "8/5 6/5")
    table.end_turn(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.calls == [("wrong-setup", DARK, "stood")]
    assert table.sheet.position == table.stage.position


@pytest.mark.parametrize(
    ("dark", "is_called"), [("24 13x5 8x3 6x6", False), ("24x2 13x4 8x3 6x6", True)]
)
def test_one_checker_far_astray_is_no_wrong_set_up_at_a_table_with_no_record(dark, is_called):
    table = Table(pos(dark=dark), told=False)
    table.throw_one_each(LIGHT, 31)
    assert table.calls == [("wrong-setup", DARK, None)] * is_called


def test_a_last_move_made_on_the_way_to_the_dice_is_no_unplayed_die():
    table = Table(pos("13 10x2 6x2 4x3 2x4", "6x5 5x5 4x5"), fps=30)
    table.throw(LIGHT, 32)
    table.move(LIGHT, "13/10")
    table.wait(2)
    table.misread_point(LIGHT, 4, hidden=True)
    source_hidden = table.lens
    table.misread_point(LIGHT, 2, hidden=True)
    target_hidden = table.lens
    table.lens = lambda seen: target_hidden(source_hidden(seen))
    table.stage.lay_out(pos("10x3 6x2 4x2 2x5", "6x5 5x5 4x5"))
    table.snatch_dice(LIGHT)
    table.see_plainly()
    table.wait(1)
    assert (table.record, table.calls) == (["light 3-2 13/10 4/2"], [])


def test_two_stacks_that_were_misread_at_the_set_up_make_no_foul_of_the_opening_play():
    table = Table()
    table.misread_point(LIGHT, 6, -1)
    one_short = table.lens

    def lens(seen):
        bar = seen.bar and replace(seen.bar, light=Count((0.002, 0.998)))
        return replace(one_short(seen), bar=bar)

    table.lens = lens
    table.opening(DARK, 32, "8/3")
    assert [kind for kind, _, _ in table.calls if kind == "illegal-play"] == []
    assert table.tracker.live.on_roll is LIGHT


def test_hitting_a_checker_that_the_opponent_moved_after_the_roll_is_not_called():
    table = Table().opening(DARK, 63, "13/4")
    table.throw(LIGHT, 41)
    table.shove(DARK, "4/5")
    table.wait(1)
    table.move(LIGHT, "24/20 24/23")
    table.end_turn(LIGHT)
    table.wait(2)
    assert table.calls == []


def test_no_call_rests_on_a_position_that_an_unsure_foul_has_just_left():
    table = Table().opening()
    table.turn(DARK, 21, "24/15 13/3")
    table.turn(LIGHT, 64, "8/2 6/3")
    table.wait(2)
    assert (table.calls, table.record[1].endswith("!?")) == ([], True)


def test_a_play_before_entering_is_called_on_a_player_who_is_closed_out():
    table = Table().with_a_clean_record(pos("bar 13x5 8x4 6x5", "13x3 6x2 5x2 4x2 3x2 2x2 1x2"))
    table.turn(LIGHT, 54, "13/4")
    assert table.calls == OPEN


def test_a_fifth_checker_borne_off_from_a_low_point_is_a_usual_slip():
    before, after = pos("4 3x4 2x4", "6x5"), pos("2x4", "6x5")
    assert oddness(before, after, LIGHT, Roll(6, 6)) == 0


def test_a_high_die_that_is_left_unplayed_in_the_bear_off_is_a_usual_slip():
    before, after = pos("4 3x3 2x6 1x5", "6x5"), pos("3x3 2x6 1x5", "6x5")
    assert is_a_usual_slip(before, after, LIGHT, Roll(6, 4))
    assert not is_a_usual_slip(before, before, LIGHT, Roll(6, 4))


def test_a_move_by_one_in_place_of_a_high_die_in_the_bear_off_may_be_a_misread_die():
    before, after = pos("5x2 4x3 3x3 2x3", "6x5"), pos("5 4x4 3x2 2x3", "6x5")
    assert not is_a_usual_slip(before, after, LIGHT, Roll(6, 3))


def test_one_short_move_in_place_of_three_is_no_usual_slip():
    before = pos("13 6x2 4 3x3 2x2 1x6", "6x5")
    miscounted, far_short = (pos(f"6x2 3x3 1x6 {end}", "6x5") for end in ("2x3", "10 2x2"))
    assert oddness(before, miscounted, LIGHT, Roll(4, 4)) == 0
    assert oddness(before, far_short, LIGHT, Roll(4, 4)) == tuning.FOUL_FAR


def test_one_checker_that_goes_several_moves_too_far_is_no_usual_slip():
    fifth, seventh = (pos(f"24 {end} 13x3 8 7x2 6x5 2x2", "6x5") for end in ("18", "6"))
    before = pos("24x2 13x5 8x3 6x5", "6x5")
    assert oddness(before, fifth, LIGHT, Roll(6, 6)) == 0
    assert oddness(before, seventh, LIGHT, Roll(6, 6)) == tuning.FOUL_FAR


def test_the_wrong_checker_of_a_hit_may_be_lifted_during_the_bear_off_too():
    before = pos("6x2 5x2 4x3 3x3 2x3", "24 6x5")
    after = pos("bar 6x2 5x2 4x2 3x2 2x3", "24 6x5")
    assert oddness(before, after, LIGHT, Roll(4, 2)) == 0
    assert oddness(before, after, LIGHT, Roll(6, 6)) >= tuning.CALL_ODDNESS  # it can hit nothing


@pytest.mark.parametrize(("dice", "play"), [(31, "8/5 8/5 6/5 6/5"), (64, "13/7 13/7 13/9 13/9")])
def test_a_roll_that_is_played_twice_over_is_called(dice, play):
    table = Table().with_a_clean_record(pos("24x2 13x5 8x3 6x5", "24x2 13x5 8x3 6x5"))
    table.turn(LIGHT, dice, play)
    assert table.calls == OPEN


@pytest.mark.parametrize("bumped", [False, True])
def test_an_unusual_slip_is_only_asked_about_just_after_a_bump(bumped):
    table = Table().with_a_clean_record(pos("24x2 13x5 8x3 6x5", "24x2 13x5 8x3 6x5"))
    table.change_stacks(lambda stack: replace(stack, look=stack.look + 10**6 * bumped))
    table.turn(LIGHT, 31, "8/5 6/5 8/11")
    table.wait(2)
    assert (table.calls, len(table.sheet.open_questions)) == (([], 1) if bumped else (OPEN, 0))


@pytest.mark.parametrize(("lying", "calls"), [("24x2", OPEN), ("24", [])])
def test_no_point_is_called_blocked_on_which_only_a_blot_showed(lying, calls):
    table = Table(pos("13x5 8x3 7x2 6x5", "24x2 13x5 8x3 6x5"))
    table.stage.lay_out(pos("13x5 8x3 7x2 6x5", f"{lying} 13x5 8x3 6x5"))
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 21, "13/10")
    table.throw(LIGHT, 61)
    table.move(LIGHT, "8/7")
    if calls:
        table.shove(LIGHT, "7/1")
    else:
        table.move(LIGHT, "7/1*")
    table.end_turn(LIGHT)
    assert table.calls == calls


def test_a_call_does_not_wait_for_the_opponents_dice_to_stop():
    table = Table().with_a_clean_record(pos("13 6 5x4 4x4 3x4", "6x5 5x5 4x5"))
    table.throw(LIGHT, 65)
    table.see_through(lambda seen: replace(seen, moving=True))
    table.move(LIGHT, "6/off 5/off")
    table.end_turn(LIGHT)
    assert table.calls == OPEN


def test_a_checker_that_seems_gone_while_a_blot_is_hit_is_no_usual_slip():
    before = pos("24 6x4 4x5 2x5", "24 6x14")
    gone, hit = (pos("24 6x3 4x5 2x5", dark) for dark in ("24 6x14", "bar 6x14"))
    slip = oddness(before, gone, LIGHT, Roll(4, 1))
    assert oddness(before, hit, LIGHT, Roll(4, 1)) > slip


def test_a_checker_that_goes_to_the_bar_from_an_untouched_made_point_is_marked_and_not_called():
    table = Table().opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.shove(DARK, "13/bar", colour=LIGHT)
    table.end_turn(DARK)
    table.wait(3)
    table.turn(LIGHT, 21, "bar/23 24/23")
    assert table.calls == []
    assert table.record[1].endswith("?")


def test_a_foul_that_empties_a_point_is_called_while_the_opponents_hand_shakes_the_dice():
    table = Table().with_a_clean_record(pos("13 6 5x4 4x3 3x3 2x3", "6x5 5x5 4x5"))
    table.throw(LIGHT, 61)
    table.stage.carry(LIGHT, LIGHT, 13, 12)
    table.stage.carry(LIGHT, LIGHT, 6, 0)
    shaking = Hand(0.5, float(table.stage.row_of(DARK) == "bottom"), table.stage.row_of(DARK))
    table.see_through(lambda seen: replace(seen, moving=True, hands=(*seen.hands, shaking)))
    table.snatch_dice(LIGHT)
    assert table.calls == OPEN


@pytest.mark.parametrize(("dice", "is_called"), [(41, True), (61, False)])
def test_a_second_foul_with_one_checker_is_called_unless_a_misread_explains_both(dice, is_called):
    table = Table().opening()
    table.turn(DARK, 21, "13/9")
    table.turn(LIGHT, 42, "8/4 6/4")
    table.turn(DARK, dice, "9/3")  # from the 10 point, that would be a 6-1
    first, *later = table.calls
    assert first == ("illegal-play", DARK, "stood")
    assert later == [("illegal-play", DARK, None)] * is_called


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("offender", [False, True])
@pytest.mark.parametrize("fidget", [0.0, 0.06])
def test_a_hand_that_lies_on_the_frame_holds_up_no_call(shared, offender, fidget):
    table = Table(shared_dice=shared).opening()
    table.turn(DARK, 42, "8/4 6/4")
    side, shifts = table.stage.row_of(LIGHT if offender else DARK), cycle((0, fidget, -fidget))

    def with_the_hand(seen):
        hand = Hand(0.8 + next(shifts), -0.02 if side == "top" else 1.02, side)
        return replace(seen, hands=(*seen.hands, hand))

    table.see_through(with_the_hand)
    ended = table.turn(LIGHT, 64, "13/7 13/8")
    table.wait(1)
    assert [row.time - ended < 0.5 for row in table.sheet.calls] == [True]


@pytest.mark.parametrize("replay_pressed", [False, True])
def test_a_called_play_that_is_made_again_with_a_new_roll_is_marked(replay_pressed):
    table = Table().opening()
    table.turn(DARK, 61, "13/7 8/6")
    if replay_pressed:
        table.ask(cmd.Replay(LIGHT))
    table.shove(DARK, "6/8 7/13")
    table.wait(2)
    table.turn(DARK, 54, "13/8 13/9")
    table.turn(LIGHT, 53, "8/3 6/3")
    assert table.record[1:] == ["dark 5-4 13/9 13/8 ?", "light 5-3 8/3 6/3"]


def test_a_hand_on_the_side_rail_holds_up_no_call():
    table = Table().opening(DARK)
    table.see_through(lambda seen: replace(seen, hands=(*seen.hands, Hand(0.0, 0.5, None))))
    ended = table.turn(LIGHT, 21, "6/4 6/4")
    assert [row.time - ended < 0.5 for row in table.sheet.calls] == [True]
