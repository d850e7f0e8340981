"""The physical cube."""

from dataclasses import replace
from itertools import count

import pytest

from bgref.sheet import commands as cmd
from bgref.sheet.events import QuestionAnswered, ReviewMarked
from bgref.tracker import TrackerSettings
from bgref.tracker.hand_watch import HandWatch
from engine.actions import Cube
from engine.match import Rules
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from training.table.script import TableCube
from vision.observation import Hand, Observation

OPENED = "light 3-1 8/5 6/5"


def taken(**options):
    """Light owns the cube and is on roll."""
    table = Table(**options).opening()
    table.double(DARK)
    table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    return table


def test_a_double_is_taken_and_redoubled():
    table = taken()
    table.double(LIGHT, 4)
    table.take(DARK, 4)
    assert table.record[1:] == [
        *("dark double", "light take", "dark 4-2 8/4 6/4", "light double", "dark take")
    ]
    assert table.sheet.game.cube == Cube(4, DARK)


@pytest.mark.parametrize("put_away", [True, False])
def test_a_double_followed_by_a_new_set_up_was_dropped(put_away):
    table = taken()
    table.double(LIGHT, 4)
    if put_away:
        table.put_cube(DARK, None, 64)
    table.set_up()
    assert (table.record[-2:], table.results) == (["light double", "dark drop"], [(LIGHT, 2)])


@pytest.mark.parametrize("picked_up", [False, True])
def test_a_take_stays_one_if_the_game_is_given_up_after_the_next_roll(picked_up):
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.double(LIGHT)
    table.take(DARK)
    table.throw(LIGHT, 66)
    if picked_up:
        table.snatch_dice(LIGHT)
    table.set_up()
    assert [line.rstrip(" ?") for line in table.record[2:]] == ["light double", "dark take"]
    assert len(table.sheet.open_questions) == 1


def test_a_beaver_and_a_raccoon_are_read_from_the_face():
    table = Table(rules=Rules(beavers=True, raccoons=True)).opening()
    table.double(DARK)
    table.take(LIGHT, 4)
    assert table.record[1:] == ["dark double", "light beaver"]
    table.put_cube(DARK, LIGHT, 8)
    table.wait(8)
    assert table.record[-1].startswith("dark raccoon")
    assert table.sheet.game.cube == Cube(8, LIGHT)


def test_a_take_that_was_marked_for_another_reason_stays_marked_as_a_beaver():
    table = Table(rules=Rules(beavers=True)).opening()
    table.take(LIGHT, 2)  # with no offer
    table.wait(4)
    assert table.record[1:] == ["dark double ?", "light take ?"]
    table.take(LIGHT, 4)
    table.wait(8)
    assert table.record[1:] == ["dark double ?", "light beaver ?"]


def test_playing_on_takes_a_cube_that_is_left_lying():
    table = Table().opening()
    table.double(DARK)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record[1:] == ["dark double", "light take", "dark 4-2 8/4 6/4"]


def test_offering_the_cube_ends_the_opponents_turn_with_shared_dice():
    table = Table(shared_dice=True).opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.double(LIGHT)
    assert table.record[1:] == ["dark 4-2 8/4 6/4", "light double"]


def called(table, player, words):
    assert table.calls == [("illegal-cube", player, None)]
    return words in table.sheet.open_call.reason


def test_a_double_out_of_turn_is_called_until_the_cube_is_put_back():
    table = Table().opening()
    table.double(LIGHT)
    assert called(table, LIGHT, "own turn")
    table.put_cube(LIGHT, None, 64)
    assert (table.calls, table.record) == ([("illegal-cube", LIGHT, "corrected")], [OPENED])


def test_a_double_after_the_roll_is_called():
    table = Table().opening()
    table.throw(DARK, 66)
    table.double(DARK)
    assert called(table, DARK, "after rolling")


