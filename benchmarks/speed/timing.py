"""Times `link` and the Python API on one stream, beside spaCy."""

import time

from benchmarks.support.baseline import baseline_speed, best_ner_speed
from benchmarks.support.commands import run, write_lines
from benchmarks.support.corpora import count_words
from streamlink import Linker

ONE_AT_A_TIME = {"long": 1000, "short": 5000}
BATCH = 500


def in_python(kb, articles, batch):
    """Words per CPU-second with caches that start empty, and each stage's share of the time."""
    with Linker.open(kb) as linker:
        linker.link_many(["Loads the compiled code in Paris."] * 2)
        linker.stage_seconds.clear()
        started = time.process_time()
        for first in range(0, len(articles), batch):
            linker.link_many(articles[first : first + batch])
        seconds, total = time.process_time() - started, sum(linker.stage_seconds.values())
        shares = {stage: part / total for stage, part in linker.stage_seconds.items()}
    return count_words(articles) / seconds, shares


def link_on_one_and_two(kb, file):
    """The first run only brings the KB into the page cache."""
    return [run("link", file, "--kb", kb, "--jobs", jobs) for jobs in (2, 1, 2)][1:]


def measure(kb, articles, length, folder):
    whole = write_lines(folder / "all.jsonl", articles)
    one = write_lines(folder / "one.jsonl", articles[:1])
    start_up = sorted(run("link", one, "--kb", kb) for _ in range(5))[2]
    single, double = link_on_one_and_two(kb, whole)
    many, shares = in_python(kb, articles, BATCH)
    few = articles[: ONE_AT_A_TIME[length]]
    peer, lone_peer = baseline_speed(articles, kb), baseline_speed(few, kb, one_at_a_time=True)

    def against(speed, baseline):
        return f"{speed:,.0f} ({speed / baseline:.1f}x)"

    return {
        "the baseline": f"{peer:,.0f}",
        "the baseline, one at a time": f"{lone_peer:,.0f}",
        "spaCy's NER alone, at its best": against(best_ner_speed(articles), peer),
        "`link --jobs 1`": against(count_words(articles) / (single.cpu - start_up.cpu), peer),
        "`link_many`": against(many, peer),
        "`Linker.link`, one at a time": against(in_python(kb, few, 1)[0], lone_peer),
        "`--jobs 2` against `--jobs 1`, wall time": f"{single.wall / double.wall:.2f}x",
        "`--jobs 2`: share of the CPU time in the main process": (
            f"{(double.main_cpu - start_up.cpu) / (double.cpu - start_up.cpu):.0%}"
        ),
        "`link` on one article, wall time": f"{start_up.wall:.2f} s",
        **{f"share of {stage}": f"{share:.1%}" for stage, share in shares.items()},
    }
