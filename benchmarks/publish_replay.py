"""`publish` and `replay` beside `link`, on short articles and on ten times as many."""

import resource
import subprocess
import time

import orjson

from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, parser_for

SIZES = (1900, 19_000)


def timed(group, *arguments):
    """Wall and CPU seconds, start-up included."""
    started, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    status = group.spawn(*arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).wait()
    assert status == 0, arguments
    cpu = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
    return f"{time.monotonic() - started:.1f} s ({cpu:.1f})"


def column(group, articles):
    file = group.folder / "articles.jsonl"
    file.write_bytes(b"".join(orjson.dumps(article) + b"\n" for article in articles))
    topics = (["--output-topic", f"{group.topics.output}-{number}"] for number in range(3))
    return {
        "`publish`": timed(group, "publish", file),
        "`link`": timed(group, "link", file),
        "`replay FILE --jobs 1`": timed(group, "replay", file, "--jobs", 1, *next(topics)),
        "`replay FILE`": timed(group, "replay", file, *next(topics)),
        "`replay --since`": timed(group, "replay", "--since", "2000-01-01", *next(topics)),
    }


def main():
    arguments = parser_for(__doc__).parse_args()
    columns = []
    with a_broker(arguments.broker) as broker:
        for size in SIZES:
            with a_group(broker, arguments.kb) as group:
                columns.append(column(group, read_stream(arguments.data, "short", size)))
    print("| wall time (CPU seconds) | " + " | ".join(f"{n:,} articles" for n in SIZES) + " |")
    print("|---|---|---|")
    for command in columns[0]:
        print(f"| {command} | " + " | ".join(each[command] for each in columns) + " |")


if __name__ == "__main__":
    main()
