"""One board, one set of pieces and one camera, which together draw a scripted table."""

from collections.abc import Callable

import cv2
import numpy as np

from engine.position import Player
from training.scene import arms, board, checkers, clutter, dice, paint
from training.scene.paint import Rng
from training.table.script import BAR_PLACE, Arm, Checkers, Pile, Scene, TableDie
from vision.arrays import Array, project, scaling
from vision.observation import CUBE_FACES

STAGE_PITCHES = (15.5, 20.5)
ARM_PITCHES = (18, 9)  # the sprite of an arm that points up
PILED_ASKEW = 0.02  # pitches, of a checker that is laid squarely on another
THICKNESS = 0.2  # pitches


def _apart(colours: list[Array]) -> bool:
    """A set that people would choose to play with."""
    return bool(paint.lab(colours[0])[0] - paint.lab(colours[1])[0] > 30)


class Studio:
    def __init__(self, seed: int, size: tuple[int, int], tilt_degrees: float, turn_degrees: float):
        rng = np.random.default_rng(seed)
        self._seed, self.size = seed, size
        self.nudge = 0.0  # pitches by which a touch shifts each checker of a stack, and turns it
        pitch = self._pitch = size[1] / 14.2
        shape = int(STAGE_PITCHES[0] * pitch), int(STAGE_PITCHES[1] * pitch)
        self._lean = paint.any_heading(rng) * np.tan(np.radians(tilt_degrees))
        self._sun = paint.any_heading(rng) * rng.uniform(0.3, 0.9)
        # The script's hands aim at a board of these proportions.
        self._layout = board.Layout(
            pitch, (np.array(shape[::-1]) - np.array([13.04, 11.76]) * pitch) / 2,
            1.04, 11.76, rng.uniform(4.3, 5.1), 0, 0.3, (1.2, 1.2),
        )  # fmt: skip
        empty = board.empty_board(rng, self._layout, shape, self._lean)
        self._board = empty.picture
        while not _apart(colours := checkers.two_colours(rng, empty.palette)):
            pass
        self._sets = checkers.checker_sets(rng, colours, pitch * 0.96, self._sun)
        self._dice = {owner: dice.die_make(rng) for owner in (None, *Player)}
        self._cube = dice.cube_make(rng)
        self._die_px = pitch * rng.uniform(0.4, 0.5)
        self._arms = {side: self._arm_sprite(rng) for side in ("top", "bottom")}
        self._table = clutter.tabletop(rng, size[::-1], pitch)
        self._camera = self._aim(shape, np.radians(turn_degrees))
        self._drawn: tuple[object, Array] = (None, self._table)

    @property
    def corners(self) -> Array:
        return project(self._camera, self._layout.corners)

    def bump(self, rng: Rng) -> None:
        centre = (self.size[0] / 2, self.size[1] / 2)
        jolt = np.vstack([cv2.getRotationMatrix2D(centre, rng.normal(0, 1.5), 1), [0, 0, 1]])
        self._camera = scaling(1, 1, *rng.normal(0, 0.35, 2) * self._pitch) @ jolt @ self._camera
        self._drawn = (None, self._table)

    def draw(self, scene: Scene) -> Array:
        if self._drawn[0] != (lying := scene._replace(arms=())):
            self._drawn = lying, self._still_life(scene)
        frame = self._drawn[1].copy()
        for arm in scene.arms:
            self._reach(frame, arm)
        return frame

    def _aim(self, shape: tuple[int, int], turn: float) -> Array:
        distance = self._pitch * 24
        tilt = cv2.Rodrigues(np.array([self._lean[1], -self._lean[0], 0]))[0]
        rotation = cv2.Rodrigues(np.array([0, 0, turn]))[0] @ tilt
        pose = np.c_[rotation[:, :2], [0, 0, distance]] @ scaling(
            1, 1, -shape[1] / 2, -shape[0] / 2
        )
        reach = np.abs(project(pose, self._layout.corners)).max(0)
        focal = float((np.array(self.size) * 0.44 / reach).min())
        return np.asarray(scaling(focal, focal, self.size[0] / 2, self.size[1] / 2) @ pose)

    def _arm_sprite(self, rng: Rng) -> Array:
        height, width = (int(side * self._pitch) for side in ARM_PITCHES)
        canvas = np.full((height, width, 3), 40, np.uint8)
        tip = np.array([width / 2, self._pitch])
        mask = arms.draw_arm(rng, canvas, tip, -np.pi / 2, self._pitch * 1.05, self._sun)
        return np.dstack([canvas, paint.soften(mask, 1)])

    def _rng(self, *keys: int) -> Rng:
        """The same piece in the same state always looks the same."""
        return np.random.default_rng([self._seed, *keys])

    def _px(self, x: float, y: float) -> Array:
        return self._layout.px(x * self._layout.width, y * self._layout.depth)

    def _still_life(self, scene: Scene) -> Array:
        canvas = self._board.copy()
        self._checkers(canvas, scene.checkers)
        for die in scene.dice:
            rng = self._rng(1, die.throw, die.value)
            sprite = self._die_sprite(die, rng)
            sprite = dice.spun(rng, sprite) if die.spinning else sprite
            dice.set_down(
                canvas, sprite, self._px(die.x, die.y), -self._sun * self._die_px / 4, 0.4
            )
        if cube := scene.cube:
            rng, side = self._rng(2, cube.face), self._pitch * 0.75
            pose = dice.Pose(CUBE_FACES.index(cube.face), rng.normal(0, 0.3), self._lean)
            sprite = dice.render(rng, self._cube, pose, side, self._sun)
            dice.set_down(canvas, sprite, self._px(cube.x, cube.y), -self._sun * side / 4, 0.4)
        mask = np.zeros(canvas.shape[:2], np.uint8)
        for cup in scene.cups:
            rng = self._rng(5, cup.owner is Player.DARK)
            clutter.cup(rng, canvas, mask, self._px(cup.x, cup.y), self._pitch, self._lean)
        paint.polygon(mask, self._layout.case, 255)
        frame = self._table.copy()
        paint.blend(
            frame, *(cv2.warpPerspective(p, self._camera, self.size) for p in (canvas, mask))
        )
        return frame

    def _die_sprite(self, die: TableDie, rng: Rng) -> Array:
        pose = dice.Pose(die.value - 1, rng.uniform(0, 7), self._lean, True, 0.6 * die.cocked)
        return dice.render(rng, self._dice[die.owner], pose, self._die_px, self._sun)

    def _checkers(self, canvas: Array, standing: Checkers) -> None:
        pieces = [p for place, pile in enumerate(standing.piles) for p in self._pile(place, pile)]
        shadow = np.zeros(canvas.shape[:2], np.uint8)
        for _, foot, _, _ in pieces:
            paint.disc(shadow, foot - self._sun * self._pitch * 0.12, self._pitch / 2, 255)
        paint.darken(canvas, paint.soften(shadow, self._pitch * 0.06), 0.4)
        for _, foot, side, variant in sorted(pieces, key=lambda p: (p[0], -p[1] @ self._lean)):
            self._sets[side].draw(canvas, foot, self._lean, variant)

    def _pile(self, place: int, pile: Pile) -> list[tuple[int, Array, int, int]]:
        """Each checker's layer, foot, set and variant. After five, they lie on those below."""
        sides = [0] * pile.showing(Player.LIGHT) + [1] * pile.showing(Player.DARK)
        shifts = self._rng(7, place, pile.touches).normal(0, self.nudge, (len(sides), 2))
        gaps, turned = np.abs(shifts[:, 0]).cumsum(), pile.touches if self.nudge else 0
        pieces = []
        for i, side in enumerate(sides):
            layer, slot = (0, i + gaps[i]) if i < 5 else (1, (i - 5) % 4 + 0.5)
            askew = self._rng(3, place, i).normal(0, 0.025) + shifts[i, 1]
            foot = self._layout.on_point(min(place, 23), (slot + 0.5) * 0.97, askew)
            if place == BAR_PLACE:
                away = (sides[:i].count(side) + 0.9) * (1 if side else -1)
                foot = self._px(0.5, 0.5) + np.array([0, away * self._pitch])
            pieces.append((layer, foot, side, place + i + turned))
        for side, hidden in enumerate((pile.light_hidden, pile.dark_hidden)):
            below = [piece for piece in pieces if piece[2] == side]
            for i, (layer, foot, _, variant) in enumerate(below[:hidden]):
                off = self._rng(4, place, i).normal(0, PILED_ASKEW, 2) + self._lean * THICKNESS
                pieces.append((layer + 1, foot + off * self._pitch, side, variant))
        return pieces

    def _reach(self, frame: Array, arm: Arm) -> None:
        tip = self._px(arm.x, arm.y)
        back = self._px(arm.shoulder_x, -0.8 if arm.side == "top" else 1.8) - tip
        x, y = back / np.linalg.norm(back)
        sprite = self._arms[arm.side]
        if arm.carrying is not None:
            held = self._sets[arm.carrying is Player.DARK].tops[0]
            paint.paste(
                frame, held, project(self._camera, tip + np.array([x, y]) * self._pitch / 2)
            )
        grip = scaling(1, 1, -sprite.shape[1] / 2, -self._pitch * 1.4)
        warp = self._camera @ np.array([[y, x, tip[0]], [-x, y, tip[1]], [0, 0, 1]]) @ grip
        outline = project(warp, paint.box(0, 0, sprite.shape[1], sprite.shape[0]))
        low, high = (np.clip(f(outline, 0), 0, self.size).astype(int) for f in (np.min, np.max))
        if (high > low).all():
            part = cv2.warpPerspective(sprite, scaling(1, 1, *-low) @ warp, (high - low).tolist())
            paint.paste(frame, part, (low + high - 1) / 2)


MakeStudio = Callable[[int, tuple[int, int], float, float], Studio]
