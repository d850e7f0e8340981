"""Where the stream is cut into spells, reading by reading."""

from dataclasses import replace

import pytest

from bgref.tracker.board_watch import BoardWatch, clear_of_the_arm
from bgref.tracker.hand_watch import HandWatch
from bgref.tracker.spells import SpellWatch
from engine.position import Roll
from tests.table.stage import BOTTOM, TOP, opening
from vision.observation import Count, Cover, Die, Hand, Stack


def die(value, x, y):
    return Die(x, y, tuple(float(face == value) for face in range(1, 7)))


def reaching(time, x, y, dice=()):
    """The arm hides the bar."""
    return replace(opening(time, dice=dice, hands=(Hand(x, y, "top"),), moving=True), bar=None)


ROLLED = [opening(time, dice=(die(5, 0.7, 0.5), die(3, 0.75, 0.5))) for time in (0.0, 0.5, 1.0)]


def spells_in(readings, onlooker=None, waiting=None, idling=False):
    watch = SpellWatch()
    for seen in readings:
        if watch.tick(seen):
            watch.see(watch.hands.without_the_idle(seen) if idling else seen)
            if spell := watch.finished(seen.time, onlooker, lambda spell: False, waiting):
                yield spell


def test_dice_that_a_hand_takes_away_end_their_spell():
    (spell,) = spells_in([*ROLLED, reaching(1.2, 0.7, 0.5), opening(1.4)])
    assert spell.ended


@pytest.mark.parametrize("until", [1.3, 1.4])
def test_dice_may_only_have_been_slid_if_one_lay_elsewhere_for_a_moment(until):
    slid = (die(3, 0.2, 0.5),)
    sliding = [reaching(time, 0.7, 0.5, slid) for time in (1.2, until)]
    gone = [reaching(1.6, 0.7, 0.5), *map(opening, (1.8, 2.8))]
    (spell,) = spells_in([*ROLLED, *sliding, *gone])
    assert not spell.ended


def test_but_not_if_both_have_shown_on_their_spots_since():
    another = [opening(time, dice=(*ROLLED[0].dice, die(3, 0.2, 0.5))) for time in (3.0, 3.2)]
    fetched = [reaching(3.4, 0.2, 0.5, ROLLED[0].dice), opening(3.6, dice=ROLLED[0].dice)]
    (spell,) = spells_in([*ROLLED, *another, *fetched, reaching(5.2, 0.7, 0.5), opening(5.4)])
    assert spell.ended


def test_slid_dice_are_not_taken_for_others_because_one_was_misread_beside_the_hand():
    three, five, hand = die(3, 0.55, 0.6), die(5, 0.6, 0.4), (Hand(0.58, 0.45, "top"),)
    half_covered = opening(1.4, dice=(die(1, 0.7, 0.5),), hands=hand)
    put_down = [opening(time, dice=(three,), hands=hand) for time in (1.5, 1.6, 1.7)]
    lying = [opening(time, dice=(three, five)) for time in (1.9, 2.1, 2.3)]
    watch = SpellWatch()
    for seen in (*ROLLED, reaching(1.2, 0.6, 0.2), half_covered, *put_down, *lying):
        watch.see(seen)
    slid = watch.dice.throws[-1].throw
    assert (slid.roll, slid.put_down) == (Roll(5, 3), False)


def test_a_turn_does_not_end_while_the_hand_that_took_the_dice_is_well_over_the_board():
    def carried_to(y):
        hand = opening(1.4, hands=(Hand(0.45, y, "top"),), moving=True)
        return list(spells_in([*ROLLED, reaching(1.2, 0.7, 0.5), hand]))

    assert (len(carried_to(0.5)), len(carried_to(0.3)), len(carried_to(0.1))) == (0, 0, 1)


@pytest.mark.parametrize(("face", "ended"), [(3, False), (6, True)])
def test_the_same_roll_in_a_new_place_was_slid_whoever_seemed_to_take_it(face, ended):
    lying = [opening(time, dice=(die(5, 0.2, 0.5), die(face, 0.3, 0.5))) for time in (1.4, 1.6)]
    both = replace(reaching(1.2, 0.7, 0.5), hands=(Hand(0.7, 0.5, "top"), Hand(0.2, 0.5, "bottom")))
    (spell,) = spells_in([*ROLLED, both, *lying], onlooker="top")
    assert spell.ended == ended


@pytest.mark.parametrize(("face", "ended"), [(3, False), (6, True)])
def test_so_was_one_that_the_same_hand_brought_though_a_blur_passed_for_a_tumble(face, ended):
    blur = replace(die(2, 0.3, 0.1), chances=(1 / 6,) * 6, presence=0.4, spinning=True)
    dice = die(5, 0.6, 0.6), die(face, 0.65, 0.4)
    sliding = [reaching(time, 0.7, 0.5, (blur,)) for time in (1.2, 1.4)]
    lying = [reaching(time, 0.7, 0.3, dice) for time in (1.6, 1.8, 2.0)]
    (spell,) = spells_in([*ROLLED, *sliding, *lying, opening(2.2, dice=dice)])
    assert spell.ended == ended


