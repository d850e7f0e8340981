"""What the camera saw at one moment. Plain values, free of numpy and OpenCV.

Places are in board units: x runs from 0 at corners 1 and 4 to 1 at corners 2 and 3, and y from 0
at the top row's edge to 1 at the bottom row's. Trays and frame lie outside that square.
"""

from dataclasses import dataclass, field
from typing import Literal

CHECKERS_A_SIDE = 15
POINTS_A_ROW = 12
COLUMN = 5  # checkers that show on a point before one may lie on top of another
DOUBTFUL = 0.9  # the confidence below which a reading is shown with a question mark
CUBE_FACES = (2, 4, 8, 16, 32, 64, None)  # None is a logo

Row = Literal["top", "bottom"]
CubePlace = Literal["centre", "surface", "top", "bottom"]


def _likeliest(chances: tuple[float, ...]) -> int:
    return chances.index(max(chances))


@dataclass(frozen=True, slots=True)
class Count:
    """`chances[n]` is the probability that n checkers show. Larger counts have next to none."""

    chances: tuple[float, ...]

    @property
    def value(self) -> int:
        return _likeliest(self.chances)

    @property
    def confidence(self) -> float:
        return max(self.chances)

    def chance(self, count: int) -> float:
        return self.chances[count] if 0 <= count < len(self.chances) else 0.0


@dataclass(frozen=True, slots=True)
class Stack:
    """The checkers on a point or on the bar. One that lies squarely under another does not show.

    Two readings with the same `look` were taken of the same picture, so nothing was touched.
    With `no_more`, earlier pictures bear out that no checker was missed; with `no_fewer`, that none
    was imagined. With `ends_there` they bear out how far the column reaches, which is less: one may
    lie on top of it.
    """

    light: Count
    dark: Count
    look: int | None = field(default=None, compare=False)
    no_more: bool = field(default=False, compare=False)
    no_fewer: bool = field(default=False, compare=False)
    ends_there: bool = field(default=False, compare=False)

    @property
    def checkers(self) -> int:
        return self.light.value + self.dark.value

    @property
    def confidence(self) -> float:
        return self.light.confidence * self.dark.confidence


@dataclass(frozen=True, slots=True)
class Die:
    """A die on the playing surface. `chances[0]` is the probability that it shows a 1."""

    x: float
    y: float
    chances: tuple[float, ...]
    presence: float = 1.0  # the probability that it is a die at all
    cocked: bool = False
    on_checker: bool = False
    spinning: bool = False  # blurred by motion: its value means nothing yet
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)  # the body in CIELAB, L from 0 to 100

    @property
    def value(self) -> int:
        return _likeliest(self.chances) + 1

    @property
    def confidence(self) -> float:
        return max(self.chances) * self.presence


@dataclass(frozen=True, slots=True)
class Cube:
    """The doubling cube. `chances` follows `CUBE_FACES`."""

    x: float
    y: float
    place: CubePlace
    chances: tuple[float, ...]
    presence: float = 1.0

    @property
    def face(self) -> int | None:
        return CUBE_FACES[_likeliest(self.chances)]

    @property
    def confidence(self) -> float:
        return max(self.chances) * self.presence


@dataclass(frozen=True, slots=True)
class Hand:
    """A hand or arm over the board or its frame. (x, y) is its farthest reach."""

    x: float
    y: float
    side: Row | None  # the edge that it comes over, where that is plain


@dataclass(frozen=True, slots=True)
class Cover:
    """What hands hide of the surface: a grid of rows from the top, `#` hidden and `.` in view."""

    rows: tuple[str, ...] = ()

    def hides(self, x: float, y: float) -> bool:
        if not self.rows or not (0 <= x < 1 and 0 <= y < 1):
            return False
        row = self.rows[int(y * len(self.rows))]
        return row[int(x * len(row))] == "#"

    def __bool__(self) -> bool:
        return any("#" in row for row in self.rows)


@dataclass(frozen=True, slots=True)
class Observation:
    """One frame, as read. A hidden point or bar is None, never a guess.

    Both rows run with x. The models run only when the picture has changed, so a frame that is not
    `fresh` repeats the last reading, and only its `time` and `moving` are news.
    """

    time: float  # seconds
    top: tuple[Stack | None, ...]
    bottom: tuple[Stack | None, ...]
    bar: Stack | None
    dice: tuple[Die, ...] = ()
    cube: Cube | None = None
    hands: tuple[Hand, ...] = ()
    cover: Cover = Cover()
    moving: bool = False  # something over the board differs from the frame before
    fresh: bool = True

    @property
    def covered(self) -> bool:
        return bool(self.cover)
