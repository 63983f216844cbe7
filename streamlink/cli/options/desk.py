"""The options that say where an editor's decisions go."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from streamlink.cli.options.common import EXISTING_FOLDER, kb_option, option, option_group
from streamlink.cli.options.kafka import kafka_options, topic_options

if TYPE_CHECKING:
    from streamlink.editing import Desk
    from streamlink.stream.connection import Connection
    from streamlink.stream.kafka.topics import Topics

_state_option = option("--state", type=EXISTING_FOLDER, help="A state folder, in place of a group.")
_optional_kb = option("--kb", metavar="DIR", help="A KB folder, for the decisions that it holds.")


def desk_options(*, kb: bool | None = False) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Gives the command `desk: Desk`. `kb` says whether it needs --kb; None makes that optional."""
    kb_options = {True: [kb_option], None: [_optional_kb], False: []}[kb]

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        group = option_group(
            "desk", _desk, *kb_options, _state_option, takes=("connection", "topics")
        )
        return kafka_options(required=False)(topic_options(group(command)))

    return decorate


def _desk(
    state: Path | None, connection: "Connection | None", topics: "Topics", kb: str | None = None
) -> "Desk":
    from streamlink.editing import Desk, RunningGroup, StateFolder

    group = RunningGroup(connection, topics) if connection else None
    return Desk(StateFolder(state) if state else group, kb)
