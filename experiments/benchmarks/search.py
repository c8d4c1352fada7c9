"""Time search beside Udapi and treesearch-ud: `python -m experiments.benchmarks.search --peers PYTHON`.

PYTHON is an interpreter, 3.12 or later, that has `udapi` and `treesearch-ud`. Nothing else should be running.
"""

import argparse
import json
import subprocess
import time
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ang_bocere.errors import InputError, report_errors
from ang_bocere.search import Query, read_corpus, search, tabulate
from ang_bocere.ud.conllu import read_conllu
from ang_bocere.views.concordance import concordance
from dataset_builder.sources.catalogue import read_works
from experiments.benchmarks import BENCHMARKS, machine
from experiments.benchmarks.interfaces import BOCERE, Row, Timer
from training.runs.results import current_commit

WORDS = 1_000_000
# Parsing a million words would take minutes, so this much of each source is parsed and then repeated.
SOURCES, CHARACTERS = ("thorpe", "oedt-prose", "aspr"), 160_000
SHOWN_HITS = 500

# Each system counts the objects that stand before their verb and are no pronouns.
REQUEST = "pattern { V -[obj]-> O; O << V } without { O [upos=PRON] }"
PEERS = {
    "udapi": """
import sys
from udapi.block.read.conllu import Conllu
reader = Conllu(filehandle=open(sys.argv[1], encoding="utf-8"))
print(sum(
    word.deprel == "obj" and word.upos != "PRON" and word.precedes(word.parent)
    for tree in iter(reader.read_tree, None) for word in tree.descendants
))""",
    "treesearch-ud": """
import sys, treesearch
query = treesearch.compile_query('MATCH { V []; O [upos!="PRON"]; V -[obj]-> O; O << V; }')
print(sum(1 for _ in treesearch.search(sys.argv[1], query)))""",
}
OTHER_COMMANDS = {
    "the same, as a concordance": ["--query", REQUEST],
    "`--lemma cyning`, as a concordance": ["--lemma", "cyning"],
    "`--form 'þa cwæð'`, as a concordance": ["--form", "þa cwæð"],
}
FURTHER_QUERIES: dict[str, str | Query] = {
    "objects before their verb": REQUEST,
    "a lemma": Query(lemma="god"),
    "a phrase": Query(form="he sæde"),
    "three nodes and a filter": "pattern { V -[1=nsubj]-> S; V -[obj]-> O } without { V -[1=aux]-> A }",
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m experiments.benchmarks.search", description=__doc__)
    parser.add_argument("--peers", type=Path, required=True, metavar="PYTHON")
    peers = parser.parse_args().peers
    with report_errors("benchmark"), TemporaryDirectory() as folder:
        about = {"machine": machine(), "commit": current_commit()}
        text = json.dumps(about | {"results": time_search(Path(folder), peers)}, indent=1)
    (BENCHMARKS / "search.json").write_text(text + "\n")
    print(text)


def time_search(scratch: Path, peers: Path) -> dict[str, Any]:
    timer = Timer(scratch)
    path, size = _write_corpus(scratch, timer)
    command = [*BOCERE, "search", path]
    hits, further = _time_further_queries(path)
    whole = {"bocere": timer([*command, "--query", REQUEST, "--by", "text"], repeats=3)}
    for name, program in PEERS.items():
        answer = scratch / "answer.txt"
        whole[f"{name} {_version(peers, name)}"] = timer(
            [peers, "-c", f"import sys; sys.stdout = open(sys.argv[2], 'w'){program}", path, answer]
        )
        if int(answer.read_text()) != hits:
            raise InputError(f"{name} finds {answer.read_text().strip()} hits and bocere {hits}")
    others = {name: timer([*command, *arguments]) for name, arguments in OTHER_COMMANDS.items()}
    return {"corpus": size | {"hits": hits}, "count": whole, "other commands": others, "further queries": further}


def _write_corpus(scratch: Path, timer: Timer) -> tuple[Path, dict[str, int]]:
    text, parsed, path = scratch / "text.txt", scratch / "parsed.conllu", scratch / "million.conllu"
    texts = ("\n\n".join(work.text for work in read_works(source))[:CHARACTERS] for source in SOURCES)
    text.write_text("\n\n".join(texts), encoding="utf-8")
    timer([*BOCERE, "parse", text, "-o", parsed])
    words = sum(len(sentence.words) for sentence in read_conllu(parsed))
    copies = ceil(WORDS / words)
    path.write_bytes(parsed.read_bytes() * copies)
    return path, {"words": words * copies, "copies": copies, "megabytes": round(path.stat().st_size / 2**20)}


def _time_further_queries(path: Path) -> tuple[int, dict[str, Row]]:
    """As in the demo: the corpus has answered a query of each kind, and a page of hits and their counts are made."""
    corpus = read_corpus(path)
    concordance(search(corpus, Query(form="and", lemma="and", upos="CCONJ", deprel="cc"))[:SHOWN_HITS])
    rows = {}
    for name, query in FURTHER_QUERIES.items():
        started = time.perf_counter()
        hits = search(corpus, query)
        concordance(hits[:SHOWN_HITS])
        tabulate(hits, [f"{hits.shown[0]}.lemma"], "text")
        rows[name] = {"seconds": round(time.perf_counter() - started, 3), "hits": len(hits)}
    return len(search(corpus, REQUEST)), rows


def _version(python: Path, package: str) -> str:
    code = f"from importlib.metadata import version; print(version({package!r}))"
    return subprocess.check_output([python, "-c", code], text=True).strip()


if __name__ == "__main__":
    main()
