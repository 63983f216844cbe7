"""The name that a mention spells. A mention may be of any length, but a name is short."""

import hashlib

from streamlink.kb.derived_names import MAX_KEY_LENGTH
from streamlink.text.english.acronyms import is_acronym
from streamlink.text.name_key import name_key
from streamlink.text.short_cache import ShortCache

MAX_NAME_LENGTH = 300  # above Wikipedia's limit on a title


def _spelling(mention: str) -> tuple[str, str, bool]:
    """The name, its key, and whether it is an acronym.

    What is too long to be in a KB is cut, and its key is a digest, which matches only the same
    words again. So no later step, cache or memory has to reckon with long names.
    """
    name = " ".join(mention.split())
    if len(name) <= MAX_NAME_LENGTH and len(key := name_key(name) or mention) <= MAX_KEY_LENGTH:
        return name, key, is_acronym(mention, digits=True)
    digest = hashlib.sha256(name.casefold().encode(errors="surrogatepass")).hexdigest()
    if len(name) > MAX_NAME_LENGTH:
        name = name[: MAX_NAME_LENGTH - 1] + "…"
    return name, digest, False


spelling = ShortCache(_spelling, 1 << 15, longest=64).__getitem__
