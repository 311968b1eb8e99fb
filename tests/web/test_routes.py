import io
import json
import os
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx
import psutil
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from PIL import Image
from starlette.testclient import TestClient

import sudoku_lens
from sudoku_lens.desk.publish import from_page
from sudoku_lens.files.pictures import images, previews
from sudoku_lens.web import server as server_module
from sudoku_lens.web.app import create_app
from sudoku_lens.web.server import invite, listening
from tests.support import (
    GIVENS,
    SAMPLES,
    SOLUTION,
    held,
    picture,
    posix_only,
    save_book,
    typed,
    wait_for,
)
from tools.serving import serving

PHOTO = SAMPLES / "half-solved.jpg"


def begin_upload(client, length):
    """A connection that has sent its headers and nothing more."""
    connection = socket.create_connection((client.base_url.host, client.base_url.port), 30)
    connection.sendall(
        f"POST /api/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n".encode()
    )
    return connection


def test_it_listens_on_loopback_only(server):
    listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert [connection.laddr.ip for connection in listening] == ["127.0.0.1"]


def test_a_reply_is_sent_without_waiting_for_more():
    with listening("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_uploads_at_once_get_the_command_lines_result_or_busy(client, cli):
    expected = cli("check", PHOTO, "--json", "--no-image").pages[0]["puzzles"]
    with ThreadPoolExecutor(8) as pool:
        replies = list(
            pool.map(
                lambda _: client.post("api/read?mode=check", content=PHOTO.read_bytes()), range(24)
            )
        )
    assert any(reply.is_success for reply in replies)
    for body in (reply.json() for reply in replies):
        assert body["error"]["code"] == "busy" if body["error"] else body["puzzles"] == expected


def test_busy_is_said_at_once_and_passes(client):
    with ExitStack() as held:
        for _ in range(4):
            held.enter_context(begin_upload(client, 100))
        wait_for(lambda: client.post("api/read", content=b"x").status_code == 503)
        assert client.post("api/judge", json={"puzzle": GIVENS}).json()["solution"] == SOLUTION
    wait_for(lambda: client.post("api/read", content=b"x").status_code == 415)


def test_a_large_upload_is_refused_before_it_is_sent(client):
    with begin_upload(client, 10**9) as connection:
        assert b" 413 " in connection.recv(100)
    assert client.post("api/judge", content=iter([b" " * 2**20, b"{}"])).status_code == 413


@pytest.mark.parametrize(
    "headers", [{"Host": "other.example"}, {"Origin": "http://other.example"}, {"Origin": "null"}]
)
def test_other_sites_are_refused(client, headers):
    assert client.post("api/judge", json={"puzzle": GIVENS}, headers=headers).status_code == 403


def test_on_the_network_every_request_needs_the_token(capsys):
    phone = TestClient(create_app("secret"), "https://127.0.0.1:8642")
    for path in ("/", "/app.js", "/?token=guess"):
        reply = phone.get(path)
        assert (reply.status_code, reply.headers.get("set-cookie")) == (403, None)
    assert phone.post("/api/judge", json={"puzzle": GIVENS}).status_code == 403
    assert phone.get("/?token=secret").status_code == 200
    assert phone.post("/api/judge", json={"puzzle": GIVENS}).status_code == 200
    invite(["http://127.0.0.1:8642/?token=secret"])
    assert capsys.readouterr().out.count("\u2588") > 100


def test_the_network_means_https(monkeypatch, tmp_path, capsys):
    started = {}
    loopback = socket.create_server(("127.0.0.1", 0))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(socket, "create_server", lambda address: loopback)
    monkeypatch.setattr(server_module, "lan_addresses", lambda: ["127.0.0.2"])
    monkeypatch.setattr(
        server_module._Server, "serve_on", lambda self, _: started.update(vars(self.config))
    )
    with loopback:
        server_module.serve(0, lan=True, browser=False)
    said = capsys.readouterr().out
    assert started["ssl_certfile"].is_file()
    assert ("https://127.0.0.2" in said, "http://" in said) == (True, False)


@pytest.mark.parametrize(
    ("path", "body", "code"),
    [
        ("read", b"", "damaged"),
        ("read?mode=cheat", b"x", "usage"),
        ("read?corners=[1]", b"x", "usage"),
        ("judge", b"[]", "usage"),
        ("judge", b'{"puzzle": {"status": "solved"}}', "damaged"),
        ("judge", json.dumps({"puzzle": GIVENS, "givens": {"r0c0": 1}}), "usage"),
        ("draw", b"{", "usage"),
        ("book", b"words", "unsupported"),
        ("book", b"%PDF-1.4 cut", "damaged"),
    ],
)
def test_bad_requests_name_the_cause(client, path, body, code):
    reply = client.post(f"api/{path}", content=body)
    assert reply.is_client_error
    assert reply.json()["error"]["code"] == code


def test_an_abandoned_book_is_deleted_and_its_workers_stop(client, server):
    book = Path(save_book("book.pdf", [GIVENS] * 30)).read_bytes()
    with client.stream("POST", "api/book", content=book) as reply:
        lines = reply.iter_lines()
        assert json.loads(next(lines)) == {"pages": 30}
        assert json.loads(next(lines))["page"]["page"] == 1
        assert list(server.uploads.glob("*-upload-*"))
    wait_for(lambda: not list(server.uploads.glob("*-upload-*")))
    assert psutil.Process(server.pid).children() == []


def test_rules_are_typed_or_chosen(client):
    puzzle, solution = typed("diagonal")
    assert client.post("api/judge", json={"puzzle": puzzle}).json()["solution"] == solution
    plain = client.post("api/judge", json={"puzzle": puzzle["givens"]}).json()
    chosen = client.post("api/judge?rules=diagonal", json={"puzzle": plain}).json()
    assert (plain["suggested"], chosen["solution"]) == (["diagonal"], solution)
    read = client.post("api/read?rules=windoku", content=PHOTO.read_bytes()).json()
    assert read["puzzles"][0]["rules"]["windows"]


JUNK = st.recursive(
    st.sampled_from([None, True, -1, 0.5, 10**400, float("nan"), "", "\ud800", "r1c1", GIVENS]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["\ud800", "size", "r1c1"]), inner)
    ),
    max_leaves=8,
)
OF_QUESTIONS = "marks", "accepted", "sheets", "size", "samurai", "text"
SQUARE = [[0, 0], [90, 0], [90, 90], [0, 90]]
PLACED = sudoku_lens.hint(sudoku_lens.solve_image(picture()).puzzles[0]).to_dict()


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([*PLACED, "puzzle", "page", "source"]), JUNK)
def test_no_request_is_a_server_error(client, field, junk):
    tiny = b"P5 1 1 255\n\0"
    puzzle = PLACED | {field: junk}
    page = {"schema": 1, "source": None, "page": 1, "puzzles": [puzzle], field: junk}
    for reply in (
        client.post("api/judge?mode=hint", content=json.dumps({"puzzle": puzzle})),
        client.post("api/judge", content=json.dumps({"puzzle": GIVENS, field: junk})),
        client.post("api/draw", content=json.dumps(page).encode() + b"\n" + tiny),
        client.post("api/read", params={"corners": json.dumps([[junk, 1]] * 4)}, content=tiny),
    ):
        assert reply.status_code < 500
        assert "A fault in Sudoku Lens" not in reply.content.decode("latin-1")


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from([*PLACED, *OF_QUESTIONS]), JUNK)
def test_none_of_the_pages_requests_is_a_server_error(client, field, junk):
    more = {field: junk}
    slot = {"puzzle": PLACED | more, "changes": more}
    files = [held(client, "a", b"P5 1 1 255\n\0")]
    work = {"files": files, "sheets": [{"slots": [slot]}], "corners": SQUARE} | more
    questions = {
        "view": {"slot": slot, "mode": "hint"} | more,
        "draft": {"rules": PLACED["rules"]} | more,
        "typed": {"text": GIVENS} | more,
        **dict.fromkeys(("review", "look", "whole", "corners", "blank", "save"), work),
    }
    for question, values in questions.items():
        reply = client.post(f"page/{question}", content=json.dumps(values))
        assert reply.status_code < 500
        assert "A fault in Sudoku Lens" not in reply.content.decode("latin-1")


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGINT"])
def test_stopping_in_mid_book_leaves_nothing(name, tmp_path):
    book = Path(save_book("book.pdf", [GIVENS] * 60)).read_bytes()
    os.mkdir("uploads")
    with (
        serving(subprocess.PIPE, TMPDIR=str(tmp_path / "uploads")) as (url, process),
        httpx.stream("POST", f"{url}api/book", content=book, trust_env=False, timeout=60) as reply,
    ):
        lines = reply.iter_lines()
        assert [next(iter(json.loads(next(lines)))) for _ in range(2)] == ["pages", "page"]
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, name))
        assert process.communicate(timeout=60)[1] == ""
    assert (process.returncode, os.listdir("uploads")) == (128 + getattr(signal, name), [])
    assert psutil.wait_procs(workers, 30)[1] == []


def test_a_huge_picture_is_drawn_on_reduced(monkeypatch):
    monkeypatch.setattr(previews, "FULL_SIZE", 10**6)
    monkeypatch.setattr(images, "SHARP_SIDE", 600)
    data = io.BytesIO()
    picture(pitch=120).save(data, "PNG")
    drawn = previews.drawn(data.getvalue(), from_page(sudoku_lens.solve_image(data.getvalue())))
    assert Image.open(io.BytesIO(drawn)).size == (660, 660)
    assert sudoku_lens.solve_image(drawn).puzzles[0].givens == SOLUTION
