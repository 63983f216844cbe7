"""A small KB and stories with names that it lacks, for tests of an editor's decisions."""

from streamlink.values.records import referent_id

ENTITIES = [
    {"id": "enwiki:Lagos", "title": "Lagos", "type": "LOC", "description": "port city in Nigeria"},
    {"qid": "Q90", "title": "Paris", "type": "LOC", "description": "capital of France"},
    {"title": "Paris, Texas", "type": "LOC", "description": "city in Texas", "popularity": 2},
    {"title": "Vienna", "type": "LOC", "description": "capital of Austria, known for opera"},
]
STORIES = {
    "strike": "Union leader Chidi Okafor said dockers at the Lagos port would strike over wages.",
    "talks": "Talks on wages at the Lagos port failed, and Chidi Okafor told dockers to strike.",
    "pension": "Pension funds should buy more bonds, union leader Chidiebere Nwosu told investors.",
    "drug": "Zentrovia Labs said its malaria vaccine passed a clinical trial.",
    "trial": "Regulators in Paris will review the vaccine trial of Zentrovia Labs.",
    "paint": "Zentrovia Labs, a maker of paint and varnish, closed its pigment factory.",
    "junk": "Shares of Quorbix Holdings fell after it lost a mining licence.",
}
LATER = {
    "bonds": "Chidiebere Nwosu wants pension funds and investors to hold bonds, the union said.",
    "varnish": "The pigment factory of Zentrovia Labs will make paint and varnish again.",
    "malaria": "A malaria vaccine from Zentrovia Labs starts another clinical trial.",
    "mine": "Quorbix Holdings won back the mining licence, and its shares rose.",
}


def story(identifier: str, **fields: object) -> dict:
    return {"id": identifier, "text": (STORIES | LATER)[identifier], **fields}


def id_of(record: dict, name: str) -> str | None:
    """The entity or cluster of the first mention with this text, if there is one."""
    return next((referent_id(each) for each in record["mentions"] if each["text"] == name), None)
