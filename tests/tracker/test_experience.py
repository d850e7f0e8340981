"""What a table's record holds against it, and what it does not."""

from bgref.tracker.cells import Cell, counted
from bgref.tracker.dice_record import DiceRecord
from bgref.tracker.evidence import UNREAD
from bgref.tracker.experience import STACKS_READ_BADLY, Experience
from bgref.tracker.throws import Throw, ThrownDie
from engine.position import Position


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
