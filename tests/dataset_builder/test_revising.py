"""From a draft to stored labels and back, on a made-up poem."""

import pytest

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.errors import InputError
from ang_bocere.ud.conllu import format_conllu
from dataset_builder.revised import treebank
from dataset_builder.revised.audit import score_agreement
from dataset_builder.revised.codes import apply_code, to_code
from dataset_builder.revised.desk import ANSWER, MODEL, Batch
from dataset_builder.revised.entries import Entries
from dataset_builder.revised.second_looks import prepare_disputes, prepare_settlement
from dataset_builder.revised.sheet import Refusal
from dataset_builder.revised.store import Place, batch_path, write_batch
from dataset_builder.revised.treebank import Joiner, build_revised
from dataset_builder.sources.works import Unit, Work
from dataset_builder.treebank.decontamination import HeldOut
from support import sentence_of

LINES = ["Se cyning sloh    þone secg;", "feoll on gold."]
PAST = "Mood=Ind|Number=Sing|Person=3|Tense=Past|VerbForm=Fin"
NOMINATIVE = "Case=Nom|Gender=Masc|Number=Sing"
# The draft takes the object for a second subject.
RIGHT = "1: 5 obj a\n2: ok\n"


@pytest.fixture(scope="module")
def dictionary():
    return Dictionary.from_entries(
        [
            Entry("se.pron", "sē", "pron", "the", labels=("listed",), forms=("sē:", "ðone:")),
            Entry("cyning.n", "cyning", "n", "king", ("Masc",)),
            Entry("secg.n", "secg", "n", "man", ("Masc",), prominence=5),
            Entry("secg.n2", "secg", "n", "sword", ("Fem",)),
            Entry("gold.n", "gold", "n", "gold", ("Neut",)),
            Entry("slean.v", "slēan", "v", "strike", verb_class="s6", forms=("slōh:",)),
            Entry("feallan.v", "feallan", "v", "fall", verb_class="s7"),
            Entry("on.prep", "on", "prep", "on"),
        ]
    )


@pytest.fixture
def poem(monkeypatch):
    work = Work("poem", "aspr", "A Poem", "verse", [Unit(str(n), line, "\n") for n, line in enumerate(LINES, 7)])
    monkeypatch.setattr(treebank, "find_work", lambda _: work)
    return work


@pytest.fixture
def joiner(poem, dictionary, tmp_path):
    return Joiner({"train": []}, dictionary, tmp_path / "labels")


@pytest.fixture
def revise(dictionary, tmp_path):
    """Answer a batch, and store it."""

    def run(answer, name="train/001", entries=None):
        batch, entries = Batch(tmp_path / "desk", name), entries or Entries(dictionary)
        if not batch.folder.exists():
            batch.write(MODEL, draft())
        batch.prepare(entries)
        (batch.folder / ANSWER).write_text(answer, encoding="utf-8")
        revision = batch.revise(entries)
        write_batch(batch_path(name, tmp_path / "labels"), revision.sentences)
        return revision

    return run


def draft():
    first = sentence_of(
        f"Se se DET 2 det {NOMINATIVE}",
        f"cyning cyning NOUN 3 nsubj {NOMINATIVE}",
        f"sloh slēan VERB 0 root {PAST}",
        f"þone se DET 5 det {NOMINATIVE}",
        f"secg secg NOUN 3 appos {NOMINATIVE}",
        "; ; PUNCT 3 punct",
    )
    second = sentence_of(
        f"feoll feallan VERB 0 root {PAST}",
        "on on ADP 3 case",
        "gold gold NOUN 1 obl Case=Acc|Gender=Neut|Number=Sing",
        ". . PUNCT 1 punct",
    )
    Place("poem", 0).mark(first)
    Place("poem", 21).mark(second)
    return [first, second]


@pytest.mark.parametrize(
    "code", ["dsm", "gp", "nd", "1s.past", "pl.pres", "subs.past", "impp", "inf", "pp.npm", "asn.cmp"]
)
def test_a_code_reads_back(code):
    assert to_code(apply_code(code, "_")) == code


def test_the_sheet_offers_homographs(revise, dictionary, tmp_path):
    revise(RIGHT)
    sheet = "".join(Batch(tmp_path / "desk", "train/001").lay_out(Entries(dictionary)))
    assert "5 secg secg 'man' NOUN nsm 3:appos(sloh) | 2 secg n.f 'sword'\n" in sheet


