"""What every request shares."""

from dataclasses import dataclass, field

from flask import current_app

from scorekeeper.settings import Settings
from scorekeeper.store.database import Store
from scorekeeper.web.security.host_passes import HostPasses


@dataclass(frozen=True)
class Site:
    settings: Settings
    store: Store
    streams: int
    host_passes: HostPasses = field(default_factory=HostPasses)


def site() -> Site:
    found: Site = current_app.extensions["site"]
    return found


def store() -> Store:
    return site().store
