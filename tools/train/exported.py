"""Take an exported network's weights back, so that training can go on from them."""

from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

SPREAD = 0.1  # of a filter's weights. A norm follows, so this only sets how fast they learn.


def restore(network: nn.Module, path: Path) -> None:
    """An export keeps most weights by name. The rest it keeps in the order of their layers."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in graph.initializer}
    named = {name.removeprefix("network."): weights for name, weights in stored.items()}
    missing = network.load_state_dict(named, strict=False).missing_keys
    convolutions = (node.input[1:] for node in graph.node if node.op_type == "Conv")
    products = (node.input[1] for node in graph.node if node.op_type == "MatMul")
    layers = list(network.named_modules())
    for (name, layer), (_, following) in zip(layers, [*layers[1:], ("", None)], strict=True):
        if isinstance(layer, nn.Conv2d):
            kernel, bias = (stored[key] for key in next(convolutions))
            if isinstance(following, nn.BatchNorm2d):
                _unfold(layer, following, kernel, bias)
        elif isinstance(layer, nn.Linear) and f"{name}.weight" in missing:
            layer.weight.data.copy_(stored[next(products)].T)


def _unfold(layer: nn.Conv2d, norm: nn.BatchNorm2d, kernel: Tensor, bias: Tensor) -> None:
    """The export merged the two. The norm is set from the first batch, to give what they gave."""
    if kernel.shape != layer.weight.shape:
        kernel = _shuffled(kernel)
    scale = kernel.square().mean((1, 2, 3)).sqrt().clamp(1e-6) / SPREAD
    layer.weight.data.copy_(kernel / scale[:, None, None, None])

    def fit(_: nn.Module, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0].detach().float(), (0, 2, 3), correction=0)
        norm.weight.data.copy_(scale * (variance + norm.eps).sqrt())
        norm.bias.data.copy_(bias + scale * mean)
        norm.running_mean.copy_(mean)
        norm.running_var.copy_(variance)
        hook.remove()

    hook = norm.register_forward_pre_hook(fit)


def _shuffled(phases: Tensor) -> Tensor:
    """The kernel as it was before `speed.unshuffle_first_layer`."""
    count, half = len(phases), phases.shape[-1]
    kernel = phases.reshape(count, 2, 2, -1, half, half).permute(0, 3, 4, 1, 5, 2)
    return kernel.reshape(count, -1, 2 * half, 2 * half)
