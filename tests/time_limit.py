"""A pytest plugin that gives a failed test's clean-up a time limit.

pytest-timeout stops its clock at a failure, for the debugger's sake. But a clean-up is most likely
to hang just then, as when it closes a browser that has stopped answering.
"""

import pytest

LIMIT = pytest.StashKey()


@pytest.hookimpl(wrapper=True)
def pytest_timeout_set_timer(item, settings):
    item.stash[LIMIT] = settings
    return (yield)


@pytest.hookimpl(trylast=True)
def pytest_exception_interact(node):
    if LIMIT in node.stash:
        node.ihook.pytest_timeout_set_timer(item=node, settings=node.stash[LIMIT])
