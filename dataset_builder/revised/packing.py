"""Put passages together in sheets of a length that can be read at one sitting."""

from collections.abc import Iterable, Iterator

from ang_bocere.ud.sentence import Sentence

SHEET_TOKENS = 1400
# A sheet ends with a whole passage, so it may be this much longer.
SLACK = 1.2


def count_tokens(sentences: Iterable[Sentence]) -> int:
    return sum(len(sentence.words) for sentence in sentences)


def pack(passages: Iterable[list[Sentence]]) -> Iterator[list[Sentence]]:
    sheet: list[Sentence] = []
    for passage in passages:
        if sheet and (count_tokens(sheet) >= SHEET_TOKENS or count_tokens(sheet + passage) > SLACK * SHEET_TOKENS):
            yield sheet
            sheet = []
        sheet = sheet + passage
    if sheet:
        yield sheet
