"""The ends of games and matches, and their beginnings."""

from dataclasses import replace

import pytest

from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from engine.match import Rules
from engine.position import OPENING
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table, hops
from vision.observation import Count, Stack


def bear_off(loser="6x5", **options):
    """The winner leaves the dice lying."""
    table = Table(pos("2 1", loser), **options)
    table.throw(LIGHT, 65)
    table.move(LIGHT, "2/off 1/off")
    return table


@pytest.mark.parametrize(("loser", "points"), [("6x14", 1), ("6x15", 2), ("20 6x14", 3)])
def test_the_last_checker_off_wins_a_game_a_gammon_or_a_backgammon(loser, points):
    assert bear_off(loser).results == [(LIGHT, points)]


def test_the_next_game_begins_when_the_board_is_set_up():
    table = bear_off(rules=Rules(5))
    table.wait(1)
    table.set_up()
    table.snatch_dice(LIGHT)
    table.opening(DARK)
    assert table.record == ["light 6-5 2/off 1/off", "dark 3-1 8/5 6/5"]
    assert (table.sheet.game_number, tuple(table.sheet.score), table.calls) == (2, (1, 0), [])


def test_nothing_is_entered_after_the_match_is_won():
    table = bear_off(rules=Rules(1))
    table.snatch_dice(LIGHT)
    table.set_up()
    table.opening()
    assert (table.sheet.winner, len(table.record)) == (LIGHT, 1)


def test_a_concession_needs_no_question_when_the_position_settles_it():
    table = Table(pos("2x2 1x3", "6x7 5x7"))
    table.turn(LIGHT, 65, "2/off 2/off")
    table.set_up()
    assert (table.results, table.sheet.questions) == ([(LIGHT, 1)], ())


def test_the_value_of_any_other_concession_is_asked_for_while_play_goes_on():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.set_up()
    table.opening(DARK)
    (question,) = table.sheet.open_questions
    assert table.results == [(None, None)]
    labels = [choice.label for choice in question.choices]
    table.write(ev.QuestionAnswered(0.0, question.id, labels.index("Dark won a gammon (2)")))
    table.turn(LIGHT, 42, "8/4 6/4")
    assert (table.results, table.record[-1]) == ([(DARK, 2)], "light 4-2 8/4 6/4")


def test_a_last_play_that_runs_into_the_clearing_of_the_board_is_kept():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.throw(LIGHT, 61)
    table.move(LIGHT, "13/7 8/7")
    table.wait(1)
    table.set_up()
    assert (table.record[-1], table.calls) == ("light 6-1 13/7 8/7 ?", [])


def test_a_concession_may_be_made_by_button():
    table = Table().opening()
    table.ask(cmd.Concede(DARK, 2))
    table.ask(cmd.AcceptConcession(LIGHT))
    table.set_up()
    assert (table.results, table.sheet.questions) == ([(LIGHT, 2)], ())


def test_a_recording_that_ends_in_the_middle_of_a_game_keeps_its_last_play_and_says_so():
    table = Table().opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.film_ends()
    assert table.record[-1] == "dark 4-2 8/4 6/4"
    assert table.sheet.games[0].review


def test_a_match_may_start_from_any_position_and_score():
    table = Table(pos("20 13x4 6x5 5x5", "18x2 13x3 8x5 6x5"), Rules(7), score=(2, 5), seed=4)
    table.turn(LIGHT, 64, "20/10")
    assert (table.record, tuple(table.sheet.score)) == (["light 6-4 20/10"], (2, 5))


def test_a_game_under_way_is_joined_from_how_the_checkers_move():
    table = Table(pos("20x2 13x3 8x2 7x2 6x2 5x2 4x2", "22x2 13x3 8x4 6x2 4x2 3x2"), told=False)
    for dice, play in ((21, "13/10"), (54, "13/4"), (32, "13/8")):
        table.turn(LIGHT, dice, play)
        table.turn(DARK, dice, play)
    assert table.sheet.position == table.stage.position != OPENING
    assert (table.record[-1], table.calls) == ("dark 3-2 13/8", [])
    assert table.sheet.review_marks


