"""Chooses and takes the picture that is kept as evidence for a turn, call or question."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bgref.sheet import events as ev
from vision.corners import Corners
from vision.observation import Observation

if TYPE_CHECKING:
    from cv2.typing import MatLike

LONG_SIDE = 800  # pixels; pips can still be counted
QUALITY = 70  # of JPEG's 100
MARGIN = 0.18  # of the board's size, on each side: the trays and the cube

_PICTURED = (ev.TurnEntered, ev.CallMade, ev.QuestionAsked, ev.PositionSet, ev.TurnInserted)


class Witness:
    """Holds two frames, and encodes one only when asked."""

    def __init__(self) -> None:
        self.newest: MatLike | None = None
        self._with_dice: MatLike | None = None
        self._corners: Corners | None = None

    def see(self, image: MatLike, observation: Observation | None, corners: Corners | None) -> None:
        self.newest, self._corners = image, corners
        # When a turn ends the dice are gone or under a hand, so an earlier frame says more.
        if observation and observation.dice and not (observation.moving or observation.covered):
            self._with_dice = image

    def photograph(self, events: Sequence[ev.Event]) -> bytes | None:
        pictured = [event for event in events if isinstance(event, _PICTURED)]
        if not pictured or self.newest is None:
            return None
        image = self.newest
        if self._with_dice is not None and any(map(_is_about_a_roll, pictured)):
            image = self._with_dice
        if any(isinstance(event, ev.TurnEntered) for event in pictured):
            self._with_dice = None
        return _jpeg(image, self._corners)


def _is_about_a_roll(event: ev.Event) -> bool:
    if isinstance(event, ev.QuestionAsked | ev.CallMade):
        call = event.call if isinstance(event, ev.CallMade) else event.question.call
        return call is not None and call.kind in ("illegal-play", "invalid-roll")
    return isinstance(event, ev.TurnEntered) and event.turn.action == "play"


def _jpeg(image: MatLike, corners: Corners | None) -> bytes | None:
    import cv2

    if corners is not None:
        rows, columns = (_span([corner[axis] for corner in corners]) for axis in (1, 0))
        image = image[rows, columns] if image[rows, columns].size else image
    scale = LONG_SIDE / max(image.shape[:2])
    if scale < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    done, data = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])
    return data.tobytes() if done else None


def _span(places: Sequence[float]) -> slice:
    margin = MARGIN * (max(places) - min(places))
    return slice(max(0, int(min(places) - margin)), max(0, int(max(places) + margin)))
