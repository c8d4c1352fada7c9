"""The spaCy components. The analyser runs the networks once, and the others each set their own layer."""

from spacy.language import Language

from ang_bocere.components.analyser import Analyser
from ang_bocere.components.annotator import Annotator, NameAnnotator
from ang_bocere.components.extensions import register_extensions
from ang_bocere.components.lemmatizer import Lemmatizer
from ang_bocere.errors import InputError
from ang_bocere.model.lemmatizer import LemmaModel
from ang_bocere.ud.layers import NAMES

FORMAT_VERSION = 3
# What `spacy.load` reads of a model folder. A folder that training wrote holds more.
MODEL_PARTS = ("config.cfg", "meta.json", "vocab", "tokenizer", "analyser", "lemmatizer")
OWN_COMPONENTS = (Analyser, Annotator, Lemmatizer)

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


def find_lemma_model(nlp: Language) -> LemmaModel | None:
    """A model that was trained without lemmas has none."""
    return next((component.model for _, component in nlp.components if isinstance(component, Lemmatizer)), None)


def find_analyser(nlp: Language) -> Analyser:
    for _, component in nlp.components:
        if isinstance(component, Analyser):
            return component
    raise InputError("the pipeline has no bocere analyser; load a bocere model, and do not exclude `analyser`")
