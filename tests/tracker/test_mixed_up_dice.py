"""Dice that are lost from sight, found late, or taken for those of another throw."""

from dataclasses import replace
from itertools import count

import pytest

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Kind, Step
from bgref.tracker.board_watch import Stillness
from bgref.tracker.dice_excuses import may_be_other_dice
from bgref.tracker.dice_watch import DiceWatch
from bgref.tracker.evidence import UNREAD
from bgref.tracker.excuses import has_an_excuse
from bgref.tracker.followed import Followed
from bgref.tracker.hand_watch import HandWatch
from bgref.tracker.history import History
from bgref.tracker.lying import Lying
from bgref.tracker.margins import leads_by_enough
from bgref.tracker.seats import SEATINGS
from bgref.tracker.throws import Throw, ThrownDie, roll_costs
from bgref.tracker.verdict import DIE_INFERRED
from engine.position import OPENING, Roll
from tests.engine.literals import pos
from tests.table.stage import opening
from tests.tracker.table import DARK, LIGHT, Table
from vision.observation import Cover, Die, Hand, Observation

CALLED = [("illegal-play", LIGHT, None)]


def history_of(foul, throw):
    history = History.starting(SEATINGS[0], OPENING, LIGHT, UNREAD).with_step(foul)
    *earlier, last = history.moments
    return replace(
        history, moments=(*earlier, replace(last, spell=replace(last.spell, throw=throw)))
    )


def test_an_early_roll_is_not_mixed_up_with_a_die_whose_fellow_was_missed():
    table = Table().opening()
    table.change_dice(lambda die: None if die.value == 2 else die)
    table.throw(DARK, 42)
    table.move(DARK, "8/4 6/4")
    table.throw(LIGHT, 61, looking=0.5)
    table.end_turn(DARK)
    table.move(LIGHT, "13/7 8/7")
    table.end_turn(LIGHT)
    assert table.record[1:] == ["dark 4-2 8/4 6/4 ?", "light 6-1 13/7 8/7"]


def test_a_die_that_is_slid_to_where_its_fellow_lay_keeps_its_own_face():
    table = Table().opening()
    table.throw(DARK, 52, looking=3)
    stage = table.stage
    five, two = stage.script.dice.latest
    stage.reach(DARK, (five.x, five.y))
    stage.wait(0.5, 0.5)
    stage.script.dice.set(
        stage.now, (five._replace(x=two.x, y=two.y + 0.1), two._replace(x=five.x, y=five.y))
    )
    stage.withdraw(DARK)
    table.wait(2)
    table.move(DARK, "13/8 13/11")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 5-2 13/11 13/8"], [])


@pytest.mark.parametrize("missed", range(4))
def test_a_hand_that_is_missed_while_it_slides_the_dice_does_not_end_a_trial_play(missed):
    table, readings = Table().opening(), count()
    table.throw(DARK, 42)
    table.move(DARK, "8/3")
    table.wait(1)

    def lens(seen):
        lost = seen.fresh and seen.moving and len(seen.dice) < 2 and next(readings) == missed
        return replace(seen, hands=(), cover=Cover(), dice=()) if lost else seen

    table.see_through(lens)
    table.slide_dice(DARK)
    table.shove(DARK, "3/4 6/4")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 4-2 8/4 6/4"], [])


def test_dice_that_one_reading_lacks_as_the_hand_withdraws_do_not_end_a_trial_play():
    table = Table().opening()
    table.throw(DARK, 42)
    table.move(DARK, "8/3")
    table.wait(1)
    table.watch()
    table.wait(0.1)
    readings = count()
    # The eye repeats its last reading for as long as nothing changes.
    table.see_through(
        lambda seen: replace(seen, dice=(), moving=(first := not next(readings)), fresh=first)
    )
    table.wait(1)
    table.see_plainly()
    table.shove(DARK, "3/4 6/4")
    table.end_turn(DARK)
    assert (table.record[1:], table.calls) == (["dark 4-2 8/4 6/4"], [])


