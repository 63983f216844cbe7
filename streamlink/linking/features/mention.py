"""Features of a mention group and the words around it, which all of its candidates share."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of, table_size
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.linking.candidates import rows as c
from streamlink.linking.coreference import mention_groups as roles
from streamlink.linking.features import neighbours as n
from streamlink.linking.features import topics as t
from streamlink.linking.features.batch_arrays import BatchArrays
from streamlink.linking.features.neighbours import Label, TextArrays
from streamlink.linking.features.table import MentionFeatures
from streamlink.linking.features.topics import Cues, add_topic, contains, dot, normalise
from streamlink.text.lexicon import TOPIC_SIZE, Lexicon

_WINDOW = 12  # words on either side: about the mention's sentence
_WINDOWS = 3  # only a group's first mentions are looked at
_MOST_BEARERS = 8.0
_STORY_WEIGHT = 0.5  # of a story's terms, beside the article's own
TYPE_COUNT = 4
PER, ORG, LOC, MISC = range(TYPE_COUNT)  # as in NAME_TYPES


class ArticleContext(NamedTuple):
    """An article's terms in a hash table, its topic, and where each of its groups stands."""

    table: NDArray[np.uint32]
    weights: NDArray[np.float32]
    nearby: NDArray[np.int32]  # for each term, 1 + the index of the last group that it stood near
    topic: NDArray[np.float32]
    types: NDArray[np.float32]  # (groups, TYPE_COUNT) summed over mentions
    counts: NDArray[np.int32]  # (groups,) mentions
    places: NDArray[np.int64]  # (groups, _WINDOWS) the words at which its first mentions start
    sport: int  # as in `Cues.sports`
    sport_weight: float


@kernel
def article_context(
    article: int, batch: BatchArrays, words: TextArrays, lexicon: Lexicon, cues: Cues
) -> ArticleContext:
    first, last = words.term_bounds[article], words.term_bounds[article + 1]
    from_story = batch.story_bounds[article + 1] - batch.story_bounds[article]
    size = table_size(2 * (last - first + from_story))
    table, weights = np.zeros(size, np.uint32), np.zeros(size, np.float32)
    topic = np.zeros(TOPIC_SIZE, np.float32)
    sports = np.zeros(t.SPORT_COUNT + 1, np.float32)
    for index in range(first, last + from_story):
        if index < last:
            term, weight = words.terms[index], words.weights[index]
        else:
            story_row = batch.story_bounds[article] + index - last
            term, weight = batch.story_terms[story_row], batch.story_weights[story_row]
            weight *= np.float32(_STORY_WEIGHT)
        slot = slot_of(table, term)
        table[slot], weights[slot] = term, max(weights[slot], weight)
        row = lexicon.rows[slot_of(lexicon.table, term)]
        add_topic(topic, lexicon, row, weight * (1.1 - lexicon.capitalised[row]))
        sports[cues.sports[row]] += weight
    normalise(topic)
    sports[0] = 0

    groups = batch.group_bounds[article + 1] - batch.group_bounds[article]
    types, counts = np.zeros((groups, TYPE_COUNT), np.float32), np.zeros(groups, np.int32)
    places = np.zeros((groups, _WINDOWS), np.int64)
    for mention in range(batch.mention_bounds[article], batch.mention_bounds[article + 1]):
        group = batch.mention_groups[mention]
        for column in range(TYPE_COUNT):
            types[group, column] += batch.mention_types[mention, column]
        if counts[group] < _WINDOWS:
            low, high = words.bounds[article], words.bounds[article + 1]
            while low < high:
                middle = (low + high) // 2
                if words.offsets[middle] < batch.mention_starts[mention]:
                    low = middle + 1
                else:
                    high = middle
            places[group, counts[group]] = low
        counts[group] += 1
    nearby, sport = np.zeros(size, np.int32), t.argmax(sports)
    return ArticleContext(
        table, weights, nearby, topic, types, counts, places, sport, sports[sport]
    )


