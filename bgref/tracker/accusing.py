"""Whether a foul is sure enough to be called. Being the likeliest account is not enough."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Doubt, Kind, Step
from bgref.tracker.cells import column_of
from bgref.tracker.evidence import UNREAD, looks_hold, read, shown
from bgref.tracker.history import History
from engine.plays import legal_plays, rolls_making
from engine.position import BAR, CHECKERS, POINTS, Player, Position, Roll, opposite


def is_beyond_doubt(history: History, before: Position, still: bool) -> bool:
    """Of the best account's last step, which must beat every account that has no such foul.

    `still` says that the board has been seen so in a picture where nothing moved.
    """
    best, foul = history.best, history.best.last
    if foul is None or foul.kind is not Kind.FOUL or foul.oddness >= tuning.CALL_ODDNESS:
        return False
    if foul.misfit >= tuning.CALL_MISFIT:
        return False
    if history.before_last.best.on_roll is None and history.before_last.known == UNREAD:
        return False  # the set-up was in doubt, and what looks like a foul may have been part of it
    if history.experience.is_poor and not _is_plain_to_see(history, before, foul):
        return False
    if _vanishes(history, foul, still) or _only_the_reading_changed(history, before, foul):
        return False
    if _opponent_moved(history, before, foul.player):
        return False
    if _reads_as_legal(history, before, foul, still) or _moves_the_unseen(history, before, foul):
        return False
    throw = history.spell and history.spell.throw
    # A die alone is easily lost from sight in the middle of a play, or given to the wrong turn.
    if throw and (throw.roll is None or _may_be_two_turns(before, foul, throw.other_faces)):
        return False
    if throw and throw.tumbled and _swallows_a_play(history, before):
        return False
    shaky = history.experience.dice.is_poor or (throw and throw.glimpsed)
    if shaky and _rests_on_one_face(before, foul):
        return False
    other_rolls = (doubt for doubt in best.last_doubts if not _ends_alike(doubt.theirs, foul))
    return all(doubt.lead >= _lead_over(doubt, bool(shaky)) for doubt in other_rolls) and all(
        rival.cost - best.cost >= _lead_needed(history, foul, rival, still)
        for rival in history.rivals
        if not _ends_alike(rival.steps, foul)
    )


def _is_plain_to_see(history: History, before: Position, foul: Step) -> bool:
    """Whether, in the same light, each reading has changed as the foul says, or has come right."""
    earlier = history.before_turn.known
    was, now = before.light + before.dark, foul.after.light + foul.after.dark
    return looks_hold(earlier, history.known) and all(
        new.shown - old.shown == now[i] - was[i] or new.may_be(now[i], i)
        for i, (old, new) in enumerate(zip(earlier, history.known, strict=True))
        if old and new
    )


def _vanishes(history: History, foul: Step, still: bool) -> bool:
    """Whether checkers are gone as under an unnoticed arm: the opponent's, or whole stacks."""
    assert foul.player is not None
    cells = list(zip(history.before_last.known, history.known, strict=True))
    lost = [before.shown - now.shown if before and now else 0 for before, now in cells]
    emptied = [
        bool(gone and now and not now.shown) for gone, (_, now) in zip(lost, cells, strict=True)
    ]
    own, other = slice(BAR), slice(BAR, None)
    if foul.player is Player.DARK:
        own, other = other, own
    if still:
        return sum(lost[other]) > 1  # one that is hit may lie on another on the bar
    return sum(lost[other]) > 0 or (sum(lost[own]) > 0 and any(emptied[own]))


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


def _reads_as_legal(history: History, before: Position, foul: Step, still: bool) -> bool:
    """Whether it would be legal if an earlier turn was entered wrongly, or an arm hid stacks.

    The account that says so may have been too dear to keep.
    """
    assert foul.player is not None and foul.roll is not None
    mover, offset = foul.player, 0 if foul.player is Player.LIGHT else BAR
    earlier, now = (h.known[offset : offset + BAR] for h in (history.before_last, history))
    own, ended = before.of(mover), foul.after.of(mover)
    starts = [(own, -1)]
    for i, cell in enumerate(earlier):
        if cell is None or cell.shown == own[i] or own[i] > cell.shown >= column_of(i):
            continue
        if sum(own) + cell.shown - own[i] <= CHECKERS:
            starts.append(((*own[:i], cell.shown, *own[i + 1 :]), i))
    # Under an arm that is not noticed, a stack reads as empty.
    gone = {i for i, cell in enumerate(now) if not still and cell and own[i] and not cell.shown}
    tall = {i for i, cell in enumerate(now) if cell and cell.shown >= tuning.COLUMN}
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


def _moves_the_unseen(history: History, before: Position, foul: Step) -> bool:
    """Whether it takes a checker that never showed, and is legal if that one stood elsewhere."""
    assert foul.player is not None and foul.roll is not None
    mover, offset = foul.player, 0 if foul.player is Player.LIGHT else BAR
    own, ended, other = before.of(mover), foul.after.of(mover), before.of(mover.opponent)
    readings = (h.known[offset : offset + BAR] for h in (history.before_turn, history))
    for i, (was, now) in enumerate(zip(*readings, strict=True)):
        if not (was and now) or was.may_be(own[i], i):
            continue
        if not own[i] > was.shown >= now.shown >= ended[i]:
            continue
        for there in (point - 1 for point in POINTS if not other[opposite(point) - 1]):
            start = tuple(count - (j == i) + (j == there) for j, count in enumerate(own))
            if foul.after in legal_plays(Position.facing(mover, start, other), mover, foul.roll):
                return True
    return False


