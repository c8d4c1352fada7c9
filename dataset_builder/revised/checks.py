"""What is wrong with a revised sentence, and what deserves a second look."""

from collections.abc import Iterator

from ang_bocere.dictionary import Dictionary
from ang_bocere.dictionary.cells import count_clashes
from ang_bocere.ud.layers import ENTRY
from ang_bocere.ud.sentence import BLANK, Sentence, Word, parse_pairs
from ang_bocere.ud.validity import Tree, find_violations
from dataset_builder.revised.answers import agrees, is_partitive

Finding = tuple[Word, str]
_DECLINED = ("PROPN", "ADJ", "PRON", "DET")
# Words of these classes that do not decline.
_INDECLINABLE = frozenset({"ðe", "fela", "mā", "lȳt", "genōg", "fēa"})


def find_faults(sentence: Sentence) -> Iterator[Finding]:
    """A batch with one of these is not stored."""
    words = sentence.words
    for violation in find_violations(Tree.of(words)):
        word, other = words[violation.word - 1], words[violation.other - 1]
        yield word, f"({word.upos} {word.deprel}) {violation.message.split(' ', 2)[2]} [{other.form}]"
    for previous, word in zip([None, *words], words, strict=False):
        if missing := _missing_features(word):
            yield word, f"({word.upos}) needs one {missing}"
        if word.entity.startswith("I-") and (previous is None or previous.entity[2:] != word.entity[2:]):
            yield word, "continues no name"


def find_doubts(sentence: Sentence, dictionary: Dictionary) -> Iterator[Finding]:
    """Each of these is rare in a right analysis."""
    for word in sentence.words:
        yield from ((word, doubt) for doubt in _dictionary_doubts(word, dictionary))
        if word.head:
            yield from ((word, doubt) for doubt in _agreement_doubts(word, sentence))
        if word.upos == "PROPN" and word.entity == BLANK and word.lemma.lower() != "god":
            yield word, "a name without a type"
        if word.upos in _DECLINED and "Case" not in word.feats and word.lemma not in _INDECLINABLE:
            yield word, "no case"


def _missing_features(word: Word) -> str:
    features = parse_pairs(word.feats)
    needed = []
    if word.upos == "NOUN" or "Case" in features:
        needed = ["Case", "Number"]
    elif word.upos in ("VERB", "AUX"):
        needed = ["VerbForm"]
    if features.get("VerbForm") == "Fin":
        needed = ["Mood", "Number", *["Tense"] * (features.get("Mood") != "Imp")]
        needed += ["Person"] * (features.get("Mood") == "Ind" and features.get("Number") == "Sing")
    return " and ".join(name for name in needed if "," in features.get(name, ","))


def _dictionary_doubts(word: Word, dictionary: Dictionary) -> Iterator[str]:
    if not (entry := dictionary.get(word.get(ENTRY))) or word.upos not in ("NOUN", "VERB", "AUX", "ADJ"):
        return
    gender = parse_pairs(word.feats).get("Gender")
    if word.upos == "NOUN" and entry.genders and gender not in entry.genders:
        yield f"{entry.headword} is {'/'.join(entry.genders)}"
    readings = [reading for reading in dictionary.readings(word.form) if reading.entry.id == entry.id]
    if readings and all(count_clashes(reading.cells, word.feats) for reading in readings):
        yield f"the form is {min(readings, key=lambda reading: reading.cost).cells[:60]}"


def _agreement_doubts(word: Word, sentence: Sentence) -> Iterator[str]:
    head = sentence.words[(word.head or 0) - 1]
    own = parse_pairs(word.feats)
    case, relation = own.get("Case"), word.deprel.partition(":")[0]
    if case and word.deprel in ("det", "amod") and not agrees(word, head) and not is_partitive(word, head):
        yield f"disagrees with {head.form}"
    if case and relation == "appos" and parse_pairs(head.feats).get("Case", case) != case:
        yield f"not the case of {head.form}"
    if relation == "case" and "Case=Nom" in head.feats and word.upos == "ADP":
        yield f"governs the nominative {head.form}"
    if relation in ("obj", "iobj") and case == "Nom":
        yield "a nominative object"
    if relation == "nsubj":
        yield from _subject_doubts(word, head, sentence)


def _subject_doubts(subject: Word, head: Word, sentence: Sentence) -> Iterator[str]:
    own = parse_pairs(subject.feats)
    number = next(number for number, word in enumerate(sentence.words, start=1) if word is subject)
    dependents = [word for word in sentence.words if word.head == number]
    if any(word.deprel == "conj" or is_partitive(word, subject) for word in dependents):
        return
    if own.get("Case", "Nom") != "Nom":
        yield "a subject that is not nominative"
    verbs = [head, *(word for word in sentence.words if word.head == subject.head and word.upos == "AUX")]
    for verb in (verb for verb in verbs if "VerbForm=Fin" in verb.feats):
        features = parse_pairs(verb.feats)
        person = own.get("Person", "3" if subject.upos in ("NOUN", "PROPN") else None)
        is_other_person = person and features.get("Person", person) != person
        if is_other_person or {own.get("Number"), features.get("Number")} == {"Sing", "Plur"}:
            yield f"disagrees with {verb.form}"
