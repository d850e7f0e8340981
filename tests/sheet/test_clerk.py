import pytest

from bgref.errors import SheetError
from bgref.sheet import commands as cmd
from bgref.sheet import events as ev
from engine.actions import Cube
from engine.match import Rules
from engine.position import OPENING, Position, Roll
from tests.sheet.hand import DARK, LIGHT, OPENING_TURNS, do, new_sheet, plays, written


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("65: 13/7 13/9", "6-5"),
        ("65:", "played"),
        ("65: 7/1", "cannot be followed"),
        ("65: lovers' leap", "not a move"),
        ("65: " + "24/13 " * 50, "at most"),
        ("dark 65: 24/13", "other player's turn"),
        ("take", "no double"),
        ("beaver", "no double"),
        ("resign", "which player"),
        (cmd.EnterTurn(cmd.Written(play="24/13")), "Give the roll"),
        (cmd.EnterTurn(written("light resign", value=4)), "1, 2 or 3"),
        (cmd.SetPosition(Position((1,) * 25, OPENING.dark)), "25 checkers"),
        (cmd.SetPosition(Position((), ())), "25 counts"),
        (cmd.SetPosition(OPENING, cube=Cube(3)), "1, 2, 4"),
        (cmd.SetResult(1, LIGHT, 0), "from 1"),
        (cmd.SetResult(7, LIGHT, 1), "no game 7"),
        (cmd.DeleteTurn(77), "no longer"),
        (cmd.SwapColours(), "between games"),
        (cmd.EndMatch("forfeit"), "who wins"),
        (cmd.LetItStand(), "no open call"),
        (cmd.AcceptConcession(), "Nobody"),
        (cmd.SetTerms(ev.Terms(("x" * 61, ""))), "60 characters"),
        (cmd.SetTerms(ev.Terms(rules=Rules(length=5), score=(5, 0))), "0 to 4"),
    ],
)
def test_a_slip_is_refused_in_words(slip, words):
    with pytest.raises(SheetError, match=words):
        do(new_sheet(*OPENING_TURNS), slip)


def test_a_play_is_read_in_any_order_and_without_stars():
    start = new_sheet("light 21: 13/11 6/5")
    assert plays(do(start, "43: 13/10 24/20"))[-1] == "24/20* 13/10"
    assert plays(do(start, "64: 20/14 24/20"))[-1] == "24/20*/14*"
    assert plays(do(start, "64: 24/14"))[-1] == "24/14*"


def test_a_hit_on_the_way_is_found_when_it_is_the_only_route():
    position = Position.from_points({13: 1, 6: 14}, {18: 2, 16: 1, 6: 12})
    sheet = new_sheet(cmd.SetPosition(position, LIGHT), "64: 13/3")
    assert plays(sheet) == ["13/9*/3"]


def test_a_roll_alone_can_be_corrected():
    sheet = new_sheet("light 41: 13/8", cmd.ReplaceTurn(1, cmd.Written(dice=Roll(3, 2))))
    assert (sheet.games[0].rows[0].turn.dice, plays(sheet)) == (Roll(3, 2), ["13/8"])


def test_a_closed_out_player_needs_no_roll():
    closed = Position.from_points(dict.fromkeys(range(1, 7), 2), {25: 1, 6: 14})
    sheet = new_sheet(cmd.SetPosition(closed, DARK), cmd.EnterTurn(cmd.Written()))
    assert (sheet.game.on_roll, sheet.review_marks) == (LIGHT, 0)


def test_a_beaver_and_a_raccoon_turn_the_cube():
    actions = map(cmd.CubeAction, ("double", "beaver", "raccoon"))
    sheet = new_sheet(*OPENING_TURNS, *actions, beavers=True, raccoons=True)
    assert sheet.game.cube == Cube(8, DARK)


def test_a_players_own_illegal_double_is_a_call():
    sheet = new_sheet(*OPENING_TURNS, cmd.CubeAction("double", DARK))
    assert (sheet.open_call.kind, sheet.open_call.player) == ("illegal-cube", DARK)


def test_one_that_is_let_stand_waits_for_its_answer():
    sheet = new_sheet(*OPENING_TURNS, cmd.CubeAction("double", LIGHT), cmd.CubeAction("take"))
    sheet = do(sheet, cmd.CubeAction("double", LIGHT), cmd.LetItStand(DARK))
    assert do(sheet, cmd.CubeAction("take")).game.cube == Cube(4, DARK)


@pytest.mark.parametrize(
    ("before", "after", "marks"),
    [
        (OPENING_TURNS, (), 1),
        ((), (), 0),
        (OPENING_TURNS, (cmd.Concede(DARK, 1), cmd.AcceptConcession(LIGHT)), 0),
    ],
)
def test_one_out_of_turn_or_outside_a_game_changes_nobodys_turn(before, after, marks):
    sheet = new_sheet(*before, cmd.CubeAction("double", DARK), *after)
    stood = do(sheet, cmd.LetItStand(LIGHT))
    assert (stood.game, len(stood.games), stood.open_call) == (sheet.game, len(sheet.games), None)
    assert stood.review_marks == marks


def test_a_second_press_of_double_changes_nothing():
    sheet = new_sheet(*OPENING_TURNS, cmd.CubeAction("double", LIGHT))
    again = do(sheet, cmd.CubeAction("double", LIGHT))
    assert (again.games, again.calls) == (sheet.games, ())


def test_a_concession_needs_the_opponent():
    sheet = new_sheet(*OPENING_TURNS, cmd.Concede(DARK, 1), cmd.Concede(DARK, 2))
    with pytest.raises(SheetError, match="opponent"):
        do(sheet, cmd.AcceptConcession(DARK))
    assert do(sheet, cmd.DeclineConcession(LIGHT)).offer is None
    assert do(sheet, cmd.AcceptConcession(LIGHT)).score == (2, 0)


def test_only_the_opponent_lets_a_play_stand():
    seen = new_sheet("light 65: 24/13").position
    call = ev.Call(1, "illegal-play", LIGHT, "Too far.", (13,), Roll(6, 4), seen)
    sheet = new_sheet().apply(ev.CallMade(1, call))
    with pytest.raises(SheetError, match="opponent"):
        do(sheet, cmd.LetItStand(LIGHT))
    stood = do(sheet, cmd.LetItStand(DARK))
    assert (stood.position, stood.calls[0].outcome, stood.open_call) == (seen, "stood", None)
    assert do(sheet, cmd.Replay()).position == OPENING


def test_a_time_out_gives_the_match_whatever_the_score():
    sheet = new_sheet(*OPENING_TURNS, cmd.EndMatch("time-out", DARK), length=7, score=(5, 0))
    assert (sheet.winner, sheet.over, sheet.score) == (DARK, True, (5, 1))
    assert do(sheet, cmd.Resume()).over
    assert do(sheet, cmd.Undo()).playing


def test_a_stopped_match_can_go_on():
    assert not new_sheet(*OPENING_TURNS, cmd.EndMatch(), cmd.Resume()).over


def test_swapping_seats_turns_a_game_round_and_is_learnt_anew_between_games():
    seated = new_sheet().apply(ev.Seated(1, ev.Seating("top", "low")))
    assert do(seated, cmd.SwapSeats()).seating is None
    assert do(seated, *OPENING_TURNS, cmd.SwapSeats()).seating == ev.Seating("bottom", "high")


def test_names_become_one_line_of_plain_text():
    sheet = new_sheet(cmd.SetTerms(ev.Terms((" Zoë\n\x1b[2J<b> ", "  "))))
    assert sheet.terms.names == ("Zoë [2J<b>", "Dark")
