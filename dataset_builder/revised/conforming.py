"""Make a draft of a model's output, mending by rule what a reviser would otherwise write again and again."""

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.spelling import is_punctuation
from ang_bocere.ud.marks import ENTITIES, is_marked
from ang_bocere.ud.sentence import BLANK, Sentence, Word, parse_pairs
from ang_bocere.ud.universal import PUNCT, ROOT
from dataset_builder.revised.answers import VERBS
from dataset_builder.revised.codes import apply_code, without_verbal
from dataset_builder.revised.entries import Entries
from dataset_builder.treebank.conventions import apply_conventions

# The code of a verb by its subject.
PERSONS = {"ic": "1s", "ich": "1s", "ðu": "2s", "he": "3s", "heo": "3s", "hit": "3s"}


def conform(sentence: Sentence, entries: Entries) -> Sentence:
    """Give a model's sentence the guide's conventions, the dictionary's entries and the types of names."""
    _mend_punctuation(sentence.words)
    apply_conventions(sentence)
    _mend_features(sentence.words)
    for word in sentence.words:
        entries.draft(word)
    apply_conventions(sentence)
    for word in sentence.words:
        entries.follow_lemma(word)
        entries.offer(word)
    if not is_marked(sentence, ENTITIES):
        _draft_names(sentence.words, entries)
    return sentence


def _draft_names(words: list[Word], entries: Entries) -> None:
    """A name has its entry's type, and one that the dictionary lacks is taken for a person's."""
    for number, word in enumerate(words, start=1):
        entry = entries.of(word)
        kind = entry and (entry.name_type or ("PERSON" if word.upos == "PROPN" and not entry.id else ""))
        if kind and word.entity == BLANK:
            continues = word.deprel == "flat" and word.head == number - 1 and words[number - 2].entity[2:] == kind
            word.entity = f"{'I' if continues else 'B'}-{kind}"


def _mend_punctuation(words: list[Word]) -> None:
    """A sheet has no line for a mark, so marks and only marks must be PUNCT, and no word may hang from one."""
    marks = {n for n, form in enumerate(SPELLING.plain_forms([w.form for w in words]), start=1) if is_punctuation(form)}
    others = [word for number, word in enumerate(words, start=1) if number not in marks]
    for word in others:
        while word.head and word.head in marks:
            word.head = words[word.head - 1].head
        word.upos = "X" if word.upos == PUNCT else word.upos
        word.deprel = "dep" if word.deprel == "punct" else word.deprel
    roots = [number for number, word in enumerate(words, start=1) if not word.head and number not in marks]
    for number in roots:
        words[number - 1].head, words[number - 1].deprel = (0, ROOT) if number == roots[0] else (roots[0], "dep")
    for number in marks:
        mark = words[number - 1]
        mark.upos, mark.feats, mark.deprel, mark.head = PUNCT, BLANK, "punct", roots[0]


def _mend_features(words: list[Word]) -> None:
    """Choose between two values, and give an indicative singular the person of its subject."""
    for word in words:
        word.feats = word.feats.replace("Acc,Dat", "Acc" if word.deprel == "obj" else "Dat").replace("Ind,Sub", "Ind")
        word.feats = word.feats if word.upos in VERBS else without_verbal(word.feats)
    for subject in (word for word in words if word.deprel.startswith("nsubj") and word.head):
        code = PERSONS.get(SPELLING.fold(subject.form), "3s" if subject.upos in ("NOUN", "PROPN") else None)
        for number, verb in enumerate(words, start=1):
            is_its_verb = number == subject.head or (verb.head == subject.head and verb.upos == "AUX")
            ending_fits = code != "2s" or SPELLING.fold(verb.form).endswith("t")
            if code and is_its_verb and ending_fits and {"Mood", "Person"} <= parse_pairs(verb.feats).keys():
                verb.feats = apply_code(code, verb.feats)
