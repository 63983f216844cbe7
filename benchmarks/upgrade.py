"""A rolling upgrade from the release, in the middle of a news stream.

Two released workers link the first half. Then each in turn is stopped, with articles waiting, and
today's worker starts on its state folder. For a while the group has one worker of each version.
"""

import sys
from pathlib import Path

from benchmarks.end_to_end.audit import audit_outputs, read_outputs
from benchmarks.memory_group.agreement import check_revisions, clusters_of_mentions
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import a_broker, a_group, parser_for, print_row, publish
from streamlink.values.decisions import NIL_PREFIX
from tests.support.stream.kafka import latest_by_key, read_topic

# No cluster expires, so any that is gone was lost by the upgrade.
_OPTIONS = ("--cluster-expiry", "3650d")
_PATIENCE = 1800


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--release", type=Path, required=True, help="a checkout of the release")
    parser.add_argument("--articles", type=int, help="default: the whole stream")
    arguments = parser.parse_args()
    if not (arguments.release / "streamlink" / "__main__.py").is_file():
        parser.error(f"{arguments.release} is not a checkout of streamlink.")
    articles = read_stream(arguments.data, "short", arguments.articles)
    earlier, later = articles[: len(articles) // 2], articles[len(articles) // 2 :]
    with a_broker(arguments.broker) as broker, a_group(broker, arguments.kb) as group:
        by_upgraded = link_through_upgrade(group, arguments.release, earlier, later)
        records = read_outputs(group)
        history = read_topic(broker, group.topics.nil_clusters)
    check_revisions(history)
    audit = audit_outputs(articles, records)
    print_row({"articles": len(articles), "by upgraded workers": by_upgraded, **audit.columns})
    print()
    halves = ([records[a["id"]] for a in half if a["id"] in records] for half in (earlier, later))
    carried_on = audit_clusters(*halves, latest_by_key(history))
    raise SystemExit(0 if audit.passed and carried_on else 1)


def link_through_upgrade(group, release, earlier, later):
    """Returns how many articles today's workers linked."""
    released = ("env", f"PYTHONPATH={release}", sys.executable, "-P", "-m", "streamlink")
    options = [(*_OPTIONS, "--state", group.folder / f"state-{number}") for number in range(2)]
    workers = [group.start(*each, program=released) for each in options]
    for worker in workers:
        worker.wait_ready()
    publish(group, earlier)
    group.wait_finished(_PATIENCE)

    quarters = (later[len(later) * n // 4 : len(later) * (n + 1) // 4] for n in range(4))
    for number, each in enumerate(options):
        publish(group, next(quarters))
        stop(workers[number])
        workers[number] = group.start(*each).wait_ready()
        publish(group, next(quarters))
        group.wait_finished(_PATIENCE)
    linked = round(sum(worker.metric("streamlink_articles_total") for worker in workers))
    for worker in workers:
        stop(worker)
    return linked


def stop(worker):
    status = worker.stop()
    assert status == 0, f"A worker ended with status {status}:\n{worker.log}"


def audit_clusters(earlier, later, clusters):
    """Prints what became of the release's clusters, and returns whether all carried on.

    A name that comes again mostly gets one of the release's ids. A generic name or a namesake
    rightly founds a new cluster, but those are few.
    """
    before, after = nil_mentions(earlier, clusters), nil_mentions(later, clusters)
    released_ids = {cluster for _, cluster in before}
    kept = [clusters[cluster] for cluster in released_ids if clusters.get(cluster)]
    passed = sum(not cluster.startswith(NIL_PREFIX) for cluster in released_ids)
    lost = len(released_ids) - len(kept) - passed
    names = {(cluster["name"], cluster["type"]) for cluster in kept if cluster["type"] != "PER"}
    named_before = names & {name for name, _ in before}
    known = [cluster for name, cluster in after if name in named_before]
    refounded = sum(cluster not in released_ids for cluster in known)
    print_row(
        {
            "the release's clusters": len(released_ids),
            "lost": lost,
            "passed to an entity": passed,
            "later mentions in them": sum(cluster in released_ids for _, cluster in after),
            "later mentions of their names, people aside": len(known),
            "with a new id": refounded,
        }
    )
    return bool(known) and not lost and refounded < len(known) / 50


def nil_mentions(records, clusters):
    """Each one's name and type, and its cluster after following merges."""
    final = clusters_of_mentions(records, clusters)
    return [
        ((m["nil"]["name"], m["type"]), final[record["id"], m["field"], m["start"]])
        for record in records
        for m in record["mentions"]
        if m["nil"]
    ]


if __name__ == "__main__":
    main()
