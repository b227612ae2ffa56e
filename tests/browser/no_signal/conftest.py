import pytest

from tests.browser.hosted import Hosted
from tests.table import G


@pytest.fixture(scope="package")
def hosted(tmp_path_factory, chromium):
    with Hosted(tmp_path_factory.mktemp("hosted"), chromium) as running:
        yield running


@pytest.fixture
def club(hosted):
    yield hosted.club()
    while hosted.phones.contexts:
        hosted.phones.contexts.pop().close()
    assert not hosted.phones.errors


@pytest.fixture
def phone(hosted, club):
    """It has visited once, at the end of a game of Ann, Bob, Cy and Dee."""
    return hosted.visit(club, club.play(G))
