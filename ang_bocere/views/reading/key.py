"""What a glossary says about itself, in any format."""

from ang_bocere.ud.marks import is_checked
from ang_bocere.views.grammar import ABBREVIATIONS
from ang_bocere.views.reading.glossary import Glossary

ORDER = "Æ is sorted as ae, and þ and ð follow t. Length marks and the prefix ge- are ignored."
MARKS = "A question mark follows a doubtful reading, and an asterisk stands before a headword that is a guess."
NUMBERINGS = {
    "edition": "the edition’s own numbers",
    "lines": "the lines of verse, counted from 1",
    "sentences": "the sentences, counted from 1",
}


def explain(glossary: Glossary) -> str:
    numberings = dict.fromkeys(NUMBERINGS[work.numbering] for work in glossary.works)
    return f"{ORDER} References are to {' or '.join(numberings) or NUMBERINGS['edition']}. {MARKS}"


def list_abbreviations(glossary: Glossary) -> str:
    """Those that the glossary uses."""
    articles = glossary.words + glossary.names
    labels = {article.label for article in articles} | {form.grammar for a in articles for form in a.forms}
    used = set(" ".join(labels).replace("/", " ").replace(",", " ").split())
    return "; ".join(f"{short} {name}" for name, short in ABBREVIATIONS.items() if short in used and "." in short)


def credit(glossary: Glossary) -> str:
    """Tells the reader how far to trust the analysis."""
    checked = [is_checked(word.sentence) for work in glossary.works for word in work if word.number == 1]
    if all(checked):
        return "Made with bocere. Every sentence is marked as checked."
    if not any(checked):
        return "Made with bocere. No sentence is marked as checked, so expect some errors."
    return f"Made with bocere. Sentences marked as checked: {sum(checked):,} of {len(checked):,}."
