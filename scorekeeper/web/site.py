"""What every request shares."""

from dataclasses import dataclass

from flask import current_app

from scorekeeper.settings import Settings
from scorekeeper.store.database import Store


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    streams: int


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def store() -> Store:
    return site().store
