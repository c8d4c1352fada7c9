"""What the benchmarks read: real editions, and not the treebank."""

import re
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from xml.sax.saxutils import escape

import docx

SENTENCE = "Þa geseah se cyning þæt his þegnas wæron gode, and he geaf him twelf hringas."
PARAGRAPH_SENTENCES = 10


def paragraphs(data: Path, words: int) -> list[str]:
    """About so many words of homilies, dialogues and verse, in equal parts. A long text repeats."""
    streams = [cycle(_paragraphs(data / "text" / f"{source}.txt")) for source in ("thorpe", "oedt-prose", "aspr")]
    chosen = []
    while words > 0:
        for stream in streams:
            chosen.append(next(stream))
            words -= len(chosen[-1].split())
    return chosen


def sentences(data: Path, count: int) -> list[str]:
    """Sentences of middling length, from a book that `paragraphs` does not read."""
    lines = (data / "text" / "sweet.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if 12 <= len(line.split()) <= 20][:count]


def _paragraphs(path: Path) -> Iterator[str]:
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line]
    return (" ".join(lines[start : start + PARAGRAPH_SENTENCES]) for start in range(0, len(lines), PARAGRAPH_SENTENCES))


def write_input(path: Path, texts: list[str]) -> Path:
    """Paragraphs as text, TEI or Word, by the suffix."""
    if path.suffix == ".docx":
        document = docx.Document()
        for text in texts:
            document.add_paragraph(text)
        document.save(str(path))
    elif path.suffix == ".xml":
        body = "".join(f'<p n="{number}">{escape(text)}</p>\n' for number, text in enumerate(texts, start=1))
        path.write_text(
            f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>\n{body}</body></text></TEI>', encoding="utf-8"
        )
    else:
        path.write_text("\n\n".join(texts), encoding="utf-8")
    return path


def one_bare_line(texts: list[str]) -> str:
    return " ".join(re.findall(r"\w+", " ".join(texts).lower()))
