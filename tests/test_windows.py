"""What Windows does differently, simulated."""

import errno
import io
import mimetypes
import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from starlette.testclient import TestClient

from sudoku_lens.batch import executors, worker
from sudoku_lens.cli import streams
from sudoku_lens.web.app import create_app
from tests.support import GIVENS, SOLUTION, picture, posix_only, save_book


def test_no_open_file_is_deleted_or_replaced(cli, monkeypatch):
    def unless_open(action):
        def guarded(*paths, **options):
            held = {file.path for file in psutil.Process().open_files()}
            if held & {os.path.realpath(path) for path in paths}:
                raise PermissionError(errno.EACCES, "The file is in use")
            return action(*paths, **options)

        return guarded

    for name in ("unlink", "replace"):
        monkeypatch.setattr(os, name, unless_open(getattr(os, name)))
    assert cli("solve", save_book("book.pdf", [GIVENS] * 2)).status == 0
    assert sorted(os.listdir()) == ["book.pdf", "book.solved.pdf"]


def test_a_worker_loads_no_library_while_it_waits_on_standard_input():
    code = (
        "'numpy' in __import__('sys').modules, "
        "(os := __import__('os')).path.samestat(os.fstat(0), os.stat(os.devnull))"
    )
    child = worker.Worker()
    try:
        assert child.call(60, eval, code, {}) == (True, True)
    finally:
        child.close()


def test_workers_get_a_process_group_of_their_own(monkeypatch):
    options = {}
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 512, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **given: options.update(given))
    worker.Worker()._running()
    assert (options["creationflags"], "start_new_session" in options) == (512, False)


@pytest.mark.parametrize(
    ("name", "kind"), [("app.js", "text/javascript"), ("style.css", "text/css")]
)
def test_the_registry_does_not_choose_the_pages_types(name, kind):
    mimetypes.add_type("text/plain", Path(name).suffix)
    reply = TestClient(create_app(), "http://127.0.0.1:8642").get(name)
    assert reply.headers["content-type"].startswith(kind)


def test_a_closed_pipe_is_an_invalid_argument(cli, monkeypatch):
    def closed(*_, file, **__):
        if file is sys.stdout:
            raise OSError(errno.EINVAL, "Invalid argument")

    picture().save("x.png")
    monkeypatch.setattr("sudoku_lens.cli.streams.print", closed, raising=False)
    monkeypatch.setattr("sudoku_lens.cli.streams.silence", lambda stream: None)
    assert cli("solve", "x.png").status == 0


def test_patterns_are_expanded(cli):
    for name in ("p10[a].png", "p2[a].png", "other.png"):
        picture().save(name)
    pages = cli("solve", "p*[a].png", "--json", "--no-image").pages
    assert [page["source"] for page in pages] == ["p2[a].png", "p10[a].png"]
    assert cli("solve", "*.jpg", "--json").pages[0]["error"]["code"] == "not_found"


def refuse_new_files(monkeypatch):
    """As a folder does whose access list forbids them, though `os.access` allows it."""
    attempts, opening = [], io.open

    def guarded(path, mode="r", *more, **options):
        if set(mode) & set("wx"):
            attempts.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return opening(path, mode, *more, **options)

    monkeypatch.setattr(io, "open", guarded)
    monkeypatch.setattr("builtins.open", guarded)
    return attempts


def test_a_folder_that_refuses_writes_is_tried_once(cli, monkeypatch):
    picture().save("x.png")
    attempts = refuse_new_files(monkeypatch)
    [page] = cli("solve", "x.png", "--json").pages
    assert (page["error"]["code"], page["page"], len(attempts)) == ("write_failed", None, 1)


def test_an_audit_needs_no_folder_that_takes_writes(cli, monkeypatch):
    save_book("book.pdf", [GIVENS, SOLUTION])
    monkeypatch.setattr(executors, "local", lambda *_: nullcontext(executors.INLINE))
    refuse_new_files(monkeypatch)
    assert cli("audit", "book.pdf").status == 0


@posix_only
def test_a_junction_is_not_followed(cli, monkeypatch):
    os.mkdir("scans")
    picture().save("scans/a.png")
    os.symlink(".", "scans/junction")
    monkeypatch.setattr(os.path, "islink", lambda path: False)
    assert len(cli("solve", "scans", "--json", "--no-image").pages) == 1


def test_an_old_console_is_told_to_show_colours(monkeypatch):
    fixed = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: fixed.append(True))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(streams, "is_terminal", lambda stream: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert (streams.wants_colour(), fixed) == (True, [True])
