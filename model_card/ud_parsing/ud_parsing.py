"""An `evaluate` metric for Universal Dependencies parsing. It wraps bocere's scorer."""

from typing import Any

import datasets
import evaluate

# The release command puts the wheel's URL here.
INSTALL = "pip install PATH/TO/CHECKOUT"

# At the top level, `evaluate` would find this import and advise a package on PyPI that is not ours.
try:
    from ang_bocere.scoring.external import as_conllu, score_parses
except ModuleNotFoundError as error:
    raise ImportError(f"This metric needs bocere's scorer. Get it with: {INSTALL}") from error

DESCRIPTION = f"Scores tokens, sentences, UPOS, XPOS, FEATS, lemmas, UAS and LAS, as percentages. It needs: {INSTALL}"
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
