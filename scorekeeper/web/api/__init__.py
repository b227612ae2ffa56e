"""The JSON API. Each module adds its operations to the blueprint in `routing` when imported."""

from flask import Flask

from scorekeeper.web.api import clubs, games, history, import_export, nights, openapi, players
from scorekeeper.web.api.routing import blueprint
from scorekeeper.web.security.guard import csrf

__all__ = ["clubs", "games", "history", "import_export", "install", "nights", "openapi", "players"]


def install(app: Flask) -> None:
    # A key in a header cannot be sent by another site's form, and the API reads no cookie.
    csrf.exempt(blueprint)
    app.register_blueprint(blueprint)
