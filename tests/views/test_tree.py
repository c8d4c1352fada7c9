import re

from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from ang_bocere.views.tree import LABEL_LETTER, draw_tree
from support import sentence_of

LABEL_HEIGHT = 12


@st.composite
def trees(draw):
    """Any tree, crossing arcs included, of short words under long labels."""
    order = draw(st.permutations(range(1, draw(st.integers(2, 10)))))
    heads = {word: draw(st.sampled_from(order[:place])) if place else 0 for place, word in enumerate(order)}
    labels = st.sampled_from(["cc", "nsubj", "dislocated", "advmod:tmod"])
    return sentence_of(*(f"a a X {heads[word]} {draw(labels)}" for word in sorted(heads)))


def strokes(arc):
    """The straight parts of an arc, as boxes of left, top, right and bottom."""
    x = y = 0
    for command, numbers in re.findall("([MVHq])([^MVHq]+)", arc.find("{*}path").get("d")):
        values = list(map(float, numbers.split()))
        end = {"M": values, "V": (x, values[0]), "H": (values[0], y)}.get(command) or (x + values[2], y + values[3])
        if command != "M":
            yield min(x, end[0]), min(y, end[1]), max(x, end[0]), max(y, end[1])
        x, y = end


def label_box(arc):
    label = arc.find("{*}text")
    width, bottom = LABEL_LETTER * len(label.text), float(label.get("y"))
    left = float(label.get("x")) - width * {"start": 0, "middle": 0.5, "end": 1}[label.get("text-anchor")]
    return left, bottom - LABEL_HEIGHT, left + width, bottom + 3


def overlap(one, other):
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


@settings(max_examples=60)
@given(trees())
def test_nothing_runs_through_a_label(sentence):
    picture = etree.fromstring(draw_tree(sentence))
    arcs = picture.findall("{*}g[@class='arc']")
    labels = list(map(label_box, arcs))
    lines = [stroke for arc in arcs for stroke in strokes(arc)]
    for index, label in enumerate(labels):
        assert not any(overlap(label, other) for other in lines + labels[:index])
        assert min(label) >= 0 and label[2] <= float(picture.get("width"))


def test_words_are_numbered_on_paper_of_their_own():
    picture = etree.fromstring(draw_tree(sentence_of("he hē PRON 2 nsubj", "com cuman VERB 0 root")))
    nodes = picture.findall("{*}g[@class='node']")
    assert {node.get("data-word"): list(node.itertext()) for node in nodes} == {
        "1": ["he", "PRON", "1"],
        "2": ["com", "VERB", "2"],
    }
    assert [arc.get("data-head") for arc in picture.findall("{*}g[@class='arc']")] == ["2", "0"]
    paper = picture.find("{*}rect")
    assert (paper.get("fill"), paper.get("width")) == ("#fff", picture.get("width"))
