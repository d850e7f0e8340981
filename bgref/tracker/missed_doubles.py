"""Signs of a double whose offer was not seen. Each leaves a mark, an entry or a question."""

from bgref.sheet import events as ev
from bgref.tracker import cube_marks as marks
from bgref.tracker import tuning
from bgref.tracker.cube_watch import CubeWatch, Rest
from bgref.tracker.games import mark_last_turn
from bgref.tracker.pen import Pen
from engine.actions import CubeWord
from engine.position import Player


class MissedDoubles:
    """`in_a_turn` says that thrown dice lie on the board."""

    def __init__(self, watch: CubeWatch) -> None:
        self._watch = watch
        self.vanished_from: Rest | None = None  # the latest, unless the cube has shown there since
        self._ahead: Rest | None = None  # the latest that showed twice the sheet's value
        self._agreed_at: int | None = None  # the cube's value, while its face bears the sheet out
        self._owed: tuple[str, int] | None = None  # a mark for the turn after the one with this id

    def between_games(self) -> None:
        self._agreed_at = self._owed = None

    def mark_about_here(self, note: str, pen: Pen, in_a_turn: bool) -> None:
        """Shared dice lie on through a double, so the turn before it is not yet on the sheet."""
        mark_last_turn(note, pen)
        if in_a_turn and pen.sheet.last_row is not None:
            self._owed = note, pen.sheet.last_row.id

    def mark_what_is_due(self, pen: Pen) -> None:
        rest, row = self._watch.rest, pen.sheet.last_row
        if rest is None or row is None or row.turn is None:
            return
        if self._owed is not None and self._owed[1] != row.id:
            mark_last_turn(self._owed[0], pen)
            self._owed = None
        lost = self._watch.surprise_of_absence(rest.last_seen) >= tuning.CUBE_LOST
        if rest is self.vanished_from:
            self.vanished_from = rest if lost else None
        elif lost:
            self.vanished_from = rest
            _mark_the_loss(rest, pen)

    def look_at_the_face(self, rest: Rest, pen: Pen, in_a_turn: bool) -> None:
        """In the middle, it may only never have been turned back after the last game."""
        game, value = pen.sheet.game, pen.sheet.game.cube.value
        if game.offer is CubeWord.DOUBLE or game.crawford or rest.place == "surface":
            self._agreed_at = None
        elif rest.surely_shows(value):
            self._agreed_at = value
        elif rest.surely_shows(2 * value) and rest is not self._ahead:
            if self._agreed_at == value or rest.place != "centre":
                self.mark_about_here(marks.TURNED_UNSEEN, pen, in_a_turn)
            self._agreed_at, self._ahead = None, rest


def _mark_the_loss(rest: Rest, pen: Pen) -> None:
    game, rows = pen.sheet.game, [row for row in pen.sheet.games[-1].rows if row.turn]
    earlier = sum(row.time <= rest.last_seen + tuning.CUBE_MEMORY for row in rows)
    if earlier and game.offer is not CubeWord.DOUBLE and not game.crawford:
        # The next turn may have been over too, with its dice still lying.
        for then in rows[earlier - 1 : earlier + 1]:
            pen.write(ev.ReviewMarked(pen.time, True, turn=then.id, note=marks.CUBE_LOST))


def enter_unseen_double(holder: Player, rest: Rest, pen: Pen) -> None:
    """It goes before the doubler's latest roll, or last if that is still to come."""
    sheet, doubler = pen.sheet, holder.opponent
    rows, value = sheet.games[-1].rows, 2 * sheet.game.cube.value
    index = len(rows) - (sheet.game.on_roll is not doubler)
    if index < 1:
        return
    note = marks.HANDED_OVER if rest.surely_shows(value) else marks.NOT_OFFERED
    double = ev.Turn(sheet.next_id, doubler, "double", review=True, note=note)
    take = ev.Turn(double.id + 1, holder, "take", review=True, note=note)
    pen.write(
        ev.TurnInserted(pen.time, double, sheet.game_number, rows[index - 1].id),
        ev.TurnInserted(pen.time, take, sheet.game_number, double.id),
    )
    if not rest.shows(value):
        _ask_if_doubled(double, take, pen)


def _ask_if_doubled(double: ev.Turn, take: ev.Turn, pen: Pen) -> None:
    """The cube may only have been nudged, and the answer doubles or halves the game's points."""
    doubler, taker = (pen.sheet.terms.name(turn.player) for turn in (double, take))
    text = f"Did {doubler} double, and {taker} take? The cube has moved, but its face is unclear."
    choices = (
        ev.Choice("It was doubled", (ev.ReviewMarked(pen.time, False, turn=double.id),)),
        ev.Choice(
            "It was only moved", tuple(ev.TurnDeleted(pen.time, t.id) for t in (take, double))
        ),
    )
    question = ev.Question(pen.sheet.next_id, text, choices, turn=take.id)
    pen.write(ev.QuestionAsked(pen.time, question))
