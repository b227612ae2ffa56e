"""The real server, as the person at its terminal sees it."""

import re
import sys

from tests.server import Server, eventually


class OnTerminal(Server):
    """Its output goes to a terminal, on a desktop whose browser only notes the address."""

    def __init__(self, folder, *flags):
        self.opened, browser = folder / "opened", folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" > "{self.opened}"\n')
        browser.chmod(0o700)
        super().__init__(folder / "data", *flags, env={"BROWSER": str(browser), "DISPLAY": ":99"})
        self.env.pop("SSH_CONNECTION", None)

    def command(self):
        run = f"import pty; pty.spawn({super().command()!r})"
        return [sys.executable, "-c", run]

    def printed(self):
        return eventually(lambda: re.search(r"http\S+/host/\S+", self.log.read_text()))[0]
