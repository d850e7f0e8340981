"""What is not sure enough becomes a question or a mark, never a call or a silent entry."""

from dataclasses import replace
from itertools import count

import pytest

from bgref.sheet import events as ev
from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Doubt, Kind, Step
from bgref.tracker.accusing import is_beyond_doubt
from bgref.tracker.board_watch import BoardWatch, Stillness
from bgref.tracker.cells import NO_RECORD, Cell, count_costs, counted
from bgref.tracker.dice_watch import DiceWatch
from bgref.tracker.evidence import UNREAD
from bgref.tracker.hand_watch import HandWatch
from bgref.tracker.history import History
from bgref.tracker.margins import leads_by_enough
from bgref.tracker.oddness import oddness
from bgref.tracker.seats import SEATINGS
from bgref.tracker.spells import Spell
from engine.position import OPENING, Roll
from tests.engine.literals import pos
from tests.tracker.table import DARK, LIGHT, Table
from training.table.camera import Camera
from training.table.habits import Habits
from training.table.noise import USUAL, Noise
from training.table.players import match_script
from training.table.scoring import referee, tally
from vision.observation import Count, Die, Hand, Observation, Stack

THREE_TURNS = ["light 3-1 8/5 6/5", "dark 4-2 8/4 6/4", "light 6-1 13/7 8/7"]


def three_turns(table):
    table.opening()
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    return table.record, table.calls


@pytest.mark.parametrize(("point", "by"), [(24, -1), (13, -1), (8, 1), (10, 1), (5, -1)])
def test_a_point_that_is_always_misread_costs_no_turn(point, by):
    table = Table()
    table.misread_point(LIGHT, point, by)
    assert three_turns(table) == (THREE_TURNS, [])


def test_a_point_that_is_never_in_view_holds_nothing_up():
    table = Table()
    table.misread_point(LIGHT, 4, hidden=True)
    assert three_turns(table) == (THREE_TURNS, [])


def test_a_part_of_the_table_that_passes_for_a_hand_holds_nothing_up():
    table = Table()
    table.see_through(lambda seen: replace(seen, hands=(*seen.hands, Hand(0.5, 0.5, None))))
    assert three_turns(table) == (THREE_TURNS, [])


def test_a_logo_or_spare_die_on_the_surface_is_no_part_of_a_roll():
    table, spare = Table(), Die(0.5, 0.5, (0.0, 0.0, 0.0, 0.0, 1.0, 0.0))
    table.see_through(lambda seen: replace(seen, dice=(*seen.dice, spare)))
    table.wait(2)
    assert three_turns(table) == (THREE_TURNS, [])


def test_a_die_counts_for_the_face_on_which_it_comes_to_rest():
    table, spots = Table(OPENING), set()

    def still_turning(die):
        first = not die.spinning and (die.x, die.y) not in spots
        spots.add((die.x, die.y))
        return replace(die, chances=die.chances[::-1]) if first else die

    table.see_through(lambda seen: replace(seen, dice=tuple(map(still_turning, seen.dice))))
    table.turn(LIGHT, 31, "8/5 6/5")
    assert (table.record, table.calls) == (THREE_TURNS[:1], [])


def test_dice_that_are_blurred_but_lie_still_are_read():
    table = Table()
    table.change_dice(lambda die: replace(die, spinning=True))
    assert three_turns(table) == (THREE_TURNS, [])


def test_the_play_overrules_a_die_that_was_read_unsurely_and_the_turn_is_marked():
    table = Table(OPENING)
    table.misread_die(6, 4, 0.7)
    table.turn(LIGHT, 61, "13/7 8/7")
    assert (table.record, table.calls) == (["light 6-1 13/7 8/7 ?"], [])


def test_a_die_that_no_play_can_settle_is_asked_about():
    table = Table(pos("bar 13x14", "6x5 5x5 4x5"))
    table.misread_die(5, 4, 0.55)
    table.turn(LIGHT, 65)
    (question,) = table.sheet.open_questions
    assert (question.text, table.record) == ("Was the roll 6-4, 6-5 or 6-6?", ["light 6-4 ?"])
    table.write(ev.QuestionAnswered(0.0, question.id, 1))
    assert table.record == ["light 6-5"]


