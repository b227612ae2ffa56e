"""Lets the app refuse an upload on its headers under waitress, which would first spool it to disk.

The refused request goes to the app without its body, and the app says why. Whatever still arrives
is dropped: closing the connection instead would lose the answer in most browsers.
"""

from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask
from werkzeug.exceptions import HTTPException

from scorekeeper.refusals import NotSaved, Refusal
from scorekeeper.web.public_path import with_path_apart
from scorekeeper.web.security import uploads


class Parser(HTTPRequestParser):
    def __init__(self, channel: "Channel") -> None:
        HTTPRequestParser.__init__(self, channel.adj)
        self.channel = channel

    def received(self, data: bytes) -> int:
        if self.channel.unwanted_bytes:
            dropped = min(len(data), self.channel.unwanted_bytes)
            self.channel.unwanted_bytes -= dropped
            return dropped
        had_headers = self.headers_finished
        taken: int = HTTPRequestParser.received(self, data)
        is_large = self.content_length > uploads.LARGEST_REQUEST
        if is_large and not had_headers and not self.completed and self._is_refused():
            self._leave_out_body()
        return taken

    def _is_refused(self) -> bool:
        environ = WSGITask(self.channel, self).get_environment()
        app = self.channel.app
        try:
            with app.request_context(with_path_apart(app, environ)):
                uploads.check_headers()
        except NotSaved:
            # The database may answer by the time that the body is here.
            return False
        except (Refusal, HTTPException):
            return True
        return False

    def _leave_out_body(self) -> None:
        self.channel.unwanted_bytes = self.content_length
        self.completed = True
        if self.expect_continue:
            # This client need not send the body now, so what follows could be either.
            self.expect_continue = False
            self.headers["CONNECTION"] = "close"


class Channel(HTTPChannel):
    """One connection."""

    app: Flask
    unwanted_bytes = 0

    def parser_class(self, _settings: object) -> Parser:  # type: ignore[override]
        return Parser(self)


def install(server: Any, app: Flask) -> None:
    def open_channel(*arguments: Any, **options: Any) -> Channel:
        channel = Channel(*arguments, **options)
        channel.app = app
        return channel

    server.channel_class = open_channel
