"""The default ranker's features: the name, the group and the meaning of each.

To add one, give it a row in TABLE, and a keyword where its group's tuple is made, in `mention`,
`candidate` or `relations`. Models match weights by name, so a feature is never renamed, and a
model that lacks it gives it weight zero. This prints the page docs/reference/features.md:

    python -m streamlink.linking.features.table
"""

from collections import namedtuple
from typing import Any

from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from streamlink.compiled.kernel import borrowing_kernel

# Group -> feature -> what a high value says. The order is that of the columns.
TABLE = {
    "mention": {
        "person": "The name reads as a person's.",
        "organisation": "The name reads as an organisation's.",
        "location": "The name reads as a place's.",
        "miscellaneous": "The name reads as that of a nationality, an event or another thing.",
        "one_word": "The name is one word.",
        "words": "The name has many words.",
        "capitals": "The name is written in capitals only.",
        "company_suffix": 'The name ends in a company suffix, such as "Inc".',
        "rarity": "The name has a rare word.",
        "common_words": "The name's words are usually written in lower case.",
        "namesakes": "Each word of the name is part of many people's names.",
        "mentions": "The article has the name more than once.",
        "numbers_nearby": "The name stands among numbers, as in a table.",
        "before_noun": 'A lower-case content word follows the name, as in "French troops".',
        "after_place_preposition": 'The name follows a word such as "in" or "near".',
        "after_article": 'The name follows "the", "a" or "an".',
        "after_capital_article": 'The name follows "The" with a capital, inside a sentence.',
        "after_name": "The name follows a capitalised word.",
        "before_region": 'A comma and a place follow the name, as in "Paris, Texas".',
        "opens_line": "The name starts a line.",
        "ends_phrase": "Punctuation or the end of a line follows the name.",
        "sport_article": "The article is about sport.",
        "business_article": "The article is about business.",
        "politics_article": "The article is about politics.",
        "sport_nearby": "The words around the name are about sport.",
        "candidates": "The name has many candidates.",
        "direct_candidates": "Many entities go by the whole name.",
        "name_anchors": "The name is often the text of a link in the KB.",
        "name_is_demonym": "The name is the word for a place's people.",
        "dateline": "The name is the city of a dateline.",
        "in_brackets": "The name is a place alone in brackets, as a player's country is.",
        "after_town": 'The name follows a place and a comma, as "Texas" does in "Paris, Texas".',
        "after_honorific": 'The name is a surname after a title such as "Mr.".',
        "generation": 'The name ends in "Jr." or a numeral.',
        "introduced": 'The name is introduced as that of "a" someone.',
        "former_role": 'The name is introduced by what its bearer once was: "a former chemist".',
        "in_credit": "The name stands only in a byline, or in a credit for a picture or an edit.",
        "private_label": "The words that describe the name are those for a private person.",
        "speaks": "A verb of speech adjoins the name.",
        "beside_number": "A number adjoins the name, as a score does.",
        "beside_contest": 'A word such as "beat" or "against" stands close to the name.',
        "called_city": 'A word such as "city" adjoins the name.',
        "called_region": 'A word such as "state" adjoins the name.',
        "sport_words": "The article has the words of one sport that teams play.",
        "individual_sport": "The article has the words of a sport for individuals, such as golf.",
        "name_in_news": "The name is often the text of a link in the KB's news items.",
        "name_taught": "The name is in many of the model's gold documents.",
    },
    "answer": {
        "nil": "The answer is that the KB lacks the entity.",
        "unfound": "The answer is that the entity is in the KB, but not among the candidates.",
        "taught": "The name had this answer in many of the model's gold documents.",
        "taught_share": "The name mostly had this answer in the model's gold documents.",
    },
    "match": {
        "exact_name": "The entity was found under the name as it is written.",
        "equivalent_name": "The entity was found under another way to write the name.",
        "demonym": "The entity is the place whose people the name stands for.",
        "alias": "The entity was found under a short form that the article also uses.",
        "seat_of_government": "The name is the seat of this entity's government.",
        "in_region": "The entity was found under the name with a place that the article gives.",
        "surname": "The entity was found under the surname that follows the name's initials.",
        "partial_name": "The entity was found under a part of the name.",
        "misspelling": "The entity was found under a name that is spelled differently.",
        "is_title": "The name is the title of the entity.",
        "is_redirect": "The name is a redirect to the entity.",
        "is_base_title": "The name is the title of the entity, less its qualifier.",
        "is_listed_name": "A disambiguation page, infobox or bold text gives the entity this name.",
        "is_last_words": "The name is the end of the title of the entity.",
        "is_first_words": "The name is the start of the title of the entity.",
        "is_acronym": "The name is the acronym of the entity.",
        "is_shortened_title": "The name is a short form of the entity, a company or a person.",
    },
    "prior": {
        "was_anchor": "Pages link to the entity under this name.",
        "prior": "Most links under this name lead to the entity.",
        "log_prior": "Links under this name lead to the entity more than rarely.",
        "popularity": "Many pages link to the entity.",
        "popularity_share": "More pages link to the entity than to the other candidates.",
        "news_anchor": "News items link to the entity under this name.",
        "news_prior": "In news items, most links under this name lead to the entity.",
        "news_popularity": "Many news items link to the entity.",
        "news_share": "More news items link to the entity than to the other candidates.",
    },
    "title": {
        "same_initial": "The title and the name start with the same letter.",
        "dated_title": "The title has a year in it.",
        "years_apart": "The year in the title is far from the article's.",
        "name_in_title": "The name's words are in the title of the entity.",
        "title_in_name": "The name has the words of the title of the entity.",
        "same_last_word": "The title and the name end in the same word.",
        "same_spelling": "The name is spelled just as the entity is, less any qualifier.",
        "title_in_article": "The article has the other words of the title of the entity.",
        "title_nearby": "The other words of the title of the entity stand near the name.",
        "title_topic": "The other words of the title of the entity fit the article's topic.",
        "rare_words_in_title": "The name's distinctive words are in the title of the entity.",
        "definite_title": 'The name lacks the "The" that starts the title of the entity.',
        "title_name_present": "The article has a proper name from the title of the entity.",
        "title_name_absent": "The article lacks a proper name from the title of the entity.",
        "has_extra_words": "The title has words that the name lacks.",
    },
    "context": {
        "text_similarity": "The article uses words from the page on the entity.",
        "text_nearby": "Words from the page on the entity stand near the name.",
        "topic_similarity": "The entity and the article have a similar topic.",
        "topic_nearby": "The entity and the words around the name have a similar topic.",
        "type_agreement": "The entity is of the type that the name reads as.",
        "label_in_text": "The words that describe the name are in the page on the entity.",
        "label_in_title": "A word that describes the name is in the title of the entity.",
        "label_topic": "The words that describe the name fit the topic of the entity.",
        "same_sport": "The entity and the article are of the same sport.",
        "other_sport": "The entity is of another sport than the article.",
    },
    "life": {
        "age_agrees": "The age beside the name fits the entity's year of birth.",
        "age_conflicts": "The age beside the name does not fit the entity's year of birth.",
        "other_gender": "The title before the name is not of the entity's gender.",
        "dead": "The entity died before the article's year.",
        "too_young": "The entity was a child, or not yet born, in the article's year.",
    },
    "entity": {
        "has_links": "The entity's page links to others.",
        "common_noun": "Links to the entity are often in lower case, as for a common noun.",
        "bracketed_title": "The title has a qualifier in brackets.",
        "comma_title": "The title has a qualifier after a comma.",
        "has_text": "The KB has text about the entity, beyond its title.",
        "common_title_words": "The title's words are usually written in lower case.",
        "person_entity": "The entity is a person.",
        "organisation_entity": "The entity is an organisation.",
        "location_entity": "The entity is a place.",
        "miscellaneous_entity": "The entity is no person, organisation or place.",
        "sport_entity": "The entity has to do with sport.",
        "business_entity": "The entity has to do with business.",
        "politics_entity": "The entity has to do with politics.",
        "region_entity": "The entity is described as a country or a region is.",
        "city_entity": "The entity is described as a city or a town is.",
        "works_entity": "The entity has to do with films, music, books or games.",
        "culture_entity": "The entity has to do with a language, a people or a religion.",
        "known_person": "The KB says that the entity is a person.",
        "known_company": "The KB says that the entity is a company.",
        "known_team": "The entity is a sports team.",
        "known_national_team": "The entity is a national team.",
        "known_body": "The KB says that the entity is some other organisation.",
        "known_country": "The KB says that the entity is a country.",
        "known_region": "The KB says that the entity is a region.",
        "known_city": "The KB says that the entity is a city.",
        "known_thing": "The KB says that the entity is no person, organisation or place.",
    },
    "relation": {
        "local_score": "The answer is likely by its local score.",
        "log_local_score": "The answer is not ruled out by its local score.",
        "other_names": "Many of the article's other names have a likely entity.",
        "linked_entities": "The entity is linked with many of the article's other entities.",
        "linked_share": "The entity is linked with most of the article's other entities.",
        "linked_rare_entities": "The entity is linked with little-known entities of the article.",
        "linked_neighbour": "The entity is linked with whatever is named just before or after.",
        "shared_in_links": "Pages that link to the entity also link to others in the article.",
        "shared_in_link_share": "Most pages that link to the entity link to others in the article.",
        "page_rank": "The entity is closer than its rivals to the article's other entities.",
        "named_elsewhere": "Another name, or the article's story, points to the same entity.",
        "related_topic": "The entity and the article's other entities have a similar topic.",
        "parallel_title": "The title adds the same words to its name as other entities' titles do.",
        "same_country": "The article's other entities are of the entity's country.",
        "other_country": "The article's other entities are of other countries than the entity.",
        "fellow_teams": "The entity is a team, and so are others of the article, in its sport.",
        "other_teams": "The article's other entities are teams.",
    },
}

