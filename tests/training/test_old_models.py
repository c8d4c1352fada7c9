import shutil
from pathlib import Path

import pytest
import spacy

from support import sentence_of
from training.recipes.schema import Source
from training.runs.adaptation import finetune

TEXT = "Wulf seceþ hundas. Cyning hȳreð biscopas."
# What the code that wrote the folders made of the text.
ANALYSIS = [
    ("wulf", "NOUN", "Case=Nom", "nsubj", 1),
    ("sēcan", "VERB", "", "ROOT", 1),
    ("hund", "NOUN", "Case=Acc", "obj", 1),
    (".", "PUNCT", "", "punct", 1),
    ("cyning", "NOUN", "Case=Nom", "nsubj", 5),
    ("hīeran", "VERB", "", "ROOT", 5),
    ("biscop", "NOUN", "Case=Acc", "obj", 5),
    (".", "PUNCT", "", "punct", 5),
]


def analyse(folder, text):
    return [(t.lemma_, t.pos_, str(t.morph), t.dep_, t.head.i) for t in spacy.load(folder)(text)]


@pytest.fixture(params=[1, 2, 3])
def folder(request, tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "models" / f"version-{request.param}.zip", tmp_path / "old")
    assert spacy.util.load_meta(tmp_path / "old" / "meta.json")["format_version"] == request.param
    return tmp_path / "old"


def test_an_old_folder_gives_its_own_analysis(folder):
    assert analyse(folder, TEXT) == ANALYSIS


def test_an_old_folder_can_be_saved_again(folder, tmp_path):
    spacy.load(folder).to_disk(tmp_path / "new")
    assert analyse(tmp_path / "new", TEXT) == ANALYSIS


def test_an_old_folder_fine_tunes(folder, tmp_path):
    correction = sentence_of(
        "wulf wulf NOUN 2 nsubj Case=Nom", "lufað lufigan VERB 0 root", "hundas hund NOUN 2 obj Case=Acc"
    )
    finetune([correction], [], tmp_path / "new", source=Source(title="Corrections", licence="CC0-1.0"), base=folder)
    assert analyse(tmp_path / "new", "Wulf lufað hundas.")[1][0] == "lufigan"
    assert analyse(tmp_path / "new", TEXT) == ANALYSIS
