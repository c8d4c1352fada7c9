"""Draw a dependency tree as a self-contained SVG.

displaCy gives every word the same width and every arc its own height, so that a long sentence is
mostly empty space. Here a word is as wide as it needs, and arcs share the levels.

Upright lines stand only near the middle of a word. Each label lies in the gap beside its dependent, which is
made wide enough for it, so no line meets a label. Words and arcs carry `data-word`, the word's number.
"""

from itertools import accumulate, pairwise

from ang_bocere.formats.writers import xml_text
from ang_bocere.ud.sentence import BLANK, Sentence, Word

SERIF = "Junicode, 'Gentium Plus', 'Charis SIL', 'Noto Serif', 'Times New Roman', serif"
# Estimates in pixels, as the reader's font is not known.
WORD_LETTER, TAG_LETTER, LABEL_LETTER = 10, 8.5, 7
GUTTER, LEVEL_HEIGHT, MARGIN, CORNER, WORD_HEIGHT = 16, 24, 12, 7, 58
LABEL_INSET = CORNER + 3
MIN_SCALE = 0.8
PAPER, INK, LABEL_INK, TAG_INK = "#fff", "#222", "#8a2b12", "#666"


def draw_tree(sentence: Sentence) -> str:
    words = sentence.words
    centres = _centres(words)
    levels = _levels(sentence)
    top = max(levels.values(), default=0) + 1
    base = MARGIN + 8 + top * LEVEL_HEIGHT
    arcs = [
        _draw_arc(index, word, centres, base, base - levels.get(index, top) * LEVEL_HEIGHT)
        for index, word in enumerate(words)
        if word.head is not None
    ]
    boxes = [_draw_word(index + 1, word, centres[index], base) for index, word in enumerate(words)]
    width, height = round(centres[-1] + _overhang(words[-1])), base + WORD_HEIGHT + MARGIN // 2
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        # On a page, a wide tree shrinks a little and then scrolls.
        f'style="min-width:{round(MIN_SCALE * width)}px;max-width:{width}px" '
        f'role="img" font-family="sans-serif" font-size="11.5" text-anchor="middle" fill="{INK}">'
        f"<title>{xml_text(sentence.text)}</title>"
        # The picture brings its own paper, so that it can be read on a dark slide.
        f'<rect width="{width}" height="{height}" rx="6" fill="{PAPER}"/>{"".join(arcs + boxes)}</svg>'
    )


def _draw_word(number: int, word: Word, x: float, base: int) -> str:
    width = _width(word)
    return (
        f'<g class="node" data-word="{number}">'
        f'<rect x="{x - width / 2}" y="{base + 2}" width="{width}" height="{WORD_HEIGHT - 2}" rx="4" fill="{PAPER}"/>'
        f'<text x="{x}" y="{base + 22}" font-family="{SERIF}" font-size="19">{xml_text(word.form)}</text>'
        f'<text x="{x}" y="{base + 39}" fill="{TAG_INK}">{"" if word.upos == BLANK else xml_text(word.upos)}</text>'
        f'<text x="{x}" y="{base + 53}" fill="{TAG_INK}" font-size="10">{number}</text></g>'
    )


def _draw_arc(index: int, word: Word, centres: list[float], base: int, y: int) -> str:
    x = centres[index]
    if word.head:
        turn = CORNER if word.head <= index else -CORNER
        start = centres[word.head - 1] + turn
        path = f"M{start} {base}V{y + CORNER}q0 {-CORNER} {turn} {-CORNER}H{x - turn}q{turn} 0 {turn} {CORNER}"
        label_x, anchor = (x - LABEL_INSET, "end") if turn > 0 else (x + LABEL_INSET, "start")
    else:
        path, label_x, anchor = f"M{x} {y}", x, "middle"
    return (
        f'<g class="arc" data-word="{index + 1}" data-head="{word.head}">'
        f'<path d="{path}V{base - 5}" fill="none" stroke="{INK}"/><path d="M{x} {base}l-3.5 -7h7z"/>'
        f'<text x="{label_x}" y="{y - 4}" text-anchor="{anchor}" fill="{LABEL_INK}">{xml_text(word.deprel)}</text></g>'
    )


def _centres(words: list[Word]) -> list[float]:
    """Neighbours stand far enough apart for themselves, and for the labels between them."""
    steps = []
    for number, (left, right) in enumerate(pairwise(words), start=1):
        labels = [left.deprel] * ((left.head or 0) > number) + [right.deprel] * (0 < (right.head or 0) <= number)
        room = LABEL_LETTER * max(map(len, labels), default=0) + 2 * LABEL_INSET
        steps.append(max((_width(left) + _width(right)) / 2, room))
    return list(accumulate(steps, initial=_overhang(words[0])))


def _width(word: Word) -> float:
    return GUTTER + max(WORD_LETTER * len(word.form), TAG_LETTER * len(word.upos))


def _overhang(word: Word) -> float:
    """The room between the middle of the first or last word and the edge."""
    return MARGIN + max(_width(word), LABEL_LETTER * len(word.deprel)) / 2


def _levels(sentence: Sentence) -> dict[int, int]:
    """Each dependent's arc goes just above the shorter arcs that it overlaps."""
    spans = {index: sorted((index, word.head - 1)) for index, word in enumerate(sentence.words) if word.head}
    skyline = [0] * len(sentence.words)
    levels = {}
    for index, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        levels[index] = max(skyline[left:right], default=0) + 1
        skyline[left:right] = [levels[index]] * (right - left)
    return levels