def test_a_dance_that_many_rolls_fit_is_only_marked():
    table = Table(pos("bar 13x14", "6x3 5x3 4x3 3x2 2x2"))
    table.change_dice(lambda die: None if die.value == 5 else die)
    table.turn(LIGHT, 65)
    table.see_plainly()
    table.turn(DARK, 21, "6/4 5/4")
    first, _ = table.sheet.games[0].rows[1:]
    assert (first.review, first.after, table.sheet.questions) == (True, first.before, ())


def test_dice_that_were_never_seen_are_inferred_and_marked():
    table = Table().opening()
    table.see_through(lambda seen: replace(seen, dice=()))
    table.turn(DARK, 42, "8/4 6/4")
    table.see_plainly()
    table.turn(LIGHT, 61, "13/7 8/7")
    assert table.record == [THREE_TURNS[0], "dark 4-2 8/4 6/4 ?", THREE_TURNS[2]]


def test_a_foul_that_rests_on_an_unsure_die_is_marked_and_not_called():
    table = Table(OPENING)
    table.misread_die(4, 5, 0.04)
    table.turn(LIGHT, 64, "13/7 13/8")
    assert (table.record, table.calls) == (["light 6-5 13/8 13/7 ?"], [])


def test_a_checker_that_goes_unseen_is_not_taken_to_be_borne_off():
    table = Table(pos("13 6x4 5x3 4x3 3x2 2x2", "6x5 5x5 4x5"))
    table.misread_point(LIGHT, 1, -1)
    table.turn(LIGHT, 41, "13/9 2/1")
    assert table.calls == []
    assert table.record[0].startswith("light 4-1 13/9 2/1")


def test_a_later_turn_settles_a_doubt_and_takes_its_mark_away():
    table = Table(pos("6 5 2x5", "6x5 5x5 4x5"), piles_checkers=1.0)
    table.misread_die(6, 4, 0.4)
    table.throw(LIGHT, 61)
    table.shove(LIGHT, "6/off 5/4 2/2")  # the pile is touched, and so may have gained a checker
    table.end_turn(LIGHT)
    assert table.record == ["light 6-1 6/off 5/4 ?"]
    table.see_plainly()
    table.turn(DARK, 65, "6/off 5/off")
    table.turn(LIGHT, 33, "4/1 2/off 2/off 2/off")
    assert table.record[0] == "light 6-1 6/off 5/4"
    assert table.sheet.position == table.stage.position


def test_a_moment_without_the_board_costs_nothing():
    table = Table().opening()
    table.throw(DARK, 42)
    table.see_through(lambda seen: None)
    table.move(DARK, "8/4")
    table.see_plainly()
    table.move(DARK, "6/4")
    table.end_turn(DARK)
    assert (table.record, table.calls) == (THREE_TURNS[:2], [])


@pytest.mark.parametrize("missed", [1, 2])
def test_missed_turns_are_bridged_and_marked(missed):
    table = Table().opening()
    script = [(DARK, 42, "8/4 6/4"), (LIGHT, 61, "13/7 8/7"), (DARK, 53, "8/3 6/3")]
    script += [(LIGHT, 43, "13/9 13/10"), (DARK, 21, "13/11 24/23")]
    table.see_through(lambda seen: None)
    for number, turn in enumerate(script):
        if number == missed:
            table.see_plainly()
        table.turn(*turn)
    assert table.record[1] == "dark 4-2 8/4 6/4 ?"
    assert (table.record[-1], len(table.record)) == ("dark 2-1 24/23 13/11", 6)
    assert (table.sheet.position, table.calls) == (table.stage.position, [])


def test_after_many_missed_turns_play_goes_on_from_the_board():
    table = Table().opening()
    table.see_through(lambda seen: None)
    table.set_up(pos("20x2 13x3 8x2 7x2 6x2 5x2 4x2", "22x2 13x3 8x4 6x2 4x2 3x2"))
    table.see_plainly()
    for dice, play in ((21, "13/10"), (54, "13/4")):
        table.turn(LIGHT, dice, play)
        table.turn(DARK, dice, play)
    assert (table.sheet.position, table.calls) == (table.stage.position, [])
    assert table.sheet.review_marks


@pytest.mark.parametrize("seed", [1, 2])
def test_a_game_with_every_habit_and_the_usual_errors_has_no_false_call_or_silent_error(seed):
    script = match_script(seed, games=1)
    counts, _ = tally(referee(Camera(script, USUAL, seed), script.truth), script.truth)
    assert (counts["false"], counts["silent"]) == (0, 0)
    assert counts["right"] >= counts["turns"] - 1 > 10


