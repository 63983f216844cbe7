"""Features of a name and the words around it, which all of its candidates share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import kernel
from streamlink.linking.candidates.search import (
    ANCHORS,
    DEMONYM,
    DIRECT,
    EXACT,
    ROUTE,
    SOURCES,
    TAUGHT,
)
from streamlink.linking.features.batch_arrays import Queries
from streamlink.linking.features.topics import Cues, add_topic, dot, holds, normalise
from streamlink.text.lexicon import TOPIC_SIZE, Lexicon
from streamlink.text.stems import LINE_BREAK, PUNCTUATION, SPACE

_WINDOW = 12  # words on either side: about the mention's sentence
_WINDOWS = 3
_MOST_BEARERS = 8.0
_STORY_WEIGHT = 0.5


class NameFeatures(NamedTuple):
    person: float
    organisation: float
    location: float
    miscellaneous: float
    one_word: float
    words: float
    capitals: float
    company_suffix: float
    rarity: float
    common_words: float
    namesakes: float
    mentions: float
    numbers_nearby: float
    before_noun: float
    after_place_preposition: float
    after_article: float
    after_name: float
    before_region: float
    opens_line: float
    ends_phrase: float
    sport_article: float
    business_article: float
    politics_article: float
    sport_nearby: float
    candidates: float
    direct_candidates: float
    name_anchors: float
    name_is_demonym: float
    name_taught: float


class Words(NamedTuple):
    """The arrays of a `TextTerms`."""

    bounds: NDArray[np.int64]
    hashes: NDArray[np.uint32]
    offsets: NDArray[np.int32]
    is_number: NDArray[np.bool_]
    is_capitalised: NDArray[np.bool_]
    joints: NDArray[np.uint8]
    rows: NDArray[np.int32]
    term_bounds: NDArray[np.int64]
    terms: NDArray[np.uint32]
    weights: NDArray[np.float32]


class ArticleContext(NamedTuple):
    """An article's terms in a hash table, its topic, and where each of its names stands."""

    table: NDArray[np.uint32]
    weights: NDArray[np.float32]
    nearby: NDArray[np.int32]  # for each term, the last name that it stood near
    topic: NDArray[np.float32]
    types: NDArray[np.float32]  # (names, 4) summed over mentions
    counts: NDArray[np.int32]
    places: NDArray[np.int64]  # (names, _WINDOWS) the words at which its first mentions start


@kernel
def article_context(
    article: int, queries: Queries, words: Words, lexicon: Lexicon
) -> ArticleContext:
    first, last = words.term_bounds[article], words.term_bounds[article + 1]
    lent = queries.story_bounds[article + 1] - queries.story_bounds[article]
    size = table_size(2 * (last - first + lent))
    table, weights = np.zeros(size, np.uint32), np.zeros(size, np.float32)
    topic = np.zeros(TOPIC_SIZE, np.float32)
    lent_weights = queries.story_terms.view(np.float32)
    for index in range(first, last + lent):
        if index < last:
            term, weight = words.terms[index], words.weights[index]
        else:
            story_row = queries.story_bounds[article] + index - last
            term, weight = queries.story_terms[story_row, 0], lent_weights[story_row, 1]
            weight *= np.float32(_STORY_WEIGHT)
        slot = slot_of(table, term)
        table[slot], weights[slot] = term, max(weights[slot], weight)
        row = lexicon.rows[slot_of(lexicon.table, term)]
        add_topic(topic, lexicon, row, weight * (1.1 - lexicon.capitalised[row]))
    normalise(topic)

    names = queries.name_bounds[article + 1] - queries.name_bounds[article]
    types, counts = np.zeros((names, 4), np.float32), np.zeros(names, np.int32)
    places = np.zeros((names, _WINDOWS), np.int64)
    for mention in range(queries.mention_bounds[article], queries.mention_bounds[article + 1]):
        name = queries.mention_names[mention]
        for column in range(4):
            types[name, column] += queries.mention_types[mention, column]
        if counts[name] < _WINDOWS:
            low, high = words.bounds[article], words.bounds[article + 1]
            while low < high:
                middle = (low + high) // 2
                if words.offsets[middle] < queries.mention_starts[mention]:
                    low = middle + 1
                else:
                    high = middle
            places[name, counts[name]] = low
        counts[name] += 1
    return ArticleContext(table, weights, np.zeros(size, np.int32), topic, types, counts, places)


