import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ang_bocere.analysis import number_sentences
from ang_bocere.convert import to_sentences
from ang_bocere.editing.boundaries import join_sentences, join_words, split_sentence, split_word
from ang_bocere.editing.cells import Edit, correct
from ang_bocere.errors import InputError
from ang_bocere.formats.word_list import ListedWord, WordList
from ang_bocere.ud.check import check
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.layers import COLUMNS, gives
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.review import confidences
from ang_bocere.ud.sentence import Word
from support import BASE, analysis, sentence_of


def parsed(nlp, text):
    return list(number_sentences(to_sentences(nlp(text)), "t"))


def corrected(nlp, sentence, *edits):
    sentence, refusals = correct(nlp, sentence, [Edit(*edit) for edit in edits])
    assert not refusals
    return sentence


def test_a_split_keeps_the_corrections_and_parses_the_rest_again(nlp):
    edits = [(4, "lemma", "mine"), (13, "feats", ""), (14, "head", "15"), (14, "deprel", "list")]
    first, second = split_sentence(nlp, corrected(nlp, parsed(nlp, BASE)[0], *edits), 11)
    assert first.get("text") == "Þa geseah se cyning þæt his þegnas wæron gode,"
    assert (second.get("sent_id"), second.get("text")) == ("t-1+38", "and he geaf him twelf hringas.")
    geaf, him = second.words[2:4]
    assert (first.words[3].lemma, geaf.feats, geaf.head, him.head, him.deprel) == ("mine", "_", 0, 5, "list")
    assert set(confidences(him)) == {"lemma", "tag"}


def test_a_join_undoes_a_split(nlp):
    (sentence,) = parsed(nlp, BASE)
    joined = join_sentences(nlp, *split_sentence(nlp, sentence, 11))
    assert (joined.comments, analysis(joined.words)) == (sentence.comments, analysis(sentence.words))


def test_all_of_a_checked_sentence_is_kept_but_its_mark(nlp):
    first, second = parsed(nlp, "Se cyning com.\n\nHe geaf him hringas.")
    first.words[1].deprel = "vocative"
    first = corrected(nlp, first, (0, "checked", "yes"))
    first.set("text_en", "The king came.")
    second.set("text_en", "He gave them rings.")
    joined = join_sentences(nlp, first, second)
    assert analysis(joined.words[:4]) == analysis(first.words) and not is_checked(joined)
    assert joined.get("text_en") == "The king came. He gave them rings."


def test_words_are_split_and_joined_in_their_place(nlp):
    sentence, _ = parsed(nlp, "11 Secyning com ham.\n12 Þa cwæð he.")
    split = split_word(nlp, corrected(nlp, sentence, (3, "head", "2"), (3, "deprel", "list")), 1, 2)
    assert split.forms[:2] == ["Se", "cyning"] and split.text == sentence.text
    assert [(w.upos, w.get("Ref"), w.start, w.end) for w in split.words[:2]] == [
        ("DET", "11", 3, 5),
        ("NOUN", "11", 5, 11),
    ]
    assert (split.words[3].head, split.words[3].deprel) == (3, "list")
    joined = join_words(nlp, split, 1)
    assert joined.forms == sentence.forms and (joined.words[2].head, joined.words[2].deprel) == (2, "list")


def test_tokens_names_and_deps_follow_a_split(nlp):
    rows = [
        "Ælfred Ælfred PROPN 4 nsubj",
        "Cyning Cyning PROPN 1 flat",
        "ne ne PART 4 advmod",
        "wolde willan VERB 0 root",
    ]
    sentence = sentence_of(*rows)
    sentence.extras = {"3-4": Word("nolde"), "4.1": Word("gan")}
    sentence.words[0].entity, sentence.words[1].entity, sentence.words[2].deps = "B-PERSON", "I-PERSON", "4:advmod"
    _, second = split_sentence(nlp, sentence, 2)
    assert (list(second.extras), second.text) == (["2-3"], "Cyning nolde")
    assert (second.words[0].entity, second.words[1].deps) == ("B-PERSON", "3:advmod")
    with pytest.raises(InputError, match="'nolde' holds both words"):
        split_sentence(nlp, sentence, 4)
    with pytest.raises(InputError, match="part of the token 'nolde'"):
        join_words(nlp, sentence, 2)


