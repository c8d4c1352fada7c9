from ang_bocere.views.grammar import name_features
from support import sentence_of


def test_grammar_in_plain_words():
    (word,) = sentence_of("hire hēo PRON 0 root Case=Acc,Dat|Gender=Fem|Number=Sing|Odd=Yes").words
    assert name_features(word) == ["accusative or dative", "singular", "feminine", "Odd=Yes"]
