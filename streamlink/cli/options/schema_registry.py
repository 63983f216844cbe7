"""Options of the commands that read the input topic, whose records may be framed."""

from pathlib import Path
from typing import TYPE_CHECKING

from streamlink.cli.options.common import EXISTING_FILE, option, option_group, read_password

if TYPE_CHECKING:
    from streamlink.stream.kafka.schema_registry import SchemaRegistry


def _registry(
    schema_registry: str | None,
    schema_registry_user: str | None,
    schema_registry_password_file: Path | None,
    schema_registry_ca: Path | None,
    schema_registry_without_tls: bool,
) -> "SchemaRegistry | None":
    if schema_registry is None:
        return None
    from streamlink.stream.kafka.schema_registry import SchemaRegistry

    return SchemaRegistry(
        schema_registry,
        user=schema_registry_user,
        password=read_password(
            schema_registry_password_file, "STREAMLINK_SCHEMA_REGISTRY_PASSWORD"
        ),
        ca=schema_registry_ca,
        without_tls=schema_registry_without_tls,
    )


registry_options = option_group(
    "registry",
    _registry,
    option("--schema-registry", metavar="URL", help="Read Avro in Confluent's framing too."),
    option(
        "--schema-registry-user",
        metavar="NAME",
        help="Log in to it. The password is STREAMLINK_SCHEMA_REGISTRY_PASSWORD.",
    ),
    option(
        "--schema-registry-password-file",
        type=EXISTING_FILE,
        help="A file that holds the password instead.",
    ),
    option(
        "--schema-registry-ca",
        type=EXISTING_FILE,
        help="Trust the authorities in this PEM file. Default: the system's.",
    ),
    option("--schema-registry-without-tls", is_flag=True, help="Allow a login over http://."),
)
