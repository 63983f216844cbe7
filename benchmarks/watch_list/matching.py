"""Adds a CRM export in one command, and compares its alerts with those of ids mapped one by one."""

import csv
from collections import Counter, defaultdict
from pathlib import Path

from benchmarks.support.commands import run
from benchmarks.support.corpora import read_stream
from benchmarks.support.local_group import parser_for, print_row
from benchmarks.watch_list.support import scratch_kb
from streamlink import Linker
from streamlink.kb.store import KnowledgeBase

ARTICLES = 2000  # of each stream


def add(rows, kb):
    with (file := kb.parent / "export.csv").open("w", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    run("kb", "add", file, "--kb", kb)


def alerts(kb, articles, mapped=None):
    """Pairs of an article and a row's id. `mapped` gives the rows of the KB's own ids."""
    with Linker.open(kb) as linker:
        return {
            (record["id"], row)
            for batch in linker.link_stream(articles)
            for record in batch
            for entity in record["entities"]
            for row in (mapped[entity["id"]] if mapped else entity.get("ids", ()))
        }


def outcome(kb, row, right):
    number = kb.number_of(row)
    if number is None:
        return "doubtful"
    found = kb.entity(number).id
    return "added" if found == row else "attached" if found in right else "wrong"


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--export", default=Path(__file__).with_name("held_out.csv"))
    arguments = parser.parse_args()
    with Path(arguments.export).open(newline="", encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    with KnowledgeBase.open(arguments.kb) as kb:
        right = {
            row["Account ID"]: [kb.entity(number).id for number in numbers if number]
            for row in rows
            for numbers in [map(kb.number_of_title, row.pop("Expected").split("|"))]
        }
    articles = [a for n in ("short", "long") for a in read_stream(arguments.data, n, ARTICLES)]
    with scratch_kb(arguments.kb) as folder:
        add(rows, folder)
        with KnowledgeBase.open(folder) as kb:
            outcomes = {row: outcome(kb, row, ids) for row, ids in right.items()}
        automatic = alerts(folder, articles)
    with scratch_kb(arguments.kb) as folder:
        add([row | {"match": [*right[row["Account ID"]], "new"][0]} for row in rows], folder)
        one_by_one = {alert for alert in alerts(folder, articles) if right[alert[1]]}
    mapped = defaultdict(list, {ids[0]: [row] for row, ids in right.items() if ids})
    unlisted = alerts(arguments.kb, articles, mapped)

    for label, is_known in (("in the KB", True), ("not in the KB", False)):
        counts = Counter(result for row, result in outcomes.items() if bool(right[row]) == is_known)
        results = ("attached", "wrong", "doubtful", "added")
        print_row({"rows": f"{counts.total()} {label}", **{r: counts[r] for r in results}})
    for label, reference in (("a `match` in each row", one_by_one), ("no list", unlisted)):
        share = f"{len(automatic & reference) / len(reference):.1%}"
        print_row({"ids mapped by": label, "alerts": len(reference), "also given": share})
    lost = Counter(row for _, row in (one_by_one | unlisted) - automatic)
    print("Lost:", dict(lost.most_common()))
    print("Gained:", dict(Counter(row for _, row in automatic - unlisted).most_common()))
    print("Not attached:", {r: o for r, o in outcomes.items() if right[r] and o != "attached"})


if __name__ == "__main__":
    main()
