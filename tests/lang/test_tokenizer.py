import pytest
from hypothesis import given
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("He cwæð: “Gað ut!”", "He cwæð : “ Gað ut ! ”"),
        ("wed Nis nolde id im", "wed Nis nolde id im"),
        ("he newolde neah", "he ne wolde neah"),
        ("Gār-Dena ge·seah for·dōn ġe.seah", "Gār-Dena ge·seah for·dōn ġe.seah"),
        ("hringas·Þa com.He", "hringas · Þa com . He"),
        ("mid .xii. mannum ·v· punda", "mid .xii. mannum ·v· punda"),
        ("XXIII. Gif", "XXIII . Gif"),
        ("⁊he 7he &he 7swarode ⁊lang", "⁊ he 7 he & he 7swarode ⁊lang"),
        ("[ge]seah þe(g)nas (ge)seah [se cyning], wæ<r>on", "[ge]seah þe(g)nas (ge)seah [se cyning] , wæ<r>on"),
        ("he (se cyning) com", "he ( se cyning ) com"),
        ("þeg... ...nas ...... [...] * *", "þeg... ...nas ...... [...] * *"),
        ("+Ta w+aron $cyning &t;&ae;t &amp; &#254;a", "+Ta w+aron $cyning &t;&ae;t &amp; &#254;a"),
        ("com—he", "com — he"),
    ],
)
def test_tokens(blank, text, tokens):
    assert [token.text for token in blank(text)] == tokens.split()


@pytest.mark.parametrize("word", ["cy-\nning", "cy¬\r\nning", "cy- \n  ning", "cy\u00ad\nning"])
def test_a_broken_word_is_one_token(blank, word):
    assert [(token.text, token.norm_) for token in blank(f"se {word}")] == [("se", "se"), (word, "cyning")]


def test_a_hyphen_does_not_join_paragraphs(blank):
    assert [token.text for token in blank("cy-\n\nning")] == ["cy", "-", "\n\n", "ning"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_one_line_break_is_no_sign_of_double_spacing(blank, newline):
    assert blank("cy-\n\nning com\nham".replace("\n", newline))[0].text == "cy"


@given(st.text())
def test_the_text_is_kept(blank, text):
    assert blank(text).text == text


@pytest.mark.parametrize("unit", ["a", ".", "[", "(a", "a-", "&a", "1.", " ", "\n", "a[", "\u0304", "…a"])
def test_long_runs_are_tokenised(blank, unit):
    assert blank(unit * 50_000).text == unit * 50_000
