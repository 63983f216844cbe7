import json

import pytest

from streamlink import Linker
from tests.released.archive import as_released, json_lines, read_lines, run_in


def entity_ids(kb, *names):
    with Linker.open(kb) as linker:
        articles = [{"text": name, "spans": [[0, len(name)]]} for name in names]
        records = linker.link_many(articles, remember=False)
    return [(record["mentions"][0]["entity"] or {}).get("id") for record in records]


@pytest.mark.parametrize("model", ["kb", "default", "ploch", "hit"])
def test_a_model_gives_the_links_and_confidences_that_it_gave(released, model):
    folder = None if model == "kb" else released / "models" / model
    with Linker.open(released / "kb", model=folder, context=False) as linker:
        records = linker.link_many(read_lines(released / "probes.jsonl"))
    for record, answer in zip(
        records, read_lines(released / f"answers/{model}.jsonl"), strict=True
    ):
        # Confidences are rounded to three places, and processors differ in the last bit.
        # The weight of a listed name is no part of a model, and is now learned.
        has_listed = model in ("kb", "default") and "Paname" in str(answer["mentions"])
        if has_listed and answer["mentions"][0]["text"] != "Zentro":
            assert record["mentions"].pop(0)["entity"]["id"] == "crm:7"  # the tagger misses it
        tolerance = 0.15 if has_listed else 0.0011
        for mention in answer["mentions"]:
            mention["confidence"] = pytest.approx(mention["confidence"], abs=tolerance)
        assert as_released(record["mentions"], answer["mentions"]) == answer["mentions"]
        for field in ("kb", "kb_generation", "kb_edits"):
            assert record[field] == answer[field]


def test_the_kb_describes_itself(released):
    info = json.loads(run_in(released, "kb", "info", "--kb", "kb", "--json").stdout)
    assert (info["name"], info["entities"], info["names"]) == ("enwiki-20260301", 18, 37)
    assert info["ranker"] == "fitted to this KB"
    assert info["edits"] == {"put": 2, "alias": 1, "remove": 1, "block": 2, "unblock": 1}


def test_the_kbs_edits_stand_beside_a_new_one(released):
    expected = {
        "Zentrovia Labs": "crm:7",
        "Paname": "Q90",
        "Peru": "crm:8",
        "Obama": "enwiki:Barack_Obama",
        "World Rock Union": None,
        "Londinium": None,
    }
    assert entity_ids(released / "kb", *expected) == list(expected.values())
    paris = json_lines(run_in(released, "kb", "lookup", "Paris", "--kb", "kb", "--json").stdout)
    assert [candidate["id"] for candidate in paris] == ["Q90"]

    (released / "new.jsonl").write_text('{"id": "crm:10", "title": "Orvane Mills"}')
    run_in(released, "kb", "add", "new.jsonl", "--kb", "kb")
    assert entity_ids(released / "kb", *expected, "Orvane Mills") == [*expected.values(), "crm:10"]


def test_a_hit_model_trains_on_the_kbs_language_model(released):
    run_in(released, "train", "gold.jsonl", "--kb", "kb", "--ranker", "hit", "--out", "new")
    with Linker.open(released / "kb", model=released / "new") as linker:
        record = linker.link(read_lines(released / "probes.jsonl")[0])
    assert record["mentions"][-1]["entity"]["title"] == "Mercury (planet)"


def test_a_saved_run_is_still_a_baseline(released):
    evaluate = ("evaluate", "gold.jsonl", "--kb", "kb", "--model", "models/default", "--json")
    today = json.loads(run_in(released, *evaluate, "--baseline", "saved-run.json").stdout)
    saved = json.loads((released / "answers/evaluate.json").read_text())
    assert today["measures"]["accuracy"]["gain"]["value"] > 0
    for name, measure in saved["measures"].items():
        gain = today["measures"][name]["value"] - measure["value"]
        assert today["measures"][name]["gain"]["value"] == pytest.approx(gain, abs=1e-4), name
