"""A table for tests: script what the players do, then read what the referee made of it.

Light is on roll in any position that is given. No video is involved: the simulated camera turns
gestures into observations, and makes no errors but those that a test puts in its `lens`.
"""

from dataclasses import replace
from math import inf
from random import Random

from bgref.sheet import Sheet
from bgref.sheet import events as ev
from bgref.sheet.clerk import events_for
from bgref.tracker import Tracker, TrackerSettings
from engine.match import Rules
from engine.plays import apply_hops
from engine.position import BAR, OFF, OPENING, Hop, Player
from tests.engine.literals import roll
from training.table import turns
from training.table.camera import Camera
from training.table.habits import Habits
from training.table.noise import Noise
from training.table.stage import Stage
from training.table.strategy import choose_play
from vision.observation import CUBE_FACES, Count

LIGHT, DARK = Player
MONEY = Rules()
CLEAN_TURNS = 46  # that prove a camera
START = 1.0  # seconds of an untouched board


def hops(play):
    names = {"bar": BAR, "off": OFF}
    words = (word.rstrip("*").split("/") for word in play.split())
    return [Hop(*(names[p] if p in names else int(p) for p in word)) for word in words]


def unrecounted(stack):
    return replace(stack, no_more=False, no_fewer=False, ends_there=False)


