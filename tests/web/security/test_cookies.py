import pytest

from tests.clients import InProcess, Phone


@pytest.fixture
def unreadable(app):
    return {"Cookie": f"{app.config['SESSION_COOKIE_NAME']}=garbled"}


@pytest.mark.parametrize(
    ("method", "path"), [("GET", "/nowhere"), ("GET", "/games/gone"), ("POST", "/start")]
)
def test_an_error_page_leaves_an_unreadable_cookie_alone(app, unreadable, method, path):
    page = InProcess(app).request(method, path, headers=unreadable)
    assert page.status_code >= 400
    assert "Set-Cookie" not in page.headers


def test_a_form_posted_from_another_site_does_not_replace_the_withheld_cookie(app):
    page = InProcess(app).request("POST", "/start")
    assert (page.status_code, page.headers.get("Set-Cookie")) == (400, None)


def test_an_invite_replaces_an_unreadable_cookie(app, club, unreadable):
    browser = InProcess(app)
    joined = browser.request("GET", f"/join/{club.key}", headers=unreadable)
    cookie = {"Cookie": joined.headers["Set-Cookie"].split(";")[0]}
    assert browser.request("GET", f"/clubs/{club.id}/roster", headers=cookie).status_code == 200


def test_a_cookie_lasts_for_a_span_and_not_until_a_date_of_the_servers(app, club):
    joined = Phone(app).get(f"/join/{club.key}")
    assert f"Max-Age={400 * 24 * 60 * 60};" in joined.headers["Set-Cookie"]
