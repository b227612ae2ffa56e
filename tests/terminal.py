"""The real server, as the person at its terminal sees it."""

import os
import re
import select

from tests.server import Server


class OnTerminal(Server):
    """Its output goes to a terminal, on a desktop whose browser only notes the address."""

    def __init__(self, folder, *flags):
        self.opened, browser = folder / "opened", folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" > "{self.opened}"\n')
        browser.chmod(0o700)
        super().__init__(folder / "data", *flags, env={"BROWSER": str(browser), "DISPLAY": ":99"})
        self.env.pop("SSH_CONNECTION", None)

    def __enter__(self):
        self.screen, self.popen["stdout"] = os.openpty()
        return super().__enter__()

    def __exit__(self, *_):
        super().__exit__()
        os.close(self.screen)
        os.close(self.popen["stdout"])

    def printed(self):
        """The link for the host."""
        shown = b""
        while not (link := re.search(rb"(http\S+/host/\S+)\s", shown)):
            assert select.select([self.screen], [], [], 30)[0], shown
            shown += os.read(self.screen, 4096)
        return link[1].decode()
