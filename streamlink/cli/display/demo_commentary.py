"""Points out, from the demo's records alone, what the stream's memory did."""

from collections import defaultdict
from collections.abc import Iterator

import click

from streamlink.values.records import LinkedArticle

_INTRODUCTION = """\
Linking model-written, fictional articles with the starter KB.
A name that the KB lacks is NIL, and joins a cluster with its mentions in other articles.
The first run takes longer, as it compiles the engine.
"""
_NEXT_STEPS = """
Next:
  streamlink demo --articles > articles.jsonl    a sample of the input format
  streamlink link articles.jsonl --kb starter    link any file
  streamlink kb build enwiki --out kb            a KB of all Wikipedia"""


class Commentary:
    def __init__(self) -> None:
        self._articles: dict[str, list[str]] = defaultdict(list)  # of each NIL cluster
        self._names: dict[str, str] = {}

    def introduce(self) -> None:
        _say(_INTRODUCTION)

    def remark_on(self, record: LinkedArticle) -> None:
        if remarks := list(self._follow_clusters(record)):
            _say(click.style("".join(f"  * {remark}\n" for remark in remarks), fg="yellow"))

    def sum_up(self) -> None:
        _say("NIL clusters that grew across articles:")
        for cluster, articles in sorted(self._articles.items(), key=lambda item: -len(item[1])):
            if len(articles) > 1:
                name = click.style(f"{self._names[cluster]:<20}", fg="yellow")
                _say(f"  {name} {', '.join(articles)}")
        _say(_NEXT_STEPS)

    def _follow_clusters(self, record: LinkedArticle) -> Iterator[str]:
        spellings: dict[str, list[str]] = defaultdict(list)
        for mention in record["mentions"]:
            if nil := mention["nil"]:
                spellings[nil["cluster"]].append(mention["text"])
                self._names[nil["cluster"]] = nil["name"]
        for cluster, written in spellings.items():
            name, articles = self._names[cluster], self._articles[cluster]
            if articles and name not in written:
                yield f'Only "{written[0]}" is written here; {articles[0]} gave "{name}".'
            articles.append(record["id"])
            if len(articles) > 1:
                yield f"The cluster of {name} now has {len(articles)} articles."


def _say(text: str) -> None:
    click.echo(text, err=True)