def test_a_cube_that_was_seen_once_before_the_roll_was_not_offered_after_it():
    def lens(seen):
        if seen.cube is None or seen.cube.place != "surface" or believed:
            return seen
        sightings.extend([seen.time] * (seen.fresh and not seen.moving))
        return seen if sightings == [seen.time] else replace(seen, cube=None)

    table, sightings, believed = Table().opening(), [], False
    table.see_through(lens)
    table.double(DARK)
    table.throw(DARK, 65)
    table.watch()
    believed = True
    table.wait(2)
    table.move(DARK, "24/13")
    table.end_turn(DARK)
    assert table.calls == []
    assert [line.rstrip(" ?") for line in table.record[1:]] == [
        "dark double",
        "light take",
        "dark 6-5 24/13",
    ]


def test_a_double_with_the_opponents_cube_is_called():
    table = taken()
    table.turn(LIGHT, 61, "13/7 8/7")
    table.double(DARK, 4)
    assert called(table, DARK, "owns the cube")


def test_a_double_in_the_crawford_game_is_called():
    table = Table(rules=Rules(5), score=(4, 1)).opening()
    table.double(DARK)
    assert called(table, DARK, "Crawford")


def double_in_the_crawford_game(table, row, marked):
    """`row` is one of the game that has just ended."""
    table.set_up()
    table.write(ReviewMarked(0.0, marked, turn=table.sheet.games[0].rows[row].id))
    table.opening()
    table.double(DARK)
    assert table.sheet.game.crawford


@pytest.mark.parametrize("marked", [False, True])
def test_no_crawford_call_rests_on_a_game_whose_last_turn_is_marked(marked):
    table = Table(pos("2 1", "6x5 5x5"), rules=Rules(5), score=(3, 0))
    table.turn(LIGHT, 65, "2/off 1/off")
    double_in_the_crawford_game(table, row=-1, marked=marked)
    assert table.calls == ([] if marked else [("illegal-cube", DARK, None)])


@pytest.mark.parametrize(("loser", "calls"), [("6x8 5x7", 0), ("6x5 5x5", 1)])
def test_no_crawford_call_rests_on_a_gammon_after_a_foul_that_was_not_sure(loser, calls):
    table = Table(pos("2x2 1x2", loser), rules=Rules(5), score=(2 + calls, 0))
    table.turn(LIGHT, 65, "2/off 2/off")
    table.turn(DARK, 21, "6/1")
    table.turn(LIGHT, 65, "1/off 1/off")
    double_in_the_crawford_game(table, row=-2, marked=True)
    assert [call[0] for call in table.calls].count("illegal-cube") == calls


@pytest.mark.parametrize("turned", [1.0, 0.5])
def test_a_cube_that_was_handed_over_holds_back_a_crawford_call_unless_it_was_turned(turned):
    table = Table(pos("6x2 2 1", "6x5 5x5"), rules=Rules(5), score=(2, 0))
    table.turn(LIGHT, 65, "6/off 6/1")
    table.turn(DARK, 21, "6/4 6/5")
    table.misread_cube({2: turned, 4: 1 - turned})
    table.put_cube(LIGHT, DARK, 2)
    table.wait(6)
    table.see_plainly()
    table.turn(LIGHT, 22, "2/off 1/off 1/off")
    table.put_cube(DARK, None, 64)
    double_in_the_crawford_game(table, row=-1, marked=False)
    assert table.calls == [("illegal-cube", DARK, None)] * (turned == 1)


def test_last_games_cube_left_in_place_is_called_at_the_opening_roll():
    table = taken()
    table.turn(LIGHT, 61, "13/7 8/7")
    table.set_up()
    table.throw_one_each(DARK, 31)
    assert table.calls == [("wrong-setup", LIGHT, None)]
    table.put_cube(LIGHT, None, 64)
    assert table.calls == [("wrong-setup", LIGHT, "corrected")]


def test_a_cube_that_changes_sides_unseen_is_a_double_and_take_for_review():
    table = Table().opening()
    table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record[1:] == ["dark double ?", "light take ?", "dark 4-2 8/4 6/4"]


def test_a_drop_whose_offer_was_not_seen_is_not_lost_in_silence():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.see_through(lambda seen: replace(seen, cube=None))
    table.double(LIGHT)
    table.wait(3)
    table.set_up()
    assert table.record[-2:] == ["light double ?", "dark drop ?"]


