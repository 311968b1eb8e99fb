"""As much of `cv2.dnn` as `vision.networks` uses, on ONNX Runtime."""

from typing import Any

import js_networks
import numpy as np
from numpy.typing import NDArray
from pyodide.ffi import to_js


class Net:
    def __init__(self, model: NDArray[Any]) -> None:
        self._run = js_networks.network(to_js(model))

    def setInput(self, batch: NDArray[Any]) -> None:
        self._batch = batch.astype(np.float32, copy=False)

    def forward(self, names: list[str]) -> list[NDArray[Any]]:
        data = to_js(self._batch.reshape(-1).view(np.uint8))
        return [
            np.frombuffer(output.values.to_bytes(), np.float32).reshape([*output.shape])
            for output in self._run(data, to_js(self._batch.shape), to_js(names))
        ]


readNetFromONNX = Net
