"""Innocent stories behind a foul, which the accounts do not weigh or did not keep."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Step
from bgref.tracker.board_watch import Stillness
from bgref.tracker.cells import Cell, column_of, other_colour
from bgref.tracker.dice_excuses import may_be_other_dice
from bgref.tracker.evidence import apart, cells_of, hidden, is_belied, read, shown
from bgref.tracker.history import History
from bgref.tracker.parking_excuses import may_come_of_parking
from bgref.tracker.seats import player_at
from bgref.tracker.throws import Throw
from bgref.tracker.unfinished import may_be_unfinished
from engine.plays import legal_plays, rolls_making
from engine.position import BAR, CHECKERS, POINTS, Player, Position, Side, opposite
from vision.observation import COLUMN


def has_an_excuse(
    history: History, before: Position, foul: Step, stillness: Stillness, poor: bool = False
) -> bool:
    """`poor` says that the foul rests on counts, at a table where they are often wrong."""
    throw = history.spell.throw if history.spell else None
    still, arm_may_pass = stillness is Stillness.WHOLE, stillness is Stillness.NONE
    return (
        _vanishes(history, foul, stillness)
        or (foul.after == before and not before.has_contact)  # a race may be settled by rolling
        or is_belied(before, history.before_turn.known)
        or _only_the_reading_changed(history, before, foul)
        or _opponent_moved(history, before, foul.player)
        or _reads_as_legal(history, before, foul, arm_may_pass)
        or _is_legal_as_read(history, before, foul)
        or (poor and _differs_only_in_colour(before, foul))
        or (poor and _fits_no_better_as_read(history, before, foul))
        or _may_be_blocked(history, before, foul)
        or _may_be_open(history, before, foul)
        or _may_be_no_blot(history, before, foul)
        or _lifts_a_blot_late(history, before, foul)
        or _moves_the_unseen(history, before, foul)
        or may_come_of_parking(history, before, foul)
        or (throw is None and _changes_a_finished_play(history))
        or (throw is not None and not still and _blot_may_be_lifted(history, throw, before, foul))
        or (throw is not None and not still and _mover_may_play_on(history, throw, before, foul))
        or (throw is not None and not still and _may_be_rearranging(history, throw))
        or may_be_other_dice(history, before, foul, still)
    )


def _vanishes(history: History, foul: Step, stillness: Stillness) -> bool:
    """Whether checkers are gone as under an unnoticed arm: the opponent's, or whole stacks."""
    assert foul.player is not None
    cells = list(zip(history.before_last.known, history.known, strict=True))
    lost = [before.shown - now.shown if before and now else 0 for before, now in cells]
    emptied = [gone and _may_be_covered(now) for gone, now in zip(lost, history.known, strict=True)]
    own, other = slice(BAR), slice(BAR, None)
    if foul.player is Player.DARK:
        own, other = other, own
    if stillness is Stillness.WHOLE:
        return sum(lost[other]) > 1  # one that is hit may lie on another on the bar
    under_an_arm = stillness is Stillness.NONE and sum(lost[own]) > 0 and any(emptied[own])
    return sum(lost[other]) > 0 or under_an_arm


def _may_be_covered(cell: Cell | None) -> bool:
    """Under an arm that is not noticed a stack reads as empty, but does not look bare."""
    return cell is not None and not (cell.shown or cell.no_more)


def _only_the_reading_changed(history: History, before: Position, foul: Step) -> bool:
    """Whether it rests on a new count of a stack whose pixels are as they were."""
    counts = zip(before.light + before.dark, foul.after.light + foul.after.dark, strict=True)
    return any(
        old.has_the_pixels_of(new) and old.shown != new.shown and had != has
        for (had, has), old, new in zip(
            counts, history.before_last.known, history.known, strict=True
        )
        if old and new
    )


def _opponent_moved(history: History, before: Position, mover: Player | None) -> bool:
    """Whether a pause showed them changing their last play, so that `before` is out of date."""
    assert mover is not None and history.spell is not None
    other = mover.opponent
    known, had = shown(history.before_last.known).of(other), before.of(other)
    pauses = (shown(read(view, history.seating)).of(other) for view in history.spell.calm_views)
    return any(
        sum(pause) == sum(known) and any(pause[i] > max(known[i], had[i]) for i in range(BAR - 1))
        for pause in pauses
    )


