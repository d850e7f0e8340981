"""Hands, arms and cups: what they hide, and where they reach."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, project
from vision.channels import PITCH_PX, SURFACE_STRIDE_PX, Surface
from vision.flat import FLAT_TO_BOARD, SURFACE_PX
from vision.observation import Cover, Hand, Row

PITCH_CELLS = PITCH_PX / SURFACE_STRIDE_PX
SMALLEST_AT_EDGE = 0.8 * PITCH_CELLS**2  # cells, for fingers that come into the picture
SMALLEST_ADRIFT = 2.5 * PITCH_CELLS**2  # cells, for a hand whose sleeve was missed, or a cup
SMALLEST_COVER = 0.4 * PITCH_CELLS**2  # cells of the playing surface
SURE_CELLS = 8
SURE_LOGIT = 1.8  # which that many cells of a patch must reach
SURE_ADRIFT_LOGIT = 3.0  # the same for an arm that comes from nowhere, as a glare spot does
EDGE_LOGIT = -0.7
SLEEVE_LOGIT = -1.8  # an arm spreads over doubtful cells, since a dark sleeve is faint
SLEEVE_CELLS = 9  # but no farther than this
GLARE_CHANGED = 0.3  # of its cells, as dice and checkers come and go; a hand changes nearly all
GRID = (46, 42)

_SURFACE = tuple(
    slice(span.start // SURFACE_STRIDE_PX, span.stop // SURFACE_STRIDE_PX) for span in SURFACE_PX
)


@dataclass(frozen=True)
class Covering:
    """Masks have a cell for each of the surface model's."""

    arms: Array
    cups: Array
    hands: tuple[Hand, ...]
    cover: Cover


def find_covering(maps: Array, changed: Array | None = None) -> Covering:
    """In a video, `changed` masks the cells that differ from the last picture without an arm."""
    arms, cups = np.zeros((2, *maps.shape[1:]), bool)
    for patch in _patches(maps[Surface.CUP], SURE_LOGIT):
        cups |= patch
    hands = []
    for patch in _patches(maps[Surface.ARM], SURE_ADRIFT_LOGIT):
        if changed is not None and _is_a_glare(patch, changed):
            continue
        if patch[:, _SURFACE[1]].any():
            hands.append(_hand(patch))
        if patch[_SURFACE].sum() >= SMALLEST_COVER:
            arms |= patch
    cover = Cover()
    if arms.any():
        arms = _with_sleeves(arms, maps[Surface.ARM])
        grid = cv2.resize(arms[_SURFACE].astype(np.float32), GRID, interpolation=cv2.INTER_AREA)
        signs = np.where(grid > 0, ord("#"), ord(".")).astype(np.uint8)
        cover = Cover(tuple(row.tobytes().decode() for row in signs))
    return Covering(arms, cups, tuple(hands), cover)


def _is_a_glare(patch: Array, changed: Array) -> bool:
    adrift = not patch[[0, -1]].any()
    return adrift and bool(changed[patch].mean() < GLARE_CHANGED)


def _with_sleeves(arms: Array, logits: Array) -> Array:
    mask, step = arms.astype(np.uint8), np.ones((3, 3), np.uint8)
    # Around a sharp edge the logits fall through a thin rim, which is no sleeve.
    faint = cv2.morphologyEx(
        ((logits > SLEEVE_LOGIT) & ~arms).astype(np.uint8), cv2.MORPH_OPEN, step
    )
    for _ in range(SLEEVE_CELLS):
        mask[(cv2.dilate(mask, step) > 0) & (faint > 0)] = 1
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_CLOSE, step, iterations=2) > 0)


def _patches(logits: Array, sure_adrift: float) -> list[Array]:
    if logits.max() < SURE_LOGIT:
        return []
    count, labels, stats, _ = cv2.connectedComponentsWithStats(
        (logits > EDGE_LOGIT).astype(np.uint8)
    )
    patches = []
    for label in range(1, count):
        _, top, _, height, area = stats[label]
        at_edge = top == 0 or top + height == len(logits)
        if area >= (SMALLEST_AT_EDGE if at_edge else SMALLEST_ADRIFT):
            patch = labels == label
            if (logits[patch] >= (SURE_LOGIT if at_edge else sure_adrift)).sum() >= SURE_CELLS:
                patches.append(patch)
    return patches


def _hand(patch: Array) -> Hand:
    rows, columns = np.nonzero(patch)
    places = project(FLAT_TO_BOARD, (np.c_[columns, rows] + 0.5) * SURFACE_STRIDE_PX)
    y = places[:, 1]
    side: Row | None = None
    if (y.min() < 0) != (y.max() > 1):
        side = "top" if y.min() < 0 else "bottom"
    entry = places[((places < 0) | (places > 1)).any(1)]
    root = entry.mean(0) if len(entry) else np.array([0.5, round(y.mean())])
    if side:
        root[1] = -0.5 if side == "top" else 1.5
    x, y = places[np.linalg.norm(places - root, axis=1).argmax()]
    return Hand(float(x), float(y), side)
