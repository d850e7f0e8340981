"""How long `bgref check` takes over a folder of records, and how gnubg opens their conversions."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.gnubg import find_gnubg, open_in_gnubg
from benchmarks.random_matches import random_match
from bgref.record_files import SUFFIXES, load_record, save_record
from engine.match import Rules, Win
from engine.record import Record
from engine.replay import final_state

TARGET_S = 10.0
GENERATED = 75


def generate(folder: Path) -> None:
    for seed in range(GENERATED):
        record = random_match(seed, Rules(7), illegal_chance=0.002)
        save_record(record, folder / f"{seed:02}.mat")


def record_files(folder: Path) -> list[Path]:
    return sorted(file for file in folder.iterdir() if file.suffix.lower() in (*SUFFIXES, ".xg"))


def time_check(files: list[Path]) -> float:
    started, before = time.perf_counter(), os.times()
    command = [sys.executable, "-m", "bgref", "check", "--json", *map(str, files)]
    done = subprocess.run(command, capture_output=True, check=False)
    seconds, after = time.perf_counter() - started, os.times()
    if done.returncode not in (0, 1) or len(done.stdout.splitlines()) != len(files):
        sys.exit(f"bgref check could not read every file; it ended with {done.returncode}")
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    print(
        f"{len(files)} records checked in {seconds:.1f} s ({cpu:.1f} s of CPU); target {TARGET_S} s"
    )
    return seconds


def ends_in_forfeit(record: Record) -> bool:
    """Whether the last game is given points that no size of win is worth with its cube."""
    start, game = list(record.starts())[-1]
    end = final_state(start, game)
    return game.result is not None and game.result.points not in map(end.points_for, Win)


def count_misread(program: str, files: list[Path], scratch: Path) -> int:
    every = {file: load_record(file) for file in files}
    files = [file for file, record in every.items() if not ends_in_forfeit(record)]
    records = [every[file] for file in files]
    print(f"{len(every) - len(files)} left out: they end in a forfeit, which gnubg cannot score")
    misread = 0
    for suffix in (".mat", ".sgf"):
        copies = [scratch / f"{number}{suffix}" for number in range(len(files))]
        for record, copy in zip(records, copies, strict=True):
            save_record(record, copy)
        right = 0
        for file, record, seen in zip(files, records, open_in_gnubg(program, copies), strict=True):
            if seen.score == record.score and not seen.complaints:
                right += 1
            else:
                print(f"  {file.name}: {record.score} opens as {seen.score} {seen.complaints[:1]}")
        print(f"as {suffix}: {right}/{len(files)} open in gnubg with no warning and the same score")
        misread += len(files) - right
    return misread


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="without it, generated matches")
    options = parser.parse_args()
    program = find_gnubg() or sys.exit("gnubg is not installed")
    with tempfile.TemporaryDirectory() as made, tempfile.TemporaryDirectory() as scratch:
        if options.folder is None:
            generate(Path(made))
        files = record_files(options.folder or Path(made))
        failed = time_check(files) >= TARGET_S
        failed |= count_misread(program, files, Path(scratch)) > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
