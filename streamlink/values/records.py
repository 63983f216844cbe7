"""The public records. They are plain dicts, so Python callers see what subscribers see."""

from typing import Any, Literal, NotRequired, TypedDict

SCHEMA = 1

NameType = Literal["PER", "ORG", "LOC", "MISC"]
NAME_TYPES: tuple[NameType, ...] = ("PER", "ORG", "LOC", "MISC")


class EntityRef(TypedDict):
    """An entity of the KB."""

    id: str
    qid: str | None
    title: str
    url: str | None


class NilRef(TypedDict):
    """An entity that the KB lacks."""

    cluster: str
    name: str


class CandidateExplanation(TypedDict):
    """A candidate's probability, and the features that moved its score most."""

    id: str
    title: str
    score: float
    features: dict[str, float]


class Reason(TypedDict):
    """A sentence for or against the candidate whose id is `about`."""

    feature: str
    about: str
    in_favour: bool
    text: str


class Contest(TypedDict):
    """Why the ranker's answer beat the next best, strongest reason first. A null id is NIL."""

    winner: str | None
    runner_up: str | None
    reasons: list[Reason]


class Explanation(TypedDict):
    """Why a mention was decided as it was."""

    searched: list[str]
    candidates: list[CandidateExplanation]
    nil_score: float
    earlier_articles: list[str]
    contest: NotRequired[Contest]


class Mention(TypedDict):
    """A name in an article. Offsets are code points into `field`; `entity` or `nil` is set."""

    field: Literal["title", "text"]
    start: int
    end: int
    text: str
    type: NameType
    confidence: float
    entity: EntityRef | None
    nil: NilRef | None
    explanation: NotRequired[Explanation]


class ArticleEntity(TypedDict):
    """A distinct entity or NIL cluster of an article."""

    id: str
    name: str
    type: NameType
    nil: bool
    count: int
    salience: float
    kind: NotRequired[str | None]  # only records from earlier versions lack it
    ids: NotRequired[list[str]]
    attributes: NotRequired[dict[str, Any]]


class LinkedArticle(TypedDict):
    """The result for one article."""

    schema: int
    id: str
    revision: str
    published: str | None
    kb: str
    kb_generation: str
    kb_edits: int
    story: NotRequired[str]  # only records from earlier versions lack it
    mentions: list[Mention]
    entities: list[ArticleEntity]
    title: NotRequired[str]
    text: NotRequired[str]
    url: NotRequired[str]
    meta: NotRequired[Any]
    kept: NotRequired[dict[str, Any]]
    duplicate_of: NotRequired[str]
    skipped: NotRequired[str]
    withdrawn: NotRequired[bool]
    withheld: NotRequired[bool]
    outdated: NotRequired[bool]
    warnings: NotRequired[list[str]]


class NilCluster(TypedDict):
    """An entity that the KB lacks. Once `merged_into` is set, that cluster stands for this one."""

    schema: int
    id: str
    revision: int
    name: str
    aliases: list[str]
    type: NameType
    first_seen: str | None
    last_seen: str | None
    articles: int
    related: list[str]
    examples: list[str]
    merged_into: str | None
    entity: NotRequired[EntityRef]
    rejected: NotRequired[bool]
    daily_articles: NotRequired[dict[str, int]]


DeadLetterKind = Literal["unreadable", "embargoed", "too-large", "failed"]


class Bytes(TypedDict):
    """Bytes as they came: as text if they are UTF-8, otherwise in base64."""

    encoding: Literal["utf-8", "base64"]
    data: str


class Header(TypedDict):
    """A Kafka header."""

    name: str
    value: Bytes | None


class Origin(TypedDict):
    """Where a record lay. `timestamp` is Kafka's, in epoch milliseconds."""

    topic: str
    partition: int
    offset: int
    timestamp: int


class DeadLetter(TypedDict):
    """A rejected record. If `truncated`, it was too large to copy and only its origin has it."""

    schema: int
    kind: DeadLetterKind
    reason: str
    rejected_at: str
    origin: Origin
    key: Bytes | None
    value: Bytes | None
    headers: list[Header]
    embargoed_until: NotRequired[str]
    truncated: NotRequired[bool]
    done: NotRequired[list[str]]


def referent_id(mention: Mention) -> str:
    """The id of its entity or of its NIL cluster."""
    entity, nil = mention["entity"], mention["nil"]
    return entity["id"] if entity else nil["cluster"] if nil else mention["text"]


def status_remarks(record: LinkedArticle) -> list[str]:
    """For a person: whether the article was withdrawn, was skipped, or is a copy."""
    wording = {"withdrawn": "withdrawn", "skipped": "skipped: {}", "duplicate_of": "a copy of {}"}
    return [words.format(value) for key, words in wording.items() if (value := record.get(key))]
