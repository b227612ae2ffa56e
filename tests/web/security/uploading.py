"""Uploads of which only the headers are sent."""

from contextlib import closing
from http.client import HTTPConnection

from tests.clients import Browser, Club

MB = 1024 * 1024
FORM = {"Content-Type": "multipart/form-data; boundary=x"}


def announce(connection, path, length, headers):
    """The status and text of the answer, which must come though no body does."""
    connection.request("POST", path, headers={"Content-Length": length} | headers)
    answer = connection.getresponse()
    return answer.status, answer.read().decode()


def connect(server):
    return closing(HTTPConnection("127.0.0.1", server.port, timeout=20))


def assert_refused_on_headers(server):
    club = Club(server)
    key = {"Authorization": f"Bearer {club.key}"}
    member = FORM | {"Cookie": Browser(server, club.key).cookie}
    page = f"/clubs/{club.id}/data"
    for path, length, headers, status, cause in [
        ("/api/import", 60 * MB, {}, 401, "key"),
        ("/api/import", 60 * MB, {"Authorization": "Bearer wrong"}, 401, "key"),
        ("/api/import", 70 * MB, key, 413, "64 MB"),
        ("/api/games", MB, key, 413, "64 KB"),
        (page, 60 * MB, FORM, 404, "not in that club"),
        (page, 70 * MB, member, 413, "64 MB"),
    ]:
        with connect(server) as connection:
            answered, text = announce(connection, path, length, headers)
        assert (answered, cause in text) == (status, True), (path, text)
