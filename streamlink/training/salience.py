"""Fits the shipped salience weights, and prints their cross-validated figures.

python -m streamlink.training.salience wikinews-salience.jsonl --kb KB

A document has `title`, `text` and `salience`, which rates entities by title from 0 to 3.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, log_expit
from sklearn.metrics import average_precision_score

from streamlink.kb.store import KnowledgeBase
from streamlink.linking.aboutness.mention_arrays import mention_arrays
from streamlink.linking.aboutness.salience import (
    FEATURES,
    MODELS,
    WEIGHTS_PATH,
    probabilities,
    salience_features,
)
from streamlink.linking.engine import Engine, FirstPass
from streamlink.text.terms import TextTerms
from streamlink.values.article import Article

_SALIENT = 2
_FOLDS = 10
_L2 = 0.1
_BANDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


class Examples(NamedTuple):
    """One row for each labelled entity that was linked."""

    table: NDArray[np.float64]
    models: NDArray[np.int64]
    is_salient: NDArray[np.bool_]
    documents: NDArray[np.int64]

    def where(self, chosen: NDArray[np.bool_]) -> "Examples":
        return Examples(
            self.table[chosen], self.models[chosen], self.is_salient[chosen], self.documents[chosen]
        )


def examples(
    engine: Engine, documents: Sequence[dict[str, Any]], *, headline: bool, paragraphs: int | None
) -> Examples:
    rows = []
    for number, document in enumerate(documents):
        text = "\n\n".join(document["text"].strip().split("\n\n")[:paragraphs])
        article = Article(id=str(number), title=document["title"] if headline else "", text=text)
        first = engine.first_pass([article], 0)[0]
        assert isinstance(first, FirstPass) and first.article is not None
        terms = TextTerms([first.article.mentions.whole_text])
        table, models = salience_features(terms, mention_arrays([(first.article, first.decisions)]))
        linked = {
            each.entity["title"]: row for row, each in enumerate(first.decisions) if each.entity
        }
        rows += [
            (table[linked[title]], models[linked[title]], rating >= _SALIENT, number)
            for title, rating in document["salience"].items()
            if title in linked
        ]
    return Examples(*map(np.array, zip(*rows, strict=True)))


def fit(data: Examples) -> NDArray[np.float64]:
    """Returns (MODELS, FEATURES). Only the intercept may be negative, so no mention does harm."""

    def loss(weights: NDArray[np.float64], own: Examples) -> tuple[float, NDArray[np.float64]]:
        scores, shrunk = own.table @ weights, np.r_[0, weights[1:]]
        value = -log_expit(np.where(own.is_salient, scores, -scores)).sum()
        gradient = (expit(scores) - own.is_salient) @ own.table
        return value + _L2 * shrunk @ shrunk / 2, gradient + _L2 * shrunk

    start, bounds = np.zeros(len(FEATURES)), [(None, None)] + [(0, None)] * (len(FEATURES) - 1)
    named = data.where(data.table[:, 0] > 0)
    parts = [named.where(named.models == model) for model in range(len(MODELS))]
    return np.array([minimize(loss, start, (own,), jac=True, bounds=bounds).x for own in parts])


def cross_validated(training: Examples, test: Examples) -> NDArray[np.float64]:
    """Each row's probability under weights that were fitted without its document."""
    found = np.zeros(len(test.table))
    for fold in range(_FOLDS):
        weights = fit(training.where(training.documents % _FOLDS != fold))
        held = test.documents % _FOLDS == fold
        found[held] = probabilities(test.table[held], test.models[held], weights)
    return found


@click.command()
@click.argument("gold", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--kb", required=True)
@click.option("--write", is_flag=True, help="Replace the shipped weights.")
def main(gold: Path, kb: str, write: bool) -> None:
    documents = [orjson.loads(line) for line in gold.read_bytes().splitlines()]
    engine = Engine(KnowledgeBase.open(kb), None, None)
    # Briefs and texts without a headline are common, so each document also stands in for those.
    forms = {
        "whole": examples(engine, documents, headline=True, paragraphs=None),
        "no headline": examples(engine, documents, headline=False, paragraphs=None),
        "headline and lead": examples(engine, documents, headline=True, paragraphs=1),
        "headline alone": examples(engine, documents, headline=True, paragraphs=0),
        "lead alone": examples(engine, documents, headline=False, paragraphs=1),
    }
    training = Examples(*map(np.concatenate, zip(*forms.values(), strict=True)))
    found = {name: cross_validated(training, form) for name, form in forms.items()}
    click.echo("| article | entities | average precision | mean salience | salient |")
    click.echo("|---" * 5 + "|")
    for name, form in forms.items():
        precision = average_precision_score(form.is_salient, found[name])
        means = f"{found[name].mean():.2f} | {form.is_salient.mean():.2f}"
        click.echo(f"| {name} | {len(form.table):,} | {precision:.3f} | {means} |")
    click.echo("\n| salience from | entities | mean salience | salient |\n" + "|---" * 4 + "|")
    bands = np.digitize(found["whole"], _BANDS[1:-1])
    for band in np.unique(bands):
        inside = bands == band
        means = (
            f"{found['whole'][inside].mean():.2f} | {forms['whole'].is_salient[inside].mean():.2f}"
        )
        click.echo(f"| {_BANDS[band]} | {inside.sum():,} | {means} |")
    if write:
        named = [dict(zip(FEATURES, row, strict=True)) for row in fit(training).round(3).tolist()]
        stored = dict(zip(MODELS, named, strict=True))
        WEIGHTS_PATH.write_bytes(orjson.dumps(stored, option=orjson.OPT_INDENT_2) + b"\n")


if __name__ == "__main__":
    main()
