"""Rewrite an exported network to run faster in OpenCV, and to be a smaller download."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

DROPPED = 2**16  # the low half of a 32-bit float


def unshuffle_first_layer(path: Path) -> None:
    """OpenCV works on eight channels at a time, so a first layer with few wastes most of its work.

    A convolution with a stride of 2 is the same as one of half the size on the four phases.
    """
    model = onnx.load(path)
    first = next(node for node in model.graph.node if node.op_type == "Conv")
    stored = next(each for each in model.graph.initializer if each.name == first.input[1])
    settings = {each.name: helper.get_attribute_value(each) for each in first.attribute}
    kernel, pad = numpy_helper.to_array(stored), settings["pads"][0]
    assert settings["strides"] == [2, 2] and pad % 2 == 0
    half = -(-kernel.shape[-1] // 2)
    kernel = np.pad(kernel, [(0, 0)] * 2 + [(0, 2 * half - kernel.shape[-1])] * 2)
    phases = kernel.reshape(len(kernel), -1, half, 2, half, 2).transpose(0, 3, 5, 1, 2, 4)
    stored.CopyFrom(
        numpy_helper.from_array(phases.reshape(len(kernel), -1, half, half), stored.name)
    )
    split = helper.make_node("SpaceToDepth", first.input[:1], ["phases"], blocksize=2)
    inputs = ["phases", *first.input[1:]]
    sizes = {"kernel_shape": [half, half], "pads": [pad // 2] * 4}
    first.CopyFrom(helper.make_node("Conv", inputs, list(first.output), **sizes))
    model.graph.node.insert(list(model.graph.node).index(first), split)
    onnx.save(model, path)


def round_weights(path: Path) -> None:
    """To the upper half of each float. They then compress to under half the size."""
    model = onnx.load(path)
    for stored in model.graph.initializer:
        weights = numpy_helper.to_array(stored)
        if weights.dtype == np.float32 and weights.ndim > 1:
            rounded = (weights.view(np.uint32) + DROPPED // 2) & ~np.uint32(DROPPED - 1)
            stored.CopyFrom(numpy_helper.from_array(rounded.view(np.float32), stored.name))
    onnx.save(model, path)
