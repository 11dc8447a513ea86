import pytest

from tests.playing import Table


@pytest.fixture
def table(new_data):
    with Table(new_data()) as table:
        yield table
