"""The tracker at the simulated table: `python -m benchmarks.tracker [--turns N] [--seed N]`."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.records import record_files
from bgref.record_files import load_record
from bgref.sheet.events import QuestionAsked
from engine.formats import RecordError
from engine.match import Rules
from engine.record import Record
from training.table.acting import record_script, whole_games
from training.table.camera import Camera
from training.table.habits import Habits
from training.table.noise import FLICKERING, HARSH, USUAL, Noise
from training.table.players import match_script
from training.table.scoring import figures, referee, tally, tally_questions
from training.table.script import Script

TURNS_RIGHT = 0.995
FAULTS_CALLED = 0.98
SILENTLY_WRONG = 1 / 2000
QUESTIONS_A_GAME = 0.5

RULES = (Rules(), Rules(jacoby=True, beavers=True), Rules(3), Rules(5), Rules(7))
CAMERAS = {
    "perfect": Noise(),
    "usual": USUAL,
    "poor": replace(USUAL, poor_table=1.0),
    "harsh": HARSH,
    "flickering": FLICKERING,
}
FRAME_RATES = (5, 10, 10, 15, 30, 60)


def table(
    seed: int, noise: Noise, restless: bool, records: Sequence[Record]
) -> tuple[Script, Camera]:
    """Seeds take the records in turn. Without any, the players make up their own match."""
    random = Random(f"table {seed}")
    rules = random.choice(RULES)
    habits = Habits.at_a_club(Random(seed)).untidy()
    habits = habits.restless() if restless else habits
    if records:
        script = record_script(records[seed % len(records)], seed, habits)
    else:
        script = match_script(seed, habits, rules, games=4)
    return script, Camera(script, noise, seed, random.choice(FRAME_RATES))


def records_in(folder: Path) -> list[Record]:
    records = []
    for file in record_files(folder) if folder.is_dir() else ():
        try:
            records.append(load_record(file))
        except RecordError as error:
            sys.exit(f"{file}: {error}")
    usable = [record for record in records if any(whole_games(record))]
    return usable or sys.exit(f"{folder} holds no match record with a whole game")


def one_match(
    seed: int, noise: Noise, restless: bool = False, records: Sequence[Record] = ()
) -> tuple[Counter[str], list[tuple[float, str]]]:
    script, camera = table(seed, noise, restless, records)
    asked: list[QuestionAsked] = []
    sheet = referee(camera, script.truth, asked)
    counts, mishaps = tally(sheet, script.truth)
    counts.update(tally_questions(asked, sheet, script.truth))
    counts.update({"tables": 1, "poor tables": camera.is_poor})
    return counts, mishaps


def report(total: Counter[str]) -> bool:
    for key in sorted(key for key in total if key.startswith("fault: ")):
        print(f"  {key[7:]}: {total[f'called: {key[7:]}']}/{total[key]}")
    print(*figures(total), sep="\n")
    return (
        total["right"] >= TURNS_RIGHT * total["turns"]
        and total["called"] >= FAULTS_CALLED * total["faults"]
        and total["false"] == 0
        and total["silent"] <= SILENTLY_WRONG * total["turns"]
        and total["questions"] <= QUESTIONS_A_GAME * total["games"]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=20_000, help="at least this many")
    parser.add_argument("--seed", type=int, default=10_000, help="of the first match")
    parser.add_argument("--camera", choices=CAMERAS, default="usual", help="how it errs")
    parser.add_argument("--restless", action="store_true", help="players who fiddle far more")
    parser.add_argument("--list", action="store_true", help="print everything that went wrong")
    parser.add_argument("--records", type=Path, metavar="FOLDER", help="act out these matches")
    args = parser.parse_args()
    records = records_in(args.records) if args.records else []

    total: Counter[str] = Counter()
    good: Counter[str] = Counter()
    for seed in count(args.seed):
        counts, mishaps = one_match(seed, CAMERAS[args.camera], args.restless, records)
        total.update(counts)
        good.update({} if counts["poor tables"] else counts)
        for when, what in mishaps if args.list else ():
            print(f"seed {seed} at {when:.1f} s: {what}", flush=True)
        if total["turns"] >= args.turns:
            break
    if total["poor tables"]:
        print(f"The {good['tables']} tables that read well:", *figures(good), "", sep="\n")
    print(f"All {total['tables']} tables:")
    met = report(total)
    print(f"seeds {args.seed} to {seed}, {time.process_time():.0f} s of CPU")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
