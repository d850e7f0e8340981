"""By how much a foul must beat each account that has no such foul."""

from bgref.tracker import tuning
from bgref.tracker.accounts import Account, Doubt, Kind, Step
from bgref.tracker.cells import other_colour
from bgref.tracker.evidence import UNREAD, read
from bgref.tracker.history import History
from engine.position import BAR, Player
from vision.observation import COLUMN


def leads_by_enough(history: History, foul: Step, still: bool, shaky_dice: bool) -> bool:
    best = history.best
    other_rolls = (doubt for doubt in best.last_doubts if not _ends_alike(doubt.theirs, foul))
    return all(doubt.lead >= _lead_over(doubt, shaky_dice) for doubt in other_rolls) and all(
        rival.cost - best.cost >= _lead_needed(history, foul, rival, still)
        for rival in history.rivals
        if not (_ends_alike(rival.steps, foul) or _only_adds_a_dance(rival, best))
    )


def _ends_alike(steps: tuple[Step, ...], foul: Step) -> bool:
    return bool(steps) and steps[-1].kind is Kind.FOUL and steps[-1].player is foul.player


def _only_adds_a_dance(rival: Account, best: Account) -> bool:
    """Dice that were slid may be the opponent's equal roll, which makes the foul no less of one."""
    danced = rival.is_clean and rival.position == best.position
    return danced and rival.steps[:-1] == best.steps


def _lead_over(doubt: Doubt, shaky_dice: bool) -> float:
    # A player whose opponent is shut out moves twice running, so one unseen roll makes a foul.
    unrolled = any(step.roll is None for step in doubt.theirs if step not in doubt.ours)
    # One misread makes two fouls: when it comes, and when it goes.
    undoing = any(step.kind is Kind.FOUL for step in doubt.ours[:-1] if step not in doubt.theirs)
    return tuning.CALL_LEAD_ON_SHAKY if shaky_dice or unrolled or undoing else tuning.CALL_LEAD


def _lead_needed(history: History, foul: Step, rival: Account, still: bool) -> float:
    """More, where there is a reason to think that the camera errs just as the rival says."""
    if not rival.is_clean and rival.last and rival.last.player is not foul.player:
        usual = rival.last.oddness < tuning.CALL_ODDNESS
        return tuning.CALL_LEAD_ON_WHO if usual else tuning.CALL_LEAD_ON_SHAKY
    dispute = _Dispute(history, foul, rival)
    if not dispute.cells:  # the two differ on whose dice these were
        return tuning.CALL_LEAD_ON_SHAKY if rival.is_clean else tuning.CALL_LEAD
    if not still and (dispute.may_be_an_arm or dispute.may_be_a_blur):
        return max(tuning.CALL_LEAD_IN_MOTION, dispute.caution + tuning.CALL_LEAD_ON_SHAKY)
    # One foul that nobody could see is no less likely than another.
    if dispute.is_shaky or rival.fouls >= history.best.fouls:
        return dispute.caution + tuning.CALL_LEAD_ON_SHAKY
    return dispute.caution + (tuning.CALL_LEAD_ON_A_COUNT if dispute.misread else tuning.CALL_LEAD)


