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
from torch import Tensor, nn

from ang_bocere.model.features import Featurizer
from ang_bocere.model.graphs import onnxruntime  # noqa: F401  (loads it with its telemetry off)
from training.layers import Encoder
from training.networks import Parser, Segmenter

PINS = 2
SATURATING_BIAS = 100.0
_SEQUENCE = {0: "words", 1: "batch"}
_ROWS = {0: "rows"}


def export_graphs(parser: Parser, segmenter: Segmenter, featurizer: Featurizer, *, int8: bool = True) -> dict[str, bytes]:
    parser, segmenter = copy.deepcopy(parser).eval(), copy.deepcopy(segmenter).eval()
    if int8:
        _pin_encoder(parser.encoder)
        _pin_encoder(segmenter.encoder)
        parser.projection = PinnedLinear(parser.projection, bound=len(parser.encoder.layers))
    ids, values = map(torch.from_numpy, featurizer(["a", "b"]))
    words, lengths = torch.zeros(3, 2, parser.embedder.width), torch.tensor([3, 2])
    ends = torch.zeros(2, parser.relations.distances.embedding_dim)
    sequence = {"words": (words, _SEQUENCE), "lengths": (lengths, {0: "batch"})}
    arc = {"dependents": (ends, _ROWS), "heads": (ends.clone(), _ROWS), "distances": (lengths, _ROWS)}
    graphs = {
        "embedder.onnx": _trace(parser.embedder, {"ids": (ids, _ROWS), "values": (values, _ROWS)}),
        "segmenter.onnx": _trace(segmenter, sequence),
        "parser.onnx": _trace(parser, sequence),
        "relations.onnx": _trace(parser.relations, arc),
    }
    if int8:
        graphs |= {name: _quantise(graphs[name]) for name in ("segmenter.onnx", "parser.onnx")}
    return graphs


def _pin(inputs: Tensor, bound: float) -> Tensor:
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


def _trace(network: nn.Module, inputs: dict[str, tuple[Tensor, dict[int, str]]]) -> bytes:
    stream = io.BytesIO()
    with warnings.catch_warnings(), torch.no_grad():
        # The tracing exporter is the one that keeps an LSTM's length dynamic. It warns of its age.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network,
            tuple(example for example, _ in inputs.values()),
            stream,  # type: ignore[arg-type]
            input_names=list(inputs),
            dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
            opset_version=17,
            dynamo=False,
        )
    return stream.getvalue()


def _quantise(graph: bytes) -> bytes:
    from onnxruntime.quantization import quantize_dynamic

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
