"""As much of `cv2` as the stages use, on OpenCV.js. Names and arguments are those of `cv2`."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any

import js_opencv as js
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js

from sudoku_lens.browser import dnn as dnn

Array = NDArray[Any]
Size = Sequence[int]

DEPTHS = "uint8", "int8", "uint16", "int16", "int32", "float32", "float64"  # in OpenCV's order
DEPTH_COUNT = js.CV_8UC2 - js.CV_8UC1  # a type is its depth, and so much more for each channel
CENTRE = {"x": -1, "y": -1}
OUT = object()  # stands for an argument that OpenCV fills


def __getattr__(name: str) -> int:
    if not name.isupper():
        raise AttributeError(f"cv2.{name} is not in the browser's stand-in for cv2")
    return getattr(js, name)


def _mat(array: Array) -> Any:
    rows, columns, channels = (*array.shape, 1, 1)[:3]
    mat = js.Mat.new(rows, columns, DEPTHS.index(array.dtype.name) + DEPTH_COUNT * (channels - 1))
    mat.data.assign(_bytes_of(np.ascontiguousarray(array)))
    return mat


def _array(mat: Any) -> Any:
    """A copy, or None if OpenCV left it empty."""
    if mat.empty():
        return None
    channels = mat.channels()
    shape = (mat.rows, mat.cols, channels) if channels > 1 else (mat.rows, mat.cols)
    array = np.empty(shape, DEPTHS[mat.depth()])
    mat.data.assign_to(_bytes_of(array))
    return array


def _bytes_of(array: Array) -> Array:
    return array.reshape(-1).view(np.uint8)


def _owned(stack: ExitStack, made: Any) -> Any:
    """OpenCV.js frees nothing by itself."""
    stack.callback(made.delete)
    return made


def _call(name: str, *arguments: Any, gives_mat: bool = False) -> list[Any]:
    """What the function returns, and then each argument that is OUT."""
    with ExitStack() as stack:

        def passed(argument: Any) -> Any:
            if argument is OUT:
                return _owned(stack, js.Mat.new())
            if isinstance(argument, np.ndarray):
                return _owned(stack, _mat(argument))
            return to_js(argument.item() if isinstance(argument, np.generic) else argument)

        given = [*map(passed, arguments)]
        result = getattr(js, name)(*given)
        filled = [_array(mat) for mat, asked in zip(given, arguments, strict=True) if asked is OUT]
        return [_array(_owned(stack, result)) if gives_mat else result, *filled]


def _filled(name: str, *arguments: Any) -> Any:
    return _call(name, *arguments)[1]


def _returned(name: str, *arguments: Any) -> Any:
    return _call(name, *arguments, gives_mat=True)[0]


def _filter(name: str) -> Callable[..., Array]:
    """A function of one picture, whose further arguments are the same in both languages."""
    return lambda picture, *more: _filled(name, picture, OUT, *more)


def _size(size: Size | None) -> dict[str, int]:
    width, height = size or (0, 0)
    return {"width": int(width), "height": int(height)}


def _point(point: Sequence[float]) -> dict[str, float]:
    return {"x": float(point[0]), "y": float(point[1])}


def _points(points: Array) -> Array:
    return points.reshape(-1, 1, 2)


copyMakeBorder = _filter("copyMakeBorder")
cvtColor = _filter("cvtColor")
dilate = _filter("dilate")
filter2D = _filter("filter2D")
Laplacian = _filter("Laplacian")
medianBlur = _filter("medianBlur")
morphologyEx = _filter("morphologyEx")
perspectiveTransform = _filter("perspectiveTransform")
pyrDown = _filter("pyrDown")
transform = _filter("transform")
transpose = _filter("transpose")


def absdiff(one: Array, other: Array) -> Array:
    return _filled("absdiff", one, other, OUT)


def compare(one: Array, other: Array, relation: int) -> Array:
    return _filled("compare", one, other, OUT, relation)


def LUT(picture: Array, table: Array) -> Array:
    return table[picture]


def blur(picture: Array, size: Size) -> Array:
    return _filled("blur", picture, OUT, _size(size))


def GaussianBlur(picture: Array, size: Size, sigma: float) -> Array:
    return _filled("GaussianBlur", picture, OUT, _size(size), sigma)


def erode(picture: Array, kernel: Array, borderValue: int | None = None) -> Array:
    border = () if borderValue is None else (CENTRE, 1, js.BORDER_CONSTANT, [borderValue] * 4)
    return _filled("erode", picture, OUT, kernel, *border)


def getStructuringElement(shape: int, size: Size) -> Array:
    return _returned("getStructuringElement", shape, _size(size))


def resize(
    picture: Array,
    size: Size | None,
    fx: float = 0,
    fy: float = 0,
    interpolation: int = js.INTER_LINEAR,
) -> Array:
    return _filled("resize", picture, OUT, _size(size), fx, fy, interpolation)


def remap(picture: Array, x: Array, y: Array, interpolation: int, borderMode: int) -> Array:
    return _filled("remap", picture, OUT, x, y, interpolation, borderMode)


def warpAffine(picture: Array, matrix: Array, size: Size, flags: int, borderMode: int) -> Array:
    return _filled("warpAffine", picture, OUT, matrix, _size(size), flags, borderMode)


def getRectSubPix(picture: Array, size: Size, middle: Sequence[float]) -> Array:
    return _filled("getRectSubPix", picture, _size(size), _point(middle), OUT)


def matchTemplate(picture: Array, pattern: Array, method: int) -> Array:
    return _filled("matchTemplate", picture, pattern, OUT, method)


def minMaxLoc(values: Array) -> tuple[float, float, tuple[int, int], tuple[int, int]]:
    least, most = (
        divmod(int(k), values.shape[1])[::-1] for k in (values.argmin(), values.argmax())
    )
    return float(values.min()), float(values.max()), least, most


def connectedComponents(mask: Array, connectivity: int = 8) -> list[Any]:
    return _call("connectedComponents", mask, OUT, connectivity)


def connectedComponentsWithStats(mask: Array) -> list[Any]:
    return _call("connectedComponentsWithStats", mask, OUT, OUT, OUT)


def findContours(mask: Array, mode: int, method: int) -> tuple[list[Array], None]:
    with ExitStack() as stack:
        found = _owned(stack, js.MatVector.new())
        _call("findContours", mask, found, OUT, mode, method)
        return [_points(_array(_owned(stack, found.get(k)))) for k in range(found.size())], None


def fillPoly(picture: Array, outlines: list[Array], value: int) -> None:
    with ExitStack() as stack:
        mat, polygons = _owned(stack, _mat(picture)), _owned(stack, js.MatVector.new())
        for outline in outlines:
            polygons.push_back(_owned(stack, _mat(_points(outline))))
        _call("fillPoly", mat, polygons, [value] * 4)
        picture[:] = _array(mat)


def boundingRect(points: Array) -> tuple[int, ...]:
    least, most = points.reshape(-1, 2).min(axis=0), points.reshape(-1, 2).max(axis=0)
    return *least.tolist(), *(most - least + 1).tolist()


def contourArea(outline: Array) -> float:
    return _call("contourArea", _points(outline))[0]


def convexHull(points: Array) -> Array:
    return _points(_filled("convexHull", _points(points), OUT))


def isContourConvex(outline: Array) -> bool:
    return _call("isContourConvex", _points(outline))[0]


def pointPolygonTest(outline: Array, point: Sequence[float], measured: bool) -> float:
    return _call("pointPolygonTest", _points(outline), _point(point), measured)[0]


def getPerspectiveTransform(starts: Array, ends: Array) -> Array:
    return _returned("getPerspectiveTransform", _points(starts), _points(ends))


def findHomography(starts: Array, ends: Array, *method: float) -> tuple[Array | None, None]:
    return _returned("findHomography", _points(starts), _points(ends), *method), None


def estimateAffine2D(
    starts: Array, ends: Array, ransacReprojThreshold: float, maxIters: int
) -> tuple[Array | None, None]:
    method = js.RANSAC, ransacReprojThreshold, maxIters
    return _returned("estimateAffine2D", _points(starts), _points(ends), OUT, *method), None


def calcOpticalFlowPyrLK(
    before: Array, now: Array, starts: Array, room: Array, winSize: Size, maxLevel: int
) -> tuple[Array, Array, Array]:
    pictures, search = (before, now), (_size(winSize), maxLevel)
    _, ends, found, errors = _call(
        "calcOpticalFlowPyrLK", *pictures, _points(starts), OUT, OUT, OUT, *search
    )
    return ends.reshape(starts.shape), found, errors


def solve(matrix: Array, columns: Array, flags: int = js.DECOMP_LU) -> list[Any]:
    return _call("solve", matrix, columns, OUT, flags)
