import csv
import io
import shutil
import subprocess
import sys
import unicodedata

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from ang_bocere.errors import InputError
from ang_bocere.formats.rows import to_rows
from ang_bocere.search import read_corpus, read_dataset, search
from ang_bocere.search.dataset import CORPUS_FILE
from ang_bocere.search.store import Store
from ang_bocere.ud.conllu import format_conllu, parse_conllu
from support import INPUTS, ROOT
from support.searched import TEXT

CONLLU = format_conllu(TEXT)
OBJECTS = ("--query", "pattern { V -[obj]-> O }")


def rows_of(out):
    return list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))


@pytest.fixture
def parsed(tmp_path):
    (tmp_path / "a.conllu").write_text(CONLLU, encoding="utf-8")
    return tmp_path / "a.conllu"


@pytest.fixture
def dataset(tmp_path):
    works = [("wanderer", "The Wanderer", "verse")] * 2 + [("annals", "The Annals", "chronicle")] * 3
    sentences = list(parse_conllu(CONLLU))
    for number, sentence in enumerate(sentences, start=1):
        sentence.set("sent_id", f"s{number}")
        sentence.set("text", sentence.text)
        for word in sentence.words:
            word.set("Ref", str(number))
    rows = [
        row | {"work": work, "title": title, "genre": genre}
        for row, (work, title, genre) in zip(to_rows(sentences), works, strict=True)
    ]
    (tmp_path / CORPUS_FILE).parent.mkdir()
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / CORPUS_FILE)
    return tmp_path, sentences


def test_a_parsed_file(bocere, parsed):
    status, out, err = bocere("search", parsed, "--deprel", "obj", "--order", "before")
    assert (status, err) == (0, "1 hit\n")
    assert "| a-5       | He cwæð þæt se cyng þone | biscop | gesawe . |" in out
    assert bocere("search", parsed, "--lemma", "se", "--count", "colour")[0] == 1
    assert bocere("search", parsed, "--deprel", "obj", "--deprel", "iobj")[2] == "6 hits\n"


def test_a_raw_file(bocere):
    _, out, _ = bocere("search", INPUTS / "36_search.txt", "--lemma", "cyning", "--format", "csv")
    rows = [(row["line"], row["form"]) for row in rows_of(out)]
    assert rows == [("1", "cyning"), ("3", "cyninge"), ("5", "kyning"), ("7", "cyninges"), ("9", "cyng")]


def test_conllu_needs_no_spacy(parsed):
    faulty = parsed.with_name("b.conllu")
    faulty.write_text(CONLLU.replace("\t3\tpunct", "\t99\tpunct"), encoding="utf-8")
    code = "import sys; from ang_bocere.cli import main; main(sys.argv[1:]); sys.exit('spacy' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code, "search", parsed, faulty, "--lemma", "se"], capture_output=True)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, b"18 hits")
    assert b"3 of 5 sentences are faulty" in done.stderr


def test_a_match_is_a_row_with_columns_for_each_node(bocere, parsed):
    parsed.write_text(CONLLU.replace("þing\t", "=1+1\t"), encoding="utf-8")
    rows = rows_of(bocere("search", parsed, *OBJECTS, "--format", "csv")[1])
    assert [(row["V.lemma"], row["O.id"], row["O.form"]) for row in rows[:2]] == [
        ("sēon", "5", "biscop"),
        ("giefan", "7", "'=1+1"),
    ]


def test_counts_crossed_by_text(bocere, parsed):
    parsed.with_name("b.conllu").write_text(format_conllu(TEXT[:1]), encoding="utf-8")
    arguments = ["search", parsed.parent, *OBJECTS, "--count", "V#O", "--by", "work"]
    assert [list(row.values()) for row in rows_of(bocere(*arguments, "--format", "csv")[1])] == [
        ["a", "V << O", "4", "80.0", "133.333", "5", "30"],
        ["a", "O << V", "1", "20.0", "33.333", "5", "30"],
        ["b", "V << O", "1", "100.0", "200.0", "1", "5"],
        ["b", "O << V", "0", "0.0", "0.0", "1", "5"],
    ]
    last = bocere(*arguments)[1].splitlines()[-1]
    assert last.replace("|", "").split() == ["Total", "Total", "6", "100.00", "171.43", "35"]


def test_counts_by_document(bocere, parsed):
    parsed.write_text(f"{CONLLU}# newdoc id = second\n{CONLLU}", encoding="utf-8")
    parsed.with_name("b.conllu").write_text(format_conllu(TEXT[:1]), encoding="utf-8")
    rows = rows_of(bocere("search", parsed.parent, *OBJECTS, "--by", "document", "--format", "csv")[1])
    assert [(row["document"], row["count"]) for row in rows] == [("a", "5"), ("second", "5"), ("b", "1")]


