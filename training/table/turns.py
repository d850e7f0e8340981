"""One turn at the table, with the players' habits and fouls."""

from collections.abc import Callable

from engine.actions import Play
from engine.plays import legal_plays
from engine.position import BAR, HOME_POINTS, OFF, Player, Position, Roll
from training.table.fouls import Intent, spoil
from training.table.stage import Stage
from training.table.truth import TrueFault


def random_roll(stage: Stage) -> Roll:
    return Roll(stage.random.randint(1, 6), stage.random.randint(1, 6))


def throw(stage: Stage, player: Player, roll: Roll) -> list[int]:
    while stage.chance(stage.habits.cocked_roll):
        cocked = stage.throw(player, tuple(random_roll(stage)), cocked=True)
        stage.wait(0.2, 0.8)
        stage.pick_up(player, cocked)
    if stage.is_habit(stage.habits.die_off_the_board):
        alone = stage.throw(player, (stage.random.randint(1, 6),))
        stage.wait(1.0, 4.0)
        stage.pick_up(player, alone)
    return stage.throw(player, tuple(roll))


def make(
    stage: Stage,
    player: Player,
    target: Position,
    pauses: float = 0.0,
    before_the_last: Callable[[], None] = lambda: None,
) -> None:
    """Carries checkers until the board shows `target`, and leaves the hand where it is."""
    theirs = [(player.opponent, *move) for move in stage.moves_to(target, player.opponent)]
    own = [(player, *move) for move in stage.moves_to(target, player)]
    hit_first = all(end == BAR for _, _, end in theirs) and stage.chance(0.5)
    for index, move in enumerate(theirs + own if hit_first else own + theirs):
        if index and stage.chance(pauses):
            stage.withdraw(player)
            stage.wait(0.5, 2.5)
        if index and index + 1 == len(own + theirs):
            before_the_last()
        if move in theirs and move[2] == BAR and stage.is_habit(stage.habits.own_blot_lifted):
            stage.withdraw(player)
            stage.carry(player.opponent, *move)
            stage.withdraw(player.opponent)
        else:
            stage.carry(player, *move)


def is_hurried(stage: Stage, position: Position, player: Player) -> bool:
    bearing_off = position.rearmost(player) <= HOME_POINTS and not position.has_contact
    return bearing_off and stage.chance(stage.habits.fast_bear_off)


def think_and_move(
    stage: Stage,
    player: Player,
    roll: Roll,
    dice: list[int],
    target: Position,
    opponent: Callable[[], None] = lambda: None,
) -> None:
    """`opponent` has their chance to butt in before the last checker is moved."""
    habits, before = stage.habits, stage.position

    def interlude() -> None:
        if stage.is_habit(habits.slid_in_the_play):
            stage.slide(player, dice)
            stage.wait(0.0, 1.5)
        elif stage.is_habit(habits.die_knocked):
            face, shift = stage.random.randint(1, 6), stage.random.uniform(-0.04, 0.04)
            stage.knock(player, stage.random.choice(dice), face, shift)
        elif stage.is_habit(habits.die_dropped):
            stage.withdraw(player)
            dropped = stage.throw(player.opponent, (stage.random.randint(1, 6),))
            stage.wait(0.3, 1.5)
            stage.pick_up(player.opponent, dropped)
            stage.withdraw(player.opponent)
        elif stage.is_habit(habits.played_die_taken):
            stage.pick_up(player, [stage.random.choice(dice)])
            stage.withdraw(player)
            stage.wait(0.0, 2.0)
        opponent()

    if is_hurried(stage, before, player):
        stage.wait(0.0, 0.2)
        make(stage, player, target)
        return
    if stage.is_habit(habits.cup_put_down):
        stage.put_cup_down(player)
    stage.wait(0.5, 1.8)
    stage.ponder()
    if stage.is_habit(habits.pointing):
        stage.point(stage.random.choice(list(Player)))
    if stage.chance(habits.resting_arm):
        stage.rest_arm(stage.random.choice(list(Player)))
        stage.wait(1.0, 4.0)
    if target != before and stage.chance(habits.trial_play):
        _try_a_play(stage, player, roll)
    if stage.chance(habits.slid_dice):
        stage.slide(player, dice)
        stage.wait(0.2, 1.0)
    if stage.chance(habits.straightening):
        stage.straighten(stage.random.choice(list(Player)))
    make(stage, player, target, habits.pause_between_checkers, interlude)
    hit = target.count(player.opponent, BAR) > before.count(player.opponent, BAR)
    if hit and stage.is_habit(habits.hit_checker_held):
        stage.withdraw(player)
        stage.take_in_hand(player.opponent)
    if stage.is_habit(habits.slid_after_the_play):
        stage.slide(player, dice)


