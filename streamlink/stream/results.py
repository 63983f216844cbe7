"""What an input record becomes: articles and their outputs, or a dead letter."""

from collections.abc import Sequence
from typing import NamedTuple

import orjson
from aiokafka import AIOKafkaProducer
from aiokafka.structs import ConsumerRecord

from streamlink.articles.errors import Rejected
from streamlink.articles.options import ReadOptions
from streamlink.articles.parse import read_message
from streamlink.stream.connection import BrokerError
from streamlink.stream.dead_letters import dead_letter, truncated, unwrap
from streamlink.stream.delivery import Outgoing, deliver
from streamlink.stream.headers import output_headers
from streamlink.values.article import Article
from streamlink.values.dead_letters import DeadLetter
from streamlink.values.records import LinkedArticle


class Reading(NamedTuple):
    """A record can hold a feed or an array, of which only some items are refused."""

    articles: list[Article]
    letter: DeadLetter | None


def read_record(record: ConsumerRecord, options: ReadOptions) -> Reading:
    items = read_message(
        record.value,
        key=record.key,
        timestamp=record.timestamp / 1000,
        offset=record.offset,
        partition=record.partition,
        content_type=_content_type(record),
        options=options,
    )
    articles = [item for item in items if isinstance(item, Article)]
    rejections = [item for item in items if isinstance(item, Rejected)]
    return Reading(articles, _letter(record, rejections) if rejections else None)


def output_record(topic: str, linked: LinkedArticle, origin: ConsumerRecord | None) -> Outgoing:
    """A withdrawn article becomes a tombstone."""
    value = None if linked.get("withdrawn") else orjson.dumps(linked)
    return Outgoing(topic, linked["id"].encode(), value, output_headers(linked["revision"], origin))


def too_large_reason(record: Outgoing) -> str:
    return (
        f"the broker refuses {len(record.value or b''):,} bytes as too large for {record.topic}; "
        "raise the topic's max.message.bytes, or split the article"
    )


async def deliver_dead_letters(
    producer: AIOKafkaProducer, topic: str, letters: Sequence[DeadLetter], *, patience: float
) -> None:
    """A letter that is itself too large is sent without its copy of the record."""
    records = [_letter_record(topic, letter) for letter in letters]
    refused = await deliver(producer, records, patience=patience)
    short = [_letter_record(topic, truncated(letters[records.index(each)])) for each in refused]
    if await deliver(producer, short, patience=patience):
        raise BrokerError(f"{topic} takes no dead letter at all. Raise its max.message.bytes.")


def _letter_record(topic: str, letter: DeadLetter) -> Outgoing:
    return Outgoing(topic, unwrap(letter["key"]), orjson.dumps(letter))


def _letter(record: ConsumerRecord, rejections: list[Rejected]) -> DeadLetter:
    reason = "; ".join(map(str, rejections[:10]))
    embargoes = [rejection for rejection in rejections if rejection.embargoed]
    letter = dead_letter(record, "embargoed" if embargoes else "unreadable", reason)
    if ends := [embargo.until for embargo in embargoes if embargo.until]:
        letter["embargoed_until"] = min(ends)
    return letter


def _content_type(record: ConsumerRecord) -> str | None:
    for name, value in record.headers:
        if value and name.lower() == "content-type":
            return value.decode("latin-1")
    return None
