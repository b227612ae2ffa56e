import socket

from tests.web.security.uploading import MB, announce, assert_refused_on_headers, connect


def test_the_default_server_refuses_an_upload_on_its_headers(server):
    assert_refused_on_headers(server)


def test_the_rest_of_a_refused_body_is_dropped_and_never_taken_for_a_request(server):
    body = b"GET /nowhere HTTP/1.1\r\nHost: localhost\r\n\r\n".ljust(MB)
    with connect(server) as connection:
        assert announce(connection, "/api/import", MB, {})[0] == 401
        connection.send(body)
        connection.request("GET", "/healthz")
        assert connection.getresponse().status == 200


def test_a_client_that_asks_first_is_not_told_to_continue(server):
    lines = ["POST /api/import HTTP/1.1", "Host: localhost", f"Content-Length: {MB}"]
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall("\r\n".join([*lines, "Expect: 100-continue", "", ""]).encode())
        with connection.makefile("rb") as answer:
            assert answer.read().startswith(b"HTTP/1.1 401")
