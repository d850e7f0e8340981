"""A cube whose face belies its place, or that is handled by the other player."""

from dataclasses import replace
from itertools import count

import pytest

from bgref.sheet.events import QuestionAnswered, TurnDeleted
from bgref.tracker import tuning
from bgref.tracker.cube_marks import PUT_BACK
from engine.actions import Cube
from engine.match import Rules
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table

OPENED = "light 3-1 8/5 6/5"
REPLY = "dark 4-2 8/4 6/4"


@pytest.mark.parametrize("pause", [0, 10])
def test_a_cube_that_is_left_turned_in_the_middle_was_taken(pause):
    table = Table().opening()
    table.double(DARK)
    table.put_cube(LIGHT, None, 2)
    table.wait(pause)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record[1:] == ["dark double", "light take ?", REPLY]


def test_a_double_that_is_put_back_with_an_unclear_face_leaves_a_mark():
    table = Table().opening()
    table.double(DARK)
    table.misread_cube({2: 0.5, 64: 0.5})
    table.put_cube(LIGHT, None, 2)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record == [f"{OPENED} ?", REPLY]


def test_an_unturned_cube_that_is_put_back_ends_no_game():
    table = Table().opening()
    table.double(DARK, 64)
    table.put_cube(DARK, None, 64)
    table.wait(10)
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.record, table.results) == ([OPENED, REPLY], [])


@pytest.mark.parametrize("chance", [1.0, 0.85])
def test_a_cube_that_is_nudged_towards_a_player_is_still_centred(chance):
    table = Table().opening()
    table.misread_cube({64: chance, 2: 1 - chance})
    table.put_cube(LIGHT, DARK, 64)
    table.see_plainly()
    table.double(DARK)
    table.take(LIGHT)
    assert table.record == [f"{OPENED} ?", "dark double", "light take"]
    assert (table.sheet.game.cube, table.calls) == (Cube(2, LIGHT), [])


def test_a_cube_that_is_turned_in_the_middle_leaves_a_mark():
    table = Table().opening()
    table.wait(5)
    table.put_cube(DARK, None, 2)
    table.wait(8)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record == [f"{OPENED} ?", REPLY]


def test_one_that_was_never_turned_back_does_not():
    table = Table()
    table.put_cube(DARK, None, 2)
    table.opening()
    table.wait(8)
    assert table.record == [OPENED]


def test_one_that_is_handed_over_before_the_opening_roll_does():
    table = Table()
    table.put_cube(DARK, LIGHT, 2)
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record == [f"{OPENED} ?", REPLY]


def test_no_call_rests_on_an_owner_who_is_in_doubt():
    table = Table().opening()
    table.double(DARK)
    table.put_cube(DARK, None, 2)  # taken back, and not turned back
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.misread_cube({2: 0.5, 4: 0.5})
    table.double(DARK)
    (question,) = table.sheet.open_questions
    assert (question.text.startswith("Was Dark's double legal?"), table.calls) == (True, [])


def test_a_call_is_withdrawn_if_the_cube_was_only_fetched_by_its_taker():
    table = Table().opening()
    table.double(LIGHT)
    table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    assert table.record[1:] == ["dark double ?", "light take ?", REPLY]
    assert table.calls == [("illegal-cube", LIGHT, "withdrawn")]


def test_a_double_in_the_middle_of_a_play_with_own_dice_makes_no_foul_of_it():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.throw(LIGHT, 61)
    table.move(LIGHT, "13/7")
    table.double(DARK)
    table.move(LIGHT, "8/7")
    table.end_turn(LIGHT)
    table.take(LIGHT)
    table.wait(6)
    assert table.record[2:] == ["light 6-1 13/7 8/7", "dark double ?", "light take ?"]
    assert table.calls == []


@pytest.mark.parametrize("side", ["top", "bottom"])
def test_nobody_is_accused_of_a_double_where_all_hands_come_from_one_side(side):
    table = Table()
    table.see_through(
        lambda seen: replace(seen, hands=tuple(replace(hand, side=side) for hand in seen.hands))
    )
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    table.double(DARK)
    table.take(LIGHT)
    table.turn(DARK, 53, "8/3 6/3")
    table.double(LIGHT, 4)
    assert (table.record[-1], table.sheet.game.cube) == ("light double", Cube(2, LIGHT))
    assert table.calls == []


