"""Everything that can happen to a scoresheet. A match is the list of its events.

Each event begins with its `time`, in seconds of the frames' own clock. Turns, set positions, calls
and questions share one series of ids: whoever makes one counts up from `Sheet.next_id`. Games are
known by their number, from 1. The names of these classes and their fields are the stored format.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from engine.actions import Cube
from engine.match import Rules
from engine.position import Player, Position, Roll

Action = Literal["play", "double", "take", "drop", "beaver", "raccoon", "resign"]
CallKind = Literal["illegal-play", "illegal-cube", "invalid-roll", "wrong-setup"]
CallOutcome = Literal["corrected", "stood", "withdrawn"]
MatchEnding = Literal["forfeit", "time-out", "stopped"]


@dataclass(frozen=True, slots=True)
class Terms:
    """Who plays, by which rules, and from what score. Light comes first in each pair."""

    names: tuple[str, str] = ("Light", "Dark")
    rules: Rules = Rules()  # noqa: RUF009 - immutable
    score: tuple[int, int] = (0, 0)
    post_crawford: bool = False  # at that score, the Crawford game has already been played

    def name(self, player: Player) -> str:
        return self.names[player is Player.DARK]


@dataclass(frozen=True, slots=True)
class Seating:
    """How the players sit, in the board units of `vision.observation`."""

    light_row: Literal["top", "bottom"]  # the row that holds light's home board
    home: Literal["low", "high"]  # the end of x at which both home boards lie


@dataclass(frozen=True, slots=True)
class Turn:
    """One action that stood. A play that breaks the rules is entered like any other."""

    id: int
    player: Player
    action: Action = "play"
    dice: Roll | None = None  # a play has none only when it was not rolled against a closed board
    after: Position | None = None  # a play's result; None leaves the position as it was
    value: int = 1  # what a resignation concedes: 1, 2 or 3 times the cube
    review: bool = False
    note: str = ""  # why a person should look at it


@dataclass(frozen=True, slots=True)
class Call:
    id: int
    kind: CallKind
    player: Player  # the offender
    reason: str
    points: tuple[int, ...] = ()  # counted from the offender's side; 25 is the bar
    dice: Roll | None = None  # for an illegal play: the roll, and the position that it left
    seen: Position | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    """An answer, with the events that it applies.

    It may be chosen many turns later, so it replaces, inserts or deletes turns by id and sets
    results by game number. With no events it confirms what is already on the sheet.
    """

    label: str
    events: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    """While it is open, its turn (or else its game's result) is marked for review."""

    id: int
    text: str
    choices: tuple[Choice, ...]
    turn: int | None = None
    game: int | None = None  # with neither, it is about the latest game

    @property
    def call(self) -> Call | None:
        """The one that an answer would make, where the question is whether something was legal."""
        events = (event for choice in self.choices for event in choice.events)
        return next((event.call for event in events if isinstance(event, CallMade)), None)


@dataclass(frozen=True, slots=True)
class TermsSet:
    """Starts the match. Later ones correct its names, rules or starting score."""

    time: float
    terms: Terms


@dataclass(frozen=True, slots=True)
class Seated:
    time: float
    seating: Seating | None  # None: to be learnt again from the next opening position


@dataclass(frozen=True, slots=True)
class ColoursSwapped:
    """The players exchange checkers. The whole sheet is mirrored, so that each keeps their past."""

    time: float


@dataclass(frozen=True, slots=True)
class GameStarted:
    """A game before it that has no result is left unknown and marked for review.

    If the latest game is still empty, this starts it afresh instead of adding another.
    """

    time: float
    cube: int = 1  # more after automatic doubles


@dataclass(frozen=True, slots=True)
class TurnEntered:
    """Appends a turn, starting a game if none is being played."""

    time: float
    turn: Turn


@dataclass(frozen=True, slots=True)
class TurnReplaced:
    """The turn with the same id gives way to this one, which keeps its time and picture."""

    time: float
    turn: Turn


@dataclass(frozen=True, slots=True)
class TurnInserted:
    time: float
    turn: Turn
    game: int
    after: int | None  # the id that it follows; None puts it first


@dataclass(frozen=True, slots=True)
class TurnDeleted:
    time: float
    id: int  # of a turn or a set position


@dataclass(frozen=True, slots=True)
class PositionSet:
    """Play goes on from here, starting a game if none is being played.

    With an id already on the sheet, it replaces that set position.
    """

    time: float
    id: int
    position: Position
    on_roll: Player | None
    cube: Cube | None = None  # None leaves the cube as it is
    review: bool = False
    note: str = ""
    after: int | None = None  # the id that it follows; None appends it


@dataclass(frozen=True, slots=True)
class ResultSet:
    """Ends a game, or overrules its result. A bear-off, drop or resignation needs none."""

    time: float
    game: int
    winner: Player | None
    points: int | None
    review: bool = False
    note: str = ""


@dataclass(frozen=True, slots=True)
class ResultCleared:
    """Takes back a `ResultSet`, so that the game's turns speak for themselves again."""

    time: float
    game: int


@dataclass(frozen=True, slots=True)
class MatchEnded:
    """Ends the match before the score does."""

    time: float
    how: MatchEnding
    winner: Player | None = None


@dataclass(frozen=True, slots=True)
class ConcessionOffered:
    """Open until it is declined or the next turn is entered."""

    time: float
    player: Player
    value: int


@dataclass(frozen=True, slots=True)
class ConcessionDeclined:
    time: float


@dataclass(frozen=True, slots=True)
class CallMade:
    time: float
    call: Call


@dataclass(frozen=True, slots=True)
class CallClosed:
    """The play that stood, or its correction, is entered by an event of its own."""

    time: float
    id: int
    outcome: CallOutcome


@dataclass(frozen=True, slots=True)
class QuestionAsked:
    time: float
    question: Question


@dataclass(frozen=True, slots=True)
class QuestionAnswered:
    """Clears the review mark of the question's turn, then applies the choice's own events."""

    time: float
    id: int
    choice: int  # an index into its choices


@dataclass(frozen=True, slots=True)
class QuestionWithdrawn:
    time: float
    id: int


@dataclass(frozen=True, slots=True)
class ReviewMarked:
    """Sets or clears the mark on a turn or set position, or else on a game's result.

    Clearing it withdraws the questions about it.
    """

    time: float
    review: bool
    turn: int | None = None
    game: int | None = None
    note: str = ""


@dataclass(frozen=True, slots=True)
class Paused:
    time: float


@dataclass(frozen=True, slots=True)
class Resumed:
    """Ends a pause, and opens a match again that was merely stopped."""

    time: float


@dataclass(frozen=True, slots=True)
class Undone:
    """Takes back the latest step: the events of one `Sheet.apply`. The log keeps both."""

    time: float


Event = (
    TermsSet
    | Seated
    | ColoursSwapped
    | GameStarted
    | TurnEntered
    | TurnReplaced
    | TurnInserted
    | TurnDeleted
    | PositionSet
    | ResultSet
    | ResultCleared
    | MatchEnded
    | ConcessionOffered
    | ConcessionDeclined
    | CallMade
    | CallClosed
    | QuestionAsked
    | QuestionAnswered
    | QuestionWithdrawn
    | ReviewMarked
    | Paused
    | Resumed
    | Undone
)
