"""What the story memory adds to accuracy, and how well NILs are clustered. Spans are given."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import mean

from benchmarks.memory_accuracy.antecedents import antecedent_outcomes
from benchmarks.memory_accuracy.namesakes import namesake_rates
from streamlink import Linker
from streamlink.evaluation.evaluate import gold_article
from streamlink.evaluation.gold import read_gold
from streamlink.evaluation.gold_entities import locate
from streamlink.evaluation.measures import spans_given_measures
from streamlink.text.english.acronyms import is_acronym, spelled_out_forms
from streamlink.text.name_key import name_key

CONTEXT_SETS = ("aida-a-takes", "aida-a", "reuters-128", "current-events-2026q1")
ANTECEDENT_SETS = ("aida-a-takes", "gum-wikinews", "gum-other", "reuters-128")
NAMESAKE_SETS = ("aida-a", "ecbplus")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gold/")
    parser.add_argument("--kb", required=True)
    arguments = parser.parse_args()
    kb = arguments.kb

    def gold(name):
        return read_gold(arguments.data / "gold" / f"{name}.jsonl")

    print("| set | accuracy with `--no-context` | with context | gain (95% interval) |")
    print("|---|---|---|---|")
    for name in CONTEXT_SETS:
        without, with_context = (
            measure(gold(name), kb, context=c)["accuracy"] for c in (False, True)
        )
        gain, low, high = (100 * part for part in with_context.gain_over(without))
        scores = f"{100 * without.value:.1f} | {100 * with_context.value:.1f}"
        print(f"| {name} | {scores} | {gain:+.2f} ({low:+.2f} to {high:+.2f}) |", flush=True)

    print("\n| resolved name | mentions | mean confidence | right |\n|---|---|---|---|")
    outcomes = defaultdict(list)
    for name in ANTECEDENT_SETS:
        for form, found in antecedent_outcomes(gold(name), kb, cut="takes" not in name).items():
            outcomes[form] += found
    for form, found in sorted(outcomes.items(), key=lambda item: -len(item[1])):
        confidence, right = map(mean, zip(*found, strict=True))
        print(f"| {form} | {len(found)} | {confidence:.2f} | {right:.0%} |", flush=True)

    print("\n| set | measure | HIT's rules | the memory (95% interval) |\n|---|---|---|---|")
    for name, its_kb, label, key in (
        ("current-events-2026q1", kb, "B-cubed+", "b_cubed_plus_f1"),
        ("ecbplus", "starter", "B-cubed", "b_cubed_f1"),
    ):
        hit = measure(gold(name), its_kb, hit_rules=True)[key].value
        ours, low, high = (100 * part for part in measure(gold(name), its_kb)[key].estimate())
        print(f"| {name} | {label} | {100 * hit:.1f} | {ours:.1f} ({low:.1f} to {high:.1f}) |")

    print("\n| set | pairs | pairs kept apart | later articles that find their person's cluster |")
    print("|---|---|---|---|")
    for name in NAMESAKE_SETS:
        pairs, apart, together = namesake_rates(gold(name), kb)
        print(f"| {name} | {pairs} | {apart:.1%} | {together:.1%} |", flush=True)


def measure(documents, kb, *, context=True, hit_rules=False):
    with Linker.open(kb, context=context) as linker:
        articles = [gold_article(d, sorted({m.span for m in d.mentions})) for d in documents]
        records = linker.link_many(articles, remember=not hit_rules, explain=hit_rules)
        if hit_rules:
            for document, record in zip(documents, records, strict=True):
                label_as_hit(document.text, record)
        return spans_given_measures(locate(documents, linker.kb), records)


def label_as_hit(text, record):
    """HIT's rules over our links: an acronym's full form, else the top candidate, else the name."""
    spelled_out = spelled_out_forms(text)
    for mention in record["mentions"]:
        if nil := mention["nil"]:
            full_form = is_acronym(mention["text"]) and spelled_out.get(name_key(mention["text"]))
            candidates = mention["explanation"]["candidates"]
            label = full_form or (candidates[0]["title"] if candidates else nil["name"])
            nil["cluster"] = name_key(label)


if __name__ == "__main__":
    main()
