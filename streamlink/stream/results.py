"""From inputs to outputs and dead letters, for a worker and a replay alike."""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import orjson
from aiokafka import AIOKafkaProducer

from streamlink.articles.errors import BadArticle
from streamlink.memory.stories.detection import story_id
from streamlink.stream.dead_letters.letters import truncated, unwrap
from streamlink.stream.inputs import Input
from streamlink.stream.kafka.delivery import Outgoing, deliver, deliver_all, too_large_reason
from streamlink.stream.kafka.headers import output_headers
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.relink import links_digest
from streamlink.values.article import Article, Outcome
from streamlink.values.records import DeadLetter

_log = logging.getLogger(__name__)


class BatchResults(NamedTuple):
    """The outputs of one batch of articles. A record's items may span several batches."""

    outputs: list[Outgoing]
    sources: list[tuple[Input, Article]]  # of each output
    finished: list[Input]  # the inputs whose articles all have an outcome, in order

    def extend(self, later: "BatchResults") -> None:
        self.outputs.extend(later.outputs)
        self.sources.extend(later.sources)
        self.finished.extend(later.finished)

    def set_stories(self, stories: Sequence[int]) -> None:
        """Replaces the placeholder in each output."""
        for place, (output, story) in enumerate(zip(self.outputs, stories, strict=True)):
            if output.value is not None:
                value = output.value.replace(_story_field(0), _story_field(story), 1)
                self.outputs[place] = output._replace(value=value)


def _story_field(story: int) -> bytes:
    return f'"story":"{story_id(story)}"'.encode()


class PendingInputs:
    """Matches the linker's outcomes, which come in order, to the inputs that they belong to."""

    def __init__(self, output_topic: str) -> None:
        self._topic = output_topic
        self._inputs: deque[Input] = deque()

    def articles(self, inputs: Iterable[Input]) -> Iterator[Article]:
        """The articles to link. Another thread than the one that calls `settle` may read them."""
        for each in inputs:
            if each.relink and each.relink.output != self._topic:
                each.articles.clear()
            self._inputs.append(each)
            yield from each.articles

    def settle(self, outcomes: Sequence[Outcome]) -> BatchResults:
        results = BatchResults([], [], self._take_finished())
        linked_at = round(time.time() * 1000)
        for outcome in outcomes:
            source = self._inputs[0]
            article, revision = source.articles[source.answered], outcome.revision
            source.answered += 1
            if outcome.error is not None:
                source.refuse(article, outcome.error)
            elif outcome.outdated:
                source.drop(article)
                _log_outdated(article)
            elif outcome.is_public:
                encoded = outcome.encoded or orjson.dumps(outcome.record)
                before = source.relink and source.relink.articles[article.id][1]
                if before is None or before != links_digest(orjson.loads(encoded)):
                    headers = output_headers(revision, source.record)
                    key, value = outcome.article.encode(), None if revision.retracts else encoded
                    results.outputs.append(Outgoing(self._topic, key, value, headers, linked_at))
                    results.sources.append((source, article))
                source.published += 1
            results.finished.extend(self._take_finished())
        return results

    def _take_finished(self) -> list[Input]:
        finished = []
        while self._inputs and self._inputs[0].answered == len(self._inputs[0].articles):
            finished.append(self._inputs.popleft())
        return finished


async def deliver_results(
    producer: AIOKafkaProducer, topics: Topics, results: BatchResults, *, patience: float
) -> list[DeadLetter]:
    """Returns the dead letters, once the broker has confirmed them and the outputs."""
    for refused in await deliver(producer, results.outputs, patience=patience):
        source, article = results.sources[results.outputs.index(refused)]
        source.refuse(article, BadArticle(too_large_reason(refused)))
    letters = [letter for each in results.finished if (letter := each.letter())]
    records = [_letter_record(topics.dead_letters, letter) for letter in letters]
    short = [  # a letter that is itself too large goes without its copy of the record
        _letter_record(topics.dead_letters, truncated(letters[records.index(refused)]))
        for refused in await deliver(producer, records, patience=patience)
    ]
    await deliver_all(producer, short, patience=patience)
    return letters


def _letter_record(topic: str, letter: DeadLetter) -> Outgoing:
    return Outgoing(topic, unwrap(letter["key"]), orjson.dumps(letter))


def _log_outdated(article: Article) -> None:
    """A withdrawal that has no effect may be a mistake at the source, so it is a warning."""
    label = article.revision.label
    _log.log(
        logging.WARNING if article.withdrawn else logging.INFO,
        "Dropped %s %r of the article %r: a newer revision is known.",
        "the withdrawal" if article.withdrawn else "revision",
        label,
        article.id,
        extra={"fields": {"id": article.id, "revision": label}},
    )
