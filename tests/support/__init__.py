import re
import subprocess
import sys
from pathlib import Path

from ang_bocere.ud.sentence import Sentence, Word

ROOT = Path(__file__).parents[2]
INPUTS = ROOT / "tests" / "inputs"
BASE = "Þa geseah se cyning þæt his þegnas wæron gode, and he geaf him twelf hringas."


def run(*command, check=True, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=False, **options)
    assert not (check and result.returncode), result.stdout[-3000:] + result.stderr[-3000:]
    return result


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def assert_valid_ud(*paths):
    for path in paths:
        run(Path(sys.executable).with_name("udvalidate"), "--lang", "ang", "--level", "2", path)


def analysis(words):
    return [(word.lemma, word.upos, word.xpos, word.feats, word.head, word.deprel) for word in words]


def doc_analysis(doc):
    return [(t.lemma_, t.pos_, t.tag_, str(t.morph), t.head.i, t.dep_, t.is_sent_start) for t in doc]


def sentence_of(*rows):
    """A sentence from rows of `form lemma upos head deprel [feats]`."""
    cells = [[*row.split(), "_"][:6] for row in rows]
    return Sentence(
        [Word(f, lemma, upos, "_", feats, int(head), deprel) for f, lemma, upos, head, deprel, feats in cells]
    )
