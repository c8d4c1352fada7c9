import pytest
from lxml import etree

from ang_bocere.convert import to_sentences
from ang_bocere.ud.conllu import format_conllu, parse_conllu
from ang_bocere.ud.marks import is_checked
from ang_bocere.ud.review import Review, confidence
from ang_bocere.views import pages
from ang_bocere.views.grammar import name_features
from ang_bocere.views.tree import draw_tree
from support import BASE, sentence_of


@pytest.fixture
def review(nlp):
    return Review(list(to_sentences(nlp(f"Se cyning com.\n\nBlorf snark wibble gnurf.\n\n{BASE}"))))


def edited(review, index, word, column, value):
    cells = [list(row) for row in review.cells(index)]
    cells[word][column] = value
    return cells


def test_the_least_confident_come_first(review):
    assert review.order[0] == 1
    assert [confidence(review.sentences[i]) for i in review.order] == sorted(map(confidence, review.sentences))


def test_a_correction_is_saved_and_can_be_loaded_again(review):
    assert review.correct(1, edited(review, 1, 0, 0, " blōrf ")) == []
    again = Review(list(parse_conllu(format_conllu(review.sentences))))
    assert (again.sentences[1].words[0].lemma, again.order[-1]) == ("blōrf", 1)
    assert list(map(is_checked, again.sentences)) == [False, True, False]
    assert "Conf" not in format_conllu([again.sentences[1]])


@pytest.mark.parametrize(
    ("column", "value", "reason"),
    [
        (4, "1", "cycle"),
        (4, "99", "past the last word"),
        (4, "x", "not a number"),
        (5, "nsbuj", "did you mean nsubj"),
        (1, "NAME", "unknown"),
        (3, "Case", "malformed"),
        (3, "Case=Nmo", "did you mean Nom"),
    ],
)
def test_a_bad_edit_is_refused_and_kept_as_a_draft(review, column, value, reason):
    before, cells = format_conllu(review.sentences), edited(review, 0, 1, column, value)
    assert reason in review.correct(0, cells)[0]
    assert (format_conllu(review.sentences), review.cells(0)) == (before, cells)


def test_grammar_in_plain_words():
    (word,) = sentence_of("hire hēo PRON 0 root Case=Acc,Dat|Gender=Fem|Number=Sing|Odd=Yes").words
    assert name_features(word) == ["accusative or dative", "singular", "feminine", "Odd=Yes"]


def test_views_keep_text_as_text():
    markup = '"><script>x</script>'
    sentence = sentence_of(f"{markup} {markup} {markup} 0 {markup} A={markup}", "b b X 1 dep")
    cells = Review([sentence]).cells(0)
    for html in (
        pages.interlinear(sentence),
        pages.word_table(sentence),
        pages.editor(sentence, cells),
        pages.tree(sentence),
    ):
        assert "<script" not in html
    assert markup in [text.text for text in etree.fromstring(draw_tree(sentence)).iter("{*}text")]


def test_a_changed_lemma_loses_its_gloss_and_entry():
    sentence = sentence_of("secg gārsecg NOUN 2 nsubj", "com cuman VERB 0 root")
    sentence.words[0].misc = "Line=1|Entry=gārsecg.n|Gloss=ocean|LemmaSource=treebank"
    sentence.words[1].misc = "Entry=cuman.v|Gloss=come|LemmaSource=treebank"
    review = Review([sentence])
    assert review.correct(0, edited(review, 0, 0, 0, "secg")) == []
    assert [word.misc for word in review.sentences[0].words] == ["Line=1", "Entry=cuman.v|Gloss=come"]


@pytest.mark.parametrize(("misc", "gloss"), [("Gloss=ocean|LemmaSource=treebank", None), ("Gloss=warrior", "warrior")])
def test_only_the_users_gloss_outlasts_a_later_change_of_lemma(misc, gloss):
    sentence = sentence_of("secg gārsecg NOUN 0 root")
    sentence.words[0].misc = misc
    review = Review([sentence])
    review.correct(0, review.cells(0))
    review.correct(0, edited(review, 0, 0, 0, "secg"))
    assert review.sentences[0].words[0].get("Gloss") == gloss
