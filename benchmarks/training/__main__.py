"""What `train` on aida-train gains: on the same weeks, on unseen stories, and on other news."""

import tempfile
from functools import partial
from itertools import compress
from pathlib import Path

from benchmarks.support.local_group import parser_for
from streamlink import Linker
from streamlink.evaluation.evaluate import evaluate
from streamlink.evaluation.gold import read_gold
from streamlink.training.ranker.story_folds import story_folds
from streamlink.training.train import train_default

OTHER_SETS = ("aida-a", "reuters-2020", "reuters-128")


def print_rows(training, sets, kb):
    with tempfile.TemporaryDirectory() as model:
        train_default(training, kb, Path(model), lambda _: None, keep_tagger=False)
        for name, documents in sets.items():
            before, after = (
                evaluate(partial(Linker.open, kb, model=each), documents, spans_given=False)
                for each in (None, model)
            )
            gain = after.measures["link_f1"].gain_over(before.measures["link_f1"])
            cells = [f"{100 * run['link_f1']:.1f}" for run in (before, after)]
            cells.append("{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * part for part in gain)))
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main():
    arguments = parser_for(__doc__).parse_args()
    gold = Path(arguments.data) / "gold"
    documents = read_gold(gold / "aida-train.jsonl")
    print("| scored on | default | trained | gain (95% interval) |\n|---|---|---|---|")
    held = story_folds(documents, 4) == 0
    unseen = {"a quarter of aida-train's stories": list(compress(documents, held))}
    print_rows(list(compress(documents, ~held)), unseen, arguments.kb)
    print_rows(documents, {n: read_gold(gold / f"{n}.jsonl") for n in OTHER_SETS}, arguments.kb)


if __name__ == "__main__":
    main()
