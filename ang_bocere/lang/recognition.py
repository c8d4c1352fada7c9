"""Notice text that is not Old English, which the model would analyse all the same."""

import re

from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.stop_words import STOP_WORDS

# Common in Modern English, and not Old English words.
MODERN_WORDS = frozenset(
    """the that this which with was were are have has had by it its not or as they their them you shall
    will would been see used means words verb noun plural singular""".split()
)
SAMPLE_CHARACTERS = 20_000

_WORD = re.compile(r"[^\W\d_]+")
# Thorn, eth, ash and marked vowels in UTF-8, read as Windows-1252.
_MISREAD = re.compile("Ã[¾ž°¦†\x90¡©³º]|Ä[\x81“«]|Å[\x8d«]|Ç£")


def doubt_language(text: str) -> str | None:
    """A warning if the opening of a text does not look like Old English."""
    sample = text[:SAMPLE_CHARACTERS]
    norms = [SPELLING.fold(word) for word in _WORD.findall(sample)]
    modern = sum(norm in MODERN_WORDS for norm in norms)
    if _MISREAD.search(sample):
        cause = "it seems to be UTF-8 that was read as Windows-1252 and saved again"
    elif modern > 1 and modern > len(norms) / 8:
        cause = "it seems to be Modern English"
    elif len(norms) >= 15 and sum(norm in STOP_WORDS for norm in norms) < len(norms) / 12:
        cause = "it has hardly any Old English function words"
    else:
        return None
    return f"this does not look like Old English: {cause}"
