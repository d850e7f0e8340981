"""What the match so far has shown about this table and this camera."""

from dataclasses import dataclass, field
from math import exp, inf, log

from bgref.tracker import tuning
from bgref.tracker.cells import Trust, column_of, other_colour
from bgref.tracker.dice_record import DiceRecord
from bgref.tracker.evidence import Reading
from bgref.tracker.throws import TINY
from engine.position import BAR, Position

STACKS_READ_BADLY = (
    "The checkers are often miscounted, so some fouls are not called: "
    "try softer light, or a view from straight above."
)
DICE_READ_BADLY = (
    "The dice are hard to read, so some fouls are not called: "
    "try dice with clearer pips, more light or a closer camera."
)


@dataclass(slots=True)
class Experience:
    stacks_read: int = 0  # afresh, in turns that were followed
    surely_misread: int = 0
    unsurely_misread: int = 0
    # By index in a reading, and by how many it was out. One bad point is no bad table.
    misreads: set[tuple[int, int]] = field(default_factory=set)
    piled: int = 0  # sixth and later checkers that were laid on top of others
    in_line: int = 0  # and those that extended the column
    traced: int = 0  # checkers that came or went on top of a pile and changed its look
    traceless: int = 0  # and those that did not
    # By index in a reading. A checker that is surely seen and is not there comes of the board's
    # own markings, so a point that has been read right when it was as bare holds no such surprise.
    barest: dict[int, int] = field(default_factory=dict)
    marked: set[int] = field(default_factory=set)
    short: set[int] = field(default_factory=set)  # a checker has more than once been missed there
    dice: DiceRecord = field(default_factory=DiceRecord)
    handed_over: int = 0  # how much more often the opponent than the mover took the dice
    against_the_habit: int = 0  # turns in a row
    opening_is_split: bool = False  # the last opening roll had a die in each half
    own_side: int = 0  # throws whose hand came from the mover's side
    other_side: int = 0

    @property
    def trust(self) -> Trust:
        credit, piling, traceless = (round(x, 1) for x in (self.credit, self._piling, self._trace))
        return Trust(credit, piling, traceless, self.marked, self.barest, self.short)

    @property
    def is_poor(self) -> bool:
        """Whether misreads come so thick that they may bear each other out."""
        cells = {index for index, _ in self.misreads}
        return len(cells) >= tuning.POOR_CELLS and self.credit < tuning.POOR_CREDIT

    @property
    def advice(self) -> tuple[str, ...]:
        """Players who hear no call must not take it that there was no foul."""
        return (STACKS_READ_BADLY,) * self.is_poor + (DICE_READ_BADLY,) * self.dice.is_poor

    @property
    def shared_dice(self) -> bool | None:
        return self.handed_over > 0 if self.handed_over else None

    @property
    def surely_has_own_dice(self) -> bool:
        return self.handed_over <= -tuning.OWN_DICE_SURE

    @property
    def hands_mislead(self) -> bool:
        """As when the players sit side by side, so that a hand's side does not tell whose it is."""
        return self.other_side > tuning.HANDS_MISLEAD * (self.own_side + self.other_side)

    def dice_taken(self, by_the_opponent: bool) -> None:
        """Players change between own and shared dice, as when a clock is brought in."""
        unusual = self.shared_dice not in (None, by_the_opponent)
        self.against_the_habit = self.against_the_habit + 1 if unusual else 0
        # Shared dice may be handed across, and taking them for own ones makes for false calls.
        broken = tuning.SHARED_DICE_AFTER if by_the_opponent else tuning.OWN_DICE_SURE
        if self.against_the_habit >= broken:
            self.handed_over = self.against_the_habit = 0
        self.handed_over += 1 if by_the_opponent else -1

    def learn_stacks(self, known: Reading, was: Position, reading: Reading, now: Position) -> None:
        has = now.light + now.dark
        counts = zip(known, was.light + was.dark, reading, has, strict=True)
        for index, (before, had, cell, count) in enumerate(counts):
            if cell is None:
                continue
            column = column_of(index)
            if cell.shown == count:
                height = count + has[other_colour(index)]
                self.barest[index] = min(height, self.barest.get(index, height))
            elif cell.shown > count and cell.doubts[count] == inf:
                self.marked.add(index)
            if ((had, before.shown) if before else (0, 0)) == (count, cell.shown):
                continue
            if before and count != had and cell.shown == before.shown >= column:
                self.traceless += cell.looks_as(before)
                self.traced += cell.look is not None and not cell.looks_as(before)
            if before and count > max(had, column) and column > 1:
                hidden = count - cell.shown > had - before.shown
                self.piled += hidden
                self.in_line += not hidden
            if cell.shown >= count or count <= column:
                self.stacks_read += 1
                if cell.shown != count:
                    self._misread(index, cell.shown - count, sure=cell.doubts[count] == inf)

    def _misread(self, index: int, error: int, sure: bool) -> None:
        if (index, error) not in self.misreads:
            self.misreads.add((index, error))
            if index % BAR != BAR - 1 or error > 0:  # one that was hit may be in its owner's hand
                self.surely_misread += sure
                self.unsurely_misread += not sure
        elif sure and error < 0:
            self.short.add(index)

    @property
    def credit(self) -> float:
        """Misreads come of the board and the light, so most tables have none and a few many."""
        logs = [
            log(share)
            + self.surely_misread * log(sure)
            + self.unsurely_misread * log(unsure)
            - self.stacks_read * (sure + unsure)
            for share, sure, unsure in tuning.TABLES
        ]
        weights = [exp(value - max(logs)) for value in logs]
        rate = sum(w * table[1] for w, table in zip(weights, tuning.TABLES, strict=True))
        least, most = tuning.CREDIT
        return min(max(least, log(tuning.MISREADS_USUAL * sum(weights) / rate)), most)

    @property
    def _piling(self) -> float:
        """Piling is a habit: each checker that is put in line makes it less likely."""
        chance = tuning.PILING_EXPECTED * (1 - tuning.PILING_EXPECTED) ** self.in_line
        if self.piled:
            chance = (self.piled + tuning.PILING_EXPECTED) / (self.piled + self.in_line + 1)
        return min(max(tuning.PILING_USUAL, -log(chance + TINY)), tuning.PILING_UNHEARD_OF)

    @property
    def _trace(self) -> float:
        """It goes by the contrast of the checkers and the camera's angle, and so by the table."""
        seen = self.traced + self.traceless
        if self.traceless:
            return -log(self.traceless / (seen + 1))
        return -log(tuning.TRACELESS_PILE + tuning.TRACELESS_PILES / 2**seen)
