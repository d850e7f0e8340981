import cv2
import numpy as np
import pytest

from bgref.errors import TableError
from bgref.settings import CameraChoice
from bgref.sheet import events as ev
from bgref.table import witness
from bgref.table.bearings import shows_opening
from bgref.table.loop import Loop
from bgref.table.rig import Aim
from bgref.tracker.settings import Live
from engine.position import Player
from tests.sheet.hand import OPENING_TURNS
from tests.table.stage import BOTTOM, CORNERS, TOP, StillEye, opening
from tests.vision.films import CameraApp, number_of, wait_until, write_film
from vision import capture, recorder
from vision.errors import UnusableInput
from vision.observation import Observation
from vision.video import Film, probe

TOO_LARGE = ((0, 0), (900, 0), (900, 900), (0, 900))


def play(stage, path, corners=None, insist=False, record=False):
    stage.table.rig.use(Aim(Film([probe(write_film(path))]), corners, insist))
    loop = Loop(stage.table, record, StillEye)
    while not loop.ended:
        loop.turn()
    loop.close()


def test_every_frame_is_read_and_the_tracker_hears_of_the_end(stage, tmp_path):
    play(stage, tmp_path / "a.mp4")
    camera = stage.table.snapshot().camera
    assert (len(stage.tracker.times), stage.tracker.finished) == (30, True)
    assert (camera.state, camera.corners, camera.opening_seen) == ("ended", CORNERS, True)
    assert len(camera.outlines) == 24
    assert stage.tracker.times[:2] == [0.0, 0.1]  # the video's own, however long set-up took


@pytest.mark.parametrize("urgent", [False, True])
def test_the_eye_hurries_while_a_call_may_be_due(stage, tmp_path, urgent):
    eye, stage.tracker.live = StillEye(None), Live(urgent=urgent)
    stage.table.rig.use(Aim(Film([probe(write_film(tmp_path / "a.mp4"))]), None, False))
    loop = Loop(stage.table, False, lambda corners: eye)
    while not loop.ended:
        loop.turn()
    assert eye.hurry is urgent


def test_a_turns_picture_is_the_last_that_shows_its_dice(stage, tmp_path):
    stage.tracker.cues = [*[[]] * 10, OPENING_TURNS[0], [], OPENING_TURNS[1]]
    play(stage, tmp_path / "a.mp4")
    jpegs = [np.frombuffer(stage.table.evidence(turn), np.uint8) for turn in (1, 2)]
    assert [number_of(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) for jpeg in jpegs] == [5, 12]
    assert stage.table.evidence(3) is None


def test_the_picture_for_the_question_whether_a_play_was_legal_shows_its_dice(stage, tmp_path):
    made = ev.CallMade(1, ev.Call(2, "illegal-play", Player.LIGHT, "Too far."))
    question = ev.Question(1, "Legal?", (ev.Choice("Yes"), ev.Choice("No", (made,))))
    stage.tracker.cues = [*[[]] * 10, [ev.QuestionAsked(1, question)]]
    play(stage, tmp_path / "a.mp4")
    jpegs = [np.frombuffer(stage.table.evidence(item), np.uint8) for item in (1, 2)]
    assert [number_of(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) for jpeg in jpegs] == [5, 5]


def test_a_large_frame_is_cut_to_the_board_and_scaled_down():
    seeing = witness.Witness()
    corners = ((1000, 500), (3000, 500), (3000, 1500), (1000, 1500))
    seeing.see(np.zeros((2160, 3840, 3), np.uint8), None, corners)
    jpeg = seeing.photograph([ev.QuestionAsked(1, ev.Question(1, "?", ()))])
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (400, 800, 3)


def test_time_never_runs_back_when_the_camera_changes(stage, tmp_path):
    play(stage, tmp_path / "a.mp4")
    play(stage, tmp_path / "b.mp4")
    assert stage.tracker.times == sorted(stage.tracker.times)
    assert stage.tracker.times[-1] > 5.7


def test_corners_that_cannot_fit_stop_a_run_only_if_they_were_asked_for(stage, tmp_path):
    play(stage, tmp_path / "a.mp4", TOO_LARGE)
    assert stage.table.snapshot().camera.corners == CORNERS
    with pytest.raises(TableError, match="outside"):
        stage.table.set_corners(TOO_LARGE)
    with pytest.raises(UnusableInput, match="outside"):
        play(stage, tmp_path / "b.mp4", TOO_LARGE, insist=True)


def test_the_video_is_kept_beside_the_match(stage, tmp_path, monkeypatch):
    monkeypatch.setattr(recorder, "SPARE_DISK", 0)
    play(stage, tmp_path / "a.mp4", record=True)
    assert probe(stage.table.folder / "video-001.mkv").frames > 5


def test_a_lost_stream_is_shown_and_changes_nothing_in_the_game(stage, monkeypatch):
    monkeypatch.setattr(capture, "RETRY_PAUSE", 0.02)
    loop, table = Loop(stage.table, open_eye=StillEye), stage.table

    def reach(state):
        wait_until(lambda: loop.turn() or table.snapshot().camera.state == state)
        return table.snapshot()

    with CameraApp() as app:
        address = f"http://club:sesame@{app.host}/"
        table.choose_camera(address)
        stage.tracker.cues = list(OPENING_TURNS)
        wait_until(lambda: loop.turn() or not stage.tracker.cues)
        before = reach("ok")
        app.online = False
        lost = reach("lost")
        app.online = True
        assert reach("ok").sheet is before.sheet
    assert "Trying again" in lost.camera.problem
    assert "sesame" not in repr(lost) + repr(CameraChoice.load())
    assert b"sesame" not in (table.folder / "match.sqlite").read_bytes()
    assert CameraChoice.load().camera == address


def test_the_opening_position_is_known_from_every_side():
    for top, bottom in ((TOP, BOTTOM), (BOTTOM, TOP)):
        for way in (1, -1):
            assert shows_opening(Observation(0, top[::way], bottom[::way], None))
    assert shows_opening(opening(0))
    assert not shows_opening(Observation(0, TOP, BOTTOM[::-1], None))
    assert not shows_opening(Observation(0, (None, *TOP[1:]), BOTTOM, None))