def test_corrections_are_stored_without_the_text_and_joined_again(revise, joiner):
    revise("1: 5 obj a =2\n2: 3 lmod")
    stored = batch_path("train/001", joiner.root).read_text(encoding="utf-8")
    assert not any(form in stored for form in ("sloh", "þone", "feoll"))

    first, second = build_revised(joiner, HeldOut([]))["train"]
    assert (first.text, second.text) == ("Se cyning sloh þone secg;", "feoll on gold.")
    assert [(s.get("work"), s.get("genre"), s.get("line")) for s in (first, second)] == [
        ("A Poem", "verse", "7"),
        ("A Poem", "verse", "8"),
    ]
    assert (first.starts_document, second.starts_document) == (True, False)
    article, noun = first.words[3:5]
    assert (noun.get("Entry"), noun.deprel, to_code(noun.feats)) == ("secg.n2", "obj", "asf")
    assert (to_code(article.feats), second.words[2].deprel) == ("asf", "obl:lmod")


def test_an_arc_joins_sentences_and_a_root_splits_them(revise):
    (joined,) = revise("1: 5 obj a\n2: 1 1.3:conj").sentences
    assert [word.head for word in joined.words if word.upos != "PUNCT"] == [2, 3, 0, 5, 3, 3, 9, 7]
    revision = revise("1: 5 root\n2: ok")
    assert [s.forms[0] for s in revision.sentences] == ["Se", "þone", "feoll"]
    assert revision.remarks == ["1.4 þone: now starts a sentence"]


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("1: ok", "no line for sentence 2"),
        ("1: 9 obj\n2: ok", "'9' names no word"),
        ("1: 5 object\n2: ok", "1.5 secg: 'object' is no head"),
        ("1: 3 2:acl\n2: ok", "cycle"),
        ("1: 2 root 5 2:appos\n2: ok", "cut off from its root"),
        ("1: 5 nsubj\n2: ok", "second subject"),
        ("1: 5 =rinc\n2: ok", "rinc is new"),
        ("1: 3 NOUN =cyning\n2: ok", "needs one Case"),
    ],
)
def test_a_faulty_answer_is_refused(revise, answer, fault):
    with pytest.raises(Refusal, match=fault):
        revise(answer)


@pytest.mark.parametrize(("name", "added"), [("train/001", [("rinc.n", "m", "warrior")]), ("first/test-1", [])])
def test_only_training_text_adds_entries(revise, dictionary, name, added):
    entries = Entries(dictionary)
    revision = revise('1: 5 obj a =rinc "warrior"\n2: ok', name, entries)
    assert revision.sentences[0].words[4].lemma == "rinc"
    assert [(new.id, new.grammar, new.gloss) for new in entries.corrections()] == added


def test_a_changed_source_stops_the_build(revise, joiner, poem):
    revise(RIGHT)
    poem.units[1] = Unit("8", "feoll in gold.", "\n")
    with pytest.raises(InputError, match=r"001\.tsv:9: poem no longer has the words"):
        joiner.batch("train/001")


def test_train_loses_what_overlaps_an_evaluation_set(revise, joiner):
    revise(RIGHT)
    held_out = HeldOut([sentence_of(*(f"{form} _ X 0 root" for form in "sē cyning slōh ðone wer".split()))])
    assert [sentence.text for sentence in build_revised(joiner, held_out)["train"]] == ["feoll on gold."]


def test_two_revisions_are_settled_where_they_differ(revise, joiner, dictionary, tmp_path):
    revise(RIGHT, "first/test-1")
    revise("1: 5 obj a\n2: 3 lmod", "second/test-1")
    name = prepare_settlement(tmp_path / "desk", "test-1", joiner, Entries(dictionary))
    (shown,) = Batch(tmp_path / "desk", name).lay_out(Entries(dictionary))
    assert "1:obl(feoll) ≠ 1:lmod(feoll)" in shown
    revise("2: 3 b", name)
    assert format_conllu(joiner.batch(name)) == format_conllu(joiner.batch("second/test-1"))
    assert build_revised(joiner, HeldOut([]))["test"][1].words[2].deprel == "obl:lmod"
    assert score_agreement(joiner)["test"]["las"] == 87.5


def test_a_firm_dispute_gets_a_second_look(revise, joiner, tmp_path):
    revise(RIGHT)
    predictions = joiner.batch("train/001")
    for sentence, confidence in zip(predictions, ("0.60", "0.99"), strict=True):
        sentence.words[-2].feats = apply_code("d", sentence.words[-2].feats)
        sentence.words[-2].set("TagConf", confidence)
    (name,) = prepare_disputes(tmp_path / "desk", "model", joiner, predictions)
    assert [sentence.forms[0] for sentence in revise("1: 3 b", name).sentences] == ["feoll"]
    train = build_revised(joiner, HeldOut([]))["train"]
    assert [to_code(sentence.words[-2].feats) for sentence in train] == ["asm", "dsn"]
