"""The files that `python -m tools.site` writes."""

import ast
import re

import pytest

from tools.site import build
from tools.site.steps import BuildFailed

SETTINGS = {"setNumThreads", "utils"}  # Only a computer's processes are tuned.


def test_the_download_is_within_its_limit_and_carries_its_notices(site):
    assert build.download_size(site) <= 20e6
    notices = (site / "notices.txt").read_text("utf-8")
    for part in "Pyodide", "OpenCV", "ONNX Runtime", "numpy", "idb", "MNIST":
        assert part in notices


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (mine := tmp_path / "mine.txt").write_text("kept")
    with pytest.raises(BuildFailed, match="holds other files"):
        build.build(tmp_path)
    assert mine.read_text() == "kept"


def test_the_browser_has_every_function_of_opencv_that_the_stages_call():
    stand_in = ast.parse((build.PACKAGE / "browser/opencv.py").read_text("utf-8"))
    defined = {"dnn", *(getattr(node, "name", None) for node in stand_in.body)}
    defined |= {node.targets[0].id for node in stand_in.body if isinstance(node, ast.Assign)}
    layers = "vision", "desk", "render", "browser"
    sources = (path for layer in layers for path in (build.PACKAGE / layer).rglob("*.py"))
    called = {name for path in sources for name in re.findall(r"cv2\.(\w+)\(", path.read_text())}
    assert len(called) > 30
    assert called - defined - SETTINGS == set()
