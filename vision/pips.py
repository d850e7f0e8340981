"""A second opinion on the top face of a die, from a model that has learnt nothing else."""

from collections.abc import Callable

import numpy as np

from vision.arrays import Array, softmax
from vision.channels import FACE_CROP_PX, FACE_SIDE_PX
from vision.networks import Network

SURE_AT_A_GLANCE = 0.99  # the probability below which a face gets more glances, which are averaged
WEIGHT = 0.6  # of this model's opinion; the face model's has the rest
NOISE = 0.1  # of the square root of a level: a contrast that is not worth bringing out
WEAKEST_HUE = 0.03  # of the variance of the strongest; weaker hues are raised no further
MOST_CONTRAST = 4.0  # standard deviations


def counted(model: Network, crop: Array, glances: Callable[[], list[Array]], first: Array) -> Array:
    """The probability of each face, given those of the `first` opinion."""
    logits = model.run([contrasted(crop)])
    if (chances := _blended(first, logits)).max() >= SURE_AT_A_GLANCE:
        return chances
    more = model.run([contrasted(glance) for glance in glances()])
    return _blended(first, np.vstack([logits, more]))


def _blended(first: Array, logits: Array) -> Array:
    """Each model can rule out the other's runner-up, but not the face that the other names."""
    second = softmax(logits.astype(float)).mean(0)
    if first.argmax() != second.argmax():
        return np.asarray(WEIGHT * second + (1 - WEIGHT) * first)
    both = second**WEIGHT * first ** (1 - WEIGHT)
    return np.asarray(both / both.sum())


def top_of(crop: Array) -> Array:
    """The pixels that lie well within the top face, a row for each."""
    margin = (FACE_CROP_PX - FACE_SIDE_PX) // 2 + 2
    return crop[margin:-margin, margin:-margin].reshape(-1, 3)


def contrasted(crop: Array) -> Array:
    """With each hue of the top face stretched alike, so that red on black is as plain as white."""
    pixels = np.sqrt(crop.astype(np.float32) + 4)
    top = top_of(pixels)
    mean = top.mean(0)
    variances, hues = np.linalg.eigh((top - mean).T @ (top - mean) / len(top))
    stretch = hues / np.sqrt(variances + WEAKEST_HUE * variances[-1] + NOISE**2) @ hues.T
    stretched = (pixels - mean).reshape(-1, 3) @ stretch
    return np.asarray(stretched.clip(-MOST_CONTRAST, MOST_CONTRAST).reshape(crop.shape))
