"""The local features: those of a candidate that need no other mention group. See `table`."""

import numpy as np
from numpy.typing import NDArray

from streamlink.compiled.hash_table import slot_of
from streamlink.compiled.kernel import borrowing_kernel, kernel
from streamlink.compiled.prefetch import prefetch
from streamlink.kb.records import NameSource
from streamlink.linking.candidates import entity_table as e
from streamlink.linking.candidates import rows as c
from streamlink.linking.candidates.entity_table import Entities
from streamlink.linking.coreference.mention_groups import GENDERED
from streamlink.linking.features import mention as m
from streamlink.linking.features import table
from streamlink.linking.features import topics as t
from streamlink.linking.features.batch_arrays import OPEN, BatchArrays
from streamlink.linking.features.mention import ArticleContext
from streamlink.linking.features.neighbours import AGE, WORDS, Label, TextArrays, new_label
from streamlink.linking.features.table import put
from streamlink.linking.features.topics import Cues, contains, dot
from streamlink.text.lexicon import TOPIC_SIZE, VECTOR_LENGTH, Lexicon

_WIDTH = len(table.FEATURES)
_WORDS_A_FETCH = 16
_AGE_SLACK, _CHILDHOOD = 2, 14  # years
_TITLE, _REDIRECT = NameSource.TITLE.value, NameSource.REDIRECT.value
_BASE_TITLE, _ACRONYM = NameSource.BASE_TITLE.value, NameSource.ACRONYM.value
_LAST_WORDS, _FIRST_WORDS = NameSource.LAST_WORDS.value, NameSource.FIRST_WORDS.value
_LISTED = (NameSource.DISAMBIGUATION | NameSource.BOLD | NameSource.INFOBOX).value
_SHORTENED = (NameSource.BARE_COMPANY | NameSource.SHORT_PERSON).value


@kernel
def local_features(
    batch: BatchArrays, words: TextArrays, entities: Entities, lexicon: Lexicon, cues: Cues
) -> NDArray[np.float32]:
    """Returns (rows, FEATURES), in which the relations and the rows of settled groups are 0."""
    features = np.zeros((len(batch.rows), _WIDTH), np.float32)
    nearby_topic, label = np.zeros(TOPIC_SIZE, np.float32), new_label()
    for article in range(len(batch.group_bounds) - 1):
        _prefetch_entities(article, batch, entities)
        context = m.article_context(article, batch, words, lexicon, cues)
        for group in range(batch.group_bounds[article], batch.group_bounds[article + 1]):
            if batch.settled[group] == OPEN:
                _prefetch_terms(group, batch, entities)
                shared = m.mention_features(
                    article, group, batch, words, context, lexicon, cues, nearby_topic, label
                )
                _fill_group(
                    features,
                    shared,
                    article,
                    group,
                    batch,
                    context,
                    entities,
                    lexicon,
                    nearby_topic,
                    label,
                )
    return features


@borrowing_kernel
def _prefetch_entities(article: int, batch: BatchArrays, entities: Entities) -> None:
    first, last = batch.group_bounds[article], batch.group_bounds[article + 1]
    for row in range(batch.row_bounds[first], batch.row_bounds[last]):
        slot = batch.rows[row, c.SLOT]
        prefetch(entities.parts, slot)
        prefetch(entities.facts, slot)
        prefetch(entities.facts, slot + 1)  # a row is longer than one fetch
        prefetch(entities.topics, slot)
        prefetch(entities.spellings, slot)


@borrowing_kernel
def _prefetch_terms(group: int, batch: BatchArrays, entities: Entities) -> None:
    for row in range(batch.row_bounds[group] + c.FIRST_CANDIDATE, batch.row_bounds[group + 1]):
        parts = entities.parts[batch.rows[row, c.SLOT]]
        for at in range(parts[e.TERMS], parts[e.END] + _WORDS_A_FETCH, _WORDS_A_FETCH):
            prefetch(entities.pool, at)


