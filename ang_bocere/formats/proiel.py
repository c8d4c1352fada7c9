"""Read the text of a PROIEL treebank, such as ISWOC, without its annotation."""

from ang_bocere.formats.extracts import SPACE, Extract, ExtractBuilder, as_label
from ang_bocere.formats.markup import Element


def read_proiel(root: Element) -> Extract:
    """The sentences are the treebank's. A word's reference is its citation, or else its sentence's id."""
    builder = ExtractBuilder()
    for sentence in root.iter("sentence"):
        builder.end_sentence()
        builder.write_node(sentence.get("presentation-before", ""))
        # A token without a form stands for a word that the syntax needs and the text lacks.
        for token in (token for token in sentence.iter("token") if token.get("form")):
            builder.line = token.sourceline
            builder.reference = as_label(token.get("citation-part") or sentence.get("id"))
            after = token.get("presentation-after", "")
            builder.write_node(token.get("presentation-before", "") + token.get("form") + after)
            builder.separate(SPACE if after in ("", ".", "-") else "")
        builder.write_node(sentence.get("presentation-after", ""))
    return builder.finish(is_segmented=True)
