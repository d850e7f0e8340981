"""A simulated three-hour table: memory stays flat, and the log ends up with all that was shown.

Simulated players and a simulated reading of them, with its errors, take the place of camera and
models. The rest is real: the loop, the tracker, the log with a picture for each turn, and the
console with a viewer attached. It runs as fast as it can, as one money session.
"""

import argparse
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random

import psutil
from cv2.typing import MatLike

from bgref.cli.live import DEMO_FILM
from bgref.console.access import LOOPBACK
from bgref.console.server import Console
from bgref.journal.store import Store
from bgref.settings import Settings
from bgref.sheet.events import Terms
from bgref.table import Table
from bgref.table.loop import Loop
from bgref.table.rig import Aim
from engine.match import Rules
from training.table.camera import Camera
from training.table.habits import Habits
from training.table.noise import USUAL
from training.table.players import Players
from training.table.scoring import tally
from training.table.script import Script
from vision.frames import Frame, SourceState
from vision.observation import Observation
from vision.video import Film, probe

HOURS = 3.0
SEED = 1
SAMPLES = 6
MAX_GROWTH = 15.0  # MB, from the first sample to the last; the scoresheet itself does grow


class Simulation:
    """Both the source of frames and the eye: one picture, and what the script says is in it."""

    name, problem, advice, corners = "simulation", "", (), None

    def __init__(self, observations: Iterator[Observation], picture: MatLike) -> None:
        self.state: SourceState = "ok"
        self._observations, self._picture = observations, picture
        self._seen: Observation | None = None

    def take(self, timeout: float) -> Frame | None:
        self._seen = next(self._observations, None)
        if self._seen is None:
            self.state = "ended"
            return None
        # A copy for each reading, so that a frame that is wrongly kept shows in the memory.
        return Frame(self._picture.copy() if self._seen.fresh else self._picture, self._seen.time)

    hurry = False

    def see(self, frame: MatLike, time: float) -> Observation | None:
        return self._seen

    def point_outlines(self) -> list[list[list[float]]]:
        return []

    def close(self) -> None:
        pass


def session(hours: float) -> Script:
    players = Players(SEED, Habits.at_a_club(Random(SEED)), Rules())
    while players.stage.now < hours * 3600:
        players.play_game()
    players.reset()
    return players.finish()


def a_frame() -> MatLike:
    with closing(Film([probe(DEMO_FILM)])) as film:
        frame = film.take(timeout=60)
    assert frame is not None
    return frame.image


def view(port: int) -> None:
    with closing(HTTPConnection(LOOPBACK, port)) as page, suppress(OSError, HTTPException):
        page.request("GET", "/api/events")
        feed = page.getresponse()
        while feed.readline():
            pass


def run(table: Table, script: Script) -> list[float]:
    """Gives the megabytes in use at even steps of the session."""
    simulation = Simulation(iter(Camera(script, USUAL, SEED)), a_frame())
    table.start_match(Terms())
    table.rig.use(Aim(simulation))
    loop, memory = Loop(table, open_eye=lambda _: simulation), list[float]()
    with Console(table, port=0) as console:
        threading.Thread(target=view, args=[console.access.port], daemon=True).start()
        while not loop.ended:
            loop.turn()
            if loop.ended or loop.time >= script.seconds * (len(memory) + 1) / SAMPLES:
                memory.append(psutil.Process().memory_info().rss / 1e6)
    return memory


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=HOURS)
    script = session(parser.parse_args().hours)
    with tempfile.TemporaryDirectory() as folder:
        with closing(Table(Store(Path(folder)), Settings(), remember=False)) as table:
            began = time.process_time()
            memory = run(table, script)
            cpu, shown = time.process_time() - began, table.whole_sheet
            store = Store(Path(folder))
            began = time.process_time()
            logged = store.open(1).sheet
            reopening = time.process_time() - began
        rows = [row for game in logged.games for row in game.turns]
        pictures = sum(store.evidence(1, row.id) is not None for row in rows)
        size = sum(path.stat().st_size for path in Path(folder).rglob("*")) / 1e6
    counts, growth = tally(logged, script.truth)[0], memory[-1] - memory[0]
    print(f"{script.seconds / 3600:.1f} hours, {counts['games']} games, in {cpu:.0f} s of CPU")
    print(f"memory in MB: {' '.join(f'{each:.0f}' for each in memory)} (grew {growth:.1f})")
    print(
        f"the log {'equals' if logged == shown else 'DIFFERS FROM'} the table's sheet: "
        f"{len(rows):,} turns, {pictures:,} pictures, {size:.0f} MB, reopened in {reopening:.1f} s"
    )
    print(
        f"{counts['right']:,} of {counts['turns']:,} turns right, {counts['silent']} silently not"
    )
    return 0 if logged == shown and growth <= MAX_GROWTH and 0 < len(rows) == pictures else 1


if __name__ == "__main__":
    sys.exit(main())