@pytest.mark.parametrize("chance", [0.7, 0.998], ids=["behind a cup", "in a new light"])
def test_a_checker_that_drops_out_of_sight_in_the_middle_of_a_game_is_still_there(chance):
    table = Table().opening()
    table.misread_point(DARK, 13, -1, chance)
    table.turn(DARK, 42, "8/4 6/4")
    table.turn(LIGHT, 61, "13/7 8/7")
    assert (table.record, table.calls) == (THREE_TURNS, [])


def test_stacks_that_vanish_under_an_unnoticed_arm_are_no_foul():
    table = Table().opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.wait(1)
    table.misread_point(LIGHT, 5, -2)
    unnoticed = table.lens
    table.lens = lambda seen: unnoticed(replace(seen, hands=())) if seen.moving else seen
    table.end_turn(DARK)
    table.wait(1)
    assert (table.record, table.calls) == (THREE_TURNS[:2], [])


def test_every_turn_is_marked_at_a_table_where_many_points_are_misread():
    script = match_script(3, Habits(), games=1)
    poor = Noise(stack_misread=0.1, stack_misread_sure=0.5)
    rows = referee(Camera(script, poor, 3), script.truth).games[0].rows
    assert all(row.review for row in rows[10:] if row.turn and row.turn.dice)
    assert len(rows) > 20


def test_an_unnoticed_arm_over_the_dice_does_not_end_a_half_made_play():
    table, frames = Table().opening(), count()
    table.throw(DARK, 64)
    table.move(DARK, "8/2")
    table.wait(1)
    table.misread_point(LIGHT, 13, -5)
    unnoticed = table.lens

    def once(seen):
        if next(frames) == 0:
            return replace(unnoticed(seen), dice=(), moving=True, fresh=True)
        return seen

    table.lens = once
    table.wait(0.3)
    table.move(DARK, "6/2")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 6-4 8/2 6/2"], [])


def test_a_foul_that_ends_under_an_unnoticed_arm_is_called_when_the_arm_has_gone():
    table = Table().opening(DARK)
    table.throw(LIGHT, 64)
    table.shove(LIGHT, "13/7 13/8")
    table.misread_point(LIGHT, 6, -5)
    unnoticed = table.lens
    table.lens = lambda seen: unnoticed(replace(seen, hands=(), moving=True, fresh=True))
    table.end_turn(LIGHT)
    assert table.calls == []
    table.see_plainly()
    table.wait(2)
    assert table.calls == [("illegal-play", LIGHT, None)]
    assert table.sheet.open_call.seen == table.stage.position


def test_a_stack_that_was_surely_read_otherwise_stays_in_doubt_until_it_reads_as_believed():
    def stack(light, chance=1.0):
        chances = [0.0, 0.0, 0.0, 1 - chance]
        chances[light] = chance
        return Stack(Count(tuple(chances)), Count((1.0,)))

    def contradicted_after(first, hands=()):
        row = (stack(0),) * 12
        seen = Observation(0.0, (first, *row[1:]), row, row[0], hands=hands, moving=bool(hands))
        watch.see(seen, hands)
        return watch.contradicted

    watch, over_it = BoardWatch(), (Hand(0.05, 0.3, "top"),)
    assert contradicted_after(stack(0)) == set()
    assert contradicted_after(stack(1), over_it) == {0}
    assert contradicted_after(stack(2, 0.55), over_it) == {0}
    assert contradicted_after(stack(0)) == set()


def test_a_foul_with_only_one_visible_die_is_marked_and_not_called():
    table = Table(pos("25 13x5 8x4 6x5", "13x6 8x4 6x5"))
    table.change_dice(lambda die: None if die.value == 2 else die)
    table.throw(LIGHT, 42)
    table.shove(LIGHT, "13/7")
    table.end_turn(LIGHT)
    table.turn(DARK, 65, "13/8 13/7")
    assert (table.record[0][-2:], table.calls) == ("!?", [])


def test_last_checkers_that_vanish_under_an_unnoticed_arm_do_not_win_the_game():
    table = Table(pos("14x2 6x5", "3 2x3"))
    table.turn(LIGHT, 21, "6/3")
    table.turn(DARK, 32, "3/off 2/off")
    table.throw(LIGHT, 64)
    table.move(LIGHT, "14/4")
    table.misread_point(DARK, 2, -2)
    unnoticed = table.lens
    table.lens = lambda seen: unnoticed(replace(seen, hands=(), moving=True, fresh=True))
    table.end_turn(LIGHT)
    table.see_plainly()
    table.wait(2)
    assert (table.results, table.record[2:]) == ([], ["light 6-4 14/4"])