def test_play_goes_on_from_a_correction_made_by_hand():
    table = Table().opening()
    moved = pos("24x2 13x5 8x2 6x4 4x2")
    table.arrange(LIGHT, moved)
    table.write(ev.PositionSet(0.0, table.sheet.next_id, moved, DARK))
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.record[-1], table.calls) == ("dark 4-2 8/4 6/4", [])


def test_a_pause_before_the_last_checkers_are_set_up_is_not_held_against_the_camera():
    table = Table(pos("24x2 13x4 8x2 6x5", "24x2 13x4 8x2 6x5"), told=False)
    table.set_up()
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record == ["light 3-1 8/5 6/5", "dark 4-2 8/4 6/4"]


@pytest.mark.parametrize("thrown", [False, True])
def test_a_game_that_ends_after_a_roll_which_may_have_been_played_on_a_pile_is_marked(thrown):
    table = Table(pos("8 3x9 2x5", "6x5 5x5 4x5"), piles_checkers=1.0)
    table.turn(LIGHT, 41, "8/3")
    table.turn(DARK, 65, "6/off 5/off")
    if thrown:
        table.throw(LIGHT, 43, looking=0.5)
        table.snatch_dice(LIGHT)
        table.wait(2)
    table.set_up()
    plays = [row for row in table.sheet.games[0].rows if row.turn and row.turn.dice]
    assert (len(plays), plays[-1].review) == (2, thrown)


def test_play_starts_from_a_given_position_though_piles_hide_many_of_its_checkers():
    table = Table(pos("8 3x7 2x7", "6x8 5x7"), piles_checkers=1.0)
    table.turn(LIGHT, 21, "8/5")
    assert table.record == ["light 2-1 8/5"]


def set_up_without_a_pause(table, play):
    """Light's hand stays over the board from the last play until the checkers are back."""
    table.see_through(lambda seen: replace(seen, moving=seen.moving or bool(seen.hands)))
    for start, end, _ in hops(play):
        table.stage.carry(LIGHT, LIGHT, start, end)
    table.set_up()


def test_a_win_that_runs_straight_into_the_next_set_up_is_inferred_from_the_roll():
    table = Table(pos("2 1", "6x15"))
    table.throw(LIGHT, 65)
    set_up_without_a_pause(table, "2/off 1/off")
    assert (table.record, table.results) == (["light 6-5 2/off 1/off ?"], [(LIGHT, 2)])
    table.snatch_dice(LIGHT)
    table.opening(DARK)
    assert (table.record[1:], table.calls) == (["dark 3-1 8/5 6/5"], [])


def test_a_last_roll_whose_play_was_not_seen_is_not_lost_in_silence():
    table = Table(pos("2x4 1x3", "6x7 5x7"))
    table.turn(LIGHT, 65, "2/off 2/off")
    table.turn(DARK, 65, "6/off 5/off")
    table.throw(LIGHT, 65)
    set_up_without_a_pause(table, "2/off 2/off")
    assert table.record[1] == "dark 6-5 6/off 5/off ?"


def test_a_concession_by_button_goes_before_a_win_that_the_roll_would_give():
    table = Table(pos("2 1", "6x15"))
    table.throw(LIGHT, 65)
    table.ask(cmd.Concede(DARK, 1))
    table.ask(cmd.AcceptConcession(LIGHT))
    assert table.results == [(LIGHT, 1)]


def test_a_last_checker_in_an_unnoticed_hand_wins_no_game_by_overruling_a_die():
    table = Table(pos("12", "6x5 5x5"))
    table.misread_die(4, 6, 0.3)
    table.throw(LIGHT, 64)
    unsure = table.lens
    table.misread_point(LIGHT, 12, -1)
    lifted = table.lens
    table.lens = lambda seen: replace(lifted(unsure(seen)), moving=True, fresh=True)
    assert table.results == []
    table.see_through(unsure)
    table.move(LIGHT, "12/2")
    table.end_turn(LIGHT)
    assert (table.record, table.results) == (["light 6-4 12/2"], [])