def test_dice_that_come_back_into_sight_take_up_their_turn_again():
    table = Table().opening()
    table.throw(DARK, 42)
    given_up = []

    def lens(seen):
        given_up.append(table.tracker.live.dice is None)
        return seen if any(given_up) else replace(seen, dice=(), moving=True, fresh=True)

    table.see_through(lens)
    table.wait(3)
    assert (table.live.dice, any(given_up)) == (Roll(4, 2), True)


def test_a_double_after_a_dance_of_which_one_die_was_faintly_seen_is_not_called():
    table = Table(pos("24 13x5 8x4 6x5", "13x6 8x3 6x2 4x2 2x2"))
    table.turn(LIGHT, 21, "13/10")
    table.turn(DARK, 61, "8/2 2/1*")
    table.change_dice(lambda die: replace(die, presence=0.6) if die.value == 2 else None)
    table.turn(LIGHT, 42)
    table.see_plainly()
    table.double(DARK)
    assert table.calls == []


def test_a_die_that_tumbles_in_long_after_its_fellow_is_no_ground_for_a_call():
    def lying_since(time, face):
        followed = Followed(face / 10, 0.5, time, None, tumbled=True)
        for later in (0.0, 0.5):
            followed.add(
                Die(face / 10, 0.5, Throw.showing(Roll(face, face)).dice[0].chances),
                time + later,
                1.0,
            )
        return followed

    def is_excused(apart):
        throw = Lying([lying_since(0.0, 2), lying_since(apart, 5)]).throw
        foul = Step(LIGHT, Roll(5, 2), pos("24 18 13x4 8x3 6x4 3 2"), Kind.FOUL)
        return has_an_excuse(history_of(foul, throw), OPENING, foul, Stillness.WHOLE)

    assert (is_excused(0.3), is_excused(3.0)) == (False, True)


@pytest.mark.parametrize(("face", "calls"), [(4, []), (2, CALLED)])
def test_no_foul_is_called_that_a_third_die_would_make_two_legal_turns(face, calls):
    table = Table(pos("24x2 10x2 8x4 6x3 3x4", "21 18 7x2 6x4 4x2 3x2 2x3"))
    table.throw(LIGHT, 63)
    table.move(LIGHT, "10/7* 10/4*")
    table.wait(1)
    third = Die(0.4, 0.45, Throw.showing(Roll(face, face)).dice[0].chances)
    table.see_through(lambda seen: replace(seen, dice=(*seen.dice, third)))
    table.wait(1)
    table.move(DARK, "bar/21*")
    table.wait(1)
    table.see_plainly()
    table.end_turn(LIGHT)
    assert table.calls == calls


@pytest.mark.parametrize(("third", "excused"), [(5, True), (1, False)])
def test_the_second_of_two_turns_may_be_the_movers_own_once_the_board_is_closed(third, excused):
    before = pos("8x2 7x2 6x2 5x2 3x2 2x2 1x3", "bar 6x5 5x5 4x4")
    after = pos("6x2 5x2 4x3 3x3 2x2 1x3", "bar 6x5 5x5 4x4")
    foul = Step(LIGHT, Roll(4, 3), after, Kind.FOUL)
    history = history_of(foul, replace(Throw.showing(foul.roll), other_faces=frozenset({third})))
    assert may_be_other_dice(history, before, foul, still=True) == excused


@pytest.mark.parametrize(("read", "third"), [(Roll(2, 1), 6), (Roll(6, 2), 1)])
def test_two_turns_are_no_foul_whichever_two_of_their_three_faces_pass_for_the_roll(read, third):
    shut_out = "bar 13x4 8x5 6x5"
    before, after = (
        pos("15 6x2 5x4 4x2 3x2 2x2 1x2", shut_out),
        pos("6x3 5x3 4x2 3x3 2x2 1x2", shut_out),
    )
    foul = Step(LIGHT, Roll(6, 2), after, Kind.FOUL)  # 2-1: 15/14 5/3, and then 6-2: 14/6
    history = history_of(foul, replace(Throw.showing(read), other_faces=frozenset({third})))
    assert may_be_other_dice(history, before, foul, still=True)


