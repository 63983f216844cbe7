"""Hides people and organisations from a KB, links a stream, and restores them.

Their clusters should then pass to them. The truth is what the whole KB links the same mentions to.
"""

import argparse
import random
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.support.corpora import STREAMS, read_stream
from streamlink import Linker
from streamlink.kb.edits.log import Edit, save_edits

LEAST_ARTICLES = 3


def mentions_of(linker, articles):
    for records in linker.link_stream(articles):
        for record in records:
            if "duplicate_of" not in record:
                for each in record["mentions"]:
                    yield (record["id"], each["field"], each["start"], each["end"]), each


def choose_hidden(links, count, seed):
    """People and organisations that enough articles name for a cluster to count."""
    articles = defaultdict(set)
    for place, mention in links.items():
        if mention["type"] in ("PER", "ORG"):
            articles[mention["entity"]["id"]].add(place[0])
    named = sorted(entity for entity, each in articles.items() if len(each) >= LEAST_ARTICLES)
    return set(random.Random(seed).sample(named, min(count, len(named))))


def link_without(kb, hidden, articles, links, state):
    """Returns the large clusters, and the entity that most of each one's mentions are, if any."""
    edits = state / "hidden.jsonl"
    save_edits(edits, [Edit(version=1, action="remove", id=each) for each in hidden])
    with Linker.open(kb, state=state, edits=edits) as linker:
        nils = [(at, m["nil"]["cluster"]) for at, m in mentions_of(linker, articles) if m["nil"]]
        records = {record["id"]: record for record in linker.memory.clusters()}
        linker.memory.kb_version = ("an earlier generation", 0)
    votes = defaultdict(Counter)
    for place, cluster in nils:
        while cluster in records and records[cluster]["merged_into"]:
            cluster = records[cluster]["merged_into"]
        votes[cluster][links[place]["entity"]["id"] if place in links else None] += 1
    large = {key: each for key, each in records.items() if each["articles"] >= LEAST_ARTICLES}
    return large, {key: votes[key].most_common(1)[0][0] for key in large if votes[key]}


def report(large, truth, hidden, passed, show):
    outcomes = Counter()
    for cluster, entity in truth.items():
        got = passed.get(cluster)
        outcome = "stayed" if got is None else "right" if got == entity else "wrong"
        outcomes[entity in hidden, outcome] += 1
        if show and (outcome == "wrong" or (outcome == "stayed" and entity in hidden)):
            print(f"  {outcome}: {large[cluster]['name']!r} is {entity}, and passed to {got}")
    for of_hidden, label in ((True, "Clusters of hidden entities"), (False, "Other clusters")):
        counts = {each: outcomes[of_hidden, each] for each in ("right", "wrong", "stayed")}
        total = sum(counts.values())
        shares = ", ".join(f"{each} {n} ({n / (total or 1):.1%})" for each, n in counts.items())
        print(f"{label}: {total}; {shares}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True)
    parser.add_argument("--kb", required=True)
    parser.add_argument("--stream", choices=STREAMS, default="long")
    parser.add_argument("--articles", type=int, default=4000)
    parser.add_argument("--hidden", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--errors", action="store_true", help="list the clusters that failed")
    arguments = parser.parse_args()
    articles = read_stream(arguments.data, arguments.stream, arguments.articles)
    with Linker.open(arguments.kb) as linker:
        links = {place: each for place, each in mentions_of(linker, articles) if each["entity"]}
    hidden = choose_hidden(links, arguments.hidden, arguments.seed)
    with tempfile.TemporaryDirectory() as state:
        large, truth = link_without(arguments.kb, hidden, articles, links, Path(state))
        began = time.process_time()
        with Linker.open(arguments.kb, state=state) as linker:
            seconds = time.process_time() - began
            records = list(linker.memory.clusters())
    passed = {each["id"]: each["merged_into"] for each in records if "entity" in each}
    print(f"{len(hidden)} hidden; {len(records):,} clusters checked in {seconds:.1f} s of CPU")
    report(large, truth, hidden, passed, arguments.errors)


if __name__ == "__main__":
    main()
