"""Where the doubling cube rests, and when it has been moved."""

from collections import Counter, deque
from dataclasses import dataclass, field
from math import hypot, log

from bgref.tracker import tuning
from bgref.tracker.dice_watch import DiceWatch
from bgref.tracker.hand_watch import ROWS, HandWatch
from vision.observation import CUBE_FACES, Cube, CubePlace, Observation, Row

ABSENCES_KEPT = 120  # readings
FIRST_FACES = (64, None)  # a cube has no 1, and may have a logo instead


@dataclass(eq=False, slots=True)
class Rest:
    """The cube on one spot."""

    x: float
    y: float
    since: float
    carrier: Row | None  # the side of the hand that put it there
    last_seen: float = 0.0
    sightings: int = 0
    is_certain: bool = False  # of its face, at the latest sighting
    places: Counter[CubePlace] = field(default_factory=Counter)
    faces: list[float] = field(default_factory=lambda: [0.0] * len(CUBE_FACES))

    def add(self, cube: Cube, time: float) -> None:
        self.last_seen = time
        self.sightings += 1
        self.is_certain = max(cube.chances) >= tuning.CUBE_FACE_CERTAIN
        self.places[cube.place] += 1
        # Later sightings count for more, because a cube can be turned where it lies.
        part = max(1 / self.sightings, 1 / tuning.CUBE_SURE_SIGHTINGS)
        self.faces = [a + part * (b - a) for a, b in zip(self.faces, cube.chances, strict=True)]

    def is_at(self, cube: Cube) -> bool:
        return hypot(self.x - cube.x, self.y - cube.y) < tuning.CUBE_SAME_SPOT

    def may_pass_for(self, cube: Cube) -> bool:
        """Of a marking, on which the real cube may yet be put with a plain face of its own."""
        best = max(cube.chances)
        is_new = self.faces[cube.chances.index(best)] < max(self.faces)
        return self.is_at(cube) and not (is_new and best >= tuning.CUBE_FACE_CERTAIN)

    def shows(self, value: int) -> bool:
        return self._is_plain and self.seems_to_show(value)

    def seems_to_show(self, value: int) -> bool:
        return self._likeliest_face in ((value,) if value > 1 else FIRST_FACES)

    def surely_shows(self, value: int) -> bool:
        return self.is_certain and self.shows(value)

    def surely_lacks(self, value: int) -> bool:
        """Past the highest face, the cube may show anything."""
        return self.is_certain and self._is_plain and value in CUBE_FACES and self.face != value

    def chance_of(self, face: int) -> float:
        return self.faces[CUBE_FACES.index(face)] if face in CUBE_FACES else 0.0

    @property
    def place(self) -> CubePlace:
        return max(self.places, key=self.places.__getitem__)

    @property
    def face(self) -> int | None:
        """None for a logo, and unless it is plain."""
        return self._likeliest_face if self._is_plain else None

    @property
    def _likeliest_face(self) -> int | None:
        return CUBE_FACES[self.faces.index(max(self.faces))]

    @property
    def _is_plain(self) -> bool:
        return max(self.faces) >= tuning.CUBE_FACE_SURE