def test_a_hand_that_two_readings_miss_may_still_be_over_the_dice():
    missed = [opening(time, moving=True) for time in (1.3, 1.4)]
    assert not list(spells_in([*ROLLED, reaching(1.2, 0.7, 0.5), *missed]))


@pytest.mark.parametrize(("before", "ended"), [((), 0), ((0.5,), 1)])
def test_a_hand_that_is_lost_near_its_edge_has_left_only_if_it_was_further_in(before, ended):
    dice = ROLLED[0].dice
    way = [reaching(1.1, 0.7, y, dice) for y in before] + [reaching(1.3, 0.7, 0.2, dice)]
    missed = [opening(time, moving=True) for time in (1.5, 1.7, 1.75)]
    assert len(list(spells_in([*ROLLED, *way, *missed]))) == ended


def test_dice_under_the_opponents_hand_have_not_gone_because_one_reading_misses_it():
    resting = replace(reaching(1.2, 0.72, 0.5), cover=Cover(("#",)))
    assert not list(spells_in([*ROLLED, resting, opening(1.3, moving=True)], onlooker="top"))


def test_stacks_from_before_and_after_lost_frames_are_not_taken_for_one_position():
    later = replace(opening(9.0, dice=(die(2, 0.2, 0.5), die(1, 0.3, 0.5))), top=BOTTOM, bottom=TOP)
    (spell,) = spells_in([*ROLLED, reaching(1.2, 0.7, 0.5), later])
    assert spell.view == (*later.top, *later.bottom, later.bar)


def test_a_resting_arm_does_not_stand_in_for_the_missed_hand_that_slides_the_dice():
    resting = Hand(0.1, 0.87, "bottom")
    both = replace(reaching(1.2, 0.7, 0.5), hands=(Hand(0.7, 0.5, "top"), resting))
    assert not list(spells_in([*ROLLED, both, opening(1.3, hands=(resting,), moving=True)]))


@pytest.mark.parametrize(("side", "y", "ended"), [("top", 0.05, False), ("bottom", 0.95, True)])
def test_a_turn_goes_on_while_the_hand_that_took_the_dice_stays_at_work(side, y, ended):
    taking = [reaching(1.2, 0.7, 0.5), reaching(1.4, 0.6, 0.3)]
    busy = [replace(reaching(t, 0.2, y), hands=(Hand(0.2, y, side),)) for t in (2.0, 2.5, 3.0)]
    (spell,) = spells_in([*ROLLED, *taking, *busy])
    assert spell.ended == ended


@pytest.mark.parametrize(("thrower", "spells"), [("bottom", 0), ("top", 1)])
def test_a_turn_waits_for_the_throwers_hand_when_the_other_player_takes_the_dice(thrower, spells):
    throwing = opening(-0.3, hands=(Hand(0.7, 0.97 if thrower == "bottom" else 0.03, thrower),))
    playing = opening(1.4, hands=(Hand(0.1, 0.95, "bottom"),))
    readings = [opening(-1.0), throwing, *ROLLED, reaching(1.2, 0.7, 0.5), playing]
    assert len(list(spells_in(readings))) == spells


@pytest.mark.parametrize(("look", "counts"), [(1, True), (2, False)])
def test_a_stack_beside_the_arm_counts_towards_an_early_call_only_if_it_looks_as_before(
    look, counts
):
    calm = (Stack(Count((0.0, 1.0)), Count((1.0,)), look=1),) * 25
    part = (None, *(replace(stack, look=look) for stack in calm[1:]))
    clear = clear_of_the_arm(part, calm)
    assert (clear[1] is not None, all(clear[2:])) == (counts, True)


def test_dice_that_go_missing_beside_a_hand_that_rests_have_not_been_picked_up():
    resting = (Hand(0.3, 0.1, "top"),)
    lying = [replace(seen, hands=resting) for seen in ROLLED]
    missed = [opening(time, hands=resting) for time in (2.0, 3.0, 3.9)]
    assert list(spells_in([*lying, *missed])) == []


def test_dice_are_not_taken_to_be_gone_while_a_hand_that_was_coming_in_is_missed():
    coming = opening(1.2, dice=ROLLED[0].dice, hands=(Hand(0.7, 0.03, "top"),), moving=True)
    missed = [opening(time, moving=True) for time in (1.4, 1.6)]
    near = tuple(replace(die, y=0.3) for die in ROLLED[0].dice)
    lying = [replace(seen, dice=near) for seen in (*ROLLED, coming)]
    assert list(spells_in([*lying, *missed])) == []


