"""Turns a script into observations, with the errors of a `Noise`."""

from bisect import bisect
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from math import dist
from random import Random

from engine.position import Player
from training.table.looks import Looks
from training.table.noise import Noise
from training.table.recounts import Recounts
from training.table.script import (
    BAR_PLACE,
    CHECKER_HEIGHT,
    CUP_RADIUS,
    IN_A_COLUMN,
    Arm,
    Cup,
    Pile,
    Scene,
    Script,
    TableCube,
    TableDie,
    column_x,
)
from vision.observation import (
    CUBE_FACES,
    POINTS_A_ROW,
    Count,
    Cover,
    Cube,
    Die,
    Hand,
    Observation,
    Stack,
)

# Seconds between looks for motion, and between readings, as in `vision.eye`.
GLANCE = 0.06
READING_IN_MOTION = 0.19
READING_SETTLED = 0.09
SLOW_FRAME = 0.15
READING_AT_REST = 1.5
LAST_LOOK = 0.3
BOARD_LOST = (0.2, 0.9)  # seconds to find the board again after a bump
REREAD_AFTER_UPSET = 0.5  # chance that a bump or a change of light alters a stack's reading
ARM_HALF_WIDTH = 0.06  # board units
HAND_LENGTH = 0.25
IDLE_FOR = 8.0  # seconds for which a hand stays on one spot of the frame
IDLE_DEPTH = (-0.04, 0.02)
GRID = 24  # cells each way in a cover
OCCUPIED = 0.5  # share of points; misreads fall on those, and seldom on empty ones
EMPTY_MISREAD = 0.1  # relative to an occupied point's

MISSED, IMAGINED = 0.4, 0.3  # shares of the misreads of a stack; the rest mistake a colour

# The chance that a reading leaves to other answers, as powers of ten.
SURE_OF_STACK = (-2.7, -2.1)
UNSURE = (-1.0, -0.35)
MISTAKEN = (-1.0, -0.32)
DIE_DOUBTS = ((-1.0, -0.25), (-2.0, -1.0), (-3.0, -2.0), (-4.5, -3.0))  # as `Noise.die_doubts`
DIE_MISTAKEN = (-0.7, -0.15)  # every wrong die in a real photograph had less than 0.8
CUBE_DOUBT = (-2.3, -0.4)
RUNNERS_UP = (0.6, 0.25, 0.1, 0.03, 0.02, 0.0)  # how the other faces share that chance

_NO_COVER = Cover()


@cache
def _count(value: int, runner_up: int, doubt: float) -> Count:
    chances = [0.0] * (max(value, runner_up) + 2)
    for near in (value - 1, value + 1):
        chances[max(near, 0)] = 10 ** SURE_OF_STACK[0]
    chances[runner_up] = doubt
    chances[value] = 0.0
    chances[value] = 1 - sum(chances)
    return Count(tuple(chances))


@lru_cache(maxsize=4096)
def _arm_cells(top: bool, x: int, y: int, shoulder: int, length: int) -> tuple[int, ...]:
    """For each row of the cover, its hidden cells as bits."""
    rows, half = [0] * GRID, ARM_HALF_WIDTH * GRID
    edge = -3 if top else GRID + 2
    for row in range(GRID):
        back = y - row if top else row - y
        if -1 <= back <= length:
            middle = x + (shoulder - x) * max(0, back) / max(1, abs(y - edge))
            low, high = max(0, round(middle - half)), min(GRID - 1, round(middle + half))
            rows[row] = (1 << high + 1) - (1 << low) if low <= high else 0
    return tuple(rows)


@cache
def _cover_row(bits: int) -> str:
    return "".join("#" if bits >> cell & 1 else "." for cell in range(GRID))


_PLACE_BITS = (
    *(1 << int(column_x(place % POINTS_A_ROW) * GRID) for place in range(BAR_PLACE)),
    1 << GRID // 2,
)


