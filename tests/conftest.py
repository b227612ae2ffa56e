import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from tests.clients import Club, InProcess
from tests.server import Server


@pytest.fixture
def app(tmp_path):
    app = create_app(Settings(tmp_path / "data"))
    app.testing = True
    yield app
    app.extensions["site"].store.close()


@pytest.fixture
def store(app):
    return app.extensions["site"].store


@pytest.fixture
def club(app):
    """A new club, reached through the API of the app in this process."""
    return Club(InProcess(app))


@pytest.fixture
def server(tmp_path):
    """A real server process of the test's own, to stop, kill or restart."""
    with Server(tmp_path / "served") as running:
        yield running
