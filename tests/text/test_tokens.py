import textwrap

import pytest

from streamlink.text.tokenizer.scanner import ADDRESS
from streamlink.text.tokenizer.tokens import TokenBatch, word_hashes


def tokens_of(text):
    return [text[token["start"] : token["end"]] for token in TokenBatch([text]).tokens]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("O'Brien's AT&T", ["O'Brien", "'s", "AT&T"]),
        ("U.S.-led Ph.D. J. Doe", ["U.S.", "-", "led", "Ph.D.", "J", ".", "Doe"]),
        ("1,000.5, Amazon.com.Next", ["1,000.5", ",", "Amazon.com", ".", "Next"]),
        ("\ufeffRe\u0301my\u00a0Mar\u00adtin\u200b!", ["Re\u0301my", "Mar\u00adtin", "!"]),
        ("A\r\nB\r\n\r\nC\tD", ["A", "\r\n", "B", "\r\n\r\n", "C", "\t", "D"]),
        ("_Ann Li_, **Rome**. ***A*** b", ["Ann", "Li", ",", "Rome", ".", "A", "b"]),
        ("* a_b 2*3", ["*", "a", "_", "b", "2", "*", "3"]),
        ("\n a\ud800b🙂 \n", ["a", "\ud800", "b", "🙂"]),
    ],
)
def test_cuts_words(text, tokens):
    assert tokens_of(text) == tokens


@pytest.mark.parametrize(
    "address",
    [
        "https://Example.org/Barack_Obama?q=Paris",
        "www.Example.org",
        "example.org/Paris",
        "Jane.Doe-Smith@Example.org",
    ],
)
def test_an_address_is_one_token(address):
    text = f'See "{address}" now'
    assert tokens_of(text) == ["See", '"', address, '"', "now"]
    assert TokenBatch([text]).tokens["kind"][2] == ADDRESS


def test_hash_ignores_case_accents_and_invisible_characters():
    spellings = ["Rémy", "REMY", "re\u0301my", "Ré\u00admy"]
    assert len(set(word_hashes(spellings))) == 1
    assert word_hashes(["Remi"])[0] != word_hashes(["Remy"])[0]
    assert word_hashes(["two words", ""]).tolist() == [0, 0]


def test_wrapped_text_has_the_tokens_of_its_paragraphs():
    paragraph = "the talks were opened by Kofi Annan and went on well into the night, " * 9
    wrapped = textwrap.fill(paragraph, 62)
    assert "Kofi\n" in wrapped or "by\nKofi" in wrapped
    assert tokens_of(f"Talks\n{wrapped}") == ["Talks", *tokens_of(paragraph)]