def _reads_as_legal(history: History, before: Position, foul: Step, arm_may_pass: bool) -> bool:
    """Whether it would be legal if an earlier turn was entered wrongly, or an arm hid stacks.

    The account that says so may have been too dear to keep.
    """
    assert foul.player is not None and foul.roll is not None
    mover = foul.player
    earlier, now = (cells_of(h.known, mover) for h in (history.before_turn, history))
    own, ended = before.of(mover), foul.after.of(mover)
    starts = [(own, -1)]
    for i, cell in enumerate(earlier):
        if cell is None or cell.shown == own[i] or own[i] > cell.shown >= column_of(i):
            continue
        if sum(own) + cell.shown - own[i] <= CHECKERS:
            starts.append(((*own[:i], cell.shown, *own[i + 1 :]), i))
    gone = {i for i, cell in enumerate(now) if arm_may_pass and own[i] and _may_be_covered(cell)}
    tall = {i for i, cell in enumerate(now) if cell and cell.shown >= COLUMN}
    for start, amended in starts:
        wanted = [cell.shown if cell and i == amended else ended[i] for i, cell in enumerate(now)]
        position = Position.facing(mover, start, before.of(mover.opponent))
        for play in legal_plays(position, mover, foul.roll):
            differing = {i for i, count in enumerate(play.of(mover)) if count != wanted[i]}
            if differing & gone:
                differing -= gone | tall
            elif amended < 0:
                continue
            if not differing:
                return True
    return False


def _is_legal_as_read(history: History, before: Position, foul: Step) -> bool:
    """A move that was made before the last turn's dice went can pass for two misreads."""
    assert foul.player is not None and foul.roll is not None
    mover = foul.player
    ended, cells = foul.after.of(mover), cells_of(history.known, mover)

    def fits(count: int, index: int) -> bool:
        cell, alleged = cells[index], ended[index]
        if cell is None or cell.may_be(alleged, index):
            return count == alleged
        return count == cell.shown or (count == alleged and cell.is_unsure_against(count))

    sides = (play.of(mover) for play in legal_plays(before, mover, foul.roll))
    return any(side != ended and all(map(fits, side, range(BAR))) for side in sides)


def _fits_no_better_as_read(history: History, before: Position, foul: Step) -> bool:
    """Whether the foul needs miscounts, and a legal play no more.

    An early move that is seen to leave and not to arrive passes for a lasting misread. A stack
    that has read the same since before the opponent's turn is no such thing.
    """
    assert foul.player is not None and foul.roll is not None
    earlier, reading = history.before_turn.before_turn, history.known
    if len(earlier.best.steps) + 2 == len(history.best.steps):
        cells = zip(earlier.known, history.before_turn.known, reading, strict=True)
        reading = tuple(None if _read_alike(*three) else three[-1] for three in cells)

    def miscounts(position: Position) -> int:
        return apart(reading, position) - hidden(reading, position)

    plays = legal_plays(before, foul.player, foul.roll)
    return miscounts(foul.after) >= max(1, min(map(miscounts, plays)))


def _read_alike(*cells: Cell | None) -> bool:
    return len({cell and cell.shown for cell in cells}) == 1


def _differs_only_in_colour(before: Position, foul: Step) -> bool:
    """From a legal play. Accounts pay twice for each wrong colour, so that one may not be kept."""
    assert foul.player is not None and foul.roll is not None
    return _heights(foul.after) in map(_heights, legal_plays(before, foul.player, foul.roll))


def _heights(position: Position) -> list[int]:
    counts = position.light + position.dark
    return [counts[index] + counts[other_colour(index)] for index in range(BAR)]


def _may_be_blocked(history: History, before: Position, foul: Step) -> bool:
    """Whether it is legal if the opponent holds each point where more than their blot showed."""
    assert foul.player is not None and foul.roll is not None
    mover, heights = foul.player, _heights(shown(history.before_turn.known))
    side = list(before.of(mover.opponent))
    for point in POINTS:
        height = heights[(opposite(point) if mover is Player.LIGHT else point) - 1]
        side[point - 1] += side[point - 1] == 1 < height
    return _is_legal_against(tuple(side), before, foul)


def _may_be_open(history: History, before: Position, foul: Step) -> bool:
    """Whether it is legal if the opponent holds no point where fewer than two of theirs showed."""
    assert foul.player is not None
    other = foul.player.opponent
    cells = zip(before.of(other), cells_of(history.before_turn.known, other), strict=True)
    side = tuple(cell.shown if cell and cell.shown < 2 <= count else count for count, cell in cells)
    return _is_legal_against(side, before, foul)


