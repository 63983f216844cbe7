"""Ties an article's short names to its full ones.

A surname, an acronym or a company without its suffix is merged at once. Other parts of a name
("Apple" beside "Apple TV") are ranked on their own, and merged only if they find no sure link.
"""

from streamlink.linking.coreference.mention_groups import SURE_TYPE, ArticleNames, Name
from streamlink.text.english.name_words import COMPANY_SUFFIXES, SUBUNITS
from streamlink.text.name_key import name_key
from streamlink.text.short_forms import in_article, without_suffixes

# A short name that comes before the full one is less likely to be short for it.
_SURE_LINK_BEFORE, _SURE_LINK_AFTER = 0.5, 0.85


def tie_short_names(
    article: ArticleNames, sureness: list[float], acronyms: dict[int, str | None]
) -> None:
    """`sureness` is of each name's type. `acronyms` has each one's bracketed full form, if any."""
    names = article.names
    fuller = _bracketed(names, sureness, acronyms) if acronyms else {}
    offers: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        if " " in name.key:
            for form in in_article(name.key, name.type):
                offers.setdefault(form, []).append(index)
    for index, name in enumerate(names):
        offered = offers.get(name.key)
        if offered is None and index in acronyms:
            offered = offers.get(name.key.upper())
        if offered is None or index in fuller:
            continue
        for full in offered:
            if len(names[full].key) <= len(name.key):
                continue
            if _surely_stands_for(name, sureness[index], names[full]):
                fuller[index], name.part_of = full, None
                break
            if name.part_of is None and _may_stand_for(name, sureness[index], names[full]):
                name.part_of = full
    if fuller:
        _merge(article, fuller)


def settle_parts(article: ArticleNames) -> None:
    """After ranking, merges each part of a name that has no sure link of its own."""
    fuller = {}
    for index, name in enumerate(article.names):
        if (full := name.part_of) is not None:
            name.part_of = None
            sure = _SURE_LINK_BEFORE if index < full else _SURE_LINK_AFTER
            if name.entity in (None, article.names[full].entity) or name.confidence < sure:
                fuller[index] = full
    if fuller:
        _merge(article, fuller)


def _bracketed(
    names: list[Name], sureness: list[float], acronyms: dict[int, str | None]
) -> dict[int, int]:
    """Maps acronyms to their full forms, which become names if they are not yet."""
    fuller = {}
    by_key = {name.key: index for index, name in enumerate(names)} if any(acronyms.values()) else {}
    for index, full_form in acronyms.items():
        if full_form is not None and len(key := name_key(full_form)) > len(names[index].key):
            fuller[index] = by_key.setdefault(key, len(names))
            if fuller[index] == len(names):
                names.append(Name(full_form, key, names[index].type))
                sureness.append(sureness[index])
    return fuller


def _surely_stands_for(short: Name, sureness: float, full: Name) -> bool:
    if full.type == "PER":
        is_surname = not full.key.startswith(short.key)
        return short.type == "PER" or (is_surname and sureness < SURE_TYPE)
    if short.type == "LOC":
        return False
    return short.key not in full.key or short.key == without_suffixes(full.key, COMPANY_SUFFIXES)


def _may_stand_for(short: Name, sureness: float, full: Name) -> bool:
    if full.key.startswith(short.key) and full.key.endswith(SUBUNITS):
        return False
    return short.type in (full.type, "PER", "ORG") or sureness < SURE_TYPE


def _merge(article: ArticleNames, fuller: dict[int, int]) -> None:
    names = article.names
    kept: list[Name] = []
    new_index: dict[int, int] = {}
    for index, name in enumerate(names):
        root = index
        while root in fuller:
            root = fuller[root]
        if root not in new_index:
            new_index[root] = len(kept)
            kept.append(names[root])
        if root != index:
            new_index[index] = new_index[root]
            names[root].count += name.count
            names[root].aliases += (name.text, *name.aliases)
    for name in kept:
        if name.part_of is not None:
            name.part_of = new_index[name.part_of]
    article.names, article.name_of = kept, [new_index[index] for index in article.name_of]
