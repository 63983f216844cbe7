"""Alembic runs this file to apply the steps, within the caller's transaction."""

from alembic import context

from streamlink.database.migrations import VERSION_TABLE

if hasattr(context, "config"):  # a plain import of this module runs nothing
    connection = context.config.attributes["connection"]
    context.configure(connection=connection, version_table=VERSION_TABLE)
    context.run_migrations()