def test_buttons_can_take_the_cubes_place():
    table = Table(settings=TrackerSettings(physical_cube=False)).opening()
    table.double(LIGHT)
    table.ask(cmd.CubeAction("double", DARK))
    table.ask(cmd.CubeAction("take", LIGHT))
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.record[1:], table.calls) == (
        ["dark double", "light take", "dark 4-2 8/4 6/4"],
        [],
    )


def test_a_forbidden_double_that_is_taken_stands():
    table = Table(rules=Rules(5), score=(4, 1)).opening()
    table.double(DARK)
    table.take(LIGHT)
    assert table.calls == [("illegal-cube", DARK, "stood")]
    assert table.sheet.game.cube == Cube(2, LIGHT)


def test_its_take_is_marked_too_if_only_the_face_of_a_cube_that_went_back_tells_of_it():
    table = Table().opening()
    table.double(DARK)
    table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 42, "8/4 6/4")
    table.double(DARK, 4)
    table.take(LIGHT, 4)
    assert table.record[5:] == ["dark double !?", "light take ?"]


def without_the_offer(seen):
    return replace(seen, cube=None) if seen.cube and seen.cube.place == "surface" else seen


def doubled_unseen_while_shut_out():
    table = Table(pos("13 8 6x3 5x2 4x2 3x2 2x2 1x2", "bar 6x5 5x5 4x4"))
    table.wait(4)
    table.turn(LIGHT, 21, "13/10")
    table.see_through(without_the_offer)
    table.double(LIGHT)
    return table


def test_an_unseen_double_against_a_closed_board_comes_after_the_turn_that_is_not_rolled():
    table = doubled_unseen_while_shut_out()
    table.take(DARK)
    table.wait(8)
    table.turn(LIGHT, 21, "10/7")
    assert table.record[1:] == ["dark", "light double ?", "dark take ?", "light 2-1 10/7"]


def test_an_unseen_double_that_a_player_who_is_shut_out_drops_is_not_given_to_them():
    table = doubled_unseen_while_shut_out()
    table.wait(8)
    table.set_up()
    assert table.record[1:] == ["dark", "light double ?", "dark drop ?"]


def test_a_cube_that_vanishes_while_play_goes_on_leaves_a_mark():
    table = Table().opening()
    table.wait(2)
    table.see_through(lambda seen: replace(seen, cube=None))
    table.wait(12)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record == [f"{OPENED} ?", "dark 4-2 8/4 6/4"]


def test_whoever_takes_a_cube_that_lay_unseen_is_not_accused_of_offering_it():
    table = Table().opening()
    table.see_through(without_the_offer)
    table.double(DARK)
    table.wait(3)
    cube = table.stage.script.cube.latest
    table.stage.reach(LIGHT, (cube.x + 0.1, cube.y))
    table.see_plainly()
    table.wait(2)
    assert (table.calls, table.record[1:]) == ([], ["dark double"])


def test_a_cube_that_is_missed_for_a_while_was_offered_by_the_only_hand_that_came():
    table = Table().opening()
    table.see_through(without_the_offer)
    table.double(LIGHT)
    table.wait(3)
    table.see_plainly()
    table.wait(4)
    assert (table.calls, table.record) == ([("illegal-cube", LIGHT, None)], [OPENED])


def test_a_cube_that_went_with_no_hand_seen_was_not_offered_by_the_next_hand_to_come():
    table = Table().opening()
    table.see_through(lambda seen: replace(without_the_offer(seen), hands=()))
    table.double(DARK)
    table.see_through(without_the_offer)
    table.shove(LIGHT, "24/23 23/24")
    table.wait(3)
    table.see_plainly()
    table.wait(4)
    assert (table.calls, table.record[1:]) == ([], ["dark double"])


def test_a_double_out_of_turn_is_called_though_the_opponent_is_on_the_bar():
    table = Table(pos("13x5 8x5 6x5", "24 13x5 6x5 5x4"))
    table.turn(LIGHT, 52, "6/1* 13/11")
    table.double(LIGHT)
    assert table.calls == [("illegal-cube", LIGHT, None)]


