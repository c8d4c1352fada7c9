"""What a lemmatiser knows: a treebank's forms, dictionaries' headwords and rules for endings."""

from dataclasses import dataclass, field

from ang_bocere.model.scores import Analysis

TREEBANK = "treebank"


@dataclass
class Lexicon:
    """Tables whose values are short texts, read only on demand, which keeps loading quick.

    Keys are norms in `seen` and loose keys elsewhere.
    """

    # Norm: [lemma, UPOS, FEATS, count] for each analysis in the treebank.
    seen: dict[str, list[Analysis]]
    # Lemma: its count in the treebank, its facts (sources, classes, genders) and glosses, tab-separated.
    lemmas: dict[str, str]
    # Key: the lemmas so spelled.
    headwords: dict[str, str]
    # Key with blanked vowels: the keys of headwords.
    skeletons: dict[str, str]
    # Key: `lemma:origin` for each lemma that is listed with such a form.
    forms: dict[str, str]
    # UPOS, or UPOS and FEATS: an ending, what may replace it, and the square root of how often it does.
    rules: dict[str, dict[str, dict[str, float]]]
    # A form with its tags: the lemma that a user's corrections give it.
    corrected: dict[str, str] = field(default_factory=dict)

    def describe(self, lemma: str, upos: str) -> tuple[str, str]:
        """Where a lemma comes from, and its gloss if it has one."""
        if lemma not in self.lemmas:
            return "guess", ""
        count, _, *glosses = self.lemmas[lemma].split("\t")
        by_class = dict(gloss.split(":", 1) for gloss in glosses)
        gloss = by_class.get(upos) or (glosses[0].split(":", 1)[1] if glosses else "")
        return TREEBANK if int(count) else "dictionary", gloss
