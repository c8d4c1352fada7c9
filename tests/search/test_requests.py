"""Requests in Grew's language, against a matcher that tries every assignment of words to nodes."""

import operator
import random
import re
from itertools import product

import pytest

from ang_bocere.errors import InputError
from ang_bocere.search import Corpus, search, tabulate
from ang_bocere.ud.sentence import Sentence, Word, parse_pairs
from support.searched import TEXT

CORPUS = Corpus.from_sentences(TEXT)
VALUES = {
    "form": ["a", "b", "ab"],
    "lemma": ["a", "b", "ab"],
    "upos": ["NOUN", "VERB", "PRON"],
    "Case": ["Nom", "Acc", "Acc,Dat"],
    "Number": ["Sing", "Plur"],
    "Gloss": ["a", "b"],
}
RELATIONS = ["obj", "obl", "obl:tmod", "nsubj", "nsubj:pass"]
OPERATORS = {"=": operator.eq, "<>": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}


def random_sentence(rng):
    order = rng.sample(range(1, (length := rng.randint(1, 5)) + 1), length)
    heads = {word: rng.choice(order[:index]) if index else 0 for index, word in enumerate(order)}

    def pairs(*names):
        return "|".join(f"{name}={rng.choice(VALUES[name])}" for name in names if rng.random() < 0.7) or "_"

    return Sentence(
        [
            Word(
                *(rng.choice(VALUES[name]) for name in ("form", "lemma", "upos")),
                feats=pairs("Case", "Number"),
                head=heads[number],
                deprel=rng.choice(RELATIONS) if heads[number] else "root",
                misc=pairs("Gloss"),
            )
            for number in range(1, length + 1)
        ]
    )


def graph_of(sentence):
    """Each node's features, with the anchor first."""
    return [{"form": "__0__"}] + [
        {"form": w.form, "lemma": w.lemma, "upos": w.upos, "head": w.head, "label": w.deprel}
        | parse_pairs(w.feats)
        | parse_pairs(w.misc)
        for w in sentence.words
    ]


# Each of these makes a piece of a request twice over: as text, and as a function that says whether it holds.


def random_test(rng):
    name = rng.choice(list(VALUES))
    values = rng.sample(VALUES[name], rng.randint(1, 2))
    listed = "|".join(f'"{value}"' for value in values)
    first = values[0][0]
    return rng.choice(
        [
            (f"{name}={listed}", lambda node: node.get(name) in values),
            (f"{name} <> {listed}", lambda node: name in node and node[name] not in values),
            (name, lambda node: name in node),
            (f"!{name}", lambda node: name not in node),
            (f'{name}=re"{first}.*"', lambda node: node.get(name, "").startswith(first)),
            (f"{name}=/{first.upper()}/i", lambda node: node.get(name, "").lower() == first.lower()),
        ]
    )


def random_label(rng):
    labels = rng.sample([*RELATIONS, "root"], 3)
    return rng.choice(
        [
            ("->", lambda label: True),
            (f"-[{'|'.join(labels)}]->", lambda label: label in labels),
            (f"-[^{'|'.join(labels)}]->", lambda label: label not in labels),
            ("-[1=obl|nsubj]->", lambda label: label not in ("obj", "root")),
            ("-[1=nsubj|obj, !2]->", lambda label: label in ("nsubj", "obj")),
            ("-[2<>pass]->", lambda label: label == "obl:tmod"),
            (r'-[re"ob\(j\|l\)"]->', lambda label: label in ("obj", "obl")),
        ]
    )


def dominates(graph, above, below):
    return below > 0 and (graph[below]["head"] == above or dominates(graph, above, graph[below]["head"]))


