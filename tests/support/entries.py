"""A small dictionary, and the released networks with a lemmatiser that chooses among its entries."""

from functools import cache

from ang_bocere.components import find_analyser
from ang_bocere.components.loading import load_model
from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.lang.patterns import SPELLING
from ang_bocere.ud.sentence import Sentence, Word
from training.export.packaging import assemble
from training.stages.lemmas import train_lemmatizer

MASC, FEM, NEUT = ("Masc",), ("Fem",), ("Neut",)
LISTED = {"labels": ("listed",), "prominence": 9}
ENTRIES = [
    Entry("se.pron", "sē", "pron", "the", forms=("sē:Nom.Sing.Masc", "ðæt:Nom,Acc.Sing.Neut", "ðām:Dat"), **LISTED),
    Entry("he.pron", "hē", "pron", "he", forms=("hē:Nom.Sing.Masc", "him:Dat"), **LISTED),
    Entry("hie.pron", "hīe", "pron", "they", forms=("hīe:Nom,Acc.Plur",), **LISTED),
    Entry("beon.v", "bēon", "v", "be", spellings=("wesan",), forms=("bēon:Inf", "wæs:Ind.Past.Sing"), **LISTED),
    Entry("to.prep", "tō", "prep", "to", prominence=9),
    Entry("god.n", "god", "n", "God, god", MASC, prominence=9),
    Entry("God.name", "God", "name", "God", MASC, prominence=9),
    Entry("god.n2", "gōd", "n", "good thing, benefit", NEUT, prominence=5),
    Entry("god.adj", "gōd", "adj", "good", prominence=8),
    Entry("cyning.n", "cyning", "n", "king", MASC, prominence=8),
    Entry("dryhten.n", "dryhten", "n", "lord", MASC, prominence=8),
    Entry("fæder.n", "fæder", "n", "father", MASC, prominence=8),
    Entry("secg.n", "secg", "n", "man", MASC, prominence=5),
    Entry("secg.n2", "secg", "n", "sword", FEM, prominence=2),
    Entry("garsecg.n", "gārsecg", "n", "ocean", MASC, prominence=3),
    Entry("guð.n", "gūð", "n", "battle", FEM, prominence=5),
    Entry("stan.n", "stān", "n", "stone", MASC, prominence=5),
    Entry("hring.n", "hring", "n", "ring", MASC, prominence=5),
    Entry("bat.n", "bāt", "n", "boat", MASC, prominence=3),
    Entry("ham.n", "hām", "n", "home", MASC, prominence=6),
    Entry("lar.n", "lār", "n", "teaching", FEM, prominence=6),
    Entry("wif.n", "wīf", "n", "woman", NEUT, prominence=6),
    Entry("witan.v", "wītan", "v", "blame", verb_class="s1", prominence=3),
    Entry("gewitan.v", "gewītan", "v", "depart", verb_class="s1", prominence=6),
    Entry("sellan.v", "sellan", "v", "give", verb_class="weak", spellings=("syllan",), prominence=7),
]
NAMES = "Ælfstān Ēadmund Ōswald Wulfgār Cēolwulf Sigeweard Æðelrēd Cūðhelm Godrīc Wīglāf".split()


def dictionary():
    return Dictionary.from_entries(ENTRIES)


def word(form, lemma, upos, feats="_"):
    return Word(form, lemma, upos, "_", feats, 0, "root")


def _treebank():
    """A sentence for each word. Each fold has words of its own, which teach the ranker about unseen ones."""
    nouns = [entry for entry in ENTRIES if entry.word_class == "n" and entry.id not in ("secg.n2", "god.n2")]
    words = [
        word(SPELLING.fold(entry.headword) + ending, entry.id, "NOUN", f"Case={case}|Gender={entry.genders[0]}")
        for entry in nouns
        for ending, case in (("", "Nom"), ("e", "Dat"))
    ]
    for name in NAMES:
        form = SPELLING.plain(name)
        cases = (("", "Nom"), ("es", "Gen"), ("e", "Dat"))
        words += [word(form + end, name, "PROPN", f"Case={case}|Gender=Masc|Number=Sing") for end, case in cases]
    for first, last in (("stan", "hring"), ("ham", "cyning"), ("lar", "fæder"), ("hring", "bat"), ("wif", "ham")):
        words.append(word(first + last, first + last, "NOUN", "Case=Nom|Gender=Masc|Number=Sing"))
    for form in ("god", "gode", "godes", "goda", "godum"):
        words += [word(form, "god.adj", "ADJ"), word(form, "God.name", "PROPN"), word(form, "god.n", "NOUN")]
    words.append(word("him", "hē", "PRON", "Case=Dat|Number=Sing"))
    return [Sentence([one]) for one in words for _ in range(10)]


@cache
def lemma_model():
    return train_lemmatizer(_treebank(), dictionary(), SPELLING)


def pipeline():
    analyser = find_analyser(load_model(None))
    return assemble("ang", analyser.files, analyser.model.labels, lemma_model())
