from collections import Counter

import pytest

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.errors import InputError
from dataset_builder.dictionary import audit
from support import sentence_of

MAN = Entry("secg.n", "secg", "n", "man", genders=("Masc",), sources=("bocere",))
SWORD = Entry("secg.n2", "secg", "n", "sword", genders=("Fem",))
KING = Entry("cyning.n", "cyning", "n", "king", genders=("Masc",), sources=("bocere",))
DICTIONARY = Dictionary.from_entries([MAN, SWORD, KING])


def labelled(*entries):
    sentence = sentence_of(
        *(f"{entry.headword} {entry.headword} NOUN 0 root" for entry in entries), ". . PUNCT 1 punct"
    )
    sentence.set("sent_id", "s1")
    for word, entry in zip(sentence.words, entries, strict=False):
        word.set("Entry", entry.id)
    return [sentence]


def test_a_wrong_entry_gives_way_to_the_next_word():
    text = labelled(*[MAN] * 9)
    first, second, third = (sampled.question for sampled in audit.draw_sample(text, DICTIONARY, {}, size=3))
    sample = audit.draw_sample(text, DICTIONARY, {first: "wrong-entry", second: "misfits", third: "fits"}, size=2)
    assert [sampled.question for sampled in sample] == [first, second, third]
    score = audit.score_sample(sample)
    assert (score["gloss fits"], score["wrong entries, replaced"]) == ("50.0% (1 of 2)", 1)


def test_a_verdict_on_a_row_of_the_sheet_holds_until_the_gloss_changes(tmp_path):
    text, path = labelled(MAN), tmp_path / "verdicts.tsv"
    context, row = audit.lay_out(audit.draw_sample(text, DICTIONARY, {}))
    assert context == "# [1 secg] ."
    path.write_text(f"{row}\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"verdicts.tsv:1: .* ending in fits"):
        audit.read_verdicts(path)
    path.write_text(f"{row}fits\n", encoding="utf-8")
    verdicts = audit.read_verdicts(path)
    assert list(audit.lay_out(audit.draw_sample(text, DICTIONARY, verdicts))) == []
    changed = Dictionary.from_entries([Entry("secg.n", "secg", "n", "sedge")])
    assert audit.score_sample(audit.draw_sample(text, changed, verdicts))["not yet judged"] == 1


def test_a_form_is_shared_out_as_its_labelled_tokens_are():
    text = labelled(MAN, MAN, MAN, SWORD)
    assert audit.count_own_glosses(text, DICTIONARY) == "75.0% (3 of 4)"
    texts = {"verse": Counter(secg=8, cyninges=1, dominus=1)}
    assert audit.estimate_own_glosses(texts, text, DICTIONARY) == {"verse": "70.0% (7 of 10)"}


def test_doubles_are_found():
    text = labelled(KING)
    text[0].words[0].lemma = "cyng"
    dictionary = Dictionary.from_entries([MAN, SWORD, KING, Entry("secg.n3", "secg", "n", "man")])
    assert audit.find_doubles(dictionary, text) == {
        "entries with two spellings": [["cyng", "cyning"]],
        "same headword, class and gloss": [["secg.n", "secg.n3"]],
    }


def test_the_stored_verdicts_are_sound():
    assert len(audit.read_verdicts(audit.VERDICTS)) >= 2 * audit.SAMPLE_SIZE
