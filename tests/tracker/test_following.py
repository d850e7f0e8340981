"""Legal play, with the habits that people have."""

from dataclasses import replace
from pathlib import Path

import pytest

from bgref.record_files import load_record
from bgref.sheet.events import Seating
from engine.match import Rules
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from training.table.acting import Actors
from training.table.camera import Camera
from training.table.habits import Habits
from training.table.noise import Noise
from training.table.scoring import referee, tally

OPENED = "light 3-1 8/5 6/5"
FIVE_POINTS = "6x3 5x3 4x3 3x3 2x3"
CLOSED_BOARD = "13x3 6x2 5x2 4x2 3x2 2x2 1x2"


def test_colours_seats_and_direction_are_learnt_from_the_opening_position():
    seatings = set()
    for seed in range(20):
        table = Table(seed=seed).opening(DARK, 62, "24/18 13/11")
        script = table.stage.script
        assert table.record == ["dark 6-2 24/18 13/11"]
        assert table.sheet.seating == Seating(
            script.light_row, "low" if script.home_is_low else "high"
        )
        seatings.add(table.sheet.seating)
    assert len(seatings) == 4


@pytest.mark.parametrize(("automatic_doubles", "cube"), [(0, 1), (1, 2)])
def test_an_opening_tie_is_thrown_again(automatic_doubles, cube):
    table = Table(rules=Rules(automatic_doubles=automatic_doubles))
    table.throw_one_each(LIGHT, 44)
    table.snatch_dice(LIGHT)
    table.wait(1)
    table.opening()
    assert (table.record, table.sheet.game.cube.value) == ([OPENED], cube)


@pytest.mark.parametrize("shared_dice", [False, True])
@pytest.mark.parametrize("no_waiting", [0.0, 1.0])
@pytest.mark.parametrize("fps", [5, 60])
def test_own_and_shared_dice_are_told_apart(shared_dice, no_waiting, fps):
    table = Table(shared_dice=shared_dice, no_waiting=no_waiting, fps=fps).opening()
    table.turn(DARK, 64, "24/18 13/9")
    table.turn(LIGHT, 61, "13/7 8/7")
    assert table.record == [OPENED, "dark 6-4 24/18 13/9", "light 6-1 13/7* 8/7"]
    assert table.live.shared_dice is shared_dice


@pytest.mark.parametrize("trial", ["24/14", "13/4"], ids=["legal", "illegal"])
def test_a_trial_play_is_neither_entered_nor_called(trial):
    table = Table().opening()
    before = table.stage.position
    table.throw(DARK, 64)
    table.move(DARK, trial)
    table.wait(20)
    assert (table.record, table.calls) == ([OPENED], [])
    table.arrange(DARK, before)
    table.move(DARK, "8/2 6/2")
    table.end_turn(DARK)
    assert (table.record, table.calls) == ([OPENED, "dark 6-4 8/2 6/2"], [])


@pytest.mark.parametrize("seconds", [3, 30])
def test_a_resting_arm_ends_no_turn(seconds):
    table = Table().opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.stage.reach(DARK, table.stage.script.dice.latest[0][:2])
    table.wait(seconds)
    table.move(DARK, "6/2")
    table.end_turn(DARK)
    assert (table.record, table.calls) == ([OPENED, "dark 6-4 8/2 6/2"], [])


def test_checkers_may_be_straightened_on_either_turn():
    table = Table().opening()
    table.stage.straighten(LIGHT)
    table.throw(DARK, 64)
    table.stage.straighten(LIGHT)
    table.move(DARK, "8/2 6/2")
    table.end_turn(DARK)
    assert table.record == [OPENED, "dark 6-4 8/2 6/2"]


def test_equal_rolls_in_a_row_are_two_turns():
    table = Table(shared_dice=True, no_waiting=1.0).opening()
    table.turn(DARK, 31, "8/5 6/5")
    table.turn(LIGHT, 31, "13/9")
    assert table.record == [OPENED, "dark 3-1 8/5 6/5", "light 3-1 13/9"]


def test_a_dance_is_a_turn_even_when_both_players_dance_with_one_roll():
    table = Table(pos("bar 6x5 5x3 4x3 3x3", "bar 6x5 5x3 4x3 3x3"))
    table.turn(LIGHT, 65)
    table.turn(DARK, 65)
    table.turn(LIGHT, 61, "bar/24 24/18")
    assert table.record == ["light 6-5", "dark 6-5", "light 6-1 bar/18"]


