"""Serves the app with waitress until Ctrl-C."""

import signal

from waitress import create_server

from scorekeeper.app import create_app
from scorekeeper.settings import Settings

# Every open stream takes a thread, so some are kept back for ordinary requests.
STREAMS = 100
THREADS = STREAMS + 16


def serve(settings: Settings) -> None:
    app = create_app(settings, STREAMS)
    store = app.extensions["site"].store
    server = create_server(
        app,
        host=settings.host,
        port=settings.port,
        threads=THREADS,
        connection_limit=500,
        clear_untrusted_proxy_headers=not settings.behind_proxy,
    )
    print(f"Open http://localhost:{server.effective_port}", flush=True)

    def stop(*_: object) -> None:
        store.watch.close()
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, stop)
    signal.signal(signal.SIGTERM, stop)
    server.run()
    store.close()
