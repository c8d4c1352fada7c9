"""Score any parser's output against gold."""

from collections.abc import Iterable, Mapping
from typing import Any

from ang_bocere.errors import InputError
from ang_bocere.formats.rows import from_rows
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.metrics import score_conll18, score_with_spacy
from ang_bocere.ud.conllu import Fault, format_conllu, parse_conllu, refuse
from ang_bocere.ud.sentence import Sentence

SCORERS = {"spacy": score_with_spacy, "conll18": score_conll18}


def as_conllu(analyses: str | Iterable[str | Mapping[str, Any]]) -> str:
    """One CoNLL-U text from CoNLL-U strings or the dataset's rows."""
    items = [analyses] if isinstance(analyses, str) else analyses
    return "".join(
        item.rstrip() + "\n\n" if isinstance(item, str) else format_conllu(from_rows([item])) for item in items
    )


def score_parses(gold: str, predicted: str, protocol: str = "spacy") -> dict[str, float]:
    """Score two CoNLL-U analyses of the same text."""
    if protocol not in SCORERS:
        raise InputError(f"there is no protocol {protocol!r}; choose {' or '.join(SCORERS)}")
    return SCORERS[protocol]([Alignment(_read(gold, "references"), _read(predicted, "predictions"))])


def _read(text: str, source: str) -> list[Sentence]:
    sentences = list(parse_conllu(text, source))
    if not sentences:
        raise InputError(f"{source}: holds no sentences; give CoNLL-U or the dataset's rows")
    for sentence in sentences:
        # Another parser's labels and extra roots are errors to be scored, but a head must be a word.
        for word in sentence.words:
            if (word.head or 0) > len(sentence.words):
                refuse(Fault.at(source, word.line, sentence, f"HEAD {word.head} is past the last word", "correct it"))
    return sentences
