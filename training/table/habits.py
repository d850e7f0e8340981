"""How a pair of players behaves. Rates are chances per turn unless they say otherwise."""

from dataclasses import dataclass, replace
from random import Random


@dataclass(frozen=True, slots=True)
class Habits:
    """The defaults are a tidy pair who do nothing but play."""

    shared_dice: bool = False
    pace: float = 1.0  # multiplies every pause and gesture
    has_cube: bool = True
    piles_checkers: float = 0.0  # per sixth checker on a point, or second on the bar
    either_half: float = 0.0  # throws on the left
    trial_play: float = 0.0
    pause_between_checkers: float = 0.0
    resting_arm: float = 0.0
    pointing: float = 0.0  # either player's finger goes from point to point, as to count pips
    cup_put_down: float = 0.0  # on the surface, until its owner's next throw
    die_dropped: float = 0.0  # own dice only: by the onlooker, who fetches it back
    dice_taken_early: float = 0.0  # by the opponent, while the last checker is still to be moved
    long_thought: float = 0.0  # over a play, a trial play or a double; often on a resting arm
    own_blot_lifted: float = 0.0  # per hit: by the player who is hit
    hit_checker_held: float = 0.0  # per hit: its owner keeps it in the hand until it enters
    borne_off_parked: float = 0.0  # per game: on the surface or the bar, and not in the tray
    played_die_taken: float = 0.0  # own dice only: before the other one is played
    second_thoughts: float = 0.0  # another play is made after the dice have been picked up
    pile_tidied: float = 0.0  # per straightening: checkers go from on top into line, or back
    slid_dice: float = 0.0
    slid_in_the_play: float = 0.0  # between two checkers, as to count the moves of a double
    slid_after_the_play: float = 0.0
    dice_swept: float = 0.0  # per slide: both at once, under the hand, to anywhere in that half
    die_knocked: float = 0.0  # between two checkers, so that it shows another face
    checker_held: float = 0.0  # per checker: outside the picture, for a think
    trial_bear_off: float = 0.0  # per trial play that would take a checker off
    cocked_roll: float = 0.0
    die_spins: float = 0.0  # for seconds, on its corner
    die_off_the_board: float = 0.0  # so both are thrown again
    dice_left_lying: float = 0.0  # through a double or a new set-up; own dice only after a win
    dice_forgotten: float = 0.0  # own dice, which lie on through the opponent's turn
    dice_put_down: float = 0.0  # own dice, on the surface until their owner's next throw
    cube_nudged: float = 0.0  # a centred one, as far as a player's side
    cube_taken_late: float = 0.0  # per take: it is moved only after the doubler's turn
    cube_handed_over: float = 0.0  # per double: straight to the opponent's side
    fingered_cube: float = 0.0  # lifted in thought, and put back
    premature_roll: float = 0.0  # own dice only
    roll_before_last_checker: float = 0.0  # the same, and sooner still
    early_roll_taken_back: float = 0.0  # per roll before the last checker
    straightening: float = 0.0
    no_waiting: float = 0.0  # the dice are picked up and thrown again at once
    fast_bear_off: float = 0.0  # per turn of a bear-off
    rolls_when_closed_out: float = 0.0
    foul: float = 0.0
    foul_stands: float = 0.0  # per foul
    noticed_late: float = 0.0  # per replay: only after the opponent has rolled
    dice_put_back: float = 0.0  # per replay
    replay_dice_left: float = 0.0  # shared dice that were put back stay until the next throw
    cube_foul: float = 0.0
    wrong_set_up: float = 0.0  # per game
    cleared_in_passing: float = 0.0  # per set-up: dice that still lie go in the middle of it
    concession: float = 0.0  # per game
    bump: float = 0.0
    light_change: float = 0.0
    lost_frames: float = 0.0  # up to a second
    lost_turns: float = 0.0  # a turn or two

    @classmethod
    def at_a_club(cls, random: Random) -> "Habits":
        """A pair with many habits, and far more fouls than life has."""
        habits = cls(
            shared_dice=random.random() < 0.5,
            pace=random.uniform(0.75, 1.4),
            piles_checkers=random.choice((0.0, 0.3, 0.8)),
            either_half=random.choice((0.0, 0.5)),
            trial_play=0.12,
            pause_between_checkers=0.15,
            resting_arm=0.05,
            long_thought=0.01,
            own_blot_lifted=0.1,
            pile_tidied=0.5,
            slid_dice=0.05,
            slid_in_the_play=0.02,
            slid_after_the_play=0.01,
            die_knocked=0.002,
            checker_held=0.01,
            trial_bear_off=0.5,
            cocked_roll=0.03,
            die_off_the_board=0.01,
            dice_left_lying=0.6,
            dice_forgotten=0.005,
            cube_taken_late=0.1,
            cube_handed_over=0.1,
            fingered_cube=0.01,
            straightening=0.04,
            no_waiting=random.choice((0.1, 0.7)),
            fast_bear_off=random.choice((0.0, 0.6)),
            rolls_when_closed_out=random.choice((0.0, 0.0, 0.3)),
            foul=0.025,
            foul_stands=0.25,
            noticed_late=0.15,
            dice_put_back=0.5,
            cube_foul=0.001,
            wrong_set_up=0.04,
            cleared_in_passing=0.5,
            concession=0.35,
            bump=0.003,
            light_change=0.003,
            lost_frames=0.01,
            lost_turns=0.0005,
        )
        hasty = replace(habits, premature_roll=0.03, roll_before_last_checker=0.005)
        return habits if habits.shared_dice else hasty

    def untidy(self) -> "Habits":
        """The same pair with more habits, which are apart so that a film's seed keeps its match."""
        habits = replace(
            self,
            pointing=0.02,
            die_spins=0.02,
            cup_put_down=0.01,
            dice_swept=0.5,
            hit_checker_held=0.02,
            borne_off_parked=0.1,
            second_thoughts=0.002,
            early_roll_taken_back=0.3,
            cube_nudged=0.0005,
        )
        if self.shared_dice:
            return replace(habits, dice_taken_early=0.005, replay_dice_left=0.6)
        return replace(habits, die_dropped=0.003, played_die_taken=0.005, dice_put_down=0.02)

    def careless(self) -> "Habits":
        """The same pair with five times the fouls, of which fewer stand."""
        return replace(self, foul=5 * self.foul, foul_stands=0.1)

    def restless(self) -> "Habits":
        """The same pair, doing several times as often whatever is hard to follow."""
        return replace(
            self,
            trial_play=0.35,
            pause_between_checkers=0.35,
            resting_arm=0.12,
            pointing=4 * self.pointing,
            cup_put_down=4 * self.cup_put_down,
            die_dropped=4 * self.die_dropped,
            dice_taken_early=4 * self.dice_taken_early,
            hit_checker_held=4 * self.hit_checker_held,
            borne_off_parked=4 * self.borne_off_parked,
            played_die_taken=4 * self.played_die_taken,
            dice_put_down=4 * self.dice_put_down,
            cube_nudged=4 * self.cube_nudged,
            second_thoughts=4 * self.second_thoughts,
            own_blot_lifted=0.2,
            slid_dice=0.12,
            slid_in_the_play=0.1,
            slid_after_the_play=0.05,
            die_knocked=0.01,
            checker_held=0.03,
            cocked_roll=0.08,
            die_off_the_board=0.03,
            dice_forgotten=0.02,
            fingered_cube=0.03,
            premature_roll=3 * self.premature_roll,
            roll_before_last_checker=4 * self.roll_before_last_checker,
            straightening=0.1,
            bump=0.01,
            light_change=0.01,
            lost_frames=0.03,
        )
