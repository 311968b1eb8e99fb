"""Medians, percentiles and shares of small arrays.

NumPy's own take ten times as long as the sorting, and import its masked arrays when first called.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def percentile(values: ArrayLike, percent: float, axis: int | None = None) -> Any:
    values = np.asarray(values)
    # A stable sort of bytes only counts them, which is quicker.
    ranked = np.sort(values, axis=axis, kind="stable" if values.itemsize == 1 else None)
    low, part = divmod((ranked.shape[axis or 0] - 1) * percent / 100, 1)
    below, above = (ranked.take(k, axis=axis) for k in (int(low), int(low) + (part > 0)))
    return below * (1 - part) + above * part


def share(truths: NDArray[np.bool_], axis: int | None = None) -> Any:
    if axis is None:
        return np.count_nonzero(truths) / truths.size
    return np.add.reduce(truths, axis) / truths.shape[axis]


def median(values: ArrayLike, axis: int | None = None) -> Any:
    return percentile(values, 50, axis)


def sigmoid(logits: Any) -> Any:
    return (1 + np.tanh(logits / 2)) / 2
