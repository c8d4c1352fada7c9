import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from ang_bocere.errors import InputError
from dataset_builder.dictionary.listings import read_dictionaries
from dataset_builder.sources import texts
from dataset_builder.sources.pinned import fetch, pins
from dataset_builder.sources.texts import Excerpt
from dataset_builder.sources.works import Work
from dataset_builder.treebank.decontamination import HeldOut
from support import sentence_of


def mirror(folder, content):
    (pin,) = pins("rood")
    path = folder / pin["repository"] / pin["commit"] / pin["path"]
    path.parent.mkdir(parents=True)
    path.write_bytes(content)


def test_a_changed_file_is_refused(tmp_path, monkeypatch):
    mirror(tmp_path, b"changed")
    monkeypatch.setenv("BOCERE_SOURCES", str(tmp_path))
    with pytest.raises(InputError, match="SHA-256"):
        fetch("rood")


def test_files_are_downloaded_from_a_url(corpora, tmp_path, monkeypatch):
    content = fetch("rood")[0].read_bytes()
    mirror(tmp_path / "site", content)
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("BOCERE_SOURCES", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        assert fetch("rood")[0].read_bytes() == content
        server.shutdown()


def test_decontamination_sees_through_spelling_and_punctuation():
    held_out = HeldOut([sentence_of(*(f"{form} _ X 0 root" for form in "Ða com se cyning and".split()))])
    passage = Excerpt(
        Work("book", "thorpe", "A Book", "homily", []),
        ["He sæt.", "Þā, cōm sē cyning.", "com se cyning 7 heo", "Þa com se eorl."],
    )
    assert [kept.sentences for kept in held_out.remove_from([passage])] == [["He sæt."], ["Þa com se eorl."]]


def test_translations_and_page_marks_are_gone(corpora):
    text = " ".join(sentence for passage in texts.read_excerpts("thorpe") for sentence in passage.sentences)
    assert 85_000 < len(text.split()) < 100_000
    assert not any(debris in text for debris in ("{", " the ", "Gutenberg"))


def test_dictionaries_follow_the_treebanks_conventions(corpora):
    entries = read_dictionaries()
    assert ("hring", "NOUN", "Masc", "clark-hall") in {(e.lemma, e.upos, e.traits, e.source) for e in entries}
    assert ("cyngas", "cyning") in {(entry.form, entry.lemma) for entry in entries}
    assert not set("þġċá-") & {letter for entry in entries for letter in entry.lemma}
