"""Reads a recogniser's arrays as plain values."""

from streamlink.values.records import NAME_TYPES


def typed_names(spans, index, text):
    rows = range(spans.bounds[index], spans.bounds[index + 1])
    return [
        (text[spans.starts[row] : spans.ends[row]], NAME_TYPES[spans.types[row].argmax()])
        for row in rows
    ]


def names_in(recogniser, text, title=""):
    return [name for name, _ in typed_names(recogniser.find([title], [text]), 1, text)]
