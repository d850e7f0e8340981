"""The thread-safe face of a table, for the console, the buttons and the loop."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bgref.errors import LogError, TableError
from bgref.journal.keeper import Keeper
from bgref.journal.log import Heading, Origin
from bgref.journal.store import Store, dated_record
from bgref.settings import Settings
from bgref.sheet import Sheet
from bgref.sheet import commands as cmd
from bgref.sheet.clerk import events_for
from bgref.sheet.events import Event, Terms, TermsSet
from bgref.sheet.limits import checked_terms, tidy_name
from bgref.table.clock import Clock
from bgref.table.referee import NewTracker, Referee
from bgref.table.rig import Rig
from bgref.table.snapshot import CameraStatus, Snapshot
from bgref.tracker import Tracker
from engine.record import Record
from vision.cameras import UsbCamera, list_cameras
from vision.corners import Corners
from vision.observation import Observation

if TYPE_CHECKING:
    from cv2.typing import MatLike

DISK_RETRY = 1.0  # seconds


class Table:
    """Runs with no camera too. What people may ask raises `TableError`, and nothing else.

    With `remember`, changes to the settings and the camera are saved for the next time.
    """

    def __init__(
        self,
        store: Store,
        settings: Settings,
        origin: Origin = "watch",
        remember: bool = True,
        new_tracker: NewTracker = Tracker,
    ) -> None:
        self.store = store
        self.rig = Rig(remember)
        self._origin, self._remember, self._new_tracker = origin, remember, new_tracker
        self._lock = threading.RLock()
        self._subscribers: tuple[Callable[[], None], ...] = ()
        self._referee: Referee | None = None
        self._troubles: dict[str, str] = {}
        self._clock = Clock()
        self._retried = time.monotonic()
        self._snapshot = Snapshot(settings)
        if origin == "watch":
            self._offer_resume()

    # Looking on.

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Calls back now and on every change, in the referee's thread: set a flag and return.

        Gives the function that unsubscribes.
        """

        def unsubscribe() -> None:
            with self._lock:
                self._subscribers = tuple(s for s in self._subscribers if s is not callback)

        with self._lock:
            self._subscribers += (callback,)
            callback()
        return unsubscribe

    def picture(self) -> MatLike | None:
        """The newest frame, in BGR. Not to be drawn on."""
        return self.rig.witness.newest

    def evidence(self, item_id: int) -> bytes | None:
        """The JPEG of a turn, call or question of the present match."""
        match_id = self._snapshot.match_id
        return None if match_id is None else self.store.evidence(match_id, item_id)

    def record(self) -> Record:
        """The present match, with any turns that the disk has not taken."""
        with self._lock:
            keeper = self._present().keeper
            return dated_record(keeper.sheet, keeper.heading)

    # Setting up.

    def cameras(self) -> list[UsbCamera]:
        return list_cameras()

    def choose_camera(
        self, camera: str | None, corners: Corners | None = None, insist: bool = False
    ) -> None:
        """An index, a stream's address or a file. With None, turns are entered by hand.

        Corners that do not fit its picture are dropped; with `insist`, they stop the loop.
        """
        self.rig.choose(camera, corners, insist)
        self._aimed()

    def set_corners(self, corners: Corners | None) -> None:
        """In pixels. With None, the board is looked for again."""
        self.rig.set_corners(corners)
        self._aimed()

    def change_settings(self, **changes: Any) -> None:
        """By the names of the fields of `Settings`."""
        with self._lock:
            settings = replace(self._snapshot.settings, **changes)
            if self._referee:
                self._referee.configure(settings)
            self._publish(settings=settings)
        if self._remember:
            # Only these: another table, or the command line, may have set the rest.
            with self._noting_trouble("settings"):
                replace(Settings.load(), **changes).save()

    def start_match(
        self, terms: Terms, start: cmd.SetPosition | None = None, source: str = ""
    ) -> None:
        """Ends the present match, if there is one. `source` names the video, for the list.

        A match that cannot be stored is refused, unless it is only being transcribed.
        """
        terms = checked_terms(terms)
        with self._lock:
            if self._referee:
                self._referee.keeper.save()
            keeper = self.store.begin(Heading(self._origin, tidy_name(source)))
            keeper.add([TermsSet(self._now(), terms)], "person")
            if start is not None:
                keeper.add(events_for(start, keeper.sheet, self._now()), "person")
            keeper.flush()
            if keeper.failure and self._origin != "transcribe":
                keeper.close()
                raise LogError(keeper.failure)
            self._take_up(keeper)
        self.change_settings(terms=replace(terms, score=(0, 0), post_crawford=False))

    def resume(self, match_id: int | None = None) -> None:
        """Go on with a stored match; by default, the one that the snapshot offers."""
        with self._lock:
            offered = self._snapshot.resumable
            match_id = match_id or (offered.id if offered else None)
            if match_id is None:
                raise TableError("There is no match to resume.")
            if self._referee:
                self._referee.keeper.save()
            keeper = self.store.reopen(match_id)
            if keeper.sheet.winner is not None:
                keeper.close(keep_empty=True)
                raise TableError(f"Match {match_id} is over.")
            self._clock.time = max(self._now(), keeper.sheet.time)
            self._take_up(keeper)
            self.submit(cmd.Resume())

    def decline_resume(self) -> None:
        """The offered match is kept as stopped. `resume` can still take it up by its id."""
        with self._lock:
            if offered := self._snapshot.resumable:
                self._publish(resumable=None)
                self.store.correct(offered.id, cmd.EndMatch())

    # Playing.

    def submit(self, command: cmd.Command) -> None:
        """Returns once the result is on the disk and in the snapshot."""
        with self._lock:
            try:
                self._present().submit(command, self._now())
            finally:
                self._publish()

    def correct(self, match_id: int, command: cmd.Command) -> None:
        """As `submit`, for the present match or any stored one."""
        with self._lock:
            if match_id == self._snapshot.match_id:
                return self.submit(command)
        self.store.correct(match_id, command)
        return None

    # For the loop.

    @property
    def urgent(self) -> bool:
        """Whether a call may be due, so that every frame is worth reading."""
        with self._lock:
            live = self._referee.live if self._referee else None
            return live is not None and live.urgent

    def observe(self, observation: Observation) -> None:
        with self._lock:
            now = self._clock.at_frame(observation.time)
            if self._referee:
                if now != observation.time:
                    observation = replace(observation, time=now)
                self._referee.observe(observation)
                self._publish()

    def finish(self) -> None:
        """The video has ended."""
        with self._lock:
            if self._referee:
                self._referee.finish(self._clock.time)
                self._publish()

    def tick(self, camera: CameraStatus) -> None:
        """Called for each frame, and a few times a second without frames."""
        with self._lock:
            if self._referee and time.monotonic() - self._retried >= DISK_RETRY:
                self._retried = time.monotonic()
                self._referee.keeper.flush()
            self._publish(camera=camera)

    def report(self, topic: str, trouble: str) -> None:
        """Show trouble until the same topic is reported again, with none."""
        with self._lock:
            self._troubles[topic] = trouble
            self._publish()

    def report_display(self, news: str) -> None:
        with self._lock:
            self._publish(display_status=news)

    @property
    def folder(self) -> Path | None:
        """Of the present match."""
        referee = self._referee
        return referee.keeper.folder.path if referee and referee.keeper.folder else None

    @property
    def whole_sheet(self) -> Sheet:
        """With any steps that the disk has not taken. Not for a live screen."""
        return self._present().keeper.sheet

    def close(self) -> None:
        """An unfinished match stays resumable, unless it is a money session between games."""
        self.rig.close()
        with self._lock:
            if self._referee is None:
                return
            sheet = self._referee.keeper.sheet
            if self._origin == "watch" and sheet.terms.rules.is_money and not sheet.last_row:
                with suppress(TableError):
                    self.submit(cmd.EndMatch())
            self._referee.keeper.close()
            self._publish()

    def _present(self) -> Referee:
        if self._referee is None:
            raise TableError("No match has been started.")
        return self._referee

    def _now(self) -> float:
        """The last frame's time, or with no frames coming, the time that has passed since."""
        blind = self.rig.aim.source is None or self._snapshot.camera.state == "lost"
        return self._clock.now(running=blind and self._referee is not None)

    def _take_up(self, keeper: Keeper) -> None:
        if self._referee:
            with suppress(TableError):  # it is already over
                self.submit(cmd.EndMatch())
            self._referee.keeper.close()
        if keeper.folder and self._origin == "watch":
            keeper.folder.keep_spare_room()
        self._referee = Referee(
            keeper, self._snapshot.settings, self._photograph, self._new_tracker
        )
        self._publish()

    def _photograph(self, events: Sequence[Event]) -> bytes | None:
        return self.rig.witness.photograph(events)

    def _aimed(self) -> None:
        with self._lock:
            if self._referee:
                self._referee.look_afresh()
            self._publish()
        with self._noting_trouble("camera"):
            self.rig.remember()

    def _offer_resume(self) -> None:
        with suppress(LogError):  # starting a match will say what is wrong with the folder
            self._publish(resumable=self.store.resumable())

    @contextmanager
    def _noting_trouble(self, topic: str) -> Iterator[None]:
        try:
            yield
        except TableError as error:
            self.report(topic, str(error))
        else:
            self.report(topic, "")

    def _publish(self, **changes: Any) -> None:
        old, troubles = self._snapshot, list(self._troubles.values())
        if self._referee:
            keeper = self._referee.keeper
            troubles.insert(0, keeper.trouble)
            changes["live"] = self._referee.live
            changes["match_id"] = keeper.id
            if keeper.saved is not old.sheet and keeper.saved.revision:
                old = replace(old, sheet=keeper.saved)
            if keeper.sheet.games:
                changes["resumable"] = None
        changes["trouble"] = " ".join(filter(None, troubles))
        if old is self._snapshot and all(getattr(old, k) == v for k, v in changes.items()):
            return
        self._snapshot = replace(old, **changes)
        for subscriber in self._subscribers:
            subscriber()
