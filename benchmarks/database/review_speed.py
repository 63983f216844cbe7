"""How long the routes of `serve --edit` and `/kb` take, at a usual size and at ten times that."""

import statistics
from collections import defaultdict

from benchmarks.scaling.bench import Bench, bench_parser
from tests.support.programs import serving

ARTICLES, DECISIONS, LISTED = 2000, 400, 2000
ROUNDS = 3


def requests_about(cluster):
    """In order, since a decision makes the server read the clusters again."""
    name, decision = cluster["name"], {"action": "reject", "cluster": cluster["id"]}
    return {
        "`/clusters`, read afresh": ("GET", "/clusters", {}),
        "`/clusters` again": ("GET", "/clusters", {}),
        "`/clusters?q=`": ("GET", "/clusters", {"params": {"q": name}}),
        "`/clusters/ID`": ("GET", f"/clusters/{cluster['id']}", {}),
        "`/decisions`": ("GET", "/decisions", {}),
        "`/kb?q=`, a known name": ("GET", "/kb", {"params": {"q": "Paris"}}),
        "`/kb?q=`, an unknown name": ("GET", "/kb", {"params": {"q": name}}),
        "`POST /decisions`, a rejection": ("POST", "/decisions", {"json": decision}),
    }


def measure(bench, factor):
    articles, times = factor * ARTICLES, defaultdict(list)
    where = bench.decided(factor * DECISIONS, articles, factor * LISTED)
    with serving("serve", "--edit", "--db", bench.database(articles), *where) as client:
        for cluster in bench.clusters(articles)[-ROUNDS:]:
            for kind, (method, path, settings) in requests_about(cluster).items():
                answer = client.request(method, path, **settings).raise_for_status()
                times[kind].append(1000 * answer.elapsed.total_seconds())
    return {kind: statistics.median(its) for kind, its in times.items()}


def main():
    with Bench(bench_parser(__doc__).parse_args()) as bench:
        usual, large = (measure(bench, factor) for factor in (1, 10))
    print(f"{ARTICLES:,} articles, {DECISIONS:,} decisions and a watch list of {LISTED:,}\n")
    print("| request | median | at ten times each size |\n|---|---|---|")
    for kind in usual:
        print(f"| {kind} | {usual[kind]:,.0f} ms | {large[kind]:,.0f} ms |")


if __name__ == "__main__":
    main()
