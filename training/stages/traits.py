"""Sum up a dictionary as the traits that the network reads."""

from collections import Counter, defaultdict
from itertools import chain

from ang_bocere.dictionary import Dictionary
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.paradigm_traits import ParadigmTraits
from ang_bocere.model.traits import MIN_STEM, Traits
from ang_bocere.ud.sentence import BLANK
from dataset_builder.dictionary.listings import Listing
from training.data.corpus import Corpus
from training.stages.paradigm_traits import collect_paradigm_traits

MAX_TRAITS = 64
MAX_ENDINGS = 60


def collect_traits(corpus: Corpus) -> Traits | ParadigmTraits:
    if isinstance(corpus.network_dictionary, Dictionary):
        return collect_paradigm_traits(corpus.network_dictionary, chain.from_iterable(corpus.text))
    return _collect_listed_traits(corpus.network_dictionary, corpus.spelling)


def _collect_listed_traits(dictionary: list[Listing], spelling: Spelling) -> Traits:
    def key(word: str) -> str:
        return spelling.unprefixed(spelling.loosen(spelling.fold(word)))

    def names(entry: Listing) -> set[str]:
        return {entry.upos, *entry.traits.split("|")} - {BLANK}

    of_lemma: defaultdict[str, set[str]] = defaultdict(set)
    stems: defaultdict[str, set[str]] = defaultdict(set)
    for entry in dictionary:
        if entry.form == entry.lemma:
            of_lemma[entry.lemma] |= names(entry)
    forms: defaultdict[str, set[str]] = defaultdict(set)
    endings = Counter({"": len(dictionary)})
    for entry in dictionary:
        form, lemma = key(entry.form), key(entry.lemma)
        # A cross-reference names no class of its own.
        forms[form] |= names(entry) | (of_lemma[entry.lemma] if entry.upos == BLANK else set())
        citation_endings = spelling.table.get("headword_endings", {}).get(entry.upos, [])
        ending = next((ending for ending in citation_endings if lemma.endswith(ending)), "")
        stem = lemma.removesuffix(ending)
        if len(stem) >= MIN_STEM and entry.form == entry.lemma:
            stems[stem] |= names(entry) | {f"{entry.upos}-{ending}"}
        elif form.startswith(stem):
            endings[form.removeprefix(stem)] += 1

    counts = Counter(name for table in (forms, stems) for traits in table.values() for name in traits)
    inventory = sorted(counts, key=lambda name: (-counts[name], name))[:MAX_TRAITS]
    bits = {name: 1 << index for index, name in enumerate(inventory)}
    form_masks, stem_masks = (
        {word: sum(bits.get(name, 0) for name in traits) for word, traits in sorted(table.items())}
        for table in (forms, stems)
    )
    return Traits(inventory, form_masks, stem_masks, [ending for ending, _ in endings.most_common(MAX_ENDINGS)])
