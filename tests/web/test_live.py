"""The live view, with Chromium's fake camera."""

import asyncio
import io
import json
import re
import ssl
import stat
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import httpx
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from sudoku_lens.puzzle import grid
from sudoku_lens.web import certificate
from sudoku_lens.web.cameras import MOST_CAMERAS, Cameras
from tests.support import GIVENS, SOLUTION, drawn, posix_only
from tests.web.carriers import only
from tools.serving import fake_camera, serving
from tools.synth import clips
from tools.synth.puzzles import EMPTY

SLIP = grid.put(EMPTY, 3, "5")
ANSWERS = {cell: SOLUTION[cell] for cell in range(81) if GIVENS[cell] == "."}


def jpeg(frame):
    Image.fromarray(frame).save(data := io.BytesIO(), "JPEG", quality=90)
    return data.getvalue()


@pytest.fixture(scope="module")
def still():
    """What the camera sees, and its lattice. It is held still, so that no test races it."""
    return next(clips.filmed(np.random.default_rng(0), [drawn(entries=SLIP)]))


@pytest.fixture(scope="module")
def with_camera(launch, still, tmp_path_factory):
    clip = tmp_path_factory.mktemp("camera") / "clip.mjpeg"
    clip.write_bytes(jpeg(still[0]) * 30)
    with launch(*fake_camera(clip)) as browser:
        yield browser


@pytest.fixture
def filming(visit, with_camera):
    user = visit(browser=with_camera)
    user.press("Live")
    expect(user.page.get_by_role("status")).to_contain_text("1 mistake", timeout=60_000)
    return user


def shown(user, script):
    """What a script says of the overlay, when there is one: a slow reply leaves none a while."""
    return user.page.wait_for_function(
        f"""() => {{
            const all = (selector) => [...document.querySelectorAll("#overlay " + selector)];
            const place = ({{transform}}) => ["e", "f"].map((k) => transform.baseVal[0].matrix[k]);
            return all("[data-cell]").length && {script} }}"""
    ).json_value()


def test_the_marks_stand_on_the_paper_and_follow_the_mode(filming, still):
    digits = "all('text').map((text) => [+text.parentNode.dataset.cell, text.textContent])"
    assert shown(filming, digits) == []
    filming.press("Solve")
    filming.sees("Solved")
    assert dict(shown(filming, digits)) == ANSWERS
    scale = filming.page.evaluate("document.querySelector('video').videoWidth") / clips.FRAME[0]
    last = shown(filming, """place(all('[data-cell="80"]')[0])""")
    assert np.divide(last, scale) == pytest.approx(still[1][8, 8], abs=3)
    filming.press("Hint")
    filming.sees("r1c4")
    assert not ANSWERS.items() & dict(shown(filming, digits)).items()


@only("http")
def test_the_marks_glide_between_frames_and_leap_to_a_far_puzzle(user):
    clock = user.page.clock
    clock.install(time=0)
    clock.pause_at(3600)  # from here the page's time moves only when the test says

    def frame_shows_a_cell_at(left):
        lattice = [[[left, top], [left + 50, top]] for top in (0, 50)]
        puzzle = {"lattice": lattice, "marks": [{"cell": 0, "fill": "0,0 1,0 1,1"}]}
        script = "async (p) => (await import('./live/overlay.js')).follow([p], performance.now())"
        user.page.evaluate(script, puzzle)

    def mark_after(milliseconds):
        clock.run_for(milliseconds)
        mark = user.page.locator("#overlay [data-cell]")
        return mark.evaluate("mark => mark.transform.baseVal[0].matrix.e")

    frame_shows_a_cell_at(100)
    assert mark_after(200) == 100
    frame_shows_a_cell_at(120)
    places = [mark_after(0)] + [mark_after(20) for _ in range(10)]
    assert places[0] == 100
    assert all(0 < step < 12 for step in np.diff(places))
    assert 125 < mark_after(1000) < 140  # the paper is taken to have moved on, but not for ever
    frame_shows_a_cell_at(400)
    assert mark_after(0) == 400


def test_the_shutter_carries_the_puzzle_into_the_editor_and_stops_the_camera(filming):
    filming.press("Keep this puzzle")
    filming.finds(3, "your 5, wrong")
    filming.page.wait_for_function("() => !document.querySelector('video').srcObject.active")
    filming.write(3, SOLUTION[3])
    filming.sees("No mistakes")
    assert filming.saves().name == "camera.checked.jpg"


