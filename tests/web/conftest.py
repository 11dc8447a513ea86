from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from tablewright.campaign.shelf import Shelf
from tablewright.web.app import create_app
from tests.web.tables import Table


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    with closing(Shelf(tmp_path_factory.mktemp("data"))) as shelf:
        yield shelf


@pytest.fixture(scope="module")
def client(shelf):
    app = create_app(shelf)
    with TestClient(app, base_url="http://127.0.0.1", follow_redirects=False) as client:
        yield client


@pytest.fixture
def table(shelf, client):
    client.cookies.clear()
    return Table(shelf, client)
