import click
import pytest
from click.testing import CliRunner

from streamlink.cli.options.memory import memory_options
from streamlink.memory.settings import DAY, MemorySettings


@click.command()
@memory_options
def command(memory_settings: MemorySettings) -> MemorySettings:
    return memory_settings


def test_the_defaults_are_those_of_the_library():
    assert command([], standalone_mode=False) == MemorySettings()


def test_durations_have_units():
    arguments = ["--window", "1.5m", "--window-size", "7", "--cluster-expiry", "30d"]
    expected = MemorySettings(window=90, size=7, expiry=30 * DAY)
    assert command(arguments, standalone_mode=False) == expected


@pytest.mark.parametrize("duration", ["48", "0h", "-1d", "soon"])
def test_anything_else_is_wrong_usage(duration):
    result = CliRunner().invoke(command, ["--window", duration])
    assert (result.exit_code, "such as 90m" in result.output) == (2, True)
