"""All that a screen may show of the table at one moment. Immutable, and free of passwords."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from bgref.display import display_state
from bgref.journal.store import Listed
from bgref.settings import Settings
from bgref.sheet import Sheet
from bgref.tracker.settings import Live
from firmware_bridge.state import DisplayState
from vision.corners import Corners


@dataclass(frozen=True, slots=True)
class CameraStatus:
    name: str = ""
    state: Literal["none", "opening", "ok", "lost", "ended"] = "none"
    problem: str = ""  # cause and cure, while it is lost, or if a file broke off
    size: tuple[int, int] | None = None  # width and height in pixels
    corners: Corners | None = None  # in pixels; None while no board is found
    corners_given: bool = False  # by a person
    outlines: tuple[tuple[tuple[float, float], ...], ...] = ()  # of the 24 points, top row first
    advice: tuple[str, ...] = ()  # what is wrong with the picture
    opening_seen: bool = False  # the checkers stand ready for a game


@dataclass(frozen=True)
class Snapshot:
    settings: Settings = field(default_factory=Settings)
    match_id: int | None = None
    sheet: Sheet | None = None  # as far as it is on the disk; None before a match
    live: Live | None = None
    camera: CameraStatus = field(default_factory=CameraStatus)
    trouble: str = ""  # with the disk, the recording or the settings: to be said loudly
    resumable: Listed | None = None  # a match that was broken off
    display_status: str = ""  # the latest news of the LED display

    @property
    def silent(self) -> bool:
        """Whether calls and questions are hidden. They come out once the match is over."""
        return self.settings.silent and not (self.sheet and self.sheet.over)

    @property
    def advice(self) -> tuple[str, ...]:
        """What play has shown to be read badly. The picture's own faults are in `camera`."""
        return self.live.advice if self.live else ()

    @cached_property
    def shown(self) -> Sheet | None:
        """The sheet for every screen and link."""
        return concealed(self.sheet) if self.sheet and self.silent else self.sheet

    @cached_property
    def display(self) -> DisplayState:
        """For the LED display and its mirror in the console."""
        not_legal_yet = self.live is not None and self.live.not_legal_yet
        return display_state(self.sheet, silent=self.settings.silent, not_legal_yet=not_legal_yet)


def concealed(sheet: Sheet) -> Sheet:
    """For reading only: with no call, no question, and no hint that a turn was illegal."""
    games = []
    for game in sheet.games:
        rows = list(game.rows)
        for index, row in enumerate(rows):
            if row.review or row.objection:
                item = replace(row.entry.item, review=False, note="")
                entry = replace(row.entry, item=item, asked=False)
                rows[index] = replace(row, entry=entry, fault=None, objection="", doubt="")
        games.append(replace(game, rows=tuple(rows), asked=False))
    return replace(sheet, games=tuple(games), calls=(), questions=(), undoable=())
