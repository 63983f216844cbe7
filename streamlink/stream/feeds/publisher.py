"""Sends what is new in each feed, and notes it only once the broker has confirmed it."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from streamlink.articles.errors import Rejected
from streamlink.articles.options import ReadOptions
from streamlink.articles.urls.address import Address
from streamlink.articles.urls.fetch import Failure
from streamlink.articles.urls.polling import Schedule, poll
from streamlink.articles.urls.reading import Snapshot
from streamlink.stream.connection import BrokerError, Connection
from streamlink.stream.feeds.destination import Destination
from streamlink.stream.kafka.delivery import COMMAND_PATIENCE
from streamlink.stream.kafka.topics import Topics
from streamlink.stream.publish import Pace, publish

_SECONDS_BETWEEN_ATTEMPTS = 2


@dataclass(frozen=True, kw_only=True)
class FeedPublisher:
    connection: Connection
    topics: Topics
    options: ReadOptions
    schedule: Schedule
    folder: Path | None  # for the state; None is the user's state folder
    new_pace: Callable[[], Pace]
    on_sent: Callable[[Address, int], None]
    on_rejected: Callable[[Rejected], None]
    on_outage: Callable[[BrokerError], None]

    def run(self, addresses: list[Address]) -> None:
        """A broker that cannot be used at the start is an error: its address may be wrong."""
        destination = Destination(self.connection, self.topics, self.options, self.folder)
        answers = poll(addresses, self.schedule, lambda each: destination.seen.conditions(each))
        with closing(destination), closing(answers):
            for address, answer in answers:
                if isinstance(answer, Failure):
                    self.on_rejected(Rejected(address.name, answer.reason))
                    continue
                snapshot = answer and destination.seen.read(address, answer)
                for rejected in snapshot.rejected if snapshot else ():
                    self.on_rejected(rejected)
                self._send_through_outages(destination, address, snapshot)

    def _send_through_outages(
        self, destination: Destination, address: Address, snapshot: Snapshot | None
    ) -> None:
        reported = None
        while not self.schedule.is_stopped():
            try:
                with destination.in_use() as seen:
                    if snapshot is None:
                        seen.note_unchanged(address)
                        return
                    sent = self._send(destination, snapshot)
                self.on_sent(address, sent)
                return
            except BrokerError as error:
                if self.schedule.every is None:
                    raise
                if str(error) != reported:
                    reported = str(error)
                    self.on_outage(error)
                time.sleep(_SECONDS_BETWEEN_ATTEMPTS)

    def _send(self, destination: Destination, snapshot: Snapshot) -> int:
        refused: list[Rejected] = []  # as too large
        sent, unsent = 0, destination.seen.news(snapshot)
        if news := unsent:
            for count in publish(
                self.connection,
                self.topics,
                news,
                on_rejected=refused.append,
                pace=self.new_pace(),
                patience=0 if self.schedule.every else COMMAND_PATIENCE,  # so that it can stop
            ):
                sent += count
                unsent = news[sent + len(refused) :]
                if unsent and self.schedule.is_stopped():
                    break
            destination.note_mark()
        for rejected in refused:
            self.on_rejected(rejected)
        missing = {each.origin for each in refused} | {each.id for each in unsent}
        destination.seen.note(snapshot.without(missing))
        return sent
