"""A body that is too large or comes from outside the club, under the default server."""

from tests.clients import Browser, Club, words
from tests.web.security.uploading import MB, announce, connect


def test_a_file_somewhat_too_large_gets_the_apps_words_and_a_huge_one_is_not_taken_in(server):
    club = Club(server)
    phone, file = Browser(server, club.key), b"\n" * (65 * MB)
    page = phone.request("POST", f"/clubs/{club.id}/data", files={"file": file})
    assert "64 MB" in words(page, 413)
    assert club.call("POST", "/import", key="wrong", data=file[:MB]).status_code == 401
    with connect(server) as connection:
        assert announce(connection, "/api/import", 128 * MB, {})[0] == 413
