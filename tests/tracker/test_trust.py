"""What the look of a stack and the record of a table allow the referee to call."""

from dataclasses import replace

import pytest

from bgref.tracker import tuning
from bgref.tracker.board_watch import BoardWatch
from bgref.tracker.cells import NO_RECORD, Cell, count_costs, counted, other_colour
from bgref.tracker.dice_record import DiceRecord
from bgref.tracker.evidence import UNREAD, Change
from bgref.tracker.experience import DICE_READ_BADLY, Experience
from bgref.tracker.throws import Throw, ThrownDie
from engine.position import OPENING, Roll
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Count, Cover, Observation, Stack

CALLED = [("illegal-play", LIGHT, None)]
RACE = "6x5 5x5 4x5"


def no_look(stack):
    return Stack(stack.light, stack.dark)


@pytest.mark.parametrize(("change", "calls"), [(lambda stack: stack, CALLED), (no_look, [])])
def test_an_unplayed_die_is_called_when_the_stack_that_could_hide_it_is_untouched(change, calls):
    table = Table()
    table.change_stacks(change)
    table.opening(DARK)
    table.turn(LIGHT, 62, "13/7")
    assert table.calls == calls


def test_the_look_tells_which_of_two_piles_has_gained_a_checker():
    table = Table(pos("6x4 3x5 2x5", RACE), piles_checkers=1.0)
    table.turn(LIGHT, 65, "6/off 6/1")
    table.turn(DARK, 65, "6/off 5/off")
    table.misread_die(4, 3, 0.5)
    table.turn(LIGHT, 64, "6/off 6/2")
    assert table.sheet.position == table.stage.position


def test_a_checker_that_leaves_a_pile_without_a_trace_is_no_foul():
    table = Table(pos("6x2 3 2x5", RACE), piles_checkers=1.0)
    table.change_stacks(lambda stack: replace(stack, look=0))
    table.turn(LIGHT, 64, "6/off 6/2")
    table.turn(DARK, 65, "6/off 5/off")
    table.turn(LIGHT, 32, "3/off 2/off")
    assert (table.calls, table.sheet.position) == ([], table.stage.position)


@pytest.mark.parametrize(
    ("read", "surely", "unsurely", "least", "most"),
    [
        (0, 0, 0, 0, 1),
        (150, 0, 0, 2.9, 3),
        (150, 0, 1, 2, 3),
        (150, 1, 0, 1, 2),
        (60, 3, 2, -2, -1.5),
    ],
)
def test_a_table_earns_credit_by_its_misreads(read, surely, unsurely, least, most):
    assert least <= Experience(read, surely, unsurely).credit <= most


def throw(*dice):
    """Of dice given as a face and its confidence."""
    chances = (
        tuple(sure if face == value else (1 - sure) / 5 for face in range(1, 7))
        for value, sure in dice
    )
    return Throw(tuple(ThrownDie(0.5, 0.5, each) for each in chances), 0.0, 2.0)


def test_a_face_that_plays_have_borne_out_is_trusted_more_until_a_clear_die_proves_wrong():
    record, doubtful = DiceRecord(), throw((5, 0.95), (2, 0.95))
    for _ in range(tuning.FACE_PROVEN):
        record.played(throw((5, 0.99), (3, 0.99)), Roll(5, 3))
    five, two = record.weighed(doubtful).dice
    assert (five.confidence > 0.99, two.confidence) == (True, pytest.approx(0.95))
    record.played(throw((6, 0.95), (3, 0.99)), Roll(4, 3))
    assert record.weighed(doubtful).dice[0].confidence == pytest.approx(0.82896, abs=1e-5)


@pytest.mark.parametrize(("doubt", "calls"), [(0.0, CALLED), (0.3, [])])
def test_no_call_rests_on_a_sure_die_at_a_table_where_many_are_murky(doubt, calls):
    table = Table()
    table.change_dice(
        lambda die: replace(die, chances=tuple(c + doubt * (1 / 6 - c) for c in die.chances))
    )
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.see_plainly()
    table.turn(LIGHT, 64, "13/7 13/8")
    assert (table.calls, table.live.advice) == (calls, () if calls else (DICE_READ_BADLY,))


def test_one_misread_beside_a_stack_that_may_hide_a_checker_is_no_foul_at_a_new_table():
    table = Table().opening(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 43, "8/4 6/3")
    table.turn(DARK, 53, "8/3 6/3")
    table.throw(LIGHT, 62)
    table.move(LIGHT, "8/2 8/6")
    table.misread_point(LIGHT, 13, by=-1)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