@borrowing_kernel
def _fill_group(
    features: NDArray[np.float32],
    shared: table.MentionFeatures,
    article: int,
    group: int,
    batch: BatchArrays,
    context: ArticleContext,
    entities: Entities,
    lexicon: Lexicon,
    nearby_topic: NDArray[np.float32],
    label: Label,
) -> None:
    """Writes the rows of one group, each of which starts with the `shared` features."""
    index = group - batch.group_bounds[article]
    own = batch.words[batch.word_bounds[group] : batch.word_bounds[group + 1]]
    weight = 0.0
    for word in range(len(own)):
        weight += _distinctiveness(lexicon, lexicon.rows[slot_of(lexicon.table, own[word])])
    written = (batch.initials[group], batch.spellings[group], batch.years[article], weight)
    first, last = batch.row_bounds[group], batch.row_bounds[group + 1]
    anchors = popularity = in_news = news_popularity = documents = 0.0
    for row in range(first, last):
        documents += batch.rows[row, c.GOLD_DOCUMENTS]
        if row >= first + c.FIRST_CANDIDATE:
            found = batch.rows[row]
            anchors += _route_weight(found) * found[c.ANCHORS]
            in_news += _route_weight(found) * found[c.NEWS_ANCHORS]
            popularity += entities.facts[found[c.SLOT], e.POPULARITY] + 0.3
            news_popularity += entities.facts[found[c.SLOT], e.NEWS_POPULARITY]
    sums = (anchors, popularity, in_news, news_popularity)
    person = (label.counts[AGE], batch.roles[group] & GENDERED, batch.years[article])
    for row in range(first, last):
        found, out = batch.rows[row], features[row]
        column = put(out, put(out, 0, shared), _answer(found, documents))
        if row < first + c.FIRST_CANDIDATE:
            continue
        slot, facts = found[c.SLOT], entities.facts[found[c.SLOT]]
        title = _title(slot, index, own, written, context, entities, lexicon)
        similarity = _context(slot, index, own, context, entities, nearby_topic, label)
        column = put(out, column, _match(found))
        column = put(out, column, _prior(found, facts, sums))
        column = put(out, column, title)
        column = put(out, column, similarity)
        column = put(out, column, _life(facts, person))
        put(out, column, _entity(facts))


@borrowing_kernel
def _answer(found: NDArray[np.int32], documents: float) -> table.AnswerFeatures:
    """`found` is a candidate row, and `documents` the sum of GOLD_DOCUMENTS over its group."""
    return table.AnswerFeatures(
        nil=found[c.ROUTE] == c.NIL,
        unfound=found[c.ROUTE] == c.UNFOUND,
        taught=np.log1p(1.0 * found[c.GOLD_DOCUMENTS]),
        taught_share=found[c.GOLD_DOCUMENTS] / (documents + 0.5),
    )


@borrowing_kernel
def _route_weight(found: NDArray[np.int32]) -> float:
    """Links under a key that is only part of the name count little."""
    return 1.0 if found[c.ROUTE] in c.WHOLE_NAME_ROUTES else 0.05


@borrowing_kernel
def _distinctiveness(lexicon: Lexicon, row: int) -> float:
    """High for a rare word that is mostly written with a capital."""
    return lexicon.idf[row] * lexicon.capitalised[row] ** 2


@borrowing_kernel
def _years_apart(title_year: float, article_year: int) -> float:
    """From -1 for the same year toward 1 for a distant one, and 0 if either is unknown."""
    if title_year == 0 or article_year == 0:
        return 0.0
    return 1 - 2 / (1 + abs(title_year - article_year) / 2)


@borrowing_kernel
def _match(found: NDArray[np.int32]) -> table.MatchFeatures:
    route, sources = found[c.ROUTE], found[c.SOURCES]
    return table.MatchFeatures(
        exact_name=route == c.EXACT,
        equivalent_name=route == c.EQUIVALENT,
        demonym=route == c.DEMONYM,
        alias=route == c.ALIAS,
        seat_of_government=route == c.SEAT,
        in_region=route == c.IN_REGION,
        surname=route == c.SURNAME,
        partial_name=route == c.PART,
        misspelling=(100 - found[c.SIMILARITY]) / 10,
        is_title=sources & _TITLE != 0,
        is_redirect=sources & _REDIRECT != 0,
        is_base_title=sources & _BASE_TITLE != 0,
        is_listed_name=sources & _LISTED != 0,
        is_last_words=sources & _LAST_WORDS != 0,
        is_first_words=sources & _FIRST_WORDS != 0,
        is_acronym=sources & _ACRONYM != 0,
        is_shortened_title=sources & _SHORTENED != 0,
    )