@pytest.mark.parametrize("characters", [-1, 0, 2, 4])
def test_a_word_is_split_only_between_letters(nlp, characters):
    with pytest.raises(InputError, match="between two of its letters"):
        split_word(nlp, sentence_of("gæ\u0306t gāt NOUN 0 root"), 1, characters)


def test_a_new_word_obeys_the_word_list(nlp):
    word_list = WordList.of([ListedWord("cyning", "þēoden", ("NOUN",), "lord")])
    word = split_word(nlp, parsed(nlp, "Secyning com ham.")[0], 1, 2, word_list).words[1]
    assert (word.lemma, word.get("Gloss")) == ("þēoden", "lord")


def test_documents_stay_apart(nlp):
    first, second = parsed(nlp, "Se cyning com.\n\nHe geaf him hringas.")
    second.set("newdoc id", "b")
    with pytest.raises(InputError, match="new document"):
        join_sentences(nlp, first, second)


@settings(max_examples=20)
@given(st.data())
def test_any_edits_leave_whole_trees_and_every_letter(nlp, data):
    text = f"{BASE}\n\n“Hwa eart þu?” cwæð he."
    sentences = parsed(nlp, text)
    for action in data.draw(st.lists(st.sampled_from("hcsjSJ"), min_size=4, max_size=8)):
        index = data.draw(st.integers(0, len(sentences) - 1))
        sentence, numbers = sentences[index], st.integers(1, len(sentences[index].words))
        number = data.draw(numbers)
        if action in "hc":
            edit = Edit(number, "head", str(data.draw(numbers) - 1)) if action == "h" else Edit(0, "checked", "yes")
            sentences[index], _ = correct(nlp, sentence, [edit])
        elif action == "s" and len(sentence.forms[number - 1]) > 1:
            sentences[index] = split_word(nlp, sentence, number, 1)
        elif action == "j" and number < len(sentence.words):
            sentences[index] = join_words(nlp, sentence, number)
        elif action == "S" and number > 1:
            sentences[index : index + 1] = split_sentence(nlp, sentence, number)
        elif action == "J" and index:
            sentences[index - 1 : index + 1] = [join_sentences(nlp, sentences[index - 1], sentence)]
    assert check(format_conllu(sentences), "edited")[1] == []
    assert all(all(gives(s, layer)) for s in sentences for layer in COLUMNS if layer.name != "feats")
    assert "".join(form for sentence in sentences for form in sentence.forms) == "".join(text.split())


def test_a_persons_remarks_and_arcs_survive_a_join_and_a_split(nlp):
    sentence = sentence_of(
        "Se sē DET 3 det", "heah hēah ADJ 3 amod", "cyning cyning NOUN 4 list", "com cuman VERB 0 root"
    )
    sentence.words[1].misc, sentence.words[2].misc = "Note=3|Hand=A", "Note=4|Hand=A|Gloss=my liege|Erased"
    joined = join_words(nlp, sentence, 2)
    split = split_word(nlp, joined, 2, 4)
    for word, head in ((joined.words[1], 3), (split.words[2], 4)):
        assert [word.get(key) for key in ("Note", "Hand", "Gloss", "Erased")] == ["3,4", "A", "my liege", ""]
        assert (word.head, word.deprel) == (head, "list")


def test_a_join_takes_no_arc_that_would_make_a_cycle(nlp):
    sentence = sentence_of("ær ǣr ADV 3 advmod", "com cuman VERB 0 root", "eode gān VERB 2 conj")
    assert [word.head for word in join_words(nlp, sentence, 1).words] == [0, 1]
