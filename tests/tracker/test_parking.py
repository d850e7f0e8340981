"""Checkers that are out of play, and lie somewhere else than in their place."""

from dataclasses import replace

import pytest

from bgref.tracker.cells import NO_RECORD, Cell, count_costs, counted
from bgref.tracker.evidence import read
from bgref.tracker.history import History
from bgref.tracker.seats import SEATINGS, places_of
from bgref.tracker.spells import Spell
from bgref.tracker.throws import Throw
from engine.position import BAR, Roll
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Count, Stack

HOME = "6x5 5x5 4x5"


def turn(table, player, dice, moves):
    table.throw(player, dice)
    table.shove(player, moves)
    table.end_turn(player)


@pytest.mark.parametrize("spot", [7, 8, 13, 18, BAR])
def test_borne_off_checkers_may_lie_on_the_surface_or_the_bar(spot):
    table = Table(pos(HOME, HOME))
    turn(table, LIGHT, 65, f"6/{spot} 5/{spot}")
    turn(table, DARK, 64, "6/10 4/11")
    turn(table, LIGHT, 41, f"4/{spot} 6/5")
    assert table.record == ["light 6-5 6/off 5/off", "dark 6-4 6/off 4/off", "light 4-1 6/5 4/off"]
    assert (table.calls, table.live.advice) == ([], ())


def test_they_may_lie_there_while_the_opponent_still_has_an_anchor():
    table = Table(pos(HOME, "24x2 6x5 5x4 4x4"))
    turn(table, LIGHT, 64, "6/9 4/9")
    assert (table.record, table.calls) == (["light 6-4 6/off 4/off"], [])


@pytest.mark.parametrize("spot", [8, 10, 11])
def test_the_first_may_be_put_where_the_last_checker_has_just_passed(spot):
    table = Table().with_a_clean_record(pos("10 6x5 5x5 4x4", HOME))
    turn(table, LIGHT, 54, f"10/5 4/{spot}")
    table.turn(DARK, 21, "6/3")
    assert (table.record[-2].rstrip(" ?"), table.calls) == ("light 5-4 10/5 4/off", [])


def test_a_game_is_won_with_the_winners_checkers_lying_on_the_surface():
    table = Table(pos("2x2 1x2", "6x5 5x5"))
    turn(table, LIGHT, 65, "2/9 2/9")
    table.turn(DARK, 21, "6/3")
    table.throw(LIGHT, 43)
    table.shove(LIGHT, "1/9 1/9")
    assert (table.results, table.calls) == ([(LIGHT, 1)], [])


def test_a_position_that_is_given_is_found_among_parked_checkers():
    table = Table(pos("6x5 5x5", "6x5 5x5"))
    table.stage.lay_out(pos("9x5 6x5 5x5", "6x5 5x5"))
    turn(table, LIGHT, 65, "6/10 5/10")
    assert table.record == ["light 6-5 6/off 5/off"]


def test_a_foul_is_called_beside_parked_checkers():
    table = Table().with_a_clean_record(pos("6x4 5x4 4x4 3x3", HOME))
    turn(table, LIGHT, 65, "6/9 5/9")
    table.turn(DARK, 21, "6/3")
    turn(table, LIGHT, 42, "4/9 6/3")
    assert table.calls == [("illegal-play", LIGHT, None)]


def test_a_checker_that_is_set_up_anew_after_a_concession_is_not_one_borne_off_too_many():
    table = Table().with_a_clean_record(pos("6x4 5x4 4x4 3x3", "2 1"))
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "6/off 5/off")
    table.wait(2)
    table.shove(LIGHT, "4/13")
    table.end_turn(LIGHT)
    table.set_up()
    assert table.calls == []


def hit_and_kept_in_hand(dice, play):
    table = Table(pos("24x2 13x5 8x3 6x5", "24 18 13x5 8x3 6x5"))
    table.throw(LIGHT, dice)
    table.move(LIGHT, play)
    table.stage.take_in_hand(DARK)
    table.end_turn(LIGHT)
    return table


def test_a_checker_that_is_hit_may_stay_in_its_owners_hand_until_it_enters():
    table = hit_and_kept_in_hand(61, "13/7 8/7")
    table.turn(DARK, 42, "bar/21 13/11")
    assert (table.record, table.calls) == (["light 6-1 13/7* 8/7", "dark 4-2 bar/21 13/11"], [])


def test_a_foul_is_called_though_the_checker_that_it_hit_is_in_its_owners_hand():
    table = hit_and_kept_in_hand(64, "13/7 24/21")
    assert table.calls == [("illegal-play", LIGHT, None)]


