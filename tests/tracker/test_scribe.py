"""The marks that the scribe keeps while the best account changes."""

import pytest

from bgref.sheet import Sheet
from bgref.sheet.events import Seating
from bgref.tracker.accounts import Account, Step
from bgref.tracker.cells import Cell, counted
from bgref.tracker.cube_marks import MOVED_UNTURNED
from bgref.tracker.games import mark_last_turn
from bgref.tracker.history import History
from bgref.tracker.pen import Pen
from bgref.tracker.scribe import ASTRAY, Scribe
from engine.plays import apply_hops
from engine.position import OPENING
from tests.engine.literals import roll
from tests.tracker.table import DARK, LIGHT, hops


def account(*turns):
    so_far = Account(0.0, OPENING, None, OPENING)
    for player, dice, play in turns:
        after = apply_hops(so_far.position, player, hops(play))
        so_far = so_far.then(Step(player, roll(dice), after), 0.0)
    return so_far


def history(believed, seen):
    counts = seen.position.light + seen.position.dark
    known = tuple(Cell(*counted((0.0,) * count + (1.0,))) for count in counts)
    return History.of(Seating("bottom", "high"), known, believed)


@pytest.mark.parametrize(("revised", "note"), [("24/21 24/23", ASTRAY), ("8/5 6/5", "")])
def test_the_mark_for_a_checker_astray_outlasts_a_revision_unless_that_explains_it(revised, note):
    scribe, pen = Scribe(), Pen(Sheet(), 0.0)
    seen = account((LIGHT, 31, "8/5 6/5"))
    scribe.write(history(account((LIGHT, 31, "24/20")), seen), 1, {}, pen)
    later = account((LIGHT, 31, revised), (DARK, 42, "13/7"))
    scribe.write(history(later, later), 2, {}, pen)
    assert pen.sheet.games[0].rows[0].turn.note == note


@pytest.mark.parametrize("note", [MOVED_UNTURNED, ""])
@pytest.mark.parametrize("kept", [1, 2])
def test_a_mark_by_somebody_else_outlasts_a_turn_that_is_revised_or_taken_back(note, kept):
    scribe, pen, first = Scribe(), Pen(Sheet(), 0.0), (LIGHT, 31, "8/5 6/5")
    entered, revised = (account(first, (DARK, 42, play)) for play in ("13/7", "8/4 6/4"))
    scribe.write(history(entered, entered), 2, {}, pen)
    mark_last_turn(note, pen)
    scribe.write(history(revised, revised), kept, {}, pen)
    rows = pen.sheet.games[0].rows
    assert (len(rows), rows[-1].review, rows[-1].note) == (kept, True, note)
