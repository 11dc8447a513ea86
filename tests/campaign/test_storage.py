import shutil
import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from tablewright.campaign.errors import StorageError
from tablewright.campaign.shelf import Shelf
from tablewright.campaign.store import opening, schema
from tablewright.campaign.views import log_page
from tests.playing import PNG, Table


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def saved(tmp_path):
    """The closed database of a campaign with three notes."""
    with Table(tmp_path / "data") as table:
        for text in ("one", "two", "three"):
            table.send(table.ana, "note", text=text)
    return tmp_path / "data" / opening.FILE_NAME


def notes_in(path):
    with closing(Shelf(path.parent)) as shelf:
        moment = shelf.named("Thornwood").now()
        return [entry.text for entry in log_page(moment, moment.gm).entries]


def foreign(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


def overwritten(path):
    data = path.read_bytes()
    path.write_bytes(data[:8192] + b"\xff" * 8192 + data[16384:])


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (lambda path: path.write_text("Dear diary, " * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (overwritten, "damaged"),
        (foreign, "not a Tablewright"),
        (lambda path: sql(path, "UPDATE moves SET body = '{' WHERE seq = 2"), "damaged"),
        (lambda path: sql(path, "DELETE FROM moves WHERE seq = 2"), "damaged"),
        (lambda path: sql(path, "UPDATE moves SET body = replace(body, 'author', 'x')"), "damaged"),
        (
            lambda path: sql(path, """UPDATE moves SET body = replace(body, 'v":1', 'v":9')"""),
            "newer",
        ),
        (lambda path: sql(path, "UPDATE campaigns SET game = 'fourth'"), "newer"),
    ],
)
def test_a_newer_damaged_or_foreign_file_is_refused_and_left_untouched(saved, spoil, words):
    spoil(saved)
    before = saved.read_bytes()
    with pytest.raises(StorageError, match=words):
        notes_in(saved)
    assert saved.read_bytes() == before


def test_the_migrations_arrive_exactly_at_the_schema(saved):
    engine = opening.open_engine(saved.parent)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        for name, table in schema.metadata.tables.items():
            key = sa.inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()
    engine.dispose()


def test_the_list_of_revisions_matches_the_scripts():
    scripts = ScriptDirectory(str(opening.MIGRATIONS)).walk_revisions()
    assert tuple(script.revision for script in scripts)[::-1] == schema.REVISIONS


@pytest.fixture
def release(saved, tmp_path, monkeypatch):
    """Pretends that there is a later release, whose migration runs these statements."""

    def install(*statements):
        scripts = shutil.copytree(opening.MIGRATIONS, tmp_path / "migrations")
        (scripts / "versions" / "later.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'later', {schema.REVISIONS[-1]!r}\n"
            f"def upgrade():\n    for each in {statements!r}:\n        op.execute(each)\n"
        )
        monkeypatch.setattr(opening, "MIGRATIONS", scripts)
        monkeypatch.setattr(schema, "REVISIONS", (*schema.REVISIONS, "later"))

    return install


def test_a_backup_is_made_before_a_migration_and_only_then(saved, release):
    old = schema.REVISIONS[-1]
    notes_in(saved)
    assert not list(saved.parent.glob("*.backup"))
    release("UPDATE moves SET body = replace(body, 'three', 'THREE')")
    assert notes_in(saved) == notes_in(saved) == ["THREE", "two", "one"]
    [backup] = saved.parent.glob("*.backup")
    assert sql(backup, "SELECT version_num FROM alembic_version") == [(old,)]
    assert "three" in sql(backup, "SELECT body FROM moves ORDER BY seq DESC")[0][0]


def test_a_migration_that_fails_halfway_changes_nothing(saved, release, monkeypatch):
    release("CREATE TABLE extra (x)", "DELETE FROM moves", "not even SQL")
    with pytest.raises(StorageError):
        Shelf(saved.parent)
    monkeypatch.undo()
    assert notes_in(saved) == ["three", "two", "one"]
    assert not sql(saved, "SELECT 1 FROM sqlite_master WHERE name = 'extra'")


@pytest.mark.parametrize(
    ("failing", "mended", "words"),
    [
        # SQLite reports a file at its greatest size just as it does a full disk.
        ("max_page_count = 1", "max_page_count = 100000", "disk is full"),
        ("query_only = ON", "query_only = OFF", "readonly"),
    ],
)
def test_a_full_or_unwritable_disk_is_an_error_and_no_loss(table, failing, mended, words):
    def pragma(setting):
        with table.shelf.store.transaction() as connection:
            connection.exec_driver_sql(f"PRAGMA {setting}")

    table.send(table.ana, "note", text="Kept")
    picture = {"type": "add_picture", "name": "Map", "file": PNG + bytes(200_000)}
    pragma(failing)
    with pytest.raises(StorageError, match=words):
        table.campaign.play(table.gm.id, picture, "k")
    assert (table.now().seq, table.view(table.gm).pictures) == (2, ())  # The set-up, and one note.
    pragma(mended)
    assert not table.campaign.play(table.gm.id, picture, "k").repeated
    assert notes_in(table.shelf.folder / opening.FILE_NAME) == ["Kept"]