def test_an_unnoticed_arm_is_no_bear_off_and_so_no_ground_to_call_the_double_that_follows():
    table = Table(pos("13 6x5 5x5", "3 2x2 1"))
    table.turn(LIGHT, 21, "13/10")
    table.wait(2)
    table.misread_point(DARK, 3, -1)
    one_gone = table.lens
    table.misread_point(DARK, 2, -2)
    all_gone = table.lens
    table.lens = lambda seen: replace(all_gone(one_gone(seen)), moving=True, fresh=True)
    assert table.record == ["light 2-1 13/10"]
    table.see_plainly()
    table.double(DARK)
    assert (table.record, table.calls) == (["light 2-1 13/10", "dark double"], [])


def test_no_double_is_called_out_of_turn_on_the_strength_of_a_turn_whose_dice_were_not_seen():
    table = Table().opening()
    table.see_through(lambda seen: replace(seen, dice=()))
    table.turn(DARK, 42, "8/4 6/4")
    table.double(DARK)
    assert (table.record[1:], table.calls) == (["dark 4-2 8/4 6/4 ?"], [])


def answered_with_a_face(chances):
    """Light takes or beavers, and the cube is read with these chances for each face."""
    table = Table(rules=Rules(beavers=True)).opening()
    table.double(DARK)
    table.misread_cube(chances)
    table.take(LIGHT)
    return table


@pytest.mark.parametrize(
    ("chances", "entered", "asked"),
    [
        ({2: 0.99, 4: 0.01}, "light take", False),
        ({2: 0.85, 16: 0.15}, "light take ?", False),
        ({2: 0.85, 4: 0.15}, "light take ?", True),
        ({16: 0.6, 2: 0.35, 4: 0.05}, "light take ?", True),
        ({16: 0.6, 4: 0.35, 2: 0.05}, "light beaver ?", True),
    ],
)
def test_a_take_and_a_beaver_are_told_apart_by_their_own_two_faces(chances, entered, asked):
    table = answered_with_a_face(chances)
    assert (table.record[-1], bool(table.sheet.open_questions)) == (entered, asked)


def test_the_answer_about_a_beaver_sets_the_cube():
    table = answered_with_a_face({2: 0.6, 4: 0.4})
    (question,) = table.sheet.open_questions
    assert [choice.label for choice in question.choices] == ["take", "beaver"]
    table.write(QuestionAnswered(0.0, question.id, 1))
    assert (table.record[-1], table.sheet.game.cube) == ("light beaver", Cube(4, LIGHT))


def test_the_question_about_a_beaver_goes_when_the_face_shows_plainly():
    table = answered_with_a_face({2: 0.6, 4: 0.4})
    assert table.sheet.open_questions
    table.see_plainly()
    table.put_cube(LIGHT, LIGHT, 4)
    table.wait(8)
    assert table.record[-1].startswith("light beaver")
    assert not table.sheet.open_questions


@pytest.mark.parametrize(("dark", "is_called"), [("6x5 5x5", True), ("6x5 5x5 4x4", False)])
def test_an_unread_last_die_holds_back_a_crawford_call_only_if_a_gammon_was_near(dark, is_called):
    table = Table(pos("2 1", dark), rules=Rules(5), score=(3, 0))
    table.change_dice(lambda die: None if die.value == 5 else die)
    table.turn(LIGHT, 65, "2/off 1/off")
    table.see_plainly()
    table.set_up()
    table.opening()
    table.double(DARK)
    assert table.sheet.games[0].rows[-1].review
    assert table.calls == [("illegal-cube", DARK, None)] * is_called


def test_a_double_that_is_found_after_lost_frames_is_marked_and_so_is_the_game_that_it_ends():
    table = Table(pos("13x5 8x5 6x5", "25 13x5 6x5 5x4"))
    table.throw(LIGHT, 52)
    table.move(LIGHT, "13/8 13/11")
    table.see_through(lambda seen: None)
    table.end_turn(LIGHT)
    table.turn(DARK, 66)
    table.double(LIGHT)
    table.see_plainly()
    table.wait(3)
    table.set_up()
    assert table.record[-2].endswith("double ?")
    assert table.sheet.games[0].review and not table.calls


def missing_every(face):
    return lambda die: None if die.value == face and not die.spinning else die