def random_clause(rng, names):
    x, y = rng.sample(names, 2) if len(names) > 1 else names * 2
    (one, passes_one), (two, passes_two) = random_test(rng), random_test(rng)
    arrow, fits = random_label(rng)
    sign, number = rng.choice(list(OPERATORS)), rng.randint(-2, 3)
    f, g = rng.choice([("lemma", "lemma"), ("form", "lemma"), ("Case", "Case")])

    def is_edge(graph, head, dependent):
        return graph[dependent].get("head") == head and fits(graph[dependent]["label"])

    def both(graph, at):
        return f in graph[at[x]] and g in graph[at[y]]

    edge = (f"{x} {arrow} {y}", lambda graph, at: is_edge(graph, at[x], at[y]))
    about_one = [
        (f"{x} [{one}]", lambda graph, at: passes_one(graph[at[x]])),
        (f"{x} [{one}, {two}]", lambda graph, at: passes_one(graph[at[x]]) and passes_two(graph[at[x]])),
        (f"{x} [{one}]|[{two}]", lambda graph, at: passes_one(graph[at[x]]) or passes_two(graph[at[x]])),
        (f'{x}.upos <> "VERB"', lambda graph, at: graph[at[x]].get("upos", "VERB") != "VERB"),
        (f"* {arrow} {x}", lambda graph, at: any(is_edge(graph, n, at[x]) for n in range(len(graph)))),
        (f"{x} {arrow} *", lambda graph, at: any(is_edge(graph, at[x], n) for n in range(len(graph)))),
    ]
    about_two = [
        *[edge] * 4,
        (f"{x} ->> {y}", lambda graph, at: dominates(graph, at[x], at[y])),
        (f"{x} < {y}", lambda graph, at: at[x] + 1 == at[y]),
        (f"{x} << {y}", lambda graph, at: at[x] < at[y]),
        (f"{x} >> {y}", lambda graph, at: at[x] > at[y]),
        (f"{x}.__id__ < {y}.__id__", lambda graph, at: at[x] < at[y]),
        (f"delta({x},{y}) {sign} {number}", lambda graph, at: OPERATORS[sign](at[y] - at[x], number)),
        (f"length({x},{y}) {sign} {number}", lambda graph, at: OPERATORS[sign](abs(at[y] - at[x]), number)),
        (f"{x}.{f} = {y}.{g}", lambda graph, at: both(graph, at) and graph[at[x]][f] == graph[at[y]][g]),
        (f"{x}.{f} <> {y}.{g}", lambda graph, at: both(graph, at) and graph[at[x]][f] != graph[at[y]][g]),
    ]
    return rng.choice(about_one + about_two * (x != y))


def random_block(rng, old, new):
    clauses = [random_clause(rng, old + new) for _ in range(rng.randint(1, 2))]
    text = "; ".join([f"{name} []" for name in new] + [text for text, _ in clauses])

    def extensions(graph, bound):
        for nodes in product(range(len(graph)), repeat=len(new)):
            at = bound | dict(zip(new, nodes, strict=True))
            distinct = [node for name, node in at.items() if not name.endswith("$")]
            if len(set(distinct)) == len(distinct) and all(holds(graph, at) for _, holds in clauses):
                yield at

    return f"{{ {text} }}", extensions


def test_requests_agree_with_brute_force():
    rng = random.Random(0)
    sentences = [random_sentence(rng) for _ in range(12)]
    corpus = Corpus.from_sentences(sentences)
    with_hits = 0
    for _ in range(200):
        names = rng.sample(["A", "B", "C", "D$"], rng.randint(1, 3))
        pattern, matches = random_block(rng, [], names)
        filters = [
            (
                rng.choice(["with", "without"]),
                *random_block(rng, names, rng.sample(["E", "F", "G$"], rng.randint(0, 2))),
            )
            for _ in range(rng.randint(0, 2))
        ]
        request = " ".join([f"pattern {pattern}", *(f"{keyword} {text}" for keyword, text, _ in filters)])
        expected = [
            (number, *at.values())
            for number, graph in enumerate(map(graph_of, sentences))
            for at in matches(graph, {})
            if all(any(extend(graph, at)) == (keyword == "with") for keyword, _, extend in filters)
        ]
        hits = search(corpus, request)
        ids = (map(int, hits.column(f"{name}.id")) for name in names)
        assert list(zip(hits.sentences.tolist(), *ids, strict=True)) == expected, request
        with_hits += bool(expected)
    assert with_hits > 120


