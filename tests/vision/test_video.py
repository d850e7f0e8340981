import struct
import time

import av
import cv2
import numpy as np
import pytest

from tests.vision.films import (
    HEIGHT,
    WIDTH,
    drain,
    number_of,
    numbered,
    turn_a_quarter,
    write_film,
)
from vision import video
from vision.errors import UnusableInput
from vision.video import Film, probe


@pytest.mark.parametrize("name", ["a.mp4", "a.avi", "a.mkv", "A.MOV", "Zoë 100%d [1].mp4"])
def test_every_frame_comes_in_order_with_its_time(tmp_path, name):
    path = write_film(tmp_path / f"film{name[-4:]}").rename(tmp_path / name)
    film = Film([probe(path)])
    frames = drain(film)
    assert [number_of(frame.image) for frame in frames] == list(range(30))
    assert [frame.time for frame in frames] == pytest.approx([n / 10 for n in range(30)])
    assert not film.breaks


def test_each_frame_is_prepared_before_it_is_given(tmp_path):
    prepared = []
    film = Film([probe(write_film(tmp_path / "a.mp4"))], prepare=prepared.append)
    assert film.take(5) is prepared[0]
    assert len(drain(film)) + 1 == len(prepared) == 30


def test_the_parts_of_a_recording_share_one_clock(tmp_path):
    parts = [write_film(tmp_path / "a.mp4", 10, rate=10), write_film(tmp_path / "b.mp4", 3, rate=5)]
    times = [frame.time for frame in drain(Film([probe(part) for part in parts]))]
    assert times[-4:] == pytest.approx([0.9, 1.0, 1.2, 1.4])


def test_frames_that_come_too_soon_are_skipped_and_still_count_on_the_clock(tmp_path):
    part = probe(write_film(tmp_path / "a.mp4", 5, rate=10))
    film = Film([part, part], spacing=0.25)
    frames = drain(film)
    assert [number_of(frame.image) for frame in frames] == [0, 3, 0, 3]
    assert [frame.time for frame in frames] == pytest.approx([0.0, 0.3, 0.5, 0.8])
    assert not film.breaks


def test_a_variable_frame_rate_keeps_the_containers_times(tmp_path):
    path = write_film(tmp_path / "a.mp4", frames=6)
    data = bytearray(path.read_bytes())
    table = data.rindex(b"stts")
    (tick,) = struct.unpack_from(">I", data, table + 16)
    data[table + 8 : table + 20] = struct.pack(">5I", 2, 3, tick // 2, 3, tick * 3 // 2)
    for box in (b"moov", b"trak", b"mdia", b"minf", b"stbl", b"stts"):
        size = data.rindex(box) - 4
        struct.pack_into(">I", data, size, struct.unpack_from(">I", data, size)[0] + 8)
    path.write_bytes(data)
    times = [frame.time for frame in drain(Film([probe(path)]))]
    assert times == pytest.approx([0, 0.05, 0.1, 0.15, 0.3, 0.45])


def test_a_phone_video_is_turned_as_a_viewer_shows_it(tmp_path):
    path = write_film(tmp_path / "a.mp4")
    turn_a_quarter(path)
    found = probe(path)
    upright = drain(Film([found]))[5].image
    assert (found.width, found.height) == (HEIGHT, WIDTH)
    assert number_of(cv2.rotate(upright, cv2.ROTATE_90_COUNTERCLOCKWISE)) == 5


@pytest.mark.parametrize("suffix", [".avi", ".mkv"])
def test_a_video_that_breaks_off_gives_its_frames_and_says_so(tmp_path, suffix, capfd):
    path = write_film(tmp_path / f"a{suffix}", frames=200)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    film = Film([probe(path)])
    assert 80 < len(drain(film)) < 110
    assert "of 0:20" in film.breaks[0][1]
    assert capfd.readouterr().err == ""


def test_a_trimmed_clip_has_not_broken_off_but_a_cut_one_has(tmp_path):
    path = write_film(tmp_path / "a.mp4", frames=100)
    data = bytearray(path.read_bytes())
    struct.pack_into(">I", data, data.rindex(b"elst") + 12, 5000)  # the milliseconds to show
    for content, breaks in ((data, 0), (data[:-3], 1), (data + bytes(5000), 1)):
        path.write_bytes(content)
        film = Film([probe(path)])
        assert (len(drain(film)), len(film.breaks)) == (50, breaks)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts", "a.m2ts"])
def test_sound_that_outlasts_the_picture_is_no_break(tmp_path, name):
    with av.open(str(tmp_path / name), "w") as container:
        picture, sound = container.add_stream("libx264", 10), container.add_stream("aac", 8000)
        picture.codec_context.width, picture.codec_context.height = WIDTH, HEIGHT
        for number in range(20):
            container.mux(picture.encode(av.VideoFrame.from_ndarray(numbered(number), "bgr24")))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 48_000), np.float32), "fltp", "mono")
        silence.sample_rate, silence.pts = 8000, 0
        container.mux([*picture.encode(), *sound.encode(silence), *sound.encode()])
    film = Film([probe(tmp_path / name)])
    assert (len(drain(film)), film.breaks) == (20, [])


def test_a_damaged_stretch_costs_only_its_own_frames(tmp_path):
    path = write_film(tmp_path / "a.mp4", frames=200)
    data = bytearray(path.read_bytes())
    middle, hole = len(data) // 2, len(data) // 20
    data[middle : middle + hole] = bytes(hole)
    path.write_bytes(data)
    film = Film([probe(path)])
    frames = drain(film)
    assert (number_of(frames[-1].image), frames[-1].time) == (199, pytest.approx(19.9))
    assert 150 < len(frames) < 200


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.mp4", None, "no such file"),
        ("a.mp4", b"", "empty"),
        ("a.mp4", b"\x00\x01junk" * 999, "not a video"),
        ("a.txt", b"7 point match\n" * 999, "not a video"),
        ("a.jpg", cv2.imencode(".jpg", numbered(1))[1].tobytes(), "single picture"),
        ("", None, "folder"),
    ],
    ids=["missing", "empty", "junk", "text", "picture", "folder"],
)
def test_what_is_no_video_is_refused_in_one_line(tmp_path, name, content, words, capfd):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UnusableInput, match=words):
        probe(tmp_path / name)
    assert capfd.readouterr().err == ""


def test_an_mp4_without_its_index_is_refused(tmp_path):
    path = write_film(tmp_path / "a.mp4")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(UnusableInput, match="cut off"):
        probe(path)


def test_frames_past_the_size_limit_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(video, "MAX_PIXELS", WIDTH * HEIGHT - 1)
    with pytest.raises(UnusableInput, match="scale it down"):
        probe(write_film(tmp_path / "a.mp4"))


def test_a_paced_film_never_runs_early_and_skips_when_late(tmp_path):
    found = probe(write_film(tmp_path / "a.mp4"))
    began = time.monotonic()
    assert len(drain(Film([found], speed=20))) == 30
    assert time.monotonic() - began >= 2.9 / 20
    late = Film([found], speed=20, max_lag=0.01)
    late.take(5)
    time.sleep(0.3)
    assert len(drain(late)) <= video.READ_AHEAD + 1