def test_a_foul_is_not_called_while_the_arm_hides_a_stack_that_would_clear_it():
    table = Table().with_a_clean_record(pos("6x2 5x2 4x4 13x5", "6x5 5x5 4x5"))
    table.throw(LIGHT, 44)
    table.move(LIGHT, "6/2 6/2 5/1")
    table.wait(1)
    table.misread_point(LIGHT, 5, hidden=True)
    arm = table.lens
    table.move(LIGHT, "5/1")
    table.misread_point(LIGHT, 1, -1)
    miscount = table.lens
    table.lens = lambda seen: arm(miscount(seen))
    table.end_turn(LIGHT)
    table.wait(0.5)
    table.see_through(miscount)
    table.wait(2)
    assert table.calls == []


def throws_after(frames):
    """Each frame is its time and its dice, as (face, x), with a hand between them."""
    hands = HandWatch()
    watch = DiceWatch(hands)
    for time, dice in frames:
        read = tuple(
            Die(x, 0.5, tuple(float(face == f) for f in range(1, 7)), 1.0, spinning=time == 0)
            for face, x in dice
        )
        hand = Hand(0.3, 0.6, "bottom")
        seen = Observation(time, (), (), None, read, None, (hand,), moving=time == 0)
        hands.see(seen)
        watch.see(seen)
    return [lying.throw for lying in watch.throws]


def test_a_die_that_is_found_late_and_then_slid_is_not_a_double_with_itself():
    alone = [(time, [(3, 0.1)]) for time in (0, 0.2, 0.4, 0.6)]
    found = [(2.0, [(3, 0.1), (4, 0.3)]), (2.2, [(3, 0.1), (4, 0.3)]), (2.4, [(3, 0.1)])]
    slid = [(time, [(3, 0.1), (4, 0.4)]) for time in (2.6, 2.8)]
    assert [str(throw.roll) for throw in throws_after(alone + found + slid)] == ["4-3"]


@pytest.mark.parametrize(("together", "doubted"), [(True, False), (False, True)])
def test_a_double_is_doubted_if_its_dice_were_never_seen_together(together, doubted):
    first = [(time, [(4, 0.1)]) for time in (0, 0.2, 0.4)]
    second = [(time, [(4, 0.1)] * together + [(4, 0.4)]) for time in (0.6, 0.8)]
    (throw,) = throws_after(first + second)
    assert (str(throw.roll), throw.glimpsed) == ("4-4", doubted)


def test_of_two_rolls_that_read_alike_and_fit_the_play_the_one_with_fewer_plays_is_entered():
    table = Table(OPENING)
    table.misread_die(6, 2, 0.55)
    table.turn(LIGHT, 62, "24/16")
    assert table.record == ["light 6-2 24/16 ?"]


@pytest.mark.parametrize(
    ("after", "usual"), [("24 18 6x2 5x2 4x3 2x2 1x3", False), ("24 18 6x3 5 4x4 2x2 1x2", True)]
)
def test_a_checker_that_is_missed_after_a_whole_play_is_no_usual_early_bear_off(after, usual):
    dark = "13x2 5x3 4x4 3x3 2x3"
    before = pos("24x2 6x3 5x2 4x4 2x2 1x2", dark)
    assert (oddness(before, pos(after, dark), LIGHT, Roll(6, 5)) < tuning.CALL_ODDNESS) == usual


@pytest.mark.parametrize(("play", "called"), [("7/3 7/3", False), ("8/4 6/1", True)])
def test_a_checker_that_the_sheet_has_where_none_shows_may_have_stood_elsewhere(play, called):
    dark = "24x2 7x2 6x2 5x4 4x2 3x3"
    table = Table().with_a_clean_record(pos("23x2 13x2 8x3 7x2 6x2 5x2 4x2", dark))
    table.misread_point(LIGHT, 7, by=-1)
    table.as_well(Table.recount_nothing)
    table.wait(2)
    believed = pos("23x2 13x2 8x4 7 6x2 5x2 4x2", dark)
    table.write(ev.PositionSet(0.0, table.sheet.next_id, believed, LIGHT))
    table.turn(LIGHT, 21, "6/3")
    table.turn(DARK, 21, "5/3 4/3")
    table.throw(LIGHT, 44)
    table.shove(LIGHT, f"13/9 13/9 {play}")
    table.wait(1)
    table.end_turn(LIGHT)
    assert bool(table.calls) == called


