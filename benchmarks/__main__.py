"""Reruns the speed benchmarks, one after another. Nothing else should be running."""

import subprocess
import sys

from benchmarks.support.local_group import parser_for

WITH_KB = ("speed", "worker_speed", "worker_latency", "http_link", "scaling", "publish_replay")
LONG_WITH_KB = ("tail", "memory_cost", "worker_memory", "watch_list.speed")
OF_DATABASE = ("database.sink_speed", "database.review_speed")
WITHOUT_KB = ("inputs", "wikitext", "tagger")


def main():
    arguments = parser_for(__doc__).parse_args()
    for name in (*WITH_KB, *WITHOUT_KB, *LONG_WITH_KB, *OF_DATABASE):
        print(f"\n## {name}\n", flush=True)
        kb = () if name in WITHOUT_KB else ("--kb", arguments.kb)
        command = [sys.executable, "-m", f"benchmarks.{name}", "--data", arguments.data, *kb]
        subprocess.run(command, check=True)


if __name__ == "__main__":
    main()
