"""Mention F1 and speed of the built-in tagger, beside spaCy's NER as `--ner` runs it."""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.support.baseline import sample
from benchmarks.support.corpora import STREAMS, count_words, read_stream
from streamlink.evaluation.gold import read_gold
from streamlink.evaluation.measures import end_to_end_measures
from streamlink.kb.store import KnowledgeBase
from streamlink.names.load import load_recogniser
from streamlink.training.tagger.adapt import adapt_tagger

GOLD_SETS = ("aida-a", "reuters-128", "gum-wikinews", "world-names")
BATCH = 64


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gold/ and news/")
    parser.add_argument("--kb", default="starter", help="the KB that mends the tagger's spans")
    parser.add_argument("--ner", default="en_core_web_sm", help="the spaCy pipeline to compare")
    arguments = parser.parse_args()
    gold = [read_gold(arguments.data / "gold" / f"{name}.jsonl") for name in GOLD_SETS]
    streams = [read_stream(arguments.data, length, limit=4000) for length in STREAMS]
    peer = load_recogniser(arguments.ner)
    peer_speeds = [speed(peer, sample(articles, 30_000)) for articles in streams]

    def row(name, recogniser, speeds):
        scores = [f"{100 * mention_f1(recogniser, documents):.1f}" for documents in gold]
        rates = [f"{own / other:.0f}x" for own, other in zip(speeds, peer_speeds, strict=True)]
        print(f"| {name} | {' | '.join(scores + rates)} |")

    print(f"| recogniser | {' | '.join(GOLD_SETS)} | speed, short | speed, long |")
    print("|---" * (len(GOLD_SETS) + 3) + "|")
    row(f"`--ner {arguments.ner}`", peer, peer_speeds)
    with KnowledgeBase.open(arguments.kb) as kb:
        for name, tagger in taggers(arguments.data, kb):
            row(name, tagger, [speed(tagger, articles) for articles in streams])


def taggers(data, kb):
    yield "built in, with no KB", load_recogniser()
    yield "built in", load_recogniser(kb=kb)
    with TemporaryDirectory() as folder:
        adapt_tagger(read_gold(data / "gold" / "aida-train.jsonl"), Path(folder) / "tagger.npz")
        yield "adapted to aida-train", load_recogniser(weights=Path(folder) / "tagger.npz", kb=kb)


def mention_f1(recogniser, documents):
    spans = recogniser.find([""] * len(documents), [document.text for document in documents])
    mentions = [
        {"field": "text", "start": start, "end": end, "entity": None}
        for start, end in zip(spans.starts.tolist(), spans.ends.tolist(), strict=True)
    ]
    records = [
        {"mentions": mentions[first:stop]}
        for first, stop in zip(spans.bounds[1::2], spans.bounds[2::2], strict=True)
    ]
    return end_to_end_measures(documents, records)["mention_f1"].value


def speed(recogniser, articles):
    """Words per CPU-second, each article once, start-up aside."""
    titles, texts = (
        [article.get(field, "") for article in articles] for field in ("title", "text")
    )
    recogniser.find(["Start-up"], ["It ends in U.S.-China talks."])
    start = time.process_time()
    for first in range(0, len(articles), BATCH):
        recogniser.find(titles[first : first + BATCH], texts[first : first + BATCH])
    return count_words(articles) / (time.process_time() - start)


if __name__ == "__main__":
    main()