@pytest.mark.parametrize("rate", [5, 10])
@pytest.mark.parametrize(("y", "side"), [(0.87, None), (0.05, "top")])
def test_a_hand_that_was_missed_on_its_way_in_does_not_come_from_the_far_edge(y, side, rate):
    watch = SpellWatch()
    for time, hands in enumerate([(Hand(0.1, 0.4, "top"),), (), (Hand(0.1, y, None),)]):
        watch.hands.see(opening(time / rate, hands=hands, moving=True))
    assert [hand.side for hand in watch.hands.now] == [side]


@pytest.mark.parametrize(("y", "ended"), [(0.78, False), (0.3, True)])
def test_dice_that_are_carried_to_a_resting_arm_may_lie_under_it(y, ended):
    resting = (Hand(0.7, 0.75, "bottom"),)
    path = {1.2: Hand(0.7, 0.5, "top"), 1.4: Hand(0.7, y, "top")}
    taking = (opening(time, hands=(*resting, hand), moving=True) for time, hand in path.items())
    left = (opening(time, hands=resting) for time in (1.8, 2.4, 3.0, 3.6))
    (spell,) = spells_in([*ROLLED, *taking, *left])
    assert spell.ended == ended


def test_so_may_those_that_are_swept_from_the_nearer_die_to_an_arm_that_has_long_been_idle():
    resting, far, near = (Hand(0.9, 0.63, "bottom"),), die(1, 0.68, 0.7), die(4, 0.89, 0.32)
    readings = [opening(0.0)]
    readings += (opening(time, dice=(far, near), hands=resting) for time in range(1, 15))
    path = {14.2: (0.68, 0.7, (near,)), 14.4: (0.89, 0.32, ()), 14.6: (0.85, 0.62, ())}
    for time, (x, y, dice) in path.items():
        readings.append(opening(time, dice=dice, hands=(*resting, Hand(x, y, "top")), moving=True))
    readings += (opening(time, hands=resting) for time in (15.0, 15.6, 16.2, 16.8))
    (spell,) = spells_in(readings, idling=True)
    assert not spell.ended


@pytest.mark.parametrize("read_before", [False, True])
def test_a_new_count_holds_in_a_moving_picture_if_it_was_read_before_an_arm_hid_it(read_before):
    watch = BoardWatch()
    moved = (Stack(Count((0, 0, 0, 0, 1.0)), Count((1.0,))), *TOP[1:])
    for time, top in enumerate([TOP, moved if read_before else TOP, (None, *TOP[1:]), moved]):
        watch.see(replace(opening(time / 10, moving=time > 0), top=top), ())
    assert (watch.view[0] is not None) == read_before


def test_a_die_that_no_hand_came_near_may_be_missed_once_after_its_fellow_is_taken():
    taken, left = die(5, 0.8, 0.7), die(1, 0.86, 0.49)
    rolled = [opening(time, dice=(left, taken)) for time in (0.0, 0.5, 1.0)]
    missed = [reaching(1.2, 0.8, 0.7), reaching(1.45, 0.79, 0.11)]
    uncovered = [replace(seen, bar=rolled[0].bar) for seen in missed]
    assert not list(spells_in([*rolled, *uncovered, opening(1.6, dice=(left,))]))


@pytest.mark.parametrize(("came_from", "counts"), [("top", True), (None, False)])
def test_a_hand_at_the_side_is_not_idle_because_one_reading_misses_its_arm(came_from, counts):
    hands = HandWatch()
    hands.without_the_idle(opening(0.0))
    hands.without_the_idle(opening(0.1, hands=(Hand(0.97, 0.87, came_from),), moving=True))
    seen = hands.without_the_idle(opening(0.3, hands=(Hand(0.97, 0.87, None),)))
    assert bool(seen.hands) == counts


@pytest.mark.parametrize("came_back", [False, True])
def test_a_die_that_a_hand_left_in_sight_is_not_picked_up_unless_one_comes_back(came_back):
    left = ROLLED[0].dice[:1]
    taking = [reaching(1.2, 0.75, 0.5), reaching(1.4, 0.75, 0.2, left)]
    fetching = [reaching(1.6, 0.7, 0.5)] * came_back
    (spell,) = spells_in([*ROLLED, *taking, *fetching, *map(opening, (1.8, 2.2, 2.6))])
    assert spell.ended == came_back


def test_the_second_die_is_picked_up_by_a_hand_that_was_last_seen_around_it():
    taking = [reaching(1.2, 0.75, 0.5), reaching(1.4, 0.68, 0.45, ROLLED[0].dice[:1])]
    (spell,) = spells_in([*ROLLED, *taking, *map(opening, (1.8, 2.2, 2.6))])
    assert spell.ended


def test_a_turn_waits_for_the_movers_hand_though_the_taker_of_the_dice_seemed_to_throw_them():
    throwing = opening(-0.3, hands=(Hand(0.7, 0.03, "top"),))
    playing = opening(1.4, hands=(Hand(0.1, 0.95, "bottom"),))
    readings = [opening(-1.0), throwing, *ROLLED, reaching(1.2, 0.7, 0.5), playing]
    assert not list(spells_in(readings, waiting="top"))
