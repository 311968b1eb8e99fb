"""Against a real Dask cluster on loopback."""

import socket
import subprocess
from pathlib import Path

import psutil
import pytest

from sudoku_lens.batch import executors
from tests.support import COMMAND, GIVENS, SAMPLE_GIVENS, records, run, save_book

distributed = pytest.importorskip("distributed")


def test_a_cluster_gives_the_local_result_though_a_worker_is_killed():
    save_book("book.pdf", [GIVENS, SAMPLE_GIVENS] * 10)
    expected = records(run("solve", "book.pdf", "--json").stdout)
    pdf = Path("book.solved.pdf").read_bytes()
    Path("book.solved.pdf").unlink()
    loopback = {"dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=loopback,
    ) as cluster:
        command = [
            *COMMAND,
            "solve",
            "book.pdf",
            "--json",
            "--scheduler",
            cluster.scheduler_address,
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            first = process.stdout.readline()
            victim = psutil.Process(cluster.workers[0].pid)
            assert victim.children(), "the pages are read on the cluster"
            victim.kill()
            pages = records(first + process.stdout.read())
    assert (process.returncode, pages) == (0, expected)
    assert Path("book.solved.pdf").read_bytes() == pdf


def test_no_scheduler_is_a_clear_error(cli, monkeypatch):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 1)
    save_book("book.pdf", [GIVENS, GIVENS])
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        result = cli("solve", "book.pdf", "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert result.status == 2
    assert "No Dask scheduler answers" in result.err
