"""Steps of a build that can fail: running another program, and changing a file's text."""

import shutil
import subprocess
from pathlib import Path


class BuildFailed(Exception):
    """The message names the cause."""


def replaced(text: str, old: str, new: str) -> str:
    if old not in text:
        raise BuildFailed(f"A file no longer has {old!r}, which tools/site replaces.")
    return text.replace(old, new)


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise BuildFailed(f"{program} is not installed, and the site cannot be built without it.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildFailed(f"{Path(program).name} failed:\n{done.stdout}{done.stderr}")
