import pytest

from engine.diagram import diagram
from engine.notation import format_hops, format_play, parse_hops
from engine.plays import legal_plays
from engine.position import ALL_ROLLS, OPENING, Hop, Position
from engine.written import parse_play
from tests.engine.literals import LIGHT, pos, roll


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("25/22 6/0", "bar/22 6/off"),
        ("24/18 18/13", "24/13"),
        ("13/8* 8/7", "13/8*/7"),
        ("6/4* 6/4", "6/4*(2)"),
        ("Bar/21, 3/OFF (2)", "bar/21 3/off(2)"),
        ("6/5 8/5*", "8/5* 6/5"),
        ("6/4(2)*", "6/4*(2)"),
        ("", ""),
    ],
)
def test_plays_are_shown_as_players_write_them(written, shown):
    assert format_hops(parse_hops(written)) == shown


def test_a_route_is_read_hop_by_hop():
    assert parse_hops("13/8*/7") == (Hop(13, 8, True), Hop(8, 7))


@pytest.mark.parametrize("text", ["13", "13/", "26/20", "6/4(0)", "6/4(99)", "x/y", "\u0663/1"])
def test_what_is_not_a_move_is_quoted(text):
    with pytest.raises(ValueError, match=f"^'{text[:2]}"):
        parse_hops(text)


def test_an_illegal_play_has_notation_too():
    assert format_play(OPENING, pos("24x2 13x3 8x4 7 6x5"), LIGHT, roll(64)) == "13/8 13/7"


def test_every_legal_play_is_read_back_from_its_notation():
    position = pos("bar 24 13x2 8 6x2", "2 4 6x2 14 15 20 22")
    for dice in ALL_ROLLS:
        for after, hops in legal_plays(position, LIGHT, dice).items():
            assert parse_play(format_hops(hops), position, LIGHT, dice) == after


def test_a_merged_hop_takes_the_route_that_hits_nothing_if_there_is_one():
    assert parse_play("20/12", pos("20", "10"), LIGHT, roll(53)) == pos("12", "10")
    assert parse_play("20/12", pos("20", "10 8x2"), LIGHT, roll(53)) == pos("12", "bar 8x2")


def test_hops_may_be_written_in_any_order():
    assert parse_play("18/13 24/18", OPENING, LIGHT, roll(65)) == pos("24 13x6 8x3 6x5")


def test_a_play_that_leaves_no_position_says_why():
    with pytest.raises(ValueError, match="there is no checker on the 9 point"):
        parse_play("9/3 13/8", OPENING, LIGHT, roll(65))
    with pytest.raises(ValueError, match="the opponent holds the 19 point"):
        parse_play("24/19 24/18", OPENING, LIGHT, roll(65))


def test_the_diagram_shows_tall_stacks_the_bar_and_a_shared_point():
    assert diagram(pos("bar 6x7 1", "24 12x2")).splitlines() == [
        " 13 14 15 16 17 18      19 20 21 22 23 24",
        "+------------------+---+------------------+  X dark, 12 off",
        "| X                | O |                  |",
        "| X                |   |                  |",
        "|                  |   |                  |",
        "|                  |   |                  |",
        "|                  |   |                  |",
        "|                  |BAR|                  |",
        "|                  |   | 7                |",
        "|                  |   | O                |",
        "|                  |   | O                |",
        "|                  |   | O              ? |",
        "|                  |   | O              ? |",
        "+------------------+---+------------------+  O light, 6 off",
        " 12 11 10  9  8  7       6  5  4  3  2  1",
    ]


def test_the_diagram_says_when_a_side_has_more_than_fifteen():
    sixteen = Position((1, *OPENING.light[1:]), OPENING.dark)
    assert "O light, 1 too many" in diagram(sixteen)
