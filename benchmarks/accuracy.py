"""The default model on every gold set, on smaller KBs, and after `train` on aida-train."""

import tempfile
from functools import partial
from pathlib import Path

from benchmarks.support.commands import run
from benchmarks.support.local_group import parser_for
from streamlink import Linker
from streamlink.evaluation.evaluate import evaluate
from streamlink.evaluation.gold import read_gold
from streamlink.linking.ranking.ranker import SHIPPED_MODEL

END_TO_END = ("aida-a", "reuters-128", "gum-wikinews", "reuters-2020")
SPANS_GIVEN = ("wikinews-places", "current-events-2026q1", "rss-500", "ace2004")
TEST_SET = "aida-b"  # for the headline only: its errors are never read
BY_KB = ("aida-a", "reuters-128", "current-events-2026q1")
COLUMNS = ("mention_f1", "link_f1", "accuracy", "candidate_recall", "calibration_error")


def cell(report, measure):
    if measure not in report.measures:
        return ""
    if measure == "calibration_error":
        return f"{report[measure]:.3f}"
    value, low, high = (100 * part for part in report.measures[measure].estimate())
    return f"{value:.1f} ({low:.1f}–{high:.1f})"


def main():
    parser = parser_for(__doc__)
    parser.add_argument("--smaller-kb", action="append", default=[], help="besides the starter")
    arguments = parser.parse_args()
    gold = Path(arguments.data) / "gold"

    def score(name, kb=arguments.kb, model=None, end_to_end=False):
        open_linker = partial(Linker.open, kb, model=model)
        return evaluate(open_linker, read_gold(gold / f"{name}.jsonl"), end_to_end=end_to_end)

    def print_row(label, report):
        print(f"| {label} | {' | '.join(cell(report, column) for column in COLUMNS)} |", flush=True)

    print("| set | mention F1 | link F1 | accuracy | candidate recall | calibration error |")
    print("|---|---|---|---|---|---|")
    for name in (TEST_SET, *END_TO_END, *SPANS_GIVEN):
        print_row(name, score(name, end_to_end=name not in SPANS_GIVEN))
    with tempfile.TemporaryDirectory() as model:
        run("train", gold / "aida-train.jsonl", "--kb", arguments.kb, "--out", model)
        for name in (TEST_SET, "aida-a"):
            print_row(f"{name}, after `train`", score(name, model=model, end_to_end=True))

    print(f"\n| KB, with the shipped model | {' | '.join(BY_KB)} |\n|---|---|---|---|")
    for kb in ("starter", *arguments.smaller_kb, arguments.kb):
        reports = (score(name, kb, SHIPPED_MODEL) for name in BY_KB)
        cells = (f"{100 * r['accuracy']:.1f} / {r['calibration_error']:.3f}" for r in reports)
        print(f"| {Path(kb).name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
