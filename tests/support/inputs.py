"""Read samples and made-up files, with or without the model."""

import io
import zipfile

from ang_bocere.errors import handle_warnings
from ang_bocere.formats.passages import read_passages
from ang_bocere.lang.blanks import is_blank
from ang_bocere.lang.marks import unbreak
from ang_bocere.lang.tokenizer import lay_out
from support import INPUTS

WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def sample(number):
    return min((path for path in INPUTS.glob(f"{number}_*") if ".gold" not in path.name), key=lambda path: path.name)


class Reading:
    """A file's text, its warnings, and its words with their places."""

    def __init__(self, data, name="a.txt"):
        self.warnings, self.words, self.places = [], [], []
        with handle_warnings(self.warnings.append):
            self.passages = list(read_passages(data.encode() if isinstance(data, str) else data, name)[1])
        self.text = "".join(passage.text for passage in self.passages)
        for passage in self.passages:
            tokens, spaces, layout = lay_out(passage.text)
            offset = 0
            for index, (token, space) in enumerate(zip(tokens, spaces, strict=True)):
                if index not in layout.references and not is_blank(token):
                    self.words.append(unbreak(token))
                    self.places.append(passage.citations.at(offset))
                offset += len(token) + space

    @classmethod
    def of_sample(cls, number):
        return cls(sample(number).read_bytes(), sample(number).name)

    @property
    def spaced(self):
        return " ".join(self.words)

    @property
    def cited(self):
        """The words, with each new reference in braces before its first."""
        references = ["", *(place.reference for place in self.places)]
        pairs = zip(self.words, references, references[1:], strict=False)
        return " ".join(word if old == new else f"{{{new}}} {word}" for word, old, new in pairs)


def tei(body):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/><text><body>{body}</body></text></TEI>'


def word_file(body, styles="", namespace=WORD_NAMESPACE):
    """A Word document with this XML, in which every element is in Word's namespace and `w:` is for attributes."""

    def relation(kind, target):
        return f'<Relationships><Relationship Type="http://example.org/{kind}" Target="{target}"/></Relationships>'

    declarations = f'xmlns="{namespace}" xmlns:w="{namespace}"'
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("_rels/.rels", relation("officeDocument", "word/document.xml"))
        archive.writestr("word/_rels/document.xml.rels", relation("styles", "styles.xml"))
        archive.writestr("word/document.xml", f"<document {declarations}><body>{body}</body></document>")
        archive.writestr("word/styles.xml", f"<styles {declarations}>{styles}</styles>")
    return stream.getvalue()
