import pytest
import spacy
import torch

from ang_bocere.errors import InputError
from ang_bocere.scoring.evaluation import align_given
from ang_bocere.scoring.metrics import score_with_spacy
from ang_bocere.ud.conllu import read_conllu
from dataset_builder.treebank.probes import read_pavia
from support import INPUTS, sentence_of
from training.recipes.schema import Source
from training.runs.adaptation import choose_sentences, finetune, score_given

SOURCE = Source(title="Corrections", licence="CC-BY-NC-SA-4.0")


def test_fine_tuning_learns_another_treebanks_conventions(nlp, validation, tmp_path):
    torch.set_num_threads(2)
    pavia = read_pavia()
    scores = finetune(pavia["train"], pavia["test"], tmp_path, source=SOURCE)
    assert torch.get_num_threads() == 1
    assert scores["after"]["las"] - scores["before"]["las"] >= 5
    tuned = spacy.load(tmp_path)
    assert score_with_spacy(align_given(tuned, pavia["test"]))["las"] == scores["after"]["las"]
    assert "nmod:poss" not in nlp.pipe_labels["parser"]
    wanted = sum(word.deprel == "nmod:poss" for sentence in pavia["test"] for word in sentence.words)
    docs = tuned.pipe(sentence.text for sentence in pavia["test"])
    assert wanted / 2 <= sum(token.dep_ == "nmod:poss" for doc in docs for token in doc) <= wanted * 1.5
    # ShareAlike lets no Creative Commons licence cover both BY-SA and BY-NC-SA.
    assert tuned.meta["license"] == "other"
    # The two treebanks name relations differently, and mostly agree on heads.
    before, after = (score_with_spacy(align_given(model, validation))["uas"] for model in (nlp, tuned))
    assert before - after < 5
    with pytest.raises(InputError, match="already holds a model"):
        finetune(pavia["train"], pavia["test"], tmp_path, source=SOURCE)


def test_only_checked_sentences_count_if_there_are_any():
    sentences = [sentence_of(f"word{number} lemma X 0 root") for number in range(12)]
    assert [len(part) for part in choose_sentences(sentences, None, "file")] == [9, 3]
    for sentence in sentences[:2]:
        sentence.set("checked", "yes")
    assert choose_sentences(sentences, None, "file") == (sentences[:1], sentences[1:2])
    assert choose_sentences(sentences[1:], None, "file") == (sentences[1:2], [])
    with pytest.raises(InputError, match="no annotated sentence to train on"):
        choose_sentences(sentences[1:], sentences[1:2], "file")


def test_a_few_corrections_are_all_learnt_and_do_no_harm(nlp, validation, tmp_path):
    corrections, others = validation[:10], validation[10:]
    assert score_given(nlp, corrections)["las"] < 95
    finetune(*choose_sentences(corrections, None, "file"), tmp_path, source=SOURCE, learn_held_out=True)
    tuned = spacy.load(tmp_path)
    learnt = score_given(tuned, corrections)
    before, after = (score_given(model, others) for model in (nlp, tuned))
    for name in ("las", "feats"):
        assert learnt[name] >= 98 and before[name] - after[name] <= 0.2


def test_one_plural_him_leaves_the_singular_alone(tmp_path):
    corrections = read_conllu(INPUTS / "92_one_correction.conllu")
    finetune(corrections, [], tmp_path, source=SOURCE)
    texts = [corrections[0].text, "He com to him.", "Se biscop cwæð to him sylfum þæt se mann wære god."]
    lemmas = [token.lemma_ for doc in spacy.load(tmp_path).pipe(texts) for token in doc if token.text == "him"]
    assert lemmas == ["hīe", "hē", "hē"]