def test_two_turns_against_a_closed_board_are_no_foul_though_one_roll_was_not_seen():
    table = Table().with_a_clean_record(pos("6x3 5x3 4x2 3x2 2x3 1x2", "bar 6 4x3 3x3 2x4"))
    table.change_dice(lambda die: None)
    table.turn(LIGHT, 21, "5/4 2/off")
    table.wait(2)
    table.see_plainly()
    table.turn(LIGHT, 62, "6/off 4/2")
    assert table.calls == []


def test_a_stack_that_reads_one_too_many_and_then_one_fewer_has_more_likely_lost_a_checker():
    three, two = (Cell(*counted((0.0,) * n + (1.0,)), look=n) for n in (3, 2))
    costs = count_costs(0, three, two, 2, NO_RECORD, looks_hold=True)
    assert costs[1] < costs[2] < tuning.REVIEW_LEAD


def lead_is_enough(reading, lead, still, stacks_read=1000, before=UNREAD):
    """Of 23/1 as a fifth move, over the legal play that leaves that checker where it was."""
    start = Account(0.0, OPENING, LIGHT, OPENING)
    foul = Step(LIGHT, Roll(5, 5), pos("13x4 8x5 6x3 1x3"), Kind.FOUL)
    legal = Step(LIGHT, Roll(5, 5), pos("23 13x4 8x5 6x3 1x2"))
    counts = foul.after.light + foul.after.dark
    known = [Cell(*counted((0.0,) * n + (1.0,))) for n in counts]
    known[0] = Cell(*counted(reading))
    accounts = start.then(foul, 0.0), start.then(legal, lead)
    (earlier,) = History.of(SEATINGS[0], before, start).moments
    in_view = Spell(None, (Stack(Count((1.0,)), Count((1.0,))),) * 25)
    now = replace(earlier, spell=in_view, known=tuple(known), accounts=list(accounts))
    history = History(SEATINGS[0], (earlier, now))
    history.experience.stacks_read = stacks_read
    return leads_by_enough(history, foul, still, False)


def test_in_a_moving_picture_a_foul_must_rest_on_a_checker_that_is_surely_there():
    sure, unsure = (0, 0, 0, 1.0), (0, 0, 0.3, 0.7)
    assert lead_is_enough(sure, 5.0, still=False)
    assert lead_is_enough(unsure, 5.0, still=True)
    assert not lead_is_enough(unsure, 5.0, still=False)


def test_a_touched_stack_that_shows_its_old_count_in_a_moving_picture_must_be_seen_again():
    three = (0, 0, 0, 1.0)
    before = (Cell(*counted(three)), *[Cell(*counted((1.0,)))] * 49)
    assert lead_is_enough(three, 5.0, still=True, before=before)
    assert not lead_is_enough(three, 5.0, still=False, before=before)


def test_an_unsure_count_weighs_more_against_a_call_until_the_table_has_proved_good():
    sure, unsure = (0, 0, 0, 1.0), (0, 0, 0.3, 0.7)
    assert lead_is_enough(sure, 5.0, still=True, stacks_read=0)
    assert not lead_is_enough(unsure, 5.0, still=True, stacks_read=0)


def test_a_foul_needs_a_wider_lead_where_it_does_not_fit_its_own_stack():
    three, four = (0, 0, 0, 1.0), (0, 0, 0, 0, 1.0)
    assert lead_is_enough(three, 2.0, still=True)
    assert not lead_is_enough(four, 2.0, still=True)


def test_a_foul_needs_a_wider_lead_on_a_point_that_has_just_shown_the_wrong_colour():
    darks_24_point = 48
    before = tuple(Cell(*counted((0, 1.0))) if i == darks_24_point else None for i in range(50))
    assert not lead_is_enough((0, 0, 0, 1.0), 2.0, still=True, before=before)


def test_turns_are_marked_while_the_board_shows_a_checker_in_another_place():
    table = Table().opening()
    table.throw(DARK, 42)
    table.misread_point(LIGHT, 13, -1, chance=0.6)
    short = table.lens
    table.misread_point(LIGHT, 8, 1, chance=0.6)
    over = table.lens
    table.lens = lambda seen: over(short(seen))
    table.move(DARK, "8/4 6/4")
    table.end_turn(DARK)
    table.turn(LIGHT, 21, "6/3")
    table.see_plainly()
    table.turn(DARK, 21, "13/10")
    assert table.record[1:] == ["dark 4-2 8/4 6/4 ?", "light 2-1 6/3 ?", "dark 2-1 13/10"]


