import logging
import os
import signal
from types import SimpleNamespace

import httpx
import pytest
from hypothesis import settings

from sudoku_lens.batch.worker import ONE_THREAD
from sudoku_lens.cli import main
from tests.support import records
from tools.serving import serving

# The processes of xdist inherit this. They fill the cores, so more threads would only spin.
os.environ.update(ONE_THREAD)

settings.register_profile("seeded", derandomize=True, max_examples=25, deadline=None, database=None)
settings.load_profile("seeded")

# In the background these are ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix":
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def with_an_empty_ledger(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        logging.disable(logging.NOTSET)  # A run on a cluster silences the whole process.
        out, err = capsys.readouterr()
        assert "A fault in Sudoku Lens" not in out + err
        pages = records(out) if "--json" in arguments else []
        return SimpleNamespace(status=status, out=out, err=err, pages=pages)

    return run


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    uploads = tmp_path_factory.mktemp("uploads")
    with serving(TMPDIR=str(uploads)) as (url, process):
        yield SimpleNamespace(url=url, pid=process.pid, uploads=uploads)


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and os.environ.get("SUDOKU_LENS_NO_SKIPS"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
