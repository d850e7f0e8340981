"""Dice and doubling cubes, ray-traced as cubes with rounded corners."""

from dataclasses import dataclass

import cv2
import numpy as np

from training.scene import lettering, paint
from training.scene.paint import Rng, chance, pick, spread
from vision.arrays import Array
from vision.observation import CUBE_FACES

FACE_PX = 64
_DIAGONAL, _CORNERS = [(-1, -1), (1, 1)], [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = [
    [(0, 0)],
    _DIAGONAL,
    [(0, 0), *_DIAGONAL],
    _CORNERS,
    [(0, 0), *_CORNERS],
    [*_CORNERS, (-1, 0), (1, 0)],
]


@dataclass(frozen=True)
class Make:
    """Lengths are in half sides."""

    faces: Array  # BGRA pictures, where alpha is the ink
    body: Array
    ball: float  # the radius of the sphere that trims the corners
    bevel: float
    gloss: float
    clarity: float  # how much shows through
    ring: float  # how brightly a slightly hollow face mirrors the lamp as a ring


@dataclass(frozen=True)
class Pose:
    top: int  # which of the make's faces
    yaw: float
    lean: Array  # how far a unit of height is displaced in the picture
    flattened: bool = True  # as in the flattened board, where the top stays square
    cock: float = 0.0  # radians


def _colours(rng: Rng, body: Array | None) -> tuple[Array, Array]:
    if body is None:
        body = pick(rng, [paint.white, paint.black, paint.vivid, paint.vivid, paint.any_colour])(
            rng
        )
    lightness = paint.lab(body)[0]
    if chance(rng, 0.15):
        return body, paint.apart(rng, body, 26)
    if chance(rng, 0.3):  # paint that differs from the body more in hue than in lightness
        for _ in range(20):
            hue = pick(rng, [0, 0, 0.13, rng.random()]) + rng.normal(0, 0.015)
            ink = paint.hsv(hue, rng.uniform(0.65, 1), rng.uniform(0.42, 0.9))
            if np.linalg.norm(paint.lab(ink) - paint.lab(body)) > 36:
                return body, ink
    return body, paint.black(rng) if lightness > rng.uniform(45, 70) else paint.white(rng)


def _make(rng: Rng, inks: list[Array], body: Array, ball: float, clarity: float) -> Make:
    mottle = pick(rng, [0.01, 0.02, 0.02, 0.1, 0.22])
    swirl = pick(rng, [body * 0.2, body * 1.8 + 20, paint.vivid(rng)])
    field = paint.noise(rng, (FACE_PX * len(inks), FACE_PX), spread(rng, 5, 45), spread(rng, 1, 4))
    faces, ink = paint.shade_of(body, field * mottle, swirl), np.vstack(inks)
    paint.blend(faces, cv2.cvtColor(ink, cv2.COLOR_BGRA2BGR), ink[..., 3])
    stacked = np.dstack([faces, ink[..., 3]]).reshape(-1, FACE_PX, FACE_PX, 4)
    ring = rng.uniform(30, 170) * chance(rng, 0.22)
    return Make(stacked, body, ball, spread(rng, 0.06, 0.35), rng.random() ** 1.5, clarity, ring)


def die_make(rng: Rng, body: Array | None = None) -> Make:
    body, ink = _colours(rng, body)
    ball = pick(rng, [1.41, 1.45, 1.5, 1.55, 1.62, 1.72])
    gap = rng.uniform(0.36, 0.52 + (ball - 1.41) * 0.35)
    size = min(rng.uniform(0.13, 0.24), gap * 0.5)
    oriental, hollow, glint = chance(rng, 0.12), chance(rng, 0.12), rng.random() * chance(rng, 0.55)
    speck, inks = rng.uniform(0.15, 0.38), []
    for value, pips in enumerate(PIPS, 1):
        colour = paint.hsv(0, 0.9, 0.75) if oriental and value in (1, 4) and body[1] > 130 else ink
        radius = size * (rng.uniform(1, 2) if value == 1 and (oriental or chance(rng, 0.2)) else 1)
        step = np.full(2, gap * rng.uniform(0.82 if value in (2, 4) else 0.95, 1.06))
        if value == 6:
            step *= rng.uniform(0.62, 1), rng.uniform(0.95, 1.12)
        face, mask = np.zeros((FACE_PX, FACE_PX, 3), np.uint8), np.zeros((FACE_PX,) * 2, np.uint8)
        face[:] = paint.to_bytes(colour)
        towards = paint.any_heading(rng) * radius * FACE_PX * rng.uniform(0, 0.28)
        for pip in pips:
            centre, px = (np.array(pip) * step + 1) * FACE_PX / 2 - 0.5, radius * FACE_PX / 2
            paint.disc(mask, centre, px, 255)
            paint.disc(face, centre + towards, px * speck, colour + (255 - colour) * glint)
            if hollow:  # a drilled pip mirrors the lamp as a ring
                paint.disc(face, centre + towards / 2, px * 0.5, (colour + body) / 2, 1)
        inks.append(np.dstack([face, mask]))
    clarity = rng.uniform(0.15, 0.6) if chance(rng, 0.3) and paint.lab(body)[0] < 65 else 0
    return _make(rng, inks, body, ball, clarity)


def cube_make(rng: Rng, body: Array | None = None) -> Make:
    body, ink = _colours(rng, paint.white(rng) if body is None and chance(rng, 0.35) else body)
    tall, wide, font = rng.uniform(0.4, 0.72), rng.uniform(0.8, 1.15), int(rng.integers(1 << 31))
    border, inks = chance(rng, 0.12), []
    for face in CUBE_FACES:
        if face is None:
            mask = lettering.fitted(lettering.emblem(rng), FACE_PX * 0.8, FACE_PX * 0.8)
        else:
            mask = lettering.text(np.random.default_rng(font), str(face))
            height = FACE_PX * tall * (0.88 if face > 9 else 1)
            width = min(height * wide * mask.shape[1] / mask.shape[0], FACE_PX * 0.78)
            mask = lettering.fitted(mask, width, height)
        mask = lettering.centred(mask, FACE_PX)
        if border:
            paint.polygon(mask, paint.box(4, 4, FACE_PX - 5, FACE_PX - 5), 255, 1)
        inks.append(paint.sprite_of(ink, mask))
    return _make(rng, inks, body, pick(rng, [1.42, 1.5, 1.58, 1.66, 1.72]), 0)


def _rotation(axis: Array, angle: float) -> Array:
    return cv2.Rodrigues(np.asarray(axis / (np.linalg.norm(axis) + 1e-9) * angle, float))[0]


def _printed(make: Make, sides: Array, places: Array) -> Array:
    """The faces' BGRA at places on the cube. `sides` gives the face at -x, +x, -y, +y, -z, +z."""
    x, y, z = places
    ax, ay, az = np.abs(places)
    on_z, on_x = (az >= ax) & (az >= ay), (ax > az) & (ax >= ay)
    side = np.where(on_z, 4 + (z > 0), np.where(on_x, x > 0, 2 + (y > 0)))
    u, v = np.where(on_x, y, x), np.where(on_z, y, z)
    column, row = (np.clip((w + 1) * FACE_PX / 2 - 0.5, 0, FACE_PX - 1) for w in (u, v))
    row = (row + sides[side] * FACE_PX).astype(np.float32)
    atlas = make.faces.reshape(-1, FACE_PX, 4)
    return cv2.remap(atlas, column.astype(np.float32), row, cv2.INTER_LINEAR).astype(np.float32)


def _sides(rng: Rng, top: int) -> Array:
    top_pair = min(top, abs(5 - top))
    a, b = (pick(rng, [p, 5 - p]) for p in rng.permutation([p for p in range(3) if p != top_pair]))
    return np.array([a, 5 - a, b, 5 - b, abs(5 - top), top])


def _seen_from(pose: Pose) -> tuple[Array, Array, Array]:
    """The line of sight, the picture's axes, and the turn from the table's axes to the die's."""
    ray = np.array([pose.lean[0], pose.lean[1], -1.0]) + 1e-4
    ray /= np.linalg.norm(ray)
    screen = np.eye(3)
    if not pose.flattened:
        screen = _rotation(np.cross([0, 0, -1], ray), float(np.arccos(-ray[2])))
    turn = _rotation(np.array([0, 0, 1]), pose.yaw) @ _rotation(np.array([1, 0, 0]), pose.cock)
    return ray, screen, turn


def top_ink(make: Make, pose: Pose, side_px: float, size_px: int) -> Array:
    """A mask of what is printed on the top face, as it lies in a sprite of that size."""
    ray, screen, turn = _seen_from(pose)
    way, axes = turn @ ray, (turn @ screen)[:, :2]
    to_face = (axes[:2] - np.outer(way[:2] / way[2], axes[2])) * FACE_PX / side_px
    shift = (FACE_PX - 1) / 2 - to_face @ np.full(2, (size_px - 1) / 2)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    ink = make.faces[pose.top, ..., 3]
    return cv2.warpAffine(ink, np.c_[to_face, shift], (size_px, size_px), flags=flags)


def render(rng: Rng, make: Make, pose: Pose, side_px: float, sun: Array) -> Array:
    """A BGRA sprite whose centre is the centre of the top face."""
    fine = max(1, round(34 / side_px))
    reach = 1.5 + 2 * min(float(np.hypot(*pose.lean)) + pose.cock, 1.1)
    size = int(side_px * reach) + 2
    axis = (np.arange(size * fine, dtype=np.float32) - (size * fine - 1) / 2) * 2 / side_px / fine
    ray, screen, turn = _seen_from(pose)
    right, down = (turn @ screen).T[:2].astype(np.float32)[:, :, None, None]
    start = right * axis[None, :] + down * axis[:, None]
    start[2] += 1
    way = (turn @ ray).astype(np.float32)[:, None, None]

    middle = -start / way
    enter, leave = (middle - 1 / np.abs(way)).max(0), (middle + 1 / np.abs(way)).min(0)
    nearest = -(start * way).sum(0)
    chord = np.sqrt(np.maximum(nearest**2 - (start**2).sum(0) + make.ball**2, 0))
    on_ball = nearest - chord > enter
    enter, leave = np.maximum(enter, nearest - chord), np.minimum(leave, nearest + chord)
    hit = start + way * enter
    normal = np.sign(hit) * np.maximum(np.abs(hit) - 1 + make.bevel, 0)
    normal = np.where(on_ball, hit, normal)
    normal /= np.sqrt((normal**2).sum(0)) + 1e-6

    sides = _sides(rng, pose.top)
    front = _printed(make, sides, hit)
    colour, opacity = front[..., :3], np.clip((leave - enter) * 12, 0, 1)
    if make.clarity:
        bent = way * 0.65 - normal * 0.35 + 1e-4
        through = hit + bent * ((np.sign(bent) - hit) / bent).min(0)
        clear = (1 - front[..., 3] / 255) * make.clarity
        ghost = _printed(make, sides, through)[..., 3] / 255 * clear
        glow = make.body * rng.uniform(0.5, 1.1) + rng.uniform(0, 50)
        colour = colour * (1 - clear[..., None] * 0.6) + ghost[..., None] * glow
        opacity = opacity * (1 - clear * rng.uniform(0, 0.5))
    lamp = turn @ np.array([sun[0], sun[1], 1.0])
    lamp /= np.linalg.norm(lamp)
    ambient = rng.uniform(0.25, 0.8)
    lit = np.clip(np.tensordot(lamp.astype(np.float32), normal, 1), 0, 1) / max(lamp[2], 0.6)
    gleam = np.zeros_like(lit)
    for _ in range(pick(rng, [1, 1, 2, 3])):
        half = lamp - way.ravel() + rng.normal(0, 0.4, 3)
        facing = np.tensordot((half / np.linalg.norm(half)).astype(np.float32), normal, 1)
        gleam += np.exp((facing - 1) * spread(rng, 15, 150))
    # A flat face mirrors a lamp as a veil, a curved edge as a spark.
    gleam *= np.where(np.abs(normal).max(0) > 0.995, 45, 230) * make.gloss
    if make.ring:
        x, y = hit[:2] - rng.normal(0, 0.1, (2, 1, 1))
        power = rng.uniform(2, 5)  # from a circle to nearly a square
        radius = (np.abs(x) ** power + np.abs(y) ** power) ** (1 / power)
        off = (radius - rng.uniform(0.35, 0.9)) / rng.uniform(0.05, 0.16)
        arcs = np.cos(np.arctan2(y, x) * rng.integers(1, 5) + rng.uniform(0, 7)) * 0.45 + 0.55
        gleam += np.exp(-(off**2)) * arcs * make.ring * (hit[2] > 0.95) * (1 - front[..., 3] / 300)
    gleam += _sheen(rng, normal, way) * make.gloss
    colour = colour * (ambient + (1 - ambient) * lit)[..., None] + gleam[..., None]
    sprite = paint.to_bytes(np.dstack([colour, opacity * 255]))
    return cv2.resize(sprite, (size, size), interpolation=cv2.INTER_AREA)


def _sheen(rng: Rng, normal: Array, way: Array) -> Array:
    """The room in the plastic: a line along the top's edge, and the table in a grazing side."""
    lobe = np.tensordot(paint.any_heading(rng).astype(np.float32), normal[:2], 1)
    edge = np.exp(-(((normal[2] - rng.uniform(0.6, 0.92)) / 0.08) ** 2))
    edge *= np.clip(lobe * 2 + rng.uniform(0, 0.7), 0, 1) * rng.uniform(60, 260) * chance(rng, 0.4)
    grazing = (1 - np.abs((normal * way).sum(0))) ** 2 * rng.uniform(60, 330) * chance(rng, 0.4)
    return np.asarray(edge + grazing)


def set_down(canvas: Array, sprite: Array, top: Array, shadow: Array, depth: float) -> Array:
    """Paste a die over its shadow, which falls `shadow` pixels away."""
    mask = cv2.copyMakeBorder(sprite[..., 3], 6, 6, 6, 6, cv2.BORDER_CONSTANT)
    mask = cv2.convertScaleAbs(paint.soften(mask, min(len(sprite) / 22, 3)), alpha=depth)
    paint.paste(canvas, cv2.merge([np.zeros_like(mask)] * 3 + [mask]), top + shadow)
    return paint.paste(canvas, sprite, top)


def spun(rng: Rng, sprite: Array) -> Array:
    """A die still rolling, smeared over the exposure."""
    sweep, slide = rng.uniform(50, 140), paint.any_heading(rng) * len(sprite) * rng.uniform(0, 0.3)
    total = np.zeros(sprite.shape, np.float32)
    solid = sprite.astype(np.float32)
    solid[..., :3] *= solid[..., 3:] / 255
    for moment in np.linspace(-0.5, 0.5, 9):
        matrix = cv2.getRotationMatrix2D((len(sprite) / 2,) * 2, sweep * moment, 1)
        matrix[:, 2] += slide * moment
        total += cv2.warpAffine(solid, matrix, sprite.shape[:2]) / 9
    total[..., :3] *= 255 / (total[..., 3:] + 1)
    return paint.to_bytes(total)
