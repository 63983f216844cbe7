"""As many distinct articles as wanted, made from real ones, with names never seen before."""

import itertools
import random
import re
from collections import Counter

_CAPITALISED = re.compile(r"\b[A-Z][a-z]{3,}\b")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_RARE = 10
_START = 1_767_225_600


def endless_news(articles, seconds_apart=1):
    """Each joins halves of two articles, and its rare capitalised words are invented anew."""
    chance = random.Random(0)
    counts = Counter(word for each in articles for word in set(_CAPITALISED.findall(each["text"])))
    for number in itertools.count():
        first, second = (each["text"] for each in chance.choices(articles, k=2))
        text = f"{first[: len(first) // 2]} {second[len(second) // 2 :]}"
        rare = sorted({word for word in _CAPITALISED.findall(text) if counts[word] < _RARE})
        for word in rare:
            text = text.replace(word, "".join(chance.choices(_SYLLABLES, k=4)).title())
        yield {"id": f"n{number}", "published": _START + number * seconds_apart, "text": text}
