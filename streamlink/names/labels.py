"""Other schemes' labels as our four types."""

from streamlink.values.records import NAME_TYPES

_LABELS = {
    "PER": ("PERSON", "PERS"),
    "ORG": ("ORGANIZATION", "ORGANISATION", "COMPANY"),
    "LOC": ("GPE", "FAC", "LOCATION", "PLACE"),
    "MISC": ("NORP", "EVENT", "PRODUCT", "WORK_OF_ART", "LAW", "LANGUAGE"),
}
_TYPE_OF_LABEL = {
    label: number
    for number, name_type in enumerate(NAME_TYPES)
    for label in (name_type, *_LABELS[name_type])
}


def type_of_label(label: str, unknown: int) -> int:
    """The place in NAME_TYPES of a label in any case, or else `unknown`."""
    return _TYPE_OF_LABEL.get(label.upper(), unknown)
