"""What lies on the table at every moment of a match, in the board units of `vision.observation`.

`Script.at(time)` is all that a camera, simulated or drawn, needs.
"""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from engine.position import Player
from training.table.truth import Truth
from vision.observation import POINTS_A_ROW, CubePlace, Row

BAR_WIDTH = 0.08  # of the surface's width
POINT_WIDTH = (1 - BAR_WIDTH) / POINTS_A_ROW
CHECKER_HEIGHT = 0.085  # of the surface's height
BAR_PLACE = 2 * POINTS_A_ROW  # places count the top row, then the bottom row, then the bar
CUP_RADIUS = 0.07  # of what a standing cup hides
IN_A_COLUMN = 5  # checkers, before the next may be laid on top

T = TypeVar("T")


def column_x(index: int) -> float:
    """The middle of a row's point, counting from 0 at low x."""
    return (index + 0.5) * POINT_WIDTH + (BAR_WIDTH if index >= POINTS_A_ROW // 2 else 0)


class Pile(NamedTuple):
    """The checkers on a point or on the bar."""

    light: int = 0
    dark: int = 0
    light_hidden: int = 0  # how many of them lie squarely under another
    dark_hidden: int = 0
    touches: int = 0  # goes up whenever a hand disturbs the pile
    parked: tuple[int, int] = (0, 0)  # light and dark: borne off, and put here
    in_hand: Player | None = None  # who holds one of theirs that belongs on the bar

    def count(self, player: Player) -> int:
        return self.light if player is Player.LIGHT else self.dark

    def showing(self, player: Player) -> int:
        hidden = self.light_hidden if player is Player.LIGHT else self.dark_hidden
        parked = self.parked[player is Player.DARK]
        return self.count(player) - hidden + parked - (self.in_hand is player)

    def with_parked(self, player: Player, more: int) -> "Pile":
        light, dark = self.parked
        parked = (light + more, dark) if player is Player.LIGHT else (light, dark + more)
        return self._replace(parked=parked)


class Checkers(NamedTuple):
    piles: tuple[Pile, ...]  # by place
    off: tuple[int, int] = (0, 0)  # light and dark, borne off


class TableDie(NamedTuple):
    x: float
    y: float
    value: int
    owner: Player | None  # whose pair it is from; None where the dice are shared
    throw: int  # tells one die of one throw from every other
    spinning: bool = False
    cocked: bool = False


class TableCube(NamedTuple):
    x: float
    y: float
    face: int
    place: CubePlace


class Arm(NamedTuple):
    """It runs straight from (`shoulder_x`, beyond its edge) to the fingertips at (x, y)."""

    side: Row
    x: float
    y: float
    shoulder_x: float
    carrying: Player | None = None  # the colour of a checker under the fingers


class Cup(NamedTuple):
    x: float
    y: float
    owner: Player


class Scene(NamedTuple):
    checkers: Checkers
    dice: tuple[TableDie, ...]
    cube: TableCube | None  # None while it is in a hand, or where the table has none
    arms: tuple[Arm, ...]
    cups: tuple[Cup, ...] = ()


@dataclass
class Track(Generic[T]):
    """A value that changes in steps."""

    times: list[float]
    values: list[T]

    @classmethod
    def starting(cls, value: T) -> "Track[T]":
        return cls([float("-inf")], [value])

    @property
    def latest(self) -> T:
        return self.values[-1]

    def at(self, time: float) -> T:
        return self.values[bisect_right(self.times, time) - 1]

    def set(self, time: float, value: T) -> None:
        self.times.append(max(time, self.times[-1]))
        self.values.append(value)


class ArmTrack(Track[Arm | None]):
    """An arm glides from each pose to the next. None is out of the picture."""

    def at(self, time: float) -> Arm | None:
        index = bisect_right(self.times, time) - 1
        pose = self.values[index]
        following = self.values[index + 1] if index + 1 < len(self.values) else None
        if pose is None or following is None or pose == following:
            return pose
        part = (time - self.times[index]) / (self.times[index + 1] - self.times[index])
        x, y = pose.x + part * (following.x - pose.x), pose.y + part * (following.y - pose.y)
        return Arm(pose.side, x, y, pose.shoulder_x, pose.carrying)


@dataclass
class Script:
    light_row: Row  # where light sits and has the home board
    home_is_low: bool  # the end of x at which both home boards lie
    checkers: Track[Checkers]
    cube: Track[TableCube | None]
    dice: Track[tuple[TableDie, ...]] = field(default_factory=lambda: Track.starting(()))
    cups: Track[tuple[Cup, ...]] = field(default_factory=lambda: Track.starting(()))
    arms: dict[Row, ArmTrack] = field(default_factory=dict)
    bumps: list[float] = field(default_factory=list)  # when the board or the camera is knocked
    light_changes: list[float] = field(default_factory=list)
    outages: list[tuple[float, float]] = field(default_factory=list)  # frames lost, from and to
    truth: Truth = field(default_factory=Truth)
    seconds: float = 0.0

    def at(self, time: float) -> Scene:
        arms = (track.at(time) for track in self.arms.values())
        return Scene(
            self.checkers.at(time),
            self.dice.at(time),
            self.cube.at(time),
            tuple(arm for arm in arms if arm is not None),
            self.cups.at(time),
        )
