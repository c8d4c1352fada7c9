from model_card.card import format_analysis, released_card
from model_card.measure import load_metrics
from support import sentence_of


def test_an_analysis_shows_glosses_and_entities():
    sentence = sentence_of("Offa Offa PROPN 2 nsubj Case=Nom|Number=Sing", "com cuman VERB 0 root")
    sentence.words[0].entity = "B-PERSON"
    sentence.words[1].set("Gloss", "come")
    rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in format_analysis(sentence).splitlines()[2:]]
    assert rows == [
        ["1", "Offa", "Offa", "", "PROPN", "Case=Nom Number=Sing", "2", "nsubj", "B-PERSON"],
        ["2", "com", "cuman", "come", "VERB", "", "0", "root", ""],
    ]


def test_the_card_analyses_beowulf_and_warns_of_the_hubs_install_line():
    card = released_card(load_metrics(), wheel_url="URL", dataset_id="me/data", space_id=None)
    assert "| æþelingas " in card and "| Scyld " in card
    assert "pip install URL\n" in card and "`-any-`" in card
