"""The files that the server holds for the page are few, and do not stay."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from sudoku_lens.web import held
from sudoku_lens.web.uploads import Uploads


@pytest.fixture
def files(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return held.HeldFiles(Uploads())


async def send(files, id):
    async def chunks():
        yield id.encode() * 4

    await files.receive(id, chunks())


def on_disk(folder):
    return sorted(path.read_text()[0] for path in folder.glob("*/body"))


def run(visits):
    with ThreadPoolExecutor() as pool:  # Playwright may have an event loop in this thread
        pool.submit(asyncio.run, visits).result()


def test_the_idlest_makes_room_but_never_one_in_use(files, monkeypatch, tmp_path):
    monkeypatch.setattr(held, "MOST_BYTES", 12)

    async def visits():
        for id in "abc":
            await send(files, id)
        with files.using(["a"]):
            await send(files, "d")
        assert on_disk(tmp_path) == ["a", "c", "d"]
        with pytest.raises(held.Missing) as missing, files.using(["a", "b"]):
            pass
        assert missing.value.facts == {"ids": ["b"]}

    run(visits())


def test_one_that_is_idle_is_deleted(files, monkeypatch, tmp_path):
    monkeypatch.setattr(held, "IDLE_SECONDS", 0.01)

    async def visits():
        await send(files, "a")
        with files.using(["a"]):
            await asyncio.sleep(0.05)
            assert on_disk(tmp_path) == ["a"]
        await asyncio.sleep(0.05)
        assert list(tmp_path.iterdir()) == []

    run(visits())
