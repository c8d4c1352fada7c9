"""Export the torch networks to ONNX, with their large matrices in 8 bits.

ONNX Runtime quantises an operator's input by the range of the whole batch, which would let one text
change the analysis of another. So every such input carries two extra columns that are pinned to the
ends of its possible range, and the scale is the same whatever the batch holds.
"""

import copy
import io
import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from ang_bocere.model.features import Featurizer
from training.networks.layers import Encoder
from training.networks.parser import Parser
from training.networks.segmenter import Segmenter

PINS = 2
SATURATING_BIAS = 100.0


def export_parser(parser: Parser, featurizer: Featurizer) -> dict[str, bytes]:
    parser = copy.deepcopy(parser).eval()
    _pin_encoder(parser.encoder)
    parser.projection = PinnedLinear(parser.projection, bound=len(parser.encoder.layers))
    ids, values = map(torch.from_numpy, featurizer(["a", "b"]))
    dependents, heads = torch.zeros(2, 2, parser.relations.distances.embedding_dim)
    arcs = {"dependents": dependents, "heads": heads, "distances": torch.tensor([1, -1])}
    return {
        "embedder.onnx": _trace(parser.embedder, {"ids": ids, "values": values}),
        "parser.onnx": _quantise(_trace(parser, _sample_sequences(parser.embedder.width))),
        "relations.onnx": _trace(parser.relations, arcs),
    }


def export_segmenter(segmenter: Segmenter) -> dict[str, bytes]:
    segmenter = copy.deepcopy(segmenter).eval()
    _pin_encoder(segmenter.encoder)
    return {"segmenter.onnx": _quantise(_trace(segmenter, _sample_sequences(segmenter.embedder.width)))}


def _sample_sequences(width: int) -> dict[str, Tensor]:
    return {"words": torch.zeros(3, 2, width), "lengths": torch.tensor([3, 2])}


def _pin(inputs: Tensor, bound: float) -> Tensor:
    # ONNX Runtime's tanh can pass 1 by a rounding error, which is enough to move the scale.
    inputs = inputs.clamp(-bound, bound)
    return torch.cat([inputs, torch.zeros_like(inputs[..., :PINS]) + torch.tensor([bound, -bound])], dim=-1)


class PinnedLinear(nn.Module):
    def __init__(self, linear: nn.Module, *, bound: float) -> None:
        super().__init__()
        self.bound = bound
        weights = linear.state_dict()
        self.pinned = nn.Linear(weights["weight"].shape[1] + PINS, len(weights["weight"]))
        self.pinned.load_state_dict(weights | {"weight": nn.functional.pad(weights["weight"], (0, PINS))})

    def forward(self, inputs: Tensor) -> Tensor:
        return self.pinned(_pin(inputs, self.bound))


class PinnedLstm(nn.Module):
    """The state is quantised at every step too, so it gets two extra units with all their gates open.

    After t steps their cells hold t and -t, which no other cell can exceed.
    """

    def __init__(self, lstm: nn.Module, *, bound: float) -> None:
        super().__init__()
        self.bound = bound
        weights = {}
        for name, weight in lstm.state_dict().items():
            # Rows are the input, forget, cell and output gates of each unit.
            gates = weight.unflatten(0, (4, -1))
            padded = nn.functional.pad(gates, (0, PINS) * (gates.ndim - 1))
            if name.startswith("bias_ih"):
                padded[:, -PINS:] = SATURATING_BIAS
                padded[2, -1] = -SATURATING_BIAS
            weights[name] = padded.flatten(0, 1)
        self.pinned = nn.LSTM(weights["weight_ih_l0"].shape[1], weights["weight_hh_l0"].shape[1])
        self.pinned.load_state_dict(weights)

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        return (self.pinned(_pin(inputs, self.bound))[0][..., :-PINS],)


def _pin_encoder(encoder: Encoder) -> None:
    for level, layer in enumerate(encoder.layers):
        for name, lstm in list(layer.named_children()):
            setattr(layer, name, PinnedLstm(lstm, bound=max(1, level)))


def _trace(network: nn.Module, inputs: dict[str, Tensor]) -> bytes:
    """Every axis of `words` but the last can vary, and the first axis of any other input."""
    stream = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        # The tracing exporter is the one that keeps an LSTM's length dynamic. It warns of its age.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            tuple(inputs.values()),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={name: {0: "words", 1: "rows"} if name == "words" else {0: "rows"} for name in inputs},
            opset_version=17,
            dynamo=False,
        )
    return stream.getvalue()


def _quantise(graph: bytes) -> bytes:
    model = onnx.load_from_string(graph)
    pinned = [node.name for node in model.graph.node if "pinned" in node.name and node.op_type in ("LSTM", "MatMul")]
    # It advises on the root logger to preprocess the graph, which is already folded.
    logging.disable(logging.WARNING)
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder, "graph.onnx")
            # Seven-bit weights cannot overflow on processors without VNNI.
            quantize_dynamic(model, path, nodes_to_quantize=pinned, per_channel=True, reduce_range=True)
            return path.read_bytes()
    finally:
        logging.disable(logging.NOTSET)
