"""Retrains the built-in tagger: `python -m streamlink.training.tagger --help`."""

from pathlib import Path
from typing import Any

import click

from streamlink.values.errors import StreamlinkError

_SOURCE = click.Path(exists=True, path_type=Path)
_COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.option("--news", type=_SOURCE, multiple=True, help="Articles to learn from.")
@click.option("--dump", type=_SOURCE, multiple=True, help="A Wikipedia export to learn from.")
@click.option("--hold-out", type=_SOURCE, multiple=True, help="Articles that must not be learnt.")
@click.option("--work", type=Path, required=True, help="Keeps finished steps, to resume from.")
@click.option("--out", type=Path, required=True, help="The weights file to write.")
@click.option("--refine", type=_SOURCE, help="Go on from these weights, on the CPU.")
@click.option("--teacher", default="dslim/bert-base-NER", help="A Hugging Face model or folder.")
@click.option("--vectors", default="en_core_web_lg", help="A spaCy pipeline with word vectors.")
@click.option("--max-words", type=_COUNT, default=30_000_000, help="Words of text to label.")
@click.option("--vocabulary", type=_COUNT, default=180_000, help="Words with a vector.")
@click.option("--steps", type=_COUNT, default=30_000, help="Training steps.")
@click.option("--batch-size", type=_COUNT, default=256, help="Excerpts in each step.")
def main(**options: Any) -> None:
    """Distil the tagger from a teacher. Uses a GPU if there is one."""
    try:
        from streamlink.training.tagger.retrain import Recipe, retrain
    except ModuleNotFoundError as error:
        raise click.ClickException(
            f"Retraining needs {error.name}. Install streamlink-news with its tagger extra."
        ) from error
    try:
        retrain(Recipe(**options), lambda line: click.echo(line, err=True))
    except (StreamlinkError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
