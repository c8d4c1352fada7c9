"""Build the lemmatiser: a lexicon from a treebank and a dictionary, and the weights that rank it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product

from rapidfuzz.distance import Prefix

from ang_bocere.dictionary import Dictionary
from ang_bocere.lang.spelling import Spelling, is_punctuation
from ang_bocere.model.calibration import Calibration
from ang_bocere.model.candidates import MAX_ENDING, MIN_STEM, Ranker
from ang_bocere.model.entries.model import EntryModel
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.model.lexicon import TREEBANK, Lexicon
from ang_bocere.model.scores import correction_key
from ang_bocere.ud.sentence import BLANK, Sentence, parse_pairs
from dataset_builder.dictionary.listings import Listing
from training.stages.entries import correct_entries, train_entry_model
from training.stages.ranking import Case, UnknownWeights, fit_weights

FOLDS = 8
MIN_RULE_SHARE = 0.01
# Classes that dictionaries list under another.
GLOSS_CLASSES = {"AUX": ["VERB"], "CCONJ": ["SCONJ"], "DET": ["PRON"], "PRON": ["DET"]}

# A norm, its lemma, UPOS and FEATS.
Use = tuple[str, str, str, str]


def train_lemmatizer(
    sentences: list[Sentence],
    dictionary: list[Listing] | Dictionary,
    spelling: Spelling,
    text: Iterable[list[str]] = (),
) -> LemmaModel | EntryModel | None:
    """With entries to choose from, unlabelled `text` shows which of them are common."""
    if isinstance(dictionary, Dictionary):
        return train_entry_model(sentences, dictionary, spelling, text)
    return _train_lemma_model(sentences, dictionary, spelling)


def _train_lemma_model(sentences: list[Sentence], dictionary: list[Listing], spelling: Spelling) -> LemmaModel | None:
    """Each fold is ranked with a lexicon of the others, so that the weights learn about unseen words."""
    if not dictionary and not _analyses(sentences, spelling):
        return None
    base = LexiconBuilder(spelling)
    base.add_dictionary(dictionary)
    cases: list[Case] = []
    for fold in range(FOLDS):
        is_held_out = [index // 10 % FOLDS == fold for index in range(len(sentences))]
        lexicon = base.with_treebank(s for s, held in zip(sentences, is_held_out, strict=True) if not held)
        held_out = _analyses((s for s, held in zip(sentences, is_held_out, strict=True) if held), spelling)
        ranker = Ranker(lexicon, spelling, UnknownWeights())
        for (norm, lemma, upos, feats), count in held_out.items():
            candidates = ranker(norm, upos, feats)
            cases.append(Case(list(candidates.values()), [candidate == lemma for candidate in candidates], count))
    return LemmaModel(spelling, base.with_treebank(sentences), fit_weights(cases), Calibration())


def add_corrections(model: LemmaModel | EntryModel, sentences: list[Sentence]) -> LemmaModel | EntryModel:
    """A copy of a lemmatiser that also knows these sentences.

    They overrule the treebank only for a form with the very tags that they give it: a lemma for plural *him* says
    nothing of the singular.
    """
    if isinstance(model, EntryModel):
        return correct_entries(model, sentences)
    # A form that was seen twice is not looked up any further.
    lexicon = add_sentences(model.lexicon, model.spelling, sentences * 2)
    for (norm, lemma, upos, feats), _ in reversed(_analyses(sentences, model.spelling).most_common()):
        lexicon.corrected[correction_key(norm, upos, feats)] = lemma
    return LemmaModel(model.spelling, lexicon, model.weights, model.calibration)


def add_sentences(lexicon: Lexicon, spelling: Spelling, sentences: Iterable[Sentence]) -> Lexicon:
    """A copy of a lexicon that also knows the forms, lemmas and glosses of these sentences."""
    lexicon = Lexicon(**{name: dict(table) for name, table in vars(lexicon).items()})
    sentences = list(sentences)
    analyses = _analyses(sentences, spelling)
    for (norm, lemma, upos, feats), count in analyses.items():
        lexicon.seen[norm] = [*lexicon.seen.get(norm, ()), (lemma, upos, feats, count)]
        _add_lemma(lexicon, spelling, lemma, [f"{TREEBANK}:{upos}"], count)
        _append(lexicon.forms, spelling.loosen(norm), f"{lemma}:{TREEBANK}")
    glosses = Counter(
        (word.lemma, word.upos, parse_pairs(word.misc)["Gloss"])
        for sentence in sentences
        for word in sentence.words
        if "Gloss" in parse_pairs(word.misc) and word.lemma in lexicon.lemmas
    )
    for (lemma, upos, gloss), _ in glosses.most_common():
        _add_gloss(lexicon, lemma, upos, ",".join(gloss.replace(";", ",").split(",")[:2]))
    # The treebank leaves the length marks off some lemmas, such as `se` for the dictionary's `sē`.
    for _, lemma, upos, _ in analyses:
        plain = spelling.fold(lemma)
        twins = [twin for twin in lexicon.headwords[spelling.loosen(plain)].split() if spelling.fold(twin) == plain]
        for word_class, twin in product([upos, *GLOSS_CLASSES.get(upos, ())], twins):
            if f"\t{word_class}:" in lexicon.lemmas[twin]:
                _add_gloss(lexicon, lemma, upos, lexicon.describe(twin, word_class)[1])
    return lexicon


class LexiconBuilder:
    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self._lexicon = Lexicon({}, {}, {}, {}, {}, {})
        self._paradigms: set[tuple[str, str, str]] = set()
        self._key = cache(lambda word: spelling.unprefixed(spelling.loosen(spelling.fold(word))))

    def add_dictionary(self, entries: list[Listing]) -> None:
        """Where sources disagree on a headword's length marks, the first source's spelling stands."""
        spelling, lexicon = self._spelling, self._lexicon
        spellings: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
        for entry in sorted(entries, key=lambda entry: entry.upos == BLANK):
            rivals = spellings[spelling.fold(entry.lemma), entry.upos]
            is_new = not rivals or entry.source in rivals.values()
            if is_new:
                rivals.setdefault(entry.lemma, entry.source)
            lemma = entry.lemma if entry.lemma in rivals else next(iter(rivals))
            if entry.upos != BLANK:
                genders = [trait for trait in entry.traits.split("|") if entry.upos == "NOUN" and trait.istitle()]
                _add_lemma(lexicon, spelling, lemma, [f"{entry.source}:{entry.upos}", *genders], 0)
                _add_gloss(lexicon, lemma, entry.upos, entry.gloss)
            if entry.form != entry.lemma and lemma in lexicon.lemmas:
                key = spelling.loosen(spelling.fold(entry.form))
                if entry.upos == BLANK:
                    _append(lexicon.forms, key, f"{lemma}:reference")
                    if entry.traits == "variant":
                        _append(lexicon.headwords, key, lemma)
                else:
                    _append(lexicon.forms, key, f"{lemma}:{entry.upos}")
            if entry.upos != BLANK and entry.traits == "inflected":
                self._paradigms.add((self._key(entry.form), self._key(lemma), entry.upos))

    def with_treebank(self, sentences: Iterable[Sentence]) -> Lexicon:
        sentences = list(sentences)
        lexicon = add_sentences(self._lexicon, self._spelling, sentences)
        pairs = dict.fromkeys(sorted(self._paradigms), 0.2)
        for norm, lemma, upos, feats in _analyses(sentences, self._spelling):
            for context in (upos, f"{upos} {feats}"):
                pairs[self._key(norm), self._key(lemma), context] = 1
        lexicon.rules = _learn_rules(pairs)
        return lexicon


def _analyses(sentences: Iterable[Sentence], spelling: Spelling) -> Counter[Use]:
    return Counter(
        (form.lower(), word.lemma, word.upos, word.feats)
        for sentence in sentences
        for form, word in zip(spelling.plain_forms(sentence.forms), sentence.words, strict=True)
        if word.lemma != BLANK and " " not in word.lemma and not is_punctuation(form) and not form.isdecimal()
    )


def _append(table: dict[str, str], key: str, value: str) -> None:
    values = table.get(key, "").split()
    if value not in values:
        table[key] = " ".join([*values, value])


def _add_lemma(lexicon: Lexicon, spelling: Spelling, lemma: str, facts: list[str], count: int) -> None:
    if lemma not in lexicon.lemmas:
        key = spelling.loosen(spelling.fold(lemma))
        _append(lexicon.headwords, key, lemma)
        _append(lexicon.skeletons, spelling.skeleton(spelling.unprefixed(key)), key)
    old_count, old_facts, *glosses = lexicon.lemmas.get(lemma, "0\t").split("\t")
    all_facts = " ".join(dict.fromkeys(old_facts.split() + facts))
    lexicon.lemmas[lemma] = "\t".join([str(int(old_count) + count), all_facts, *glosses])


def _add_gloss(lexicon: Lexicon, lemma: str, upos: str, gloss: str) -> None:
    if gloss != BLANK and f"\t{upos}:" not in lexicon.lemmas[lemma]:
        lexicon.lemmas[lemma] += f"\t{upos}:{gloss}"


def _learn_rules(pairs: dict[tuple[str, str, str], float]) -> dict[str, dict[str, dict[str, float]]]:
    """From weighted (form, lemma, context) triples, how often each ending gives way to each other."""
    applied: Counter[tuple[str, str, str]] = Counter()
    possible: Counter[tuple[str, str]] = Counter()
    for (form, lemma, context), weight in pairs.items():
        stem = Prefix.similarity(form, lemma)
        if stem >= MIN_STEM and max(len(form), len(lemma)) - stem <= MAX_ENDING:
            applied[context, form[stem:], lemma[stem:]] += weight  # type: ignore[assignment]
        for cut in range(max(MIN_STEM, len(form) - MAX_ENDING), len(form) + 1):
            possible[context, form[cut:]] += weight  # type: ignore[assignment]
    rules: dict[str, dict[str, dict[str, float]]] = {}
    for (context, old, new), weight in applied.items():
        share = weight / (possible[context, old] + 1)
        if share >= MIN_RULE_SHARE and weight >= 1:
            rules.setdefault(context, {}).setdefault(old, {})[new] = round(share**0.5, 3)
    return rules
