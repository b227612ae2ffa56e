import pytest

from tests.clients import Phone


@pytest.mark.parametrize(
    ("back", "reached"), [("/join", "/join"), ("//other.example/", "/"), ("", "/")]
)
def test_it_leads_back_only_to_a_page_of_ours(app, back, reached):
    assert f'id="back" href="{reached}"' in Phone(app).get(f"/practice?back={back}").text


def test_a_stranger_gets_it_with_no_cookie_and_no_club(app):
    page = app.test_client().get("/practice")
    assert (page.status_code, page.headers.get("Set-Cookie")) == (200, None)
    assert "data-state='null'" in page.text
