"""An `evaluate` metric for Universal Dependencies parsing. It wraps bocere's scorer."""

from typing import Any

import datasets
import evaluate

from ang_bocere.scoring.external import as_conllu, score_parses

DESCRIPTION = """Scores tokens, sentences, UPOS, XPOS, FEATS, lemmas, UAS and LAS, as percentages."""
INPUTS = """
Args:
    predictions: CoNLL-U strings, or rows with the dataset's columns.
    references: The gold analyses of the same texts, in either form. Tokens and sentences may differ.
    protocol: "spacy" leaves punctuation out of UAS and LAS and counts subtypes. "conll18" does the reverse.
"""


class UdParsing(evaluate.Metric):
    def _info(self) -> evaluate.MetricInfo:
        text = datasets.Value("string")
        features = datasets.Features({"predictions": text, "references": text})
        return evaluate.MetricInfo(description=DESCRIPTION, citation="", inputs_description=INPUTS, features=features)

    def add_batch(self, *, predictions: Any = None, references: Any = None, **kwargs: Any) -> None:
        """Join each side into one text, as a parser that finds its own sentences has another number of them."""
        super().add_batch(predictions=[as_conllu(predictions)], references=[as_conllu(references)], **kwargs)

    def add(self, *, prediction: Any = None, reference: Any = None, **kwargs: Any) -> None:
        """Add one text."""
        self.add_batch(predictions=[prediction], references=[reference], **kwargs)

    def _compute(self, predictions: list[str], references: list[str], protocol: str = "spacy") -> dict[str, float]:
        return score_parses("".join(references), "".join(predictions), protocol)
