"""Just enough HTTP on asyncio that thousands of listeners cost the measuring side little."""

import asyncio
import re
import time


async def _send(port, method, path, headers, body=b""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    lines = {"Host": "table.test", "Content-Length": len(body)} | headers
    head = "".join(f"{name}: {value}\r\n" for name, value in lines.items())
    sent_at = time.perf_counter()
    writer.write(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body)
    answer = (await reader.readuntil(b"\r\n\r\n")).decode()
    assert int(answer.split()[1]) < 400, f"{method} {path}: {answer}"
    return reader, writer, answer, sent_at


async def request(port, method, path, headers, body=b""):
    """The answer's head and body, and the time at which the request left."""
    reader, writer, head, sent_at = await _send(port, method, path, headers, body)
    content = await reader.readexactly(int(re.search(r"(?i)content-length: (\d+)", head)[1]))
    writer.close()
    return head, content.decode(), sent_at


class Listener:
    """Notes when each version of a game arrives, asking again if the server ends the stream."""

    def __init__(self, port, path, headers):
        self.heard_at, self.polls = {}, 0
        self.news = asyncio.Event()
        self.task = asyncio.create_task(self._listen(port, path, headers))

    async def _listen(self, port, path, headers):
        while True:
            reader, writer, *_ = await _send(port, "GET", path, headers)
            try:
                while size := int(await reader.readline(), 16):
                    chunk = await reader.readexactly(size + 2)
                    if found := re.search(rb'"version":(\d+)', chunk):
                        self.heard_at.setdefault(int(found[1]), time.perf_counter())
                        self.news.set()
            finally:
                writer.close()
            self.polls += 1
            await asyncio.sleep(1.5)  # as static/js/lib/stream.js does

    async def heard(self, version):
        """When this version, or a later one, arrived."""
        async with asyncio.timeout(60):
            while not (times := [at for each, at in self.heard_at.items() if each >= version]):
                self.news.clear()
                await self.news.wait()
        return min(times)
