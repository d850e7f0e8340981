"""Gestures: each one writes what hands, dice, checkers and cube do, and moves the clock on."""

from itertools import count, zip_longest
from math import copysign, dist
from random import Random

from engine.position import (
    BAR,
    CHECKERS,
    OFF,
    OPENING,
    Player,
    Position,
    Roll,
)
from training.table.habits import Habits
from training.table.parking import parked_on, room_to_park
from training.table.script import (
    BAR_PLACE,
    CHECKER_HEIGHT,
    CUP_RADIUS,
    IN_A_COLUMN,
    Arm,
    ArmTrack,
    Checkers,
    Cup,
    Pile,
    Script,
    TableCube,
    TableDie,
    Track,
    column_x,
)
from vision.observation import POINTS_A_ROW, CubePlace, Row

HAND_SPEED = 2.6  # board units a second
GRIP = 0.1  # seconds to take hold or let go
BEYOND_THE_EDGE = 0.1  # board units: where a hand comes into the picture
TRAY = 0.06  # board units beyond the surface
DICE_APART = 0.07  # board units
DICE_ABREAST = 0.045  # board units between two that are pushed together
TUMBLES = 4  # poses of a thrown die before it lies
TUMBLE = 0.1  # seconds each
SPINS = (8, 30)  # further poses of one that spins on its corner

Spot = tuple[float, float]


