"""Our measures and our TAC answers, as neleval scores and reads them."""

import json
import random
import subprocess
import sys

import pytest

from streamlink.evaluation.measures import end_to_end_measures, spans_given_measures
from streamlink.evaluation.tac.files import tac_answers
from tests.support.engine.linked_gold import gold_document, linked_article

ANSWERS = [f"E{n}" for n in range(12)] + [f"NIL{n}" for n in range(8)]
PARTS = {"precision": "precision", "recall": "recall", "f1": "fscore"}


def neleval(*arguments) -> str:
    command = [sys.executable, "-m", "tests.support.neleval_command", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def noisy_answers(choices: list[str]) -> tuple[list[str], list[str]]:
    """Thirty documents' gold answers, and a system's that agree more often than not."""
    draw = random.Random(1)
    gold = [draw.choices(choices, k=draw.randint(1, 15)) for _ in range(30)]
    system = [[a if draw.random() < 0.6 else draw.choice(choices) for a in row] for row in gold]
    return [" ".join(row) for row in gold], [" ".join(row) for row in system]


def annotations(rows: list[str]) -> str:
    return "".join(
        f"d{number}\t{2 * place}\t{2 * place}\t{answer}\t1.0\tPER\n"
        for number, row in enumerate(rows)
        for place, answer in enumerate(row.split())
        if answer != "-"
    )


def their_scores(folder, gold: str, system: str, measures) -> dict:
    (folder / "gold.tsv").write_text(gold)
    (folder / "system.tsv").write_text(system)
    options = [part for measure in measures for part in ("-m", measure)]
    files = "-g", folder / "gold.tsv", folder / "system.tsv"
    return json.loads(neleval("evaluate", "-f", "json", *options, *files))


def test_mention_and_link_scores_agree(tmp_path):
    gold, system = noisy_answers(ANSWERS + ["-"] * 5)
    ours = end_to_end_measures([*map(gold_document, gold)], [*map(linked_article, system)])
    names = {"mention": "strong_mention_match", "link": "strong_link_match"}
    theirs = their_scores(tmp_path, annotations(gold), annotations(system), names.values())
    for name, their_name in names.items():
        for part, their_part in PARTS.items():
            assert ours[f"{name}_{part}"].value == pytest.approx(theirs[their_name][their_part])


def test_accuracy_and_clustering_agree_on_our_tac_answers(tmp_path):
    gold, system = noisy_answers(ANSWERS)
    documents = [gold_document(row, id=f"d{number}") for number, row in enumerate(gold)]
    records = [*map(linked_article, system)]
    queries = "".join(
        f'<query id="{d.id}:{m.start}-{m.start}"><name>x</name><docid>{d.id}</docid>'
        f"<beg>{m.start}</beg><end>{m.start}</end></query>"
        for d in documents
        for m in d.mentions
    )
    (tmp_path / "queries.xml").write_text(f"<kbpentlink>{queries}</kbpentlink>")
    (tmp_path / "answers.tab").write_text("".join(tac_answers(documents, records)))
    prepared = neleval("prepare-tac", "-q", tmp_path / "queries.xml", tmp_path / "answers.tab")
    accuracies = {
        "accuracy": "strong_all_match",
        "kb_accuracy": "strong_link_match",
        "nil_accuracy": "strong_nil_match",
    }
    clusterings = ["b_cubed", "b_cubed_plus"]
    measures = [*accuracies.values(), *clusterings]
    theirs = their_scores(tmp_path, annotations(gold), prepared, measures)
    ours = spans_given_measures(documents, records)
    for name, their_name in accuracies.items():
        assert ours[name].value == pytest.approx(theirs[their_name]["recall"])
    for name in clusterings:
        for part, their_part in PARTS.items():
            assert ours[f"{name}_{part}"].value == pytest.approx(theirs[name][their_part])
