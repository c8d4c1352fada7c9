"""Run the exported networks in ONNX Runtime."""

from typing import Any

import onnxruntime
from numpy.typing import NDArray


class Graph:
    """One network on one thread, which keeps it safe to fork and leaves the cores to the caller."""

    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        # Planning memory for a shape costs more than it saves, as shapes seldom repeat.
        options.enable_mem_pattern = False
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = [argument.name for argument in self._session.get_inputs()]
        self._outputs = [result.name for result in self._session.get_outputs()]

    def __call__(self, *inputs: NDArray[Any]) -> list[NDArray[Any]]:
        return self._session.run(self._outputs, dict(zip(self._inputs, inputs, strict=True)))
