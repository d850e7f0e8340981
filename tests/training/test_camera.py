from dataclasses import replace

from training.table.camera import Camera
from training.table.noise import USUAL
from training.table.players import match_script


def resting_dice(script, hurry):
    camera = Camera(script, replace(USUAL, spin_missed=0.0, phantom_die=0.0), seed=3, fps=30)
    camera.hurry = hurry
    return {(d.x, d.y): d.chances for seen in camera for d in seen.dice if not d.spinning}


def test_a_die_is_read_alike_however_often_the_tracker_asks_for_a_reading():
    script = match_script(3, games=1)
    calm, hurried = resting_dice(script, False), resting_dice(script, True)
    assert len(calm) > 20
    assert calm.items() <= hurried.items()