def test_dice_far_behind_a_hand_may_be_under_an_arm_that_slants():
    hands = HandWatch()
    hands.see(Observation(0.0, (), (), None, hands=(Hand(0.25, 0.9, "top"),)))
    assert hands.may_hide(0.6, 0.3)
    assert not hands.may_hide(0.6, 0.7)


def test_dice_that_two_readings_lack_end_no_trial_play_if_no_hand_came_for_them():
    table = Table().with_a_clean_record(OPENING)
    table.throw(LIGHT, 53)
    table.move(LIGHT, "24/20 13/8")
    table.wait(3)
    readings = count()

    def lens(seen):
        if (reading := next(readings)) > 2:
            return replace(seen, fresh=True)
        return replace(seen, dice=(), moving=reading == 0, fresh=True)

    table.see_through(lens)
    table.wait(2)
    assert table.calls == []


def test_a_die_that_shows_for_a_moment_in_a_new_place_was_slid_and_not_picked_up():
    table = Table().with_a_clean_record(OPENING)
    table.throw(LIGHT, 53)
    table.move(LIGHT, "24/20 13/8")
    table.wait(1)
    table.stage.pick_up(LIGHT, [die.throw for die in table.stage.script.dice.latest])
    slid, readings = (Die(0.2, 0.5, (0.0, 0.0, 1.0, 0.0, 0.0, 0.0)),), count(-1)

    def lens(seen):
        reading = next(readings)
        hands = seen.hands if reading < 0 else ()
        dice = () if 0 <= reading < 2 else slid
        return replace(seen, dice=dice, hands=hands, moving=reading < 1, fresh=True)

    table.see_through(lens)
    table.stage.withdraw(LIGHT)
    table.wait(1)
    assert table.calls == []


def test_dice_that_are_slid_after_a_long_time_under_the_arm_end_no_turn():
    table = Table().with_a_clean_record(OPENING)
    table.throw(LIGHT, 42)
    table.move(LIGHT, "8/3")
    table.wait(1)
    table.see_through(lambda seen: replace(seen, dice=(), cover=Cover(("#",))))
    table.wait(tuning.SLIDE_TIME)
    stage, dice = table.stage, table.stage.script.dice.latest
    stage.pick_up(LIGHT, [die.throw for die in dice])
    table.see_plainly()
    stage.script.dice.set(stage.now, tuple(die._replace(y=die.y + 0.05) for die in dice))
    table.wait(0.6)
    stage.withdraw(LIGHT)
    table.wait(1)
    assert table.calls == []


@pytest.mark.parametrize("moving", [False, True])
def test_a_foul_with_a_roll_that_was_not_read_is_called_only_in_a_still_picture(moving):
    table = Table().with_a_clean_record(pos("24x2 13x5 8x3 6x5", "24x2 13x5 8x3 6x5"))
    murky = (0.37, 0.35, 0.1, 0.1, 0.04, 0.04)
    table.change_dice(lambda die: replace(die, chances=murky) if die.value == 5 else die)
    table.throw(LIGHT, 52)
    misread = table.lens
    reaching_in = (Hand(0.5, 0.9, "bottom"),)
    if moving:
        table.see_through(
            lambda seen: replace(misread(seen), moving=True, hands=seen.hands or reaching_in)
        )
    table.shove(LIGHT, "13/11 13/11 6/4")
    table.end_turn(LIGHT)
    assert bool(table.calls) != moving


def test_dice_that_were_slid_and_forgotten_make_no_foul_of_a_later_roll_that_was_slid_too():
    table = Table(dice_swept=1.0).with_a_clean_record(pos("13x5 8x5 6x5", "22 8x5 6x5 5x4"))
    table.throw(LIGHT, 54)
    table.move(LIGHT, "13/8 13/9")
    table.slide_dice(LIGHT)
    table.wait(1)
    table.change_dice(lambda die: die if die.spinning or (die.x < 0.5) == dark_half else None)
    dark_half = table.stage.row_of(DARK) == "top"
    table.throw(DARK, 65)
    table.snatch_dice(DARK)
    table.see_plainly()
    table.move(DARK, "22/11")
    table.end_turn(LIGHT)
    assert table.calls == []


