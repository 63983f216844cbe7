"""The peer of every speed ratio: spaCy's `en_core_web_sm` NER, sentencizer and EntityLinker."""

import time

import numpy as np

from benchmarks.support.corpora import count_words, whole_text
from streamlink.kb.store import KnowledgeBase
from streamlink.text.name_key import name_key

SAMPLE_WORDS = 60_000
_UNUSED = ["tok2vec", "tagger", "parser", "attribute_ruler", "lemmatizer", "senter"]
_VECTOR_SIZE = 64


def sample(articles, words=SAMPLE_WORDS):
    """Evenly spaced articles: spaCy keeps nothing between articles, and is too slow for all."""
    return articles[:: max(count_words(articles) // words, 1)]


def baseline_speed(articles, kb, *, one_at_a_time=False):
    """Words per CPU-second on a sample of `articles` (dicts), with candidates from the KB."""
    chosen = sample(articles)
    texts = [whole_text(article) for article in chosen]
    nlp = _linking_pipeline(texts, kb)
    return count_words(chosen) / _cpu_seconds(nlp, texts, one_at_a_time)


def best_ner_speed(articles):
    """spaCy's NER alone, on numpy's BLAS, which is faster than the BLIS that it ships with."""
    import spacy
    from thinc.api import NumpyOps, get_current_ops, set_current_ops

    chosen, usual = sample(articles), get_current_ops()
    set_current_ops(NumpyOps(use_blis=False))
    try:
        nlp = spacy.load("en_core_web_sm", exclude=_UNUSED)
        return count_words(chosen) / _cpu_seconds(nlp, list(map(whole_text, chosen)), False)
    finally:
        set_current_ops(usual)


def _cpu_seconds(nlp, texts, one_at_a_time):
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        nlp(texts[0])
        started = time.process_time()
        for _ in map(nlp, texts) if one_at_a_time else nlp.pipe(texts, batch_size=32):
            pass
        return time.process_time() - started


def _linking_pipeline(texts, kb):
    """The linker's weights are untrained, which changes its answers and not its speed."""
    import spacy

    nlp = spacy.load("en_core_web_sm", exclude=_UNUSED)
    names = {entity.text for doc in nlp.pipe(texts, batch_size=32) for entity in doc.ents}
    nlp.add_pipe("sentencizer")
    numbers = ["DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL", "CARDINAL"]
    linker = nlp.add_pipe("entity_linker", config={"labels_discard": numbers})
    linker.set_kb(lambda vocab: _spacy_kb(vocab, names, KnowledgeBase.open(kb)))
    linker.initialize(lambda: [spacy.training.Example.from_dict(nlp.make_doc("Paris"), {})])
    return nlp


def _spacy_kb(vocab, names, kb):
    from spacy.kb import InMemoryLookupKB

    lookup, rng = InMemoryLookupKB(vocab, _VECTOR_SIZE), np.random.default_rng(0)
    for name in sorted(names):
        rows = kb.candidates(name_key(name))[:10]
        ids = [str(number) for number in rows["entity"]]
        for entity_id in ids:
            if not lookup.contains_entity(entity_id):
                lookup.add_entity(entity_id, 1, rng.normal(size=_VECTOR_SIZE))
        if ids:
            counts = rows["anchors"] + 1.0
            lookup.add_alias(name, ids, counts / (counts.sum() + 1))
    return lookup
