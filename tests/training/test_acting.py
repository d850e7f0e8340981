"""Recorded matches, acted out at the simulated table."""

from dataclasses import replace
from random import Random

import pytest

from benchmarks.random_matches import random_match
from engine.actions import Play
from engine.match import Result, Rules
from training.table.acting import record_script, whole_games
from training.table.habits import Habits

RECORD = random_match(3, Rules(3))


@pytest.mark.parametrize("seed", range(4))
def test_restless_players_who_foul_still_play_the_recorded_match(seed):
    habits = replace(Habits.at_a_club(Random(seed)).untidy().restless(), foul=0.2, cube_foul=0.05)
    truth = record_script(RECORD, seed, habits).truth
    for game, recorded in zip(truth.games, RECORD.games, strict=True):
        plays = [action for action in recorded.actions if isinstance(action, Play)]
        acted = [turn for turn in game.turns if turn.action == "play"]
        for turn, play in zip(acted, plays, strict=True):
            assert (turn.player, turn.after) == (play.player, play.after)
            assert turn.dice in (play.roll, None)
        assert (game.winner, game.points) == (recorded.result.winner, recorded.result.points)
    assert {fault.kind for fault in truth.faults} >= {"illegal-play", "illegal-cube"}


@pytest.mark.parametrize(("points", "usable"), [(2, 1), (5, 0)])
def test_a_game_that_breaks_off_is_conceded_unless_no_win_is_worth_its_points(points, usable):
    first = RECORD.games[0]
    short = replace(first, actions=first.actions[:2], result=Result(first.result.winner, points))
    assert len(list(whole_games(replace(RECORD, games=(short,))))) == usable