@pytest.mark.parametrize("rolls_anyway", [False, True])
def test_against_a_closed_board_a_player_need_not_roll(rolls_anyway):
    table = Table(pos(CLOSED_BOARD, "bar 6x5 5x5 4x4"))
    table.turn(LIGHT, 21, "13/10")
    if rolls_anyway:
        table.turn(DARK, 65)
    table.turn(LIGHT, 43, "13/6")
    passed = "dark 6-5" if rolls_anyway else "dark"
    assert table.record == ["light 2-1 13/10", passed, "light 4-3 13/6"]


@pytest.mark.parametrize("hand_seen", [True, False])
def test_a_roll_against_a_closed_board_is_marked_unless_its_thrower_was_seen(hand_seen):
    table = Table(pos(CLOSED_BOARD, "bar 6x5 5x5 4x4"))
    table.turn(LIGHT, 21, "13/10")
    table.wait(2)
    table.see_through(lambda seen: seen if hand_seen else replace(seen, hands=()))
    table.throw(DARK, 65)
    table.see_plainly()
    table.end_turn(DARK)
    table.turn(LIGHT, 43, "13/6")
    assert table.record[1] == "dark 6-5" + " ?" * (not hand_seen)


@pytest.mark.parametrize("cocked", [True, False], ids=["seen cocked", "not seen to be"])
def test_a_roll_that_is_snatched_up_and_thrown_again_is_no_turn(cocked):
    table = Table().opening()
    table.throw(DARK, 55, cocked, looking=0.5)
    table.snatch_dice(DARK)
    table.turn(DARK, 64, "8/2 6/2")
    assert (table.record, table.calls) == ([OPENED, "dark 6-4 8/2 6/2"], [])


def test_a_premature_roll_stands_and_is_played_next():
    table = Table().opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.throw(LIGHT, 61)
    table.move(DARK, "6/2")
    table.end_turn(DARK)
    table.move(LIGHT, "13/7 8/7")
    table.end_turn(LIGHT)
    assert table.record == [OPENED, "dark 6-4 8/2 6/2", "light 6-1 13/7 8/7"]


def test_a_sixth_checker_hidden_on_top_of_another_is_counted():
    table = Table(piles_checkers=1.0).opening(LIGHT, 52, "13/6")
    table.turn(DARK, 43, "13/6")
    table.turn(LIGHT, 31, "8/5 6/5")
    assert table.record == ["light 5-2 13/6", "dark 4-3 13/6", OPENED]
    assert table.sheet.position == table.stage.position


def test_checkers_piled_on_the_bar_are_counted():
    table = Table(pos("13x5 8x5 6x5", "21 20 13x5 8x3 6x5"), piles_checkers=1.0)
    table.turn(LIGHT, 43, "8/4 8/5")
    table.turn(DARK, 66)
    assert table.record == ["light 4-3 8/5* 8/4*", "dark 6-6"]


def test_a_fast_bear_off_is_followed():
    table = Table(pos(FIVE_POINTS, FIVE_POINTS), pace=0.6, no_waiting=1.0)
    plays = {65: "6/off 5/off", 43: "4/off 3/off", 62: "6/off 2/off", 54: "5/off 4/off"}
    wanted = []
    for player, (dice, play) in zip([LIGHT, DARK] * 2, plays.items(), strict=True):
        table.throw(player, dice, looking=0)
        table.move(player, play)
        table.end_turn(player)
        wanted.append(f"{player} {dice // 10}-{dice % 10} {play}")
    assert table.record == wanted


def test_a_recorded_game_can_be_acted_out_at_the_table_illegal_play_and_all():
    record = load_record(Path(__file__).parents[2] / "docs/examples/club-night.mat")
    players = Actors(1, Habits(shared_dice=True, trial_play=0.2), record.rules)
    players.act_out(record.games[0].actions)
    players.reset()
    script = players.finish()
    sheet = referee(Camera(script, Noise(), 1), script.truth)
    assert tally(sheet, script.truth)[0]["right"] == 6
    assert [(row.call.reason, row.outcome) for row in sheet.calls] == [
        ("6-4 was rolled, but 13/8 is a 5.", "stood")
    ]
