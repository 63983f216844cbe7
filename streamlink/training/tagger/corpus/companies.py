"""Writes organisations as business news does: in full at first, with a suffix or a ticker."""

from random import Random

from streamlink.text.english.word_roles import BRANDS
from streamlink.training.tagger.corpus.documents import ORG, PLAIN, Passage, text_of
from streamlink.training.tagger.corpus.name_pool import NamePool
from streamlink.training.tagger.corpus.templates import TICKERS, fill

_SUFFIXES = (
    *("Inc", "Corp", "Co", "Ltd") * 5,
    *("Plc", "PLC", "AG", "SA", "NV", "SpA", "AB", "LLC", "LP", "GmbH", "Company", "Co Ltd"),
    *("Group Inc", "Holdings Ltd", "Industries Inc", "International Inc", "Systems Corp"),
)
_ORIGINS = ("{loc}-based ", "{loc}-based ", "{loc}-listed ", "{loc}-backed ", "{loc}'s ")
_MADE_UP = (
    "{Word} {suffix}",
    "{Word} {Word} {suffix}",
    "{surname} {Word} {suffix}",
    "{surname} {Word} {Word} {suffix}",
    "{loc} {Word} {suffix}",
    "{ticker} {Word} {suffix}",
    "{surname} {Word} {and} {Word} {suffix}",
    "{loc} {Word} {and} {Word} {suffix}",
    "{surname} {and} {surname} {suffix}",
    "{per} {and} Co",
    "{surname}, {surname} {and} Co",
    "{per} {and} Sons {suffix}",
    "{per} {and} Associates",
)


def as_companies(body: Passage, pool: NamePool, rng: Random) -> Passage:
    passage: Passage = []
    later: dict[str, Passage] = {}
    for name, name_type in body:
        if name_type != ORG:
            passage.append((name, name_type))
        elif name in later:
            passage += later[name]
        else:
            first, later[name] = _company(name, pool, rng)
            passage += first
    return passage


def with_tickers(passage: Passage, pool: NamePool, rng: Random) -> Passage:
    return [
        part
        for piece in passage
        for part in [piece, *(fill(rng.choice(TICKERS), pool, rng) if piece[1] == ORG else ())]
    ]


def _company(name: str, pool: NamePool, rng: Random) -> tuple[Passage, Passage]:
    """How a company is written at first and after that."""
    draw, suffix = rng.random(), rng.choice(_SUFFIXES)
    if draw < 0.25:
        return [(name, ORG)], [(name, ORG)]
    if draw < 0.28:
        brand = [(rng.choice(BRANDS), ORG), ("'s", PLAIN)]
        return brand, brand
    if draw < 0.65:
        full = f"{name}{rng.choices((' ', ', '), (15, 1))[0]}{suffix}"
    else:
        template = rng.choice(_MADE_UP).replace("{and}", rng.choice(("and", "and", "&")))
        full = text_of(fill(template.replace("{suffix}", suffix), pool, rng))
        name = full.split()[0].rstrip(",") if "{loc}" not in template else full
    forms = (
        [(full, ORG)],
        [(full, ORG), (".", PLAIN)],
        [("<", PLAIN), (full, ORG), (">", PLAIN)],
        with_tickers([(full, ORG)], pool, rng),
        [*fill(rng.choice(_ORIGINS), pool, rng), (full, ORG)],
    )
    return rng.choices(forms, weights=(6, 2, 1, 2, 1))[0], [(name, ORG)]
