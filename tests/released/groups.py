"""A group of today's workers, on topics that the release wrote."""

from pathlib import Path

from streamlink.stream.kafka.topics import Topics
from tests.released.stored_topics import restore_topics
from tests.support.stream.kafka import as_record, latest_by_key, produce, read_topic
from tests.support.stream.workers import Group


def restored_group(broker: str, file: Path, stored_as: str, name: str) -> Group:
    """The topics of `file` start with `stored_as`. In the broker they start with `name`."""
    restore_topics(broker, file, lambda stored: stored.replace(stored_as, name))
    topics = Topics(input=f"{name}-articles", output=f"{name}-linked", kb_edits=f"{name}-edits")
    group = Group(broker, topics, file.parent)
    group.environment["STREAMLINK_KB"] = str(file.parent / "kb")
    return group


def link_in(group: Group, articles) -> dict[str, dict | None]:
    """Sends the articles, and returns what the group then publishes."""
    return published_by(
        group, lambda: produce(group.broker, group.topics.input, map(as_record, articles))
    )


def published_by(group: Group, action) -> dict[str, dict | None]:
    before = {
        (each.partition, each.offset) for each in read_topic(group.broker, group.topics.output)
    }
    action()
    group.wait_finished()
    after = read_topic(group.broker, group.topics.output)
    return latest_by_key(each for each in after if (each.partition, each.offset) not in before)