def _try_a_play(stage: Stage, player: Player, roll: Roll) -> None:
    before = stage.position
    plays = legal_plays(before, player, roll)
    trial = stage.random.choice(list(plays))
    if stage.chance(0.3):
        spoilt = spoil(Intent(before, player, roll, plays[trial]), stage.random)
        trial = spoilt[1] if spoilt else trial
    none_off = trial.count(player, OFF) == before.count(player, OFF)
    if none_off or (trial.winner is None and stage.is_habit(stage.habits.trial_bear_off)):
        make(stage, player, trial)
        stage.withdraw(player)
        stage.wait(0.8, 3.0)
        stage.ponder()
        if stage.chance(0.7):
            make(stage, player, before)


def end_turn(
    stage: Stage, player: Player, dice: list[int], same_player_next: bool = False
) -> float:
    """Has the dice picked up, and gives the time at which they were."""
    habits = stage.habits
    picker = player.opponent if habits.shared_dice and not same_player_next else player
    at_once = stage.chance(habits.no_waiting)
    if picker is not player or not at_once:
        stage.withdraw(player)
        stage.wait(*((0.05, 0.4) if at_once else (0.4, 1.2)))
    stage.pick_up(picker, dice)
    ended = stage.now
    stage.withdraw(picker)
    stage.withdraw(picker.opponent)
    if not at_once:
        stage.wait(0.3, 1.0)
    return ended


def change_the_play(stage: Stage, before: Position, player: Player, roll: Roll) -> Position:
    """Too late by the rules, but the opponent allows it."""
    play = stage.random.choice(list(legal_plays(before, player, roll)))
    stage.wait(0.2, 1.5)
    make(stage, player, play, stage.habits.pause_between_checkers)
    stage.withdraw(player)
    stage.wait(0.5, 1.5)
    return play


def choose_foul(
    stage: Stage, player: Player, roll: Roll, play: Position, only: str | None = None
) -> tuple[str, Position] | None:
    before = stage.position
    hops = legal_plays(before, player, roll)[play]
    return spoil(Intent(before, player, roll, hops), stage.random, only)


def replay(stage: Stage, before: Position, meant: Play, foul: str, ended: float) -> list[int]:
    """The foul is noticed, and the play that was meant is made. Gives the dice that still lie."""
    player, roll, play = meant.player, meant.roll, meant.after
    assert roll is not None and play is not None
    stage.wait(1.2, 4.0)
    dice = stage.put_back(player, roll) if stage.chance(stage.habits.dice_put_back) else []
    if stage.chance(0.5):
        make(stage, player, before)
    make(stage, player, play, stage.habits.pause_between_checkers)
    stage.script.truth.faults.append(TrueFault("illegal-play", foul, player, ended, stage.now))
    if dice and (
        play.closed_out(player.opponent) or not stage.is_habit(stage.habits.replay_dice_left)
    ):
        end_turn(stage, player, dice)
        dice = []
    stage.withdraw(player)
    stage.wait(0.5, 1.5)
    return dice
