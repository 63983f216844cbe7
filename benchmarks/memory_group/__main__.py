"""How well three workers' NIL clusters agree with those of one process, through two faults.

A third of the way in, one worker is killed and restarted. At two thirds, all evidence is deleted
from Kafka, and another is killed and restarted without its state folder.
"""

import asyncio
import shutil
import subprocess

import orjson
from aiokafka import TopicPartition
from aiokafka.admin import RecordsToDelete

from benchmarks.memory_group.agreement import b_cubed, check_revisions, clusters_of_mentions
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, parser_for
from streamlink import Linker
from streamlink.stream.connection import Connection
from tests.support.stream.kafka import latest_by_key, read_topic

STAGES = ("no fault", "after `kill -9`", "after losing a state folder and all old evidence")


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--articles", type=int, help="default: the whole stream")
    parser.add_argument("--rate", type=float, default=100, help="articles a second")
    arguments = parser.parse_args()
    articles = read_stream(arguments.data, "short", arguments.articles)
    with Linker.open(arguments.kb) as linker:
        alone = linker.link_many(articles)
        alone_clusters = {cluster["id"]: cluster for cluster in linker.memory.clusters()}
    ends = [len(articles) * stage // len(STAGES) for stage in range(1, len(STAGES) + 1)]
    with a_broker(arguments.broker) as broker, a_group(broker, arguments.kb) as group:
        run_with_faults(group, articles, ends, arguments.rate)
        linked = latest_by_key(read_topic(broker, group.topics.output))
        history = read_topic(broker, group.topics.nil_clusters)
    check_revisions(history)
    expected = clusters_of_mentions(alone, alone_clusters)
    print("| up to and including | articles | NIL mentions | B-cubed against one process |")
    print("|---|---|---|---|")
    for stage, end in zip(STAGES, ends, strict=True):
        records = [linked[record["id"]] for record in alone[:end]]
        found = clusters_of_mentions(records, latest_by_key(history))
        pairs = [(found[place], expected[place]) for place in found]
        pairs = [pair for pair in pairs if any(cluster.startswith("NIL-") for cluster in pair)]
        print(f"| {stage} | {end:,} | {len(pairs):,} | {100 * b_cubed(pairs):.1f} |")


def run_with_faults(group, articles, ends, rate):
    folders = [group.folder / f"state-{number}" for number in range(3)]
    workers = [group.start("--state", folder) for folder in folders]
    for worker in workers:
        worker.wait_ready()
    with group.spawn("publish", "--rate", rate, stdin=subprocess.PIPE) as publisher:
        for number, article in enumerate(articles):
            if number == ends[0]:
                workers[0].kill()
                workers[0] = group.start("--state", folders[0])
            if number == ends[1]:
                asyncio.run(delete_evidence(group))
                workers[1].kill()
                shutil.rmtree(folders[1])
                workers[1] = group.start("--state", folders[1])
            publisher.stdin.write(orjson.dumps(article) + b"\n")
    for worker in workers:
        worker.wait_ready()
    group.wait_finished(600)
    assert [worker.stop() for worker in workers] == [0, 0, 0]


async def delete_evidence(group):
    async with Connection(group.broker).admin() as admin:
        await admin.delete_records({TopicPartition(group.topics.evidence, 0): RecordsToDelete(-1)})


if __name__ == "__main__":
    main()
