"""`streamlink schema`."""

import json

import click

from streamlink.linking.schemas import RECORDS, json_schema


@click.command("schema")
@click.argument("name", type=click.Choice(list(RECORDS)))
def command(name: str) -> None:
    """Print the JSON Schema of a public record."""
    click.echo(json.dumps(json_schema(name), indent=2))
