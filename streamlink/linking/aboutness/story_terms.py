"""Describes an article's event: above all who, where, when and how many, as its lead gives them."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import kernel
from streamlink.linking.aboutness.mention_arrays import PERSON_TYPE, MentionArrays
from streamlink.text.english.name_edges import WEEKDAYS
from streamlink.text.english.name_words import COMPANY_SUFFIXES
from streamlink.text.lexicon import load_lexicon
from streamlink.text.story_terms import (
    FIGURE,
    NAME,
    PERSON,
    WEEKDAY,
    WORD,
    YEAR,
    pack_heaviest,
    short_hash,
)
from streamlink.text.terms import TextTerms

_TERMS = 32
_BOOSTS = (1.0, 2.0, 3.0, 3.0, 4.0, 2.0)  # of a word's idf, by facet
_FIGURE_IDF = 8.0  # the lexicon has no figures
_LEAD_WORDS, _LEAD_BOOST = 40, 10  # the first word counts 11 times, and the fortieth 6 times
_OPEN = -1  # for a word whose facet depends on where it stands


def story_terms(terms: TextTerms, mentions: MentionArrays) -> list[bytes]:
    """Each article's, as `streamlink.text.story_terms` packs them."""
    words = terms.words
    rows = _weigh(
        words.bounds,
        words.hashes,
        words.offsets,
        words.is_number,
        terms.word_rows,
        load_lexicon().idf,
        _fixed_facets(),
        mentions.bounds,
        mentions.starts,
        mentions.ends,
        mentions.types[mentions.groups],
        mentions.is_credit,
    )
    data, step = rows.tobytes(), rows.strides[0]
    sizes = (np.count_nonzero(rows, axis=1) * rows.itemsize).tolist()
    return [data[index * step : index * step + size] for index, size in enumerate(sizes)]


@cache
def _fixed_facets() -> NDArray[np.int64]:
    """By row of the lexicon. Two firms that share only "Corp" share no name."""
    facets = np.full(len(load_lexicon().idf), _OPEN, np.int64)
    years = " ".join(map(str, range(1900, 2100)))
    for facet, words in {WORD: " ".join(COMPANY_SUFFIXES), YEAR: years, WEEKDAY: WEEKDAYS}.items():
        facets[TextTerms([words]).word_rows] = facet
    facets[0] = _OPEN
    return facets


@kernel
def _weigh(
    word_bounds: NDArray[np.int64],
    stems: NDArray[np.uint32],
    offsets: NDArray[np.int32],
    is_number: NDArray[np.bool_],
    word_rows: NDArray[np.int32],
    idf: NDArray[np.float32],
    fixed_facets: NDArray[np.int64],
    mention_bounds: NDArray[np.int64],
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    types: NDArray[np.int64],
    is_credit: NDArray[np.bool_],
) -> NDArray[np.uint32]:
    """Returns (articles, _TERMS). A weight is sqrt(tf) * idf, with both boosted.

    A figure is one term with the word after it, as in "23 pirates". Credits are left out.
    """
    rows = np.empty((len(word_bounds) - 1, _TERMS), np.uint32)
    hashes = np.empty(len(stems), np.uint32)
    facets = np.zeros(len(stems), np.uint8)
    weights = np.zeros(len(stems), np.float32)
    for article in range(len(rows)):
        first, last = word_bounds[article], word_bounds[article + 1]
        seen = np.zeros(table_size(last - first), np.uint32)
        places = np.empty(len(seen), np.int32)
        mention, count = mention_bounds[article], first
        for word in range(first, last):
            stem, rarity = np.int64(stems[word]), idf[word_rows[word]]
            if rarity == 0:
                continue
            while mention < mention_bounds[article + 1] and ends[mention] <= offsets[word]:
                mention += 1
            facet = fixed_facets[word_rows[word]]
            is_name = mention < mention_bounds[article + 1] and starts[mention] <= offsets[word]
            if is_name and is_credit[mention]:
                continue
            if is_number[word]:
                facet, rarity = FIGURE, _FIGURE_IDF
                stem = (stem * 31 + stems[min(word + 1, last - 1)]) & 0xFFFFFFFF
            elif facet == _OPEN:
                facet = WORD if not is_name else PERSON if types[mention] == PERSON_TYPE else NAME
            term = np.uint32(short_hash(stem))
            slot = slot_of(seen, term)
            if seen[slot] == 0:
                seen[slot] = hashes[count] = term
                places[slot] = count
                count += 1
            place = places[slot]
            facets[place] = max(facets[place], facet)
            uses = 1 + _LEAD_BOOST * _LEAD_WORDS / (_LEAD_WORDS + word - first)
            weights[place] += uses * (rarity * _BOOSTS[facet]) ** 2
        for place in range(first, count):
            weights[place] = np.sqrt(weights[place])
        pack_heaviest(hashes[first:count], facets[first:count], weights[first:count], rows[article])
    return rows