@borrowing_kernel
def _prior(
    found: NDArray[np.int32], facts: NDArray[np.float32], sums: tuple[float, float, float, float]
) -> table.PriorFeatures:
    """`sums` are over the group's candidates."""
    anchors, popularity, in_news, news_popularity = sums
    own = _route_weight(found) * found[c.ANCHORS]
    return table.PriorFeatures(
        was_anchor=found[c.ANCHORS] / (found[c.ANCHORS] + 2),
        prior=own / (anchors + 0.5),
        log_prior=max(np.log((own + 0.3) / (anchors + 0.6)), -7.0),
        popularity=min(np.log1p(1.0 * facts[e.POPULARITY]), 7.0),
        popularity_share=np.log((facts[e.POPULARITY] + 0.3) / popularity),
        news_anchor=found[c.NEWS_ANCHORS] / (found[c.NEWS_ANCHORS] + 2),
        news_prior=_route_weight(found) * found[c.NEWS_ANCHORS] / (in_news + 0.5),
        news_popularity=min(np.log1p(1.0 * facts[e.NEWS_POPULARITY]), 6.0),
        news_share=facts[e.NEWS_POPULARITY] / (news_popularity + 1),
    )


@borrowing_kernel
def _title(
    slot: int,
    index: int,
    own: NDArray[np.uint32],
    written: tuple[int, int, int, float],
    context: ArticleContext,
    entities: Entities,
    lexicon: Lexicon,
) -> table.TitleFeatures:
    """`own` has the name's words. Only the title's other words are looked for in the article."""
    parts, facts, pool = entities.parts[slot], entities.facts[slot], entities.pool
    # Not the whole batch, whose arrays each cost time to pass.
    initial, spelling, year, name_weight = written
    shared = base_words = 0
    lacks_article = False
    extra = in_article = nearby = topic = shared_weight = present = absent = 0.0
    for word in range(parts[e.TITLE], parts[e.END], 2):
        base_words += word < parts[e.QUALIFIER]
        row = pool[word + 1]
        if contains(own, pool[word]):
            shared += word < parts[e.QUALIFIER]
            shared_weight += _distinctiveness(lexicon, row)
        elif lexicon.idf[row] > 0:
            place = slot_of(context.table, pool[word])
            extra += lexicon.idf[row]
            topic += lexicon.idf[row] * dot(lexicon.vectors[row], context.topic) / VECTOR_LENGTH
            if context.table[place]:
                in_article += lexicon.idf[row]
                nearby += lexicon.idf[row] * (context.nearby[place] == index + 1)
                present = max(present, lexicon.capitalised[row])
            else:
                absent = max(absent, lexicon.capitalised[row])
        else:
            lacks_article |= word == parts[e.TITLE]
    same_last_word = base_words and len(own) and pool[parts[e.QUALIFIER] - 2] == own[-1]
    return table.TitleFeatures(
        same_initial=facts[e.INITIAL] == initial,
        dated_title=facts[e.YEAR] > 0,
        years_apart=_years_apart(facts[e.YEAR], year),
        name_in_title=min(shared / max(len(own), 1), 1.0),
        title_in_name=shared / max(base_words, 1),
        rare_words_in_title=min(shared_weight / (name_weight + 0.01), 1.0),
        definite_title=lacks_article,
        same_last_word=1.0 if same_last_word else 0.0,
        same_spelling=entities.spellings[slot] == spelling,
        title_in_article=in_article / max(extra, 1.0),
        title_name_present=present,
        title_name_absent=absent,
        title_nearby=nearby / max(extra, 1.0),
        title_topic=topic / max(extra, 1.0),
        has_extra_words=np.log1p(extra),
    )