def test_a_cube_that_is_turned_back_on_its_way_to_the_middle_is_no_double_out_of_turn():
    table = Table().opening()
    table.double(DARK)
    table.take(LIGHT)
    table.double(LIGHT, 64)
    assert table.calls == []


def test_a_taker_may_put_the_cube_on_the_surface_to_beaver():
    table = Table(rules=Rules(beavers=True)).opening()
    table.double(DARK)
    table.take(LIGHT)
    table.double(LIGHT, 4)
    table.take(LIGHT, 4)
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.record[1:], table.calls) == (["dark double", "light beaver", REPLY], [])


def test_a_beaver_that_the_rules_do_not_allow_is_a_take_for_review():
    table = Table().opening()
    table.double(DARK)
    table.take(LIGHT, 4)
    assert table.record[1:] == ["dark double", "light take ?"]


def test_a_double_that_was_taken_back_before_the_first_turn_ended_is_not_called_then():
    table = Table()
    table.throw_one_each(LIGHT, 31)
    table.move(LIGHT, "8/5")
    table.slide_dice(LIGHT)
    table.move(LIGHT, "6/5")
    table.double(LIGHT)
    table.wait(3)
    table.see_through(lambda seen: replace(seen, cube=None))
    table.put_cube(LIGHT, None, 64)
    table.wait(3)
    calls = table.calls
    table.end_turn(LIGHT)
    assert table.calls == calls


def test_a_cube_that_shows_its_logo_has_not_been_turned():
    table = Table().opening()
    table.misread_cube({None: 1.0})
    table.double(LIGHT, 64)
    assert (table.calls, table.sheet.questions) == ([], ())


def test_a_redouble_while_the_doublers_dice_still_lie_is_no_beaver():
    table = Table(rules=Rules(beavers=True), shared_dice=True).opening()
    table.double(DARK)
    table.take(LIGHT)
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.double(LIGHT, 4)
    table.take(DARK, 4)
    assert table.record[1:] == ["dark double", "light take", REPLY, "light double", "dark take"]


def test_a_cube_that_moves_while_shared_dice_lie_marks_the_turn_of_those_dice_too():
    table = Table(shared_dice=True).opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.misread_cube({64: 0.85, 2: 0.15})
    table.put_cube(LIGHT, DARK, 2)
    table.end_turn(DARK)
    table.turn(LIGHT, 61, "13/7 8/7")
    assert table.record == [f"{OPENED} ?", f"{REPLY} ?", "light 6-1 13/7 8/7"]


def test_a_cube_that_is_glimpsed_beside_a_player_and_then_lost_leaves_a_mark():
    table = Table().opening()
    table.wait(20)
    sightings = count(1)

    def lens(seen):
        moved = seen.fresh and seen.cube is not None and seen.cube.place != "centre"
        lost = moved and (seen.moving or next(sightings) >= tuning.CUBE_SURE_SIGHTINGS)
        return replace(seen, cube=None) if lost else seen

    table.see_through(lens)
    table.put_cube(DARK, LIGHT, 2)
    table.wait(20)
    assert table.record == [f"{OPENED} ?"]


def test_a_cube_that_is_lost_and_found_leaves_another_mark_when_it_is_lost_again():
    table = Table().opening()
    for player, dice, play in ((DARK, 42, "8/4 6/4"), (LIGHT, 61, "13/7 8/7")):
        table.wait(60)
        table.see_through(lambda seen: replace(seen, cube=None))
        table.wait(20)
        table.see_plainly()
        table.turn(player, dice, play)
    assert table.record == [f"{OPENED} ?", f"{REPLY} ?", "light 6-1 13/7 8/7"]


