"""What a table may choose about its referee, and what the referee shows between turns."""

from dataclasses import dataclass, field

from engine.position import Player, Roll


@dataclass(frozen=True, slots=True)
class TrackerSettings:
    strict_rolls: bool = False  # call the play of a cocked roll, or of one on the wrong half
    beginner: bool = False  # show "not legal yet" while the turn lasts
    physical_cube: bool = True  # False where the buttons take the cube's place


@dataclass(frozen=True, slots=True)
class Live:
    """The turn in progress. None of it is on the scoresheet yet."""

    on_roll: Player | None = None
    dice: Roll | None = None
    not_legal_yet: bool = False  # only ever set for beginners
    points: tuple[int, ...] = ()  # those at fault, from the side of the player on roll
    shared_dice: bool | None = None  # None until the players' habit has shown
    # A turn that may be a foul is ending, so that every frame is worth reading.
    urgent: bool = field(default=False, compare=False)
    advice: tuple[str, ...] = ()  # what keeps fouls from being called at this table, and the cure
