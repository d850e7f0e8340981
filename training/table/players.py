"""Two seeded players who play a match on a `Stage`."""

from dataclasses import replace
from itertools import chain, zip_longest
from random import Random
from typing import cast

from bgref.sheet.events import CallKind
from engine.actions import CubeAction, CubeWord, Play, Resignation
from engine.game import Game, win_size
from engine.match import Ending, Rules, Score, is_crawford, match_winner
from engine.plays import legal_plays
from engine.position import OPENING, Player, Position, Roll
from engine.resigning import settled_win
from training.table import strategy, turns
from training.table.habits import Habits
from training.table.script import Script
from training.table.stage import Stage
from training.table.truth import GameEnding, TrueFault, TrueGame, TrueTurn

_ENDINGS: dict[Ending, GameEnding] = {
    Ending.BORNE_OFF: "bear-off",
    Ending.DROPPED: "drop",
    Ending.RESIGNED: "resignation",
}
_WRONG_SET_UPS = ((6, 8), (8, 6), (13, 8), (8, 7), (24, 23), (6, 5), (13, 12))  # from and to
BEAVERS = 0.3  # chance per take, where they are allowed


class Players:
    """Each method is one thing that happens at the table; `play_game` strings them together."""

    def __init__(self, seed: int, habits: Habits, rules: Rules) -> None:
        self.random = Random(seed)
        self.stage = Stage(habits, self.random)
        self.habits = habits
        self.truth = self.stage.script.truth
        self.truth.rules = rules
        self.game = Game(rules)
        self._scores: list[Score] = []
        self._thrown: tuple[Roll, list[int]] | None = None  # before its turn came
        self._lying: tuple[Player, list[int]] | None = None  # the dice of a turn that is over
        self._forgotten: dict[Player, list[int]] = {}  # own dice that were not picked up
        self._untaken: tuple[Player, int] | None = None  # a cube that is theirs, and its face
        self._standing: tuple[str, Player, float] | None = None

    @property
    def score(self) -> Score:
        return self.game.score.after(self.game.result)

    def finish(self) -> Script:
        self.stage.wait(3.0, 4.0)
        self.stage.script.seconds = self.stage.now
        return self.stage.script

    def pack_up(self) -> Script:
        """A game that was not borne off shows that it is over by the next set-up."""
        if self.truth.games[-1].ending != "bear-off":
            self.stage.wait(1.0, 3.0)
            self.reset()
        return self.finish()

    def play_game(self) -> None:
        stage, habits = self.stage, self.habits
        self.set_up(wrongly=stage.chance(habits.wrong_set_up))
        stage.parks = stage.is_habit(habits.borne_off_parked)
        conceding = stage.chance(habits.concession)
        self.open()
        while self.game.result is None:
            player = cast(Player, self.game.on_roll)
            if self._thrown is None and self._standing is None:
                hopeless = conceding and strategy.is_hopeless(self.game.position, player)
                if hopeless and stage.chance(0.4):
                    self.concede(player)
                elif habits.has_cube:
                    self._think_of_the_cube(player)
            if self.game.result is None:
                self._upset_the_camera()
                self.turn(player)

    def set_up(self, wrongly: bool = False) -> None:
        stage, rules, score = self.stage, self.game.rules, self.score
        offender = self.random.choice(list(Player))
        owner = None if self._untaken else self.game.cube.owner
        self._untaken = None
        cube_left = wrongly and owner is not None and self.game.result is not None
        cube_left = cube_left and self.truth.games[-1].ending != "drop" and stage.chance(0.5)
        if self.truth.games:
            stage.wait(1.0, 3.0)
            if not cube_left:
                stage.put_cube(offender, None, 64)
        self.reset(self._misplaced(offender) if wrongly and not cube_left else OPENING)
        stage.wait(1.5, 3.0)
        self.game = Game(rules, score, is_crawford(rules, score, self._scores))
        self._scores.append(score)
        self.truth.games.append(TrueGame())
        if wrongly:
            dice = self._opening_throw(offender, turns.random_roll(stage))
            thrown = stage.now
            stage.wait(2.0, 4.0)
            stage.put_cube(offender, None, 64)
            self.reset(OPENING)
            name, player = ("cube left in place", owner) if cube_left else ("set-up", offender)
            self._fault("wrong-setup", name, cast(Player, player), thrown)
            stage.pick_up(offender, dice)

    def reset(self, position: Position = OPENING) -> None:
        """Each player puts their own checkers in place."""
        stage = self.stage
        for player in Player:
            stage.pick_cup_up(player)
        moves = [[(p, p, *move) for move in stage.moves_to(position, p)] for p in Player]
        in_passing = self._lying is not None and stage.is_habit(self.habits.cleared_in_passing)
        late = [[None] * (self.random.randrange(4) if in_passing else 0) for _ in Player]
        for pair in zip_longest(*map(chain, late, moves)):
            if in_passing and stage.chance(0.3):
                self._clear_the_dice()
            for move in filter(None, pair):
                stage.carry(*move)
            if stage.chance(0.06):
                self._hands_off()
                stage.wait(0.5, 2.0)
        self._hands_off()

    def open(
        self, player: Player | None = None, roll: Roll | None = None, play: Position | None = None
    ) -> None:
        stage = self.stage
        player = player or self.random.choice(list(Player))
        while roll is None and (thrown := turns.random_roll(stage)).is_double:
            self.tie(thrown.high)
        roll = roll or thrown
        self._thrown = roll, self._opening_throw(player, roll)
        self.turn(player, roll, play)

    def tie(self, value: int) -> None:
        dice = self._opening_throw(Player.LIGHT, Roll(value, value))
        self.stage.wait(0.6, 1.5)
        for player, die in zip(Player, dice, strict=True):
            self.stage.pick_up(player, [die])
            self.stage.withdraw(player)
        self.game = self.game.opening_tie()

    def turn(
        self,
        player: Player,
        roll: Roll | None = None,
        play: Position | None = None,
        foul: str | None = None,
    ) -> None:
        """What is not given is left to chance. `foul` names one of `fouls.FOULS`."""
        stage, habits, before = self.stage, self.habits, self.game.position
        self._clear_the_dice(player)
        if self._untaken is not None and self._untaken[0] is player:
            stage.put_cube(player, *self._untaken)
            self._untaken = None
        if self._thrown is not None:
            (roll, dice), self._thrown = self._thrown, None
        elif before.closed_out(player) and not stage.chance(habits.rolls_when_closed_out):
            self._record(Play(player, None, before))
            return
        else:
            roll = roll or turns.random_roll(stage)
            dice = turns.throw(stage, player, roll)
        slips = stage.chance if play is None else stage.is_habit
        fouls = foul is not None or slips(habits.foul)
        play = play or strategy.choose_play(before, player, roll, self.random)
        if given_illegal := play not in legal_plays(before, player, roll):
            spoilt: tuple[str, Position] | None = "as recorded", play
        else:
            spoilt = turns.choose_foul(stage, player, roll, play, foul) if fouls else None
        if foul is not None and spoilt is None:
            raise ValueError(f"{roll} allows no foul of the kind '{foul}' here")
        target = spoilt[1] if spoilt else play
        again = target.closed_out(player.opponent) or target.winner is not None

        def butt_in() -> None:
            if not (spoilt or again) and stage.is_habit(habits.roll_before_last_checker):
                self._roll_early(player.opponent)
                if self._thrown is not None and stage.is_habit(habits.early_roll_taken_back):
                    stage.wait(0.3, 2.0)
                    stage.pick_up(player.opponent, self._thrown[1])
                    stage.withdraw(player.opponent)
                    self._thrown = None
            moving = stage.script.arms[stage.row_of(player)].latest is not None
            if moving and not (spoilt or again) and stage.is_habit(habits.dice_taken_early):
                stage.pick_up(player.opponent, dice)
                stage.withdraw(player.opponent)
                dice.clear()

        turns.think_and_move(stage, player, roll, dice, target, butt_in)
        self._let_the_foul_stand()
        if not (spoilt or again or self._thrown) and stage.chance(habits.premature_roll):
            self._roll_early(player.opponent)
        if not spoilt and self._leaves_the_dice(player, dice, again):
            self._record(Play(player, roll, play))
            return
        ended = turns.end_turn(stage, player, dice, again)
        may_stand = spoilt is not None and target.flaw is None and not again
        if spoilt and (given_illegal or (may_stand and stage.chance(habits.foul_stands))):
            play, self._standing = spoilt[1], (spoilt[0], player, ended)
        elif spoilt:
            blocked = again or play.closed_out(player.opponent) or play.winner is not None
            if not (blocked or habits.shared_dice) and stage.is_habit(habits.noticed_late):
                self._roll_early(player.opponent)
            if left := turns.replay(stage, before, Play(player, roll, play), spoilt[0], ended):
                self._lying = player, left
        elif not (again or self._thrown) and stage.is_habit(habits.second_thoughts):
            play = turns.change_the_play(stage, before, player, roll)
        elif not again and stage.is_habit(habits.dice_put_down):
            self._forgotten[player] = stage.put_back(player, turns.random_roll(stage))
        self._record(Play(player, roll, play))

    def cube(self, player: Player, word: CubeWord) -> None:
        stage, value = self.stage, self.game.cube.value
        stage.wait(*((0.5, 2.0) if word is CubeWord.DOUBLE else (1.2, 5.0)))
        stage.ponder()
        self._untaken = None
        if word is CubeWord.DOUBLE and stage.is_habit(self.habits.cube_handed_over):
            stage.put_cube(player, player.opponent, _face(value * 2))
        elif word is CubeWord.DOUBLE:
            stage.offer_cube(player, _face(value * 2))
        elif word is CubeWord.TAKE and stage.is_habit(self.habits.cube_taken_late):
            self._untaken = player, _face(value * 2)
        elif word is CubeWord.DROP:
            if stage.chance(0.5):
                stage.put_cube(player, None, 64)
        else:
            turned = self.game.apply(CubeAction(player, word)).cube
            stage.put_cube(player, turned.owner, _face(turned.value))
            stage.wait(0.3, 1.5)
        self._record(CubeAction(player, word))

    def cube_foul(self, player: Player, after_rolling: bool = False) -> None:
        """A double that the rules forbid, which is noticed and taken back."""
        stage, cube = self.stage, self.game.cube
        objection = self.game.cube_objection(player, CubeWord.DOUBLE) or "after the roll"
        if after_rolling:
            self._clear_the_dice(player)
            roll = self._coming_roll()
            self._thrown = roll, stage.throw(player, tuple(roll))
        stage.wait(0.8, 2.0)
        stage.offer_cube(player, _face(cube.value * 2))
        offered = stage.now
        stage.wait(2.5, 5.0)
        stage.put_cube(player, cube.owner, _face(cube.value))
        self._fault("illegal-cube", objection, player, offered)
        stage.wait(1.0, 2.0)

    def concede(self, player: Player) -> None:
        position, winner = self.game.position, player.opponent
        size = settled_win(position, winner, self.game.on_roll) or win_size(position, winner)
        self._record(Resignation(player, size))

    def _handle_the_cube(self, player: Player) -> bool:
        """Idly, or against the rules. Gives whether the player is still free to double."""
        stage, game = self.stage, self.game
        if self._untaken is not None:
            return False
        may_double = game.cube_objection(player, CubeWord.DOUBLE) is None
        if may_double and stage.is_habit(self.habits.fingered_cube):
            stage.finger_cube(player)
        if game.cube.owner is None and stage.is_habit(self.habits.cube_nudged):
            stage.put_cube(player, self.random.choice(list(Player)), _face(game.cube.value))
        if stage.chance(self.habits.cube_foul * (5 if game.crawford else 1)):
            if not may_double:
                self.cube_foul(player)
            elif game.position.count(player, 25) == 0 and stage.chance(0.5):
                self.cube_foul(player, after_rolling=True)
            elif not game.position.closed_out(player):
                self.cube_foul(player.opponent)
            return False
        return may_double

    def _think_of_the_cube(self, player: Player) -> None:
        stage, game = self.stage, self.game
        if self._handle_the_cube(player) and strategy.doubles(game, player, self.random):
            self.cube(player, CubeWord.DOUBLE)
            answer = CubeWord.TAKE
            if not strategy.takes(game.position, player.opponent, self.random):
                answer = CubeWord.DROP
            elif game.rules.beavers and stage.chance(BEAVERS):
                answer = CubeWord.BEAVER
            self.cube(player.opponent, answer)

    def _upset_the_camera(self) -> None:
        stage, habits, script = self.stage, self.habits, self.stage.script
        soon = stage.now + self.random.uniform(0, 5)
        if stage.chance(habits.bump):
            script.bumps.append(soon)
        if stage.chance(habits.light_change):
            script.light_changes.append(soon)
        if stage.chance(habits.lost_frames):
            script.outages.append((soon, soon + self.random.uniform(0.2, 1.0)))
        if stage.chance(habits.lost_turns):
            script.outages.append((soon, soon + self.random.uniform(5, 12) * habits.pace))

    def _opening_throw(self, winner: Player, roll: Roll) -> list[int]:
        self._clear_the_dice()
        first = self.stage.throw(winner, (roll.high,))
        return first + self.stage.throw(winner.opponent, (roll.low,))

    def _leaves_the_dice(self, player: Player, dice: list[int], again: bool) -> bool:
        stage, habits = self.stage, self.habits
        stay = stage.position.winner is not None or (habits.shared_dice and not again)
        if stay and stage.is_habit(habits.dice_left_lying):
            stage.withdraw(player)
            self._lying = player, dice
            return True
        if not (habits.shared_dice or again) and stage.is_habit(habits.dice_forgotten):
            stage.withdraw(player)
            stage.wait(0.5, 2.0)
            self._forgotten[player] = dice
            return True
        return False

    def _roll_early(self, player: Player) -> None:
        self.stage.withdraw(player.opponent)
        self._clear_the_dice(player)
        roll = self._coming_roll()
        self._thrown = roll, self.stage.throw(player, tuple(roll))

    def _coming_roll(self) -> Roll:
        return turns.random_roll(self.stage)

    def _misplaced(self, player: Player) -> Position:
        start, end = self.random.choice(_WRONG_SET_UPS)
        own = list(OPENING.of(player))
        own[start - 1] -= 1
        own[end - 1] += 1
        return Position.facing(player, tuple(own), OPENING.of(player.opponent))

    def _clear_the_dice(self, thrower: Player | None = None) -> None:
        """All of them, or those that are needed for this player's throw."""
        for owner in [player for player in self._forgotten if thrower in (None, player)]:
            self.stage.pick_up(owner, self._forgotten.pop(owner))
            self.stage.withdraw(owner)
        if self._lying is not None:
            turns.end_turn(self.stage, *self._lying)
            self._lying = None

    def _hands_off(self) -> None:
        for player in Player:
            self.stage.withdraw(player)

    def _let_the_foul_stand(self) -> None:
        if self._standing is not None:
            self._fault("illegal-play", *self._standing)
            self._standing = None

    def _fault(self, kind: CallKind, name: str, player: Player, ended: float) -> None:
        self.truth.faults.append(TrueFault(kind, name, player, ended, self.stage.now))

    def _record(self, action: Play | CubeAction | Resignation) -> None:
        self.game, record = self.game.apply(action), self.truth.games[-1]
        turn = TrueTurn(action.player, "resign", self.stage.now)
        if isinstance(action, Play):
            turn = replace(turn, action="play", dice=action.roll, after=self.game.position)
        elif isinstance(action, CubeAction):
            turn = replace(turn, action=action.word.value)
        record.turns.append(turn)
        if (result := self.game.result) is not None:
            record.winner, record.points = result.winner, result.points
            record.ending = _ENDINGS[result.ending]


def _face(value: int) -> int:
    return value if 2 <= value <= 64 else 64


def match_script(
    seed: int, habits: Habits | None = None, rules: Rules | None = None, games: int = 3
) -> Script:
    """A match of at most so many games. Habits that are not given are those of a club."""
    players = Players(seed, habits or Habits.at_a_club(Random(seed)), rules or Rules())
    for _ in range(games):
        players.play_game()
        if match_winner(players.game.rules, players.score):
            break
    return players.pack_up()
