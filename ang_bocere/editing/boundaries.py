"""Split and join words and sentences. What the model had said is parsed again, around what a person has said."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

import regex
from spacy.language import Language

from ang_bocere.convert import complete
from ang_bocere.editing.lemmas import has_own_gloss
from ang_bocere.errors import InputError
from ang_bocere.formats.word_list import WordList
from ang_bocere.model.joint import check_length
from ang_bocere.ud.layers import GLOSS, HEAD, REMARKS, UPOS
from ang_bocere.ud.marks import CHECKED, ENTITIES, is_checked, is_marked, without_marks
from ang_bocere.ud.positions import count_letters
from ang_bocere.ud.review import COVERED_LAYERS
from ang_bocere.ud.sentence import BLANK, ENTITY, SPACES_AFTER, Sentence, Word, parse_pairs
from ang_bocere.ud.trees import climb

# What MISC says of where a word starts, and of what follows it.
PLACE_KEYS = ("Line", "Page", "Ref")
END_KEYS = ("SpaceAfter", SPACES_AFTER)
NOTE_KEY = "Note"
_SPLIT_ID = re.compile(r"(.*?)(?:\+([0-9]{1,9}))?", re.DOTALL)
_LETTER = regex.compile(r"\X")


def split_sentence(nlp: Language, sentence: Sentence, number: int, word_list: WordList | None = None) -> list[Sentence]:
    """Start a new sentence at word `number`. Its id says how many letters after the old start it begins."""
    _check_gap(sentence, number - 1)
    opened = _open(sentence)
    first = _renumbered(opened, opened.words[: number - 1], lambda old: old if old < number else None)
    second = _renumbered(opened, opened.words[number - 1 :], lambda old: old - number + 1 if old >= number else None)
    second.comments = [f"# {ENTITIES} = yes"] * is_marked(sentence, ENTITIES)
    if sent_id := _SPLIT_ID.fullmatch(sentence.get("sent_id") or "sentence"):
        second.comments.insert(0, f"# sent_id = {sent_id[1]}+{int(sent_id[2] or 0) + count_letters(first.words)}")
    return [_parse_again(nlp, word_list, first), _parse_again(nlp, word_list, second)]


def join_sentences(nlp: Language, first: Sentence, second: Sentence, word_list: WordList | None = None) -> Sentence:
    if second.starts_document:
        raise InputError("the second sentence starts a new document, so it cannot be joined to the first")
    check_length(len(first.words) + len(second.words), "the joined sentence")
    joined, rest = _open(first), _open(second)
    shift = len(joined.words)
    rest = _renumbered(rest, rest.words, lambda old: old + shift)
    joined.words += rest.words
    joined.extras |= rest.extras
    _join_comments(joined, rest)
    if len(roots := [word for word in joined.words if word.head == 0]) > 1:
        for word in roots:
            _detach(word)
    return _parse_again(nlp, word_list, joined)


def split_word(
    nlp: Language, sentence: Sentence, number: int, characters: int, word_list: WordList | None = None
) -> Sentence:
    """Part a word after so many characters. The longer part takes over the arcs and the remarks that a person gave."""
    _check_words(sentence, number, number)
    check_length(len(sentence.words) + 1, "the sentence")
    opened = _open(sentence)
    word = opened.words[number - 1]
    parts = _cut(word, characters)
    longer = int(len(parts[1].form) > len(parts[0].form))
    parts[longer].head, parts[longer].deprel = word.head, word.deprel
    parts[longer].update({key: value for key, value in _own_remarks(nlp, word).items() if key != NOTE_KEY})
    words = [*opened.words[: number - 1], *parts, *opened.words[number:]]
    return _parse_again(nlp, word_list, _renumbered(opened, words, lambda old: old + (old + longer > number)))


def join_words(nlp: Language, sentence: Sentence, number: int, word_list: WordList | None = None) -> Sentence:
    """Make one word of word `number` and the next. It takes over the arcs and the remarks that a person gave them."""
    _check_words(sentence, number, number + 1)
    opened = _open(sentence)
    left, right = opened.words[number - 1 : number + 1]
    joined = Word(left.form + right.form, deps=left.deps, start=left.start, end=right.end)
    joined.update(_taken(left, (*PLACE_KEYS, ENTITY)) | _taken(right, END_KEYS))
    first, second = _own_remarks(nlp, left), _own_remarks(nlp, right)
    joined.update(
        first
        | second
        | {key: f"{first[key]},{second[key]}" for key in first if second.get(key, first[key]) != first[key]}
    )
    for part in (left, right):
        # A head that itself hangs from one of the two would make a cycle.
        if part.head is not None and not climb(opened.words, part.head, (number, number + 1)):
            joined.head, joined.deprel = part.head, part.deprel
            break
    words = [*opened.words[: number - 1], joined, *opened.words[number + 1 :]]
    return _parse_again(nlp, word_list, _renumbered(opened, words, lambda old: old - (old > number)))


def _check_gap(sentence: Sentence, number: int) -> None:
    """Whether a sentence can end at this word."""
    if not 1 <= number < len(sentence.words):
        raise InputError("a sentence can only be split between two of its words")
    for token, covered in sentence.tokens():
        if number - 1 in covered and number in covered:
            raise InputError(f"the token {token.form!r} holds both words, so no sentence can end between them")


def _check_words(sentence: Sentence, first: int, last: int) -> None:
    if not 1 <= first <= last <= len(sentence.words):
        raise InputError(f"the sentence has no word {last}")
    for token, covered in sentence.tokens():
        if len(covered) > 1 and (first - 1 in covered or last - 1 in covered):
            raise InputError(f"the word is part of the token {token.form!r}; change it in the CoNLL-U file")


def _cut(word: Word, characters: int) -> list[Word]:
    before, after = word.form[:characters], word.form[characters:]
    if not (before.strip() and after.strip() and any(m.end() == characters for m in _LETTER.finditer(word.form))):
        raise InputError(f"{word.form!r} can only be split between two of its letters")
    left, right = Word(before.rstrip(), deps=word.deps), Word(after.lstrip())
    is_spaced = left.form + right.form != word.form
    left.update(_taken(word, (*PLACE_KEYS, ENTITY)) | ({} if is_spaced else {"SpaceAfter": "No"}))
    right.update(_taken(word, (*PLACE_KEYS, *END_KEYS, NOTE_KEY)))
    # In the source the word may have been spelt in more characters, and then the middle is not known.
    if word.start is not None and word.end == word.start + len(word.form):
        left.start, left.end = word.start, word.start + len(left.form)
        right.start, right.end = word.end - len(right.form), word.end
    return [left, right]


def _taken(word: Word, keys: tuple[str, ...]) -> dict[str, str | None]:
    return {key: value for key, value in parse_pairs(word.misc).items() if key in keys}


def _own_remarks(nlp: Language, word: Word) -> dict[str, str]:
    """What MISC says of a word itself, unless the model said it."""
    others = {*PLACE_KEYS, *END_KEYS, *REMARKS} - ({GLOSS} if has_own_gloss(nlp, word) else set())
    return {key: value for key, value in parse_pairs(word.misc).items() if key not in others}


def _open(sentence: Sentence) -> Sentence:
    """A copy with only what a person has given. In a checked sentence that is everything."""
    if sentence.damage:
        raise InputError("the sentence has a fault; mend its cells first")
    words = [replace(word) for word in sentence.words]
    for word in words:
        for key, layers in COVERED_LAYERS.items():
            # The language of a line was judged from the whole line, which the model does not see again.
            is_kept = is_checked(sentence) or (word.is_foreign and HEAD not in layers)
            if word.get(key) and not is_kept:
                for layer in layers:
                    setattr(word, layer.name, layer.blank)
        word.remove(COVERED_LAYERS)
    return Sentence(words, without_marks(sentence.comments, CHECKED), dict(sentence.extras))


def _renumbered(sentence: Sentence, words: list[Word], new_number: Callable[[int], int | None]) -> Sentence:
    """A sentence of these words, whose heads still have their old numbers. Empty nodes are left out."""
    for word in words:
        if word.head and (head := new_number(word.head)):
            word.head = head
        elif word.head:
            _detach(word)
    return Sentence(words, sentence.comments, _renumbered_tokens(sentence.extras, new_number))


def _renumbered_tokens(extras: Mapping[str, Word], new_number: Callable[[int], int | None]) -> dict[str, Word]:
    ranges = {tuple(map(int, row_id.split("-"))): token for row_id, token in extras.items() if "-" in row_id}
    return {f"{new_number(a)}-{new_number(b)}": token for (a, b), token in ranges.items() if new_number(a)}


def _detach(word: Word) -> None:
    word.head, word.deprel = None, BLANK


def _join_comments(first: Sentence, second: Sentence) -> None:
    """Two comments of one kind, such as two translations, become one."""
    if not is_marked(second, ENTITIES):
        first.comments = without_marks(first.comments, ENTITIES)
    for comment in without_marks(second.comments, ENTITIES):
        key, _, value = map(str.strip, comment.removeprefix("#").partition("="))
        if key in ("sent_id", "text") or key.startswith("newpar") or comment in first.comments:
            continue
        if (earlier := first.get(key)) is not None:
            first.set(key, f"{earlier} {value}")
        else:
            first.comments.append(comment)


def _parse_again(nlp: Language, word_list: WordList | None, sentence: Sentence) -> Sentence:
    """An enhanced graph cannot be parsed again, so it becomes a copy of the tree."""
    words = sentence.words
    sentence.extras = {row_id: token for row_id, token in sentence.extras.items() if "-" in row_id}
    sentence.set("text", sentence.text)
    # Among blanks, a word that was left without features would look unfinished.
    featureless = [word for word in words if UPOS.is_given(word) and word.feats == BLANK]
    complete(nlp, [sentence], word_list)
    for word in featureless:
        word.feats = BLANK
    is_enhanced = any(word.deps != BLANK for word in words)
    for word, previous in zip(words, [BLANK, *(word.entity for word in words)], strict=False):
        word.deps = f"{word.head}:{word.deprel}" if is_enhanced else BLANK
        if word.entity.startswith("I-") and word.entity[2:] != previous[2:]:
            word.entity = f"B{word.entity[1:]}"
    return sentence
