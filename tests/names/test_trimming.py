from streamlink.names.recogniser import article_fields, type_of_label
from streamlink.names.trimming import spans_from_offsets
from streamlink.values.records import NAME_TYPES


def test_offsets_from_any_recogniser_become_trimmed_typed_spans():
    fields = article_fields([""], ["He left the Acme Group, for good."])
    company = type_of_label("company", unknown=-1)
    spans = spans_from_offsets(fields, [[], [(8, 23, company), (24, 27, company)]])
    assert spans.bounds.tolist() == [0, 0, 1]
    assert fields[1][spans.starts[0] : spans.ends[0]] == "Acme Group"
    assert NAME_TYPES[spans.types[0].argmax()] == "ORG"
