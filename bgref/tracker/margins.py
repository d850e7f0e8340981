"""By how much a foul must beat each account that has no such foul."""

from math import inf

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Doubt, Kind, Step
from bgref.tracker.evidence import UNREAD, read
from bgref.tracker.history import History
from engine.position import BAR, POINTS, Player, opposite


def leads_by_enough(history: History, foul: Step, still: bool, shaky_dice: bool) -> bool:
    best = history.best
    other_rolls = (doubt for doubt in best.last_doubts if not _ends_alike(doubt.theirs, foul))
    return all(doubt.lead >= _lead_over(doubt, shaky_dice) for doubt in other_rolls) and all(
        rival.cost - best.cost >= _lead_needed(history, foul, rival, still)
        for rival in history.rivals
        if not _ends_alike(rival.steps, foul)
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
    if not disputed:  # the two differ on whose dice these were
        return tuning.CALL_LEAD_ON_SHAKY if rival.is_clean else tuning.CALL_LEAD
    extra = [i for i, cell in disputed.items() if theirs[i] < min(ours[i], cell.shown)]
    earlier = history.before_last.known
    at_start = history.before_turn.known
    untouched = {i for i, cell in disputed.items() if (was := at_start[i]) and cell.looks_as(was)}
    surely_extra = any(not disputed[i].is_unsure_against(theirs[i]) for i in extra)
    if not (surely_extra or untouched or still):
        return tuning.CALL_LEAD_IN_MOTION  # an arm that was not noticed leaves only gaps
    experience, basis = history.experience, history.before_last.best.basis
    had = basis.light + basis.dark
    offenders = [i for i in disputed if (i < BAR) == (foul.player is Player.LIGHT)]
    misread = [i for i, cell in disputed.items() if not cell.may_be(theirs[i], i)]
    restacked = any(
        was and was.shown > now.shown
        for i, now in disputed.items()
        for was in (earlier[i], at_start[i])
    )
    traceless = not untouched.isdisjoint(misread)
    in_view = read(history.spell.view, history.seating) if history.spell else UNREAD
    unsure = any(cell.is_unsure_against(theirs[i]) for i, cell in disputed.items())
    # Until a table has proved good, it may be one at which misreads are common.
    unproven = experience.credit < tuning.PROVEN_CREDIT and bool(misread) and not traceless
    shaky = (
        not experience.marked.isdisjoint(extra)
        or not experience.short.isdisjoint(misread)
        or _follows_misread(history, offenders or list(disputed))
        or unsure
        or unproven
        # The foul itself needs that stack to be miscounted.
        or any(not cell.may_be(ours[i], i) for i, cell in disputed.items())
        # The arm will soon uncover a stack that can settle it.
        or not all(in_view[i] for i in disputed)
        # A tall stack may hide more than any account knows.
        or (experience.piled and any(max(ours[i], had[i]) >= tuning.COLUMN for i in extra))
        # A checker that is tried elsewhere and brought back may be laid on top.
        or (restacked and not misread and experience.trust.piling < tuning.PILING_UNHEARD_OF)
        # One foul that nobody could see is no less likely than another.
        or rival.fouls >= history.best.fouls
    )
    # However badly a table is read, pixels that have not changed show that nothing moved.
    caution = 0.0 if traceless else tuning.CALL_CAUTION * max(0.0, -experience.credit)
    # An unsure misread would itself be a sign of a poor table, and make a sure one likelier.
    caution = min(inf if unsure and unproven else caution, tuning.CALL_CAUTION_MOST)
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
