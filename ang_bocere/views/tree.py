"""Draw a dependency tree as a self-contained SVG.

displaCy gives every word the same width and every arc its own height, so that a long sentence is
mostly empty space. Here a word is as wide as it needs, and arcs share the levels.
"""

from itertools import accumulate

from ang_bocere.formats.writers import xml_text
from ang_bocere.ud.sentence import BLANK, Sentence

SERIF = "Junicode, 'Gentium Plus', 'Charis SIL', 'Noto Serif', 'Times New Roman', serif"
# Estimates in pixels, as the reader's font is not known.
WORD_LETTER, LABEL_LETTER = 10, 6.5
GUTTER, LEVEL_HEIGHT, MARGIN, CORNER = 22, 24, 12, 7
MIN_SCALE = 0.8
INK, LABEL_INK, TAG_INK = "#222", "#8a2b12", "#666"


def draw_tree(sentence: Sentence) -> str:
    words = sentence.words
    widths = [
        GUTTER + max(WORD_LETTER * len(w.form), LABEL_LETTER * max(len(w.deprel), len(w.upos) + 1)) for w in words
    ]
    edges = list(accumulate(widths, initial=MARGIN))
    centres = [edge + width / 2 for edge, width in zip(edges, widths, strict=False)]
    levels = _levels(sentence)
    top = max(levels.values(), default=0) + 1
    base = MARGIN + 8 + top * LEVEL_HEIGHT

    lines, labels = [], []
    for index, word in enumerate(words):
        x = centres[index]
        labels.append(
            f'<text x="{x}" y="{base + 22}" font-family="{SERIF}" font-size="19">{xml_text(word.form)}</text>'
        )
        if word.upos != BLANK:
            labels.append(f'<text x="{x}" y="{base + 39}" fill="{TAG_INK}">{xml_text(word.upos)}</text>')
        if word.head is None:
            continue
        y = base - levels.get(index, top) * LEVEL_HEIGHT
        if word.head:
            turn = CORNER if word.head <= index else -CORNER
            start = centres[word.head - 1] + turn
            path = f"M{start} {base}V{y + CORNER}q0 {-CORNER} {turn} {-CORNER}H{x - turn}q{turn} 0 {turn} {CORNER}"
        else:
            start, path = x, f"M{x} {y}"
        lines.append(f'<path d="{path}V{base - 5}" fill="none" stroke="{INK}"/><path d="M{x} {base}l-3.5 -7h7z"/>')
        labels.append(f'<text x="{(start + x) / 2}" y="{y - 4}" fill="{LABEL_INK}">{xml_text(word.deprel)}</text>')
    width, height = round(edges[-1] + MARGIN), base + 39 + MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        # On a page, a wide tree shrinks a little and then scrolls.
        f'style="min-width:{round(MIN_SCALE * width)}px;max-width:{width}px" '
        f'role="img" font-family="sans-serif" font-size="11.5" text-anchor="middle" fill="{INK}">'
        f"<title>{xml_text(sentence.text)}</title>{''.join(lines + labels)}</svg>"
    )


def _levels(sentence: Sentence) -> dict[int, int]:
    """Each dependent's arc goes just above the shorter arcs that it overlaps."""
    spans = {index: sorted((index, word.head - 1)) for index, word in enumerate(sentence.words) if word.head}
    skyline = [0] * len(sentence.words)
    levels = {}
    for index, (left, right) in sorted(spans.items(), key=lambda item: item[1][1] - item[1][0]):
        levels[index] = max(skyline[left:right], default=0) + 1
        skyline[left:right] = [levels[index]] * (right - left)
    return levels
