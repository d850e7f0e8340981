"""A drop is only a word, so it is inferred from what the players do next."""

from dataclasses import replace

from bgref.sheet import events as ev
from bgref.sheet.rows import Row
from bgref.tracker import cube_marks as marks
from bgref.tracker import tuning
from bgref.tracker.clearing import is_on_the_way_back
from bgref.tracker.cube_watch import CubeWatch
from bgref.tracker.evidence import UNREAD, read, shown
from bgref.tracker.games import END_DOUBTFUL, pass_closed_out
from bgref.tracker.history import History
from bgref.tracker.pen import Pen
from bgref.tracker.spells import Spell
from engine.actions import CubeWord

# An unturned cube may have been tossed in by a player who gives up.
_MAY_BE_ANOTHERS = (marks.AFTER_A_GAP, marks.NOT_CARRIED, marks.NOT_TURNED)


def drop_the_double(pen: Pen, doubt: str = "") -> None:
    """Nobody plays on, so a double that is waiting was dropped."""
    pen.close_call("illegal-cube", "corrected")
    game, row = pen.sheet.game, pen.sheet.last_row
    if game.offer is CubeWord.DOUBLE and game.to_act is not None:
        number = pen.sheet.game_number
        pen.enter(game.to_act, "drop", doubt)
        if row and row.turn and row.turn.note in _MAY_BE_ANOTHERS:
            pen.write(ev.ReviewMarked(pen.time, True, game=number, note=marks.DOUBLER_UNSURE))
    elif row is not None and row.turn is not None and row.turn.action == "take":
        drop = ev.Turn(row.id, row.turn.player, "drop", review=True, note=marks.NOT_DROPPED)
        pen.replace(drop)


def was_taken_and_rolled_on(before: Row | None, pen: Pen) -> bool:
    """Then it was no drop. `before` is the last row as it stood before the game was wound up."""
    last = before.turn if before else None
    seen_taken = last is not None and last.action == "take" and not last.review
    row = pen.sheet.last_row
    return bool(seen_taken and row and row.turn and row.turn.note == END_DOUBTFUL)


def look_for_a_drop(watch: CubeWatch, pen: Pen, thrown: float) -> None:
    """A game is abandoned with no double on the sheet. Had the cube left its place?

    A turn may be entered long after it was played, so `thrown` says when the last dice landed.
    """
    game, row = pen.sheet.game, pen.sheet.last_row
    if row is None or game.on_roll is None:
        return
    shut_out = game.position.closed_out(game.on_roll) and game.cube.owner is not game.on_roll
    doubler = game.on_roll.opponent if shut_out else game.on_roll
    if replace(game, on_roll=doubler).cube_objection(doubler, CubeWord.DOUBLE):
        return
    since = min(row.time, thrown)
    absence = watch.surprise_of_absence(since)
    glimpsed = watch.last_astray > since
    signs = tuning.CUBE_FETCHED * (watch.last_fetched > since)
    signs += tuning.CUBE_GLIMPSED * glimpsed
    # After a concession too, its owner puts the cube back in the middle.
    telling = game.cube.owner is None and not watch.was_gone_at(since)
    if absence + signs >= tuning.CUBE_MOVED and (telling or glimpsed):
        number = pen.sheet.game_number
        if shut_out:
            pass_closed_out(pen)
        pen.enter(doubler, "double", marks.GONE)
        pen.enter(doubler.opponent, "drop", marks.GONE)
        pen.write(ev.ReviewMarked(pen.time, True, game=number, note=marks.GONE))
    # Few games are conceded while there is contact, and a double may be only a word.
    elif absence >= tuning.CUBE_MAYBE_MOVED or glimpsed or game.position.has_contact:
        pen.write(ev.ReviewMarked(pen.time, True, turn=row.id, note=marks.MAYBE_DOUBLED))


def doubt_a_drop(spell: Spell, pen: Pen) -> None:
    """If play goes on from there, it may have been none."""
    sheet, throw = pen.sheet, spell.throw
    if sheet.playing or not sheet.games or sheet.seating is None or not (throw and throw.roll):
        return
    game = sheet.games[-1]
    last = game.rows[-1].turn if game.rows else None
    if last is None or last.action != "drop" or game.review:
        return
    position = game.state.position
    start = History.starting(sheet.seating, position, last.player.opponent, UNREAD)
    best = start.after(spell).best
    # The doubler's turn may have gone unseen, if its dice lay there before the double.
    most = tuning.JOINING_COST + tuning.MISSED_TURN * (len(best.steps) > 1)
    played = best.is_clean and best.position != position and best.cost < most
    # The turn before the double may have been changed, so that no play fits.
    reading, rolled = read(spell.view, sheet.seating), throw.landed > game.rows[-1].time
    moved = not is_on_the_way_back(position, shown(reading), reading)
    if played or (rolled and throw.tumbled and moved):
        pen.write(ev.ReviewMarked(pen.time, True, turn=last.id, note=marks.PLAYED_ON))
        pen.write(ev.ReviewMarked(pen.time, True, game=game.number, note=marks.PLAYED_ON))
