"""Reading the top face of dice and cubes from the full-resolution picture."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import cv2
import numpy as np

from vision.arrays import Array, project, scaling, sigmoid, softmax
from vision.channels import DIE_UNIT_PX, FACE_CROP_PX, FACE_SIDE_PX, Face, Surface
from vision.flat import cut_out, magnification
from vision.networks import Marks, Networks, marks, padded
from vision.pips import SURE_AT_A_GLANCE, counted, top_of

LEAST_HEAT = 0.12
EVEN_HEAT = 0.5  # where a mark says nothing either way
HEAT_WEIGHT = 2.5  # log odds of a piece for each unit of the mark's logit
SUREST_LOG_ODDS = 4.0  # the face model has seen few of the world's decoys
LEGIBLE_WEIGHT = 3.0  # a thing with no clear face is seldom a die
FIXTURE_LOG_ODDS = -3.5
FAINTEST = 0.1  # the probability below which a candidate is dropped
MOST_CANDIDATES = 12
MAYBE_A_DIE = 0.1  # the probability above which its pips are counted by a second model
GLANCES = ((0.87, 0.2), (1.15, -0.2), (0.95, -0.4), (1.05, 0.4))  # zoom and radians
BLURRED = 0.5  # the probability above which a die is said to be spinning
HOPELESS = 0.8  # the probability of a blur, or of nothing at a faint mark, that ends the glances
OFF_CENTRE = 0.1  # of a piece's side, or in the logarithm of its size: worth a better crop
SAME_PLACE = 0.12  # of a piece's side
SAME_LEVELS = 14  # of 255
SECOND_LOOKS = 3  # at an unsure die; the frame in which it lands is the worst that a video has
LOOK_AGAIN_AFTER_S = 0.3
LOOSE_SCALES = (0.52, 0.33)  # bring dice of 16 to 48 pixels to the size they have on a board
TILE_PX = 768


@dataclass(frozen=True)
class Piece:
    """A die or a cube."""

    at: Array  # in the pixels of the surface model's input
    centre: Array  # in the picture
    side_px: float  # in the picture
    heat: float
    die: float  # the probability that it is a die
    cube: float
    pips: Array  # probabilities, if it is a die
    numbers: Array  # probabilities, if it is a cube
    spinning: float
    lean: Array
    colour: tuple[float, float, float]


def candidates(maps: Array) -> Marks:
    return marks(maps, [Surface.DIE, Surface.CUBE], LEAST_HEAT)


@dataclass(frozen=True)
class _Look:
    """What the models made of one place."""

    at: Array
    side: float
    crop: Array
    answers: Array  # a row for each glance
    centre: Array  # of the top face, by this model's own measure
    pips: Array  # probabilities, if it is a die
    is_an_unsure_die: bool
    time: float = 0.0
    looks_left: int = 0

    def is_due_again(self, time: float) -> bool:
        return self.looks_left > 0 and time - self.time > LOOK_AGAIN_AFTER_S

    @cached_property
    def colour(self) -> tuple[float, float, float]:
        return _body_colour(self.crop)


class FaceReader:
    """Reads candidates in successive pictures, and spares the model those that have not changed."""

    def __init__(self, networks: Networks, to_picture: Array) -> None:
        self._model, self._pip_model, self._to_picture = networks.faces, networks.pips, to_picture
        self._looks: list[_Look] = []
        self._fixtures: list[_Look] | None = None

    def note_fixtures(self) -> None:
        """What was there at first sight may be a logo or a clock, and needs more proof later."""
        if self._fixtures is None:
            self._fixtures = self._looks

    def read(self, picture: Array, found: Marks, time: float = 0.0) -> list[Piece]:
        sides = np.exp(found.values[:, Surface.SIZE]) * DIE_UNIT_PX
        self._looks = [
            self._best_look(picture, at, side, heat, time)
            for at, side, heat in zip(found.places, sides, found.heat, strict=True)
        ]
        pieces = map(self._piece, self._looks, found.heat, found.values)
        return distinct([piece for piece in pieces if piece])

    def _best_look(self, picture: Array, at: Array, side: float, heat: float, time: float) -> _Look:
        old = self._recall(picture, at, side)
        if old and not old.is_due_again(time):
            return old
        look = self._look(picture, at, side, heat)
        left = old.looks_left - 1 if old else SECOND_LOOKS
        return replace(look, time=time, looks_left=left if look.is_an_unsure_die else 0)

    def _recall(self, picture: Array, at: Array, side: float) -> _Look | None:
        for look in self._looks:
            if max(*np.abs(look.at - at), abs(look.side - side)) < SAME_PLACE * side:
                crop = _crop(picture, self._to_picture, look.at, look.side, 0)
                if cv2.blur(cv2.absdiff(crop, look.crop), (3, 3)).max() < SAME_LEVELS:
                    return look
        return None

    def _look(self, picture: Array, at: Array, side: float, heat: float) -> _Look:
        crop = centred = _crop(picture, self._to_picture, at, side, 0)
        answers = self._model.run([crop])
        centre, seen_side = at, side
        for _ in range(2):
            miss = answers[0, Face.DX :]
            if np.abs(miss).max() < OFF_CENTRE or answers[0, : Face.SPINNING].argmax() == 0:
                break
            centre, seen_side = centre + miss[:2] * seen_side, seen_side * float(np.exp(miss[2]))
            centred = _crop(picture, self._to_picture, centre, seen_side, 0)
            answers = self._model.run([centred])

        @cache
        def glances() -> list[Array]:
            return [_crop(picture, self._to_picture, centre, seen_side * z, t) for z, t in GLANCES]

        if _is_worth_more_glances(answers[0], heat):
            answers = np.vstack([answers, self._model.run(glances())])
        pips = _chances(answers)[Face.DIE : Face.CUBE]
        is_die, pips = pips.sum(), pips / pips.sum()
        # The pip model has learnt that a blur shows no face, but a die may only be out of focus.
        if is_die > MAYBE_A_DIE and _spinning(answers) <= BLURRED:
            pips = counted(self._pip_model, centred, glances, pips)
        unsure = bool(is_die > MAYBE_A_DIE and pips.max() < SURE_AT_A_GLANCE)
        return _Look(at, side, crop, answers, centre, pips, unsure)

    def _piece(self, look: _Look, heat: float, values: Array) -> Piece | None:
        chances = _chances(look.answers)
        pips, numbers = chances[Face.DIE : Face.CUBE], chances[Face.CUBE :]
        close_up = min(np.log(chances[Face.DIE :].sum() / chances[Face.NOTHING]), SUREST_LOG_ODDS)
        from_afar = np.log(heat / (1.001 - heat) * (1 - EVEN_HEAT) / EVEN_HEAT)
        fixed = any(np.abs(f.at - look.at).max() < look.side / 3 for f in self._fixtures or ())
        legible = LEGIBLE_WEIGHT * np.log(chances[Face.DIE :].max() / chances[Face.DIE :].sum())
        odds = close_up + HEAT_WEIGHT * from_afar + legible + FIXTURE_LOG_ODDS * fixed
        presence = float(sigmoid(odds))
        if presence < FAINTEST:
            return None
        kind = np.log(pips.sum() / numbers.sum()) + (values[Surface.DIE] - values[Surface.CUBE]) / 2
        is_die = float(sigmoid(kind))
        return Piece(
            look.centre,
            project(self._to_picture, look.centre),
            look.side * magnification(self._to_picture, look.at),
            float(heat),
            presence * is_die,
            presence * (1 - is_die),
            look.pips,
            numbers / numbers.sum(),
            _spinning(look.answers),
            look.answers[0, Face.LEAN_X : Face.DX],
            look.colour,
        )


def _chances(answers: Array) -> Array:
    """Of each class, over all the glances."""
    return np.asarray(softmax(answers[:, : Face.SPINNING].astype(float)).mean(0) + 1e-9)


def _spinning(answers: Array) -> float:
    return float(sigmoid(answers[:, Face.SPINNING].mean()))


def _is_worth_more_glances(answer: Array, heat: float) -> bool:
    chances = softmax(answer[: Face.SPINNING])
    nothing = heat < EVEN_HEAT and chances[Face.NOTHING] > HOPELESS
    blurred = sigmoid(answer[Face.SPINNING]) > HOPELESS
    return bool(chances.max() < SURE_AT_A_GLANCE and not (nothing or blurred))


def distinct(pieces: list[Piece]) -> list[Piece]:
    """The surest of each group that overlaps."""
    kept: list[Piece] = []
    for piece in sorted(pieces, key=lambda piece: -(piece.die + piece.cube) * piece.heat):
        if not any(_overlap(piece, other) for other in kept):
            kept.append(piece)
    return kept


def _overlap(one: Piece, other: Piece) -> bool:
    return bool(np.linalg.norm(one.centre - other.centre) < 0.36 * (one.side_px + other.side_px))


def _crop(picture: Array, to_picture: Array, at: Array, side: float, turn: float) -> Array:
    cos, sin = np.array([np.cos(turn), np.sin(turn)]) * side / FACE_SIDE_PX
    middle = (FACE_CROP_PX - 1) / 2
    window = np.array([[cos, -sin, at[0]], [sin, cos, at[1]], [0, 0, 1]])
    window = window @ scaling(1, 1, -middle, -middle)
    return cut_out(picture, to_picture @ window, (FACE_CROP_PX, FACE_CROP_PX))


def _body_colour(crop: Array) -> tuple[float, float, float]:
    body = np.median(top_of(crop), 0)[None, None] / 255
    lightness, red, yellow = cv2.cvtColor(body.astype(np.float32), cv2.COLOR_BGR2LAB).ravel()
    return float(lightness), float(red), float(yellow)


def loose_dice(networks: Networks, picture: Array) -> list[Piece]:
    """Dice anywhere in a picture, board or not."""
    pieces = []
    for scale in LOOSE_SCALES:
        width, height = np.maximum(np.array(picture.shape[1::-1]) * scale, 1).astype(int)
        small = cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)
        x, y = picture.shape[1] / width, picture.shape[0] / height
        to_picture = scaling(x, y, (x - 1) / 2, (y - 1) / 2)
        step = TILE_PX - 64  # tiles overlap by more than a die
        for top in range(0, max(height - 64, 1), step):
            for left in range(0, max(width - 64, 1), step):
                tile = padded(small[top : top + TILE_PX, left : left + TILE_PX])
                found = candidates(networks.surface.maps(tile))
                reader = FaceReader(networks, to_picture @ scaling(1, 1, left, top))
                pieces += reader.read(picture, found)
    agreed = [_agreed(piece, pieces) for piece in distinct(pieces)]
    return [piece for piece in agreed if piece.die > 0.5]


def _agreed(piece: Piece, pieces: list[Piece]) -> Piece:
    """One answer from all the scales at which a die was seen."""
    same = [other for other in pieces if _overlap(piece, other)]
    pips = np.average([p.pips for p in same], 0, [p.die + 1e-9 for p in same])
    return replace(piece, pips=pips)
