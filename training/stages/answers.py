"""Work out in advance what a lemmatiser makes of frequent words, which makes it several times quicker."""

from collections.abc import Iterable
from dataclasses import replace

from ang_bocere.dictionary.entry import USUAL_TAGS
from ang_bocere.model.entries.answers import CAPITAL, AnswerTable, AnswerWriter
from ang_bocere.model.entries.chances import Chances
from ang_bocere.model.entries.lengths import UNKNOWN
from ang_bocere.model.entries.model import EntryModel
from ang_bocere.model.entries.options import PARTICIPLE
from ang_bocere.model.entries.table import FAR_MARK, OptionTable
from ang_bocere.ud.sentence import BLANK

# Features seldom overturn an entry whose rival has less than this share of its chance.
MAX_RIVAL_SHARE = 0.08
TAGS_OF_KINDS = {kind: (upos,) for kind, upos in USUAL_TAGS.items()} | {PARTICIPLE: ("VERB", "ADJ")}


def tabulate_options(model: EntryModel, norms: Iterable[str]) -> OptionTable:
    found = {}
    for norm in norms:
        found[norm] = model.near(norm)
        if not found[norm] and norm not in model.seen:
            found[norm + FAR_MARK] = model.far(norm)
    return OptionTable.of(model.dictionary, found)


def tabulate_answers(model: EntryModel, words: Iterable[tuple[str, bool]]) -> AnswerTable:
    """A word is a norm, and whether it has a capital."""
    writer = AnswerWriter(model.dictionary)
    for norm, is_capitalised in words:
        key, analyses = CAPITAL * is_capitalised + norm, model.seen.get(norm, ())
        options = model.near(norm) or ([] if analyses else model.far(norm))
        tags = {row[1] for row in analyses}.union(*(TAGS_OF_KINDS[option.kind] for option in options))
        tags |= {"PROPN"} if is_capitalised else set()
        tags |= set() if analyses or model.near(norm) else {"NOUN"}
        patterns = {o.longs for upos in tags for o in model.options(norm, upos, is_capitalised) if o.longs is not None}
        clue, shares = model.tag_clue(norm, is_capitalised, UNKNOWN), model.shares(norm, is_capitalised, UNKNOWN)
        # Marks never count against a guess, so they matter wherever there may be one.
        writer.add_word(key, clue, shares, lengths_matter=len(patterns) > 1 or not model.near(norm))
        for upos in sorted(tags):
            clue = model.feats_clue(norm, upos, is_capitalised, UNKNOWN)
            settled = _settled_chances(model, norm, upos, is_capitalised=is_capitalised)
            chances = settled or model.chances(norm, upos, BLANK, is_capitalised, UNKNOWN)
            writer.add_tag(key, upos, clue, chances, feats_matter=not settled)
            for feats in () if settled else sorted({row[2] for row in analyses if row[1] == upos} - {BLANK}):
                writer.add_feats(key, upos, feats, model.chances(norm, upos, feats, is_capitalised, UNKNOWN))
    return writer.table()


def forget_answers(table: AnswerTable, norms: Iterable[str]) -> AnswerTable:
    keys = {mark + norm for norm in norms for mark in ("", CAPITAL)}
    return replace(table, rows={key: row for key, row in table.rows.items() if key not in keys})


def _settled_chances(model: EntryModel, norm: str, upos: str, *, is_capitalised: bool) -> Chances | None:
    """The chances under the word's usual features, if no others would be likely to change its entry."""
    analyses = [row for row in model.seen.get(norm, ()) if row[1] == upos]
    chances = model.chances(norm, upos, BLANK, is_capitalised, UNKNOWN)
    (best, entry), *rivals = chances.values()
    if len({row[0] for row in analyses}) > 1 or (rivals and rivals[0][0] > MAX_RIVAL_SHARE * best):
        return None
    usual = f"Gender={entry.genders[0]}" if entry.genders else BLANK
    feats = max(analyses, key=lambda row: row[3])[2] if analyses else usual
    return model.chances(norm, upos, feats, is_capitalised, UNKNOWN)
