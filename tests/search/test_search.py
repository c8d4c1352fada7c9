import pytest

from ang_bocere.dictionary import Dictionary, Entry
from ang_bocere.errors import InputError
from ang_bocere.search import Conditions, Corpus, Query, count, search, tabulate
from ang_bocere.ud.conllu import format_conllu
from ang_bocere.ud.lenient import parse_leniently
from ang_bocere.ud.sentence import Sentence, Word
from ang_bocere.views.concordance import full_table
from support import sentence_of
from support.searched import TEXT

CORPUS = Corpus.from_sentences(TEXT)


def corpus_of(text):
    """One sentence, of words written as `form` or `form/lemma` or `form/lemma/entry`."""
    cells = [[*word.split("/"), "", ""][:3] for word in text.split()]
    words = [Word(form, lemma or "_", misc=f"Entry={entry}" if entry else "_") for form, lemma, entry in cells]
    return Corpus.from_sentences([Sentence(words)])


FORMS = corpus_of("þonne Þone ðanne þon ne sunne þurh geseah seah 7 Ond ⁊ on 7 . and Þa cwæð ða gecwæð þa , cwæð fæder")
LEMMAS = corpus_of(
    "Drihtnes/dryhten godne/gōd Godes/God fæder/fæder wines/wīn wynne/wynn geaf/giefan gegeaf/giefan "
    "gewat/gewītan/gewitan.v wat/wītan/witan.v2 gewiten/wītan/witan.v2 wiste/witan/witan.v"
)


@pytest.mark.parametrize(
    ("query", "forms"),
    [
        (Query(lemma="cyning"), "cyning cyninge kyning cyninges cyng"),
        (Query(lemma="sēon"), "geseah seah ġeseah gesawe"),
        (Query(lemma="geseon"), "geseah ġeseah gesawe"),
        (Query(form="þa"), "ða"),
        (Query(form="ða"), "ða"),
        (Query(form="seah"), "geseah seah ġeseah"),
        (Query(form="cyning,sunu"), "cyning kyning sunu"),
        (Query(form="cyn*es"), "cyninges"),
        (Query(deprel="obj", order="before", head=Conditions(upos="VERB")), "biscop"),
        (Query(deprel="obj", order="after"), "biscop þing scipu sunu"),
        (Query(deprel="obj,iobj", feats="Case=Dat", head=Conditions(lemma="giefan")), "cyninge"),
        (Query(deprel="obj", head=Conditions(deprel="ccomp,advcl", feats="Mood=Sub")), "biscop"),
        (Query(feats="Case=Dat"), "cyninge sunu"),
        (Query(feats="Case=Dat|case=Gen"), "cyninge cyninges sunu"),
        (Query(feats="Case=Dat|Number=Sing"), "cyninge"),
        (Query(deprel="nmod"), "cyninges"),
        (Query(upos="verb", head=Conditions(upos="VERB")), "gesawe"),
        (Query(head=Conditions(form="sunu")), "cyninges"),
        (Query(lemma="(.*"), ""),
    ],
)
def test_queries(query, forms):
    assert [hit.word.form for hit in search(CORPUS, query)] == forms.split()


def test_ge_is_not_taken_from_a_stem():
    assert not list(search([sentence_of("gear gēar NOUN 0 root")], Query(form="ar")))


def test_counts():
    assert count(search(TEXT, Query(lemma="cyning")), ["Case", "order"])[0] == (("Nom", "before"), 3)
    assert count(search(TEXT, Query(deprel="obj")), ["head_lemma"]) == [(("sēon",), 4), (("giefan",), 1)]


@pytest.mark.parametrize("query", [Query(), Query(feats="dative"), Query(lemma="se", order="near")])
def test_a_bad_query_is_explained(query):
    with pytest.raises(InputError):
        search(CORPUS, query)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("þon*", "þonne|Þone|þon"),
        ("thon*", "þonne|Þone|þon"),
        ("*h", "þurh|geseah|seah"),
        ("*nne", "þonne|ðanne|sunne"),
        ("on*", "Ond|on"),
        ("fae*", "fæder"),
        ("and", "7|Ond|⁊|and"),
        ("þonne", "þonne|ðanne"),
        ("geseah", "geseah"),
        ("þa cwæð", "Þa cwæð|ða gecwæð"),
        ("þa * cwæð", "þa , cwæð"),
    ],
)
def test_forms_in_other_spellings(typed, found):
    assert search(FORMS, Query(form=typed)).column("match") == found.split("|")


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("drihten", "Drihtnes"),
        ("faeder", "fæder"),
        ("god", "godne Godes"),
        ("gōd", "godne"),
        ("gód", "godne"),
        ("gō*", "godne"),
        ("wynn", "wynne"),
        ("witan", "gewat wat gewiten wiste"),
        ("wītan", "gewat wat gewiten"),
        ("gewitan", "gewat"),
        ("gegiefan", "gegeaf"),
        ("witan.v", "wiste"),
    ],
)
def test_lemmas_in_other_spellings(typed, forms):
    assert search(LEMMAS, Query(lemma=typed)).column("form") == forms.split()


