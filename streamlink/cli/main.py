"""The `streamlink` command. A command's module is imported only when it runs."""

import importlib
import sys

import click

from streamlink.cli.process import tune_process
from streamlink.values.errors import StreamlinkError

COMMANDS = {
    "demo": "Link bundled articles with the starter KB, offline.",
    "link": "Link articles from files, folders, URLs or stdin.",
    "kb": "Build, edit and inspect a knowledge base.",
    "clusters": "List the emerging entities, and merge, split, reject or promote them.",
    "correct": "Fix one name in one article.",
    "decisions": "List, undo or export an editor's decisions.",
    "relink": "Have the group link retained articles again.",
    "worker": "Run one member of the Kafka consumer group.",
    "publish": "Send articles to the input topic.",
    "replay": "Link an archive or a time range into a topic of its own.",
    "tail": "Follow the linked articles.",
    "sink": "Keep a SQL database in step with the linked articles.",
    "status": "Show the group's lag.",
    "dead-letters": "List rejected records, or send them again.",
    "serve": "Serve the dashboard and the HTTP API.",
    "schema": "Print the JSON Schema of a public record.",
    "train": "Fit a ranker on gold documents.",
    "evaluate": "Score the linker against gold documents.",
}
_EDITING = ("clusters", "correct", "decisions", "relink")


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        package = "streamlink.cli.commands" + (".editing" if cmd_name in _EDITING else "")
        module = importlib.import_module(f"{package}.{cmd_name.replace('-', '_')}")
        command: click.Command = module.command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="streamlink-news", prog_name="streamlink")
def streamlink() -> None:
    """Link the names in news to Wikipedia entities.

    Every option can also be set in the environment, as STREAMLINK_<OPTION>.
    """


def main() -> None:
    tune_process()
    try:
        streamlink(prog_name="streamlink")
    except (StreamlinkError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
