import json

import pytest

from bgref.display import display_state, state_json
from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from firmware_bridge.state import DisplayState, Offer
from tests.sheet.hand import DARK, LIGHT, OPENING_TURNS, do, new_sheet


def seated(sheet, light_row="bottom", home="high"):
    return sheet.apply(ev.Seated(sheet.time, ev.Seating(light_row, home)))


def called(sheet, player=LIGHT, points=(13, 8)):
    call = ev.Call(sheet.next_id, "illegal-play", player, "13/8 is a 5.", points)
    return sheet.apply(ev.CallMade(sheet.time, call))


def asked(sheet, *choices):
    question = ev.Question(sheet.next_id, "Which?", choices, turn=sheet.last_row.id)
    return sheet.apply(ev.QuestionAsked(sheet.time, question))


def test_score_cube_and_turn_follow_the_seats():
    sheet = new_sheet(OPENING_TURNS[0], "double", "take", score=(1, 3), length=7)
    assert display_state(seated(sheet)) == DisplayState(3, 1, 2, "bottom", turn="top")
    assert display_state(seated(sheet, "top")) == DisplayState(1, 3, 2, "top", turn="bottom")


def test_each_offer_waits_at_the_row_that_must_answer_it():
    sheet = new_sheet(OPENING_TURNS[0], "double", beavers=True)
    assert display_state(sheet).offer == Offer("double", "bottom", 2)
    assert display_state(do(sheet, "beaver")).offer == Offer("double", "top", 4)
    assert display_state(do(sheet, cmd.Concede(LIGHT, 2))).offer == Offer("concession", "top", 2)


def test_crawford_shows_for_its_one_game():
    sheet = new_sheet(OPENING_TURNS[0], "double", "drop", score=(0, 1), length=3)
    assert display_state(sheet).crawford
    sheet = do(sheet, OPENING_TURNS[0], cmd.Concede(DARK), cmd.AcceptConcession())
    assert not display_state(sheet).crawford


@pytest.mark.parametrize(
    ("light_row", "home", "player", "places"),
    [
        ("bottom", "high", LIGHT, {("bottom", 11), ("bottom", 4), ("top", 0)}),
        ("bottom", "high", DARK, {("top", 11), ("top", 4), ("bottom", 0)}),
        ("bottom", "low", LIGHT, {("bottom", 0), ("bottom", 7), ("top", 11)}),
        ("top", "low", DARK, {("bottom", 0), ("bottom", 7), ("top", 11)}),
    ],
)
def test_a_call_lights_the_offenders_1_8_and_13(light_row, home, player, places):
    sheet = called(seated(new_sheet(*OPENING_TURNS), light_row, home), player, (1, 8, 13, 25))
    alert = display_state(sheet).alert
    assert (alert.kind, alert.points, alert.bar) == ("call", places, True)


def test_no_point_is_lit_while_the_seats_are_unknown():
    assert display_state(called(new_sheet(*OPENING_TURNS))).alert.points == frozenset()


def test_silent_mode_shows_only_cube_and_score():
    sheet = seated(new_sheet(OPENING_TURNS[0], "double", "take", score=(1, 3), length=7))
    for alerted in (called(sheet), asked(sheet, ev.Choice("a"), ev.Choice("b"))):
        assert display_state(alerted, silent=True, not_legal_yet=True) == DisplayState(
            3, 1, 2, "bottom"
        )


def test_a_question_about_a_play_lights_the_points_in_doubt():
    sheet = seated(new_sheet("light 31: 8/5 6/5"))
    other = new_sheet("light 31: 8/5 24/23").last_row.turn
    sheet = asked(sheet, ev.Choice("As seen"), ev.Choice("Other", (ev.TurnReplaced(0, other),)))
    alert = display_state(sheet).alert
    assert alert.points == {("bottom", 6), ("bottom", 7), ("top", 10), ("top", 11)}


def test_the_question_whether_a_play_was_legal_lights_its_points_and_is_no_call():
    sheet = seated(new_sheet(*OPENING_TURNS))
    made = ev.CallMade(0, called(sheet).open_call)
    state = display_state(asked(sheet, ev.Choice("It was legal"), ev.Choice("It was not", (made,))))
    assert (state.alert.kind, state.alert.word) == ("question", "LEG?")
    assert state.alert.points == display_state(called(sheet)).alert.points


def test_an_unanswered_question_gives_the_digits_back_after_two_turns():
    sheet = asked(new_sheet(OPENING_TURNS[0]), ev.Choice("3-1"), ev.Choice("3-2"))
    assert display_state(do(sheet, OPENING_TURNS[1])).alert.word == "3-1?"
    assert display_state(do(sheet, *OPENING_TURNS[1:3])).alert is None


def test_the_console_gets_the_same_state_as_json():
    sheet = called(seated(new_sheet(*OPENING_TURNS, score=(1, 3), length=7)))
    mirror = json.loads(json.dumps(state_json(display_state(sheet))))
    assert mirror["digits"] == "1 FOUL 3"
    assert mirror["alert"]["points"] == [["bottom", 4], ["top", 0]]