@pytest.mark.parametrize("tumbles", [True, False])
def test_two_turns_of_one_roll_are_not_one_foul_though_the_dance_between_was_missed(tumbles):
    table = Table().with_a_clean_record(pos("13x5 8x2 6x2 5x2 4x2 3x2", "bar 13x5 8x4 6x5"))
    table.turn(LIGHT, 32, "13/8")
    table.wait(0.5)
    table.change_dice(lambda die: die if tumbles or not die.spinning else None)
    table.turn(LIGHT, 32, "13/8")
    table.throw(DARK, 66)
    assert table.calls == []


@pytest.mark.parametrize(("lead", "enough"), [(2.0, False), (4.0, True)])
def test_a_foul_needs_a_wide_lead_over_the_same_position_played_with_other_dice(lead, enough):
    after = pos("24x2 13x4 8x4 6x5", "24x2 13x5 8x3 6x5")
    start, foul = Account(0.0, OPENING, LIGHT, OPENING), Step(LIGHT, Roll(6, 5), after, Kind.FOUL)
    rival = start.then(Step(LIGHT, Roll(3, 2), after), lead).then(Step(DARK, Roll(6, 5), after), 0)
    history = History.of(SEATINGS[0], UNREAD, start.then(foul, 0.0), rival)
    assert leads_by_enough(history, foul, still=True, shaky_dice=False) == enough


@pytest.mark.parametrize(("play", "urgent"), [("8/2", True), ("8/2 6/2", False)])
def test_the_eye_is_asked_to_look_again_when_the_dice_of_a_half_made_play_vanish(play, urgent):
    table = Table().opening()
    table.throw(DARK, 64)
    table.move(DARK, play)
    table.wait(1)
    table.change_dice(lambda die: None)
    table.wait(1.5)
    assert (table.live.urgent, table.calls) == (urgent, [])


@pytest.mark.parametrize("seed", range(3))
def test_a_foul_is_called_though_its_dice_were_slid_and_show_the_opponents_last_roll(seed):
    table = Table(seed=seed, dice_swept=1.0).with_a_clean_record(OPENING)
    table.turn(LIGHT, 31, "8/5 6/5")
    table.turn(DARK, 64, "24/14")
    table.throw(LIGHT, 64)
    table.slide_dice(LIGHT)
    table.wait(2)
    table.move(LIGHT, "24/18 24/21")
    table.end_turn(LIGHT)
    assert table.calls == CALLED


def test_dice_that_were_left_lying_are_no_new_throw_after_one_reading_misses_them():
    hands, dice = (
        HandWatch(),
        (Die(0.2, 0.5, (1.0, 0, 0, 0, 0, 0)), Die(0.3, 0.5, (0, 0, 0, 0, 1.0, 0))),
    )
    watch = DiceWatch(hands)
    watch.see(opening(0.0, dice=dice))
    watch.dismiss(watch.throws[0])
    passing = opening(1.0, hands=(Hand(0.25, 0.4, "top"),))
    for seen in (passing, opening(1.2), opening(2.5, dice=dice)):
        hands.see(seen)
        watch.see(seen)
    assert watch.throws == []


@pytest.mark.parametrize(
    ("third", "guess", "excused"), [(6, "", True), (1, "", False), (1, DIE_INFERRED, True)]
)
def test_no_foul_rests_on_dice_that_may_not_be_the_movers(third, guess, excused):
    foul = Step(LIGHT, Roll(3, 2), pos("24 18 13x5 8x3 6x4 2"), Kind.FOUL, guess)
    history = history_of(foul, replace(Throw.showing(foul.roll), other_faces=frozenset({third})))
    assert has_an_excuse(history, OPENING, foul, Stillness.WHOLE) == excused


