"""Our own glosses and corrections, from the TSV files in `corrections/`. They are model-labelled.

A row names an entry by its id, and its other cells are blank unless they change something. A new id adds an entry,
which also splits off a homograph. `same_as` merges the entry into another, where its id goes on leading.
"""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ang_bocere.dictionary import Dictionary
from ang_bocere.dictionary.cells import parse_cells
from ang_bocere.dictionary.entry import ID, NAME_TYPES
from ang_bocere.dictionary.stems import parse_forms
from ang_bocere.dictionary.tables import grammar_table
from ang_bocere.dictionary.variants import unmark
from ang_bocere.errors import InputError
from dataset_builder.dictionary.clark_hall import GENDERS
from dataset_builder.dictionary.draft import Draft

FOLDER = Path(__file__).with_name("corrections")
SOURCE = "bocere"
VERB_CLASSES = ("weak", "irregular", *(f"s{number}" for number in range(1, 8)))
LABELS = ("plural", "poetic", "participle", "listed")
USUAL_PROMINENCE = 6


class Correction(NamedTuple):
    id: str
    headword: str = ""
    # Any of: genders such as `mn`, a verb's class, a name's type, a label, `singular`, and `usual` or `rare`.
    grammar: str = ""
    gloss: str = ""
    # Spellings to add, and with a leading minus those to remove.
    spellings: str = ""
    forms: str = ""
    same_as: str = ""


def correction_files() -> list[Path]:
    return sorted(FOLDER.glob("*.tsv"))


def read_corrections(paths: Iterable[Path]) -> Iterator[tuple[str, Correction]]:
    """Each row with its place."""
    for path in paths:
        with path.open(encoding="utf-8", newline="") as stream:
            rows = csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
            yield from ((f"{path}:{rows.line_num}", Correction(**row)) for row in rows)


def write_corrections(batch: str, corrections: Iterable[Correction]) -> Path:
    """Add rows to a batch's file."""
    path = FOLDER / f"{batch}.tsv"
    rows = path.read_text(encoding="utf-8").splitlines() if path.exists() else ["\t".join(Correction._fields)]
    rows += ["\t".join(correction).rstrip("\t") for correction in corrections]
    path.write_text("".join(f"{row}\n" for row in dict.fromkeys(rows)), encoding="utf-8")
    return path


def apply_corrections(dictionary: Dictionary, corrections: Iterable[tuple[str, Correction]]) -> None:
    # New entries come first and merges last, so that no file depends on the order of the files.
    corrections = sorted(corrections, key=lambda row: not row[1].headword)
    ids = {entry_id for _, correction in corrections for entry_id in (correction.id, correction.same_as)}
    drafts = {entry_id: Draft.from_entry(dictionary[entry_id]) for entry_id in sorted(ids) if entry_id in dictionary}
    redirects: dict[str, str] = {}
    for merging in (False, True):
        for place, correction in corrections:
            try:
                if merging and correction.same_as:
                    _merge(drafts, redirects, correction)
                elif not merging and any(correction[1:-1]):
                    _correct(drafts, correction)
            except ValueError as error:
                raise InputError(f"{place}: {error}") from None
    for draft in drafts.values():
        dictionary.put(draft.to_entry())
    for old in redirects:
        dictionary.redirect(old, _follow(redirects, old))


def _correct(drafts: dict[str, Draft], correction: Correction) -> None:
    if correction.id not in drafts:
        if not (parts := ID.fullmatch(correction.id)) or not correction.headword:
            raise ValueError(
                f"{correction.id} is no entry's id; a new entry needs an id such as secg.n2, and a headword"
            )
        verb_class = "weak" * (parts["word_class"] == "v")
        drafts[correction.id] = Draft("", parts["word_class"], correction.id, verb_class=verb_class, prominence=2)
    draft = drafts[correction.id]
    if correction.headword:
        draft.spellings += [draft.headword] * (unmark(draft.headword) not in ("", unmark(correction.headword)))
        draft.headword = correction.headword
    if correction.gloss:
        draft.gloss = correction.gloss
        draft.sources.append(SOURCE)
    for word in correction.grammar.split():
        _set_grammar(draft, word)
    changes = correction.spellings.split()
    draft.spellings = [s for s in (*draft.spellings, *changes) if f"-{s}" not in changes and not s.startswith("-")]
    draft.forms += map(_checked_form, correction.forms.split())


def _set_grammar(draft: Draft, word: str) -> None:
    if set(word) <= set(GENDERS):
        draft.genders = [GENDERS[letter] for letter in word]
    elif word in VERB_CLASSES:
        draft.verb_class = word
    elif word in NAME_TYPES:
        draft.name_type = word
    elif word in LABELS:
        draft.labels.append(word)
    elif word == "singular":
        draft.labels = [label for label in draft.labels if label != "plural"]
    elif word in ("usual", "rare"):
        draft.prominence = max(draft.prominence, USUAL_PROMINENCE) if word == "usual" else 0
        draft.labels += ["rare"] * (word == "rare")
    else:
        known = ", ".join(("m", "f", "n", *VERB_CLASSES, *NAME_TYPES, *LABELS, "singular", "usual", "rare"))
        raise ValueError(f"{word!r} is not a word of grammar; use {known}")


def _checked_form(form: str) -> str:
    letters, table = next(parse_forms([form]))
    if table.removesuffix("*") not in grammar_table("endings"):
        try:
            parse_cells(table)
        except KeyError as error:
            raise ValueError(f"{form}: {error} is neither a table of endings nor a feature's value") from None
    if not letters.isalpha():
        raise ValueError(f"{form}: a form has only letters")
    return form if ":" in form else f"{form}:"


def _merge(drafts: dict[str, Draft], redirects: dict[str, str], correction: Correction) -> None:
    old, new = _follow(redirects, correction.id), _follow(redirects, correction.same_as)
    if missing := [entry_id for entry_id in (old, new) if entry_id not in drafts]:
        raise ValueError(f"{missing[0]} is no entry's id")
    if old == new:
        return
    merged, kept = drafts.pop(old), drafts[new]
    redirects[old] = new
    kept.sources += [source for source in merged.sources if source != SOURCE]
    kept.bosworth_toller = kept.bosworth_toller or merged.bosworth_toller
    # An entry of another class was one of the kept entry's forms, which its paradigm or a correction gives.
    if merged.word_class == kept.word_class:
        kept.spellings += [merged.headword, *merged.spellings]
        kept.forms += merged.forms
        kept.prominence = max(kept.prominence, merged.prominence)


def _follow(redirects: dict[str, str], entry_id: str) -> str:
    while entry_id in redirects:
        entry_id = redirects[entry_id]
    return entry_id
