"""From producing a short article to consuming its output, with one worker and a steady feed."""

import asyncio
import gc
import statistics
import time

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer

from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, cpu_seconds, parser_for
from tests.support.stream.kafka import as_record

WARM_UP = 500  # articles that are not counted, while the broker's JVM compiles


async def waits(group, articles, rate):
    sent, seconds = {}, []

    async def feed(producer):
        start = time.perf_counter()
        for number, record in enumerate(map(as_record, articles)):
            await asyncio.sleep(start + number / rate - time.perf_counter())
            sent[record["key"]] = time.perf_counter()
            await producer.send(group.topics.input, **record)

    async with (
        AIOKafkaProducer(bootstrap_servers=group.broker, acks="all") as producer,
        AIOKafkaConsumer(
            group.topics.output, bootstrap_servers=group.broker, auto_offset_reset="earliest"
        ) as consumer,
        asyncio.TaskGroup() as tasks,
    ):
        tasks.create_task(feed(producer))
        for _ in articles:
            output = await asyncio.wait_for(consumer.getone(), 60)
            seconds.append(time.perf_counter() - sent[output.key])
    return seconds


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--rate", type=float, default=100, help="articles a second")
    parser.add_argument("--articles", type=int, default=4000)
    arguments = parser.parse_args()
    articles = read_stream(arguments.data, "short", WARM_UP + arguments.articles)
    gc.freeze()
    with a_broker(arguments.broker) as broker, a_group(broker, arguments.kb) as group:
        worker = group.start().wait_ready()
        before = cpu_seconds(worker)
        seconds = asyncio.run(waits(group, articles, arguments.rate))[WARM_UP:]
        cpu = (cpu_seconds(worker) - before) / len(articles)
    cuts = [1000 * cut for cut in statistics.quantiles(seconds, n=100)]
    print("| articles a second | median | p99 | slowest | worker's CPU an article |")
    print("|---|---|---|---|---|")
    print(
        f"| {arguments.rate:g} | {cuts[49]:.0f} ms | {cuts[98]:.0f} ms "
        f"| {1000 * max(seconds):.0f} ms | {1000 * cpu:.1f} ms |"
    )


if __name__ == "__main__":
    main()
