"""Options of the commands that talk to Kafka."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from streamlink.cli.options.common import EXISTING_FILE, option, option_group, read_password

if TYPE_CHECKING:
    from streamlink.stream.connection import Connection
    from streamlink.stream.kafka.topics import Topics

_DEFAULT_OUTPUT = "linked-entities"


def _group_of_output(ctx: click.Context, _: click.Parameter, group: str | None) -> str:
    """Workers of one group share the input, so each output needs a group of its own."""
    output = ctx.params.get("output_topic", _DEFAULT_OUTPUT)
    return group or ("streamlink" if output == _DEFAULT_OUTPUT else f"streamlink.{output}")


group_option = option(
    "--group",
    callback=_group_of_output,
    help="The workers' consumer group. Default: streamlink, or streamlink.OUTPUT for any other "
    "output topic.",
)
input_topic_option = option("--input-topic", default="articles", help="The topic of articles.")
output_topic_option = option(
    "--output-topic", default=_DEFAULT_OUTPUT, is_eager=True, help="The topic of linked articles."
)
edits_topic_option = option("--edits-topic", default="kb-edits", help="The topic of KB edits.")


def _topics(input_topic: str, output_topic: str, edits_topic: str) -> "Topics":
    from streamlink.stream.kafka.topics import Topics

    return Topics(input=input_topic, output=output_topic, kb_edits=edits_topic)


topic_options = option_group(
    "topics", _topics, input_topic_option, output_topic_option, edits_topic_option
)

_SECURITY_OPTIONS: dict[str, dict[str, Any]] = {
    "tls": {"is_flag": True, "help": "Encrypt, trusting the system's certificate authorities."},
    "tls_ca": {
        "type": EXISTING_FILE,
        "help": "Encrypt, trusting the authorities in this PEM file.",
    },
    "tls_cert": {"type": EXISTING_FILE, "help": "A client certificate (PEM), for mutual TLS."},
    "tls_key": {
        "type": EXISTING_FILE,
        "help": "Its key. A passphrase is STREAMLINK_TLS_KEY_PASSWORD.",
    },
    "sasl_mechanism": {
        "type": click.Choice(
            ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER"], case_sensitive=False
        ),
        "default": "SCRAM-SHA-512",
    },
    "sasl_user": {"help": "Log in over TLS. The password is STREAMLINK_SASL_PASSWORD."},
    "sasl_password_file": {
        "type": EXISTING_FILE,
        "help": "A file that holds the password instead.",
    },
    "sasl_token_command": {
        "metavar": "COMMAND",
        "help": "Log in by OAUTHBEARER, with the token that this prints.",
    },
    "sasl_token_url": {
        "metavar": "URL",
        "help": "Log in by OAUTHBEARER, with a token from this OAuth endpoint. The user and the "
        "password are the client's id and secret.",
    },
    "sasl_scope": {"help": "The scope to ask that endpoint for."},
    "sasl_without_tls": {"is_flag": True, "help": "Log in over an unencrypted connection."},
}
_compression_option = option(
    "--compression",
    type=click.Choice(["zstd", "lz4", "snappy", "gzip", "none"]),
    default="zstd",
    help="For the records that are sent.",
)


def kafka_options(
    *, required: bool = True, produces: bool = True
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Gives the command `connection: Connection`; None if --broker is optional and not given."""
    broker = option(
        "--broker", metavar="HOST:PORT", required=required, help="Kafka; join several by commas."
    )
    security = [
        option(f"--{name.replace('_', '-')}", **settings)
        for name, settings in _SECURITY_OPTIONS.items()
    ]
    compression = [_compression_option] if produces else []
    return option_group("connection", _connection, broker, *security, *compression)


def _connection(
    broker: str | None, sasl_password_file: Path | None, compression: str = "zstd", **settings: Any
) -> "Connection | None":
    if broker is None:
        return None
    from streamlink.stream.connection import Connection
    from streamlink.stream.security import Security

    password = read_password(sasl_password_file, "STREAMLINK_SASL_PASSWORD")
    key_password = os.environ.get("STREAMLINK_TLS_KEY_PASSWORD")
    security = Security(sasl_password=password, tls_key_password=key_password, **settings)
    return Connection(broker, security, compression)
