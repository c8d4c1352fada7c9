import io

import evaluate
import pytest
from spacy.scorer import Scorer
from spacy.tokens import Doc
from spacy.training import Example
from spacy.training.converters import conllu_to_docs
from udtools import udeval

from ang_bocere.convert import to_sentences
from ang_bocere.errors import InputError
from ang_bocere.formats.rows import to_rows
from ang_bocere.scoring import breakdowns
from ang_bocere.scoring.alignment import Alignment
from ang_bocere.scoring.evaluation import align_raw, documents, running_text
from ang_bocere.scoring.external import score_parses
from ang_bocere.scoring.metrics import score_conll18, score_with_spacy
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.sentence import Sentence, Word
from support import ROOT, sentence_of

GOLD = sentence_of(
    "Se se DET 2 det",
    "mann mann NOUN 3 nsubj Case=Nom",
    "com cuman VERB 0 root",
    "þe ðe PRON 5 nsubj",
    "wrat wrītan VERB 2 acl:relcl",
    ". . PUNCT 3 punct",
)
GUESS = sentence_of(
    "Se se DET 2 det",
    "mann man NOUN 3 nsubj Case=Acc",
    "com cuman VERB 0 root",
    "þe ðe SCONJ 5 nsubj:pass",
    "wrat wrītan VERB 3 acl:relcl",
    ". . PUNCT 5 punct",
)
UDEVAL_NAMES = {
    "tokens": "Tokens",
    "sentences": "Sentences",
    "upos": "UPOS",
    "xpos": "XPOS",
    "feats": "UFeats",
    "lemma": "Lemmas",
    "uas": "UAS",
    "las": "LAS",
}


def test_conll18_equals_udeval(nlp, validation):
    predicted = [s for doc in nlp.pipe(map(running_text, documents(validation))) for s in to_sentences(doc)]
    official = udeval.evaluate(
        *(udeval.load_conllu(io.StringIO(format_conllu(part)), "file", {}) for part in (validation, predicted))
    )
    assert score_conll18(align_raw(nlp, validation)) == {
        name: round(100 * official[key].f1, 2) for name, key in UDEVAL_NAMES.items()
    }


def test_raw_equals_spacys_own_evaluation(nlp, validation):
    converted = conllu_to_docs(format_conllu(validation), n_sents=10, no_print=True)
    references = [Doc(nlp.vocab).from_bytes(doc.to_bytes()) for doc in converted]
    examples = [
        Example(nlp(running_text(part)), doc) for part, doc in zip(documents(validation), references, strict=True)
    ]
    theirs, ours = Scorer(nlp).score(examples), score_with_spacy(align_raw(nlp, validation))
    names = {"sentences": "sents_f", "upos": "pos_acc", "xpos": "tag_acc", "uas": "dep_uas", "las": "dep_las"}
    assert {name: ours[name] for name in names} == {name: round(100 * theirs[key], 2) for name, key in names.items()}


def test_the_protocols_count_differently():
    alignments = [Alignment([GOLD], [GUESS])]
    assert score_with_spacy(alignments) == {
        "tokens": 100,
        "sentences": 100,
        "upos": 83.33,
        "feats": 83.33,
        "lemma": 83.33,
        "uas": 80,
        "las": 60,
    }
    assert (score_conll18(alignments)["uas"], score_conll18(alignments)["las"]) == (66.67, 66.67)


def test_breakdowns():
    alignments = [Alignment([GOLD], [GUESS])]
    assert breakdowns.by_relation(alignments)["nsubj"] == {"words": 2, "precision": 100, "recall": 50, "f1": 66.67}
    assert breakdowns.by_feature(alignments)["Case"]["f1"] == breakdowns.by_tag(alignments)["PRON"]["f1"] == 0
    assert breakdowns.crossing_arcs(alignments) == {"arcs": 1, "recall": 0, "labelled_recall": 0}
    assert breakdowns.crossing_arcs([Alignment([GOLD], [GOLD])])["recall"] == 100


@pytest.mark.parametrize("kept", [[], ["upos"], ["upos", "head", "deprel"], ["lemma"]])
def test_a_text_is_scored_only_on_the_layers_that_it_has(kept):
    partial = Sentence([Word(word.form, **{name: getattr(word, name) for name in kept}) for word in GOLD.words])
    alignments = [Alignment([GOLD], [GOLD]), Alignment([partial], [GOLD])]
    assert set(score_conll18(alignments).values()) == set(score_with_spacy(alignments).values()) == {100}
    for breakdown in (breakdowns.by_tag, breakdowns.by_feature, breakdowns.by_relation):
        assert {row["precision"] for row in breakdown(alignments).values()} == {100}
    assert breakdowns.by_group(alignments, lambda _: "all")["all"]["feats"] == 100


def test_different_texts_are_refused():
    with pytest.raises(InputError, match="different texts"):
        score_parses(format_conllu([GOLD]), format_conllu([sentence_of("com cuman VERB 0 root")]))


def test_the_evaluate_metric(tmp_path):
    metric = evaluate.load(str(ROOT / "model_card" / "ud_parsing"), cache_dir=str(tmp_path))
    rows = list(to_rows([GOLD, GOLD]))
    assert metric.compute(predictions=[format_conllu([GUESS, GOLD])], references=rows)["las"] == 80
    assert metric.compute(predictions=rows, references=rows, protocol="conll18")["las"] == 100
