"""How often a short name really stands for the antecedent that the memory gives it."""

import re
from collections import defaultdict
from itertools import pairwise

from streamlink import Linker
from streamlink.evaluation.gold_entities import locate
from streamlink.text.name_key import name_key

_SENTENCE_END = re.compile(r"(?<=[a-z]{3}[.?!])\s+(?=[A-Z])|\n+")
_SENTENCES_A_TAKE = 3
_INTERLEAVED = 8  # documents


def antecedent_outcomes(documents, kb, *, cut):
    """For each form of short name, (confidence, whether right) of the mentions that were resolved.

    A NIL is right if the KB lacks the labelled entity. With `cut`, documents become wire takes.
    """
    outcomes = defaultdict(list)
    with Linker.open(kb, explain=True) as linker:
        documents = locate(documents, linker.kb)
        takes = _takes(documents) if cut else [(d, 0, len(d.text)) for d in documents]
        articles, labels = [], []
        for document, start, end in takes:
            inside = {m.span: m for m in document.mentions if start <= m.start and m.end <= end}
            spans = {(a - start, b - start): mention for (a, b), mention in inside.items()}
            article = {"id": f"{document.id}-{start}", "published": document.published}
            articles.append(article | {"text": document.text[start:end], "spans": sorted(spans)})
            labels.append(spans)
        records = linker.link_many(articles)
        alone = linker.link_many(articles, remember=False)
    for record, first_pass, spans in zip(records, alone, labels, strict=True):
        for mention, own in zip(record["mentions"], first_pass["mentions"], strict=True):
            gold, searched = spans[mention["start"], mention["end"]], _searched(mention)
            if gold.has_answer and searched != _searched(own):
                right = gold.is_entity(mention["entity"]) if mention["entity"] else not gold.in_kb
                outcomes[_form(mention, searched[0])].append((mention["confidence"], right))
    return outcomes


def _searched(mention):
    """The names that were looked up. An antecedent is put first."""
    return mention["explanation"]["searched"]


def _form(mention, full_name):
    short, full = name_key(mention["text"]), name_key(full_name)
    if short == full:
        return "the same name"
    if mention["type"] == "PER":
        return (
            "given name"
            if full.startswith(short) and not full.endswith(short) and " " not in short
            else "surname"
        )
    return "part of a name" if short in full else "acronym"


def _takes(documents):
    takes = []
    for number, document in enumerate(documents):
        ends = [found.end() for found in _SENTENCE_END.finditer(document.text)]
        bounds = [0, *ends[_SENTENCES_A_TAKE - 1 :: _SENTENCES_A_TAKE], len(document.text)]
        for place, (start, end) in enumerate(pairwise(bounds)):
            if start < end:
                takes.append(((number // _INTERLEAVED, place, number), (document, start, end)))
    return [take for _, take in sorted(takes, key=lambda each: each[0])]
