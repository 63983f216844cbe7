"""A real PostgreSQL in a scratch folder, on a free port of loopback."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.support.processes import free_port

PASSWORD = "open-sesame-42"
_DEBIAN_PROGRAMS = Path("/usr/lib/postgresql")


def pg_ctl() -> str:
    """Debian keeps the server's programs off the PATH."""
    found = sorted(_DEBIAN_PROGRAMS.glob("*/bin/pg_ctl"))
    return str(found[-1]) if found else "pg_ctl"


class LocalPostgres:
    """A context manager. `settings` are the server's, such as fsync="off"."""

    def __init__(self, **settings: str) -> None:
        self.port = free_port()
        self._server = f"postgresql://sink:{PASSWORD}@127.0.0.1:{self.port}"
        self._folder = Path(tempfile.mkdtemp(prefix="postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root
        given = {"port": self.port, "listen_addresses": "127.0.0.1", "unix_socket_directories": ""}
        self._options = " ".join(f"-c {name}={value}" for name, value in (given | settings).items())

    def __enter__(self) -> "LocalPostgres":
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        options = "-U sink --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync"
        self._control("init", "-o", options)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self._folder)

    @property
    def pid(self) -> int:
        return int((self._folder / "data/postmaster.pid").read_text().split()[0])

    def start(self) -> None:
        self._control("start", "-l", "log", "-o", self._options)

    def stop(self) -> None:
        """As a crash would."""
        self._control("stop", "-m", "immediate")

    def new_database(self, options: str = "") -> str:
        """Its URL."""
        return f"{self._server}/{self._create('DATABASE', options)}"

    def new_schema(self) -> str:
        """Its URL. A database would be hundreds of files to copy and to delete."""
        return f"{self._server}/postgres?options=-csearch_path%3D{self._create('SCHEMA')}"

    def _create(self, kind: str, options: str = "") -> str:
        name = f"news_{uuid.uuid4().hex}"
        with psycopg.connect(f"{self._server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE {kind} {name} {options}")
        return name

    def _control(self, *arguments: str) -> None:
        command = [pg_ctl(), "-D", "data", "-s", "-t", "300", *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True)
