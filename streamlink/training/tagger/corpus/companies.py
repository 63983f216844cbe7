"""Writes organisations as business news does: in full at first, with a suffix or a ticker."""

from random import Random

from streamlink.text.english.name_words import POSSESSIVES, WRITTEN_COMPANY_SUFFIXES
from streamlink.text.english.training import tagger_text as english
from streamlink.text.english.word_roles import BRANDS
from streamlink.training.tagger.corpus.documents import ORG, PLAIN, Segments, text_of
from streamlink.training.tagger.corpus.name_pool import NamePool
from streamlink.training.tagger.corpus.templates import fill


def as_companies(body: Segments, pool: NamePool, rng: Random) -> Segments:
    segments: Segments = []
    later: dict[str, Segments] = {}
    for name, name_type in body:
        if name_type != ORG:
            segments.append((name, name_type))
        elif name in later:
            segments += later[name]
        else:
            first, later[name] = _company(name, pool, rng)
            segments += first
    return segments


def with_tickers(segments: Segments, pool: NamePool, rng: Random) -> Segments:
    return [
        part
        for segment in segments
        for part in [
            segment,
            *(fill(rng.choice(english.TICKERS), pool, rng) if segment[1] == ORG else ()),
        ]
    ]


def _company(name: str, pool: NamePool, rng: Random) -> tuple[Segments, Segments]:
    """How a company is written at first and after that."""
    draw, suffix = rng.random(), rng.choice(WRITTEN_COMPANY_SUFFIXES)
    if draw < 0.25:
        return [(name, ORG)], [(name, ORG)]
    if draw < 0.28:
        brand = [(rng.choice(BRANDS), ORG), (POSSESSIVES[0], PLAIN)]
        return brand, brand
    if draw < 0.65:
        full = f"{name}{rng.choices((' ', ', '), (15, 1))[0]}{suffix}"
    else:
        template = rng.choice(english.COMPANY_NAMES).replace(
            "{and}", rng.choice(english.CONJUNCTIONS)
        )
        full = text_of(fill(template.replace("{suffix}", suffix), pool, rng))
        name = full.split()[0].rstrip(",") if "{loc}" not in template else full
    forms = (
        [(full, ORG)],
        [(full, ORG), (".", PLAIN)],
        [("<", PLAIN), (full, ORG), (">", PLAIN)],
        with_tickers([(full, ORG)], pool, rng),
        [*fill(rng.choice(english.COMPANY_ORIGINS), pool, rng), (full, ORG)],
    )
    return rng.choices(forms, weights=(6, 2, 1, 2, 1))[0], [(name, ORG)]
