"""The least that any scorekeeper must do for a hand: one durable insert, one frame to each."""

import queue
import sqlite3
import sys
import threading

from flask import Flask, Response, request
from waitress import serve

from scorekeeper.cli.serving import THREADS

app = Flask(__name__)
listeners, writing = set(), threading.Lock()


@app.post("/hands")
def hand():
    with writing:
        db.execute("INSERT INTO hands VALUES (?)", [request.get_data()])
        for inbox in list(listeners):
            inbox.put(b"data: " + request.get_data() + b"\n\n")
    return "{}"


@app.get("/events")
def events():
    inbox = queue.SimpleQueue()
    inbox.put(b'data: {"version":1}\n\n')
    listeners.add(inbox)
    response = Response(iter(inbox.get, None), mimetype="text/event-stream")
    response.call_on_close(lambda: listeners.discard(inbox))
    return response


if __name__ == "__main__":
    db = sqlite3.connect(sys.argv[2], isolation_level=None, check_same_thread=False)
    db.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE hands (hand)")
    serve(app, host="127.0.0.1", port=sys.argv[1], threads=THREADS)
