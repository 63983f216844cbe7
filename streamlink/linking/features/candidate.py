"""Features of a candidate that need no other name: prior, spelling, type and text."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of
from streamlink.compiled.kernel import kernel
from streamlink.kb.records import NameSource
from streamlink.linking.candidates import entity_table as e
from streamlink.linking.candidates import search as c
from streamlink.linking.candidates.entity_table import Entities
from streamlink.linking.features.batch_arrays import OPEN, Queries
from streamlink.linking.features.name import (
    ArticleContext,
    NameFeatures,
    Words,
    article_context,
    name_features,
)
from streamlink.linking.features.topics import THEMES, Cues, dot, holds
from streamlink.text.lexicon import TOPIC_SIZE, VECTOR_LENGTH, Lexicon

_TITLE, _REDIRECT, _BASE_TITLE = (
    NameSource.TITLE.value,
    NameSource.REDIRECT.value,
    NameSource.BASE_TITLE.value,
)
_LISTED = (NameSource.DISAMBIGUATION | NameSource.BOLD | NameSource.INFOBOX).value
_LAST_WORDS, _FIRST_WORDS = NameSource.LAST_WORDS.value, NameSource.FIRST_WORDS.value
_ACRONYM, _SHORTENED = (
    NameSource.ACRONYM.value,
    (NameSource.BARE_COMPANY | NameSource.SHORT_PERSON).value,
)


class Outcome(NamedTuple):
    nil: float
    unfound: float
    taught: float
    taught_share: float


class Match(NamedTuple):
    exact_name: float
    equivalent_name: float
    demonym: float
    alias: float
    seat_of_government: float
    in_region: float
    surname: float
    partial_name: float
    misspelling: float
    is_title: float
    is_redirect: float
    is_base_title: float
    is_listed_name: float
    is_last_words: float
    is_first_words: float
    is_acronym: float
    is_shortened_title: float
    was_anchor: float
    prior: float
    log_prior: float
    popularity: float
    popularity_share: float
    same_initial: float
    dated_title: float
    years_apart: float


class Fit(NamedTuple):
    name_in_title: float
    title_in_name: float
    same_last_word: float
    same_spelling: float
    title_in_article: float
    title_nearby: float
    title_topic: float
    has_extra_words: float
    text_similarity: float
    text_nearby: float
    topic_similarity: float
    topic_nearby: float
    type_agreement: float


_FACTS = (
    "has_links",
    "common_noun",
    "bracketed_title",
    "comma_title",
    "has_text",
    "common_title_words",
    *(f"{kind}_entity" for kind in ("person", "organisation", "location", "miscellaneous")),
    *(f"{theme}_entity" for theme in THEMES),
)
LOCAL_FEATURES = (*NameFeatures._fields, *Outcome._fields, *Match._fields, *Fit._fields, *_FACTS)
_WIDTH = len(LOCAL_FEATURES)


@kernel
def local_features(
    queries: Queries,
    words: Words,
    entities: Entities,
    lexicon: Lexicon,
    cues: Cues,
) -> NDArray[np.float32]:
    """Returns (rows, len(LOCAL_FEATURES)). The rows of settled names are 0."""
    features = np.zeros((len(queries.rows), _WIDTH), np.float32)
    nearby_topic = np.zeros(TOPIC_SIZE, np.float32)
    for article in range(len(queries.name_bounds) - 1):
        context = article_context(article, queries, words, lexicon)
        for name in range(queries.name_bounds[article], queries.name_bounds[article + 1]):
            if queries.settled[name] != OPEN:
                continue
            shared = name_features(
                article, name, queries, words, context, lexicon, cues, nearby_topic
            )
            local = name - queries.name_bounds[article]
            first, last = queries.row_bounds[name], queries.row_bounds[name + 1]
            anchors = popularity = taught = 0.0
            for row in range(first, last):
                taught += queries.rows[row, c.TAUGHT]
                if row >= first + c.FIRST_CANDIDATE:
                    anchors += queries.rows[row, c.ANCHORS] * _is_exact(queries.rows[row])
                    popularity += entities.facts[queries.rows[row, c.SLOT], e.LINKED_FROM] + 0.3
            for row in range(first, last):
                found, out = queries.rows[row], features[row]
                outcome = Outcome(
                    nil=1.0 * (found[c.ROUTE] == c.NIL),
                    unfound=1.0 * (found[c.ROUTE] == c.UNFOUND),
                    taught=np.log1p(1.0 * found[c.TAUGHT]),
                    taught_share=found[c.TAUGHT] / (taught + 0.5),
                )
                column = _put(out, _put(out, 0, shared), outcome)
                if row < first + c.FIRST_CANDIDATE:
                    continue
                facts = entities.facts[found[c.SLOT]]
                match = _match(
                    found,
                    facts,
                    anchors,
                    popularity,
                    queries.initials[name],
                    queries.years[article],
                )
                fit = _fit(
                    found[c.SLOT], name, local, queries, context, entities, lexicon, nearby_topic
                )
                column = _put(out, _put(out, column, match), fit)
                for fact in range(e.LINKS_TO, len(facts)):
                    if fact != e.INITIAL and fact != e.YEAR:
                        out[column] = facts[fact]
                        column += 1
    return features


@kernel
def _put(row: NDArray[np.float32], column: int, values: tuple) -> int:
    for index in range(len(values)):
        row[column + index] = values[index]
    return column + len(values)


@kernel
def _is_exact(found: NDArray[np.int32]) -> float:
    """Anchors under another key count for little."""
    return 1.0 if found[c.ROUTE] <= c.DEMONYM else 0.05


@kernel
def _years_apart(title_year: float, article_year: int) -> float:
    """From -1 for the same year toward 1 for a distant one, and 0 if either is unknown."""
    if title_year == 0 or article_year == 0:
        return 0.0
    return 1 - 2 / (1 + abs(title_year - article_year) / 2)


@kernel
def _match(
    found: NDArray[np.int32],
    facts: NDArray[np.float32],
    anchors: float,
    popularity: float,
    initial: int,
    year: int,
) -> Match:
    route, sources = found[c.ROUTE], found[c.SOURCES]
    own = found[c.ANCHORS] * _is_exact(found)
    return Match(
        exact_name=1.0 * (route == c.EXACT),
        equivalent_name=1.0 * (route == c.EQUIVALENT),
        demonym=1.0 * (route == c.DEMONYM),
        alias=1.0 * (route == c.ALIAS),
        seat_of_government=1.0 * (route == c.SEAT),
        in_region=1.0 * (route == c.IN_REGION),
        surname=1.0 * (route == c.SURNAME),
        partial_name=1.0 * (route == c.PART),
        misspelling=(100 - found[c.SIMILARITY]) / 10,
        is_title=1.0 * (sources & _TITLE != 0),
        is_redirect=1.0 * (sources & _REDIRECT != 0),
        is_base_title=1.0 * (sources & _BASE_TITLE != 0),
        is_listed_name=1.0 * (sources & _LISTED != 0),
        is_last_words=1.0 * (sources & _LAST_WORDS != 0),
        is_first_words=1.0 * (sources & _FIRST_WORDS != 0),
        is_acronym=1.0 * (sources & _ACRONYM != 0),
        is_shortened_title=1.0 * (sources & _SHORTENED != 0),
        was_anchor=found[c.ANCHORS] / (found[c.ANCHORS] + 2),
        prior=own / (anchors + 0.5),
        log_prior=max(np.log((own + 0.3) / (anchors + 0.6)), -7.0),
        popularity=min(np.log1p(1.0 * facts[e.LINKED_FROM]), 7.0),
        popularity_share=np.log((facts[e.LINKED_FROM] + 0.3) / popularity),
        same_initial=1.0 * (facts[e.INITIAL] == initial),
        dated_title=1.0 * (facts[e.YEAR] > 0),
        years_apart=_years_apart(facts[e.YEAR], year),
    )


@kernel
def _fit(
    slot: int,
    name: int,
    local: int,
    queries: Queries,
    context: ArticleContext,
    entities: Entities,
    lexicon: Lexicon,
    nearby_topic: NDArray[np.float32],
) -> Fit:
    """The name's own words are left out of every comparison with the article."""
    parts, pool, weights = entities.parts[slot], entities.pool, entities.pool.view(np.float32)
    own = queries.words[queries.word_bounds[name] : queries.word_bounds[name + 1]]
    shared = base_words = 0
    extra = in_article = nearby = topic = 0.0
    for word in range(parts[e.TITLE], parts[e.END], 2):
        base_words += word < parts[e.QUALIFIER]
        row = pool[word + 1]
        if holds(own, pool[word]):
            shared += word < parts[e.QUALIFIER]
        elif lexicon.idf[row] > 0:
            place = slot_of(context.table, pool[word])
            extra += lexicon.idf[row]
            topic += lexicon.idf[row] * dot(lexicon.vectors[row], context.topic) / VECTOR_LENGTH
            if context.table[place]:
                in_article += lexicon.idf[row]
                nearby += lexicon.idf[row] * (context.nearby[place] == local + 1)
    text = text_nearby = 0.0
    for term in range(parts[e.TERMS], parts[e.TITLE], 2):
        place = slot_of(context.table, pool[term])
        if context.table[place] and not holds(own, pool[term]):
            text += weights[term + 1] * context.weights[place]
            text_nearby += weights[term + 1] * (context.nearby[place] == local + 1)
    agreement = 0.0
    for column in range(4):
        agreement += context.types[local, column] * entities.facts[slot, e.TYPES + column]
    same_last_word = base_words and len(own) and pool[parts[e.QUALIFIER] - 2] == own[-1]
    return Fit(
        name_in_title=min(shared / max(len(own), 1), 1.0),
        title_in_name=shared / max(base_words, 1),
        same_last_word=1.0 if same_last_word else 0.0,
        same_spelling=1.0 * (entities.spellings[slot] == queries.spellings[name]),
        title_in_article=in_article / max(extra, 1.0),
        title_nearby=nearby / max(extra, 1.0),
        title_topic=topic / max(extra, 1.0),
        has_extra_words=np.log1p(extra),
        text_similarity=np.sqrt(text),
        text_nearby=np.sqrt(text_nearby),
        topic_similarity=dot(entities.topics[slot], context.topic) / VECTOR_LENGTH,
        topic_nearby=dot(entities.topics[slot], nearby_topic) / VECTOR_LENGTH,
        type_agreement=agreement / max(context.counts[local], 1),
    )
