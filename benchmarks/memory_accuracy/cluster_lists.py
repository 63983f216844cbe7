"""Prints the emerging and the largest NIL clusters of a feed at some dates, to be judged."""

import argparse
import json
import lzma
from collections import defaultdict
from pathlib import Path

from streamlink import Linker
from streamlink.memory.clusters.emerging import emerging

_EMERGING, _LARGEST = 20, 60
_MARGIN = 40  # characters shown on either side of a mention


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feed", type=Path, help="JSON Lines in time order, packed with xz")
    parser.add_argument("dates", nargs="+", help="a list is printed at the end of each")
    parser.add_argument("--kb", required=True)
    parser.add_argument("--since", default="", help="the date of the first article to link")
    parser.add_argument("--excerpts", type=int, default=3, help="for each cluster")
    arguments = parser.parse_args()
    with lzma.open(arguments.feed) as lines:
        articles = [json.loads(line) for line in lines]
    waiting = [article for article in articles if article["published"] >= arguments.since]
    excerpts = defaultdict(dict)
    with Linker.open(arguments.kb) as linker:
        for date in sorted(arguments.dates):
            due = [article for article in waiting if article["published"][:10] <= date]
            waiting = waiting[len(due) :]
            by_id = {str(article["id"]): article for article in due}
            for records in linker.link_stream(due):
                for record in records:
                    note_excerpts(by_id[record["id"]], record, excerpts)
            clusters = list(linker.memory.clusters())
            for cluster in clusters:
                if cluster["merged_into"]:
                    excerpts[cluster["merged_into"]] |= excerpts.pop(cluster["id"], {})
            show(
                f"Emerging on {date}", emerging(clusters)[:_EMERGING], excerpts, arguments.excerpts
            )
    largest = sorted(clusters, key=lambda cluster: -cluster["articles"])[:_LARGEST]
    show(f"Largest on {date}", largest, excerpts, arguments.excerpts)


def note_excerpts(article, record, excerpts):
    for mention in record["mentions"]:
        if mention["nil"]:
            text, start, end = article[mention["field"]], mention["start"], mention["end"]
            before, after = text[max(start - _MARGIN, 0) : start], text[end : end + _MARGIN]
            excerpt = " ".join(f"{before}[{mention['text']}]{after}".split())
            excerpts[mention["nil"]["cluster"]].setdefault(record["id"], excerpt)


def show(title, clusters, excerpts, shown):
    """The excerpts are spread evenly over a cluster's articles."""
    print(f"\n## {title}")
    for rank, cluster in enumerate(clusters, 1):
        aliases = "; ".join(cluster["aliases"])
        print(f"{rank}. {cluster['name']} ({cluster['type']}, {cluster['articles']}) {aliases}")
        found = list(excerpts[cluster["id"]].values())
        for place in sorted({n * (len(found) - 1) // max(shown - 1, 1) for n in range(shown)}):
            print(f"     {found[place]}")


if __name__ == "__main__":
    main()