@borrowing_kernel
def _context(
    slot: int,
    index: int,
    own: NDArray[np.uint32],
    context: ArticleContext,
    entities: Entities,
    nearby_topic: NDArray[np.float32],
    label: Label,
) -> table.ContextFeatures:
    """`index` is the group's in its article. The name's `own` words are left out of the text."""
    parts, pool, weights = entities.parts[slot], entities.pool, entities.pool.view(np.float32)
    text = text_nearby = labelled = 0.0
    for term in range(parts[e.TERMS], parts[e.TITLE], 2):
        place = slot_of(context.table, pool[term])
        if context.table[place] and not contains(own, pool[term]):
            text += weights[term + 1] * context.weights[place]
            text_nearby += weights[term + 1] * (context.nearby[place] == index + 1)
            for word in range(label.counts[WORDS]):
                labelled += weights[term + 1] * (label.words[word] == pool[term])
    in_title = False
    for word in range(label.counts[WORDS]):
        for part in range(parts[e.TITLE], parts[e.END], 2):
            in_title |= pool[part] == label.words[word] and not contains(own, pool[part])
    sport = entities.facts[slot, e.SPORT] if context.sport else 0
    agreement = 0.0
    for column in range(m.TYPE_COUNT):
        agreement += context.types[index, column] * entities.facts[slot, e.TYPES + column]
    return table.ContextFeatures(
        text_similarity=np.sqrt(text),
        text_nearby=np.sqrt(text_nearby),
        topic_similarity=dot(entities.topics[slot], context.topic) / VECTOR_LENGTH,
        topic_nearby=dot(entities.topics[slot], nearby_topic) / VECTOR_LENGTH,
        type_agreement=agreement / max(context.counts[index], 1),
        label_in_text=np.sqrt(labelled),
        label_in_title=in_title,
        label_topic=dot(entities.topics[slot], label.topic) / VECTOR_LENGTH,
        same_sport=sport != 0 and sport == context.sport,
        other_sport=sport != 0 and sport != context.sport,
    )


@borrowing_kernel
def _life(facts: NDArray[np.float32], person: tuple[int, int, int]) -> table.LifeFeatures:
    """`person` is the age and the gender that the text gives, and its year. 0 is unknown."""
    age, gender, year = person
    born, died = facts[e.BORN], facts[e.DIED]
    is_known = age > 0 and born != 0 and year > 0
    # An obituary gives the age at death.
    fits = min(abs(year - born - age), abs(died - born - age)) <= _AGE_SLACK
    return table.LifeFeatures(
        age_agrees=is_known and fits,
        age_conflicts=is_known and not fits,
        other_gender=gender != 0 and facts[e.GENDER] != 0 and gender & int(facts[e.GENDER]) == 0,
        dead=died != 0 and died < year,
        too_young=year > 0 and born > year - _CHILDHOOD,
    )


@borrowing_kernel
def _entity(facts: NDArray[np.float32]) -> table.EntityFeatures:
    return table.EntityFeatures(
        has_links=facts[e.HAS_LINKS],
        common_noun=facts[e.LOWERCASE_SHARE],
        bracketed_title=facts[e.BRACKETED],
        comma_title=facts[e.HAS_COMMA],
        has_text=facts[e.HAS_TEXT],
        common_title_words=facts[e.COMMON_WORDS],
        person_entity=facts[e.TYPES + m.PER],
        organisation_entity=facts[e.TYPES + m.ORG],
        location_entity=facts[e.TYPES + m.LOC],
        miscellaneous_entity=facts[e.TYPES + m.MISC],
        sport_entity=facts[e.THEMES + t.SPORT],
        business_entity=facts[e.THEMES + t.BUSINESS],
        politics_entity=facts[e.THEMES + t.POLITICS],
        region_entity=facts[e.THEMES + t.REGION],
        city_entity=facts[e.THEMES + t.CITY],
        works_entity=facts[e.THEMES + t.WORKS],
        culture_entity=facts[e.THEMES + t.CULTURE],
        known_person=facts[e.KIND] == e.PERSON,
        known_company=facts[e.KIND] == e.COMPANY,
        known_team=(facts[e.KIND] == e.TEAM) | (facts[e.KIND] == e.NATIONAL_TEAM),
        known_national_team=facts[e.KIND] == e.NATIONAL_TEAM,
        known_body=facts[e.KIND] == e.BODY,
        known_country=facts[e.KIND] == e.NATION,
        known_region=facts[e.KIND] == e.REGION,
        known_city=facts[e.KIND] == e.CITY,
        known_thing=facts[e.KIND] == e.OTHER,
    )
