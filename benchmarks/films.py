"""From pixels to a record, on drawn films: `python -m benchmarks.films FOLDER [--list]`.

Each film is one game between club players, on a board of its own, at a frame rate that wanders.
With `--games`, the films are those of a range of seeds, at the low rates that are quick to draw.
With `--matches`, each is several games, so that clearing and setting up are filmed too.
With `--restless`, the players have every habit, and fiddle several times as often.
With `--careless`, they foul five times as often, so that a few films try many calls.
With `--boards` and `--dice`, the pieces are cut from photographs, such as those of one's own set.
Films that are not yet in the folder are drawn, which takes minutes and needs PyAV.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from zlib import crc32

from benchmarks.photo_studio import studio_from
from bgref.sheet.report import Json
from training.scene.studio import Studio
from training.table.scoring import compare, figures
from vision.errors import UnusableInput

FILMS = {
    101: 5,
    102: 12,
    103: 24,
    107: 60,
    111: 10,
    112: 15,
    113: 8,
    114: 30,
    115: 10,
    116: 20,
}  # frames a second, by seed
MATCH_GAMES, MATCH_RATE = 3, 8  # frames a second
GAME_RATES = (6, 8, 10)  # frames a second, by turns
PHOTOS = {
    "--boards": "to take the board and checkers from, by turns",
    "--dice": "of dice from above, which together show every face",
}
TURNS_RIGHT = 0.99
FOR_REVIEW = 0.05


def film(args: argparse.Namespace, seed: int, rate: int) -> tuple[Path, Json]:
    photo = args.boards[seed % len(args.boards)] if args.boards else None
    if photo:
        # So that other photographs give another film, even under the same names.
        pieces = crc32(b"".join(path.read_bytes() for path in (photo, *args.dice)))
        kind = f"{photo.stem}-{pieces:08x}-{'match' if args.matches else 'game'}"
    else:
        kind = "match" if args.matches else "drawn"
    players = "restless-" * args.restless + "careless-" * args.careless
    path = args.folder / f"{players}{kind}-{seed}.mp4"
    truth = path.with_suffix(".truth.json")
    if not truth.exists():
        from training.film import film_a_match  # only drawing needs PyAV

        args.folder.mkdir(parents=True, exist_ok=True)
        games = MATCH_GAMES if args.matches else 1
        maker = studio_from(photo, tuple(args.dice)) if photo else Studio
        film_a_match(
            path, seed, rate, games, args.restless, make_studio=maker, careless=args.careless
        )
    return path, json.loads(truth.read_text(encoding="utf-8"))


def transcribe(path: Path) -> Json:
    command = [sys.executable, "-m", "bgref", "transcribe", str(path), "--money", "--json"]
    with tempfile.TemporaryDirectory() as home:
        done = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"BGREF_HOME": home}
        )
    if done.returncode:
        sys.exit(f"{path}: {done.stderr}")
    read: Json = json.loads(done.stdout)
    return read


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the films are kept")
    parser.add_argument("--list", action="store_true", help="print everything that went wrong")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--games", type=int, nargs=2, metavar=("FIRST", "LAST"), help="seeds")
    instead.add_argument("--matches", type=int, nargs="+", metavar="SEED", help="of matches")
    parser.add_argument("--restless", action="store_true", help="untidy players who fiddle")
    parser.add_argument("--careless", action="store_true", help="players who foul very often")
    for name, what in PHOTOS.items():
        parser.add_argument(name, type=Path, nargs="+", default=[], metavar="PHOTO", help=what)
    args = parser.parse_args()
    for photo in (*args.boards, *args.dice):
        if not photo.is_file():
            parser.error(f"{photo} is not a file")
    if args.dice and not args.boards:
        parser.error("--dice needs --boards to throw them on")

    total: Counter[str] = Counter()
    rates = dict.fromkeys(args.matches, MATCH_RATE) if args.matches else FILMS
    if args.games:
        first, last = args.games
        rates = {seed: GAME_RATES[seed % len(GAME_RATES)] for seed in range(first, last + 1)}
    for seed, rate in rates.items():
        try:
            path, truth = film(args, seed, rate)
        except UnusableInput as error:
            sys.exit(str(error))
        counts, mishaps = compare(transcribe(path), truth)
        total.update(counts)
        print(f"{path.name}, {rate} fps: {counts['right']}/{counts['turns']} turns", flush=True)
        for when, what in mishaps if args.list else ():
            print(f"  at {when:.1f} s: {what}")
    print(*figures(total), sep="\n")
    met = (
        total["right"] >= TURNS_RIGHT * total["turns"]
        and total["review"] <= FOR_REVIEW * total["turns"]
        and total["results"] + total["results open"] == total["games"]
        and total["called"] == total["faults"]
        and total["silent"] == total["false"] == 0
    )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
