"""What is called, and what is not, where the checkers are often miscounted."""

from dataclasses import replace

import pytest

from bgref.tracker import tuning
from bgref.tracker.evidence import read
from bgref.tracker.history import History
from bgref.tracker.spells import NEVER_STILL
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Count, Stack

CALLED = [("illegal-play", LIGHT, None)]


def poor_table(light="24x3 13x4 8x4 6x4", dark="24x3 13x4 8x4 6x4"):
    table = Table(pos(light, dark))
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 21, "13/10")
    table.watch()
    experience = table.tracker._umpire.game.experience
    experience.surely_misread = 8
    experience.misreads = {(index, 1) for index in range(tuning.POOR_CELLS)}
    return table


@pytest.mark.parametrize(
    ("misread", "nudged", "calls"), [(0, True, CALLED), (1, True, []), (1, False, CALLED)]
)
def test_while_another_reading_shifts_a_call_needs_pixels_that_belie_every_legal_play(
    misread, nudged, calls
):
    table = poor_table()
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "24/18 13/9" + " 8/8" * nudged)
    table.misread_point(DARK, 8, by=misread, chance=0.6)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == calls


def test_one_recount_is_not_enough_where_misreads_are_common():
    table = poor_table()
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "24/18 13/13 8/8")  # as 13/8 looks, if both are miscounted
    table.wait(2)
    table.end_turn(LIGHT)
    table.wait(1)
    assert table.calls == []
    assert [question.call.kind for question in table.sheet.open_questions] == ["illegal-play"]


def test_a_stack_that_has_long_been_read_short_does_not_excuse_a_die_that_is_not_played():
    table = poor_table()
    table.misread_point(LIGHT, 24, by=-1, chance=0.6)
    table.turn(LIGHT, 21, "6/4 6/5")
    table.turn(DARK, 21, "6/4 6/5")
    table.turn(LIGHT, 63, "13/10")
    table.wait(2)
    assert table.calls == CALLED


def test_a_checker_that_passed_for_the_other_colour_is_not_taken_from_a_pile():
    table = poor_table(light="24x3 13x4 8x3 6x5")
    table.misread_point(LIGHT, 5, by=-1)
    table.as_well(Table.misread_point, DARK, 20, by=1)
    table.throw(LIGHT, 52)
    table.shove(LIGHT, "13/5")  # a slip, which passes for 13/6 onto the pile
    table.shove(LIGHT, "6/4 4/6")  # since the pile has been touched
    table.end_turn(LIGHT)
    table.turn(DARK, 21, "6/4 6/5")
    table.throw(LIGHT, 43)
    table.move(LIGHT, "6/2 5/2")
    table.see_plainly()
    table.wait(2)
    table.end_turn(LIGHT)
    assert (table.record[2], table.calls) == ("light 5-2 13/6 ?", [])


def test_a_reading_that_comes_right_does_not_hold_a_call_back():
    table = poor_table()
    table.misread_point(LIGHT, 24, by=-1, chance=0.6)
    table.turn(LIGHT, 21, "6/4 6/5")
    table.turn(DARK, 21, "6/4 6/5")
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "24/18")
    table.see_plainly()
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == CALLED


def one_turned_dark(stack):
    light, dark = (Count((0.0,) * n + (1.0,)) for n in (stack.light.value - 1, 1))
    return Stack(light, dark, stack.look)


@pytest.mark.parametrize(("dice", "play"), [(64, "24/20* 13/7"), (44, "24/20* 24/20 13/9 13/9")])
def test_a_hit_with_both_colours_mistaken_is_no_foul(dice, play, monkeypatch):
    monkeypatch.setattr(tuning, "WINDOW", 10.0)  # so that the true account is just too dear to keep

    def lens(seen):
        stacks, bar = [*seen.top, *seen.bottom], seen.bar
        stacks[place] = stacks[place] and one_turned_dark(stacks[place])
        bar = bar and Stack(bar.dark, bar.light, bar.look)
        return replace(seen, top=tuple(stacks[:12]), bottom=tuple(stacks[12:]), bar=bar)

    table = poor_table(dark="24x3 13x4 8x4 6x3 5")
    place = table.stage.place_of(LIGHT, 20)
    table.throw(LIGHT, dice)
    table.move(LIGHT, play)
    table.see_through(lens)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


