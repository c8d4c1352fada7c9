"""The spaCy components. The analyser runs the networks once, and the others each set their own layer."""

from functools import partial
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ang_bocere.components.analyser import Analyser
from ang_bocere.components.annotator import Annotator, NameAnnotator
from ang_bocere.components.extensions import register_extensions
from ang_bocere.components.lemmatizer import Lemmatizer
from ang_bocere.components.word_list import WordListAnnotator
from ang_bocere.dictionary import Dictionary
from ang_bocere.errors import InputError
from ang_bocere.formats.word_list import WordList, load_word_list
from ang_bocere.model.entries.model import EntryModel
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.ud.layers import NAMES

FORMAT_VERSION = 4
# What `spacy.load` reads of a model folder. A folder that training wrote holds more.
MODEL_PARTS = ("config.cfg", "meta.json", "vocab", "tokenizer", "analyser", "lemmatizer")
OWN_COMPONENTS = (Analyser, Annotator, Lemmatizer, WordListAnnotator)
WORD_LIST = "word_list"

register_extensions()


@Language.factory("bocere_analyser", default_config={"format_version": FORMAT_VERSION})
def make_analyser(nlp: Language, name: str, format_version: int) -> Analyser:
    if format_version > FORMAT_VERSION:
        raise InputError(
            f"the model folder has format version {format_version}, and this release reads up to "
            f"{FORMAT_VERSION}; upgrade ang_bocere"
        )
    return Analyser(nlp.vocab)


@Language.factory("bocere_annotator")
def make_annotator(nlp: Language, name: str, layer: str) -> Annotator:
    return (NameAnnotator if layer == NAMES.name else Annotator)(find_analyser(nlp), layer)


@Language.factory("bocere_lemmatizer", assigns=["token.lemma"])
def make_lemmatizer(nlp: Language, name: str) -> Lemmatizer:
    return Lemmatizer(find_analyser(nlp))


@Language.factory("bocere_word_list", assigns=["token.lemma", "token.pos"])
def make_word_list(nlp: Language, name: str) -> WordListAnnotator:
    """A saved pipeline makes this component before the others, so it finds them when it runs."""
    return WordListAnnotator(partial(find_analyser, nlp), partial(find_lemma_model, nlp))


def add_word_list(nlp: Language, word_list: WordList | str | Path) -> None:
    """Make a pipeline obey a word list, or a spreadsheet's. It replaces any list that the pipeline has."""
    words = word_list if isinstance(word_list, WordList) else load_word_list(word_list)
    if WORD_LIST not in nlp.component_names:
        nlp.add_pipe("bocere_word_list", WORD_LIST, first=True)
    nlp.get_pipe(WORD_LIST).word_list = words


def obey_word_list(nlp: Language, doc: Doc, word_list: WordList | None) -> Doc:
    """Prepare one `Doc` for a pipeline, which stays as it is."""
    if not word_list:
        return doc
    annotator = make_word_list(nlp, WORD_LIST)
    annotator.word_list = word_list
    return annotator(doc)


def find_lemma_model(nlp: Language) -> LemmaModel | EntryModel | None:
    """A model that was trained without lemmas has none."""
    return next((component.model for _, component in nlp.components if isinstance(component, Lemmatizer)), None)


def find_dictionary(nlp: Language) -> Dictionary | None:
    """A model of an earlier format, or of another language, has none."""
    model = find_lemma_model(nlp)
    return model.dictionary if isinstance(model, EntryModel) else None


def find_analyser(nlp: Language) -> Analyser:
    for _, component in nlp.components:
        if isinstance(component, Analyser):
            return component
    raise InputError("the pipeline has no bocere analyser; load a bocere model, and do not exclude `analyser`")
