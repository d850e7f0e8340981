import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest
from typer.testing import CliRunner

from bgref.cli import app
from bgref.cli.options import terms_from
from bgref.cli.output import Refusal
from bgref.journal.store import Store
from bgref.record_files import load_record
from bgref.settings import home
from engine.match import Rules
from tests.sheet.hand import OPENING_TURNS
from tests.table.stage import Stage
from tests.vision.films import write_film

BGREF = [sys.executable, "-m", "bgref"]
QUIET = ["--no-browser", "--http-port", "0"]


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def refusal(*arguments):
    error = run(*arguments).exception
    assert isinstance(error, Refusal), error
    assert "\n" not in str(error)
    return str(error)


@contextmanager
def serving(*arguments, **environment):
    """Gives the process and its `/api/state`."""
    with subprocess.Popen(
        [*BGREF, *arguments, *QUIET],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        env=os.environ | environment,
    ) as process:
        try:
            address = re.search(r"http://[\w.:]+", process.stdout.readline())[0]
            with build_opener(ProxyHandler({})).open(f"{address}/api/state") as answer:
                yield process, json.load(answer)
        finally:
            process.kill()


@pytest.fixture
def broken_off():
    stage = Stage()
    stage.see(*OPENING_TURNS[:2], "double", "drop", *OPENING_TURNS)
    stage.crash()


@pytest.fixture
def ctrl_c_heard():
    """A shell's background job ignores Ctrl-C, and would pass that on to bgref."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_matches_lists_and_export_writes_an_unfinished_match(broken_off, tmp_path):
    assert re.search(r"\n1 .* 5 +1-0 +2 +0 +unfinished +Ann v Bob\n", run("matches").stdout)
    listed = json.loads(run("matches", "--json").stdout)
    assert (listed["id"], listed["turns"], listed["state"]) == (1, 8, "unfinished")
    for name in ("a.mat", "a.sgf"):
        assert run("export", "-o", tmp_path / name).exit_code == 0
        record = load_record(tmp_path / name)
        assert (record.light, record.score, len(record.games[1].actions)) == ("Ann", (1, 0), 4)


@pytest.mark.skipif(os.name != "posix", reason="a test cannot send Ctrl-C on Windows")
def test_watch_offers_a_broken_off_match_and_resumes_it(broken_off, ctrl_c_heard):
    hand_entry = ["watch", "--camera", "none", "--serial", "none"]
    with serving(*hand_entry) as (process, state):
        assert state["games"] == []
        assert any("--resume 1" in line for line in process.stdout)
    with serving(*hand_entry, "--resume", "1") as (process, state):
        assert [len(game["turns"]) for game in state["games"]] == [4, 4]
        assert Store().listed(1).live
        assert any("Bob 6-1: 13/7 8/7" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), "Stored as match 1" in process.stdout.read()) == (0, True)
    assert Store().resumable().id == 1


def test_names_that_a_terminal_lacks_do_not_stop_the_list():
    stage = Stage(terms_from(3, False, ("李", "Zoë"), "0-0", None))
    stage.see(OPENING_TURNS[0])
    stage.table.close()
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    listed = subprocess.run([*BGREF, "matches"], capture_output=True, env=environment, check=True)
    assert listed.stdout.decode("cp1252").rstrip().endswith("v Zoë")


def test_house_rules_hold_unless_others_are_named():
    house = Rules(length=9, jacoby=True)
    assert terms_from(None, True, ("", ""), "0-0", None, house).rules == Rules(jacoby=True)
    named = terms_from(None, True, ("", ""), "2:1", "Raccoons, cube-limit=16", house)
    assert (named.rules, named.score) == (Rules(beavers=True, raccoons=True, cube_limit=16), (2, 1))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("transcribe a.mp4 --match 5 --money", "not both"),
        ("transcribe a.mp4 --match 0", "--money"),
        ("transcribe a.mp4 --match 500", "99"),
        ("transcribe a.mp4 --score 3", "as in 3-1"),
        ("transcribe a.mp4 --match 3 --score 3-0", "0 to 2"),
        ("transcribe a.mp4 --rules chouette", "jacoby"),
        ("transcribe a.mp4 --position nonsense", "--position"),
        ("transcribe a.mp4 --corners 1,2,3", "eight numbers"),
        ("transcribe a.mp4 -o a.pdf", ".mat or .sgf"),
        ("watch --camera missing.mp4", "missing.mp4: there is no such file"),
        ("watch --camera none --light Ann", "--match N or --money"),
        ("watch --camera none --money --resume 1", "leave out"),
        ("watch --camera none --no-browser --http-port 0 --resume 4", "no match 4"),
        ("review --id 4", "no match 4"),
        ("demo --speed 0", "above 0"),
        ("export -o a.mat", "No match is stored"),
    ],
)
def test_a_bad_option_is_refused_in_one_line(arguments, words):
    assert words in refusal(*arguments.split())


def test_each_unusable_video_gets_its_own_line(tmp_path):
    files = [tmp_path / "missing.mp4", tmp_path / "empty.mp4"]
    files[1].touch()
    done = run("transcribe", *files, "--json")
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["file"], "error" in each) for each in answers] == [(str(f), True) for f in files]
    assert (done.exit_code, home().exists()) == (2, False)


@pytest.mark.parametrize(
    ("options", "words"), [([], "no board"), (["--corners", "0,0,900,0,900,900,0,900"], "outside")]
)
def test_a_video_that_cannot_be_read_leaves_nothing_behind(tmp_path, options, words):
    out = tmp_path / "a.mat"
    done = run("transcribe", write_film(tmp_path / "a.mp4", 5), *options, "-o", out, "--json")
    assert (done.exit_code, words in json.loads(done.stdout)["error"]) == (2, True)
    assert (out.exists(), Store().matches()) == (False, [])
