"""The one spelling under which names are stored and compared."""

import re
import unicodedata

from streamlink.text.english.name_words import ARTICLE

_JOINERS = ".'’‘ʻʼ`\u00ad\u200b\u200c\u200d\u2060\ufeff"
_UNACCENTED = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_FOLD = str.maketrans({"&": " and ", **_UNACCENTED, **dict.fromkeys(_JOINERS)})
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+[+#$]*")
_SPACED_POSSESSIVE = re.compile(r" (?=['’]s\b)")


def name_key(name: str) -> str:
    """Folds case, accents, punctuation and a leading "the": "The U.S." becomes "us"."""
    if not name.isascii():
        name = _ACCENTS.sub("", unicodedata.normalize("NFKD", name))
    if name.isascii() and name.replace(" ", "").isalpha():  # most names, and much faster
        words = name.lower().split()
    else:
        words = _WORD.findall(_SPACED_POSSESSIVE.sub("", name.casefold()).translate(_FOLD))
    if len(words) > 1 and words[0] == ARTICLE:
        del words[0]
    return " ".join(words)