@only("http")
def test_the_shutter_keeps_the_frame_that_was_on_the_screen(filming):
    held = []
    filming.page.route("**/page/frame*", lambda route: held.append(route), times=1)
    expect(filming.page.locator("#overlay *")).to_have_count(0)  # A slow reply is on its way.
    filming.press("Keep this puzzle")
    # The camera is lowered: any later frame is blank.
    filming.page.evaluate("CanvasRenderingContext2D.prototype.drawImage = () => {}")
    held[0].continue_()
    filming.finds(3, "your 5, wrong")


@only("http")
def test_one_frame_is_in_flight_and_old_marks_do_not_outstay_a_slow_link(filming):
    held = []
    filming.page.route("**/page/frame*", lambda route: held.append(route))
    expect(filming.page.locator("#overlay *")).to_have_count(0)
    assert len(held) == 1
    held[0].abort()
    filming.sees("No connection")
    filming.page.unroute_all()
    filming.sees("1 mistake")


def test_without_a_camera_a_photo_can_be_chosen(user, still):
    Image.fromarray(still[0]).save("p.png")
    user.press("Live")
    user.sees("No camera")
    with user.page.expect_file_chooser() as chooser:
        user.press("Choose a photo")
    chooser.value.set_files("p.png")
    user.sees("1 mistake")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("delete Navigator.prototype.mediaDevices", "serve --lan --https"),
        (
            "navigator.mediaDevices.getUserMedia = "
            "() => Promise.reject(new DOMException('', 'NotAllowedError'))",
            "not allowed",
        ),
    ],
    ids=["plain HTTP", "refused"],
)
@only("http")
def test_why_there_is_no_camera_is_said(user, script, words):
    user.page.evaluate(f"() => {{ {script} }}")
    user.press("Live")
    user.sees(words)


def test_trackers_are_few_and_expire(monkeypatch):
    monkeypatch.setattr("sudoku_lens.web.cameras.IDLE_SECONDS", 0.01)

    async def visits():
        cameras = Cameras()
        busy, idle = cameras.called("busy"), cameras.called("idle")
        for name in map(str, range(20)):
            assert cameras.called("busy") is busy
            cameras.called(name)
        assert len(cameras) == MOST_CAMERAS
        assert cameras.called("idle") is not idle
        await asyncio.sleep(0.05)
        assert len(cameras) == 0

    with ThreadPoolExecutor() as pool:  # Playwright has an event loop in this thread
        pool.submit(asyncio.run, visits()).result()


@pytest.mark.parametrize(
    ("asked", "frame", "code"),
    [
        ({}, b"P5 1 1 255\n\0", "usage"),
        ({"camera": "a", "mode": "cheat"}, b"P5 1 1 255\n\0", "usage"),
        ({"camera": "a"}, b"words", "unsupported"),
        ({"camera": "a"}, b"P5 3000 3000 255\n", "too_large"),
    ],
)
def test_bad_frames_name_the_cause(client, asked, frame, code):
    reply = client.post("page/frame", content=json.dumps(asked).encode() + b"\n" + frame)
    assert reply.json()["error"]["code"] == code


@posix_only
@only("http")
def test_https_explains_itself_and_serves_the_camera(visit, with_camera, tmp_path):
    with serving(flags=["--https"], HOME=str(tmp_path), XDG_DATA_HOME="") as (url, process):
        said = "".join(process.stdout.readline() for _ in range(5))
        pem = Path(re.search("It is kept in (.*)", said)[1])
        assert ("browser will warn" in said, certificate.fingerprint(pem) in said) == (True, True)
        assert (pem.is_relative_to(tmp_path), stat.S_IMODE(pem.stat().st_mode)) == (True, 0o600)
        trusting = ssl.create_default_context(cafile=pem)
        with httpx.Client(base_url=url, verify=trusting, trust_env=False) as client:
            for origin, status in (url, 200), (url.replace("https", "http"), 403):
                headers = {"Origin": origin.rstrip("/")}
                reply = client.post("api/judge", json={"puzzle": GIVENS}, headers=headers)
                assert reply.status_code == status
        user = visit(url=url, browser=with_camera, ignore_https_errors=True)
        user.press("Live")
        user.sees("1 mistake")


def test_the_certificate_is_kept_until_it_will_not_do(monkeypatch, tmp_path):
    monkeypatch.setattr(certificate.platformdirs, "user_data_path", lambda *_, **__: tmp_path / "a")

    def made(*addresses):
        return certificate.fingerprint(certificate.kept(list(addresses)))

    home = made("192.0.2.1")
    assert made("192.0.2.1") == made() == home
    both = made("192.0.2.2")
    assert made("192.0.2.1") == both != home
    (tmp_path / "a/server.pem").write_text("cut short")
    monkeypatch.setattr(certificate, "LIFE", timedelta(days=1))
    assert len({both, made(), made()}) == 3
