"""Compares the NIL clusters that two runs gave the same mentions."""

from collections import Counter

import orjson


def check_revisions(history):
    latest = {}
    for record in history:
        if record.value is not None:
            revision = orjson.loads(record.value)["revision"]
            assert revision >= latest.get(record.key, 0), f"{record.key} went back"
            latest[record.key] = revision


def clusters_of_mentions(records, clusters):
    """Each mention's entity or, after following merges, its NIL cluster."""
    found = {}
    for record in records:
        for mention in record["mentions"]:
            cluster = mention["entity"]["id"] if mention["entity"] else mention["nil"]["cluster"]
            while (clusters.get(cluster) or {}).get("merged_into"):
                cluster = clusters[cluster]["merged_into"]
            found[record["id"], mention["field"], mention["start"]] = cluster
    return found


def b_cubed(pairs):
    shared, (ours, theirs) = Counter(pairs), map(Counter, zip(*pairs, strict=True))
    precision = sum(shared[pair] / ours[pair[0]] for pair in pairs) / len(pairs)
    recall = sum(shared[pair] / theirs[pair[1]] for pair in pairs) / len(pairs)
    return 2 * precision * recall / (precision + recall)