def test_a_cube_that_is_offered_from_the_doublers_own_side_is_not_called_as_the_opponents():
    table = Table().opening()
    table.double(DARK)
    table.take(LIGHT)
    table.turn(DARK, 42, "8/4 6/4")
    table.misread_cube({2: 1.0})
    table.put_cube(LIGHT, DARK, 4)  # a redouble that passes for a cube that is only moved
    table.turn(LIGHT, 61, "13/7 8/7")
    table.see_plainly()
    table.misread_cube({4: 1.0})
    table.double(DARK, 8)
    assert table.calls == []


def test_a_double_after_the_roll_against_a_closed_board_ends_no_game_when_it_is_put_back():
    table = Table(pos("13x3 6x2 5x2 4x2 3x2 2x2 1x2", "bar 13x5 8x4 6x5"))
    table.turn(LIGHT, 21, "13/10")
    table.throw(LIGHT, 31)
    table.double(LIGHT)
    table.put_cube(LIGHT, None, 64)
    table.wait(2 * tuning.DROP_SILENCE)
    assert (table.results, table.calls) == ([], [])
    table.throw(LIGHT, 42)
    assert table.sheet.last_row.note == PUT_BACK


def test_a_mark_that_waits_for_a_play_does_not_take_the_place_of_the_doubt_about_a_double():
    table = Table(shared_dice=True).opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.put_cube(LIGHT, DARK, 64)
    table.double(LIGHT, 64)
    table.put_cube(LIGHT, None, 64)
    table.wait(2 * tuning.DROP_SILENCE)
    assert table.results == []


def after_a_nudge_or_a_double():
    table = Table().opening()
    table.misread_cube({2: 0.5, 64: 0.5})
    table.put_cube(DARK, LIGHT, 2)
    table.turn(DARK, 42, "8/4 6/4")
    return table


@pytest.mark.parametrize(
    "then",
    [
        lambda table: table.set_up(),
        lambda table: table.double(LIGHT, 4),
        lambda table: table.see_plainly(),
        lambda table: table.write(TurnDeleted(0.0, table.sheet.games[0].rows[1].id)),
    ],
)
def test_the_question_about_a_nudge_goes_once_its_answer_could_do_harm_or_is_known(then):
    table = after_a_nudge_or_a_double()
    (question,) = table.sheet.open_questions
    then(table)
    table.wait(10)
    assert question not in table.sheet.open_questions
    assert table.sheet.row(question.turn).review


@pytest.mark.parametrize(
    ("answer", "entered", "cube"),
    [(0, ["dark double ?", "light take ?"], Cube(2, LIGHT)), (1, [], Cube(1))],
)
def test_a_cube_that_changes_sides_with_an_unclear_face_is_asked_about(answer, entered, cube):
    table = after_a_nudge_or_a_double()
    (question,) = table.sheet.open_questions
    table.write(QuestionAnswered(0.0, question.id, answer))
    table.turn(LIGHT, 61, "13/7 8/7")
    assert table.record == [OPENED, *entered, REPLY, "light 6-1 13/7 8/7"]
    assert (table.sheet.game.cube, table.sheet.open_questions) == (cube, ())


def test_one_that_plainly_shows_the_next_value_is_not():
    table = Table().opening()
    table.put_cube(DARK, LIGHT, 2)
    table.turn(DARK, 42, "8/4 6/4")
    assert (table.sheet.game.cube, table.sheet.open_questions) == (Cube(2, LIGHT), ())


def with_an_unturned_cube():
    table = Table().opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.misread_cube({64: 0.7, 32: 0.2, 16: 0.1})
    return table


def test_an_unturned_cube_put_aside_before_the_roll_is_no_unmarked_take():
    table = with_an_unturned_cube()
    table.stage.offer_cube(LIGHT, 64)
    table.wait(1)
    table.turn(LIGHT, 43, "13/9 13/10")
    assert table.record[2:4] == ["light double", "dark take ?"]


def test_an_unturned_cube_moved_aside_during_a_play_is_not_called():
    table = with_an_unturned_cube()
    table.throw(LIGHT, 43)
    table.stage.offer_cube(LIGHT, 64)
    table.move(LIGHT, "13/9 13/10")
    assert table.calls == []
