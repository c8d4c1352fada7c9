"""HTML for reading and correcting. The demo's style sheet gives it its look."""

from collections.abc import Sequence
from html import escape
from urllib.parse import quote

from ang_bocere.ud.review import DOUBTFUL_BELOW, EDITABLE, Cells, confidences
from ang_bocere.ud.sentence import BLANK, Sentence, Word, parse_pairs
from ang_bocere.views.grammar import name_features, name_word_class
from ang_bocere.views.tree import draw_tree

DICTIONARY_SEARCH = "https://bosworthtoller.com/search?q="


def interlinear(sentence: Sentence) -> str:
    """Each word above its lemma, gloss and grammar. The words wrap like running text."""
    return f'<div class="interlinear" lang="ang">{"".join(map(_interlinear_word, sentence.words))}</div>'


def tree(sentence: Sentence) -> str:
    return f'<div class="tree" tabindex="0">{draw_tree(sentence)}</div>'


def table(header: Sequence[str], rows: Sequence[Sequence[object]], css_class: str = "") -> str:
    return _table(header, [[escape(str(cell)) for cell in row] for row in rows], css_class)


def word_table(sentence: Sentence) -> str:
    rows = [
        [
            number,
            word.form,
            word.lemma,
            parse_pairs(word.misc).get("Gloss", ""),
            word.upos,
            " ".join(name_features(word)),
            f"{word.head} {sentence.words[word.head - 1].form}" if word.head else "",
            word.deprel,
        ]
        for number, word in enumerate(sentence.words, start=1)
    ]
    return table(["#", "Word", "Lemma", "Gloss", "UPOS", "Grammar", "Head", "Relation"], rows, "words")


def editor(sentence: Sentence, cells: Cells) -> str:
    """A table with an input for each cell that can be corrected."""
    rows = []
    for number, (word, row) in enumerate(zip(sentence.words, cells, strict=True), start=1):
        inputs = [
            f'<input class="{name}" aria-label="{name} of word {number}" value="{escape(value)}" '
            'autocapitalize="off" spellcheck="false">'
            for name, value in zip(EDITABLE, row, strict=True)
        ]
        rows.append([str(number), _marked_form(word), *inputs])
    return _table(["#", "Word", "Lemma", "UPOS", "XPOS", "Features", "Head", "Relation"], rows, "editor")


def _table(header: Sequence[str], rows: Sequence[Sequence[str]], css_class: str) -> str:
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    content = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f'<div class="scroll"><table class="{css_class}">{content}</table></div>'


def _marked_form(word: Word) -> str:
    doubts = [f"{kind} {chance:.0%}" for kind, chance in confidences(word).items() if chance < DOUBTFUL_BELOW]
    if not doubts:
        return f'<span class="form">{escape(word.form)}</span>'
    return f'<span class="form doubtful" title="The model is unsure: {", ".join(doubts)}">{escape(word.form)}</span>'


def _interlinear_word(word: Word) -> str:
    if word.upos == "PUNCT":
        return f'<div class="word"><span class="form">{escape(word.form)}</span></div>'
    misc = parse_pairs(word.misc)
    guess = " (a guess)" if misc.get("LemmaSource") == "guess" else ""
    link = f'<a href="{DICTIONARY_SEARCH}{quote(word.lemma, safe="")}" target="_blank" rel="noopener noreferrer">'
    parts = {
        "lemma": "" if word.lemma == BLANK else f"{link}{escape(word.lemma)}</a>{guess}",
        "gloss": escape(misc.get("Gloss", "")),
        "grammar": escape(", ".join(filter(None, [name_word_class(word), " ".join(name_features(word))]))),
    }
    lines = "".join(f'<span class="{name}">{text}</span>' for name, text in parts.items())
    return f'<div class="word">{_marked_form(word)}{lines}</div>'
