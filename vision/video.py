"""Frames from video files, each with the time that its container gives it."""

import math
import queue
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
from cv2.typing import MatLike

from vision.containers import is_whole
from vision.errors import UnusableInput
from vision.frames import HAS_FFMPEG, Frame, SourceState

MAX_PIXELS = 4096 * 3072  # a frame; a few 8K frames alone would take most of the memory budget
READ_AHEAD = 4  # frames, at least
READ_AHEAD_UNPACED = 16  # at most, so that decoding goes on through a long reading
READ_AHEAD_PIXELS = 16_000_000  # in all, beyond the least
ASSUMED_RATE = 30.0  # frames a second, where the file gives no usable rate
MAX_RATE = 1000.0  # frames a second; containers report their clock when they know no rate
BAD_FRAMES_SKIPPED = 600  # in a row, before the rest of a file counts as lost
BREAK_SLACK = 2.0  # seconds by which a whole file may fall short of its stated length
_STOP_POLL = 0.1  # seconds
_TEXT_CODEC = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg plays any text file as a terminal would


def minutes(seconds: float) -> str:
    whole = int(seconds)
    return f"{whole // 60}:{whole % 60:02}"


@dataclass(frozen=True, slots=True)
class Video:
    """A file whose first frames can be decoded."""

    path: Path
    width: int
    height: int
    rate: float  # frames a second, on average
    frames: int  # as the container states; 0 where it does not

    @property
    def seconds(self) -> float:
        return self.frames / self.rate


def _open(path: Path) -> cv2.VideoCapture:
    # An absolute path, so that FFmpeg cannot take the start of a name for a protocol.
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG if HAS_FFMPEG else cv2.CAP_ANY)
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def _check_file(path: Path) -> None:
    if path.is_dir():
        raise UnusableInput("this is a folder; name the video files in it")
    if path.exists() and not path.is_file():
        raise UnusableInput("this is not an ordinary file; for a camera, use `bgref watch`")
    try:
        with path.open("rb") as file:
            empty = not file.read(1)
    except FileNotFoundError:
        raise UnusableInput("there is no such file; check the name") from None
    except OSError as error:
        raise UnusableInput(f"it cannot be read ({error.strerror}); check its rights") from None
    if empty:
        raise UnusableInput("the file is empty; copy it from the camera again")


def probe(path: Path) -> Video:
    """Raises `UnusableInput` unless the file is a video that can be read."""
    _check_file(path)
    capture = _open(path)
    try:
        pixels = capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if pixels > MAX_PIXELS:
            raise UnusableInput("its frames are larger than 4K; scale it down to 4K or 1080p")
        image = _retrieve(capture) if _grab(capture) else None
        if image is None or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC:
            raise UnusableInput(
                "this is not a video, or it was cut off before its index was written; "
                "copy it from the camera again"
            )
        rate, frames = capture.get(cv2.CAP_PROP_FPS), capture.get(cv2.CAP_PROP_FRAME_COUNT)
        if frames <= 1 and not _grab(capture):
            raise UnusableInput("this is a single picture, not a video; try `bgref read`")
    finally:
        capture.release()
    if not 0 < rate < MAX_RATE:
        rate, frames = ASSUMED_RATE, 0
    return Video(path, image.shape[1], image.shape[0], rate, max(0, int(frames)))


def _grab(capture: cv2.VideoCapture) -> bool:
    try:
        return capture.grab()
    except cv2.error:
        return False


def _retrieve(capture: cv2.VideoCapture) -> MatLike | None:
    """The grabbed frame in BGR, which can take as long as decoding it."""
    try:
        read, image = capture.retrieve()
    except cv2.error:
        return None
    return image if read else None


def _read_ahead(parts: Sequence[Video]) -> int:
    fitting = READ_AHEAD_PIXELS // max(part.width * part.height for part in parts)
    return max(READ_AHEAD, min(fitting, READ_AHEAD_UNPACED))


class Film:
    """The parts of one recording, decoded a few frames ahead of the reader.

    With `speed`, frames come no faster than that many times real time, and those more than
    `max_lag` seconds overdue are skipped. So is one less than `spacing` after the last.
    `prepare` is called with each frame in the decoding thread.
    """

    def __init__(
        self,
        parts: Sequence[Video],
        speed: float | None = None,
        max_lag: float = math.inf,
        spacing: float = 0.0,
        prepare: Callable[[Frame], None] = lambda frame: None,
    ) -> None:
        self.name = parts[0].path.name
        self.state: SourceState = "ok"
        self.problem = ""
        self.breaks: list[tuple[Path, str]] = []  # the parts that ended early, and where
        self._parts, self._speed, self._max_lag = parts, speed, max_lag
        self._spacing, self._prepare = spacing, prepare
        self._end = 0.0  # of what has been decoded
        ahead = _read_ahead(parts) if speed is None else READ_AHEAD
        self._frames: queue.Queue[Frame | None] = queue.Queue(ahead)
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="decode", daemon=True)

    def take(self, timeout: float) -> Frame | None:
        if self._thread.ident is None:  # only now, so that a slow start-up skips nothing
            self._thread.start()
        try:
            frame = self._frames.get(timeout=timeout)
        except queue.Empty:
            return None
        if frame is None:
            self.state = "ended"
        return frame

    def close(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        began = time.monotonic()
        try:
            for part in self._parts:
                for frame in self._decode(part, self._end):
                    if self._is_due(frame, began):
                        self._prepare(frame)
                        self._put(frame)
        finally:
            self._put(None)

    def _is_due(self, frame: Frame, began: float) -> bool:
        if self._speed is None:
            return True
        early = began + frame.time / self._speed - time.monotonic()
        if early > 0:
            self._stop.wait(early)
        return -early <= self._max_lag

    def _put(self, frame: Frame | None) -> None:
        while not self._stop.is_set():
            try:
                return self._frames.put(frame, timeout=_STOP_POLL)
            except queue.Full:
                continue
        return None

    def _decode(self, part: Video, start: float) -> Iterator[Frame]:
        capture = _open(part.path)
        count, failures, shift, reached, given = 0, 0, 0.0, 0.0, -math.inf
        try:
            while not self._stop.is_set():
                if not _grab(capture):
                    # A damaged stretch fails like the end of the file, but may have more after it.
                    failures += 1
                    if failures > BAD_FRAMES_SKIPPED or 0 < part.frames <= count:
                        break
                    continue
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                if count == 0:
                    shift = -stamp
                elif stamp + shift <= reached:  # no timestamps, or a clock that started again
                    shift = reached + 1 / part.rate - stamp
                count, failures, reached = count + 1, 0, stamp + shift
                now = start + reached
                self._end = now + 1 / part.rate
                if now - given >= self._spacing and (image := _retrieve(capture)) is not None:
                    given = now
                    yield Frame(image, now)
            else:
                return
        finally:
            capture.release()
        short = count < part.frames and reached + 1 / part.rate < part.seconds - BREAK_SLACK
        if short and not is_whole(part.path):
            self.problem = (
                f"the video breaks off at {minutes(reached)} of {minutes(part.seconds)}; the turns "
                "up to there are kept, and a fresh copy from the camera may hold the rest"
            )
            self.breaks.append((part.path, self.problem))
