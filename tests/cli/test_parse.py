import json
import shutil
import sys

import pytest

import ang_bocere
from ang_bocere.formats import passages
from ang_bocere.ud.conllu import parse_conllu, read_conllu
from support import BASE, INPUTS, assert_valid_ud, run

TEXT = INPUTS / "00_base.txt"
GOLD = INPUTS / "00_base.gold.conllu"


@pytest.mark.parametrize(
    "content",
    [None, bytes(range(256)), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"%PDF-1.4", b"PK\x03\x04 broken", b"<TEI><p>"],
)
def test_a_bad_file_gets_one_line(bocere, tmp_path, content):
    if content is not None:
        (tmp_path / "bad.txt").write_bytes(content)
    status, out, err = bocere("parse", tmp_path / "bad.txt")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "bad.txt" in err


@pytest.mark.parametrize("path", [TEXT, GOLD, INPUTS / "27_tei.xml", INPUTS / "28_word.docx"])
def test_standard_input_in_any_format(path):
    with path.open("rb") as stream:
        out = run(sys.executable, "-m", "ang_bocere", "parse", "-", stdin=stream).stdout
    assert next(parse_conllu(out)).text == BASE


def test_a_bad_file_does_not_stop_a_batch(bocere, tmp_path):
    status, _, err = bocere("parse", TEXT, tmp_path / "missing.txt", TEXT, "-o", tmp_path / "out.conllu")
    assert (status, "missing.txt:" in err) == (1, True)
    assert [s.get("sent_id") for s in read_conllu(tmp_path / "out.conllu")] == ["00_base-1", "00_base_2-1"]


def test_a_folder_in_and_a_folder_out(bocere, tmp_path):
    for name in ("in/a.txt", "in/sub/a.txt", "in/.hidden.txt", "in/~$lock.docx", "in/picture.png"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(TEXT, tmp_path / name)
    assert bocere("parse", tmp_path / "in", "--format", "jsonl", "-o", f"{tmp_path}/out/")[0] == 0
    written = sorted(path for path in (tmp_path / "out").rglob("*") if path.is_file())
    assert written == [tmp_path / "out/a.jsonl", tmp_path / "out/sub/a.jsonl"]
    assert json.loads(written[1].read_text(encoding="utf-8"))["text"] == BASE


def test_an_input_is_never_overwritten(bocere, tmp_path):
    source = shutil.copy(INPUTS / "31_untagged.conllu", tmp_path / "a.conllu")
    (tmp_path / "link").symlink_to(source)
    for output in (source, tmp_path / "link", tmp_path):
        status, _, err = bocere("parse", source, "-o", output)
        assert (status, "is also an input" in err) == (1, True)
    assert source.read_bytes() == (INPUTS / "31_untagged.conllu").read_bytes()


def test_a_failed_run_leaves_the_old_output(bocere, tmp_path):
    (tmp_path / "out").write_text("old")
    assert bocere("parse", tmp_path / "missing.txt", "-o", tmp_path / "out")[0] == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


def test_annotation_is_kept_unless_overwritten(bocere):
    (gold,), (kept,), (redone,) = (
        list(parse_conllu(text))
        for text in (
            GOLD.read_text(encoding="utf-8"),
            bocere("parse", GOLD)[1],
            bocere("parse", GOLD, "--overwrite")[1],
        )
    )
    assert [(w.lemma, w.feats, w.head, w.deprel) for w in kept.words] == [
        (w.lemma, w.feats, w.head, w.deprel) for w in gold.words
    ]
    assert (redone.words[1].lemma, redone.comments) == ("gesēon", gold.comments)


def test_processes_do_not_change_the_output(bocere, tmp_path, monkeypatch):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", 200)
    (tmp_path / "a.txt").write_text(f"{BASE}\n\n" * 40, encoding="utf-8")
    assert bocere("parse", tmp_path / "a.txt", "--processes", 2, "-o", tmp_path / "a.conllu")[0] == 0
    assert (tmp_path / "a.conllu").read_text(encoding="utf-8") == bocere("parse", tmp_path / "a.txt")[1]
    assert_valid_ud(tmp_path / "a.conllu")


def test_a_line_that_is_too_long_names_its_place(bocere, tmp_path):
    (tmp_path / "a.txt").write_text("he com\n" + "þa " * 1001, encoding="utf-8")
    status, _, err = bocere("parse", tmp_path / "a.txt", "--sentence-per-line")
    assert (status, "a.txt:2: a sentence of 1001 words" in err) == (1, True)


def test_the_model_option(bocere, tmp_path):
    assert bocere("parse", TEXT, "--model", ang_bocere.WEIGHTS) == bocere("parse", TEXT)
    status, _, err = bocere("parse", TEXT, "--model", tmp_path)
    assert (status, err.count("\n"), "is not a whole model folder" in err) == (1, 1, True)


def test_faulty_sentences_are_kept_and_the_rest_analysed(bocere, tmp_path):
    broken = (INPUTS / "32_broken.conllu").read_text(encoding="utf-8")
    (tmp_path / "a.conllu").write_text(broken, encoding="utf-8")
    status, out, err = bocere("parse", tmp_path / "a.conllu")
    kept = [old == new for old, new in zip(broken.split("\n\n"), out.split("\n\n"), strict=True)]
    assert (status, "3 of 8 sentences are faulty" in err) == (0, True)
    assert kept == [False, True, False, False, False, True, False, True, True]
    # New heads mend a broken tree, but nothing mends a broken row.
    assert "1 of 8 sentences is faulty" in bocere("parse", tmp_path / "a.conllu", "--overwrite")[2]


CHECKED = """# sent_id = a
# text = Se cyning com
# checked = Yes
1	Se	se	DET	_	_	2	det	_	Folio=1r
2	cyning	gārsecg	NOUN	_	_	3	nsubj	_	Gloss=my own sense|TagConf=0.01
3	com	cuman	VERB	_	_	0	root	_	_

"""


def test_nothing_is_filled_into_a_checked_sentence(bocere, tmp_path):
    (tmp_path / "a.conllu").write_text(CHECKED, encoding="utf-8")
    assert bocere("parse", tmp_path / "a.conllu") == (0, CHECKED, "")


def test_overwriting_leaves_nothing_of_the_old_analysis(bocere, tmp_path):
    (tmp_path / "a.conllu").write_text(CHECKED, encoding="utf-8")
    out = bocere("parse", tmp_path / "a.conllu", "--overwrite")[1]
    assert [old for old in ("checked", "gārsecg", "my own sense", "TagConf=0.01", "Folio=1r") if old in out] == [
        "Folio=1r"
    ]
    assert "king" in next(parse_conllu(out)).words[1].get("Gloss")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_offsets_and_spaces_lead_back_to_the_source(bocere, tmp_path, monkeypatch, line_end):
    monkeypatch.setattr(passages, "PASSAGE_CHARACTERS", 200)
    text = f"{BASE}  He\tcom\nham.\n\n" * 9
    (tmp_path / "a.txt").write_text(text, encoding="utf-8-sig", newline=line_end)
    lines = bocere("parse", tmp_path / "a.txt", "--format", "jsonl")[1].splitlines()
    words = [word for line in lines for word in json.loads(line)["words"]]
    assert [text[word["start"] : word["end"]] for word in words] == [word["form"] for word in words]
    assert words[-1]["end"] == len(text.rstrip())
    sentences = parse_conllu(bocere("parse", tmp_path / "a.txt")[1])
    assert "".join(w.form + w.spaces_after for sentence in sentences for w in sentence.words).rstrip() == text.rstrip()
