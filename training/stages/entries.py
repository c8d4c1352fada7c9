"""Train the lemmatiser that chooses entries of the dictionary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import exp
from typing import NamedTuple

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.dictionary.entry import OWN_CLASSES
from ang_bocere.dictionary.lookup import FAR, NEAR
from ang_bocere.dictionary.resolver import Resolver
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import Spelling
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.entries.answers import AnswerTable
from ang_bocere.model.entries.capitals import inner_capitals
from ang_bocere.model.entries.model import EntryModel, Learnt
from ang_bocere.model.entries.options import Finder, Option, label_of
from ang_bocere.model.entries.ranking import Ranker
from ang_bocere.model.entries.table import OptionTable
from ang_bocere.model.lemmas import lemma_of_sign, read_norm
from ang_bocere.model.scores import Analysis, correction_key
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import BLANK, Sentence, Word, parse_pairs
from training.stages.answers import forget_answers, tabulate_answers, tabulate_options
from training.stages.ranking import Case, UnknownWeights, fit_weights

FOLDS = 5
# Neighbouring sentences share their rare words, so they share a fold.
BLOCK_SIZE = 40
# A frequent word counts less than its uses, since rare words are the hard ones.
COUNT_POWER = 0.7
MAX_TABLED_FORMS = 100_000
ESTIMATION_ROUNDS = 3
# A noun gains a gender that it has this often in the treebanks.
MIN_GENDER_USES, MIN_GENDER_SHARE = 3, 0.25
DICTIONARY_SOURCES = frozenset({"clark-hall", "wiktionary", "tichy", "closed"})


class Use(NamedTuple):
    norm: str
    label: str
    upos: str
    feats: str
    is_capitalised: bool
    lemma: str


def train_entry_model(
    sentences: list[Sentence], dictionary: Dictionary, spelling: Spelling, text: Iterable[list[str]]
) -> EntryModel:
    """Each fold is ranked with what the others teach, so that the weights learn about unseen words."""
    resolve = Resolver(dictionary)
    folds: list[Counter[Use]] = [Counter() for _ in range(FOLDS)]
    for index, sentence in enumerate(sentences):
        folds[index // BLOCK_SIZE % FOLDS].update(_uses(sentence, spelling, lambda word: _entry_of(word, resolve)))
    uses = sum(folds, Counter())
    dictionary = _for_the_model(dictionary, uses)
    # Every step below looks the same forms up.
    dictionary.readings = cache(dictionary.readings)  # type: ignore[method-assign]
    forms = Counter((form.lower(), form[0].isupper()) for sentence in text for form in sentence if form.isalpha())
    unlabelled = _estimate_counts(dictionary, Counter(norm for norm, _ in forms.elements()))

    cases = [case for fold in folds for case in _cases(fold, uses - fold, dictionary, unlabelled)]
    learnt = Learnt(fit_weights(cases), _seen(uses), _counts(uses, unlabelled), _titles(sentences, spelling))
    model = EntryModel(spelling, dictionary, learnt, OptionTable(), AnswerTable(), Calibration())
    words = dict.fromkeys((use.norm, use.is_capitalised) for use in uses)
    words |= dict.fromkeys(word for word, _ in forms.most_common(MAX_TABLED_FORMS))
    model.table = tabulate_options(model, dict.fromkeys(norm for norm, _ in words))
    answers = tabulate_answers(model, words)
    return EntryModel(spelling, _without_notes(dictionary), learnt, model.table, answers, Calibration())


def correct_entries(model: EntryModel, sentences: list[Sentence]) -> EntryModel:
    """A corrected lemma stands as the user wrote it, with its entry if it is a headword."""

    def entry_of(word: Word) -> Entry:
        given = model.dictionary.get(word.get(ENTRY))
        if not given or given.headword != word.lemma:
            given = model.dictionary.get(model.describe(word.lemma, word.upos, word.form, word.feats).entry)
        return given or Entry("", word.lemma, OWN_CLASSES[word.upos][0])

    uses = Counter(use for sentence in sentences for use in _uses(sentence, model.spelling, entry_of))
    # Only a form that the treebanks never give this tag takes its lemma to other features.
    new = Counter(
        {use: n for use, n in uses.items() if all(row[1] != use.upos for row in model.seen.get(use.norm, ()))}
    )
    seen = {norm: [*model.seen.get(norm, ()), *analyses] for norm, analyses in _seen(new).items()}
    rarest_first = (use for use, _ in reversed(uses.most_common()))
    corrected = {correction_key(use.norm, use.upos, use.feats): (use.label, use.lemma) for use in rarest_first}
    learnt = replace(model.learnt, seen=model.seen | seen, corrected=model.learnt.corrected | corrected)
    answers = forget_answers(model.answers, seen)
    return EntryModel(model.spelling, model.dictionary, learnt, model.table, answers, model.calibration)


def _entry_of(word: Word, resolve: Resolver) -> Entry | None:
    return resolve(word.form, word.upos, word.feats, word.get(ENTRY) or word.lemma)


def _uses(sentence: Sentence, spelling: Spelling, entry_of: Callable[[Word], Entry | None]) -> Iterator[Use]:
    for word in sentence.words:
        plain, norm = read_norm(spelling, word.form, word.upos)
        is_labelled = word.lemma != BLANK and word.upos in OWN_CLASSES
        if (
            is_labelled
            and not lemma_of_sign(word.form, plain, word.upos, is_foreign=False)
            and (entry := entry_of(word))
        ):
            yield Use(norm, label_of(entry), word.upos, word.feats, plain[0] != norm[0], word.lemma)


def _for_the_model(dictionary: Dictionary, uses: Counter[Use]) -> Dictionary:
    """A copy in which nouns also have the genders that the treebanks often give them."""
    copy = Dictionary(list(dictionary.rows), dict(dictionary.index), dictionary.redirects, dictionary.tables)
    genders: dict[str, Counter[str]] = defaultdict(Counter)
    for use, count in uses.items():
        if use.upos == "NOUN" and (gender := parse_pairs(use.feats).get("Gender")) in ("Masc", "Fem", "Neut"):
            genders[use.label][gender] += count
    for label, counts in genders.items():
        entry = copy.get(label)
        if entry and entry.word_class == "n":
            least = max(MIN_GENDER_USES, MIN_GENDER_SHARE * counts.total())
            frequent = [gender for gender, count in counts.most_common() if count >= least]
            copy.put(replace(entry, genders=tuple(dict.fromkeys([*entry.genders, *frequent]))))
    return copy


def _without_notes(dictionary: Dictionary) -> Dictionary:
    rows = [row and replace(Entry.from_row(row), sources=(), senses="").to_row() for row in dictionary.rows]
    return Dictionary(rows, dictionary.index, dictionary.redirects, dictionary.tables)


def _estimate_counts(dictionary: Dictionary, forms: Counter[str]) -> Counter[str]:
    """Share each form's uses among its entries, by expectation maximisation from their prominence.

    An entry's count then comes mostly from the forms that are its alone.
    """
    fits: dict[str, dict[str, float]] = {}
    for norm in forms:
        readings = dictionary.readings(norm, NEAR) or dictionary.readings(norm, FAR)
        fits[norm] = {r.entry.id: exp(-2 * r.cost) for r in sorted(readings, key=lambda reading: -reading.cost)}
    priors = {entry.id: exp(0.35 * entry.prominence - 3 * ("rare" in entry.labels)) for entry in dictionary}
    counts: Counter[str] = Counter()
    for _ in range(ESTIMATION_ROUNDS):
        odds = {label: prior * (0.3 + counts[label]) ** 0.75 for label, prior in priors.items()}
        counts = Counter()
        for norm, entries in fits.items():
            # A form that fits no entry well is more likely a word that the dictionary lacks.
            total = sum(fit * odds[label] for label, fit in entries.items()) + 0.1
            for label, fit in entries.items():
                counts[label] += forms[norm] * fit * odds[label] / total
    return counts


def _titles(sentences: list[Sentence], spelling: Spelling) -> list[str]:
    votes: Counter[str] = Counter()
    for word in (sentence.words[at] for sentence in sentences for at in inner_capitals(sentence.forms)):
        if word.upos in OWN_CLASSES:
            votes[spelling.fold(word.form)] += -1 if word.upos == "PROPN" else 1
    return sorted(+votes)


def _seen(uses: Counter[Use]) -> dict[str, Sequence[Analysis]]:
    analyses: Counter[tuple[str, str, str, str]] = Counter()
    for use, count in uses.items():
        analyses[use.norm, use.label, use.upos, use.feats] += count
    seen: dict[str, list[Analysis]] = {}
    for (norm, *analysis), count in sorted(analyses.items()):
        seen.setdefault(norm, []).append((*analysis, count))  # type: ignore[arg-type]
    return dict(seen)


def _counts(uses: Counter[Use], unlabelled: Mapping[str, float]) -> dict[str, tuple[float, float]]:
    labelled: Counter[str] = Counter()
    for use, count in uses.items():
        labelled[use.label] += count
    pairs = {label: (labelled[label], round(unlabelled.get(label, 0), 1)) for label in sorted({*labelled, *unlabelled})}
    return {label: pair for label, pair in pairs.items() if any(pair)}


def _cases(
    held_out: Counter[Use], known: Counter[Use], dictionary: Dictionary, unlabelled: Mapping[str, float]
) -> Iterator[Case]:
    """An entry that only the held-out words brought into the dictionary is hidden, which teaches how to guess."""
    weights, labels = UnknownWeights(), {use.label for use in known}
    entries = filter(None, (dictionary.get(use.label) for use in held_out if use.label not in labels))
    hidden = {entry.id: replace(entry, id="") for entry in entries if DICTIONARY_SOURCES.isdisjoint(entry.sources)}
    finder = Finder(dictionary, _counts(known, unlabelled), weights)

    def visible(look_up: Callable[[str], list[Option]]) -> Callable[[str], list[Option]]:
        return cache(lambda norm: [option for option in look_up(norm) if option.label not in hidden])

    ranker = Ranker(dictionary, _seen(known), weights, finder, visible(finder.near), visible(finder.far))
    for use, count in held_out.items():
        options = ranker.options(use.norm, use.upos, is_capitalised=use.is_capitalised)
        scores = ranker(options, use.norm, use.upos, use.feats, is_capitalised=use.is_capitalised)
        answer = hidden.get(use.label) or ranker.entry(use.label)
        yield Case(scores, _which_are(answer, options), count**COUNT_POWER)


def _which_are(answer: Entry, options: list[Option]) -> list[bool]:
    """Where a compound has the answer's very length marks, a guess without them is wrong."""
    same = [_is_same(option.entry, answer) for option in options]
    exact = [is_same and o.entry.headword == answer.headword for is_same, o in zip(same, options, strict=True)]
    return exact if any(exact) else same


def _is_same(entry: Entry, answer: Entry) -> bool:
    """A guess cannot know the length marks."""
    if entry.id or answer.id:
        return entry.id == answer.id
    return SPELLING.fold(entry.headword) == SPELLING.fold(answer.headword)
