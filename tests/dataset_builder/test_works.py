from lxml import etree

from dataset_builder.repository.corpus import analyse_works
from dataset_builder.repository.silver import build_silver
from dataset_builder.sources.catalogue import OPEN_SOURCES, find_work, read_works
from dataset_builder.sources.entities import read_sentence
from dataset_builder.sources.held_out import HELD_OUT_HOMILIES, TEST_WORKS
from dataset_builder.sources.texts import read_excerpts
from dataset_builder.treebank.decontamination import HeldOut
from support import sentence_of


def test_each_work_has_its_own_id_and_title(corpora):
    works = [work for source in OPEN_SOURCES for work in read_works(source)]
    assert len({work.id for work in works}) == len({work.title for work in works}) == len(works)
    assert all(unit.reference and unit.text for work in works for unit in work.units)


def test_works_have_their_editions_numbers(corpora):
    last = {name: find_work(name).units[-1].reference for name in ("wanderer", "beowulf", "john", "ohthere")}
    assert last == {"wanderer": "115", "beowulf": "3182", "john": "21.25", "ohthere": "110"}


def test_the_gospels_lack_mark_and_the_e_texts_marks(corpora):
    works = read_works("gospels")
    assert [work.id for work in works] == ["matthew", "luke", "john"]
    assert not any(debris in work.text for work in works for debris in (" ge-", "(sic)"))


def test_training_text_lacks_the_test_texts_and_the_held_out_homilies(corpora):
    sources = (*OPEN_SOURCES, "echoe")
    everything = {work.id for source in sources for work in read_works(source)}
    trained = {excerpt.work.id for source in sources for excerpt in read_excerpts(source)}
    assert everything - trained == TEST_WORKS | set(HELD_OUT_HOMILIES)


def test_the_gospels_are_decontaminated_in_late_spelling():
    held_out = HeldOut([sentence_of(*(f"{form} _ X 0 root" for form in "soðlice ða cild wæron hale".split()))])
    late = "Soðliche þa chyld wæren gode."
    assert (held_out.overlaps(late, "gospels"), held_out.overlaps(late, "thorpe")) == (True, False)


def test_the_corpus_is_whole_and_silver_lacks_the_test_texts(corpora, nlp):
    corpus = list(analyse_works(nlp, map(find_work, ["deor", "brussels-cross"])))
    work, sentences = corpus[0]
    words = [word for sentence in sentences for word in sentence.words]
    assert "".join(word.form for word in words) == "".join(work.text.split())
    assert list(dict.fromkeys(word.get("Ref") for word in words)) == [str(line) for line in range(1, 43)]
    assert {(sentence.get("title"), sentence.get("genre")) for sentence in sentences} == {("Deor", "verse")}
    silver, report = build_silver(corpus, HeldOut([]))
    assert {sentence.get("sent_id").rpartition("-")[0] for sentence in silver} == {"deor"}
    assert report["test_text"]["sentences"] == len(corpus[1][1])


def test_a_homilys_names_become_labels():
    sentence = read_sentence(
        etree.fromstring(
            """<s xmlns="http://www.tei-c.org/ns/1.0" xml:id="s1"><w>þa</w> <del><persName><w>paul</w></persName></del>
            <persName><w>simon</w> <w>petr<choice><am>9</am><ex>us</ex></choice></w></persName> <w>com</w> <w>to</w>
            <placeName><name><w>iudea</w></name> <w>lande</w></placeName><pc>.</pc></s>"""
        )
    )
    assert [(word.form, word.entity) for word in sentence.words] == [
        ("þa", "_"),
        ("simon", "B-PERSON"),
        ("petrus", "I-PERSON"),
        ("com", "_"),
        ("to", "_"),
        ("iudea", "B-LOC"),
        ("lande", "I-LOC"),
        (".", "_"),
    ]
