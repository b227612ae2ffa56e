"""A relay on loopback between phones and the server, whose connections can really be cut."""

import socket
import threading
from contextlib import suppress


class WiFi:
    def __init__(self, server):
        self.server_port = server.port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.up = True
        self.sockets, self.silenced, self.replies = [], [], []
        self.scripts_pass = threading.Event()
        self.scripts_pass.set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        self.up = False
        while self.sockets:
            _hang_up(self.sockets.pop())

    def mend(self):
        self.up = True

    def silence(self):
        """Open connections swallow everything and never close, as after a change of router."""
        self.silenced = list(self.sockets)

    def close(self):
        self.scripts_pass.set()
        self.cut()
        _hang_up(self.listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self.listener.accept()
                try:
                    server = socket.create_connection(("127.0.0.1", self.server_port))
                except OSError:
                    _hang_up(phone)
                    continue
                self.sockets += [phone, server]
                if not self.up:
                    self.cut()
                for ends in ((phone, server, False), (server, phone, True)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, is_reply):
        with suppress(OSError):
            while data := source.recv(65536):
                if not is_reply and b"pages/game.js HTTP/" in data:
                    self.scripts_pass.wait(timeout=45)
                if source not in self.silenced:
                    self.replies += [data] * is_reply
                    sink.sendall(data)
                elif not is_reply:
                    break
        _hang_up(source)
        _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
