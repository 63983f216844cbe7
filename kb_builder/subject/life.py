"""A person's years and gender."""

from kb_builder.subject.definition import noun_phrase
from kb_builder.wikitext.reader import ArticleContent
from streamlink.kb.records import Gender
from streamlink.text.english.subjects import attributes as english

_LONGEST_LIFE = 122
_SHORTEST_LIFE = 15  # a shorter span after a name is more likely a reign or a career
_PRONOUN_MAJORITY = 3  # times as many as of the other gender, which refer to other people


def years(page: ArticleContent, subject: str) -> tuple[int | None, int | None]:
    """Of birth and death: from the categories, else the infobox, else the first sentence."""
    listed = {
        found["event"]: -int(found["year"]) if found["bc"] else int(found["year"])
        for found in filter(None, map(english.YEAR_CATEGORY.match, page.categories))
    }
    born, died = _years_after_name(subject)
    return (
        listed.get("births") or _year(page.infobox.first(english.BIRTH_FIELDS)) or born,
        listed.get("deaths") or _year(page.infobox.first(english.DEATH_FIELDS)) or died,
    )


def has_years(subject: str) -> bool:
    """Whether a death, or years that could span a life, follow the name."""
    if span := english.LIFESPAN.search(subject):
        return _SHORTEST_LIFE <= int(span[2]) - int(span[1]) <= _LONGEST_LIFE
    return bool(english.DIED.search(subject))


def _year(field: str) -> int | None:
    date = field.partition("<ref")[0]
    year = english.YEAR.search(date)
    return int(year[0]) if year and not english.UNSURE_YEAR.search(date) else None


def _years_after_name(subject: str) -> tuple[int | None, int | None]:
    if not (first := english.YEAR.search(subject)):
        return None, None
    if english.UNSURE_YEAR.search(subject, max(0, first.start() - 25), first.end() + 30):
        return None, None
    if span := english.LIFESPAN.search(subject):
        return (int(span[1]), int(span[2])) if has_years(subject) else (None, None)
    birth, death = english.BORN.search(subject), english.DIED.search(subject)
    return int(birth[1]) if birth else None, int(death[1]) if death else None


def gender(page: ArticleContent, predicate: str) -> Gender | None:
    """From the categories, a noun such as "actress", or the pronouns; never from the name."""
    categories = "\n".join(c for c in page.categories if not english.WORKS_WITH.search(c))
    if english.NON_BINARY.search(categories) or english.NON_BINARY.search(page.lead):
        return None
    is_female = bool(english.FEMALE_CATEGORY.search(categories))
    if is_female != bool(english.MALE_CATEGORY.search(categories)):
        return "female" if is_female else "male"
    if english.FEMALE_OCCUPATION.search(noun_phrase(predicate)):
        return "female"
    pronouns = [bool(female) for female in english.PRONOUN.findall(page.lead)]
    if not pronouns:
        return None
    like_first = pronouns.count(pronouns[0])
    if like_first < _PRONOUN_MAJORITY * (len(pronouns) - like_first):
        return None
    return "female" if pronouns[0] else "male"