def _swallows_a_play(history: History, before: Position) -> bool:
    """Whether the foul takes in checkers that were moved before its dice were thrown."""
    earlier = history.before_last.best
    replaced = len(history.best.steps) <= len(earlier.steps)
    return replaced and earlier.position != before


def _may_be_two_turns(before: Position, foul: Step, other_faces: frozenset[int]) -> bool:
    """Whether a third die was the opponent's, its fellow having landed where a like one lay."""
    assert foul.player is not None and foul.roll is not None
    replies = {Roll(face, fellow) for face in other_faces for fellow in foul.roll}
    return any(
        foul.after in legal_plays(play, foul.player.opponent, reply)
        for reply in replies
        for play in legal_plays(before, foul.player, foul.roll)
    )


def _rests_on_one_face(before: Position, foul: Step) -> bool:
    """A double does: dice whose far side shines through are both misread in the same way."""
    assert foul.player is not None and foul.roll is not None
    return any(
        not set(roll).isdisjoint(foul.roll) or (roll.is_double and foul.roll.is_double)
        for roll in rolls_making(before, foul.after, foul.player)
    )


def _ends_alike(steps: tuple[Step, ...], foul: Step) -> bool:
    return bool(steps) and steps[-1].kind is Kind.FOUL and steps[-1].player is foul.player


def _lead_over(doubt: Doubt, shaky_dice: bool) -> float:
    """A player whose opponent is shut out moves twice running, so one unseen roll makes a foul."""
    unrolled = any(step.roll is None for step in doubt.theirs if step not in doubt.ours)
    return tuning.CALL_LEAD_ON_SHAKY if shaky_dice or unrolled else tuning.CALL_LEAD


def _lead_needed(history: History, foul: Step, rival: Account, still: bool) -> float:
    """More, where there is a reason to think that the camera errs just as the rival says."""
    if not rival.is_clean and rival.last and rival.last.player is not foul.player:
        usual = rival.last.oddness < tuning.CALL_ODDNESS
        return tuning.CALL_LEAD_ON_WHO if usual else tuning.CALL_LEAD_ON_SHAKY
    theirs, ours = rival.position.light + rival.position.dark, foul.after.light + foul.after.dark
    disputed = {i: cell for i, cell in enumerate(history.known) if cell and theirs[i] != ours[i]}
    if not disputed:
        return tuning.CALL_LEAD
    extra = [i for i, cell in disputed.items() if theirs[i] < min(ours[i], cell.shown)]
    earlier = history.before_last.known
    at_start = history.before_turn.known
    untouched = {i for i, cell in disputed.items() if (was := at_start[i]) and cell.looks_as(was)}
    if not (extra or untouched or still):
        return tuning.CALL_LEAD_IN_MOTION  # an arm that was not noticed leaves only gaps
    experience, basis = history.experience, history.before_last.best.basis
    had = basis.light + basis.dark
    offenders = [i for i in disputed if (i < BAR) == (foul.player is Player.LIGHT)]
    misread = [i for i, cell in disputed.items() if not cell.may_be(theirs[i], i)]
    restacked = any((was := earlier[i]) and was.shown > now.shown for i, now in disputed.items())
    traceless = not untouched.isdisjoint(misread)
    in_view = read(history.spell.view, history.seating) if history.spell else UNREAD
    shaky = (
        not experience.marked.isdisjoint(extra)
        or not experience.short.isdisjoint(misread)
        or _follows_misread(history, offenders or list(disputed))
        or any(cell.is_unsure_against(theirs[i]) for i, cell in disputed.items())
        # The arm will soon uncover a stack that can settle it.
        or not all(in_view[i] for i in disputed)
        # A tall stack may hide more than any account knows.
        or (experience.piled and any(max(ours[i], had[i]) >= tuning.COLUMN for i in extra))
        # A checker that is tried elsewhere and brought back may be laid on top.
        or (restacked and not misread and experience.trust.piling < tuning.PILING_UNHEARD_OF)
        # One foul that nobody could see is no less likely than another.
        or rival.fouls >= history.best.fouls
        # Until a table has proved good, it may be one at which misreads are common.
        or (experience.credit < tuning.PROVEN_CREDIT and misread and not traceless)
    )
    # However badly a table is read, pixels that have not changed show that nothing moved.
    caution = 0.0 if traceless else tuning.CALL_CAUTION * max(0.0, -experience.credit)
    caution = min(caution, tuning.CALL_CAUTION_MOST)
    # The rival has paid for a wrong colour twice: as a checker missed, and as one imagined.
    overpaid = tuning.CHECKERS_MISSED[0] + experience.credit
    caution += overpaid * _wrong_colours({i: disputed[i].shown - theirs[i] for i in misread})
    return caution + (tuning.CALL_LEAD_ON_SHAKY if shaky else tuning.CALL_LEAD)


def _wrong_colours(errors: dict[int, int]) -> int:
    """The places where light is miscounted by as many as dark, the other way."""
    places = [*((point, opposite(point)) for point in POINTS), (BAR, BAR)]
    return sum(
        errors.get(light - 1, 0) == -errors.get(BAR + dark - 1, 0) != 0 for light, dark in places
    )


def _follows_misread(history: History, cells: list[int]) -> bool:
    """Whether one of these was at odds with the position before: it may have been right."""
    earlier = history.before_last
    counts = earlier.best.basis.light + earlier.best.basis.dark
    return any((before := earlier.known[i]) and before.shown != counts[i] for i in cells)
