"""How well this table's dice have been read, going by the plays that were made with them."""

from collections import Counter
from dataclasses import dataclass, field, replace

from bgref.tracker import tuning
from bgref.tracker.throws import Throw, ThrownDie
from engine.position import Roll


@dataclass(slots=True)
class DiceRecord:
    """Dice are misread by their make and the light, so a face that has read well goes on so."""

    borne_out: Counter[int] = field(default_factory=Counter)  # by face
    confused: set[tuple[int, int]] = field(default_factory=set)  # faces: as read, and in truth
    blemished: bool = False  # a clear reading has proved wrong
    read: int = 0
    murky: int = 0  # of those

    @property
    def is_poor(self) -> bool:
        """Where many dice are read unsurely, a sure reading can be wrong too."""
        return self.blemished or self.murky > tuning.DICE_MURKY * (self.read + tuning.DICE_PRIOR)

    def thrown(self, throw: Throw) -> None:
        self.read += len(throw.dice)
        self.murky += sum(die.confidence < tuning.DIE_CLEAR for die in _as_read(throw))

    def played(self, throw: Throw, roll: Roll) -> None:
        """No other roll than this one fits the play."""
        right = Counter(roll)
        for die in sorted(_as_read(throw), key=lambda die: -die.confidence):
            if right[die.value]:
                right[die.value] -= 1
                self.borne_out[die.value] += 1
            elif die.confidence >= tuning.DIE_CLEAR:
                self.blemished = True

    def corrected(self, read: Roll, true: Roll) -> None:
        """A person has dismissed a call that rested on the dice."""
        wrong, right = Counter(read) - Counter(true), Counter(true) - Counter(read)
        self.blemished |= bool(wrong)
        if wrong.total() == 1:
            self.confused.add((min(wrong), min(right)))

    def weighed(self, throw: Throw) -> Throw:
        return replace(throw, dice=tuple(map(self._weighed, throw.dice)))

    def _weighed(self, die: ThrownDie) -> ThrownDie:
        chances = list(die.chances)
        if self.is_poor:
            chances = [chance**tuning.POOR_DICE_SOFTER for chance in chances]
        elif die.confidence >= tuning.DIE_CLEAR:
            proof = min(1.0, self.borne_out[die.value] / tuning.FACE_PROVEN)
            chances = [chance ** (1 + proof * tuning.PROVEN_SHARPER) for chance in chances]
        for read, true in self.confused:
            if read == die.value:
                chances[true - 1] = max(chances[true - 1], tuning.DIE_CONFUSED * max(chances))
        return ThrownDie(die.x, die.y, tuple(chance / sum(chances) for chance in chances), die)


def _as_read(throw: Throw) -> list[ThrownDie]:
    """A record that learnt from the chances that it has lowered could never recover."""
    return [die.as_read or die for die in throw.dice]
