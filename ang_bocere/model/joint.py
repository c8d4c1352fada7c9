"""The joint model: from plain forms to sentences, tags and trees."""

import json
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ang_bocere.errors import InputError
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.embedding import Embedder
from ang_bocere.model.features import Featurizer
from ang_bocere.model.graphs import Graph
from ang_bocere.model.labels import Labels
from ang_bocere.model.parser import Parse, Parser
from ang_bocere.model.segmenter import Segmenter

# Scoring arcs is quadratic, so even a sentence that the caller gives has a cap.
MAX_GIVEN_SENTENCE_WORDS = 1000


def check_length(words: int, place: str) -> None:
    if words > MAX_GIVEN_SENTENCE_WORDS:
        raise InputError(
            f"{place}: a sentence of {words} words is over the limit of {MAX_GIVEN_SENTENCE_WORDS}; divide it"
        )


class JointModel:
    FILES = (
        *Featurizer.FILES,
        *("labels.json", "calibration.json"),
        *("embedder.onnx", "segmenter.onnx", "parser.onnx", "relations.onnx"),
    )

    def __init__(self, files: Mapping[str, bytes]) -> None:
        featurizer = Featurizer.from_files(files)
        self.spelling = featurizer.spelling
        self.labels = Labels(**json.loads(files["labels.json"]))
        calibration = json.loads(files["calibration.json"])
        self._calibrate_tag, self._calibrate_head = (Calibration(*calibration[key]) for key in ("tag", "head"))
        self._embed = Embedder(featurizer, Graph(files["embedder.onnx"]))
        self._segment = Segmenter(Graph(files["segmenter.onnx"]))
        self._parse = Parser(self.labels, Graph(files["parser.onnx"]), Graph(files["relations.onnx"]))

    def __call__(
        self, plain_forms: list[str], given_starts: NDArray[np.int64], is_joined: NDArray[np.bool_], parse: Parse
    ) -> NDArray[np.int64]:
        """Complete `parse` for a run of words, and return the positions where its sentences start."""
        if not plain_forms:
            return np.zeros(0, np.int64)
        words = self._embed(plain_forms)
        starts = self._segment(words, given_starts, is_joined)
        lengths = np.diff(starts, append=len(plain_forms))
        longest = starts[lengths.argmax()]
        check_length(lengths.max(), repr(" ".join(plain_forms[longest : longest + 5]) + " …"))
        self._parse(words, starts, parse)
        parse.tag_probability = self._calibrate_tag(parse.tag_probability)
        parse.head_probability = self._calibrate_head(parse.head_probability)
        return starts
