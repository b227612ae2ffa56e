"""A pytest plugin that leaves no process behind, and fails the run that would have."""

import ctypes
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests import processes

PR_SET_CHILD_SUBREAPER = 36
# A browser's helpers take a moment to follow it.
GRACE_SECONDS = 5
# Python's own, which last as long as the process that they serve.
HELPERS = ("multiprocessing.forkserver", "multiprocessing.resource_tracker")


def pytest_configure(config):
    # What a worker of xdist leaves comes to the process that started the worker.
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Leftovers())


class Leftovers:
    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self):
        if sys.platform == "linux":
            # Orphans become our children, and not init's, so that we can tell that they are ours.
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        # A shell can hand children down, as with `pytest > >(tee log)`.
        self.strangers = [each.pid for each in psutil.Process().children()]
        # For a run that is killed, or ends itself at a time limit, and so cleans up nothing.
        self.watcher = subprocess.Popen(
            [sys.executable, "-P", processes.__file__, *map(str, self.strangers)],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionfinish(self, session):
        self.named = []
        try:
            return (yield)
        finally:
            left = processes.still_alive(self.started(), GRACE_SECONDS)
            self.named = sorted(f"{each.pid} {_command(each)}" for each in left)
            processes.end(left)
            self.watcher.kill()
            self.watcher.communicate()
            if left and not session.exitstatus:
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter):
        if self.named:
            terminalreporter.section("left running by the tests, and now ended", red=True)
            terminalreporter.line("\n".join(self.named))

    def started(self):
        others = (self.watcher.pid, *self.strangers)
        children = {each for each in psutil.Process().children() if each.pid not in others}
        helpers = {each for each in children if any(name in _command(each) for name in HELPERS)}
        return (children - helpers).union(*map(processes.descendants, children))


def _command(process):
    with suppress(psutil.Error):
        return " ".join(process.cmdline())
    return ""