def test_a_double_beside_one_die_is_marked_and_not_called():
    table = Table().opening()
    table.change_dice(missing_every(4))
    table.throw(DARK, 42)
    table.double(DARK)
    assert (table.calls, table.record[1:]) == ([], ["dark double ?"])


def test_a_double_ends_the_opponents_turn_though_one_of_its_dice_is_not_found():
    table = Table(shared_dice=True).opening()
    table.change_dice(missing_every(4))
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.double(LIGHT)
    assert (table.calls, table.record[1:]) == ([], ["dark 4-2 8/4 6/4 ?", "light double"])


def test_a_cube_that_is_put_back_while_a_roll_lies_was_not_dropped():
    table = Table().opening()
    table.change_dice(missing_every(4))
    table.throw(DARK, 42)
    table.double(DARK)
    table.put_cube(DARK, None, 64)
    table.wait(10)
    table.move(DARK, "8/4 6/4")
    table.end_turn(DARK)
    assert (table.record[1:], table.results) == (["dark 4-2 8/4 6/4 ?"], [])


def flickering(lens):
    """The cube is also missed in every third reading, so that a short absence proves little."""
    frames = count()
    return lambda seen: lens(replace(seen, cube=None) if next(frames) % 3 == 0 else seen)


@pytest.mark.parametrize("doubled", [True, False])
def test_a_short_absence_of_the_cube_is_a_drop_only_if_a_hand_fetched_it(doubled):
    table = Table()
    table.see_through(flickering(without_the_offer))
    table.opening().turn(DARK, 42, "8/4 6/4")
    if doubled:
        table.double(LIGHT)
    else:
        table.see_through(lambda seen: replace(seen, cube=None))
        table.wait(3)
    table.wait(1)
    table.see_plainly()
    table.stage.put_cube(DARK, None, 64)
    table.set_up()
    assert table.record[2:] == ["light double ?", "dark drop ?"] * doubled


def test_a_dropped_cube_that_is_put_away_unseen_can_be_offered_in_the_next_game():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.double(LIGHT)
    table.see_through(lambda seen: replace(seen, cube=None))
    table.put_cube(DARK, None, 64)
    table.set_up()
    table.opening()
    table.double(DARK, 64)
    table.see_plainly()
    table.wait(3)
    assert table.record[-1].startswith("dark double")


@pytest.mark.parametrize("answer", ["take", "drop"])
def test_an_unseen_double_comes_after_the_turn_whose_dice_still_lie(answer):
    table = Table(shared_dice=True).opening()
    table.turn(DARK, 61, "13/7 8/7")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.see_through(without_the_offer)
    table.double(LIGHT)
    table.wait(3)
    if answer == "take":
        table.take(DARK)
        table.wait(6)
    else:
        table.set_up()
    assert table.record[3:] == ["dark 4-2 8/4 6/4", "light double ?", f"dark {answer} ?"]


def test_a_cube_that_is_handed_over_for_a_moment_and_dropped_is_not_lost_in_silence():
    table = taken()
    table.wait(2)
    side, readings = table.stage.row_of(DARK), count()

    def seen_twice(seen):
        handed_over = seen.cube is not None and seen.cube.place == side and seen.fresh
        return replace(seen, cube=None) if handed_over and next(readings) > 1 else seen

    table.see_through(seen_twice)
    table.put_cube(LIGHT, DARK, 4)
    table.put_cube(DARK, None, 64)
    table.set_up()
    assert table.record[-2:] == ["light double ?", "dark drop ?"]


def test_a_drop_is_not_lost_in_silence_where_the_last_dice_are_picked_up_only_after_it():
    table = Table(pos("6x5 5x5 4x5", "6x5 5x5 4x5"))
    table.wait(60)
    table.turn(LIGHT, 65, "6/off 5/off")
    table.throw(DARK, 65)
    table.move(DARK, "6/off 5/off")
    table.see_through(without_the_offer)
    table.double(LIGHT)
    table.wait(4)
    table.put_cube(DARK, None, 64)
    table.end_turn(DARK)
    table.set_up()
    assert table.record[2:] == ["light double ?", "dark drop ?"]


