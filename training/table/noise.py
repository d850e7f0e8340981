"""How often, and how, the simulated camera errs."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Noise:
    """The defaults are a camera that never errs. A `sure` error is as confident as a right one.

    A misread lasts until the stack is touched, or for as long as the die lies.
    """

    stack_misread: float = 0.0  # per point: a checker missed, imagined, or of the wrong colour
    stack_misread_sure: float = 0.0  # per misread
    poor_table: float = 0.0  # per table: its board or light is one that the models read badly
    poor_misread: float = 0.0  # per point, at such a table
    poor_misread_sure: float = 0.0
    marking_like_a_checker: float = 0.0  # per point: a sure checker too many, while it is bare
    marking_like_a_die: float = 0.0  # per table: a die that is always there
    marking_like_a_cube: float = 0.0  # per table: it is read whenever the real one is not
    stack_unsure: float = 0.0  # per point that is read right
    look_drifts: float = 0.0  # per point and still reading: it looks changed, though untouched
    neighbour_nudged: float = 0.0  # per point beside one that is touched
    touch_unseen: float = 0.0  # per touch that leaves as many showing: it looks as before
    traceless_table: float = 0.0  # per table: every such touch does
    bare_unrecognised: float = 0.0  # per touch: the place after the stack does not look as it did
    barer_no_help: float = 0.0  # per touch: a picture with fewer does not show where it ends
    fuller_no_help: float = 0.0  # nor one with more
    rest_nudged: float = 0.0  # per touch: the checkers that stay are moved
    miscount_borne_out: float = 0.0  # per misread: earlier pictures agree with it all the same
    glitch_beside_hand: float = 0.0  # per reading of a point next to a hidden one
    glitch_in_motion: float = 0.0  # per reading with a moving hand: one point, anywhere
    die_misread: float = 0.0  # per die
    die_misread_sure: float = 0.0  # per misread
    die_doubts: tuple[float, ...] = ()  # shares of right dice with confidence under .9, .99, .999
    die_missed: float = 0.0  # per die, for as long as it lies
    die_flicker: float = 0.0  # per die and reading
    phantom_die: float = 0.0  # per reading
    spin_missed: float = 0.0  # per tumbling die and reading: it looks sharp, and at rest
    cocked_missed: float = 0.0  # per cocked die
    cube_flicker: float = 0.0  # per reading
    cube_missed: float = 0.0  # per place where it is put, for as long as it stays
    cube_misread: float = 0.0  # per place where it is put
    hand_missed: float = 0.0  # per hand and reading
    side_unknown: float = 0.0  # per hand and reading
    sleeve_missed: float = 0.0  # per player: only the hand itself counts as cover
    idle_hand: float = 0.0  # share of the time in which a player's other hand lies on the frame


USUAL = Noise(
    # From real photographs: see docs/accuracy.md. Poor tables are taken to be twice as common.
    poor_table=2 / 26,
    poor_misread=1 / 24,
    poor_misread_sure=0.5,
    stack_unsure=0.027,
    die_misread=1 / 405,
    die_doubts=(6 / 403, 11 / 403, 33 / 403),
    die_missed=1 / 405,
    # As measured on composited films.
    look_drifts=0.015,
    bare_unrecognised=0.1,
    # Near the worse end of what `benchmarks.recounts` gives.
    barer_no_help=0.2,
    fuller_no_help=0.55,
    # Guesses: photographs show no motion and few cubes, and too little of rare errors.
    neighbour_nudged=0.1,
    rest_nudged=0.5,
    miscount_borne_out=0.02,
    touch_unseen=0.02,
    traceless_table=0.05,
    stack_misread=0.001,
    marking_like_a_checker=0.0016,
    marking_like_a_die=0.04,
    marking_like_a_cube=0.04,
    glitch_beside_hand=0.1,
    glitch_in_motion=0.05,
    die_flicker=0.02,
    phantom_die=0.01,
    spin_missed=0.3,
    cocked_missed=0.4,
    cube_flicker=0.2,
    cube_missed=0.03,
    cube_misread=0.15,
    hand_missed=0.03,
    side_unknown=0.15,
    sleeve_missed=0.15,
    idle_hand=0.1,
)

# No photograph showed these errors, but there are too few photographs to rule them out.
HARSH = replace(USUAL, stack_misread_sure=0.5, die_misread=0.01, die_misread_sure=0.02)

# A false call takes several errors at once, so it is found far sooner where each is commoner.
FLICKERING = replace(
    USUAL,
    poor_table=0.0,
    stack_misread=0.003,
    marking_like_a_die=0.1,
    marking_like_a_cube=0.1,
    die_misread=0.03,
    die_missed=0.02,
    die_flicker=0.06,
    phantom_die=0.02,
    cube_missed=0.06,
    hand_missed=0.08,
    side_unknown=0.25,
    sleeve_missed=0.4,
)