def test_a_sharp_sighting_of_a_rolling_die_makes_a_murky_reading_no_surer():
    followed = Followed(0.5, 0.5, 0.0, None, tumbled=True)
    followed.add(Die(0.5, 0.5, (0, 0, 0, 0, 0, 1.0)), 0.0, tuning.WEIGHT_IN_MOTION)
    followed.add(Die(0.5, 0.5, (0, 0.3, 0, 0, 0, 0.7)), 0.1, 1.0)
    assert followed.chances[5] == pytest.approx(0.7)


def test_a_die_that_is_misread_in_the_same_way_after_a_slide_is_no_surer():
    dice = (0, 0, 0, 0, 1.0, 0), (0.25, 0, 0, 0, 0, 0.75)
    throw = Throw(tuple(ThrownDie(0.5, 0.5, chances) for chances in dice), 0.0, 2.0)
    assert roll_costs([throw, throw]) == roll_costs([throw])


def test_an_early_roll_does_not_end_a_half_made_play_while_one_of_its_slid_dice_is_seen():
    table = Table(dice_swept=1.0).opening(DARK)
    table.throw(LIGHT, 51)
    table.move(LIGHT, "13/8")
    table.change_dice(lambda die: None if die.value == 1 and not die.spinning else die)
    table.slide_dice(LIGHT)
    table.wait(3)
    table.throw(DARK, 22)
    assert table.calls == []


def test_a_die_that_one_still_reading_lacks_was_thrown_with_its_fellow_all_the_same():
    table = Table().with_a_clean_record(OPENING)
    table.stage.reach(LIGHT, (0.5, 0.5))  # so that no routine reading comes soon after the throw
    table.change_dice(lambda die: None if die.value == 4 and not die.spinning else die)
    table.throw(LIGHT, 64, looking=0.5)
    table.see_plainly()
    table.wait(3)
    table.move(LIGHT, "13/7 13/8")
    table.end_turn(LIGHT)
    assert table.calls == CALLED


def test_the_opponents_cocked_roll_does_not_pass_unmarked_for_a_dance_that_was_missed():
    table = Table(pos("13x3 8x4 6x2 5x2 4x2 3x2", "bar 6x5 5x5 4x4"), seed=3)
    table.turn(LIGHT, 21, "13/10")
    table.wait(3)
    table.throw(LIGHT, 55, looking=0.5)
    table.snatch_dice(LIGHT)
    table.turn(LIGHT, 43, "13/6")
    assert table.record[1:] == ["dark 5-5 ?", "light 4-3 13/6"]


def test_a_die_that_was_blurred_as_it_came_to_rest_has_not_been_knocked_over():
    followed = Followed(0.5, 0.5, 0.0, None, tumbled=True)
    followed.add(Die(0.5, 0.5, (0.6, 0.1, 0.1, 0.1, 0.1, 0)), 0.0, tuning.WEIGHT_IN_MOTION)
    for time in (0.2, 0.6):
        followed.add(Die(0.5, 0.5, (1.0, 0, 0, 0, 0, 0)), time, 1.0)
    assert followed.earlier_faces == set()


def test_a_die_does_not_date_from_a_phantom_that_showed_on_its_spot_before_the_throw():
    six = (0, 0, 0, 0, 0, 1.0)
    phantom, pair = Die(0.2, 0.5, six, 0.3), (Die(0.2, 0.5, six), Die(0.4, 0.5, six))
    spinning = Die(0.3, 0.8, (1 / 6,) * 6, spinning=True)
    frames = {0.0: (phantom,), 0.5: (), 1.2: (spinning,), 1.4: pair}
    watch = DiceWatch(HandWatch())
    for time, dice in (frames | {1.8: pair}).items():
        watch.see(opening(time, dice=dice))
    assert [(lying.throw.landed, lying.throw.ill_matched) for lying in watch.throws] == [(1.4, 0)]