def test_a_cube_that_vanished_from_the_surface_when_it_was_taken_can_be_offered_again():
    table = Table().opening()
    table.wait(60)
    table.double(DARK)
    table.see_through(lambda seen: replace(seen, cube=None))
    table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    table.wait(20)
    table.misread_cube({4: 0.6, 8: 0.4})
    table.double(LIGHT, 4)
    assert table.record[-1].startswith("light double")


def test_a_game_that_ends_in_contact_may_have_had_a_spoken_double():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.wait(2)
    table.set_up()
    assert table.record == [OPENED, "dark 4-2 8/4 6/4 ?"]


def test_a_cube_that_was_lost_from_sight_turns_ago_does_not_make_a_drop_of_a_concession():
    table = Table().opening()
    table.wait(120)
    table.see_through(lambda seen: replace(seen, cube=None))
    table.wait(12)
    table.turn(DARK, 42, "8/4 6/4")
    table.wait(12)
    table.set_up()
    assert table.record[-1] == "dark 4-2 8/4 6/4 ?"
    assert "conceded" in table.sheet.open_questions[0].text


def test_a_double_is_not_after_the_roll_when_the_other_player_has_played_those_dice():
    table = Table(pos("13x2 6x5 5x4 4x4", "bar 2x7 1x7"), shared_dice=True)
    table.turn(LIGHT, 21, "6/4 6/5")
    table.change_dice(lambda die: None)
    table.turn(DARK, 65)
    table.see_plainly()
    table.throw(LIGHT, 64)
    table.move(LIGHT, "13/7 13/9")
    table.double(DARK)
    assert (table.record[-1].rstrip(" ?"), table.calls) == ("dark double", [])


