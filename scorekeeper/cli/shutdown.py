"""Each way of ending the server leaves a backup: Ctrl-C, a service's stop, a closed terminal."""

import signal
import sys
from contextlib import suppress
from pathlib import Path

from scorekeeper.store.database import Store
from scorekeeper.store.file import backups
from scorekeeper.store.file.files import DataError

WINDOWS_CONSOLE_CLOSED = 2

# Windows calls these for as long as the process lives, so they must not be collected.
_console_handlers: list[object] = []


def stop_on_signals(store: Store) -> None:
    def stop(*_: object) -> None:
        # A second Ctrl-C ends the process at once, which loses nothing either.
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, signal.SIG_DFL)
        if sys.platform != "win32":
            # A closing terminal hangs up twice: once through its shell, and once by itself.
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
        store.broadcast.close()
        # Waitress takes this as the word to finish its requests and return.
        raise SystemExit

    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stop)
    if sys.platform == "win32":
        _back_up_when_the_console_closes(store.path)
    # Under nohup it is ignored, and the server is meant to outlive the terminal.
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signal.signal(signal.SIGHUP, stop)


def back_up_and_say_so(path: Path) -> None:
    try:
        backups.at_stop(path)
    except DataError as error:
        words, output = f"Stopped without a backup. {error}", sys.stderr
    else:
        words, output = "Stopped. Every saved hand is on disk.", sys.stdout
    try:
        print(words, file=output, flush=True)
    except OSError:
        # The terminal is gone. Left open, the stream would fail again as Python exits.
        with suppress(OSError):
            output.close()


if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import BOOL, DWORD

    def _back_up_when_the_console_closes(path: Path) -> None:
        """Windows ends the process when this handler returns, too soon for a Python signal."""

        def handle(event: int) -> bool:
            if event == WINDOWS_CONSOLE_CLOSED:
                back_up_and_say_so(path)
            return False

        handler = ctypes.WINFUNCTYPE(BOOL, DWORD)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
