"""What a table's record holds against it, and what it does not."""

from dataclasses import replace

import pytest

from bgref.tracker.accounts import Doubt, Step
from bgref.tracker.cells import Cell, counted
from bgref.tracker.dice_record import DiceRecord
from bgref.tracker.evidence import UNREAD
from bgref.tracker.experience import STACKS_READ_BADLY, Experience
from bgref.tracker.history import History
from bgref.tracker.learning import learn
from bgref.tracker.seats import SEATINGS
from bgref.tracker.throws import Throw, ThrownDie
from engine.position import OPENING, Player, Position, Roll
from tests.engine.literals import pos


def test_a_point_that_is_always_one_short_does_not_spoil_the_tables_record():
    def record(cells):
        experience = Experience(stacks_read=100)
        for turn, index in enumerate(cells):
            counts = tuple((2 + turn % 2) * (i == index) for i in range(50))
            position = Position(counts[:25], counts[25:])
            reading = tuple(Cell(*counted((0.0,) * max(0, n - 1) + (1.0,))) for n in counts)
            experience.learn_stacks(UNREAD, position, reading, position)
        return experience

    once, always, scattered = record([3]), record([3] * 6), record(range(6))
    assert always.credit >= once.credit > scattered.credit
    assert (once.short, always.short, scattered.short) == (set(), {3}, set())
    assert (scattered.advice, always.advice) == ((STACKS_READ_BADLY,), ())


def test_dice_that_read_clearly_again_recover_their_record():
    clear = Throw((ThrownDie(0.2, 0.2, (0.02, 0.02, 0.01, 0, 0, 0.95)),), 0.0, 1.0)
    record = DiceRecord(read=10, murky=4)
    assert record.is_poor
    for _ in range(20):
        record.thrown(record.weighed(clear))
    assert not record.is_poor


def test_a_point_that_read_right_under_one_opposing_checker_hides_no_marking_beyond_it():
    position = Position((0,) * 23 + (1, 0), (0,) * 25)
    reading = tuple(Cell(*counted((0.0,) * n + (1.0,))) for n in position.light + position.dark)
    experience = Experience()
    experience.learn_stacks(UNREAD, position, reading, position)
    darks_ace_point = 25
    assert experience.barest[darks_ace_point] == 1


def test_a_checker_that_is_missing_from_the_bar_is_not_held_against_the_camera():
    def credit(index):
        counts = tuple(int(i == index) for i in range(50))
        position, experience = Position(counts[:25], counts[25:]), Experience(stacks_read=100)
        empty = (Cell(*counted((1.0,))),) * 50
        experience.learn_stacks(empty, Position((0,) * 25, (0,) * 25), empty, position)
        return experience.credit

    point, bar = 3, 24
    assert credit(point) < Experience(stacks_read=100).credit <= credit(bar)


@pytest.mark.parametrize("disputed", [False, True])
def test_a_clear_die_is_held_to_be_misread_only_if_no_close_account_bears_it_out(disputed):
    played = Step(Player.LIGHT, Roll(4, 3), pos("24x2 13x4 8x3 6x6", "24x2 13x5 8x3 6x5"))
    doubt = Doubt(0.2, 0, (played,), (replace(played, roll=Roll(5, 2)),))
    start = History.starting(SEATINGS[0], OPENING, Player.LIGHT, UNREAD)
    history = start.with_step(replace(played, roll=Roll(5, 2)))
    history.moments[-1].accounts[0] = start.best.then(played, 0)._replace(
        doubts=(doubt,) * disputed
    )
    learn(history)
    assert history.experience.dice.blemished != disputed


@pytest.mark.parametrize(
    ("ended", "beside", "blemished"), [(True, (), True), (False, (), False), (True, (4,), False)]
)
def test_nor_if_the_turn_may_go_on_or_the_face_that_was_played_lay_there(ended, beside, blemished):
    played = Step(Player.LIGHT, Roll(4, 3), pos("24x2 13x4 8x3 6x6", "24x2 13x5 8x3 6x5"))
    history = History.starting(SEATINGS[0], OPENING, Player.LIGHT, UNREAD).with_step(played)
    first, last = history.moments
    throw = replace(Throw.showing(Roll(5, 3)), other_faces=frozenset(beside))
    last = replace(last, spell=replace(last.spell, throw=throw, ended=ended))
    learn(replace(history, moments=(first, last)))
    assert history.experience.dice.blemished == blemished