class Camera:
    """Readings come as real ones do: often in motion, when that stops, and seldom at rest."""

    def __init__(self, script: Script, noise: Noise, seed: int, fps: float = 10.0) -> None:
        self._script, self._noise, self._fps = script, noise, fps
        self._seed, self._random = seed, Random(seed)
        self._upsets = [0] * (BAR_PLACE + 1)  # how often each stack has been read anew for one
        self.hurry = False  # as in `vision.eye`
        self._looks, self._recounts = Looks(noise, seed), Recounts(noise, seed)
        self._stacks: list[tuple[Pile, Stack] | None] = [None] * (BAR_PLACE + 1)
        self._dice: dict[TableDie, Die | None] = {}
        self._cube: tuple[TableCube, Cube | None] | None = None
        self._dark_sleeves = {row for row in script.arms if self._chance(noise.sleeve_missed)}
        self._misread = noise.stack_misread, noise.stack_misread_sure
        self.is_poor = self._chance(noise.poor_table)
        if self.is_poor:
            self._misread = noise.poor_misread, noise.poor_misread_sure
        self._phantoms = [self._phantom(0.9)] if self._chance(noise.marking_like_a_die) else []
        self._markings = {
            place: (self._random.randrange(IN_A_COLUMN + 1), self._random.randrange(2))
            for place in range(BAR_PLACE + 1)
            if self._chance(noise.marking_like_a_checker)
        }
        self._logo = self._cube_like() if self._chance(noise.marking_like_a_cube) else None

    def __iter__(self) -> Iterator[Observation]:
        script, random = self._script, Random(f"frames {self._seed}")
        lost = [(at, at + random.uniform(*BOARD_LOST)) for at in script.bumps]
        outages = sorted([*script.outages, *lost], reverse=True)
        upsets = sorted([*script.bumps, *script.light_changes], reverse=True)
        time, glanced, read_at, still_at, seen = 0.0, 0.0, 0.0, 0.0, None
        before = as_read = script.at(0.0)
        read_in_motion = just_stopped = False
        while time < script.seconds:
            while outages and outages[-1][0] <= time:
                time = max(time, outages.pop()[1])
            scene = script.at(time)
            moving = scene != before or any(die.spinning for die in scene.dice)
            stale = moving or scene != as_read
            while upsets and upsets[-1] <= time:
                upsets.pop()
                moving = stale = True
                self._looks.upset()
                self._recounts.upset()
                for place in range(BAR_PLACE + 1):
                    if random.random() < REREAD_AFTER_UPSET:
                        self._stacks[place] = None
                        self._upsets[place] += 1
            every = READING_IN_MOTION if moving else READING_SETTLED
            slow = time - glanced >= SLOW_FRAME
            due = stale and (self.hurry or slow or time - read_at >= every)
            second_look = self.hurry and read_in_motion
            pause = LAST_LOOK if self.hurry and just_stopped else READING_AT_REST
            routine = not moving and (second_look or time - still_at >= pause)
            if seen is None or due or routine:
                seen, read_at, as_read = self._read(scene, time, moving), time, scene
                just_stopped = read_in_motion and not moving
                still_at, read_in_motion = time if routine else still_at, moving
            else:
                seen = Observation(
                    *(time, seen.top, seen.bottom, seen.bar, seen.dice, seen.cube, seen.hands),
                    *(seen.cover, moving, False),
                )
            yield seen
            before, glanced = scene, time
            while time - glanced < GLANCE:
                time += random.uniform(0.8, 1.2) / self._fps

    def _reseed(self, *key: float) -> None:
        """A seed gives the same errors however often the tracker asks for a reading."""
        self._random.seed(hash((self._seed, *key)))

    def _chance(self, rate: float) -> bool:
        return self._random.random() < rate

    def _doubt(self, powers: tuple[float, float]) -> float:
        return float(10 ** round(self._random.uniform(*powers), 2))

    def _read(self, scene: Scene, time: float, moving: bool) -> Observation:
        stacks: list[Stack | None] = []
        still = not (moving or scene.arms)
        looks = self._looks.of(scene.checkers.piles, time, still)
        for place, (pile, look) in enumerate(zip(scene.checkers.piles, looks, strict=True)):
            known = self._stacks[place]
            if known and known[0] is pile:
                stack = known[1]
            else:
                self._reseed(place, pile.touches, self._upsets[place])
                stack = self._read_stack(place, pile)
            if stack.look != look:
                recount = self._recounts.of(place, pile, stack.checkers)
                stack = Stack(stack.light, stack.dark, look, *recount)
            self._stacks[place] = pile, stack
            if still:
                self._recounts.keep(place, pile, stack)
            stacks.append(stack)
        for die in scene.dice:
            self._meet_die(die)
        self._meet_cube(scene.cube)
        self._reseed(time)
        hands: tuple[Hand, ...] = ()
        cover = blind = _NO_COVER
        if scene.arms or scene.cups:
            hands, cover, blind = self._read_arms(scene, stacks, moving)
        dice = [self._read_die(die) for die in scene.dice if not blind.hides(die.x, die.y)]
        dice += [die for die in self._phantoms if not blind.hides(die.x, die.y)]
        if self._chance(self._noise.phantom_die):
            dice.append(self._phantom(self._random.uniform(0.2, 0.7)))
        logo = None if self._logo and blind.hides(self._logo.x, self._logo.y) else self._logo
        return Observation(
            time,
            tuple(stacks[:POINTS_A_ROW]),
            tuple(stacks[POINTS_A_ROW:BAR_PLACE]),
            stacks[BAR_PLACE],
            tuple(die for die in dice if die),
            self._read_cube(scene.cube, blind) or logo,
            (*hands, *self._idle_hands(time)),
            cover,
            moving,
        )

    def _idle_hands(self, time: float) -> Iterator[Hand]:
        """On the frame, where they hide nothing."""
        for index, side in enumerate(self._script.arms):
            self._reseed((time + index * IDLE_FOR / 2) // IDLE_FOR, index, -2)
            if self._chance(self._noise.idle_hand):
                depth = self._random.uniform(*IDLE_DEPTH)
                yield Hand(self._random.random(), depth if side == "top" else 1 - depth, side)

    def _phantom(self, presence: float) -> Die:
        random = self._random
        return Die(
            random.random(), random.random(), self._faces(random.randrange(6), 0.1), presence
        )

    def _cube_like(self) -> Cube:
        random, faces = self._random, len(CUBE_FACES)
        chances = self._faces(random.randrange(faces), self._doubt(UNSURE), faces=faces)
        return Cube(random.choice((0.23, 0.77)), 0.5, "surface", chances, 0.7)

    def _read_stack(self, place: int, pile: Pile, glitch: bool = False) -> Stack:
        random, (rate, sure) = self._random, self._misread
        shown = [pile.showing(player) for player in Player]
        colour = shown.index(max(shown)) if any(shown) else random.randrange(2)
        true = shown[colour]
        share = (1 if true else EMPTY_MISREAD) / (OCCUPIED + (1 - OCCUPIED) * EMPTY_MISREAD)
        height, marked = self._markings.get(place, (-1, 0))
        errors, doubt = [0, 0], SURE_OF_STACK
        if sum(shown) <= height:
            errors[marked] = 1
        elif glitch or self._chance(rate * share):
            kind = random.random()
            errors[colour] = 1 if kind < IMAGINED or not true else -1
            errors[1 - colour] = int(true > 0 and kind > IMAGINED + MISSED)
            doubt = SURE_OF_STACK if self._chance(sure) else MISTAKEN
        counts = [
            _count(n + error, n, self._doubt(doubt))
            if error
            else _count(n, n + 1, 10 ** SURE_OF_STACK[0])
            for n, error in zip(shown, errors, strict=True)
        ]
        if not any(errors) and self._chance(self._noise.stack_unsure * share):
            other = true + (random.choice((-1, 1)) if true else 1)
            counts[colour] = _count(true, other, self._doubt(UNSURE))
        return Stack(counts[0], counts[1])

    def _read_arms(
        self, scene: Scene, stacks: list[Stack | None], moving: bool
    ) -> tuple[tuple[Hand, ...], Cover, Cover]:
        """Hides and spoils stacks. Gives the hands, the cover as read, and the true cover."""
        noise, hands = self._noise, []
        true_rows = read_rows = _cup_cells(scene.cups)
        for arm in scene.arms:
            cells = _cells(arm, GRID)
            true_rows = [a | b for a, b in zip(true_rows, cells, strict=True)]
            if self._chance(noise.hand_missed * moving):
                continue
            if arm.side in self._dark_sleeves:
                cells = _cells(arm, round(HAND_LENGTH * GRID))
            read_rows = [a | b for a, b in zip(read_rows, cells, strict=True)]
            if -0.05 < arm.y < 1.05:
                hands.append(
                    Hand(arm.x, arm.y, None if self._chance(noise.side_unknown) else arm.side)
                )
        piles = scene.checkers.piles
        hidden = _places_under(read_rows, piles)
        blinded = hidden if true_rows == read_rows else _places_under(true_rows, piles)
        for place in blinded - hidden:
            stacks[place] = self._read_stack(place, Pile())
        for place in sorted({p + step for p in hidden for step in (-1, 1)} - blinded):
            if 0 <= place < BAR_PLACE and self._chance(noise.glitch_beside_hand):
                stacks[place] = self._read_stack(place, piles[place], glitch=True)
        if moving and self._chance(noise.glitch_in_motion):
            place = self._random.randrange(BAR_PLACE + 1)
            stacks[place] = self._read_stack(place, piles[place], glitch=True)
        for place in hidden:
            stacks[place] = None
        covers = (Cover(tuple(map(_cover_row, rows))) for rows in (read_rows, true_rows))
        return tuple(hands), next(covers), next(covers)

    def _faces(self, read: int, doubt: float, true: int = -1, faces: int = 6) -> tuple[float, ...]:
        """If the true face is not the one read, it is as likely as the chances say."""
        others = [face for face in range(faces) if face not in (read, true)]
        self._random.shuffle(others)
        if true not in (-1, read):
            others.insert(self._random.choices(range(len(RUNNERS_UP)), RUNNERS_UP)[0], true)
        chances = [1 - doubt] * faces
        for face, share in zip(others, RUNNERS_UP, strict=False):
            chances[face] = min(doubt * share, 0.99 * chances[read])
        return tuple(chance / sum(chances) for chance in chances)

    def _die_doubt(self) -> float:
        luck, shares = self._random.random(), self._noise.die_doubts
        return self._doubt(DIE_DOUBTS[bisect(shares, luck) if shares else -1])

    def _read_die(self, die: TableDie) -> Die | None:
        if die.spinning:
            sharp = self._chance(self._noise.spin_missed)
            chances = self._faces(die.value - 1, self._die_doubt() if sharp else 0.3)
            return Die(die.x, die.y, chances, 0.95 if sharp else 0.7, spinning=not sharp)
        return None if self._chance(self._noise.die_flicker) else self._dice[die]

    def _meet_die(self, die: TableDie) -> None:
        """Settles how it is read for as long as it lies there."""
        noise, random, true = self._noise, self._random, die.value - 1
        if not (die.spinning or die in self._dice):
            self._reseed(die.x, die.y)
            chances = self._faces(true, self._die_doubt())
            if self._chance(noise.die_misread):
                other = random.choice([face for face in range(6) if face != true])
                doubt = DIE_DOUBTS[2] if self._chance(noise.die_misread_sure) else DIE_MISTAKEN
                chances = self._faces(other, self._doubt(doubt), true)
            cocked = die.cocked and not self._chance(noise.cocked_missed)
            read = Die(die.x, die.y, chances, random.uniform(0.75, 1.0), cocked)
            self._dice[die] = None if self._chance(noise.die_missed) else read

    def _read_cube(self, cube: TableCube | None, blind: Cover) -> Cube | None:
        if cube is None or self._cube is None or blind.hides(cube.x, cube.y):
            return None
        return None if self._chance(self._noise.cube_flicker) else self._cube[1]

    def _meet_cube(self, cube: TableCube | None) -> None:
        if cube is not None and (self._cube is None or self._cube[0] is not cube):
            self._reseed(
                next(i for i, put in enumerate(self._script.cube.values) if put is cube), -1
            )
            true = CUBE_FACES.index(cube.face)
            other = self._random.choice([f for f in range(len(CUBE_FACES)) if f != true])
            wrong = self._chance(self._noise.cube_misread)
            right = CUBE_DOUBT if self._noise.cube_misread else SURE_OF_STACK
            doubt = self._doubt(MISTAKEN if wrong else right)
            chances = self._faces(other if wrong else true, doubt, true, len(CUBE_FACES))
            read = Cube(cube.x, cube.y, cube.place, chances, 0.9)
            self._cube = cube, None if self._chance(self._noise.cube_missed) else read


def _cells(arm: Arm, length: int) -> tuple[int, ...]:
    x, y, shoulder = (int(value * GRID // 1) for value in (arm.x, arm.y, arm.shoulder_x))
    return _arm_cells(arm.side == "top", x, y, shoulder, length)


def _cup_cells(cups: tuple[Cup, ...]) -> list[int]:
    rows = [0] * GRID
    for cup, row, column in product(cups, range(GRID), range(GRID)):
        if dist((cup.x, cup.y), ((column + 0.5) / GRID, (row + 0.5) / GRID)) < CUP_RADIUS:
            rows[row] |= 1 << column
    return rows


def _places_under(rows: list[int], piles: tuple[Pile, ...]) -> set[int]:
    """Those of which an arm hides a checker, or the spot where the next one would lie."""
    deepest = round((IN_A_COLUMN + 0.5) * CHECKER_HEIGHT * GRID)
    from_top, from_bottom = [0], [0]
    for depth in range(deepest):
        from_top.append(from_top[-1] | rows[depth])
        from_bottom.append(from_bottom[-1] | rows[-1 - depth])
    under = set()
    for place in range(BAR_PLACE):
        reach = from_top if place < POINTS_A_ROW else from_bottom
        if reach[-1] & _PLACE_BITS[place]:
            pile = piles[place]
            depth = min(deepest, round((pile.light + pile.dark + 1) * CHECKER_HEIGHT * GRID))
            if reach[depth] & _PLACE_BITS[place]:
                under.add(place)
    if any(row & _PLACE_BITS[BAR_PLACE] for row in rows[GRID // 4 : -GRID // 4]):
        under.add(BAR_PLACE)
    return under
