"""The JSON API. Each module adds its operations to the blueprint in `routing` when imported."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from scorekeeper.web.api.routing import blueprint
from scorekeeper.web.guard import csrf


def install(app: Flask) -> None:
    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    # A key in a header cannot be sent by another site's form, and the API reads no cookie.
    csrf.exempt(blueprint)
    app.register_blueprint(blueprint)
