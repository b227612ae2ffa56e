"""What the pages' scripts send and are told: `moves` takes their JSON, and `live` streams news."""

from flask import Flask

from scorekeeper.web.sync import live, moves


def install(app: Flask) -> None:
    app.register_blueprint(live.pages)
    app.register_blueprint(moves.pages)
