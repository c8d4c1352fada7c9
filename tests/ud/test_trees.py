from ang_bocere.ud.sentence import Word
from ang_bocere.ud.trees import without_words


def test_deleting_words_renumbers_the_heads():
    words = [Word(form, head=head) for form, head in [("a", 0), ("b", 1), ("c", 1), ("d", 2), ("e", 3)]]
    assert [f"{word.form}{word.head}" for word in without_words(words, {2})] == ["a0", "c1", "dNone", "e2"]
