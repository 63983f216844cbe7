import click
import pytest
from click.testing import CliRunner

from streamlink.articles.options import ReadOptions
from streamlink.cli.options.inputs import input_options


@click.command()
@input_options
def command(read_options):
    return read_options


def test_options_become_read_options():
    arguments = "--format csv --field text=a.b --keep x,y --keep z --language German"
    result = CliRunner().invoke(
        command, arguments, env={"STREAMLINK_ENCODING": "latin1"}, standalone_mode=False
    )
    assert result.return_value == ReadOptions(
        format="csv",
        encoding="cp1252",
        fields=(("text", "a.b"),),
        keep=("x", "y", "z"),
        language="de",
    )


@pytest.mark.parametrize(
    "arguments", ["--field story=text", "--field text", "--encoding klingon", "--language 12"]
)
def test_bad_value_is_a_usage_error(arguments):
    result = CliRunner().invoke(command, arguments)
    assert result.exit_code == 2
    assert arguments.split()[1] in result.output
