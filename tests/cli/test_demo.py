"""From pixels to a record, on the film that ships."""

import json
import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import cv2
import pytest
from typer.testing import CliRunner

from benchmarks.gnubg import open_in_gnubg
from bgref.cli import app
from bgref.cli.live import DEMO_FILM
from bgref.journal.store import Store
from bgref.record_files import load_record
from bgref.settings import home
from bgref.tracker.dice_record import DiceRecord
from bgref.tracker.experience import DICE_READ_BADLY
from training.table.demo import demo_script
from training.table.scoring import tally
from vision.video import Film, probe

TRUTH = demo_script().truth
TURNS = TRUTH.to_json()["games"][0]["turns"]


def gist(turns):
    return [[turn.get(key) for key in ("player", "action", "dice", "after")] for turn in turns]


def test_the_demo_gets_every_turn_calls_the_foul_and_writes_the_record(tmp_path, system_tool):
    command = [sys.executable, "-m", "bgref", "demo", "--no-browser", "--http-port", "0"]
    with subprocess.Popen(
        [*command, "--speed", "100"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            said = ""
            while "Ctrl-C" not in said and (line := demo.stdout.readline()):
                said += line
            address = re.search(r"http://[\w.:]+", said)[0]
            with build_opener(ProxyHandler({})).open(f"{address}/api/state") as answer:
                state = json.load(answer)
        finally:
            demo.kill()

    (game,), (call,) = state["games"], state["calls"]
    assert gist(game["turns"]) == gist(TURNS)
    assert (game["winner"], game["points"], state["questions"]) == ("light", 1, [])
    assert (call["kind"], call["player"], call["outcome"]) == ("illegal-play", "dark", "corrected")
    assert f"CALL on Dark: {call['reason']}" in said
    assert "Light 3-1: 8/5 6/5" in said

    assert tally(Store().open(1).sheet, TRUTH)[0]["in time"] == 1
    for item in (call, *game["turns"]):
        assert Store().evidence(1, item["id"]).startswith(b"\xff\xd8")
    (opened,) = open_in_gnubg(system_tool("gnubg"), [tmp_path / "bgref-demo.mat"])
    assert (opened.score, opened.complaints) == ((1, 0), [])


@pytest.fixture
def broken_parts(tmp_path):
    """The first two turns in two parts, the second of which breaks off during the third turn."""
    video, parts = probe(DEMO_FILM), [tmp_path / "1.avi", tmp_path / "2.avi"]
    codec, size = cv2.VideoWriter.fourcc(*"mp4v"), (video.width, video.height)
    writers = [cv2.VideoWriter(str(part), codec, video.rate, size) for part in parts]
    split, end = TURNS[0]["time"] + 2, TURNS[1]["time"] + 2
    film = Film([video])
    while (frame := film.take(60)).time < 2 * end - split:
        writers[frame.time >= split].write(frame.image)
    film.close()
    for writer in writers:
        writer.release()
    parts[1].write_bytes(parts[1].read_bytes()[: parts[1].stat().st_size // 2])
    return parts


def test_dice_that_read_badly_are_named_among_the_warnings(broken_parts, monkeypatch):
    monkeypatch.setattr(DiceRecord, "is_poor", True)
    done = CliRunner().invoke(app, ["transcribe", str(broken_parts[0]), "--json"])
    assert (json.loads(done.stdout)["warnings"], done.exit_code) == ([DICE_READ_BADLY], 0)
    assert DICE_READ_BADLY in done.stderr


def test_a_video_in_parts_that_breaks_off_gives_its_turns_with_nowhere_to_store_them(broken_parts):
    home().write_text("a file where the folder should be")
    out = broken_parts[0].with_suffix(".sgf")
    done = CliRunner().invoke(
        app, ["transcribe", *map(str, broken_parts), "--json", "-o", str(out)]
    )
    answer = json.loads(done.stdout)
    (game,) = answer["games"]
    assert gist(game["turns"][:2]) == gist(TURNS[:2])
    assert (game["winner"], game["review"], answer["id"], done.exit_code) == (None, True, None, 2)
    assert "2.avi: the video breaks off" in answer["warnings"][0]
    assert "could not be stored" in done.stderr
    assert len(load_record(out).games[0].actions) == len(game["turns"])