class Table:
    def __init__(
        self,
        position=None,
        rules=MONEY,
        score=(0, 0),
        seed=1,
        fps=10,
        settings=None,
        told=True,
        **habits,
    ):
        self.stage = Stage(Habits(**habits), Random(seed))
        self.stage.script.seconds = inf
        self.tracker = Tracker(settings or TrackerSettings())
        self.lens = lambda seen: seen  # gives None for a frame that is lost
        self._sheet = Sheet(ev.Terms(rules=rules, score=score))
        self._camera = Camera(self.stage.script, Noise(), seed, fps)
        self._frames = iter(self._camera)
        self._time = -inf
        self._dice = {}
        if position is not None:
            self.stage.lay_out(position)
        if position is not None and told:
            self._sheet = self._sheet.apply(ev.PositionSet(0.0, 1, position, LIGHT))
        self.stage.now = START

    # What the players do

    def opening(self, player=LIGHT, dice=31, play="8/5 6/5"):
        self.throw_one_each(player, dice)
        self.move(player, play)
        self.end_turn(player)
        return self

    def with_a_clean_record(self, position):
        """A game's worth of turns is read without error, and then the position is set by hand."""
        self.opening()
        random, player = Random(0), DARK
        for _ in range(CLEAN_TURNS - 1):
            dice = turns.random_roll(self.stage)
            self.throw(player, 10 * dice.high + dice.low)
            self.arrange(player, choose_play(self.stage.position, player, dice, random))
            self.end_turn(player)
            player = player.opponent
        self.wait(1)
        self.watch()
        self.stage.lay_out(position)
        self._sheet = self._sheet.apply(ev.PositionSet(0.0, self._sheet.next_id, position, LIGHT))
        self.wait(2)
        return self

    def throw_one_each(self, player, dice):
        high, low = roll(dice)
        self._dice[player] = self.stage.throw(player, (high,))
        self._dice[player] += self.stage.throw(player.opponent, (low,))
        self.wait(1)

    def turn(self, player, dice, play=""):
        self.throw(player, dice)
        self.move(player, play)
        return self.end_turn(player)

    def throw(self, player, dice, cocked=False, looking=1.6):
        self._dice[player] = self.stage.throw(player, tuple(roll(dice)), cocked)
        self.wait(looking)

    def move(self, player, play):
        """Blots that are landed on are lifted."""
        self.arrange(player, apply_hops(self.stage.position, player, hops(play)))

    def shove(self, player, play, colour=None):
        """Checkers go where they are told, whatever stands there."""
        for start, end, _ in hops(play):
            self.stage.carry(player, colour or player, start, end)
        self.stage.withdraw(player)

    def arrange(self, player, position):
        turns.make(self.stage, player, position)
        self.stage.withdraw(player)

    def slide_dice(self, player):
        self.stage.slide(player, self._dice[player])

    def knock_a_die(self, player, onto):
        """The higher one, which stays on its spot."""
        self.stage.knock(player, self._dice[player][0], onto, 0.0)

    def put_dice_back(self, player, dice):
        self._dice[player] = self.stage.put_back(player, roll(dice))

    def snatch_dice(self, player):
        self.stage.pick_up(player, self._dice.pop(player))
        self.stage.withdraw(player)

    def take_all_dice(self, player):
        """Whoever threw them."""
        self.stage.pick_up(player, [die.throw for die in self.stage.script.dice.latest])
        self.stage.withdraw(player)

    def end_turn(self, player):
        """Gives the time at which the dice were lifted."""
        return turns.end_turn(self.stage, player, self._dice.pop(player))

    def double(self, player, face=2):
        self.wait(1)
        self.stage.offer_cube(player, face)
        self.wait(2)

    def put_cube(self, player, owner, face):
        self.stage.put_cube(player, owner, face)
        self.wait(2)

    def take(self, player, face=2):
        self.put_cube(player, player, face)

    def set_up(self, position=OPENING):
        self.arrange(LIGHT, position)
        self.wait(2)

    def wait(self, seconds):
        self.stage.now += seconds

    def ask(self, command):
        """By button or console."""
        sheet = self.sheet
        self._sheet = sheet.apply(*self.tracker.command(command, sheet, self._time))

    def by_hand(self, command):
        """A correction or an answer, which does not go through the referee."""
        self.write(*events_for(command, self.sheet, self._time))

    def write(self, *events):
        self._sheet = self.sheet.apply(*events)

    def restart(self):
        """The sheet is all that is kept."""
        self.see_plainly()
        self.tracker = Tracker(self.tracker.settings)
        self.wait(3)

    def film_ends(self):
        sheet = self.sheet
        self._sheet = sheet.apply(*self.tracker.finish(sheet, self._time))

    # What the camera gets wrong, from now on

    def see_through(self, lens):
        if self.stage.now > START:
            self.watch()
        self.lens = lens

    def misread_point(self, player, point, by=0, chance=0.998, hidden=False):
        """The player's checkers there are miscounted; the rest of the chance goes to the truth."""
        place, colour = self.stage.place_of(player, point), player.value

        def spoilt(stack):
            true = getattr(stack, colour).value
            chances = [0.0] * (true + abs(by) + 1)
            chances[true] = 1 - chance
            chances[max(0, true + by)] += chance
            stack = unrecounted(stack) if by else stack
            return replace(stack, **{colour: Count(tuple(chances))})

        def lens(seen):
            stacks = [*seen.top, *seen.bottom]
            stacks[place] = None if hidden else stacks[place] and spoilt(stacks[place])
            return replace(seen, top=tuple(stacks[:12]), bottom=tuple(stacks[12:]))

        self.see_through(lens)

    def misread_die(self, true, read, chance):
        chances = tuple({read: chance, true: 1 - chance}.get(face, 0.0) for face in range(1, 7))

        def lens(seen):
            dice = (replace(d, chances=chances) if d.value == true else d for d in seen.dice)
            return replace(seen, dice=tuple(dice))

        self.see_through(lens)

    def misread_cube(self, chances):
        """By face."""
        read = tuple(chances.get(face, 0.0) for face in CUBE_FACES)
        self.see_through(
            lambda seen: replace(seen, cube=seen.cube and replace(seen.cube, chances=read))
        )

    def change_stacks(self, change):
        def lens(seen):
            top, bottom = (tuple(s and change(s) for s in row) for row in (seen.top, seen.bottom))
            return replace(seen, top=top, bottom=bottom)

        self.see_through(lens)

    def recount_nothing(self):
        """As after a bump."""
        self.change_stacks(unrecounted)
        return self

    def change_dice(self, change):
        """`change` gives None for a die that is missed."""
        self.see_through(
            lambda seen: replace(seen, dice=tuple(filter(None, map(change, seen.dice))))
        )

    def as_well(self, error, *args, **options):
        """Another of these errors, on top of those so far."""
        first = self.lens
        error(self, *args, **options)
        second = self.lens
        self.lens = lambda seen: second(first(seen))

    def see_plainly(self):
        self.see_through(lambda seen: seen)

    # What the referee made of it

    def watch(self):
        while self._time < self.stage.now:
            seen = next(self._frames)
            self._time = seen.time
            if seen := self.lens(seen):
                self._sheet = self._sheet.apply(*self.tracker.observe(seen, self._sheet))
                self._camera.hurry = self.tracker.live.urgent
        self.stage.now = self._time

    @property
    def sheet(self):
        self.wait(0.5)
        self.watch()
        return self._sheet

    @property
    def live(self):
        self.wait(0.5)
        self.watch()
        return self.tracker.live

    @property
    def record(self):
        """A line a turn. `!` marks an illegal play, and `?` one for review."""
        rows = [row for game in self.sheet.games for row in game.rows if row.turn]
        return [_line(row) for row in rows]

    @property
    def calls(self):
        return [(row.call.kind, row.call.player, row.outcome) for row in self.sheet.calls]

    @property
    def results(self):
        return [(game.winner, game.points) for game in self.sheet.games if game.over]


def _line(row):
    turn = row.turn
    words = [turn.dice, row.play] if turn.action == "play" else [turn.action]
    words = [turn.player, *words, "!" * (not row.legal) + "?" * row.review]
    return " ".join(str(word) for word in words if word)