class CubeWatch:
    def __init__(self, hands: HandWatch, dice: DiceWatch) -> None:
        self.rest: Rest | None = None
        self.last_astray = float("-inf")  # where a double would put it, however briefly
        self.last_fetched = float("-inf")  # when it was missed again, since a hand was at its rest
        self._hands, self._dice = hands, dice
        self._maybe: Rest | None = None
        self._markings: deque[Rest] = deque(maxlen=tuning.MARKINGS_KEPT)  # logos that pass for it
        self._vacated = False  # its rest has been in view, and empty, since it was last there
        self._looks = self._misses = self._absence = 0
        self._reached_for = False  # since it was last seen at its rest
        self._sides: set[Row | None] = set()  # of the hands since then
        # None until a hand comes near, or a still picture lacks the cube first.
        self._went_under_a_hand: bool | None = None
        self._absences: deque[tuple[float, int]] = deque(maxlen=ABSENCES_KEPT)

    def surprise_of_absence(self, since: float) -> float:
        """In nats: of its longest run of still readings unseen, had it been there all along."""
        runs = [run for time, run in self._absences if time > since]
        longest = max((min(run, index + 1) for index, run in enumerate(runs)), default=0)
        return self._surprise(longest, longest)

    def was_gone_at(self, time: float) -> bool:
        """Whether it had left its place by then, so that its absence since says nothing."""
        run = next((run for at, run in reversed(self._absences) if at <= time), 0)
        longest = max((run for _, run in self._absences), default=0)
        return self._surprise(run, longest) >= tuning.CUBE_MOVED

    def _surprise(self, run: int, longest: int) -> float:
        """The longest run is left out of the rate at which it is missed."""
        missed = (self._misses - longest + 1) / (self._looks - longest + 2)
        return -run * log(max(missed, tuning.CUBE_MISSED))

    def see(self, seen: Observation) -> None:
        cube = seen.cube
        if cube is not None and self._is_back_with_a_player(cube):
            self.rest, self._absence = Rest(cube.x, cube.y, seen.time, None), 0
        if self.rest is not None:
            self._look_at(self.rest, seen)
        if cube is None or cube.presence < tuning.CUBE_PRESENCE:
            return
        if self.rest is not None and self.rest.is_at(cube):
            self.rest.add(cube, seen.time)
            if self._maybe is not None and self._maybe.place == "surface":
                self._markings.append(self._maybe)  # the cube was here all along
            self._maybe = None
            return
        if any(marking.may_pass_for(cube) for marking in self._markings):
            return
        handed_over = self.rest is not None and cube.place not in ("centre", self.rest.place)
        if cube.place == "surface" or handed_over:
            self.last_astray = seen.time
        in_hand = seen.moving and self._hands.is_near(cube.x, cube.y, tuning.DIE_BESIDE_HAND)
        untouched = self.rest is not None and self._hands.last_stir < self.rest.last_seen
        if in_hand or untouched or self._dice.outweighs(cube):
            return
        maybe = self._maybe
        memory = tuning.CUBE_MEMORY if self.rest is None else tuning.CUBE_MEMORY_IF_GONE
        stale = maybe is not None and seen.time - maybe.last_seen > memory
        if maybe is None or stale or not maybe.is_at(cube):
            left = self.rest.last_seen if self.rest else 0.0
            left = max(left, self._dice.last_lifted)  # or it may be the hand that took the dice
            carrier = self._hands.carrier_to(cube.x, cube.y, tuning.CUBE_CARRIED, left)
            carrier = carrier or (self._hands.only_side(left) if self.rest else None)
            # After a pause unseen, this hand may have come to take it away.
            if self.rest and self._absence and not self._fetched_from(self.rest, carrier):
                carrier = None
            carrier = carrier or self._only_fetcher
            maybe = self._maybe = Rest(cube.x, cube.y, seen.time, carrier)
        maybe.add(cube, seen.time)
        plain = cube.presence >= tuning.CUBE_PLAIN
        enough = maybe.sightings >= (tuning.CUBE_SIGHTINGS if plain else tuning.CUBE_SURE_SIGHTINGS)
        # While the cube is hidden or missed, a logo may be the likeliest thing in the picture.
        fetched = self._reached_for or self._absence >= tuning.CUBE_SIGHTINGS
        left_its_rest = self._vacated and (plain or fetched or cube.place != "surface")
        if enough and (left_its_rest or self.rest is None):
            self.rest, self._maybe, self._vacated = maybe, None, False

    def _is_back_with_a_player(self, cube: Cube) -> bool:
        """It may have been in the middle meanwhile, unseen."""
        rest, run = self.rest, self._absence
        if rest is None or rest.place not in ROWS or cube.presence < tuning.CUBE_PRESENCE:
            return False
        return rest.is_at(cube) and self._surprise(run, run) >= tuning.CUBE_LOST

    def _look_at(self, rest: Rest, seen: Observation) -> None:
        there = seen.cube is not None and rest.is_at(seen.cube)
        near = self._hands.is_near(rest.x, rest.y, tuning.CUBE_CARRIED)
        self._reached_for = not there and (self._reached_for or near)
        sides = {hand.side for hand in self._hands.now}
        self._sides = sides if there else self._sides | sides
        if there or self._went_under_a_hand is None:
            gone_unaided = not (there or seen.moving or seen.hands)
            self._went_under_a_hand = True if near else False if gone_unaided else None
        hidden = near or seen.cover.hides(rest.x, rest.y) or self._hands.may_hide(rest.x, rest.y)
        self._vacated = not there and (self._vacated or not hidden)
        if seen.moving or seen.hands:
            return
        self._looks += 1
        self._misses += not there
        self._absence = 0 if there else self._absence + 1
        self._absences.append((seen.time, self._absence))
        if self._reached_for and self._absence >= tuning.CUBE_SIGHTINGS:
            self.last_fetched = seen.time

    @property
    def _only_fetcher(self) -> Row | None:
        """However long the cube is then missed, no other hand has been there to move it."""
        dice_handled = max(self._dice.last_spin, self._dice.last_lifted)
        played_since = self.rest is None or dice_handled > self.rest.last_seen
        alone = len(self._sides) == 1 and self._went_under_a_hand and not played_since
        return next(iter(self._sides)) if alone else None

    def _fetched_from(self, rest: Rest, side: Row | None) -> bool:
        return side == self._hands.side_near(rest.x, rest.y, tuning.SLIDE_REACH, rest.last_seen)

    @property
    def glimpsed(self) -> Rest | None:
        """A spot where it has been seen too seldom to be believed on that alone."""
        return self._maybe