def _may_be_no_blot(history: History, before: Position, foul: Step) -> bool:
    """Whether it is legal without the opponent's blots that were not read surely."""
    assert foul.player is not None
    other = foul.player.opponent
    cells = zip(before.of(other), cells_of(history.before_turn.known, other), strict=True)
    side = tuple(0 if n == 1 and cell and cell.is_unsure_against(0) else n for n, cell in cells)
    return _is_legal_against(side, before, foul)


def _is_legal_against(opponents: Side, before: Position, foul: Step) -> bool:
    """If those checkers stood otherwise than the record has them."""
    assert foul.player is not None and foul.roll is not None
    mover = foul.player
    if opponents[: BAR - 1] == before.of(mover.opponent)[: BAR - 1]:
        return False
    plays = legal_plays(Position.facing(mover, before.of(mover), opponents), mover, foul.roll)
    return any(play.of(mover) == foul.after.of(mover) for play in plays)


def _lifts_a_blot_late(history: History, before: Position, foul: Step) -> bool:
    """Whether the player bars or enters a checker that the last play may have hit in passing."""
    assert foul.player is not None
    earlier, mover = history.before_turn, foul.player
    step, barred = earlier.best.last, before.count(mover, BAR)
    if step is None or step.roll is None or history.throw is None:
        return False
    other, mismatch = mover.opponent, history.throw.mismatch()
    return any(
        foul.after.count(mover, BAR) > barred
        or any(mismatch[roll] < tuning.DICE_ALIKE for roll in rolls_making(play, foul.after, mover))
        for play in legal_plays(earlier.before_turn.best.position, other, step.roll)
        if play.of(other) == before.of(other) and play.count(mover, BAR) > barred
    )


def _blot_may_be_lifted(history: History, throw: Throw, before: Position, foul: Step) -> bool:
    """Whoever takes the shared dice may come straight back for a blot of their own."""
    assert foul.player is not None and foul.roll is not None
    mover = foul.player
    plays = legal_plays(before, mover, foul.roll)
    unlifted = any(play.of(mover) == foul.after.of(mover) for play in plays)
    return unlifted and player_at(throw.picker, history.seating) is not mover


def _mover_may_play_on(history: History, throw: Throw, before: Position, foul: Step) -> bool:
    """Nobody has waited for their hand: the dice's taker passed for their thrower, or none came."""
    assert history.spell is not None
    taken = player_at(throw.picker, history.seating) not in (None, foul.player)
    unwaited = history.spell.crowded and not throw.may_be_taken_from_the_mover
    return (history.spell.cut_in or (taken and unwaited)) and may_be_unfinished(before, foul)


def _may_be_rearranging(history: History, throw: Throw) -> bool:
    """One of two hands took the dice, and the one that is still there may be the mover's."""
    spell = history.spell_with_dice
    return spell is not None and spell.crowded and spell.glimpsed and throw.picker is None


def _moves_the_unseen(history: History, before: Position, foul: Step) -> bool:
    """Whether it takes a checker that never showed, and is legal if that one stood elsewhere."""
    assert foul.player is not None and foul.roll is not None
    mover = foul.player
    own, ended, other = before.of(mover), foul.after.of(mover), before.of(mover.opponent)
    readings = (cells_of(h.known, mover) for h in (history.before_turn, history))
    cells = list(zip(*readings, strict=True))
    free = (point - 1 for point in POINTS if not other[opposite(point) - 1])
    elsewhere = [there for there in free if _may_have_been_touched(*cells[there])]
    for i, (was, now) in enumerate(cells):
        if not (was and now) or was.may_be(own[i], i):
            continue
        if not own[i] > was.shown >= now.shown >= ended[i]:
            continue
        for there in elsewhere:
            start = tuple(count - (j == i) + (j == there) for j, count in enumerate(own))
            if foul.after in legal_plays(Position.facing(mover, start, other), mover, foul.roll):
                return True
    return False


def _may_have_been_touched(was: Cell | None, now: Cell | None) -> bool:
    """A checker can leave the top of a pile without a trace."""
    return not (was and now and now.looks_as(was) and now.shown < COLUMN)


def _changes_a_finished_play(history: History) -> bool:
    """A legal play is being made anew by consent, if stacks that showed it have changed since."""
    earlier = history.before_last
    if earlier.spell is None or not earlier.best.is_clean:
        return False
    pairs = zip(read(earlier.spell.view, history.seating), history.known, strict=True)
    return any(was and now and was.shown != now.shown for was, now in pairs)
