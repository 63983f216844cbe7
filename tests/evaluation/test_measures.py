import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from streamlink.evaluation.bootstrap import Measure
from streamlink.evaluation.gold import GoldDocument, GoldMention
from streamlink.evaluation.measures import end_to_end_measures, spans_given_measures
from streamlink.evaluation.mistakes import link_mistakes, span_mistakes
from tests.support.engine.linked_gold import gold_document, linked_article


def scores(measure, gold: str, system: str, **fields) -> dict[str, float]:
    tallies = measure([gold_document(gold, **fields)], [linked_article(system)])
    return {name: pytest.approx(tally.value) for name, tally in tallies.items()}


def test_b_cubed_plus_of_a_worked_example():
    found = scores(spans_given_measures, "E1 E1 NIL1 NIL1 NIL2", "E1 E2 NIL7 NIL7 NIL7")
    assert found["b_cubed_plus_precision"] == 8 / 15
    assert found["b_cubed_plus_recall"] == 7 / 10
    assert found["b_cubed_plus_f1"] == 112 / 185


def test_plain_b_cubed_takes_an_entity_as_a_cluster():
    found = scores(spans_given_measures, "NIL1 NIL1 NIL2", "E1 E1 NIL5")
    assert (found["b_cubed_f1"], found["b_cubed_plus_f1"]) == (1, 1 / 3)


def test_a_title_outside_the_kb_is_rightly_nil_and_names_a_cluster():
    found = scores(spans_given_measures, "out:A out:A out:B", "NIL1 NIL2 NIL3")
    assert (found["accuracy"], found["b_cubed_plus_recall"]) == (1, 2 / 3)
    assert "kb_accuracy" not in found


def test_a_nil_in_no_cluster_counts_for_accuracy_but_not_for_clustering():
    found = scores(spans_given_measures, "E1 NIL NIL", "E1 E1 NIL1")
    assert (found["accuracy"], found["nil_accuracy"], found["b_cubed_plus_f1"]) == (2 / 3, 0.5, 1)


def test_a_cluster_is_the_same_as_a_number_and_as_text():
    document = gold_document("NIL1 NIL1")
    document.mentions[0].cluster, document.mentions[1].cluster = 1, "1"
    measures = spans_given_measures([document], [linked_article("NIL7 NIL7")])
    assert measures["b_cubed_precision"].value == 1


def test_candidate_recall_is_over_mentions_in_the_kb():
    found = scores(spans_given_measures, "E1 E2 E3 E4 NIL", "E1 E9/E2 NIL1/E3 E9 NIL2")
    assert (found["candidate_recall"], found["kb_accuracy"]) == (3 / 4, 1 / 4)


def test_calibration_error_weighs_each_bins_gap():
    found = scores(spans_given_measures, "E1 E1 E1 E1", "E1@0.95 E2@1 E1@0.25 E1@0.29")
    assert found["calibration_error"] == (abs(1.95 - 1) + abs(0.54 - 2)) / 4


def test_a_skipped_article_gets_every_query_wrong():
    assert scores(spans_given_measures, "E1 NIL1", "- -")["accuracy"] == 0


def test_link_recall_includes_gold_outside_the_kb():
    found = scores(end_to_end_measures, "E1 out:A NIL E2 -", "E1 NIL1 E5 - E6")
    assert (found["link_precision"], found["link_recall"]) == (1 / 3, 1 / 3)
    assert (found["mention_precision"], found["mention_recall"]) == (3 / 4, 3 / 4)


def test_only_the_eval_span_is_scored():
    found = scores(end_to_end_measures, "E1 E2 E3 -", "E9 E2 - E9", eval_span=(2, 3))
    assert found["link_f1"] == found["mention_f1"] == 1


def test_an_ignored_stretch_excuses_only_what_matches_no_gold_span():
    found = scores(end_to_end_measures, "E1 - E2 -", "E9 E9 E2 E9", ignore=[(0, 3)])
    assert (found["link_precision"], found["mention_precision"]) == (1 / 3, 2 / 3)


def test_a_link_is_right_by_qid_alone():
    gold = GoldMention(start=0, end=1, title="Kiev", qid="Q1899", in_kb=True)
    record = linked_article("Kyiv")
    record["mentions"][0]["entity"]["qid"] = "Q1899"
    document = GoldDocument(id="d", text="x", mentions=[gold])
    assert end_to_end_measures([document], [record])["link_f1"].value == 1


def test_names_of_the_title_are_not_scored():
    record = linked_article("E1 E2")
    record["mentions"][1]["field"] = "title"
    assert end_to_end_measures([gold_document("E1 -")], [record])["link_f1"].value == 1


def test_gold_with_spans_alone_gives_only_mention_measures():
    documents = [GoldDocument(id="d", text="x", mentions=[GoldMention(start=0, end=1)])]
    records = [linked_article("E1")]
    assert not any("link" in name for name in end_to_end_measures(documents, records))
    assert spans_given_measures(documents, records) == {}


def test_each_wrong_link_is_listed_with_its_kind():
    documents = [gold_document("E1 E2 E3 E4 out:A")]
    mistakes = list(link_mistakes(documents, [linked_article("E1 E9/E2 NIL1/E3 E9 E9")]))
    assert [(mistake.kind, mistake.gold, mistake.predicted) for mistake in mistakes] == [
        ("wrong-entity", "E2", "E9"),
        ("false-nil", "E3", "NIL"),
        ("not-a-candidate", "E4", "E9"),
        ("false-link", "NIL (A)", "E9"),
    ]
    assert mistakes[0].context == "x [x] x x x"


def test_each_wrong_span_is_listed_once_with_its_kind():
    record = linked_article("E1 - - E4")
    record["mentions"][0]["end"] = 3
    mistakes = span_mistakes([gold_document("E1 - E2 -")], [record])
    assert [(mistake.kind, mistake.start) for mistake in mistakes] == [
        ("wrong-boundary", 0),
        ("missed-name", 4),
        ("spurious-name", 6),
    ]


answers = st.lists(st.sampled_from(["E1", "E2", "E3", "NIL1", "NIL2"]), min_size=1, max_size=9)


@given(answers)
def test_the_gold_answers_score_perfectly(words):
    text = " ".join(words)
    found = scores(spans_given_measures, text, text) | scores(end_to_end_measures, text, text)
    assert found.pop("calibration_error") == 0
    assert all(value == 1 for value in found.values())


def share_of(right: np.ndarray) -> Measure:
    return Measure("share", np.column_stack([right, np.ones(len(right))]))


def test_the_interval_of_a_share_is_the_binomial_one():
    value, low, high = share_of(np.arange(400) % 2).estimate()
    assert value == 0.5
    assert (low, high) == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.006)


def test_pairing_shows_a_gain_that_separate_intervals_hide():
    before = np.arange(400) % 2
    baseline, better = share_of(before), share_of(before | (np.arange(400) < 20))
    assert better.estimate().low < baseline.estimate().high
    assert better.gain_over(baseline).value == pytest.approx(0.025)
    assert better.gain_over(baseline).low > 0
    assert baseline.gain_over(baseline) == (0, 0, 0)