def test_two_miscounts_at_a_new_table_make_no_far_fetched_foul():
    table = Table().opening(LIGHT, 53, "8/3 6/3")
    table.throw(DARK, 54)
    table.move(DARK, "24/20 13/8")
    table.misread_point(DARK, 24, by=-1)
    table.as_well(Table.misread_point, DARK, 8, by=1)
    table.wait(2)
    table.end_turn(DARK)
    assert table.calls == []


def test_a_second_look_at_two_miscounts_does_not_bear_them_out():
    table = poor_table()
    table.throw(LIGHT, 21)
    table.move(LIGHT, "24/22 24/23")
    table.misread_point(LIGHT, 22, by=1)
    table.as_well(Table.misread_point, LIGHT, 23, by=-1)
    table.wait(2)
    table.slide_dice(LIGHT)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize("arrival", [0, -1], ids=["seen", "missed"])
def test_a_legal_play_is_not_called_though_its_early_half_passed_for_misreads(arrival):
    table = poor_table()
    before = table.stage.position
    table.misread_point(LIGHT, 18, by=arrival)
    table.shove(LIGHT, "24/18")
    table.wait(1)
    table.watch()
    turns = table.tracker._umpire.game.turns
    seen = read(table.tracker._umpire.watch.board.believed, turns.history.seating)
    turns._restart(History.starting(turns.history.seating, before, LIGHT, seen))
    table.turn(LIGHT, 61, "6/5")
    assert table.calls == []


@pytest.mark.parametrize("mover", [LIGHT, DARK])
def test_a_die_is_not_unplayed_for_a_made_point_that_the_record_has_as_a_blot(mover):
    def sides(holder):
        return pos(*("24 6 3x4 2x4", holder)[:: 1 if mover is LIGHT else -1])

    def lens(seen):
        stacks = [*seen.top, *seen.bottom]
        one = Count((0.0, 1.0))
        stacks[place] = stacks[place] and Stack(one, one, stacks[place].look)
        return replace(seen, top=tuple(stacks[:12]), bottom=tuple(stacks[12:]))

    table = Table(sides("13x4 6x4 5x2"))
    place = table.stage.place_of(mover.opponent, 5)
    table.see_through(lens)
    table.wait(2)
    table.watch()
    turns = table.tracker._umpire.game.turns
    seen = read(table.tracker._umpire.watch.board.believed, turns.history.seating)
    turns._restart(History.starting(turns.history.seating, sides("13x5 6x4 5"), mover, seen))
    table.turn(mover, 54, "6/1")
    assert table.calls == []


@pytest.mark.parametrize("shaking", [False, True])
def test_the_players_are_told_when_the_picture_never_holds_still(shaking):
    table = Table().opening()
    table.see_through(lambda seen: replace(seen, moving=seen.moving or shaking))
    table.wait(30)
    assert table.live.advice == (NEVER_STILL,) * shaking


@pytest.mark.parametrize("recounted", [True, False])
def test_a_wrong_distance_between_touched_stacks_is_called_once_their_ends_are_borne_out(recounted):
    table = poor_table()
    if not recounted:
        table.recount_nothing()
    table.throw(LIGHT, 64)
    table.shove(LIGHT, "13/7 24/20")
    table.wait(1)
    table.shove(LIGHT, "7/13 20/24 8/2 6/3")
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == CALLED * recounted


def test_pixels_prove_no_far_fetched_foul_since_the_record_is_likelier_to_be_wrong():
    table = poor_table()
    table.throw(LIGHT, 42)
    table.shove(LIGHT, "24/20 8/13")
    table.misread_point(DARK, 8, by=1, chance=0.6)
    table.wait(2)
    table.end_turn(LIGHT)
    table.turn(DARK, 21, "6/4 6/5")
    assert table.calls == []