def test_so_it_is_if_that_checker_lies_on_another_and_leaves_the_look_of_the_bar_as_it_was():
    table = Table().with_a_clean_record(pos("24x2 13x5 8x3 6x5", "bar 18 13x5 8x3 6x5"))
    table.throw(LIGHT, 64)
    bars = []
    table.see_through(lambda seen: bars.append(seen.bar) or seen)
    table.wait(2)
    table.see_through(lambda seen: replace(seen, bar=seen.bar and bars[-1]))
    table.move(LIGHT, "13/7 24/21")
    table.end_turn(LIGHT)
    assert table.calls == [("illegal-play", LIGHT, None)]


def test_a_checker_may_be_borne_off_to_the_bar_in_a_turn_that_hits():
    table = Table().with_a_clean_record(pos("6x2 4x5 3x5", "20 6x5 5x5 4x4"))
    table.throw(LIGHT, 61)
    table.move(LIGHT, "6/5*")
    table.shove(LIGHT, "6/bar")
    table.end_turn(LIGHT)
    assert (table.record[-1].rstrip(" ?"), table.calls) == ("light 6-1 6/5* 6/off", [])


def test_the_last_checkers_that_are_set_up_anew_win_no_game():
    table = Table(shared_dice=True).with_a_clean_record(pos("2x2 1x2", "2x2"))
    table.throw(LIGHT, 51)
    table.shove(LIGHT, "2/off 1/off")
    table.wait(1)
    table.shove(LIGHT, "2/24")
    table.end_turn(LIGHT)
    table.shove(LIGHT, "1/24")
    table.shove(DARK, "2/24 2/24")
    table.wait(2)
    table.set_up()
    assert (table.record[-1].rstrip(" ?"), table.calls) == ("light 5-1 2/off 1/off", [])


@pytest.mark.parametrize("seed", range(3))
def test_a_board_that_is_half_set_up_after_a_concession_adds_no_turn(seed):
    table = Table(pos("2x2 1", "2x2 1"), seed=seed)
    table.turn(LIGHT, 31, "2/off 1/off")
    table.shove(LIGHT, "2/24 off/24 off/13 off/13 off/13")
    table.shove(DARK, "2/24 2/24 1/13 off/13 off/13")
    table.wait(2)
    table.set_up()
    assert (table.record[0], table.calls) == ("light 3-1 2/off 1/off", [])
    assert not any(line.startswith("dark") and "-" in line for line in table.record)


def test_a_checker_that_enters_after_an_unnoticed_hit_is_not_borne_off_wrongly():
    table = Table().with_a_clean_record(pos("19 6x5 5x5 4x4", "8 5x2 3x4 2x4 1x4"))
    turn(table, LIGHT, 42, "19/13")
    turn(table, DARK, 65, "8/14")
    table.throw(LIGHT, 43)
    assert table.calls == []


@pytest.mark.parametrize("spot", [9, BAR])
def test_a_reply_that_is_borne_off_onto_the_board_ends_the_turn_of_forgotten_dice(spot):
    table = Table().with_a_clean_record(pos(HOME, "6x2 5x5 4x4 1"))
    table.throw(LIGHT, 64)
    table.shove(LIGHT, "6/8 4/8")
    table.throw(DARK, 61)
    table.shove(DARK, f"6/{spot} 1/{spot}")
    table.wait(2)
    table.end_turn(DARK)
    table.end_turn(LIGHT)
    forgotten, reply = table.record[-2:]
    assert (forgotten.rstrip(" ?"), reply) == ("light 6-4 6/off 4/off", "dark 6-1 6/off 1/off")
    assert table.calls == []


def test_a_blot_that_goes_to_the_bar_after_contact_has_ended_is_not_the_movers_foul():
    table = Table().with_a_clean_record(pos(HOME, "6 5x5 4x4 1"))
    table.throw(LIGHT, 64)
    table.shove(LIGHT, "6/off 4/off")
    table.shove(DARK, "6/bar 1/bar")  # with dice that were missed
    table.end_turn(LIGHT)
    assert table.calls == []


def test_a_parked_checker_that_passed_for_one_in_play_is_left_out_once_its_owner_plays_on():
    table = Table(pos("12 6x2 5x4 4x4 3x4", "23x2 6x5 5x4 4x4"))
    table.turn(LIGHT, 21, "6/5 6/4")
    table.turn(DARK, 21, "6/5 6/4")
    turn(table, LIGHT, 43, f"12/8 3/{BAR}")
    table.turn(DARK, 21, "6/5 6/4")
    turn(table, LIGHT, 43, f"8/4 3/{BAR}")
    table.turn(DARK, 21, "6/3")
    turn(table, LIGHT, 54, f"5/{BAR} 4/{BAR}")
    assert table.record[-3:] == ["light 4-3 8/4 3/off", "dark 2-1 6/3", "light 5-4 5/off 4/off"]
    assert table.sheet.game.position.off(LIGHT) == 4


