"""The language of an article: as declared, or told from a sample where that leaves no doubt."""

import re
import unicodedata
from collections import Counter
from typing import Any

from streamlink.articles.language_words import (
    CODES,
    ENGLISH_WORDS,
    LANGUAGES_OF_WORD,
    SCRIPT_LANGUAGES,
)
from streamlink.values.article import Article

UNKNOWN_FOREIGN = "und"

_SAMPLE = 500  # characters from the start, and as many from the middle
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8}){0,4}", re.IGNORECASE | re.ASCII)
_NO_LANGUAGE = ("und", "mul", "zxx", "mis", "nan", "unk", "xx", "na")
_LATIN_LETTER = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
_OTHER_LETTER = re.compile("(?![\\W\\d_])[\u0370-\u1cff\u3040-\ud7ff]")


def language_of(article: Article, declared: Any, assumed: str | None) -> str | None:
    """A declared language is believed, except English: many tools write that whatever the text."""
    tag = None if declared is None else language_tag(declared)
    if assumed or (tag and tag.partition("-")[0] != "en"):
        return tag or assumed
    detected = detect_language(article.title, article.text)
    return tag or detected if detected in (None, "en") else detected


def language_tag(value: Any) -> str | None:
    """ "en-GB" for "en_GB", "en" for "eng" or "English"; None for what names no language."""
    text = str(value).strip()
    if tag := _TAG.fullmatch(text):
        primary = tag[1].lower()
        rest = text[len(primary) :].replace("_", "-")
        return None if primary in _NO_LANGUAGE else CODES.get(primary, primary) + rest
    return CODES.get(text.lower())


def detect_language(title: str, text: str) -> str | None:
    """None unless the words or the script are clear.

    Only words in lower case count, so names, headlines in capitals and figures say nothing.
    """
    if text.count(" the ", 0, _SAMPLE) >= 3:
        return "en"
    middle = max(_SAMPLE, len(text) // 2)
    sample = f"{title[:_SAMPLE]} {text[:_SAMPLE]}"
    if len(text) > _SAMPLE:
        sample += " " + text[middle : middle + _SAMPLE].partition(" ")[2]
    words = sample.split()
    english = len(ENGLISH_WORDS.intersection(words))
    if english >= 8:
        return "en"
    if not sample.isascii() and (language := _by_script(sample, english)):
        return language
    return _by_function_words(words, english)


def _by_function_words(words: list[str], english: int) -> str | None:
    foreign = LANGUAGES_OF_WORD.keys() & words
    if len(foreign) >= 2 + 2 * english:
        votes: dict[str, float] = {}
        for word in sorted(foreign):
            for language in LANGUAGES_OF_WORD[word]:
                votes[language] = votes.get(language, 0) + 1 + 0.1 / len(LANGUAGES_OF_WORD[word])
        best = max(votes, key=votes.__getitem__)
        if votes[best] >= 2 + 2 * english + (len(words) > 25):
            return best
    if english == 0 and len(words) >= 40 and _is_running_prose(words):
        return UNKNOWN_FOREIGN
    return "en" if english >= 3 and not foreign else None


def _is_running_prose(words: list[str]) -> bool:
    """Mostly different words in lower case with little between them, unlike a list or a table."""
    plain = {word for word in words if word.islower() and word.isalpha() and len(word) > 1}
    capitalised = sum(word.istitle() for word in words)
    return len(plain) >= max(25, 0.45 * len(words)) and capitalised >= 3


def _by_script(sample: str, english: int) -> str | None:
    letters = _OTHER_LETTER.findall(sample)
    if len(letters) < 4 or english > 2:
        return None
    if len(letters) <= len(_LATIN_LETTER.findall(sample)) * (1 + 2 * english):
        return None
    scripts = Counter(unicodedata.name(letter, "?").split()[0] for letter in letters[:60])
    script = "HIRAGANA" if "HIRAGANA" in scripts else scripts.most_common(1)[0][0]
    for language, marks in SCRIPT_LANGUAGES.get(script, ()):
        if not marks or any(mark in sample for mark in marks):
            return language
    return UNKNOWN_FOREIGN
