"""Running the shipped ONNX models, and picking marks out of their heat maps."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, sigmoid
from vision.channels import SURFACE_STRIDE_PX, Surface

MODELS = Path(__file__).parent / "models"
BLOCK_PX = 32  # the networks halve a picture up to five times


class Network:
    """One model. It holds working memory, so each thread needs its own."""

    def __init__(self, name: str) -> None:
        # From bytes, because OpenCV cannot open every path that Windows allows.
        self._net = cv2.dnn.readNetFromONNX(np.fromfile(MODELS / f"{name}.onnx", np.uint8))

    def run(self, pictures: list[Array]) -> Array:
        self._net.setInput(cv2.dnn.blobFromImages(pictures))
        return np.array(self._net.forward())

    def maps(self, picture: Array) -> Array:
        """The output planes for one BGR picture."""
        return np.asarray(self.run([picture])[0])


class Networks:
    def __init__(self) -> None:
        self.finder = Network("finder")
        self.surface = Network("surface")
        self.faces = Network("faces")
        self.pips = Network("pips")


def padded(picture: Array) -> Array:
    below, beside = (-side % BLOCK_PX for side in picture.shape[:2])
    return cv2.copyMakeBorder(picture, 0, below, 0, beside, cv2.BORDER_CONSTANT)


@dataclass(frozen=True)
class Marks:
    """Peaks of one heat map, strongest first."""

    places: Array  # pixels
    heat: Array
    values: Array  # every channel of the surface model, a row for each mark

    def __len__(self) -> int:
        return len(self.heat)

    def only(self, which: Array) -> "Marks":
        return Marks(self.places[which], self.heat[which], self.values[which])

    def spaced(self, least_px: float) -> "Marks":
        """Without those that lie too near a stronger one."""
        gaps = np.linalg.norm(self.places[:, None] - self.places[None], axis=2)
        return self.only(~np.tril(gaps < least_px, -1).any(1))


def marks(maps: Array, kinds: list[Surface], least_heat: float) -> Marks:
    logits = maps[kinds].max(0)
    floor = np.log(least_heat / (1 - least_heat))
    rows, columns = np.nonzero((logits >= cv2.dilate(logits, np.ones((3, 3)))) & (logits > floor))
    order = np.argsort(-logits[rows, columns])
    rows, columns = rows[order], columns[order]
    values = maps[:, rows, columns].T
    if kinds[0] in (Surface.TIP, Surface.BASE):
        heat = np.pad(sigmoid(logits), 1)
        steps = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
        around = heat[rows[:, None] + 1 + steps[:, 1], columns[:, None] + 1 + steps[:, 0]]
        shift = around @ steps / around.sum(1, keepdims=True)
    else:
        shift = values[:, [Surface.DX, Surface.DY]]
    places = (np.c_[columns, rows] + shift + 0.5) * SURFACE_STRIDE_PX - 0.5
    return Marks(places, sigmoid(logits[rows, columns]), values)
