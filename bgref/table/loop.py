"""The one loop behind `watch`, `transcribe` and `demo`: frames, through the eye, to the table."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from cv2.typing import MatLike

from bgref.table.bearings import shows_opening
from bgref.table.rig import Aim
from bgref.table.snapshot import CameraStatus
from bgref.table.table import Table
from vision.corners import Corners
from vision.errors import UnusableInput
from vision.eye import Eye
from vision.frames import Frame
from vision.observation import Observation
from vision.recorder import Recorder

FRAME_WAIT = 0.2  # seconds; with no frames, the disk and the camera are still looked after


class Sight(Protocol):
    """What the loop needs of `vision.eye.Eye`."""

    hurry: bool

    @property
    def corners(self) -> Corners | None: ...

    @property
    def advice(self) -> tuple[str, ...]: ...

    def see(self, frame: MatLike, time: float, /) -> Observation | None: ...

    def point_outlines(self) -> Sequence[Sequence[Sequence[float]]]: ...


class Loop:
    """Call `turn` until the source has `ended`, or for as long as the table is open."""

    def __init__(
        self,
        table: Table,
        record: bool = False,
        open_eye: Callable[[Corners | None], Sight] = Eye,
    ) -> None:
        self.ended = False
        self.board_seen = False
        self.time = 0.0  # of the last frame
        self._table, self._record, self._open_eye = table, record, open_eye
        self._aim: Aim | None = None
        self._eye: Sight | None = None
        self._status = CameraStatus()
        self._recorder: Recorder | None = None

    def turn(self) -> None:
        """Deal with one frame, or wait a moment for it."""
        aim = self._table.rig.aim
        if aim is not self._aim:
            self._aim, self._eye, self.ended = aim, None, False
            self._status = CameraStatus(corners_given=aim.corners is not None)
        source = aim.source
        if source is None:
            time.sleep(FRAME_WAIT)
        else:
            frame = source.take(FRAME_WAIT)
            if frame is not None and self._table.rig.aim is aim:
                self._read(frame, aim)
                self._keep(frame)
            if source.state == "ended" and not self.ended:
                self.ended = True
                self._table.finish()
            self._note(name=source.name, state=source.state, problem=source.problem)
        self._table.tick(self._status)

    def close(self) -> None:
        if self._recorder is not None:
            self._recorder.close()
            self._recorder = None

    def _note(self, **news: object) -> None:
        if any(getattr(self._status, name) != value for name, value in news.items()):
            self._status = replace(self._status, **news)  # type: ignore[arg-type]

    def _read(self, frame: Frame, aim: Aim) -> None:
        size = frame.image.shape[1], frame.image.shape[0]
        if self._eye is None:
            self._eye = self._open_eye(aim.corners)
        eye, self.time = self._eye, frame.time
        try:
            observation = eye.see(frame.image, frame.time)
        except UnusableInput:
            if aim.insist or aim.corners is None:
                raise
            self._table.set_corners(None)  # remembered from a picture of another size
            return
        corners = eye.corners
        self._table.rig.witness.see(frame.image, observation, corners)
        if corners != self._status.corners:
            shapes = eye.point_outlines() if corners else ()
            outlines = tuple(tuple((float(x), float(y)) for x, y in each) for each in shapes)
            self._note(corners=corners, outlines=outlines)
        self._note(size=size, advice=eye.advice)
        if observation is None:
            self._note(opening_seen=False)
            return
        if observation.fresh and not observation.covered:
            self._note(opening_seen=shows_opening(observation))
        self.board_seen = True
        self._table.observe(observation)
        eye.hurry = self._table.urgent

    def _keep(self, frame: Frame) -> None:
        folder = self._table.folder
        if not self._record or folder is None:
            return
        if self._recorder is None or self._recorder.folder != folder:
            self.close()
            self._recorder = Recorder(folder)
        self._recorder.add(frame)
        self._table.report("recording", self._recorder.problem)
