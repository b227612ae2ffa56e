import pytest

from tests.clients import Phone
from tests.web.cast import Cast


@pytest.fixture
def cast(app):
    return Cast(app)


@pytest.fixture
def phone(app, club):
    return Phone(app, club.key)
