"""The other programs that a build runs."""

import shutil
import subprocess
from pathlib import Path


class BuildFailed(Exception):
    """The message names the cause."""


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> None:
    if not (found := shutil.which(program)):
        raise BuildFailed(f"{program} is not installed, and the site cannot be built without it.")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise BuildFailed(f"{Path(program).name} failed:\n{done.stdout}{done.stderr}")