@pytest.mark.parametrize("condition", ["form", "lemma"])
def test_a_foreign_word_is_found_only_as_it_is_spelt(condition):
    corpus = Corpus.from_sentences([sentence_of("þe ðe PRON 0 root", "the the X 1 dep Foreign=Yes")])
    assert search(corpus, Query(**{condition: "ðe"})).column("form") == ["þe"]
    assert search(corpus, Query(**{condition: "the"})).column("form") == ["þe", "the"]


def test_the_dictionary_leads_from_a_variant_to_its_headword():
    entries = [
        Entry("sellan.v", "sellan", "v", verb_class="weak", spellings=("siellan",)),
        Entry("beon.v", "bēon", "v", verb_class="irregular", spellings=("wesan",)),
    ]
    corpus = corpus_of("sealde/sellan/sellan.v wæs/bēon/beon.v is/bēon")
    corpus.dictionary = lambda: Dictionary.from_entries(entries)
    assert search(corpus, Query(lemma="syllan")).column("form") == ["sealde"]
    assert search(corpus, 'pattern { X [lemma="wesan"] }').column("form") == ["wæs", "is"]


def test_a_macron_is_no_bar_where_no_lemma_has_one():
    assert len(search(corpus_of("godne/god"), Query(lemma="gōd"))) == 1


@pytest.mark.parametrize(
    ("corpus", "query", "note"),
    [
        (LEMMAS, Query(lemma="gewitan"), "the lemma gewitan is taken as gewītan [gewitan.v] (1)"),
        (FORMS, Query(form="þonne"), "þonne is taken as ðanne (1), þonne (1)"),
        (FORMS, 'pattern { X [form="þa"] }', 'form="þa" leaves out Þa (1), ða (1)'),
        (CORPUS, "pattern { X -[nmod]-> Y }", "the relation nmod leaves out nmod:poss (1); -[1=nmod]->"),
        (CORPUS, "pattern { X [Case=Dat] }", "the value of Case Dat leaves out Acc,Dat (1)"),
        (CORPUS, Query(feats="Case=Ins"), "no word here has the Case Ins"),
        (CORPUS, Query(lemma="cyninge"), "no word here has the lemma cyninge; the nearest: cyning"),
    ],
)
def test_notes_say_what_was_taken(corpus, query, note):
    assert any(given.startswith(note) for given in search(corpus, query).notes)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        (Query(deprel="advcl,cmop"), "relation 'cmop' is unknown; did you mean .*ccomp"),
        (Query(upos="NOUM"), "did you mean NOUN"),
        (Query(feats="Case=Dative"), "did you mean Dat"),
        (Query(feats="Cas=Dat"), "did you mean Case"),
        (Query(head=Conditions(deprel="obl:tmd")), "did you mean .*obl:tmod"),
        (Query(form="þa cwæð", upos="VERB"), "takes no other condition"),
        (Query(form="þa cwæð, he sæde"), "has a comma"),
    ],
)
def test_an_unknown_label_is_refused_with_the_nearest(query, message):
    with pytest.raises(InputError, match=message):
        search(CORPUS, query)


@pytest.mark.parametrize("column", ["Head lemma", "Head", "colour", "head_colour", "O.lemma"])
def test_an_unknown_column_is_refused(column):
    with pytest.raises(InputError, match="is unknown"):
        tabulate(search(CORPUS, Query(upos="NOUN")), [column])


def test_a_hit_has_the_callers_own_word():
    hit = search(TEXT, Query(deprel="obj"), "a.txt")[-1]
    assert hit.word is TEXT[4].words[6]
    assert (hit.sentence, hit.index, hit.file, hit.citation) == (TEXT[4], 6, "a.txt", "a-5")
    assert (hit.get("left"), hit.get("right"), hit.get("head_Mood")) == ("He cwæð þæt se cyng þone", "gesawe .", "Sub")


def test_text_stays_text():
    form = "');DROP/**/TABLE/**/lines;--"
    corpus = Corpus.from_sentences([Sentence([Word(form)], [f"# sent_id = {form}"])])
    assert search(corpus, f'global {{ sent_id = "{form}" }} pattern {{ X [form="{form}"] }}').column("form") == [form]


def test_no_sentences_give_no_hits():
    hits = search([], Query(form="þa", lemma="geseon"))
    assert (list(hits), hits.column("citation"), hits.column("left")) == ([], [], [])
    assert tabulate(hits, ["lemma"], "text").whole.per_thousand(0) is None


@pytest.mark.parametrize("damage", [("", ""), ("\tNOUN\t", "\t_\t"), ("\t0\troot", "\t1\troot")])
def test_conllu_in_memory_gives_the_hits_of_its_sentences(damage):
    conllu = format_conllu(TEXT).replace(*damage, 1)
    corpora = Corpus.from_conllu(conllu, "a.txt"), Corpus.from_sentences(parse_leniently(conllu, "a.txt"), "a.txt")
    ours, theirs = (full_table(search(corpus, Query(form="*"))) for corpus in corpora)
    assert ours == theirs
    assert len(ours[1]) == sum(len(sentence.words) for sentence in TEXT)