def test_forgotten_dice_do_not_put_a_double_after_the_roll_once_others_were_thrown():
    table = Table(pos("13x2 6x5 5x4 4x4", "bar 2x7 1x7"))
    table.throw(LIGHT, 21)
    table.move(LIGHT, "6/4 6/5")
    table.change_dice(lambda die: die if die.spinning or die.value < 3 else None)
    table.turn(DARK, 65)
    table.double(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize("seed", range(4))
def test_a_play_whose_dice_were_slid_is_not_cut_in_two_by_a_double_that_is_taken_back(seed):
    table = Table(shared_dice=True, seed=seed).opening()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.slide_dice(DARK)
    table.move(DARK, "6/2")
    table.double(DARK)
    table.put_cube(DARK, None, 64)
    table.end_turn(DARK)
    assert table.record[-1].startswith("dark 6-4 8/2 6/2")
    assert "illegal-play" not in [kind for kind, _, _ in table.calls]


@pytest.mark.parametrize("seed", range(4))
def test_a_play_that_was_tried_before_a_slide_does_not_stand_for_such_a_double(seed):
    table = Table(shared_dice=True, seed=seed, dice_swept=1.0).opening()
    table.throw(DARK, 64)
    table.move(DARK, "24/14")
    table.slide_dice(DARK)
    table.shove(DARK, "14/24 8/2 6/2")
    table.double(DARK)
    table.put_cube(DARK, None, 64)
    table.end_turn(DARK)
    table.turn(LIGHT, 21, "13/10")
    assert table.record[1:] == ["dark 6-4 8/2 6/2", "light 2-1 13/10"]


def test_a_hand_that_rests_elsewhere_is_not_taken_for_the_one_that_brought_the_cube():
    hands, resting, placing = HandWatch(), Hand(0.05, 0.1, "top"), Hand(0.8, 0.6, None)
    for time, now in enumerate([(resting, placing), (resting,)]):
        hands.see(Observation(time / 5, (), (), None, hands=now))
    assert (hands.only_side(0.0), hands.only_side(0.2)) == (None, "top")


def test_a_hand_that_passed_the_spot_earlier_is_not_taken_for_the_one_that_brought_the_cube():
    passing, fetching = Hand(0.5, 0.5, "top"), Hand(0.05, 0.9, "bottom")
    placing = Hand(0.5, 0.5, None)

    def carrier_after(*seen):
        hands = HandWatch()
        for time, hand in enumerate(seen):
            hands.see(Observation(time, (), (), None, hands=(hand,)))
            hands.see(Observation(time + 0.5, (), (), None))
        return hands.carrier_to(0.5, 0.5, 0.1, 0.0)

    assert carrier_after(passing, placing) == "top"
    assert carrier_after(passing, fetching, placing) is None


@pytest.mark.parametrize("played_on", [False, True])
def test_a_drop_is_marked_if_the_game_is_played_on(played_on):
    table = Table(pos("13x2 8x3 6x5 5x5", "13x2 8x3 6x5 5x5"))
    table.double(LIGHT)
    table.put_cube(DARK, None, 64)
    table.wait(8)
    table.turn(LIGHT, 52, "13/8 13/11" if played_on else "")
    assert table.record == ["light double", "dark drop" + " ?" * played_on]
    assert table.sheet.games[0].review == played_on


def test_a_double_is_not_called_after_the_roll_of_a_player_who_is_shut_out():
    table = Table(pos("13 8 6x3 5x2 4x2 3x2 2x2 1x2", "bar 6x5 5x5 4x4"), shared_dice=True)
    table.turn(LIGHT, 21, "13/10")
    table.see_through(
        lambda seen: replace(seen, hands=tuple(replace(h, side=row) for h in seen.hands))
    )
    row = table.stage.row_of(LIGHT)
    table.throw(DARK, 31)
    table.see_plainly()
    table.double(LIGHT)
    assert (table.calls, table.record[-1]) == ([], "light double ?")


def test_a_cube_first_seen_handed_over_comes_after_the_turn_whose_dice_still_lie():
    table = Table(shared_dice=True).opening()
    table.wait(4)
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.see_through(lambda seen: replace(seen, cube=None))
    table.throw(DARK, 53)
    table.move(DARK, "8/3 6/3")
    table.wait(2)
    table.stage.put_cube(LIGHT, DARK, 2)
    table.see_plainly()
    table.wait(8)
    assert table.record[-3:] == ["dark 5-3 8/3 6/3", "light double ?", "dark take ?"]


@pytest.mark.parametrize("owner", [None, LIGHT, DARK, "surface"])
def test_the_cube_may_move_while_the_very_first_play_is_called(owner):
    table = Table().opening(LIGHT, 31, "8/5")
    table.wait(2)
    if owner == "surface":
        table.double(DARK)
    elif owner is None:
        table.stage.script.cube.set(table.stage.now, TableCube(0.5, 0.58, 64, "centre"))
    else:
        table.put_cube(DARK, owner, 2)
    table.wait(8)
    assert table.calls[0][:2] == ("illegal-play", LIGHT)


def test_a_cube_that_is_moved_out_of_the_way_unturned_is_no_double_after_the_roll():
    table = Table().opening()
    table.throw(DARK, 42)
    table.double(DARK, face=64)
    table.put_cube(DARK, None, 64)
    table.move(DARK, "8/4 6/4")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 4-2 8/4 6/4"], [])


def test_a_double_with_a_cube_that_was_not_turned_is_marked():
    table = Table().opening()
    table.double(DARK, face=64)
    assert table.record[1:] == ["dark double ?"]


def test_no_double_is_called_out_of_turn_on_the_strength_of_turns_that_are_inferred_with_it():
    table = Table(shared_dice=True).with_a_clean_record(pos("7 6x4 3x5 2x2 1", "bar 6x5 5x5 4x4"))
    table.turn(LIGHT, 33, "7/1 3/off 3/off")
    table.throw(DARK, 66)
    table.watch()
    table.stage.lay_out(pos("3x3 2x2 1x2", "bar 6x5 5x5 4x4"))  # as it reads under a missed arm
    table.double(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize("seed", range(4))
def test_a_double_is_not_after_the_roll_where_the_lying_dice_replace_a_supposed_dance(seed):
    table = Table(pos("13x5 8x3 7 6x5", "24x2 13x5 8x2 6x4 2x2"), shared_dice=True, seed=seed)
    table.turn(LIGHT, 21, "13/10")
    table.throw(DARK, 62)
    table.move(DARK, "24/18 18/16")
    table.knock_a_die(DARK, 2)
    table.slide_dice(DARK)
    table.wait(1.5)
    table.end_turn(DARK)
    table.throw(LIGHT, 64)
    table.move(LIGHT, "bar/21 21/15")
    table.double(DARK)
    assert (table.record[-1].rstrip(" ?"), table.calls) == ("dark double", [])


@pytest.mark.parametrize(("chances", "mark"), [({2: 0.6, 8: 0.4}, " ?"), ({64: 1.0}, "")])
def test_a_cube_first_seen_beside_a_player_with_an_unclear_face_leaves_a_mark(chances, mark):
    table = Table()
    table.see_through(lambda seen: replace(seen, cube=None))
    table.opening()
    table.put_cube(DARK, LIGHT, 2)
    table.misread_cube(chances)
    table.wait(8)
    assert table.record == [f"light 3-1 8/5 6/5{mark}"]


def test_a_drop_is_marked_if_the_game_goes_on_though_the_doublers_turn_was_not_seen():
    table = Table(pos("24x2 13x5 8x3 6x5", "22x2 11x4 9x2 7x2 5x3 4x2"))
    table.turn(LIGHT, 31, "8/5 6/5")
    table.turn(DARK, 21, "11/9 5/4")
    table.double(LIGHT)
    table.put_cube(DARK, None, 64)
    table.wait(8)
    table.move(LIGHT, "13/7 8/7")
    assert (table.record[-1], table.sheet.games[0].review) == ("dark drop", False)
    table.turn(DARK, 42, "11/7 9/7")
    assert (table.record[-1], table.sheet.games[0].review) == ("dark drop ?", True)


def test_a_double_with_the_opponents_cube_does_not_make_a_rethrow_of_a_quick_dance():
    table = Table(pos("24x2 13x5 8x3 6x3 5x2", "bar 24 13x5 8x3 6x5"))
    table.turn(LIGHT, 21, "13/10")
    table.double(DARK)
    table.take(LIGHT)
    table.throw(DARK, 65, looking=0.4)
    table.snatch_dice(DARK)
    table.double(DARK, 4)
    assert table.calls == [("illegal-cube", DARK, None)]
    assert table.record[-1].startswith("dark 6-5")


def test_a_double_is_not_after_the_roll_where_the_last_dice_are_found_again_with_one_knocked():
    table = Table(shared_dice=True).opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.throw(DARK, 53)
    table.move(DARK, "8/3 6/3")
    table.wait(1)
    table.change_dice(lambda die: None)
    table.knock_a_die(DARK, 6)
    table.stage.withdraw(DARK)
    die = table.stage.script.dice.latest[0]
    table.stage.reach(LIGHT, (die.x, die.y))
    table.stage.withdraw(LIGHT)
    table.wait(2)
    table.see_plainly()
    table.wait(1.5)
    table.double(LIGHT)
    assert (table.record[-1].rstrip(" ?"), table.calls) == ("light double", [])


def test_a_cube_that_was_missed_in_the_middle_may_be_handed_to_its_owner_of_the_game_before():
    table = taken()
    table.turn(LIGHT, 61, "13/7 8/7")
    table.see_through(lambda seen: replace(seen, cube=None))
    table.put_cube(LIGHT, None, 64)
    table.set_up()
    table.opening()
    table.wait(10)
    table.put_cube(DARK, LIGHT, 2)
    table.see_plainly()
    table.wait(8)
    assert table.record[-2:] == ["dark double ?", "light take ?"]


@pytest.mark.parametrize("handed_over", [False, True])
def test_a_double_straight_after_the_opening_play_counts_though_its_dice_still_lie(handed_over):
    table = Table(shared_dice=True)
    table.throw_one_each(LIGHT, 31)
    table.move(LIGHT, "8/5 6/5")
    table.wait(1)
    if not handed_over:
        table.double(DARK)
    table.put_cube(DARK if handed_over else LIGHT, LIGHT, 2)
    table.wait(5)
    table.take_all_dice(DARK)
    table.turn(DARK, 42, "8/4 6/4")
    lines = [line.rstrip(" ?") for line in table.record]
    assert lines == [OPENED, "dark double", "light take", "dark 4-2 8/4 6/4"]
