import compileall
from datetime import UTC, datetime
from functools import cache

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache
from werkzeug.routing import Rule

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from tests.clients import Club, InProcess
from tests.server import ROOT, Server

# The folders and files that start processes, render pages, import files or deal many games.
SLOW = (
    "tests/browser/",
    "tests/container/",
    "tests/durability/",
    "tests/js/test_same_rules.py",
    "tests/js/test_simulation.py",
    "tests/services/imports/",
    "tests/stats/chance/test_unplayed.py",
    "tests/test_hosting.py",
    "tests/test_install.py",
    "tests/test_leftovers.py",
    "tests/cli/test_serving.py",
    "tests/cli/test_shutdown.py",
    "tests/test_time_limit.py",
    "tests/web/api/test_openapi.py",
    "tests/web/pages/",
    "tests/web/security/test_limits.py",
    "tests/web/test_any_input.py",
    "tests/web/test_markup.py",
    "tests/web/test_translations.py",
    "tests/web/test_untranslated.py",
)
# It needs root and buildah, so it runs only when it is named.
collect_ignore = ["container"]


def pytest_itemcollected(item):
    if item.nodeid.startswith(SLOW) or "server" in item.fixturenames:
        item.add_marker("slow")


class LazyRule(Rule):
    """Compiles its URL builder at the first `url_for`, which saves most of `create_app`'s time."""

    def _compile_builder(self, append_unknown=True):
        compiled = cache(super()._compile_builder)
        return lambda *args, **values: compiled(append_unknown)(*args, **values)


@pytest.fixture(scope="session", autouse=True)
def compile_once(tmp_path_factory):
    """Each test has an app or a server of its own, and compiling is most of what one costs."""
    # With PYTHONDONTWRITEBYTECODE, as in most containers, no server would leave this for the next.
    compileall.compile_dir(ROOT / "scorekeeper", quiet=2)
    templates = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": templates})
        patch.setattr(Flask, "url_rule_class", LazyRule)
        yield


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


@pytest.fixture
def evening(time_machine):
    """Stops the clock in this process, so that no test straddles two nights."""
    time_machine.move_to(datetime(2026, 9, 18, 20, tzinfo=UTC), tick=False)
