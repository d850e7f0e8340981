"""The referee's mind: observations and commands in, scoresheet events out, with no I/O.

Watching   `board_watch`, `dice_watch`, `cube_watch` and `hand_watch` steady the camera's readings,
           and `spells` cuts them into throws, each with the board that it left.
Weighing   `history` keeps the likeliest `accounts` of the game, which `verdict` and `bridge`
           extend and `evidence` charges for.
Refereeing `turns`, `accusing`, `cube`, `set_up` and `games` decide what is entered and called;
           `scribe` writes it.

`umpire` and `doubling` hold the transitions, `orders` obeys the buttons, and `tuning` has every
threshold.
"""

from bgref.tracker.settings import Live, TrackerSettings
from bgref.tracker.tracker import Tracker

__all__ = ["Live", "Tracker", "TrackerSettings"]
