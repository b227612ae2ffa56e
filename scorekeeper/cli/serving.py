"""Serves the app with waitress until Ctrl-C."""

import errno
import logging
import math
import socket
import sys
from contextlib import closing
from dataclasses import replace

from waitress import create_server

from scorekeeper.app import create_app
from scorekeeper.cli import greeting, shutdown
from scorekeeper.settings import BadSetting, Settings

# Every open stream takes a thread, so some are kept back for ordinary requests.
STREAMS = 100
THREADS = STREAMS + 16
# On Windows, select() takes 512 sockets at most.
CONNECTIONS = 500
# A connection holds its socket and perhaps a spooled body. A thread holds SQLite's files, and
# perhaps an upload or the pipes to a workbook's reader. The rest is for the server itself.
OPEN_FILES = 2 * CONNECTIONS + 8 * THREADS + 120
# Waitress spools a smaller body to disk before it asks the app, and refuses any other in its own
# words. This is twice the largest import, so that a file somewhat too large gets the app's message.
LARGEST_BODY = 128 * 1024 * 1024


def serve(settings: Settings) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    # It warns of every request that waits a moment for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    share = _allow_open_files() / OPEN_FILES
    with _listen(settings.host, settings.port) as listener:
        settings = replace(settings, port=listener.getsockname()[1])
        app = create_app(settings, int(STREAMS * share))
        with closing(app.extensions["site"].store) as store:
            server = create_server(
                app,
                sockets=[listener],
                ident="",
                threads=math.ceil(THREADS * share),
                connection_limit=int(CONNECTIONS * share),
                asyncore_use_poll=True,
                # Browsers hold idle connections, which count against the limit.
                channel_timeout=45,
                # Without it, a closed stream keeps its thread until several writes have failed.
                channel_request_lookahead=1,
                max_request_body_size=LARGEST_BODY,
                # A phone that leaves the Wi-Fi is no error.
                log_socket_errors=False,
                clear_untrusted_proxy_headers=not settings.behind_proxy,
            )
            shutdown.stop_on_signals(store)
            greeting.greet(settings, store)
            greeting.let_the_host_in(settings, app.extensions["site"].host_passes)
            server.run()
    shutdown.back_up_and_say_so(store.path)


def _allow_open_files() -> int:
    """How many of OPEN_FILES may be open. On macOS it is 256 until a program asks for more."""
    if sys.platform == "win32":
        return OPEN_FILES
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, most = (OPEN_FILES if n == resource.RLIM_INFINITY else min(n, OPEN_FILES) for n in limits)
    if now < most:
        try:
            # No more than is needed: macOS calls its hard limit infinite, but refuses that.
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
        except (ValueError, OSError):
            return now
    return most


def _listen(host: str, port: int) -> socket.socket:
    # Waitress would bind with SO_REUSEADDR, which on Windows shares a port that is in use.
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            other = port + 1 if port < 65535 else Settings.port
            problem = (
                f"Port {port} is in use, perhaps by a scorekeeper that is running already. "
                f"Stop that program, or add --port {other}."
            )
        elif code == errno.EACCES:
            problem = f"This user may not listen on port {port}. Choose another with --port."
        else:
            problem = (
                f"--host takes an address of this machine, and {host!r} is not one. "
                "Leave it out to serve on all of them."
            )
        raise BadSetting(problem) from error