def test_a_dance_whose_dice_lie_until_the_next_set_up_is_kept():
    table = Table(pos("13x5 8x5 6x5", "25 13x5 6x5 5x4"))
    table.turn(LIGHT, 52, "13/8 13/11")
    table.throw(DARK, 66)
    table.set_up()
    assert table.record[1] == "dark 6-6 ?"


def test_a_game_goes_on_while_the_winner_seems_to_have_a_checker_left():
    table = Table(pos("2x2", "6x5 5x5")).recount_nothing()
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


@pytest.mark.parametrize(("dice", "play", "won"), [(41, "1/off 1/off", 0), (11, "1/off " * 3, 1)])
def test_a_win_on_an_unclear_double_waits_for_a_still_picture(dice, play, won):
    table = Table(pos("1x3", "6x3 5x3"))
    unclear = (0.6, 0.0, 0.0, 0.4, 0.0, 0.0)
    empty = Stack(Count((1.0,)), Count((1.0,)))

    def lens(seen, under_an_arm=False):
        read = tuple(replace(die, chances=unclear) for die in seen.dice[:1]) + seen.dice[1:]
        if not under_an_arm:
            return replace(seen, dice=read)
        stacks = [*seen.top, *seen.bottom]
        stacks[table.stage.place_of(LIGHT, 1)] = empty
        rows = {"top": tuple(stacks[:12]), "bottom": tuple(stacks[12:])}
        return replace(seen, dice=read, moving=True, fresh=True, **rows)

    table.see_through(lens)
    table.throw(LIGHT, dice)
    table.see_through(lambda seen: lens(seen, under_an_arm=True))
    table.move(LIGHT, play)
    table.end_turn(LIGHT)
    table.wait(0.5)
    table.see_plainly()
    table.wait(2)
    assert table.results == [(LIGHT, 1)] * won
    assert table.sheet.games[0].rows[-1].after == table.stage.position


def test_a_winning_roll_is_entered_though_nobody_troubles_to_play_it():
    table = Table(pos("4 3 2 1", "4 3x2 2"))
    table.turn(LIGHT, 43, "4/off 3/off")
    table.turn(DARK, 43, "4/off 3/off")
    table.turn(LIGHT, 65)
    table.set_up()
    assert (table.record[2:], table.results) == (["light 6-5 2/off 1/off ?"], [(LIGHT, 1)])


@pytest.mark.parametrize("put_away", [True, False])
@pytest.mark.parametrize(("dice", "play"), [(31, "8/5 6/5"), (65, "24/13")])
def test_a_game_can_be_doubled_and_dropped_after_its_first_play(dice, play, put_away):
    table = Table().opening(LIGHT, dice, play)
    table.double(DARK)
    if put_away:
        table.put_cube(LIGHT, None, 64)
    table.set_up()
    table.opening(DARK, 42, "8/4 6/4")
    assert table.record[1:] == ["dark double", "light drop", "dark 4-2 8/4 6/4"]
    assert table.results == [(DARK, 1)]


def test_a_game_that_is_given_up_by_word_after_its_first_play_is_not_lost_in_silence():
    table = Table().opening()
    table.wait(3)
    table.set_up()
    table.opening(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    assert table.record == ["dark 4-2 8/4 6/4 ?", "light 6-1 13/7 8/7"]


def test_a_last_checker_that_is_held_out_of_sight_wins_no_game_against_clear_dice():
    table = Table(pos("7", "6x5 5x5"))
    table.throw(LIGHT, 21)
    table.shove(LIGHT, "7/off")
    table.wait(6)
    assert table.results == []
    table.shove(LIGHT, "off/4")
    table.end_turn(LIGHT)
    assert (table.record, table.results) == (["light 2-1 7/4"], [])