class Stage:
    def __init__(self, habits: Habits, random: Random) -> None:
        self.habits, self.random = habits, random
        self.now = 0.0
        self.parks = False  # borne-off checkers are put on the surface, where there is room
        self._throws = count()
        self._cube_x = random.choice((0.5, -TRAY, 1 + TRAY))
        centred = TableCube(self._cube_x, 0.5, 64, "centre") if habits.has_cube else None
        self.script = Script(
            light_row=random.choice(("top", "bottom")),
            home_is_low=random.random() < 0.5,
            checkers=Track.starting(Checkers((Pile(),) * (BAR_PLACE + 1), (CHECKERS, CHECKERS))),
            cube=Track.starting(centred),
            arms={row: ArmTrack([float("-inf")], [None]) for row in ("top", "bottom")},
        )
        self._places = [[self.place_of(p, point) for point in range(1, BAR + 1)] for p in Player]
        self.lay_out(OPENING)

    def chance(self, rate: float) -> bool:
        return self.random.random() < rate

    def is_habit(self, rate: float) -> bool:
        """As `chance`, but players without the habit draw nothing, and keep their seed's match."""
        return rate > 0 and self.chance(rate)

    def wait(self, shortest: float, longest: float) -> None:
        self.now += self.random.uniform(shortest, longest) * self.habits.pace

    # Places

    def row_of(self, player: Player) -> Row:
        light_on_top = self.script.light_row == "top"
        return "top" if light_on_top == (player is Player.LIGHT) else "bottom"

    def place_of(self, player: Player, point: int) -> int:
        if point == BAR:
            return BAR_PLACE
        row = self.row_of(player if point <= POINTS_A_ROW else player.opponent)
        from_home = point - 1 if point <= POINTS_A_ROW else BAR - 1 - point
        index = from_home if self.script.home_is_low else POINTS_A_ROW - 1 - from_home
        return index + (POINTS_A_ROW if row == "bottom" else 0)

    def spot_of(self, player: Player, point: int) -> Spot:
        """Where the outermost checker of the point lies."""
        if point == OFF:
            return -TRAY if self.script.home_is_low else 1 + TRAY, self._near(player, 0.2)
        if point == BAR:
            return 0.5, self._near(player.opponent, 0.4)
        place = self.place_of(player, point)
        pile = self.script.checkers.latest.piles[place]
        depth = (max(1, min(pile.light + pile.dark, IN_A_COLUMN)) - 0.5) * CHECKER_HEIGHT
        return column_x(place % POINTS_A_ROW), depth if place < POINTS_A_ROW else 1 - depth

    def _near(self, player: Player, depth: float) -> float:
        return depth if self.row_of(player) == "top" else 1 - depth

    @property
    def position(self) -> Position:
        piles, (light, dark) = self.script.checkers.latest.piles, self._places
        return Position(tuple(piles[p].light for p in light), tuple(piles[p].dark for p in dark))

    # Arms

    def reach(self, player: Player, spot: Spot, carrying: Player | None = None) -> None:
        track = self.script.arms[self.row_of(player)]
        pose = track.latest
        if pose is None:
            shoulder = min(0.9, max(0.1, spot[0] + self.random.uniform(-0.2, 0.2)))
            pose = Arm(
                self.row_of(player), shoulder, self._near(player, -BEYOND_THE_EDGE), shoulder
            )
        pose = pose._replace(carrying=carrying)
        track.set(self.now, pose)
        self.now += (0.05 + dist((pose.x, pose.y), spot) / HAND_SPEED) * self.habits.pace
        track.set(self.now, pose._replace(x=spot[0], y=spot[1]))
        self.now += GRIP * self.habits.pace

    def withdraw(self, player: Player) -> None:
        track = self.script.arms[self.row_of(player)]
        if track.latest is not None:
            self.reach(player, (track.latest.shoulder_x, self._near(player, -BEYOND_THE_EDGE)))
            self.now -= GRIP * self.habits.pace
            track.set(self.now, None)

    def rest_arm(self, player: Player) -> None:
        """The arm stays until the player's next gesture."""
        depth = self.random.uniform(0.1, 0.45)
        self.reach(player, (self.random.uniform(0.05, 0.95), self._near(player, depth)))

    def point(self, player: Player) -> None:
        for _ in range(self.random.randint(3, 8)):
            colour, point = self.random.choice(list(Player)), self.random.randrange(1, BAR)
            self.reach(player, self.spot_of(colour, point))
            self.wait(0.0, 0.4)
        self.withdraw(player)

    def put_cup_down(self, player: Player) -> None:
        dice = self.script.dice.latest
        x, y = self._free_spot(self.chance(0.5), [])
        if all(dist((x, y), (die.x, die.y)) > CUP_RADIUS + DICE_APART for die in dice):
            self.reach(player, (x, y))
            self.script.cups.set(self.now, (*self.script.cups.latest, Cup(x, y, player)))
            self.withdraw(player)

    def pick_cup_up(self, player: Player) -> None:
        for cup in self.script.cups.latest:
            if cup.owner is player:
                self.reach(player, (cup.x, cup.y))
                self.script.cups.set(
                    self.now, tuple(c for c in self.script.cups.latest if c != cup)
                )

    def ponder(self) -> None:
        """Now and then, for longer than anything that the referee waits for."""
        if self.is_habit(self.habits.long_thought):
            if self.chance(0.5):
                self.rest_arm(self.random.choice(list(Player)))
            self.wait(8.0, 30.0)

    # Checkers

    def lay_out(self, position: Position) -> None:
        """Puts the checkers there at once, with no hand."""
        for colour in Player:
            for point in range(1, BAR + 1):
                change = position.count(colour, point) - self.position.count(colour, point)
                for _ in range(abs(change)):
                    self._add(colour, point, 1 if change > 0 else -1)
                    self._add(colour, OFF, -1 if change > 0 else 1)

    def moves_to(self, target: Position, colour: Player) -> list[tuple[int, int]]:
        """One colour's checkers to carry, from and to, rearmost first."""
        now, points = self.position, range(BAR, OFF, -1)
        change = {p: target.count(colour, p) - now.count(colour, p) for p in points}
        starts = [point for point in points for _ in range(-change[point])]
        ends = [point for point in points for _ in range(change[point])]
        return list(zip_longest(starts, ends, fillvalue=OFF))

    def carry(self, player: Player, colour: Player, start: int, end: int) -> None:
        source = parked_on(self._piles_of(colour), colour) if start == OFF else start
        self.reach(player, self.spot_of(colour, source))
        self._add(colour, start, -1)
        if source != start:
            self._park(colour, source, -1)
        if self.is_habit(self.habits.checker_held):
            self.withdraw(player)
            self.wait(1.0, 6.0)
        target = end
        if end == OFF and self.parks:
            target = room_to_park(self._piles_of(colour), self.position, colour, self.random)
        self.reach(player, self.spot_of(colour, target), carrying=colour)
        self._add(colour, end, 1)
        if target != end:
            self._park(colour, target, 1)

    def take_in_hand(self, player: Player) -> None:
        """A checker of theirs that has been hit, until it enters."""
        pile = self._pile(player, BAR)
        if pile.in_hand is None and pile.count(player) == 1:
            self.reach(player, self.spot_of(player, BAR))
            self._disturb(BAR_PLACE, pile._replace(in_hand=player))
            self.withdraw(player)

    def _piles_of(self, colour: Player) -> dict[int, Pile]:
        return {point: self._pile(colour, point) for point in range(1, BAR + 1)}

    def _park(self, colour: Player, point: int, more: int) -> None:
        pile = self._pile(colour, point).with_parked(colour, more)
        self._disturb(self.place_of(colour, point), pile)

    def _pile(self, colour: Player, point: int) -> Pile:
        return self.script.checkers.latest.piles[self.place_of(colour, point)]

    def _disturb(self, place: int, pile: Pile) -> None:
        piles, off = self.script.checkers.latest
        piles = (*piles[:place], pile._replace(touches=pile.touches + 1), *piles[place + 1 :])
        self.script.checkers.set(self.now, Checkers(piles, off))

    def straighten(self, player: Player) -> None:
        point = self.random.choice([p for p in range(1, BAR + 1) if self.position.count(player, p)])
        self.reach(player, self.spot_of(player, point))
        self._add(player, point, 0)
        if self.position.count(player, point) > IN_A_COLUMN and self.is_habit(
            self.habits.pile_tidied
        ):
            self._add(player, point, -1)
            self._add(player, point, 1)
        self.wait(0.1, 0.5)
        self.withdraw(player)

    def _add(self, colour: Player, point: int, change: int) -> None:
        piles, (light_off, dark_off) = self.script.checkers.latest
        is_light = colour is Player.LIGHT
        if point == OFF:
            off = (light_off + change * is_light, dark_off + change * (not is_light))
            self.script.checkers.set(self.now, Checkers(piles, off))
            return
        place = self.place_of(colour, point)
        pile = piles[place]
        total = pile.count(colour) + change
        hidden = pile.light_hidden if is_light else pile.dark_hidden
        if change < 0:
            hidden = max(0, hidden - 1)
        elif change and total > (1 if point == BAR else IN_A_COLUMN):
            hidden += hidden < pile.showing(colour) and self.chance(self.habits.piles_checkers)
        if pile.in_hand is colour and not total:
            pile = pile._replace(in_hand=None)
        if is_light:
            pile = pile._replace(light=total, light_hidden=hidden)
        else:
            pile = pile._replace(dark=total, dark_hidden=hidden)
        self._disturb(place, pile)

    # Dice

    def throw(self, player: Player, values: tuple[int, ...], cocked: bool = False) -> list[int]:
        """Gives the numbers by which the dice are known while they lie."""
        self.pick_cup_up(player)
        self.withdraw(player)
        on_the_left = len(values) == 2 and self.chance(self.habits.either_half)
        low_x = (self.row_of(player) == "top") != on_the_left
        source = (0.25 if low_x else 0.75, self._near(player, 0.03))
        self.reach(player, source)
        began = self.now
        self.withdraw(player)
        dice: list[TableDie] = []
        for value in values:
            x, y = self._free_spot(low_x, dice)
            dice.append(TableDie(x, y, value, self._owner(player), next(self._throws)))
        dice[0] = dice[0]._replace(cocked=cocked)
        lying = self.script.dice.latest
        spins = self.random.randint(*SPINS) if self.is_habit(self.habits.die_spins) else 0
        for step in range(1, TUMBLES + 1):
            part = 1 - (1 - step / (TUMBLES + 1)) ** 2
            tumbling = (
                die._replace(
                    x=source[0] + part * (die.x - source[0]),
                    y=source[1] + part * (die.y - source[1]),
                    value=self.random.randint(1, 6),
                    spinning=True,
                )
                for die in dice
            )
            self.script.dice.set(began + (step - 1) * TUMBLE, (*lying, *tumbling))
        for step in range(TUMBLES, TUMBLES + spins):
            spinning = dice[-1]._replace(value=self.random.randint(1, 6), spinning=True)
            self.script.dice.set(began + step * TUMBLE, (*lying, *dice[:-1], spinning))
        at_rest = began + (TUMBLES + spins) * TUMBLE
        self.now = max(self.now, at_rest)
        self.script.dice.set(at_rest, (*lying, *dice))
        return [die.throw for die in dice]

    def put_back(self, player: Player, roll: Roll) -> list[int]:
        low_x = self.row_of(player) == "top"
        dice: list[TableDie] = []
        for value in roll:
            x, y = self._free_spot(low_x, dice)
            dice.append(TableDie(x, y, value, self._owner(player), next(self._throws)))
            self.reach(player, (x, y))
            self.script.dice.set(self.now, (*self.script.dice.latest, dice[-1]))
        self.withdraw(player)
        return [die.throw for die in dice]

    def pick_up(self, player: Player, throws: list[int]) -> None:
        """The hand is left where it took the last die."""
        for die in [die for die in self.script.dice.latest if die.throw in throws]:
            self.reach(player, (die.x, die.y))
            self.script.dice.set(self.now, tuple(d for d in self.script.dice.latest if d != die))

    def slide(self, player: Player, throws: list[int]) -> None:
        if self.is_habit(self.habits.dice_swept):
            self._sweep(player, throws)
            return
        for die in [die for die in self.script.dice.latest if die.throw in throws]:
            self.reach(player, (die.x, die.y))
            others = tuple(d for d in self.script.dice.latest if d != die)
            self.script.dice.set(self.now, others)
            x, y = min(
                (self._free_spot(die.x < 0.5, [die]) for _ in range(3)),
                key=lambda spot: dist(spot, (die.x, die.y)),
            )
            self.reach(player, (x, y))
            self.script.dice.set(self.now, (*others, die._replace(x=x, y=y)))
            if self.chance(0.4):
                break
        self.withdraw(player)

    def _sweep(self, player: Player, throws: list[int]) -> None:
        if not (dice := [die for die in self.script.dice.latest if die.throw in throws]):
            return
        self.pick_up(player, throws)
        x, y = self._free_spot(dice[-1].x < 0.5, [])
        self.reach(player, (x, y))
        swept = (
            die._replace(x=x, y=y + copysign(i * DICE_ABREAST, 0.5 - y))
            for i, die in enumerate(dice)
        )
        self.script.dice.set(self.now, (*self.script.dice.latest, *swept))
        self.withdraw(player)

    def knock(self, player: Player, throw: int, face: int, shift: float) -> None:
        dice = self.script.dice.latest
        die = next(die for die in dice if die.throw == throw)
        self.reach(player, (die.x, die.y))
        tipped = die._replace(y=die.y + shift, value=face)
        self.script.dice.set(self.now, tuple(tipped if d is die else d for d in dice))

    def _owner(self, player: Player) -> Player | None:
        return None if self.habits.shared_dice else player

    def _free_spot(self, low_x: bool, also: list[TableDie]) -> Spot:
        """Clear of dice, and of checkers as they stand now."""
        piles = self.script.checkers.latest.piles
        taken = [(die.x, die.y) for die in (*self.script.dice.latest, *also)]
        for spread in (0.25,) * 20 + (0.03,) * 200:
            x = self.random.uniform(0.04, 0.42) + (0 if low_x else 0.54)
            y = 0.5 + self.random.uniform(-spread, spread)
            beside = [i for i in range(POINTS_A_ROW) if abs(column_x(i) - x) < DICE_APART]
            row = [piles[i + (POINTS_A_ROW if y > 0.5 else 0)] for i in beside]
            tallest = min(IN_A_COLUMN, max(pile.light + pile.dark for pile in row))
            clear = min(y, 1 - y) > tallest * CHECKER_HEIGHT + 0.04
            cups = ((cup.x, cup.y) for cup in self.script.cups.latest)
            clear = clear and all(dist(cup, (x, y)) > CUP_RADIUS + DICE_APART for cup in cups)
            if clear and all(dist(spot, (x, y)) > DICE_APART for spot in taken):
                break
        return x, y

    # The cube

    def offer_cube(self, player: Player, face: int) -> None:
        x, y = self._free_spot(self.chance(0.5), [])
        self._move_cube(player, TableCube(x, y, face, "surface"))

    def put_cube(self, player: Player, owner: Player | None, face: int) -> None:
        place: CubePlace = "centre" if owner is None else self.row_of(owner)
        y = 0.5 if owner is None else self._near(owner, 0.08)
        self._move_cube(player, TableCube(self._cube_x, y, face, place))

    def finger_cube(self, player: Player) -> None:
        if (cube := self.script.cube.latest) is not None:
            y = 0.5 if cube.place == "centre" else round(cube.y) + (0.08 if cube.y < 0.5 else -0.08)
            self._move_cube(player, cube._replace(y=y + self.random.uniform(-0.05, 0.05)))

    def _move_cube(self, player: Player, to: TableCube) -> None:
        cube = self.script.cube.latest
        if cube is None or cube == to:
            return
        self.reach(player, (cube.x, cube.y))
        self.script.cube.set(self.now, None)
        self.reach(player, (to.x, to.y))
        self.script.cube.set(self.now, to)
        self.withdraw(player)