def test_an_unsure_misread_is_less_likely_than_a_sure_one_to_outlast_a_change():
    def cost_of_staying_wrong(chances):
        before, now = Cell(*counted(chances)), Cell(*counted((0, 0, 0, 0, 1.0)))
        return count_costs(0, before, now, 2, NO_RECORD, looks_hold=False)[3]

    sure, unsure = (0, 0, 0, 1.0), (0, 0, 0.3, 0.7)
    assert cost_of_staying_wrong(unsure) > tuning.STACK_UNSURE > cost_of_staying_wrong(sure)


def test_dice_that_have_read_badly_are_trusted_less_than_they_claim():
    throw = Throw((ThrownDie(0.2, 0.2, (0, 0.13, 0, 0, 0, 0.87)),), 0.0, 1.0)
    records = DiceRecord(), DiceRecord(blemished=True)
    usual, poor = (record.weighed(throw).dice[0].costs[1] for record in records)
    assert poor < usual / 2


def test_no_call_rests_on_a_new_count_of_a_stack_whose_pixels_have_not_changed():
    table = Table().with_a_clean_record(pos("6x5 5x5 4x5", "6x5 5x5 4x5"))
    table.turn(LIGHT, 21, "6/4 6/5")
    table.turn(DARK, 21, "6/4 6/5")
    table.throw(LIGHT, 65)
    table.move(LIGHT, "6/off 5/off")
    table.misread_point(LIGHT, 1, by=1)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == []


def test_a_stack_that_is_unsure_in_a_still_picture_stays_so_under_an_unnoticed_arm():
    def board(chances, moving):
        bare = Stack(Count((1.0,)), Count((1.0,)))
        top = (Stack(Count(chances), Count((1.0,))), *[bare] * 11)
        return Observation(0.0, top, (bare,) * 12, bare, (), None, (), Cover(), moving)

    watch = BoardWatch()
    watch.see(board((0.7, 0.3), moving=False), ())
    watch.see(board((1.0,), moving=True), ())
    assert watch.with_still_doubts(watch.view)[0].light.chances == (0.7, 0.3)


def test_one_miscount_and_one_unread_die_make_no_foul():
    table = Table().with_a_clean_record(pos("24x2 6x3 5x2 4x3 3x2 2x3", "8x3 6x3 5x3 4x3 3x3"))
    table.change_dice(lambda die: None if die.value == 2 else die)
    table.throw(LIGHT, 32)
    table.move(LIGHT, "6/3 4/2")
    without_the_die = table.lens
    table.misread_point(LIGHT, 2, by=-1)
    miscounted = table.lens
    table.lens = lambda seen: miscounted(without_the_die(seen))
    table.wait(2)
    table.end_turn(LIGHT)
    table.throw(DARK, 65)
    assert table.calls == []


def test_a_double_that_is_misread_on_both_dice_makes_no_foul_where_dice_read_badly():
    table = Table().with_a_clean_record(pos("6x2 5x2 3x2 2x3 1x2", RACE))
    table.tracker._umpire.game.experience.dice.blemished = True
    table.misread_die(1, 6, 0.99)
    table.turn(LIGHT, 11, "2/off 1/off 1/off")
    assert table.calls == []


def test_no_call_rests_on_a_count_that_had_one_chance_in_ten_of_being_another():
    assert Cell(*counted((0.0, 0.0, 0.0, 0.1, 0.9))).is_unsure_against(3)
    assert not Cell(*counted((0.0, 0.0, 0.0, 0.01, 0.99))).is_unsure_against(3)


def test_no_foul_is_called_just_after_a_doubtful_one_whose_die_was_not_read():
    table = Table().with_a_clean_record(OPENING)
    table.change_dice(lambda die: None if die.value == 6 else die)
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "13/22 13/21 8/20")
    table.end_turn(LIGHT)
    table.see_plainly()
    table.turn(DARK, 41, "13/9")
    assert table.calls == []


def on_the_ace_point(light, dark):
    """A reading of light's, and of nothing else."""
    counts = {0: light, other_colour(0): dark}
    sure = {i: Cell(*counted((0.0,) * count + (1.0,))) for i, count in counts.items()}
    return tuple(map(sure.get, range(len(UNREAD))))


def cost_of_a_marking(before, now):
    trust = NO_RECORD._replace(credit=3.0, barest={0: 1})
    return Change(before, now, trust).fit(OPENING).rows(LIGHT)[0][0]


def test_a_checker_of_the_other_colour_covers_a_marking_as_well():
    bare, covered = (cost_of_a_marking(UNREAD, on_the_ace_point(1, dark)) for dark in (0, 1))
    assert (bare, covered) == (6.0, 9.5)


def test_a_point_that_showed_bare_before_the_turn_holds_no_marking_though_the_record_lacks_it():
    now = on_the_ace_point(1, 0)
    bare, covered = (cost_of_a_marking(on_the_ace_point(0, dark), now) for dark in (0, 1))
    assert (bare, covered) == pytest.approx((9.5 * tuning.UNTOUCHED, 6.0 * tuning.UNTOUCHED))
