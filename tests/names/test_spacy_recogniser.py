import pytest
import spacy

from streamlink.names.load import load_recogniser
from streamlink.values.errors import StreamlinkError
from tests.support.engine.names import names_in, typed_names

PATTERNS = {
    "Barack Obama's": "PERSON",
    "the White House": "FAC",
    "McDonald's": "ORG",
    "U.S.": "GPE",
    "French": "NORP",
    "Monday": "DATE",
    "the": "ORG",
    "http://Paris.fr": "GPE",
}


@pytest.fixture(scope="module")
def ruler(tmp_path_factory):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("entity_ruler").add_patterns(
        [{"pattern": name, "label": label} for name, label in PATTERNS.items()]
    )
    pipeline.to_disk(folder := tmp_path_factory.mktemp("pipeline"))
    return load_recogniser(str(folder))


def test_maps_labels_and_trims_spans(ruler):
    title = "\ud800 French fries"
    text = "On Monday Barack Obama's aide left the White House for the McDonald's http://Paris.fr"
    spans = ruler.find([title, ""], [text, "In the U.S."])
    assert typed_names(spans, 0, title) == [("French", "MISC")]
    assert typed_names(spans, 1, text) == [
        ("Barack Obama", "PER"),
        ("White House", "LOC"),
        ("McDonald's", "ORG"),
    ]
    assert typed_names(spans, 3, "In the U.S.") == [("U.S.", "LOC")]
    assert spans.types.sum(axis=1) == pytest.approx(1)


def test_long_text_keeps_its_offsets(ruler):
    assert names_in(ruler, ("x" * 999 + " French\n") * 250) == ["French"] * 250


def test_given_spans_are_typed(ruler):
    text = "Angela Merkel spoke."
    assert typed_names(ruler.classify([text], [[(0, 13)]]), 0, text) == [("Angela Merkel", "PER")]


@pytest.mark.parametrize("name", ["en_core_web_none", "json", "numpy"])
def test_missing_pipeline_is_one_clear_error(name):
    with pytest.raises(StreamlinkError, match=f"cannot load the pipeline '{name}'"):
        load_recogniser(name)


def test_pipeline_that_finds_no_entities_is_refused(tmp_path):
    pipeline = spacy.blank("en")
    pipeline.add_pipe("sentencizer")
    pipeline.to_disk(tmp_path)
    with pytest.raises(StreamlinkError, match="no component that finds entities"):
        load_recogniser(str(tmp_path))
