"""The `ang` language for spaCy."""

from typing import Any

from spacy.language import BaseDefaults, Language
from spacy.util import load_config_from_str

from ang_bocere.files import MAX_CHARACTERS
from ang_bocere.lang.lex_attrs import LEX_ATTRS
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.lang.stop_words import STOP_WORDS
from ang_bocere.lang.syntax_iterators import noun_chunks
from ang_bocere.lang.tokenizer import TOKENIZER_NAME


class OldEnglishDefaults(BaseDefaults):
    config = load_config_from_str(f'[nlp]\n[nlp.tokenizer]\n@tokenizers = "{TOKENIZER_NAME}"')
    lex_attr_getters = LEX_ATTRS
    spelling = SPELLING
    stop_words = STOP_WORDS
    syntax_iterators = {"noun_chunks": noun_chunks}  # noqa: RUF012


class OldEnglish(Language):
    lang = "ang"
    Defaults = OldEnglishDefaults

    def __init__(self, *args: Any, max_length: int = MAX_CHARACTERS, **kwargs: Any) -> None:
        # spaCy's limit guards against the memory that its own parser needs for a long text.
        super().__init__(*args, max_length=max_length, **kwargs)
        # spaCy lays its own tables for norms and stop words over a language's functions.
        self.vocab.lex_attr_getters.update(LEX_ATTRS)
