"""A relay on loopback between phones and the server, which can really be slow, or cut."""

import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress


class WiFi:
    def __init__(self, server):
        self.server_port = server.port
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = self.listener.getsockname()[1]
        self.up = True
        # The seconds that are added to every reply.
        self.delay = 0
        self.sockets, self.silenced, self.replies = [], [], []
        self.scripts_pass, self.replies_pass = threading.Event(), threading.Event()
        self.scripts_pass.set()
        self.replies_pass.set()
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

    @contextmanager
    def stalled(self):
        """The server hears everything, and its replies come only afterwards."""
        self.replies_pass.clear()
        try:
            yield
        finally:
            self.replies_pass.set()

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
        with suppress(OSError), ThreadPoolExecutor(1) as in_order:
            while data := source.recv(65536):
                if not is_reply and b"pages/live.js HTTP/" in data:
                    self.scripts_pass.wait(timeout=45)
                if source in self.silenced:
                    if not is_reply:
                        break
                elif is_reply:
                    self.replies.append(data)
                    in_order.submit(self._reply, sink, data, time.monotonic() + self.delay)
                else:
                    sink.sendall(data)
        _hang_up(source)
        _hang_up(sink)

    def _reply(self, phone, data, due):
        time.sleep(max(0, due - time.monotonic()))
        self.replies_pass.wait()
        phone.sendall(data)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