@borrowing_kernel
def mention_features(
    article: int,
    group: int,
    batch: BatchArrays,
    words: TextArrays,
    context: ArticleContext,
    lexicon: Lexicon,
    cues: Cues,
    nearby_topic: NDArray[np.float32],
    label: Label,
) -> MentionFeatures:
    """Also sets `nearby_topic` and `label`, and marks nearby terms in `context.nearby`."""
    index = group - batch.group_bounds[article]
    length = batch.word_bounds[group + 1] - batch.word_bounds[group]
    count = max(context.counts[index], 1)
    nearby_topic.fill(0)
    seen = numbers = 0
    grammar = label.counts
    n.clear(label)
    windows, end = min(count, _WINDOWS), words.bounds[article + 1]
    for window in range(min(context.counts[index], _WINDOWS)):
        place = context.places[index, window]
        n.read_neighbours(
            label, words.bounds[article], place, place + length, end, words, lexicon, cues
        )
        first = max(place - _WINDOW, words.bounds[article])
        for word in range(first, min(place + length + _WINDOW, end)):
            row = words.rows[word]
            seen += 1
            if words.is_number[word]:
                numbers += 1
            elif lexicon.idf[row] > 0 and not place <= word < place + length:
                context.nearby[slot_of(context.table, words.hashes[word])] = index + 1
                weight = lexicon.idf[row] * (1.1 - lexicon.capitalised[row])
                add_topic(nearby_topic, lexicon, row, weight)
    normalise(nearby_topic)
    normalise(label.topic)

    rarity = common = 0.0
    namesakes = _MOST_BEARERS
    for word in range(batch.word_bounds[group], batch.word_bounds[group + 1]):
        row = lexicon.rows[slot_of(lexicon.table, batch.words[word])]
        rarity = max(rarity, lexicon.idf[row])
        namesakes = min(namesakes, lexicon.bearers[row])
        common += 1 - lexicon.capitalised[row]
    direct = anchors = in_news = documents = demonyms = 0
    for row in range(batch.row_bounds[group], batch.row_bounds[group + 1]):
        documents += batch.rows[row, c.GOLD_DOCUMENTS]
        demonyms += batch.rows[row, c.ROUTE] == c.DEMONYM
        if batch.rows[row, c.ROUTE] in c.WHOLE_NAME_ROUTES:
            anchors += batch.rows[row, c.ANCHORS]
            in_news += batch.rows[row, c.NEWS_ANCHORS]
            direct += batch.rows[row, c.SOURCES] & c.DIRECT != 0
    own = batch.words[batch.word_bounds[group] : batch.word_bounds[group + 1]]
    has_suffix = length > 1 and contains(cues.company_suffixes, own[-1])
    has_generation = length > 2 and contains(cues.person_suffixes, own[-1])
    types, themes, role = context.types[index], cues.themes, batch.roles[group]
    sport_words = min(np.sqrt(context.sport_weight), 0.5)
    return MentionFeatures(
        person=types[PER] / count,
        organisation=types[ORG] / count,
        location=types[LOC] / count,
        miscellaneous=types[MISC] / count,
        one_word=length == 1,
        words=min(length, 5),
        capitals=batch.capitals[group],
        company_suffix=has_suffix,
        rarity=rarity,
        common_words=common / max(length, 1),
        namesakes=namesakes,
        mentions=count > 1,
        numbers_nearby=numbers / max(seen, 1),
        before_noun=grammar[n.BEFORE_NOUN] / windows,
        after_place_preposition=grammar[n.AFTER_PREPOSITION] / windows,
        after_article=grammar[n.AFTER_ARTICLE] / windows,
        after_capital_article=grammar[n.AFTER_CAPITAL_ARTICLE] > 0,
        after_name=grammar[n.AFTER_NAME] / windows,
        before_region=role & roles.BEFORE_REGION != 0,
        opens_line=grammar[n.OPENS_LINE] / windows,
        ends_phrase=grammar[n.ENDS_PHRASE] / windows,
        sport_article=dot(context.topic, themes[t.SPORT]),
        business_article=dot(context.topic, themes[t.BUSINESS]),
        politics_article=dot(context.topic, themes[t.POLITICS]),
        sport_nearby=dot(nearby_topic, themes[t.SPORT]),
        candidates=np.log(batch.row_bounds[group + 1] - batch.row_bounds[group] - 1.0),
        direct_candidates=np.log1p(direct),
        name_anchors=anchors / (anchors + 3),
        name_is_demonym=demonyms > 0,
        dateline=role & roles.DATELINE != 0,
        in_brackets=role & roles.BRACKETED != 0,
        after_town=role & roles.REGION != 0,
        after_honorific=(role & roles.GENDERED != 0) & (length == 1),
        generation=has_generation,
        introduced=grammar[n.INTRODUCED] > 0,
        former_role=grammar[n.FORMER] > 0,
        in_credit=role & roles.CREDITED != 0,
        private_label=dot(label.topic, cues.private),
        speaks=grammar[n.SPEAKS] > 0,
        beside_number=grammar[n.BESIDE_NUMBER] / windows,
        beside_contest=grammar[n.BESIDE_CONTEST] / windows,
        called_city=grammar[n.CALLED_CITY] > 0,
        called_region=grammar[n.CALLED_REGION] > 0,
        sport_words=sport_words * (context.sport != t.INDIVIDUAL),
        individual_sport=sport_words * (context.sport == t.INDIVIDUAL),
        name_in_news=in_news / (in_news + 3),
        name_taught=np.log1p(documents),
    )