def test_a_text_and_its_analysis_count_once(bocere, parsed):
    for name in ("a.txt", "copy.txt"):
        parsed.with_name(name).write_text("\n\n".join(sentence.text for sentence in TEXT), encoding="utf-8")
    status, _, err = bocere("search", parsed.parent, parsed, "--form", "biscop")
    assert (status, err.splitlines()[-1]) == (0, "3 hits")
    assert "a.txt is left out" in err and "copy.txt is left out" in err


def test_a_file_that_fails_does_not_stop_the_others(bocere, parsed):
    status, _, err = bocere("search", parsed.with_name("missing.conllu"), parsed, *OBJECTS)
    assert (status, err.splitlines()[-1]) == (1, "5 hits")


SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "padded": lambda text: text.replace("\n\n", "\n" + "\t" * 9 + "\n").encode(),
    "spaces": lambda text: text.replace("\t", " \t").encode(),
    "quoted": lambda text: text.replace("Case=Acc,Dat", '"Case=Acc,Dat"').encode(),
    "unended": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, save):
    text = "# sent_id = one\n1-2\tSecyning\t_\t_\t_\t_\t_\t_\t_\t_\n" + CONLLU
    (tmp_path / "[a]*.conllu").write_bytes(save(text))
    (tmp_path / "a.conllu").write_text("Not this file.")
    corpus = read_corpus(tmp_path / "[a]*.conllu")
    hits = search(corpus, 'pattern { V [lemma="sēon"]; V -[obj]-> O }')
    assert hits.column("O.Case") == ["Acc", "Acc", "Acc,Dat", "Acc"]
    assert hits.column("sent_id")[0] == "one"
    assert corpus.sentences(corpus.texts[0].sentences) == list(parse_conllu(text))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2\tdet", "1\tdet"),
        ("3\tnsubj", "1\tnsubj"),
        ("3\tpunct", "7\tpunct"),
        ("3\tpunct", "0\troot"),
        ("\n4\t", "\n5\t"),
    ],
)
def test_only_sound_trees_are_read_the_quick_way(parsed, old, new):
    assert len(Store().add_plain_file(parsed)) == len(TEXT)
    parsed.write_text(CONLLU.replace(old, new, 1), encoding="utf-8")
    assert Store().add_plain_file(parsed) is None


def test_the_dataset_by_work_and_genre(bocere, dataset):
    folder, sentences = dataset
    corpus = read_dataset(folder)
    assert corpus.sentences(corpus.select(["the annals"]).texts[0].sentences) == sentences[2:]
    assert search(corpus.select(genres=["verse"]), OBJECTS[1]).column("citation") == [
        "The Wanderer 1",
        "The Wanderer 2",
    ]
    rows = rows_of(bocere("search", "--corpus", folder, *OBJECTS, "--by", "genre", "--format", "csv")[1])
    assert rows_of(bocere("search", "--corpus", folder, *OBJECTS, "--count", "genre", "--format", "csv")[1]) == rows
    assert [(row["genre"], row["count"], row["words"]) for row in rows] == [
        ("verse", "2", "12"),
        ("chronicle", "3", "18"),
    ]
    assert "The Annals" in bocere("search", "--corpus", folder, "--list-works")[1]
    assert "did you mean wanderer" in bocere("search", "--corpus", folder, "--work", "wandrer", *OBJECTS)[2]


def test_the_dataset_from_the_hub(dataset, hub, tmp_path, monkeypatch):
    from huggingface_hub import HfApi, constants

    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "cache"))
    api = HfApi(token="test")
    api.create_repo("scribe/old-english-ud", repo_type="dataset")
    api.upload_file(
        path_or_fileobj=dataset[0] / CORPUS_FILE,
        path_in_repo=CORPUS_FILE,
        repo_id="scribe/old-english-ud",
        repo_type="dataset",
    )
    assert [text.title for text in read_dataset("scribe/old-english-ud").texts] == ["The Wanderer", "The Annals"]
    with pytest.raises(InputError, match="is no folder, and no dataset"):
        read_dataset("scribe/missing")


def test_a_lemma_is_looked_up_in_the_dictionary_of_the_model_in_use(bocere, tmp_path):
    (text := tmp_path / "text.txt").write_text("Se cyning wæs god. He sealde him hringas.", encoding="utf-8")
    bocere("parse", text, "-o", parsed := tmp_path / "text.conllu")
    query = ("search", parsed, "--lemma", "wesan,syllan", "--format", "csv")
    assert [row["form"] for row in rows_of(bocere(*query)[1])] == ["wæs", "sealde"]
    shutil.unpack_archive(ROOT / "tests" / "models" / "version-2.zip", without_dictionary := tmp_path / "model")
    assert "wæs" not in [row["form"] for row in rows_of(bocere(*query, "--model", without_dictionary)[1])]
