"""Load a model by the name or folder that a user gave."""

from functools import cache
from pathlib import Path

import spacy
from spacy.language import Language

import ang_bocere
from ang_bocere.components import find_analyser
from ang_bocere.errors import InputError


@cache
def load_model(name: str | None) -> Language:
    if name is None:
        return ang_bocere.load()
    try:
        # Another package's name would be imported and its `load` called, so a folder goes first.
        nlp = spacy.load(Path(name) if Path(name).exists() else name)
    except InputError:
        raise
    except Exception as error:
        cause = str(error).strip().split("\n")[0]
        raise InputError(f"{name}: is not a whole model folder ({cause}); give one that training wrote") from None
    find_analyser(nlp)
    return nlp