def test_a_slid_die_is_still_of_its_roll_though_a_die_of_the_next_is_paired_with_it():
    three, five = Die(0.6, 0.5, (0, 0, 1.0, 0, 0, 0)), Die(0.1, 0.4, (0, 0, 0, 0, 1.0, 0))
    watch = DiceWatch(HandWatch())
    for time, dice in {0.4: (three,), 0.8: (three,), 2.2: (three, five)}.items():
        watch.see(opening(time, dice=dice))
    assert [lying.roll for lying in watch.throws] == [Roll(5, 3)]
    assert watch.has_a_die_of(replace(Throw.showing(Roll(4, 3)), last_seen=0.0))


def test_a_die_that_first_shows_after_a_slide_may_have_been_knocked_over_in_it():
    table = Table().opening()
    table.change_dice(lambda die: None if die.value == 2 else die)
    table.throw(DARK, 21)
    table.move(DARK, "24/23 8/6")
    table.snatch_dice(DARK)
    table.put_dice_back(DARK, 31)
    table.wait(2)
    table.end_turn(DARK)
    assert table.calls == []


def test_a_dance_is_marked_if_another_face_lay_among_its_dice():
    table = Table(pos("bar 13x5 8x4 6x5", "13x5 6x4 5x2 4x2 3x2"))
    table.stage.throw(LIGHT, (6, 5, 4))
    table.wait(2)
    table.take_all_dice(LIGHT)
    table.turn(DARK, 21, "13/10")
    assert [line.endswith("?") for line in table.record] == [True, False]


@pytest.mark.parametrize("seed", range(3))
def test_a_foul_is_called_though_its_slid_dice_would_be_a_dance_for_the_opponent(seed):
    table = Table(pos("13x5 8x3 6x5 5x2", "bar 13x5 8x4 6x5"), seed=seed, dice_swept=1.0)
    table.throw(LIGHT, 65)
    table.move(LIGHT, "13/8")
    table.slide_dice(LIGHT)
    table.wait(2)
    table.end_turn(LIGHT)
    assert table.calls == CALLED


@pytest.mark.parametrize(("faces", "called"), [((4, 1), []), ((6, 6), CALLED)])
def test_dice_that_were_left_lying_make_no_foul_of_a_play_of_the_next_pair(faces, called):
    table = Table().opening(DARK)
    table.throw(LIGHT, 53)
    table.stage.throw(LIGHT, faces)
    table.wait(2)
    table.shove(LIGHT, "13/9 24/23")
    table.wait(2)
    table.snatch_dice(LIGHT)
    table.wait(1)
    assert table.calls == called


def test_a_pair_that_is_thrown_after_the_last_move_excuses_nothing():
    table = Table().opening(DARK)
    table.throw(LIGHT, 53)
    table.shove(LIGHT, "13/8")
    table.wait(1)
    table.throw(DARK, 41, looking=3)
    table.snatch_dice(LIGHT)
    table.wait(1)
    assert table.calls == CALLED


@pytest.mark.parametrize("looks", range(3))
def test_an_excuse_about_the_dice_holds_however_often_the_board_is_looked_at_since(looks):
    foul = Step(LIGHT, Roll(4, 1), pos("24 18 13x5 8x3 6x5", "24x2 13x5 8x3 6x5"), Kind.FOUL)
    history = history_of(foul, replace(Throw.showing(foul.roll), other_faces=frozenset({5})))
    last = history.moments[-1]
    again = replace(last, spell=replace(last.spell, throw=None))
    history = replace(history, moments=(*history.moments, *[again] * looks))
    assert may_be_other_dice(history, OPENING, foul, True)
    assert history.before_dice.best.steps == ()


@pytest.mark.parametrize(("third", "excused"), [(5, True), (6, False)])
def test_a_third_die_excuses_a_play_that_it_has_half_made(third, excused):
    foul = Step(LIGHT, Roll(2, 1), pos("24x2 13x4 8x4 6x5", "24x2 13x5 8x3 6x5"), Kind.FOUL)
    throw = replace(Throw.showing(foul.roll), other_faces=frozenset({third}))
    assert may_be_other_dice(history_of(foul, throw), OPENING, foul, still=True) == excused
