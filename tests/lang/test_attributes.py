import pytest
from spacy.tokens import Doc


@pytest.mark.parametrize(
    ("form", "norm"),
    [
        ("Þæt", "ðæt"),
        ("Đa", "ða"),
        ("ġeseāh", "geseah"),
        ("wǣron", "wæron"),
        ("wæ\u0304ron", "wæron"),
        ("ƿæꞃon", "wæron"),
        ("ȝode", "gode"),
        ("ǫnd", "and"),
        ("⁊", "and"),
        ("ꝥ", "ðæt"),
        ("+tt", "ðæt"),
        ("o+tte", "oðte"),
        ("&thorn;&aelig;t", "ðæt"),
        ("cyn[ing]", "cyning"),
        (".xii.", "xii"),
        ("7swarode", "andswarode"),
        ("⹎", ","),
    ],
)
def test_norm(blank, form, norm):
    assert [token.norm_ for token in blank(form)] == [norm]


def test_seven_is_a_sign_or_a_number(blank):
    assert [token.norm_ for token in blank("7. Her com he 7 heo") if token.text == "7"] == ["7", "and"]


@pytest.mark.parametrize("form", ["XII", "viiii", ".xiij.", "878", "twelf", "þrīe", "hundseofontig", "þridda"])
def test_numbers(blank, form):
    assert blank(form)[0].like_num


@pytest.mark.parametrize("form", ["ic", "mid", "dim", "cild", "cyning", "."])
def test_other_words_are_not_numbers(blank, form):
    assert not blank(form)[0].like_num


def test_stop_words_in_any_spelling(blank):
    assert [token.is_stop for token in blank("Þæt ꝥ ⁊ wǣron cyning")] == [True, True, True, True, False]


def test_noun_chunks(blank):
    words = ["He", "geaf", "þæs", "cyninges", "suna", "twelf", "hringas", "on", "þære", "byrig"]
    doc = Doc(
        blank.vocab,
        words=words,
        pos=["PRON", "VERB", "DET", "NOUN", "NOUN", "NUM", "NOUN", "ADP", "DET", "NOUN"],
        heads=[1, 1, 3, 4, 1, 6, 1, 9, 9, 1],
        deps=["nsubj", "ROOT", "det", "nmod", "iobj", "nummod", "obj", "case", "det", "obl"],
    )
    assert [chunk.text for chunk in doc.noun_chunks] == ["He", "þæs cyninges suna", "twelf hringas", "þære byrig"]
    assert [chunk.text for chunk in doc[5:7].noun_chunks] == ["twelf hringas"]
