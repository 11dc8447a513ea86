"""A PostgreSQL database, which any number of processes may share."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict

from tablewright.campaign.errors import StorageError
from tablewright.campaign.store import schema
from tablewright.campaign.store.database import Database, check_revision, migrate

POOL_SIZE = 8

_CHANNEL = "tablewright"
_MIGRATION_LOCK = int.from_bytes(b"Tablewri")
_WAIT_SECONDS = 15
# With these, a network that has silently gone is noticed in half a minute, and not in hours.
_DEFAULTS: dict[str, Any] = {
    "application_name": "tablewright",
    "connect_timeout": 5,
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
# A move is acknowledged only once it is on the disk, even if the server is set to be quicker.
_SESSION = f"""
    SET client_encoding = 'UTF8';
    SET lock_timeout = '{_WAIT_SECONDS}s';
    SET default_transaction_isolation = 'read committed';
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_SIGNAL = sa.select(sa.func.pg_notify(_CHANNEL, sa.bindparam("payload")))


class Postgres(Database):
    poll_seconds = 1.0

    def __init__(self, url: str) -> None:
        try:
            given: dict[str, Any] = conninfo_to_dict(f"postgresql://{url.partition('://')[2]}")
            # A raw @ or / in the password spills the rest of it into these.
            if any("@" in str(given.get(part, "")) for part in ("host", "port", "dbname")):
                raise ValueError
        except (psycopg.Error, ValueError):
            # The library's own words would repeat the address, with its password.
            raise StorageError(
                "That address cannot be read. Write postgresql://USER:PASSWORD@HOST/DATABASE, "
                "with any sign in the password percent-encoded.",
                "data",
            ) from None
        self._settings, self._sender = _DEFAULTS | given, secrets.token_hex(4)
        self.place = " ".join(filter(None, ("the PostgreSQL database", given.get("dbname"))))
        # Most work is one statement, which then takes one round trip in place of three.
        self.engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            isolation_level="AUTOCOMMIT",
            pool_size=POOL_SIZE,
            max_overflow=0,
            pool_timeout=_WAIT_SECONDS,
            pool_use_lifo=True,
        )
        try:
            with self.engine.connect() as connection:
                if self._revision(connection) != schema.REVISIONS[-1]:
                    self._upgrade(connection)
        except (StorageError, sa.exc.DBAPIError) as error:
            self.engine.dispose()
            if isinstance(error, StorageError):
                raise
            cause = str(error.orig).splitlines()[0].rstrip(".")
            raise StorageError(f"Cannot use {self.place}: {cause}.", "data") from None

    def _connect(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(autocommit=True, **self._settings)
        connection.execute(_SESSION)
        return connection

    def _revision(self, connection: sa.Connection) -> str | None:
        if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StorageError(f"Create {self.place} with the encoding UTF8.", "data")
        tables = set(sa.inspect(connection).get_table_names())
        if not tables:
            return None
        row = None
        if {"alembic_version", "campaigns"} <= tables:
            row = connection.exec_driver_sql("SELECT version_num FROM alembic_version").first()
        if row is None:
            raise StorageError(
                f"There are other tables in {self.place}. It has been left as it is. "
                "Give Tablewright an empty one.",
                "data",
            )
        return check_revision(row[0], f"T{self.place[1:]}")

    def _upgrade(self, connection: sa.Connection) -> None:
        """Of servers that start together, one migrates, and the rest then find it all done."""
        self.begin(connection)
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        revision = self._revision(connection)
        if revision != schema.REVISIONS[-1]:
            if revision is not None:
                _back_up(connection, revision)
            migrate(connection)
        connection.commit()

    def begin(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    def explain(self, error: sa.exc.SQLAlchemyError, writing: bool) -> str:
        if writing and getattr(error, "connection_invalidated", False):
            return (
                "The database went away while this was being saved, so it may not have been. "
                "Look at the log. Sent again from its page, or with the same key, it acts once."
            )
        # The library's words for a failed connection would tell players where the database is.
        refusal = getattr(getattr(error, "orig", None), "diag", None)
        cause = (refusal and refusal.message_primary) or "the database cannot be reached"
        return (
            f"The campaign data could not be saved or read: {cause}. Nothing was changed. "
            "Try again in a moment."
        )

    def signal(self, campaign: str) -> None:
        # Not in the move's own transaction: those that notify commit one at a time, across the
        # whole server, so every campaign would wait for every other's disk.
        with suppress(sa.exc.SQLAlchemyError), self.engine.connect() as connection:
            connection.execute(_SIGNAL, {"payload": f"{self._sender} {campaign}"})

    @contextmanager
    def listening(self, wake: Callable[[str], None]) -> Iterator[None]:
        stop = threading.Event()
        threading.Thread(target=self._listen, args=(wake, stop), daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def _listen(self, wake: Callable[[str], None], stop: threading.Event) -> None:
        while not stop.is_set():
            with suppress(psycopg.Error), self._connect() as connection:
                connection.execute(f"LISTEN {_CHANNEL}")
                while not stop.is_set():
                    for notice in connection.notifies(timeout=1):
                        sender, _, campaign = notice.payload.partition(" ")
                        if sender != self._sender and not stop.is_set():
                            wake(campaign)
            stop.wait(0.5)


def _back_up(connection: sa.Connection, revision: str) -> None:
    """Copy every table's rows into a schema of their own."""
    quote = connection.dialect.identifier_preparer.quote
    backup = quote(f"backup_{revision}_{time.strftime('%Y%m%d_%H%M%S')}")
    tables = [quote(name) for name in sa.inspect(connection).get_table_names()]
    connection.exec_driver_sql(f"LOCK TABLE {', '.join(tables)} IN SHARE MODE")
    connection.exec_driver_sql(f"CREATE SCHEMA {backup}")
    for table in tables:
        connection.exec_driver_sql(f"CREATE TABLE {backup}.{table} AS TABLE {table}")
