import pytest

from ang_bocere.cli.outputs import choose_format, open_output
from ang_bocere.errors import InputError
from ang_bocere.formats.writers import WRITERS
from support import INPUTS

TEXT = INPUTS / "00_base.txt"


@pytest.mark.parametrize("name", WRITERS)
def test_a_corrected_file_needs_force(bocere, tmp_path, name):
    target = tmp_path / f"a.{name}"
    assert [bocere("parse", TEXT, "-o", target)[0] for _ in range(2)] == [0, 0]
    fresh = target.read_bytes()
    for corrected in (fresh.replace(b"NOUN", b"VERB"), fresh + b"\n", fresh[:-1]):
        target.write_bytes(corrected)
        status, _, err = bocere("parse", TEXT, "-o", target)
        assert (status, "add --force" in err, target.read_bytes()) == (1, True, corrected)
    assert bocere("parse", TEXT, "-o", target, "--force")[0] == 0
    assert (list(tmp_path.iterdir()), target.read_bytes()) == ([target], fresh)


def test_a_folder_keeps_its_corrected_file_and_gets_the_others(bocere, tmp_path):
    (tmp_path / "00_base.conllu").write_text("mine")
    assert bocere("parse", TEXT, INPUTS / "01_eth.txt", "-o", tmp_path)[0] == 1
    assert (tmp_path / "00_base.conllu").read_text() == "mine"
    assert "cyning" in (tmp_path / "01_eth.conllu").read_text(encoding="utf-8")


def test_bytes_follow_the_same_rule(tmp_path):
    def write(data, **options):
        with open_output(tmp_path / "a.docx", **options) as output:
            output.buffer.write(data)

    (tmp_path / "a.docx").touch()
    write(b"\0\xff", force=False)
    with pytest.raises(InputError, match="exists and differs"):
        write(b"\0\xfe", force=False)
    with pytest.raises(InputError, match="is also an input"):
        write(b"\0\xfe", force=True, inputs=[tmp_path / "a.docx"])
    assert (tmp_path / "a.docx").read_bytes() == b"\0\xff"


@pytest.mark.parametrize(
    ("output", "name"),
    [(None, "conllu"), ("a.CSV", "csv"), ("a.tei", "xml"), ("a.txt", "conllu"), ("a", "conllu"), ("a.csv/", "conllu")],
)
def test_the_suffix_chooses_the_format(output, name):
    assert choose_format(None, output, WRITERS) == name


@pytest.mark.parametrize("output", ["a.json", "a.tsv", "a.XLSX", "a.conllu.gz"])
def test_a_suffix_that_promises_another_format_is_refused(bocere, tmp_path, output):
    status, _, err = bocere("parse", TEXT, "-o", tmp_path / output)
    assert (status, ".conllu, .csv" in err, list(tmp_path.iterdir())) == (1, True, [])
    assert choose_format("jsonl", output, WRITERS) == "jsonl"