class _Dispute:
    """The stacks on which a foul and a rival account differ, by index in a reading."""

    def __init__(self, history: History, foul: Step, rival: Account) -> None:
        self._history, self._offender, self._is_odd = history, foul.player, foul.oddness > 0
        theirs, ours = (p.light + p.dark for p in (rival.position, foul.after))
        cells = {i: cell for i, cell in enumerate(history.known) if cell and theirs[i] != ours[i]}
        self.cells, self._theirs, self._ours = cells, theirs, ours
        # By the rival's account, these were misread, and these show a checker that is not there.
        self.misread = [i for i, cell in cells.items() if not cell.may_be(theirs[i], i)]
        self._extra = [i for i, cell in cells.items() if theirs[i] < min(ours[i], cell.shown)]
        recounted = {i for i, cell in cells.items() if cell.is_recounted_against(theirs[i])}
        self._unsure = {i for i, c in cells.items() if c.is_unsure_against(theirs[i])} - recounted
        errors = {i: cells[i].shown - theirs[i] for i in self.misread}
        self._miscoloured = {i for i in errors if errors[i] == -errors.get(other_colour(i), 0)}
        self._measured = {i for i in self.misread if cells[i].ends_there} - self._miscoloured
        at_start = history.before_turn.known
        untouched = {i for i, c in cells.items() if (was := at_start[i]) and c.looks_as(was)}
        # By pixels, and not by the model alone. Where misreads come thick, one may fool a recount.
        self._borne_out = untouched | recounted if history.experience.credit >= 0 else untouched

    @property
    def may_be_an_arm(self) -> bool:
        """One that was not noticed leaves only gaps."""
        return self._unsure.issuperset(self._extra) and not self._borne_out

    @property
    def may_be_a_blur(self) -> bool:
        """A new count must be read twice, but the old one is believed at first sight."""
        at_start, now = self._history.before_turn.known, self.cells
        unchanged = ((was := at_start[i]) and was.shown == now[i].shown for i in self.misread)
        return bool(self.misread) and all(unchanged) and not self._is_belied

    @property
    def is_shaky(self) -> bool:
        history, experience = self._history, self._history.experience
        in_view = read(history.spell.view, history.seating) if history.spell else UNREAD
        return (
            not experience.marked.isdisjoint(self._extra)
            or not experience.short.isdisjoint(self.misread)
            or bool(self._unsure - self._measured)
            or self._is_unproven
            # Most right counts are borne out, so one that is not is the likelier to be wrong.
            or (len(self.misread) == 1 and not (self._measured or self._is_belied))
            or self._follows_a_misread
            or self._may_be_on_a_pile
            # The foul itself needs that stack to be miscounted.
            or any(not cell.may_be(self._ours[i], i) for i, cell in self.cells.items())
            # The arm will soon uncover a stack that can settle it.
            or not all(in_view[i] for i in self.cells)
        )

    @property
    def caution(self) -> float:
        """The lead that the table's record asks for on top."""
        credit = self._credit
        if (self._unsure or self._is_odd) and self._is_unproven:
            # An unsure misread, or a slip that few would make, is itself a sign of a poor table.
            caution = tuning.CALL_CAUTION_MOST
        elif self._is_belied:
            caution = 0.0
        else:
            caution = min(tuning.CALL_CAUTION * max(0.0, -credit), tuning.CALL_CAUTION_MOST)
        # The rival has paid for a wrong colour twice: as a checker missed, and as one imagined.
        one_missed = tuning.CHECKERS_MISSED[0] + self._history.experience.credit
        recounted = sum(self.cells[i].ends_there for i in self._miscoloured)
        return caution + one_missed * len(self._miscoloured) / 2 + tuning.RECOUNTED * recounted

    @property
    def _credit(self) -> float:
        """The table's, and more where earlier pictures bear out a count that the rival denies."""
        credit = self._history.experience.credit
        needed = 1 if credit >= 0 else tuning.PROOF  # one of many misreads may fool a recount
        return credit + tuning.RECOUNTED * (len(self._measured) >= needed)

    @property
    def _is_belied(self) -> bool:
        """Whether the pixels of a stack belie the rival, however the model reads them."""
        return not self._borne_out.isdisjoint(self.misread)

    @property
    def _is_unproven(self) -> bool:
        """Until a table has proved good, it may be one at which misreads are common."""
        proven = self._credit >= tuning.PROVEN_CREDIT
        return bool(self.misread) and not (proven or self._is_belied)

    @property
    def _follows_a_misread(self) -> bool:
        """Whether a stack was at odds with the position before: it may have been right."""
        earlier = self._history.before_last
        had = earlier.best.basis.light + earlier.best.basis.dark
        own = [i for i in self.cells if (i < BAR) == (self._offender is Player.LIGHT)]
        both_colours = (j for i in own or self.cells for j in (i, other_colour(i)))
        return any((was := earlier.known[i]) and not was.may_be(had[i], i) for i in both_colours)

    @property
    def _may_be_on_a_pile(self) -> bool:
        history, experience = self._history, self._history.experience
        had = history.before_last.best.basis.light + history.before_last.best.basis.dark
        # A tall stack may hide more than any account knows.
        tall = any(max(self._ours[i], had[i]) >= COLUMN for i in self._extra)
        # A checker that is tried elsewhere and brought back may be laid on top.
        restacked = not self.misread and any(
            was and was.shown > now.shown
            for i, now in self.cells.items()
            for was in (history.before_last.known[i], history.before_turn.known[i])
        )
        heard_of = experience.trust.piling < tuning.PILING_UNHEARD_OF
        return (tall and experience.piled > 0) or (restacked and heard_of)
