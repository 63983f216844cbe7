"""The language of an article: as declared, or told from a sample where that leaves no doubt."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise
from typing import Any

from streamlink.articles.records.language_words import (
    ANY_ENGLISH_WORDS,
    CODES,
    DOUBTFUL_WORDS,
    ENGLISH_WORDS,
    FUNCTION_WORDS,
    LANGUAGES_OF_WORD,
    SCRIPT_LANGUAGES,
)
from streamlink.values.article import Article

UNKNOWN_FOREIGN = "und"

_SAMPLE = 500  # characters from the start, and as many from the middle
_SHORT_TEXT = 200
_ENGLISH_PROSE = re.compile(" (?:the [a-z]|said[ .,]|that [a-z]|with [a-z]|from [a-z0-9])")
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{1,8}){0,4}", re.IGNORECASE | re.ASCII)
_NO_LANGUAGE = ("und", "mul", "zxx", "mis", "nan", "unk", "xx", "na")
_LATIN_LETTER = re.compile("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]")
_CASED_NAME = re.compile(r"\W*[Ά-ΫЀ-Я][ά-ώа-џ]")  # a Greek or Cyrillic word with a capital
_OTHER_LETTER = re.compile("(?![\\W\\d_])[\u0370-\u1cff\u3040-\ud7ff]")


def language_of(article: Article, declared: Any, assumed: str | None) -> str | None:
    """A declared language is believed, except English: many tools write that whatever the text."""
    tag = None if declared is None else language_tag(declared)
    if assumed or (tag and tag.partition("-")[0] != "en"):
        return tag or assumed
    detected = detect_language(article.title, article.text)
    return tag if tag and detected in (None, "en") else detected


def language_tag(value: Any) -> str | None:
    """A tag such as en-GB from en_GB, eng or English; None for what names no language."""
    text = unicodedata.normalize("NFKC", str(value)[:40]).strip(" .")
    if tag := _TAG.fullmatch(text):
        primary = tag[1].lower()
        rest = text[len(primary) :].replace("_", "-")
        return None if primary in _NO_LANGUAGE else CODES.get(primary, primary) + rest
    return CODES.get(text.lower())


def detect_language(title: str, text: str) -> str | None:
    """None unless the words or the script are clear.

    Only words in lower case count, so names, headlines in capitals and figures say nothing.
    """
    middle = len(text) // 2
    first = _ENGLISH_PROSE.search(text, 0, _SAMPLE)
    if first and _ENGLISH_PROSE.search(text, max(first.end(), middle), middle + _SAMPLE):
        return "en"
    middle = max(_SAMPLE, middle)
    # Titles borrow from English more than texts do, so they only eke out a short text.
    sample = f"{title[:_SAMPLE]} {text}" if len(text) < _SHORT_TEXT else text[:_SAMPLE]
    if len(text) > _SAMPLE:
        sample += " " + text[middle : middle + _SAMPLE].partition(" ")[2]
    words = sample.split()
    english = len(ENGLISH_WORDS.intersection(words))
    if english >= 8:
        return "en"
    if not sample.isascii() and (language := _by_script(sample, words)):
        return language
    return _by_function_words(words, english)


def _by_function_words(words: list[str], english: int) -> str | None:
    if len(LANGUAGES_OF_WORD.keys() & words) >= 2 + english:
        seen = set(words)
        free = _outside_names(words)
        candidates = {language for word in seen for language in LANGUAGES_OF_WORD.get(word, ())}
        leads = {name: _lead_over_english(seen, free, FUNCTION_WORDS[name]) for name in candidates}
        # Of two that tie, the one listed first: it is the commoner in news.
        best = max(FUNCTION_WORDS, key=lambda name: leads.get(name, 0))
        if leads.get(best, 0) >= (2 if len(words) <= 40 else 3):
            return best
    if english == 0 and len(words) >= 30 and _is_running_prose(words):
        return UNKNOWN_FOREIGN
    return "en" if english >= 3 else None


def _outside_names(words: list[str]) -> set[str]:
    """The words in lower case that have such a neighbour, unlike "en" in "Aix en Provence"."""
    return {word for pair in pairwise(words) if all(map(str.islower, pair)) for word in pair}


def _lead_over_english(seen: set[str], free: set[str], function_words: frozenset[str]) -> float:
    found = seen & function_words
    telling = found - DOUBTFUL_WORDS
    sure = telling & free
    # German has few words that are not beside a capital, so enough of those will do.
    if not sure and (len(telling) < 2 or len(found) < 5):
        return 0
    return (len(found) + len(sure)) / 2 - 2 * len((seen & ANY_ENGLISH_WORDS) - found)


def _is_running_prose(words: list[str]) -> bool:
    """Many different words in lower case, unlike a list or a table, and yet no English ones."""
    plain = {word for word in words if word.islower() and word.isalpha() and len(word) > 1}
    return (
        len(plain) >= max(25, len(words) // 3)
        and len(plain & ANY_ENGLISH_WORDS) < 2
        and sum(map(str.istitle, words)) >= 3
    )


def _by_script(sample: str, words: list[str]) -> str | None:
    if not _OTHER_LETTER.search(sample):
        return None
    letters = _OTHER_LETTER.findall("".join(word for word in words if not _CASED_NAME.match(word)))
    english = len(ANY_ENGLISH_WORDS.intersection(words))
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
