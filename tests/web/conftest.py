from dataclasses import replace

import pytest

from tests.clients import Phone
from tests.web.cast import Cast
from tests.web.outbox import Outbox


@pytest.fixture
def cast(app):
    return Cast(app)


@pytest.fixture
def phone(app, club):
    return Phone(app, club.key)


@pytest.fixture
def outbox(app, club):
    return Outbox(app, club)


@pytest.fixture
def set_up_as(app):
    """Changes the app's settings, as a restart would."""

    def change(**settings):
        site = app.extensions["site"]
        app.extensions["site"] = replace(site, settings=replace(site.settings, **settings))

    return change