@pytest.mark.parametrize(
    ("request_", "matches"),
    [
        ("pattern { V -[obj]-> O; O << V } without { O [upos=PRON] }", ["biscop gesawe"]),
        ("without { V << O } % a comment\npattern { V -[obj]-> O } pattern { O [Case=Acc] }", ["biscop gesawe"]),
        ('pattern { e.label = "iobj"; e: V -> O }', ["cyninge geaf"]),
        ('pattern { X [lemma="cweþan"] }', ["cwæð"]),
        ('pattern { X [norm="þa"] }', ["ða"]),
        ('pattern { X [form="þa"] }', []),
        ('pattern { A [form="__0__"]; A < X; X [upos=PRON] }', ["He", "He"]),
        ('global { sent_id = "text-3" } pattern { X [upos=VERB] }', ["seah"]),
    ],
)
def test_requests(request_, matches):
    assert search(CORPUS, request_).column("match") == matches


@pytest.mark.parametrize(
    ("request_", "message"),
    [
        ("V -[obj]-> O", "a request looks like pattern"),
        ("pattern { V -[obj]-> O", "ends too soon"),
        ("pattern { V -[obj]> O }", "line 1, column 18"),
        ("pattern { V [lemma=“se”] }", "straight double quotes"),
        ("without { V [] }", "has no pattern"),
        ("pattern { V -[obj]-> O; P << V }", "node P is not declared"),
        ("pattern { V -[ojb]-> O }", "did you mean obj"),
        ("pattern { V [upos=verb] }", "did you mean VERB"),
        ("pattern { V [] } without { V [case=Dat] }", "did you mean Case"),
        ("pattern { e: A -> B; f: C -> D; e >< f }", "not supported"),
        ("pattern { e: A -> B; f: C -> D; e <> f }", "not supported"),
        ("pattern { e: A -> B; C []; C << e }", "not supported"),
        ("pattern { A -[E:nsubj]-> B }", "unknown"),
        ("pattern { A []; B []; A.Person < B.Person }", "not supported"),
        ("pattern { A [] } global { is_projective }", "not supported"),
        ("pattern { A [] } commands { del_node A }", "not supported"),
        ('pattern { A [form=re"se|he"] }', re.escape("write /se|he/")),
        ("pattern { A [form=/(/] }", "cannot be read"),
        ("pattern { A [form=/(a{999}){999}/] }", "repeats more than the limit"),
        ("pattern { " + " ".join(f"N{n} [];" for n in range(13)) + " }", "limit of 12 nodes"),
    ],
)
def test_a_request_is_refused_with_its_reason(request_, message):
    with pytest.raises(InputError, match=message):
        search(CORPUS, request_)


def test_a_request_that_would_not_end_is_given_up():
    corpus = Corpus.from_sentences([Sentence([Word("a" * 60)] * 300)])
    endless = "pattern { A [] } without { B []; C []; D []; E []; F [] }"
    for request in (endless, r"pattern { A [form=/(a|aa)+\1b/] }"):
        with pytest.raises(InputError, match=r"limit of 0\.2 seconds"):
            search(corpus, request, seconds=0.2)


def test_counts_by_nodes_edges_order_and_whether():
    hits = search(CORPUS, "pattern { e: V -[obj]-> O; V -[nsubj]-> S }")

    def counted(column):
        return {values[0]: count for values, count in tabulate(hits, [column]).whole.counts.items()}

    assert counted("S#V#O") == {"S << V << O": 3, "V << S << O": 1, "S << O << V": 1}
    assert counted("{ S [upos=PRON] }") == {"yes": 1, "no": 4}
    assert counted("delta(V,O)") == counted("e.delta") == {"2": 2, "4": 1, "3": 1, "-1": 1}
    assert counted("V.lemma") == {"sēon": 4, "giefan": 1}
    assert hits[4].indices == {"V": 7, "O": 6, "S": 4}
    with pytest.raises(InputError, match="could be any node's"):
        counted("lemma")
