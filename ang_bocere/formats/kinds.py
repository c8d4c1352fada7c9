"""Tell the format of a file, by its suffix or else by its content."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from ang_bocere.errors import InputError

SUFFIXES = {
    ".txt": "text",
    ".conllu": "conllu",
    ".conll": "conllu",
    ".xml": "tei",
    ".tei": "tei",
    ".docx": "word",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".sgml": "sgml",
    ".sgm": "sgml",
    ".psd": "psd",
    ".pos": "pos",
}
# How a file in each format opens. They are tried in this order.
_OPENINGS = {
    "html": r"(?i)\s*+(?:<\?xml[^>]*+>\s*+)?(?:<!--(?s:.*?)-->\s*+)*+<(?:!DOCTYPE\s+html|html|head|body|meta)\b",
    "sgml": r"(?i)\s*+(?:<!--(?s:.*?)-->\s*+)*+<(?:!DOCTYPE\s+)?tei(?:corpus)?\.2\b",
    "tei": r"\s*+(?:<!--(?s:.*?)-->\s*+)*+<(?:\?xml|!DOCTYPE TEI|TEI|teiCorpus|proiel)\b",
    "conllu": r'\s*+(?:"?#.*+\s*+)*+1(?:-[0-9]+)?(?:\t[^\t\n]*+){9}|\s*+# ?(?:sent_id|newdoc|global\.columns)',
    "psd": r"\s*+(?:/~?\*(?s:.*?)\*~?/\s*+)*+\(\s*+\((?:CODE|[A-Z]{2,}[A-Z0-9=^-]*)\s++[(<{]",
    "pos": r"\s*+(?:\S+_[A-Z.,][^\s_]*+\s++){4}",
}
_UNREADABLE = {
    b"%PDF": "a PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "an old or encrypted Word file",
    b"8BPS": "a Photoshop image",
    b"bplist": "a Safari web archive",
    b"From: <Saved by": "a web archive",
    b"MIME-Version:": "a web archive",
    b"\x1f\x8b": "a compressed file",
}
# An OpenDocument file or an e-book says so in its first member.
_ZIPPED = {b"opendocument": "an OpenDocument file", b"epub+zip": "an e-book"}
ZIP = b"PK\x03\x04"


def refuse_unreadable(data: bytes, source: str) -> None:
    kinds = [kind for magic, kind in _UNREADABLE.items() if data.startswith(magic)]
    kinds += [kind for name, kind in _ZIPPED.items() if data.startswith(ZIP) and name in data[:100]]
    if kinds:
        raise InputError(f"{source}: is {kinds[0]}, which bocere cannot read; save it as .docx or as plain text")


def kind_by_suffix(source: str) -> str:
    return SUFFIXES.get(source[source.rfind(".") :].lower(), "text")


def kind_by_content(text: str) -> str:
    return next((kind for kind, opening in _OPENINGS.items() if re.match(opening, text)), "text")


def is_conllu(path: Path, input_format: str | None) -> bool:
    return (input_format or kind_by_suffix(path.name)) == "conllu"


def each_text_once(paths: Iterable[Path], input_format: str | None, note: Callable[[str], None]) -> Iterator[Path]:
    """Each file once. The analysis beside a text, which may have been corrected, stands for it."""
    files: dict[Path, Path] = {}
    for path in paths:
        files.setdefault(path.resolve(), path)
    analyses = {real.with_suffix(""): path for real, path in files.items() if is_conllu(path, input_format)}
    for real, path in files.items():
        analysis = None if is_conllu(path, input_format) else analyses.get(real.with_suffix(""), analyses.get(real))
        if analysis:
            note(f"{path} is left out, since {analysis} is taken for its analysis")
        else:
            yield path
