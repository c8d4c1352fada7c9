import json

from ang_bocere.ud.conllu import format_conllu
from support import INPUTS, sentence_of

GOLD = INPUTS / "00_base.gold.conllu"


def test_tables_and_json(bocere):
    status, out, _ = bocere("evaluate", GOLD, "--json")
    assert (status, list(json.loads(out)["protocols"])) == (0, ["raw", "conll18", "given"])
    tables = bocere("evaluate", GOLD)[1]
    assert "| nsubj " in tables
    assert "Any spelling" in tables


def test_faulty_sentences_are_counted_and_the_rest_scored(bocere):
    status, out, err = bocere("evaluate", INPUTS / "32_broken.conllu", "--json")
    assert (status, json.loads(out)["size"]) == (0, {"sentences": 5, "words": 15, "left_out": 3})
    assert "3 of 8 sentences are faulty and left out" in err
    assert "3 of the 5 sentences that are scored had faults" in err


def test_a_foreign_tagset_gets_no_rows_of_zeros(bocere, tmp_path):
    proiel = sentence_of("Se se Pd 2 atr NUMBs", "cyning cyning Nb 3 sub NUMBs", "com cuman V- 0 pred PERS3")
    (tmp_path / "a.conll").write_text(format_conllu([proiel]), encoding="utf-8")
    status, out, err = bocere("evaluate", tmp_path / "a.conll", "--json")
    report = json.loads(out)
    assert (status, "not the model's: UPOS, FEATS, DEPREL" in err) == (0, True)
    assert all(list(row) == ["tokens", "sentences", "lemma", "uas"] for row in report["protocols"].values())
    assert not any(report[table] for table in ("tags", "features", "relations"))
    assert "tag" not in report["confidence"]


def test_genres(bocere, tmp_path):
    text = GOLD.read_text(encoding="utf-8")
    genres = "".join(f"# genre = {genre}\n{text}" for genre in ("verse", "prose", "verse"))
    (tmp_path / "a.conllu").write_text(genres, encoding="utf-8")
    table = json.loads(bocere("evaluate", tmp_path / "a.conllu", "--json")[1])["genres"]
    assert {genre: row["words"] for genre, row in table.items()} == {"prose": 17, "verse": 34}
