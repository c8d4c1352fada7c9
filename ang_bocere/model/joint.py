"""The joint model: from plain forms to sentences, tags and trees."""

import json
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ang_bocere.errors import InputError
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.decoder import Decoder
from ang_bocere.model.embedding import TypeEncoder
from ang_bocere.model.features import Featurizer
from ang_bocere.model.graphs import Graph
from ang_bocere.model.labels import Labels
from ang_bocere.model.neighbours import CandidateTags
from ang_bocere.model.parse import FREE, Parse, TagEvidence
from ang_bocere.model.segmenter import Splitter
from ang_bocere.ud.layers import DEPREL, HEAD, UPOS

# Scoring arcs is quadratic, so even a sentence that the caller gives has a cap.
MAX_GIVEN_SENTENCE_WORDS = 1000
QUOTE = '"'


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
        self._calibrations = {UPOS: Calibration(*calibration["tag"]), HEAD: Calibration(*calibration["head"])}
        self._embed = TypeEncoder(featurizer, Graph(files["embedder.onnx"]))
        self._candidates = CandidateTags(self.labels, featurizer.vectors) if self.labels.upos_of else None
        self._segment = Splitter(Graph(files["segmenter.onnx"]))
        self._parse = Decoder(self.labels, Graph(files["parser.onnx"]), Graph(files["relations.onnx"]))

    def __call__(
        self,
        plain_forms: list[str],
        given_starts: NDArray[np.int64],
        is_joined: NDArray[np.bool_],
        parse: Parse,
        evidence: list[TagEvidence],
    ) -> NDArray[np.int64]:
        """Complete `parse` for a run of words, and return the positions where its sentences start."""
        if not plain_forms:
            return np.zeros(0, np.int64)
        words = self._embed(plain_forms)
        starts = self._segment(words, given_starts, is_joined)
        lengths = np.diff(starts, append=len(plain_forms))
        longest = starts[lengths.argmax()]
        check_length(int(lengths.max()), repr(" ".join(plain_forms[longest : longest + 5]) + " …"))
        quotes = self._outer_quotes(plain_forms, starts, lengths, parse)
        # Each such mark is parsed as a sentence of its own, which tags it, and is then hung from its root.
        cuts = [cut for quote in quotes for cut in (quote, quote + 1) if cut < len(plain_forms)]
        if self._candidates:
            evidence = [*evidence, self._candidates(plain_forms)]
        self._parse(words, np.union1d(starts, cuts).astype(np.int64) if cuts else starts, parse, evidence)
        for quote, inside in quotes.items():
            parse[HEAD][quote] = next(position for position in inside if parse[HEAD][position] == position)
            parse[DEPREL][quote] = self.labels.deprel.index("punct")
        for layer, calibrate in self._calibrations.items():
            parse.confidences[layer] = calibrate(parse.confidences[layer])
        return starts

    def _outer_quotes(
        self, forms: list[str], starts: NDArray[np.int64], lengths: NDArray[np.int64], parse: Parse
    ) -> dict[int, range]:
        """The quotation marks at the ends of sentences, each with the words between them.

        They say nothing of the syntax inside, so a sentence gets the same analysis with and without them.
        """
        quotes: dict[int, range] = {}
        if "punct" not in self.labels.deprel:
            return quotes
        for start, end in zip(starts.tolist(), (starts + lengths).tolist(), strict=True):
            if QUOTE not in (forms[start], forms[end - 1]) or (parse[HEAD][start:end] != FREE).any():
                continue
            if words := [position for position in range(start, end) if forms[position] != QUOTE]:
                inside = range(words[0], words[-1] + 1)
                quotes |= dict.fromkeys([*range(start, inside.start), *range(inside.stop, end)], inside)
        return quotes
