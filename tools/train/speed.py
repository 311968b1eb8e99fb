"""Rewrite an exported network to run faster in OpenCV, with the same results.

OpenCV works on eight channels at a time, so a first layer that has few wastes most of its work. A
convolution with a stride of 2 is the same as one of half the size on the picture's four phases.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def unshuffle_first_layer(path: Path) -> None:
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
