"""Puts the Flask app together."""

import sys

from flask import Flask

from scorekeeper.settings import HOME, Settings
from scorekeeper.store.database import Store
from scorekeeper.store.file.schedule import keep_daily_backups
from scorekeeper.web import api, assets, language, pages, problems, public_path, sync
from scorekeeper.web.security import guard, rate_limits
from scorekeeper.web.site import Site

GEVENT_STREAMS = 9000


def create_app(settings: Settings | None = None, streams: int | None = None) -> Flask:
    """`streams` is how many live streams the server can hold open; past that, pages poll."""
    settings = settings or Settings.read()
    store = Store(settings.data_dir)
    if streams is None:
        # Each stream takes a thread, and an unknown server may have only one.
        monkey = sys.modules.get("gevent.monkey")
        streams = GEVENT_STREAMS if monkey and monkey.is_module_patched("socket") else 0
    if streams:
        store.cross_process.follow_other_processes()
    keep_daily_backups(store.path, store.background)

    app = Flask(
        "scorekeeper",
        template_folder=HOME / "templates",
        static_folder=assets.FOLDER,
        static_url_path=assets.static_path(),
    )
    app.extensions["site"] = Site(settings, store, streams)
    for part in (language, public_path, guard, rate_limits, assets, problems, pages, sync, api):
        part.install(app)
    return app