FEATURES = tuple(name for group in TABLE.values() for name in group)  # what the final score reads
LOCAL_FEATURES = FEATURES[: -len(TABLE["relation"])]  # what the local score reads


def _tuple_of(group: str) -> Any:
    return namedtuple(f"{group.title()}Features", TABLE[group])


# The kernels fill these by keyword, so the table alone orders the columns within a group.
MentionFeatures: Any = _tuple_of("mention")
AnswerFeatures: Any = _tuple_of("answer")
MatchFeatures: Any = _tuple_of("match")
PriorFeatures: Any = _tuple_of("prior")
TitleFeatures: Any = _tuple_of("title")
ContextFeatures: Any = _tuple_of("context")
LifeFeatures: Any = _tuple_of("life")
EntityFeatures: Any = _tuple_of("entity")
RelationFeatures: Any = _tuple_of("relation")


@borrowing_kernel
def put(row: NDArray, column: int, features: tuple) -> int:
    """Writes a group's features into `row` from `column` on. Returns the next column."""
    values: Any = _as_floats(features)  # type: ignore[call-arg]  # numba passes the first argument
    for index in range(len(values)):
        row[column + index] = values[index]
    return column + len(values)


@intrinsic
def _as_floats(_: Any, values: Any) -> Any:
    """Casts a tuple of bools and numbers, since numba can loop only over a tuple of one type."""
    floats = types.UniTuple(types.float32, len(values))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        items = [
            context.cast(builder, builder.extract_value(arguments[0], index), kind, types.float32)
            for index, kind in enumerate(values)
        ]
        return context.make_tuple(builder, floats, items)

    return floats(values), generate


_PAGE = """\
# Features

The default ranker scores each candidate by these features. `--explain` and a model's `model.json`
use the same names. The local score reads every group but `relation`, and the final score reads all.
A name's candidates share the group `mention`, so an explanation never shows it.

`python -m streamlink.linking.features.table` prints this page.

| feature | group | a high value says |
|---|---|---|"""


def as_markdown() -> str:
    rows = [
        f"| `{name}` | {group} | {TABLE[group][name]} |" for group in TABLE for name in TABLE[group]
    ]
    return "\n".join([_PAGE, *rows, ""])


if __name__ == "__main__":
    print(as_markdown(), end="")