def test_a_checker_that_is_hit_again_long_after_a_foul_is_not_taken_for_one_that_was_parked():
    table = Table(pos("22 16 3x3 2x5 1x5", "13x2 6x4 5x4 4x5"))
    table.turn(LIGHT, 21, "3/1 2/1")
    table.turn(DARK, 21, "5/3* 13/11")  # too far, and it stands
    table.turn(LIGHT, 21, "bar/23 3/2")
    table.turn(DARK, 21, "4/2* 3/2")
    turn(table, LIGHT, 21, "16/13")
    assert table.sheet.open_call.reason.startswith("A checker on the bar")


def test_a_play_with_a_checker_that_passed_for_parked_all_along_is_no_foul():
    table = Table().with_a_clean_record(pos("6 3x4 2x2", "6x5 5x5 4x5"))
    table.turn(LIGHT, 21, "3/2 3/1")
    table.throw(DARK, 21)
    table.move(DARK, "6/3")
    table.shove(LIGHT, "off/16")
    table.end_turn(DARK)
    table.turn(LIGHT, 63, "16/10 6/3")
    assert table.calls == []


def test_a_foul_is_called_though_the_opponent_clears_a_parked_checker_away():
    table = Table().with_a_clean_record(pos("6x4 5x4 4x4 3x3", HOME))
    turn(table, LIGHT, 65, "6/9 5/off")
    table.throw(DARK, 21)
    table.shove(LIGHT, "9/off")
    table.shove(DARK, "6/4 5/3")
    table.end_turn(DARK)
    assert table.calls == [("illegal-play", DARK, None)]


def test_a_checker_that_enters_from_the_hand_need_not_change_the_look_of_the_bar():
    bare = Cell(*counted((1.0,)), look=7)
    entered, kept, another, *_ = count_costs(BAR - 1, bare, bare, 1, NO_RECORD, True)
    assert entered == kept == 0 < another


def test_a_checker_that_is_missed_is_not_taken_to_be_in_the_movers_own_hand():
    def view(position):
        places = {place: [0, 0] for place in range(BAR)}
        for colour, player in enumerate((LIGHT, DARK)):
            for place, count in zip(places_of(player, seating), position.of(player), strict=True):
                places[place][colour] = count
        return tuple(Stack(*(Count((0.0,) * n + (1.0,)) for n in ns)) for ns in places.values())

    seating, dark = SEATINGS[0], "24 18 13x5 8x3 6x5"
    before, seen = pos("24x2 13x5 8x3 6x5", dark), pos("24x2 13x3 10 8x3 6x5", dark)
    start = History.starting(seating, before, LIGHT, read(view(before), seating))
    history = start.after(Spell(Throw.showing(Roll(4, 2)), view(seen)))
    assert not any(a.position.count(LIGHT, BAR) for a in (history.best, *history.rivals))


def test_a_checker_that_is_borne_off_onto_the_bar_in_reply_is_no_foul_of_the_first_mover():
    table = Table().with_a_clean_record(pos("24x2 13x5 8x3 6x5", "10 6x4 5x4 4x3 3x3"))
    table.throw(LIGHT, 31)
    table.move(LIGHT, "8/5 6/5")
    table.throw(DARK, 64)
    table.shove(DARK, f"10/{BAR}")
    table.take_all_dice(LIGHT)
    table.wait(3)
    assert table.calls == []


def test_a_checker_that_is_borne_off_too_early_onto_the_surface_is_not_silently_kept_in_play():
    table = Table(pos("17 4x4 3x4 2x4 1x2", HOME))
    turn(table, LIGHT, 21, "17/15 1/16")
    table.turn(DARK, 21, "6/3")
    table.turn(LIGHT, 42, "15/11 3/1")
    assert [line.endswith("?") for line in table.record] == [True] * 3
    assert (table.record[0], table.calls) == ("light 2-1 17/15 1/off !?", [])


def test_nor_are_two_that_leave_a_pile_with_the_move_that_brings_the_last_one_home():
    table = Table(pos("9 4x3 2x8 1x3", HOME))
    turn(table, LIGHT, 22, "9/3 2/8 2/8")
    table.turn(DARK, 21, "6/3")
    table.turn(LIGHT, 63, "4/off 3/off")
    assert table.record[0].endswith("?")
