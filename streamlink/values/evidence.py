"""What the engine tells the memory, and what the memory answers."""

import msgspec

from streamlink.values.records import NameType
from streamlink.values.revision import Revision, Status

_FROM_LABEL = Revision()
# The `passages` of a name that counts in no cluster, such as a credit or a broken span.
UNCOUNTED = (-1,)


class NameEvidence(msgspec.Struct, array_like=True, gc=False):
    """One referent of an article: a full name, with the short names that the article ties to it."""

    name: str  # the fullest spelling
    key: str  # its name_key
    type: NameType
    entity: str | None  # public id, or None for NIL
    confidence: float
    count: int  # mentions
    aliases: tuple[str, ...] = ()  # its other spellings in the article
    inherited: bool = False  # `name` is an earlier article's, and only the aliases are this one's
    passages: tuple[int, ...] = ()  # hashes of the text around a NIL name that is seldom used
    region: str | None = None  # for a NIL town, the id of the region written after it
    ruled_out: tuple[int, ...] = ()  # for a NIL name, the `id_hash` of each of its best candidates


class Evidence(msgspec.Struct, array_like=True):
    """What the first pass saw in one article. It owes nothing to the memory.

    It is stored and shared by position, so new fields go at the end, with a default.
    """

    article: str
    label: str  # of its revision
    time: float | None
    partition: int
    withdrawn: bool
    names: list[NameEvidence]
    terms: bytes  # its weightiest terms, as `streamlink.text.terms.pack_terms` gives them
    fingerprint: bytes  # `streamlink.text.terms.TextTerms.fingerprints`: tells copies apart
    revision: Revision = _FROM_LABEL  # release 0.1 stored only the label
    key: str | None = None  # as `Article` has it
    countries: tuple[str, ...] = ()  # of its links, the commonest first
    story_terms: bytes = b""  # as `streamlink.text.story_terms` packs them
    sequence: int = 0  # as `Article` has it
    short_forms: bytes | None = None  # from `pack_short_forms`, which release 0.1 did not call

    def __post_init__(self) -> None:
        if self.revision is _FROM_LABEL:
            status: Status = "withdrawn" if self.withdrawn else "usable"
            self.revision = Revision.from_label(self.label, status)


class Story(msgspec.Struct):
    """What earlier articles of the same story know that bears on one article."""

    articles: list[str]  # their ids, most similar first
    antecedents: dict[int, NameEvidence]  # index of a name of this article -> an earlier full name
    entities: dict[str, float]  # confident links of the story -> weight, 0 to 1
    terms: bytes  # the story's packed terms
