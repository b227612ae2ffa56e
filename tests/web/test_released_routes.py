"""A route that a release had keeps answering. `routes.ROUTES` has each one tried."""

from tests.server import ROOT
from tests.web.routes import ROUTES


def test_every_route_of_version_1_is_still_there():
    released = (ROOT / "tests/fixtures/format_1/routes.txt").read_text().splitlines()
    assert len(released) == 85
    assert [route for route in released if route not in ROUTES] == []