@pytest.mark.parametrize(("kind", "leads"), [(Kind.PLAY, True), (Kind.FOUL, False)])
def test_a_foul_needs_a_wider_lead_over_an_account_that_also_undoes_an_earlier_one(kind, leads):
    first, foul = (Step(LIGHT, Roll(2, 1), pos(f"{n}"), k) for n, k in ((9, kind), (5, Kind.FOUL)))
    legal = tuple(Step(LIGHT, Roll(2, 1), pos(f"{n}")) for n in (8, 5))
    doubt = Doubt(2.0, 0, (first, foul), legal)
    account = Account(0.0, foul.after, DARK, foul.after, doubt.ours, (doubt,))
    history = History.of(SEATINGS[0], UNREAD, account)
    assert leads_by_enough(history, foul, still=True, shaky_dice=False) == leads


@pytest.mark.parametrize(
    ("thrown", "read", "play", "is_called"),
    [
        (32, 6, "13/10 13/11", False),
        (52, 6, "13/8 13/11", True),  # a miscount by one pip looks just the same
    ],
)
def test_a_die_that_is_read_surely_convicts_only_of_a_usual_slip(thrown, read, play, is_called):
    table = Table().opening()
    table.misread_die(thrown // 10, read, chance=0.9999)
    table.turn(DARK, thrown, play)
    table.wait(2)
    assert (len(table.calls), len(table.sheet.open_questions)) == (is_called, not is_called)


def test_an_arm_has_gone_as_soon_as_its_row_looks_as_it_did_in_the_last_still_picture():
    def seen(time, look):
        bare = Stack(Count((1.0,)), Count((1.0,)), look=1)
        top = (replace(bare, look=look),) * 12
        return Observation(time, top, (bare,) * 12, bare, moving=time > 0)

    board = BoardWatch()
    board.see(seen(0.0, look=1), ())
    board.see(seen(0.2, look=2), ())  # in its shadow
    assert board.sides_with_no_arm(seen(0.4, look=3)) == {"bottom"}
    assert board.sides_with_no_arm(seen(0.4, look=1)) == {"top", "bottom"}


@pytest.mark.parametrize(("touched", "calls"), [(False, 1), (True, 0)])
def test_a_checker_that_never_showed_can_only_have_stood_where_the_picture_changed(touched, calls):
    table = Table().with_a_clean_record(pos("24x3 13x4 8x4 6x4", "24x3 13x4 8x4 6x4"))
    table.misread_point(LIGHT, 22, by=-1)
    table.turn(LIGHT, 21, "24/22 6/5")
    table.turn(DARK, 21, "8/7 8/6")
    table.throw(LIGHT, 11)
    table.shove(LIGHT, "22/21 21/20" if touched else "22/20")
    table.shove(LIGHT, "8/7 6/5 5/4")
    table.wait(2)
    table.end_turn(LIGHT)
    assert len(table.calls) == calls


@pytest.mark.parametrize(("stillness", "sure"), [(Stillness.NONE, False), (Stillness.WHOLE, True)])
def test_a_checker_that_seems_to_go_backwards_is_called_only_when_nothing_moves(stillness, sure):
    table = Table().with_a_clean_record(pos("24x2 13x4 8x3 6x4", "24x2 13x5 8x3 6x5"))
    before = table.stage.position
    table.throw(LIGHT, 42)
    table.shove(LIGHT, "24/20 8/11")
    table.end_turn(LIGHT)
    table.watch()
    assert is_beyond_doubt(table.tracker._umpire.game.turns.history, before, stillness) == sure


@pytest.mark.parametrize(("chance", "calls"), [(0.998, 1), (0.6, 0)])
def test_a_blot_that_is_read_unsurely_need_not_have_been_hit_on_the_way(chance, calls):
    table = Table(pos("24x2 13x5 8x3 6x5", "24x2 13x5 8x3 7 6x4"))
    table.misread_point(DARK, 7, by=-1, chance=1 - chance)
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 21, "13/10")
    table.throw(LIGHT, 65)
    table.shove(LIGHT, "24/13")
    table.end_turn(LIGHT)
    table.wait(2)
    assert len(table.calls) == calls