@kernel
def name_features(
    article: int,
    name: int,
    queries: Queries,
    words: Words,
    context: ArticleContext,
    lexicon: Lexicon,
    cues: Cues,
    nearby_topic: NDArray[np.float32],
) -> NameFeatures:
    """Also sets `nearby_topic`, and marks the terms near the name in `context.nearby`."""
    local = name - queries.name_bounds[article]
    length = queries.word_bounds[name + 1] - queries.word_bounds[name]
    count = max(context.counts[local], 1)
    nearby_topic.fill(0)
    seen = numbers = 0
    grammar = np.zeros(6)
    windows, end = min(count, _WINDOWS), words.bounds[article + 1]
    for window in range(min(context.counts[local], _WINDOWS)):
        place = context.places[local, window]
        _add_grammar(grammar, place, place + length, end, words, lexicon, cues)
        first = max(place - _WINDOW, words.bounds[article])
        for word in range(first, min(place + length + _WINDOW, end)):
            row = words.rows[word]
            seen += 1
            if words.is_number[word]:
                numbers += 1
            elif lexicon.idf[row] > 0 and not place <= word < place + length:
                context.nearby[slot_of(context.table, words.hashes[word])] = local + 1
                weight = lexicon.idf[row] * (1.1 - lexicon.capitalised[row])
                add_topic(nearby_topic, lexicon, row, weight)
    normalise(nearby_topic)

    rarity = common = 0.0
    namesakes = _MOST_BEARERS
    for word in range(queries.word_bounds[name], queries.word_bounds[name + 1]):
        row = lexicon.rows[slot_of(lexicon.table, queries.words[word])]
        rarity = max(rarity, lexicon.idf[row])
        namesakes = min(namesakes, lexicon.bearers[row])
        common += 1 - lexicon.capitalised[row]
    direct = anchors = taught = demonyms = 0
    for row in range(queries.row_bounds[name], queries.row_bounds[name + 1]):
        taught += queries.rows[row, TAUGHT]
        demonyms += queries.rows[row, ROUTE] == DEMONYM
        if EXACT <= queries.rows[row, ROUTE] <= DEMONYM:
            anchors += queries.rows[row, ANCHORS]
            direct += queries.rows[row, SOURCES] & DIRECT != 0
    own = queries.words[queries.word_bounds[name] : queries.word_bounds[name + 1]]
    has_suffix = length > 1 and holds(cues.company_suffixes, own[-1])
    types, themes = context.types[local], cues.themes
    return NameFeatures(
        person=types[0] / count,
        organisation=types[1] / count,
        location=types[2] / count,
        miscellaneous=types[3] / count,
        one_word=1.0 * (length == 1),
        words=1.0 * min(length, 5),
        capitals=1.0 * queries.capitals[name],
        company_suffix=1.0 * has_suffix,
        rarity=rarity,
        common_words=common / max(length, 1),
        namesakes=namesakes,
        mentions=1.0 * (count > 1),
        numbers_nearby=numbers / max(seen, 1),
        before_noun=grammar[0] / windows,
        after_place_preposition=grammar[1] / windows,
        after_article=grammar[2] / windows,
        after_name=grammar[3] / windows,
        before_region=1.0 * queries.has_region[name],
        opens_line=grammar[4] / windows,
        ends_phrase=grammar[5] / windows,
        sport_article=1.0 * dot(context.topic, themes[0]),
        business_article=1.0 * dot(context.topic, themes[1]),
        politics_article=1.0 * dot(context.topic, themes[2]),
        sport_nearby=1.0 * dot(nearby_topic, themes[0]),
        candidates=np.log(queries.row_bounds[name + 1] - queries.row_bounds[name] - 1.0),
        direct_candidates=np.log1p(direct),
        name_anchors=anchors / (anchors + 3),
        name_is_demonym=1.0 * (demonyms > 0),
        name_taught=np.log1p(taught),
    )


@kernel
def _add_grammar(
    grammar: NDArray[np.float64],
    first: int,
    after: int,
    end: int,
    words: Words,
    lexicon: Lexicon,
    cues: Cues,
) -> None:
    """Counts what adjoins words[first:after], in the order of the features."""
    if after >= end or words.joints[after] != SPACE:
        grammar[5] += 1
    elif not words.is_capitalised[after] and not words.is_number[after]:
        grammar[0] += lexicon.idf[words.rows[after]] > 0
    if first >= end or words.joints[first] == LINE_BREAK:
        grammar[4] += 1
    elif words.joints[first] == SPACE:
        before = first - 1
        grammar[1] += holds(cues.place_prepositions, words.hashes[before])
        grammar[2] += holds(cues.articles, words.hashes[before])
        if (
            words.joints[before] == PUNCTUATION
            and words.offsets[first] - words.offsets[before] == 2
        ):
            before -= 1  # the s of a possessive
        grammar[3] += words.is_capitalised[before] and lexicon.idf[words.rows[before]] > 0
