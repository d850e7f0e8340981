"""Signs of a double whose offer was not seen. Each leaves a mark, an entry or a question."""

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.tracker import cube_marks as marks
from bgref.tracker import tuning
from bgref.tracker.cube_watch import CubeWatch, Rest
from bgref.tracker.games import mark_last_turn
from bgref.tracker.pen import Pen
from engine.actions import CubeWord
from engine.position import Player

ONLY_MOVED = "It was only moved"


class MissedDoubles:
    """`in_a_turn` says that thrown dice lie on the board."""

    def __init__(self, watch: CubeWatch) -> None:
        self._watch = watch
        self.vanished_from: Rest | None = None  # the latest, unless the cube has shown there since
        self._ahead: Rest | None = None  # the latest that showed twice the sheet's value
        self._agreed_at: int | None = None  # the cube's value, while its face bears the sheet out
        self._owed: tuple[str, int] | None = None  # a mark for the first play with at least this id

    def between_games(self) -> None:
        self._agreed_at = self._owed = None

    def mark_about_here(self, note: str, pen: Pen, in_a_turn: bool) -> None:
        """The turn whose dice lie may be over, as with shared dice, so it gets the mark too."""
        mark_last_turn(note, pen)
        if in_a_turn:
            self._owed = note, pen.sheet.next_id

    def mark_what_is_due(self, pen: Pen) -> None:
        rest = self._watch.rest
        if rest is None or pen.sheet.last_row is None:
            return
        if self._owed is not None:
            self._mark_the_next_play(*self._owed, pen)
        lost = self._watch.surprise_of_absence(rest.last_seen) >= tuning.CUBE_LOST
        if lost and rest is not self.vanished_from:
            self.vanished_from = rest
            _mark_the_loss(rest, pen)
        elif not lost and rest is self.vanished_from:
            self.vanished_from = None

    def _mark_the_next_play(self, note: str, least_id: int, pen: Pen) -> None:
        later = (row.turn for row in pen.sheet.games[-1].rows if row.turn and row.id >= least_id)
        if play := next((turn for turn in later if turn.action == "play"), None):
            pen.write(ev.ReviewMarked(pen.time, True, turn=play.id, note=note))
            self._owed = None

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
    both = take.id, double.id
    doubled = tuple(ev.ReviewMarked(pen.time, True, turn, note=marks.HANDED_OVER) for turn in both)
    only_moved = tuple(ev.TurnDeleted(pen.time, turn) for turn in both)
    choices = ev.Choice("It was doubled", doubled), ev.Choice(ONLY_MOVED, only_moved)
    question = ev.Question(pen.sheet.next_id, text, choices, turn=take.id)
    pen.write(ev.QuestionAsked(pen.time, question))


def stale_nudge_questions(rest: Rest | None, sheet: Sheet) -> list[int]:
    """By id. Once a result or another cube action rests on the double, its marks must do."""
    asked = [q for q in sheet.open_questions if q.choices[-1].label == ONLY_MOVED]
    if not asked:
        return []
    rows = sheet.games[-1].rows if sheet.playing else ()
    cube_actions = [row.turn for row in rows if row.turn and row.turn.action != "play"]
    latest = [(turn.action, turn.id) for turn in cube_actions[-2:]]
    turned = rest is not None and rest.shows(sheet.game.cube.value)
    return [
        question.id
        for question in asked
        if turned
        or (take := question.turn) is None
        or latest != [("double", take - 1), ("take", take)]
    ]
