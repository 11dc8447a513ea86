"""A real PostgreSQL on loopback, in a folder that is thrown away. The tests use it too.

Run as a program, it exits with 0 if PostgreSQL's server is installed.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from itertools import count
from pathlib import Path
from typing import Any, Self

_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin/initdb",
    "usr/pgsql-*/bin/initdb",
    "opt/homebrew/opt/postgresql*/bin/initdb",
    "usr/local/opt/postgresql*/bin/initdb",
)


def programs() -> Path | None:
    """The folder that holds `initdb`."""
    own = filter(None, (os.environ.get("TABLEWRIGHT_POSTGRES"), f"{sys.prefix}/postgres/bin"))
    named = (shutil.which("initdb", path=folder) for folder in (*own, None))
    usual = (found for place in _USUAL_PLACES for found in sorted(Path("/").glob(place))[::-1])
    return next((Path(each).resolve().parent for each in (*named, *usual) if each), None)


class Cluster:
    def __init__(self, quick: bool = False) -> None:
        """If `quick`, it does not wait for the disk, which matters only if the machine fails."""
        self._quick = quick
        self._programs = programs() or sys.exit("PostgreSQL is not installed. Run: make postgres")
        self._folder = Path(tempfile.mkdtemp(prefix="tablewright-postgres-"))
        self._password, self._numbers = secrets.token_hex(12), count()
        self._user: dict[str, Any] = {}
        (self._folder / "password").write_text(self._password)
        # PostgreSQL refuses to run as root.
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            self._user = {"user": "nobody", "extra_groups": []}
            shutil.chown(self._folder, "nobody")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self) -> Self:
        access = ("-U", "tablewright", "-A", "scram-sha-256", "--pwfile", "password")
        self.run("initdb", "-D", "data", "-E", "UTF8", "--no-locale", "--no-sync", *access)
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '127.0.0.1'\nport = {self.port}\n")
            settings.write("unix_socket_directories = ''\n" + "fsync = off\n" * self._quick)
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), *arguments]
        done = subprocess.run(
            command, cwd=self._folder, capture_output=True, text=True, timeout=120, **self._user
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")

    def start(self) -> None:
        self.run("pg_ctl", "-D", "data", "-l", "log", "-w", "start")

    def crash(self) -> None:
        """Stop it with no checkpoint, so that it must recover from its log."""
        self.run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def url(self, database: str) -> str:
        return f"postgresql://tablewright:{self._password}@127.0.0.1:{self.port}/{database}"

    def new_database(self, options: str = "") -> str:
        """The URL of an empty one."""
        return self.url(self._create("DATABASE", options))

    def new_schema(self) -> str:
        """The URL of an empty place in a database that is shared, which is far quicker to make."""
        return f"{self.url('postgres')}?options=-csearch_path%3D{self._create('SCHEMA')}"

    def _create(self, what: str, options: str = "") -> str:
        # Imported here, so that the search for PostgreSQL can run while this is being installed.
        import psycopg

        name = f"tables_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE {what} {name} {options}")
        return name


if __name__ == "__main__":
    sys.exit(programs() is None)
