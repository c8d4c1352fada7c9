"""A made-up corpus with CLAWS7 tags, in each format that the trainer reads."""

from itertools import cycle, islice, product

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

NOUNS, VERBS = ["king", "quene", "laird", "hors", "burgh"], ["ridis", "seis", "luffis"]
TINY = """
vectors = { rows = 200, width = 8, epochs = 1 }
embedding = { word_width = 16, character_width = 8, filters = 16, width = 32 }
student = { hidden_width = 16, head_width = 16, depth = 1, max_steps = 80, batch_tokens = 100, learning_rate = 0.01 }
segmenter = { hidden_width = 8, head_width = 8, depth = 1, max_steps = 5 }
"""


def tagged(count):
    """Sentences of (form, tag) pairs. As in CLAWS7, the full stop has no tag."""
    clauses = product(NOUNS, VERBS, NOUNS)
    return [
        [("The", "AT"), (subject, "NN1"), (verb, "VVZ"), ("the", "AT"), (thing, "NN1"), (".", "")]
        for subject, verb, thing in islice(cycle(clauses), count)
    ]


def write_conllu(path, sentences):
    rows = (
        "".join(f"{n}\t{form}\t_\t_\t{tag or '_'}\t_\t_\t_\t_\t_\n" for n, (form, tag) in enumerate(sentence, 1))
        for sentence in sentences
    )
    path.write_text("\n".join(rows) + "\n", encoding="utf-8")


def write_tei(path, sentences):
    tokens = (f'<w pos="{tag}">{form}</w>' if tag else f"<pc>{form}</pc>" for s in sentences for form, tag in s)
    body = "\n".join(tokens)
    path.write_text(f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><p>{body}</p></text></TEI>', encoding="utf-8")


def write_docbin(path, sentences):
    forms, tags = zip(*(pair for sentence in sentences for pair in sentence), strict=True)
    DocBin(docs=[Doc(Vocab(), list(forms), tags=list(tags))]).to_disk(path)


WRITERS = {".conllu": write_conllu, ".xml": write_tei, ".spacy": write_docbin}
