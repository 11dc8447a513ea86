import pytest

from tests.games.wielder.arena import Arena, laid_table
from tests.games.wielder.small_table import SmallTable


@pytest.fixture
def table(tmp_path):
    with SmallTable(tmp_path / "data") as table:
        yield table


@pytest.fixture(scope="session")
def laid(tmp_path_factory):
    with laid_table(tmp_path_factory.mktemp("arena")) as table:
        yield table


@pytest.fixture
def arena(laid):
    return Arena(laid)
