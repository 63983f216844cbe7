"""Evidence made directly, for tests of the memory that need no KB and no model."""

import random
from collections.abc import Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from streamlink.memory.memory import Memory
from streamlink.memory.settings import HOUR
from streamlink.text.name_key import name_key
from streamlink.text.story_terms import WORD, pack_heaviest, short_hash
from streamlink.text.terms import TextTerms, unpack_terms
from streamlink.values.evidence import Evidence, NameEvidence, Story
from streamlink.values.revision import Revision

NOON = 1_772_452_800.0  # 2026-03-02T12:00:00Z

# Each story is told three times in other words.
STRIKE = (
    "Dockers at the Lagos container port began a strike over wages, the union said.",
    "The union will extend the Lagos port strike after talks on dockers' wages failed.",
    "Ships queue outside Lagos as striking dockers reject the port's offer on wages.",
)
OPERA = (
    "The soprano opened the Vienna opera season with a Verdi premiere.",
    "Critics in Vienna praised the soprano, but booed the staging of the Verdi opera.",
    "Tickets for the Verdi opera sold out in Vienna once the soprano returned.",
)


def name(text: str, kind: str = "PER", entity: str | None = None, sure: float = 0.8):
    return NameEvidence(text, name_key(text), kind, entity, sure, 1)


def article(
    identifier: str,
    text: str,
    *names: str | NameEvidence,
    time: float | None = NOON,
    revision: str = "1",
    partition: int = 0,
) -> Evidence:
    """A name given as a string is a NIL person. The names are added to the text."""
    found = [name(each) if isinstance(each, str) else each for each in names]
    terms = TextTerms([" ".join([text, *(each.name for each in found)])])
    packed, fingerprint = terms.packed(32)[0], terms.fingerprints[0]
    evidence = Evidence(identifier, revision, time, partition, False, found, packed, fingerprint)
    evidence.story_terms = _as_story_terms(packed)
    return evidence


def _as_story_terms(packed: bytes) -> bytes:
    """As plain words, with the weights that they have."""
    terms = unpack_terms(packed)
    hashes = np.array([short_hash(term) for term in terms["term"].tolist()], np.uint32)
    packed_terms = np.empty(len(terms), np.uint32)
    pack_heaviest(hashes, np.full(len(terms), WORD, np.uint8), terms["weight"].copy(), packed_terms)
    return packed_terms.tobytes()


def withdrawal(identifier: str, revision: str) -> Evidence:
    return Evidence(identifier, revision, NOON, 0, True, [], b"", b"")


class Result(NamedTuple):
    story: Story | None
    clusters: list[str | None]
    duplicate_of: str | None
    outdated: bool
    story_number: int

    @property
    def antecedents(self) -> list[str]:
        return [full.name for full in self.story.antecedents.values()] if self.story else []


def link(memory: Memory, batch: Sequence[Evidence]) -> list[Result]:
    """Calls the memory as the Linker does. The second pass takes every inherited name."""
    results = []
    with memory.transaction():
        for ticket in memory.recall(batch):
            story = ticket.story
            final = [
                msgspec.structs.replace(story.antecedents[i], aliases=(own.name,), inherited=True)
                if story and i in story.antecedents
                else own
                for i, own in enumerate(ticket.evidence.names)
            ]
            clusters = [nil and nil["cluster"] for nil in memory.cluster(ticket, final)]
            results.append(
                Result(story, clusters, ticket.duplicate_of, ticket.outdated, ticket.story_number)
            )
    return results


def link_one(memory: Memory, evidence: Evidence) -> Result:
    return link(memory, [evidence])[0]


def records(memory: Memory) -> dict[str, dict]:
    return {record["id"]: record for record in memory.clusters()}


def invented_word(chance: random.Random) -> str:
    return "".join(chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(3)) + "x"


def busy_feed(count: int, seed: int = 0, step: float = HOUR) -> list[Evidence]:
    """Interleaved stories with short names, namesakes, copies, revisions and withdrawals."""
    chance = random.Random(seed)
    surnames = [invented_word(chance).title() for _ in range(max(3, count // 12))]
    stories = [
        (
            [invented_word(chance) for _ in range(14)],
            [f"{chance.choice(['Ada', 'Bruno'])} {chance.choice(surnames)}" for _ in range(2)],
            name(f"{invented_word(chance).title()} Labs", "ORG"),
            name(f"Town {number}", "LOC", f"Q{number}"),
        )
        for number in range(max(2, count // 8))
    ]
    feed: list[Evidence] = []
    for number in range(count):
        words, people, *others = stories[(number // 8 + chance.randrange(-3, 4)) % len(stories)]
        names = [chance.choice([person, person.split()[1]]) for person in dict.fromkeys(people)]
        time = chance.choice([NOON + number * step] * 8 + [NOON, None])
        text = " ".join(chance.sample(words, 8))
        new = article(f"a{number}", text, *names, *others, time=time, partition=number % 3)
        old, revision = chance.choice(feed[-30:] or [new]), str(chance.randrange(1, 4))
        feed.append(
            chance.choice(
                [new] * 10
                + [
                    old,
                    msgspec.structs.replace(old, article=new.article),
                    msgspec.structs.replace(
                        new, article=old.article, label=revision, revision=Revision(revision)
                    ),
                    withdrawal(old.article, revision),
                ]
            )
        )
    return feed
