"""A translation is marked as foreign and reported, and Old English is not."""

import pytest

from ang_bocere.analysis import Options, parse_file
from ang_bocere.errors import InputWarning
from ang_bocere.lang.recognition import find_foreign
from support import BASE, analysis
from support.inputs import sample


def foreign(text):
    return [text[start:end] for start, end in find_foreign(text)]


def is_foreign(sentence):
    return {(word.upos, word.feats) for word in sentence.words if word.form.isalpha()} == {("X", "Foreign=Yes")}


@pytest.mark.parametrize("options", [Options(), Options(tokenised=True)])
@pytest.mark.parametrize(("number", "place", "lines"), [("50", "line 3", [3]), ("51", "lines 2, 4, 6", [2, 4, 6])])
def test_a_translation_has_sentences_of_its_own(nlp, number, place, lines, options):
    with pytest.warns(InputWarning, match=f"{place}: this does not look like Old English"):
        sentences = list(parse_file(nlp, sample(number), options))
    printed = sample(number).read_text(encoding="utf-8").splitlines()
    assert [sentence.text for sentence in sentences if is_foreign(sentence)] == [printed[line - 1] for line in lines]
    assert not any(word.get("Gloss") for sentence in filter(is_foreign, sentences) for word in sentence.words)


@pytest.mark.filterwarnings("ignore::ang_bocere.errors.InputWarning")
def test_a_translation_leaves_the_analysis_as_it_is(nlp, tmp_path):
    lines = sample("51").read_text(encoding="utf-8").splitlines()
    (tmp_path / "a.txt").write_text("\n\n".join(lines[::2]), encoding="utf-8")
    mixed, alone = list(parse_file(nlp, sample("51")))[::2], parse_file(nlp, tmp_path / "a.txt")
    assert [analysis(sentence.words) for sentence in mixed] == [analysis(sentence.words) for sentence in alone]


def test_a_search_does_not_find_the_translation(bocere):
    status, _, err = bocere("search", sample("50"), "--form", "ðe")
    assert (status, "line 3: this does not look like Old English" in err, err.splitlines()[-1]) == (0, True, "1 hit")


def test_a_doc_lists_its_foreign_lines(nlp):
    doc = nlp(f"{BASE}\n12 Then he came. He sat down.\n{BASE}")
    assert [span.text for span in doc.spans["foreign"]] == ["12 Then he came. He sat down."]
    assert [sentence.text.strip() for sentence in doc.sents][1:3] == ["12 Then he came.", "He sat down."]


@pytest.mark.parametrize(
    "line",
    [
        "A certain man had two sons.",
        "Jesus wept.",
        "He was a good king.",
        "Ælfred was king.",
        "Grendel attacked Heorot every night.",
        "Here Cynewulf deprived Sigeberht of his kingdom.",
        "and lived there.",
        "Da kam der König in die Stadt.",
        "Le roi est venu dans la ville.",
        "In principio erat uerbum et uerbum erat apud deum et deus erat uerbum hoc erat in principio apud deum.",
    ],
)
def test_foreign_lines(line):
    assert foreign(f"{BASE}\n{line}\n{BASE}") == [line]


@pytest.mark.parametrize(
    "line",
    [
        "Tha com se cyning to thaere byrig and the biscop mid him.",
        "He is god man.",
        "heard ond hetegrim.",
        "Mere stille bad.",
        "Him from Myrgingum",
        "Pax uobis.",
        "Cynric Cerdicing, Cerdic Elesing, Elesa Esling, Esla Gewising, Gewis Wiging, Wig Freawining, Freawine "
        "Frithugaring, Frithugar Bronding",
    ],
)
def test_lines_that_are_left_to_the_model(line):
    assert foreign(line) == []


def test_a_short_line_goes_with_its_sentence():
    translation = "Then the king came to the town and gave it to\nhim."
    assert foreign(f"{BASE}\n\n{translation}\n\nHe is god.") == [translation]


def test_columns_are_judged_apart():
    assert foreign(f"{BASE}\tThen the king saw them.") == ["Then the king saw them."]


def test_no_sentence_of_the_treebank_is_foreign(treebank):
    train = treebank.configs["gold"]["train"]
    sentences = [sentence for sentence in train if not any("Foreign" in word.feats for word in sentence.words)]
    assert foreign("\n".join(sentence.text for sentence in sentences)) == []
