import numpy as np
import pytest

from streamlink.linking.aboutness.salience import FEATURES, probabilities
from streamlink.training.salience import Examples, cross_validated
from tests.support.engine.linking import marked

FILLER = "The talks went on for most of the day, and ended without a result. " * 12


def saliences(linker, text):
    record = linker.link(marked(text), remember=False)
    return {entity["name"]: entity["salience"] for entity in record["entities"]}


@pytest.mark.parametrize(
    "text",
    [
        "LYON, March 2 ([Zentro Wire]) - [France] voted.",
        "([Zentro Wire]) [France] voted.",
        "By [Zentro Wire]\n\n[France] voted.",
        "[France] voted.\n\n(Reporting by [Zentro Wire]; Editing by someone)",
        "[France] voted.\n[Zentro Wire] contributed to this report.",
    ],
)
def test_a_credit_or_byline_has_no_salience(linker, text):
    found = saliences(linker, text)
    assert found["Zentro Wire"] == 0
    assert found["France"] > 0.5


def test_a_sentence_that_starts_with_by_is_no_byline(linker):
    assert saliences(linker, "By Monday, [France] had voted.")["France"] > 0.5


def test_a_dateline_has_no_salience(linker):
    found = saliences(linker, "[LONDON], March 2 (Reuters) - [France] voted.")
    assert found["London"] == 0 < found["France"]


def test_frequent_and_early_entities_come_first(linker):
    text = f"[Peru] met [Chile]. {FILLER} Later [Japan] joined, and [Peru] stayed."
    found = saliences(linker, text)
    assert list(found) == ["Peru", "Chile", "Japan"]
    assert found["Japan"] < 0.3


@pytest.mark.parametrize("paragraphs", [0, 1, 300])
def test_the_subject_of_a_headline_is_salient_at_any_length(linker, paragraphs):
    text = f"{FILLER} Officials in Peru, Chile and Japan agreed.\n" * paragraphs
    article = {"title": "Angela Merkel warns against haste", "text": text}
    entities = linker.link(article, remember=False)["entities"]
    assert {each["name"]: each["salience"] for each in entities}["Angela Merkel"] > 0.8


def test_text_added_at_the_end_lowers_no_salience(linker):
    text = f"[Peru] met [Chile]. {FILLER} Later [Japan] joined."
    short = saliences(linker, text)
    long = saliences(linker, text + " [France] and [Chile] talked on." * 200)
    assert (long["Peru"], long["Japan"]) == (short["Peru"], short["Japan"])
    assert long["Chile"] > short["Chile"]


def test_cross_validation_recovers_the_probabilities_behind_the_labels():
    random = np.random.default_rng(0)
    table = random.random((6000, len(FEATURES)))
    table[:, 0] = 1
    weights = np.array(
        [[-4.0] + [1.0] * (len(FEATURES) - 1), [-2.0, 4.0] + [0] * (len(FEATURES) - 2)]
    )
    models = random.integers(2, size=len(table))
    true = probabilities(table, models, weights)
    data = Examples(table, models, random.random(len(table)) < true, np.arange(len(table)) // 10)
    assert np.abs(cross_validated(data, data) - true).mean() < 0.03
