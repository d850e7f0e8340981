"""Two seeded players who act out a recorded match, with their own habits and slips."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest

from engine.actions import Action, CubeAction, Play, Resignation, SetUp
from engine.match import Rules, Score, Win
from engine.position import Player, Roll
from engine.record import Record
from engine.replay import final_state
from training.table.habits import Habits
from training.table.players import Players
from training.table.script import Script


class Actors(Players):
    def __init__(self, seed: int, habits: Habits, rules: Rules) -> None:
        # Whatever they add must be undone, or the rest of the record would not fit.
        super().__init__(seed, replace(habits, foul_stands=0, second_thoughts=0), rules)
        self._coming: Roll | None = None  # unless the cube or the game's end comes first

    def act_out(self, actions: Sequence[Action]) -> None:
        """One game."""
        self.set_up(wrongly=self.stage.is_habit(self.habits.wrong_set_up))
        self.stage.parks = self.stage.is_habit(self.habits.borne_off_parked)
        for action, following in zip_longest(actions, actions[1:]):
            if isinstance(action, Play):
                self._play(action, following.roll if isinstance(following, Play) else None)
                continue
            if isinstance(action, CubeAction):
                self.cube(action.player, action.word)
            elif isinstance(action, Resignation):
                self._record(action)
            self._let_the_foul_stand()

    def _play(self, play: Play, reply: Roll | None) -> None:
        last = self.truth.games[-1].turns[-1:]
        settled = self._thrown is None and self._standing is None
        if settled and play.roll and last and last[0].action == "play":
            self._coming = play.roll
            self._handle_the_cube(play.player)
        self._upset_the_camera()
        self._coming = reply
        act = self.turn if last else self.open
        act(play.player, play.roll, play.after)

    def _roll_early(self, player: Player) -> None:
        if self._coming is not None:
            super()._roll_early(player)

    def _coming_roll(self) -> Roll:
        assert self._coming is not None
        return self._coming


def whole_games(record: Record) -> Iterator[Sequence[Action]]:
    """Up to the first that lacks a play, or whose score no table could have come to."""
    score = Score()
    for start, game in record.starts():
        actions = tuple(takewhile(_is_known, game.actions))
        end, result = final_state(start, replace(game, actions=actions)), game.result
        # The roll after which a player gave up is often written with no play.
        is_whole = bool(actions) and len(game.actions) - len(actions) <= 1
        if game.score != score or result is None or not is_whole:
            return
        if end.result is None:
            sizes = [size for size in Win if end.points_for(size) == result.points]
            if not sizes:
                return
            actions += (Resignation(result.winner.opponent, sizes[0]),)
            end = end.apply(actions[-1])
        yield actions
        score = score.after(end.result)


def _is_known(action: Action) -> bool:
    return action.after is not None if isinstance(action, Play) else not isinstance(action, SetUp)


def record_script(record: Record, seed: int, habits: Habits) -> Script:
    """Of a record that has `whole_games`."""
    actors = Actors(seed, habits, record.rules)
    for actions in whole_games(record):
        actors.act_out(actions)
    return actors.pack_up()
